/* What a format of recordings or grids provides to steps.c. */
#ifndef ARC_INPUT_FORMAT_H
#define ARC_INPUT_FORMAT_H

#include "input/hints.h"
#include "input/steps.h"

typedef struct arc_input {
    arc_stream *stream;
    const char *name;
    bool all_grids;
    arc_warner warner;
    bool in_dialect;  /* grids have been read in a known dialect, so other JSON holds no steps */
    bool is_part;     /* one string or record of a larger input, so it need hold no grid */
    arc_hints *hints; /* what was met on the way that is nearly a grid */
    size_t lines_before;
    uint64_t session;          /* for a stack of screens that is one array of several */
    const arcread_grid *given; /* these stand for the empty "frame" of a pushed record */
    size_t given_count;
} arc_input;

typedef struct arc_format {
    size_t state_size; /* the state begins as zeros */
    /* Gives a step as it was written, with `solved` set on every step of two grids or more. Input that ends
     * without a grid or a reading is an error. With an error after which it can go on, it sets `damage`. */
    arcread_code (*next)(void *state, const arc_input *input, arc_step *step, arcread_error *error);
    void (*release)(void *state); /* may be NULL */
} arc_format;

extern const arc_format arc_json_format, arc_npy_format, arc_npz_format, arc_text_format;

/* A grid that says nothing of how it came about. */
static inline arc_step arc_bare_step(const arcread_grid *grid, size_t line) {
    return (arc_step){.action = {ARCREAD_ACTION_UNKNOWN, -1, -1},
                      .level = -1,
                      .grid_count = grid != NULL,
                      .grids = grid,
                      .line = line};
}

/* Marks `error` as damage that the format has passed over, unless it is of another kind. Gives its code. */
static inline arcread_code arc_step_damaged(arc_step *step, const arcread_error *error) {
    *step = arc_bare_step(NULL, 0);
    step->damage = error->code == ARCREAD_ERROR_FORMAT ? error->message : NULL;
    return error->code;
}

static inline bool arc_step_has_screen(const arc_step *step) {
    return step->grid_count || step->picture.size;
}

/* NULL if it has none. */
static inline const arcread_grid *arc_last_grid(const arc_input *input, const arc_step *step) {
    return step->grid_count ? &step->grids[input->all_grids ? step->grid_count - 1 : 0] : NULL;
}

static inline uint64_t arc_hash_grid(const arcread_grid *grid) {
    return arc_bytes_hash((arc_bytes){(const uint8_t *)grid, sizeof *grid});
}

static inline uint64_t arc_hash_screen(const arc_input *input, const arc_step *step) {
    return step->grid_count ? arc_hash_grid(arc_last_grid(input, step)) : arc_bytes_hash(step->picture);
}

/* Gives every step of `bytes` to `take`, damage included. `part` says all but the stream. */
arcread_code arc_read_part(const arc_format *format, arc_input part, arc_bytes bytes,
                           arcread_code (*take)(void *user, arc_step *step, arcread_error *error), void *user,
                           arcread_error *error);

#endif
