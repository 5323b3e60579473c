/* What a format of recordings or grids provides to steps.c. */
#ifndef ARC_INPUT_FORMAT_H
#define ARC_INPUT_FORMAT_H

#include "input/steps.h"

typedef struct arc_input {
    arc_stream *stream;
    const char *name;
    bool all_grids;
    arc_warner warner;
} arc_input;

typedef struct arc_format {
    size_t state_size; /* the state begins as zeros */
    /* Gives a step as it was written, with `solved` set on every step of two grids or more. Input that ends
     * without a grid or a reading is an error. */
    arcread_code (*next)(void *state, const arc_input *input, arc_step *step, arcread_error *error);
    void (*release)(void *state); /* may be NULL */
} arc_format;

extern const arc_format arc_json_format, arc_npy_format, arc_text_format;

#define ARC_NPY_MARK "\x93NUMPY"

/* A grid that says nothing of how it came about. */
static inline arc_step arc_bare_step(const arcread_grid *grid, size_t line) {
    return (arc_step){.action = {ARCREAD_ACTION_UNKNOWN, -1, -1},
                      .level = -1,
                      .grid_count = grid != NULL,
                      .grids = grid,
                      .line = line};
}

#endif
