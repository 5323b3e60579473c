/* Recordings, text grids and arrays: everything that holds grids, or readings, and is no picture. */
#ifndef ARC_INPUT_STEPS_H
#define ARC_INPUT_STEPS_H

#include <jansson.h>

#include "input/stream.h"

/* One step. Its pointers are valid until the next one is asked for. */
typedef struct arc_step {
    arcread_action action;
    int level; /* from 0; -1 where the input does not say */
    arcread_game_state game_state;
    bool recorded; /* the game gave it as a step, so its last grid is settled; false for bare grids */
    size_t grid_count;
    const arcread_grid *grids;  /* all of them if that was asked for; otherwise only the last */
    const arcread_grid *solved; /* on a step that raises the level, its second-last grid, if it has one */
    json_t *reading; /* instead of grids: a line of `parse` output, another parser's, or a bare state */
    size_t line;     /* where it begins, from 1, for messages */
} arc_step;

typedef struct arc_steps arc_steps;

/* Tells the format from the first bytes. The stream stays the caller's. */
arcread_code arc_steps_open(arc_stream *stream, bool all_grids, arc_warner warner, arc_steps **steps,
                            arcread_error *error);
/* ARCREAD_END after the last step. Input without any grid or reading is an error that says what it holds. */
arcread_code arc_steps_next(arc_steps *steps, arc_step *step, arcread_error *error);
void arc_steps_close(arc_steps *steps);

#endif
