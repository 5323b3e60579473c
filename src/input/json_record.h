/* What one JSON value of a recording is, in the known dialects: keys count at its top and in its "data"
 * envelope, and at no other depth. */
#ifndef ARC_INPUT_JSON_RECORD_H
#define ARC_INPUT_JSON_RECORD_H

#include "core/buffer.h"
#include "input/format.h"
#include "input/grid_scan.h"

typedef enum arc_record_kind {
    ARC_RECORD_OTHER,
    ARC_RECORD_ACTION,   /* no step, though it names an action */
    ARC_RECORD_ANALYSIS, /* no step, though it has a grid */
    ARC_RECORD_STEP,
    ARC_RECORD_READING,
    ARC_RECORD_MAYBE_READING /* it has a "state" or a "game", but no "status" */
} arc_record_kind;

/* Reads the value at the cursor. A step's grids are put in `store`. Even after a failure, the step's
 * `grid_count` says how many were whole. `rows` may be NULL. */
bool arc_read_record(arc_cursor *cursor, const arc_input *input, arcread_buffer *store, arc_grid_memory *rows,
                     arc_record_kind *kind, arc_step *step);

#endif
