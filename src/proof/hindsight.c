/* Tracking knows only the past, and leaves things open. A proof needs one whole world at each step, so each
 * level is tracked again from a first state that the rest of the run has filled in. What shows still wins,
 * and Lean checks the result, so a bad guess can only make a proof fail. */
#include "core/action.h"
#include "engine/model.h"
#include "engine/proofs.h"
#include "proof/record.h"

enum {
    MOST_GUESSES = 50000
};

static bool draws(const arcread_state *state, const arc_canvas *recorded) {
    arc_canvas canvas;
    state->game->reader->draw(state, &canvas);
    return memcmp(&canvas, recorded, sizeof canvas) == 0;
}

/* Finds the state of a step: `expected`, if that draws the step's grid, or else what was read there. False if
 * the two disagree. */
static bool find_state(const arc_lean_step *step, const arcread_state *prev, arcread_action action,
                       const arcread_state *expected, arcread_state *state) {
    if (!step->has_grid || draws(expected, &step->canvas)) {
        arcread_state_copy(state, expected);
        return true;
    }
    const arc_game_model *model = expected->game->model;
    arcread_state_copy(state, &step->state);
    const bool agrees =
        arcread_state_hud(expected) == arcread_state_hud(state) && model->agrees(expected, state);
    model->follow(prev, action, expected, state);
    return agrees;
}

static bool follow_unchanged(const arc_lean_step *step, const arcread_state *same, arcread_state *state) {
    return find_state(step, same, arc_key(ARCREAD_ACTION_RESET), same, state);
}

static bool follow_step(const arc_lean_step *step, const arcread_state *prev, arcread_state *state) {
    if (step->mark == ARCREAD_MARK_ENDED) {
        return follow_unchanged(step, prev, state);
    }
    arcread_state expected;
    arcread_state_copy(&expected, prev);
    const bool lost = prev->game->model->step(prev, step->action, &expected) == ARCREAD_LOST;
    return find_state(step, prev, step->action, &expected, state) &&
           lost == (step->game_state == ARCREAD_GAME_OVER);
}

/* Whether step `n`, which ends an attempt, is a reset or follows from `prev`. */
static bool ends_well(const arc_lean_record *record, size_t n, const arcread_state *prev) {
    if (n == record->count || record->steps[n].mark != ARCREAD_MARK_LEVEL) {
        return true;
    }
    arcread_state next;
    arcread_state_copy(&next, prev);
    const arcread_outcome outcome = prev->game->model->step(prev, record->steps[n].action, &next);
    return outcome == ARCREAD_CLEARED || outcome == ARCREAD_OUTCOME_UNKNOWN;
}

/* Tracks one attempt from `start`, and says whether the model explains it all. With `keep` the record gets
 * the states. */
static bool track_attempt(arc_lean_record *record, size_t first, const arcread_state *start, bool keep) {
    const size_t end = arc_lean_attempt_end(record, first);
    arcread_state prev;
    arcread_state state;
    bool fits = true;
    arcread_state_copy(&prev, start);
    for (size_t n = first; n < end && (fits || keep); n++) {
        arc_lean_step *step = &record->steps[n];
        fits &= n == first ? follow_unchanged(step, &prev, &state) : follow_step(step, &prev, &state);
        arcread_state_copy(&prev, &state);
        if (keep) {
            arcread_state_copy(&step->state, &state);
        }
    }
    return fits && ends_well(record, end, &prev);
}

/* The attempts at one level that begin at its start, or else the one that does not. */
typedef struct attempts {
    arc_lean_record *record;
    int level;
    bool from_start;
} attempts;

static bool track_attempts(attempts some, const arcread_state *start, bool keep) {
    arc_lean_record *record = some.record;
    bool fits = true;
    for (size_t n = 0; n < record->count && (fits || keep); n = arc_lean_attempt_end(record, n)) {
        if (record->steps[n].level == some.level && arc_lean_is_start(record, n) == some.from_start) {
            fits &= track_attempt(record, n, start, keep);
        }
    }
    return fits;
}

/* The state of step `first`, with what each step of its level has learnt. The steps are asked in turn,
 * because a thing that was covered at first may have gone by the end. */
static void recall_all(const arc_lean_record *record, size_t first, arcread_state *learnt) {
    arcread_state_copy(learnt, &record->steps[first].state);
    const arc_game_model *model = learnt->game->model;
    for (const arc_lean_step *step = record->steps; step < record->steps + record->count; step++) {
        if (step->level == record->steps[first].level && model->same_level(learnt, &step->state)) {
            model->recall(learnt, &step->state);
        }
    }
}

static bool guess(arcread_state *start, const arcread_state *learnt, int n) {
    arcread_state_copy(start, learnt);
    return n < MOST_GUESSES && learnt->game->proofs->guess(start, n);
}

/* Takes the first guess that explains the attempts or, if none does, the first of all. */
static void settle(arc_lean_record *record, size_t first) {
    const attempts some = {record, record->steps[first].level, arc_lean_is_start(record, first)};
    arcread_state learnt;
    arcread_state start;
    recall_all(record, first, &learnt);
    bool fits = false;
    for (int n = 0; !fits && guess(&start, &learnt, n); n++) {
        fits = track_attempts(some, &start, false);
    }
    if (!fits) {
        guess(&start, &learnt, 0);
    }
    track_attempts(some, &start, true);
}

void arc_lean_record_settle(arc_lean_record *record) {
    for (size_t n = 0; n < record->count; n = arc_lean_attempt_end(record, n)) {
        if (!arc_lean_is_start(record, n) || arc_lean_find_start(record, record->steps[n].level) == n) {
            settle(record, n);
        }
    }
}
