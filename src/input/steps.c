/* Takes steps from a format, or from the caller, and reads ahead where a step cannot be judged alone. */
#include "input/steps.h"

#include <limits.h>
#include <stdlib.h>

#include "core/limits.h"
#include "input/pairs.h"
#include "input/sessions.h"
#include "input/sniff.h"
#include "input/step_queue.h"

enum {
    LOOK_AHEAD_BYTES = 1 << 20 /* some 250 screens, or 7,000 steps without one */
};

struct arc_steps {
    arc_input input;
    const arc_format *format; /* NULL if the caller pushes the records */
    void *state;
    arcread_error end; /* what follows the queue, once its code is not ARCREAD_OK */
    arc_step_queue queue;
    int first_run, last_run; /* the lowest and highest in the queue */
    arc_sessions sessions;
    arc_pairs pairs;
    arc_hints hints;
    bool any_content;  /* a screen, a reading or damage: all but a log of actions has some */
    bool any_by_shape; /* a step was found by its shape, so all JSON is searched from then on */
    size_t damage_in_a_row;
    bool goes_on;
    bool live; /* pushed steps never wait */
};

static arcread_code admit(arc_steps *steps, arc_step *step, arcread_error *error) {
    arc_pairs_add(&steps->pairs, &steps->input, step);
    if (step->other) {
        return ARCREAD_OK;
    }
    steps->any_content |= arc_step_has_screen(step) || step->reading || step->damage;
    steps->any_by_shape |= step->by_shape;
    steps->input.in_dialect |= step->grid_count && !steps->any_by_shape;
    return arc_sessions_add(&steps->sessions, &steps->input, step, error);
}

/* Damage counts as a step here. Its message lies in `end` until the next read. */
static bool read_step(arc_steps *steps, arc_step *step) {
    if (steps->end.code != ARCREAD_OK) {
        return false;
    }
    arc_stream_expect(steps->input.stream, 0); /* a step is peeked at whole before it is passed */
    step->damage = NULL;
    arcread_code code = steps->format->next(steps->state, &steps->input, step, &steps->end);
    steps->damage_in_a_row = step->damage ? steps->damage_in_a_row + 1 : 0;
    if (steps->damage_in_a_row > ARC_MAX_DAMAGE_IN_A_ROW) {
        code = arc_fail(&steps->end, ARCREAD_ERROR_LIMIT,
                        "%s: past the limit of %d damaged places in a row; the rest is not read",
                        steps->input.name, ARC_MAX_DAMAGE_IN_A_ROW);
    } else if (code == ARCREAD_OK || step->damage) {
        code = admit(steps, step, &steps->end);
    }
    steps->end.code = code;
    return code == ARCREAD_OK;
}

static arcread_code enqueue(arc_steps *steps, const arc_step *step, arcread_error *error) {
    if (!arc_queue_end(&steps->queue)) {
        steps->first_run = INT_MAX;
        steps->last_run = -1;
    }
    if (!step->other) {
        steps->first_run = step->run < steps->first_run ? step->run : steps->first_run;
        steps->last_run = step->run > steps->last_run ? step->run : steps->last_run;
    }
    return arc_queue_put(&steps->queue, step, steps->input.all_grids, error);
}

/* Steps wait while they may turn out to be a log without screens, one without actions, or one of pairs. */
static bool in_doubt(const arc_steps *steps, int first_run, int last_run) {
    return arc_queue_bytes(&steps->queue) < LOOK_AHEAD_BYTES &&
           (!steps->any_content || arc_pairs_in_doubt(&steps->pairs) ||
            arc_sessions_in_doubt(&steps->sessions, first_run, last_run));
}

/* The queue does not copy a stored reading, so one must be its last step. A second screen always waits for
 * its step. */
static void look_ahead(arc_steps *steps, arc_step *step) {
    while (enqueue(steps, step, &steps->end) == ARCREAD_OK && !step->reading &&
           (step->other || (in_doubt(steps, steps->first_run, steps->last_run) &&
                            !arc_stream_is_idle(steps->input.stream))) &&
           read_step(steps, step)) {
    }
}

static bool next_read(arc_steps *steps, arc_step *step) {
    if (!arc_queue_end(&steps->queue) && read_step(steps, step)) {
        if (!step->other && !in_doubt(steps, step->run, step->run)) {
            return true;
        }
        look_ahead(steps, step);
    }
    return (steps->any_content || steps->end.code == ARCREAD_OK) &&
           arc_pairs_take(&steps->pairs, &steps->input, &steps->queue, step);
}

static bool next_pushed(arc_steps *steps, arc_step *step) {
    arc_step_queue *queue = &steps->queue;
    bool waits = arc_queue_end(queue) && !queue->taken && !steps->live && steps->end.code == ARCREAD_OK &&
                 in_doubt(steps, steps->first_run, steps->last_run);
    return !waits && arc_pairs_take(&steps->pairs, &steps->input, queue, step);
}

arcread_code arc_steps_next(arc_steps *steps, arc_step *step, arcread_error *error) {
    steps->goes_on = steps->format ? next_read(steps, step) : next_pushed(steps, step);
    if (!steps->goes_on) {
        steps->goes_on = !steps->format && steps->end.code == ARCREAD_OK;
        return steps->end.code <= ARCREAD_END ? ARCREAD_END
                                              : arc_fail(error, steps->end.code, "%s", steps->end.message);
    }
    if (step->damage) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "%s", step->damage);
    }
    arc_pairs_judge(&steps->pairs, &steps->input, step);
    arc_sessions_judge(&steps->sessions, &steps->input, step);
    return ARCREAD_OK;
}

bool arc_steps_go_on(const arc_steps *steps) {
    return steps->goes_on;
}

arcread_code arc_steps_open(arc_stream *stream, bool all_grids, arc_warner warner, arc_steps **steps,
                            arcread_error *error) {
    const arc_format *format;
    *steps = NULL;
    ARC_TRY(arc_sniff_format(stream, &format, error));
    void *state = calloc(1, format->state_size);
    arcread_code code =
        state ? arc_steps_open_pushed(arc_stream_name(stream), all_grids, false, warner, steps, error)
              : arc_out_of_memory(error);
    if (code != ARCREAD_OK) {
        free(state);
        return code;
    }
    (*steps)->input.stream = stream;
    (*steps)->format = format;
    (*steps)->state = state;
    return ARCREAD_OK;
}

void arc_steps_close(arc_steps *steps) {
    if (!steps) {
        return;
    }
    if (steps->format && steps->format->release) {
        steps->format->release(steps->state);
    }
    arc_queue_release(&steps->queue);
    arc_buffer_release(&steps->sessions.runs);
    free(steps->state);
    free(steps);
}

static const char *name_in_messages(const char *name) {
    return name[0] ? name : "frames";
}

arcread_code arc_steps_open_pushed(const char *name, bool all_grids, bool live, arc_warner warner,
                                   arc_steps **steps, arcread_error *error) {
    *steps = calloc(1, sizeof **steps);
    if (!*steps) {
        return arc_out_of_memory(error);
    }
    (*steps)->input = (arc_input){.name = name_in_messages(name), .all_grids = all_grids, .warner = warner};
    (*steps)->input.hints = &(*steps)->hints;
    (*steps)->live = live;
    return ARCREAD_OK;
}

static arcread_code take_pushed(void *user, arc_step *step, arcread_error *error) {
    arc_steps *steps = user;
    if (step->reading) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "%s: line %zu: it is a reading or a state, not a frame",
                        steps->input.name, step->line);
    }
    ARC_TRY(admit(steps, step, error));
    return enqueue(steps, step, error);
}

arcread_code arc_steps_push(arc_steps *steps, arc_bytes record, const arcread_grid *grids, size_t count,
                            arcread_error *error) {
    if (steps->end.code != ARCREAD_OK) {
        return arc_fail(error, ARCREAD_ERROR_USAGE, "%s: the input has been ended", steps->input.name);
    }
    if (count > ARC_MAX_STEP_GRIDS) {
        return arc_fail(error, ARCREAD_ERROR_LIMIT, "%s: a step has more than the limit of %d grids",
                        steps->input.name, ARC_MAX_STEP_GRIDS);
    }
    arc_input part = steps->input;
    part.given = grids;
    part.given_count = count;
    steps->input.lines_before++;
    return arc_read_part(&arc_json_format, part, record, take_pushed, steps, error);
}

void arc_steps_end_pushes(arc_steps *steps) {
    size_t count = arc_queue_end(&steps->queue);
    steps->end.code = ARCREAD_END;
    if (count && !steps->any_content && !steps->live) {
        arc_queue_release(&steps->queue);
        steps->queue.taken = 0;
        arc_set_error(&steps->end, ARCREAD_ERROR_FORMAT, ARC_ONLY_ACTIONS, steps->input.name, count);
    }
}

arc_steps *arc_steps_copy(const arc_steps *steps, const char *name) {
    arc_steps *copy = malloc(sizeof *copy);
    if (!copy) {
        return NULL;
    }
    *copy = *steps;
    copy->input.name = name_in_messages(name);
    copy->input.hints = &copy->hints;
    bool whole = arc_buffer_unshare(&copy->queue.entries);
    whole &= arc_buffer_unshare(&copy->queue.contents);
    whole &= arc_buffer_unshare(&copy->sessions.runs);
    if (!whole) {
        arc_steps_close(copy);
    }
    return whole ? copy : NULL;
}
