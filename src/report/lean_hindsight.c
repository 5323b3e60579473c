/* Tracking knows only the past, and leaves things open. A proof needs one whole world at each step, so each
 * level is tracked again from a first state that the rest of the run has filled in. What shows still wins,
 * and Lean checks the result, so a bad guess can only make a proof fail. */
#include "core/action.h"
#include "games/model.h"
#include "games/proofs.h"
#include "report/lean_record.h"

/* Gives `seen` the hidden part of a state that it should equal. */
static bool follow_unchanged(const arcread_state *same, arcread_state *seen) {
    if (memcmp(same->shown, seen->shown, seen->game->reader->shown_size) == 0) {
        arcread_state_copy(seen, same);
        return true;
    }
    const bool agrees = seen->game->model->agrees(same, seen);
    seen->game->model->follow(same, arc_key(ARCREAD_ACTION_RESET), same, seen);
    return agrees;
}

/* Gives `seen`, a copy of the state of step `n`, what follows from `prev`; false if the model disagrees. */
static bool follow_step(const arc_lean_record *record, size_t n, const arcread_state *prev,
                        arcread_state *seen) {
    const arc_lean_step *step = &record->steps[n];
    const arc_game_model *model = seen->game->model;
    if (step->mark == ARCREAD_MARK_ENDED) {
        if (!step->has_grid) {
            arcread_state_copy(seen, prev);
        }
        return follow_unchanged(prev, seen);
    }
    arcread_state expected;
    arcread_state_copy(&expected, prev);
    const arcread_outcome outcome = model->step(prev, step->action, &expected);
    if (outcome == ARCREAD_OUTCOME_UNKNOWN &&
        memcmp(record->steps[n - 1].state.shown, seen->shown, seen->game->reader->shown_size) == 0) {
        return follow_unchanged(prev, seen);
    }
    const bool agrees = model->agrees(&expected, seen);
    model->follow(prev, step->action, &expected, seen);
    return agrees && (outcome == ARCREAD_OUTCOME_UNKNOWN ||
                      (outcome == ARCREAD_LOST) == (step->game_state == ARCREAD_GAME_OVER));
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
    arcread_state states[2];
    bool fits = true;
    for (size_t n = first; n < end && (fits || keep); n++) {
        arcread_state *seen = &states[n % 2];
        arcread_state_copy(seen, &record->steps[n].state);
        fits &=
            n == first ? follow_unchanged(start, seen) : follow_step(record, n, &states[(n - 1) % 2], seen);
        if (keep) {
            arcread_state_copy(&record->steps[n].state, seen);
        }
    }
    return fits && ends_well(record, end, &states[(end - 1) % 2]);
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

/* Takes the first guess that explains the attempts or, if none does, the first of all. */
static void settle(attempts some, const arcread_state *learnt) {
    const arc_game_proofs *proofs = learnt->game->proofs;
    arcread_state start;
    for (int n = 0;; n++) {
        arc_state_copy_assumed(&start, learnt);
        if (!proofs->guess(&start, n)) {
            arc_state_copy_assumed(&start, learnt);
            proofs->guess(&start, 0);
            break;
        }
        if (track_attempts(some, &start, false)) {
            break;
        }
    }
    track_attempts(some, &start, true);
}

void arc_lean_record_settle(arc_lean_record *record) {
    const arcread_state *learnt = NULL;
    int level = 0;
    for (size_t n = 0; (learnt = arcread_tracker_level(record->tracker, n, &level)); n++) {
        if (level == record->steps[0].level && !arc_lean_is_start(record, 0)) {
            arcread_state first;
            arcread_state_copy(&first, &record->steps[0].state);
            first.game->model->recall(&first, learnt);
            settle((attempts){record, level, false}, &first);
        }
        settle((attempts){record, level, true}, learnt);
    }
}
