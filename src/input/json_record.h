/* What one JSON value of a recording is, in the known dialects: keys count at its top and in its "data"
 * envelope, and at no other depth. */
#ifndef ARC_INPUT_JSON_RECORD_H
#define ARC_INPUT_JSON_RECORD_H

#include "core/buffer.h"
#include "input/format.h"
#include "input/grid_scan.h"
#include "input/step_queue.h"

typedef enum arc_record_kind {
    ARC_RECORD_OTHER,
    ARC_RECORD_ACTION,   /* no step, though it names an action */
    ARC_RECORD_ANALYSIS, /* no step, though it has a grid */
    ARC_RECORD_STEP,
    ARC_RECORD_READING,
    ARC_RECORD_MAYBE_READING /* it has a "state" or a "game", but no "status" */
} arc_record_kind;

/* Where a record's grids are put. All zero is empty. */
typedef struct arc_record_store {
    arcread_buffer grids;
    arc_step_queue others; /* the record's second screens */
} arc_record_store;

/* Reads the value at the cursor. Even after a failure, the step's `grid_count` says how many were whole. A
 * value that holds a whole run is no record, and has none. `rows` may be NULL. */
bool arc_read_record(arc_cursor *cursor, const arc_input *input, arc_record_store *store,
                     arc_grid_memory *rows, arc_record_kind *kind, arc_step *step);
void arc_record_store_release(arc_record_store *store);

#endif
