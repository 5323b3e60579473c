/* Mends what recordings get wrong in any format: false levels, and actions that were all written as RESET. */
#include "input/steps.h"

#include <stdlib.h>
#include <string.h>

#include "core/action.h"
#include "input/sniff.h"
#include "input/step_queue.h"

enum {
    LOOK_AHEAD_BYTES = 1 << 20, /* some 250 screens, or 10,000 steps without one */
    CONVINCING_CHANGES = 8
};

typedef enum actions {
    ONLY_RESETS_SO_FAR,
    ACTIONS_LOST,
    ACTIONS_KEPT
} actions;

struct arc_steps {
    arc_input input;
    const arc_format *format;
    void *state;
    arcread_error end; /* what follows the queue, once its code is not ARCREAD_OK */
    arc_step_queue queue;

    bool any_screen; /* or reading */
    int level;       /* of the last screen */
    actions actions;
    size_t changes;     /* of screen, that no RESET could have made */
    arcread_grid shown; /* the last screen, while there have been only RESETs */
};

/* A RESET shows its level's first screen, so another can change the screen only by going to level 0. */
static void weigh_action(arc_steps *steps, const arc_step *step) {
    if (step->reading || step->action.id > ARCREAD_ACTION_RESET ||
        (step->grid_count && step->action.id != ARCREAD_ACTION_RESET)) {
        steps->actions = ACTIONS_KEPT;
    }
    if (steps->actions != ONLY_RESETS_SO_FAR || !step->grid_count) {
        return;
    }
    const arcread_grid *last = &step->grids[steps->input.all_grids ? step->grid_count - 1 : 0];
    bool restarted = step->level == 0 && steps->level > 0;
    steps->changes += steps->any_screen && !restarted && memcmp(last, &steps->shown, sizeof *last) != 0;
    steps->shown = *last;
}

/* After a game has ended, the engine answers with no grid and a false level 0. */
static void mend_level(arc_steps *steps, arc_step *step) {
    if (!step->grid_count) {
        step->level =
            step->level > steps->level && (step->level || steps->any_screen) ? step->level : steps->level;
        return;
    }
    if (steps->level < 0 || step->level <= steps->level) {
        step->solved = NULL;
    }
    steps->level = step->level;
}

static arcread_code read_step(arc_steps *steps, arc_step *step) {
    if (steps->end.code == ARCREAD_OK) {
        arc_stream_expect(steps->input.stream, 0); /* a step is peeked at whole before it is passed */
        steps->end.code = steps->format->next(steps->state, &steps->input, step, &steps->end);
    }
    ARC_TRY(steps->end.code);
    weigh_action(steps, step);
    mend_level(steps, step);
    steps->any_screen |= step->grid_count || step->reading;
    return ARCREAD_OK;
}

/* Steps wait while they may turn out to be a log without screens, or one without actions. */
static bool in_doubt(const arc_steps *steps) {
    return !steps->any_screen ||
           (steps->actions == ONLY_RESETS_SO_FAR && steps->changes < CONVINCING_CHANGES);
}

/* A reading ends all doubt, so one in the queue is its last step, and stays valid. */
static void look_ahead(arc_steps *steps, arc_step *step) {
    do {
        if (arc_queue_put(&steps->queue, step, steps->input.all_grids, &steps->end) != ARCREAD_OK) {
            return;
        }
    } while (in_doubt(steps) && steps->queue.bytes.size < LOOK_AHEAD_BYTES &&
             !arc_stream_is_idle(steps->input.stream) && read_step(steps, step) == ARCREAD_OK);
}

static void judge_actions(arc_steps *steps, arc_step *step) {
    if (steps->actions == ONLY_RESETS_SO_FAR && steps->changes) {
        steps->actions = ACTIONS_LOST;
        arc_warn(
            &steps->input.warner,
            "%s: every action is written as RESET although the screen changes, so the actions are unknown",
            steps->input.name);
    }
    if (steps->actions == ACTIONS_LOST) {
        step->action = arc_key(ARCREAD_ACTION_UNKNOWN);
    }
}

arcread_code arc_steps_next(arc_steps *steps, arc_step *step, arcread_error *error) {
    if (!steps->queue.count && read_step(steps, step) == ARCREAD_OK) {
        if (!in_doubt(steps)) {
            judge_actions(steps, step);
            return ARCREAD_OK;
        }
        look_ahead(steps, step);
    }
    if (steps->queue.count && (steps->any_screen || steps->end.code == ARCREAD_OK)) {
        arc_queue_take(&steps->queue, steps->input.all_grids, step);
        judge_actions(steps, step);
        return ARCREAD_OK;
    }
    return steps->end.code == ARCREAD_END ? ARCREAD_END
                                          : arc_fail(error, steps->end.code, "%s", steps->end.message);
}

arcread_code arc_steps_open(arc_stream *stream, bool all_grids, arc_warner warner, arc_steps **steps,
                            arcread_error *error) {
    const arc_format *format;
    *steps = NULL;
    ARC_TRY(arc_sniff_format(stream, &format, error));
    arc_steps *made = calloc(1, sizeof *made);
    void *state = calloc(1, format->state_size);
    if (!made || !state) {
        free(made);
        free(state);
        return arc_out_of_memory(error);
    }
    made->input = (arc_input){stream, arc_stream_name(stream), all_grids, warner};
    made->format = format;
    made->state = state;
    made->level = -1;
    *steps = made;
    return ARCREAD_OK;
}

void arc_steps_close(arc_steps *steps) {
    if (!steps) {
        return;
    }
    if (steps->format->release) {
        steps->format->release(steps->state);
    }
    arc_buffer_release(&steps->queue.bytes);
    free(steps->state);
    free(steps);
}
