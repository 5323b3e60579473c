/* What one JSON value of a recording is, in any dialect. */
#ifndef ARC_INPUT_JSON_RECORD_H
#define ARC_INPUT_JSON_RECORD_H

#include "core/buffer.h"
#include "input/format.h"
#include "json/cursor.h"

typedef enum arc_record_kind {
    ARC_RECORD_OTHER,
    ARC_RECORD_ACTION, /* no step, though it names an action */
    ARC_RECORD_STEP,
    ARC_RECORD_READING /* or a bare state */
} arc_record_kind;

/* Reads the value at the cursor. A step's grids are put in `store`. */
bool arc_read_record(arc_cursor *cursor, bool all_grids, arcread_buffer *store, arc_record_kind *kind,
                     arc_step *step);

#endif
