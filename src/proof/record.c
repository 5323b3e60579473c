#include "proof/record.h"

#include <stdio.h>

#include "core/action.h"
#include "engine/reading.h"
#include "track/walk.h"

enum {
    MOST_STEPS = 20000
};

void arc_lean_record_release(arc_lean_record *record) {
    arc_buffer_release(&record->storage);
}

/* Why this screen cannot be part of a proof, or NULL. */
static const char *fault_of_screen(const arcread_reading *reading) {
    if (reading->state.game && !reading->has_grid) {
        return "it is a stored reading, and a proof begins at the pixels; give the recording itself";
    }
    if (reading->info.status != ARCREAD_EXACT && reading->info.status != ARCREAD_EMPTY) {
        return "the screen was not read exactly, so there is no state to prove; `parse` shows what is wrong";
    }
    return NULL;
}

/* Why this transition cannot, or NULL. */
static const char *fault_of_transition(const arc_lean_record *record, const arcread_transition *t) {
    if (!t || t->game != record->steps[0].state.game->name) {
        return "another run begins here, and a proof is of one run";
    }
    if (t->mark == ARCREAD_MARK_UNREADABLE) {
        return "the screen before it is missing, or shows a game that had ended";
    }
    if (arc_action_is_known(t->action)) {
        return NULL;
    }
    return t->no_action_fits || t->mark == ARCREAD_MARK_ENDED
               ? "the action was lost, and none leads to this screen"
               : "the action was lost; --infer-actions recovers it";
}

static arcread_code add_step(arc_lean_record *record, const arcread_reading *reading,
                             const arcread_transition *t, arcread_error *error) {
    if (record->count == MOST_STEPS) {
        return arc_fail(error, ARCREAD_ERROR_LIMIT, "the run is past the limit of %d steps for a proof",
                        MOST_STEPS);
    }
    if (!arc_buffer_room(&record->storage, sizeof(arc_lean_step))) {
        return arc_out_of_memory(error);
    }
    record->storage.size += sizeof(arc_lean_step);
    record->steps = (arc_lean_step *)(void *)record->storage.data;
    const arcread_reading_info *info = &reading->info;
    const bool first = record->count == 0;
    arc_lean_step *step = &record->steps[record->count++];
    *step = (arc_lean_step){.index = info->index,
                            .action = t ? t->action : info->action,
                            .mark = t && !first ? t->mark : ARCREAD_MARK_LEVEL,
                            .level = t ? t->level_next : info->level,
                            .game_state = t ? t->state_next : info->game_state,
                            .has_grid = reading->has_grid,
                            .canvas = reading->canvas};
    if (!first && step->index <= step[-1].index) { /* each file of a folder counts from 0 */
        step->index = step[-1].index + 1;
    }
    step->level = step->level < 0 ? 0 : step->level;
    arcread_state_copy(&step->state, reading->has_grid ? &reading->state : &step[-1].state);
    return ARCREAD_OK;
}

/* A step without a grid counts only as an action after the end. If another hides one that was played, the
 * tracker says so at the next screen. */
static arcread_code take_reading(arc_lean_record *record, const arcread_reading *reading,
                                 const arcread_transition *t, arcread_error *error) {
    const arc_game *game = reading->state.game;
    ARC_TRY(game ? arc_game_needs(game, game->proofs, "proofs", error) : ARCREAD_OK);
    const char *fault = fault_of_screen(reading);
    const bool after_end = t && t->mark == ARCREAD_MARK_ENDED && arc_action_is_known(t->action);
    if (!fault && !reading->has_grid && !after_end) {
        return ARCREAD_OK;
    }
    fault = fault || !record->count ? fault : fault_of_transition(record, t);
    return fault ? arc_fail(error, ARCREAD_ERROR_FORMAT, "%s", fault) : add_step(record, reading, t, error);
}

static arcread_code visit(void *user, const arcread_reading *reading, const arcread_transition *t,
                          arcread_error *error) {
    arc_lean_record *record = user;
    if (!record->count) {
        (void)snprintf(record->source, sizeof record->source, "%s", reading->source);
    }
    if (reading->info.status == ARCREAD_MOVING && (reading->info.frame >= 0 || !reading->info.recorded)) {
        return ARCREAD_OK;
    }
    const arcread_code code = take_reading(record, reading, t, error);
    if (code != ARCREAD_OK) {
        arc_locate_error(error, "%s: step %lld", reading->source, (long long)reading->info.index);
    }
    return code;
}

arcread_code arc_lean_record_read(arc_lean_record *record, arcread_source *source, bool infer_actions,
                                  arcread_error *error) {
    ARC_TRY(arc_walk_source(source, infer_actions, visit, record, error));
    if (!record->count) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "%s: there is no screen to prove anything of",
                        *record->source ? record->source : "the input");
    }
    return ARCREAD_OK;
}

size_t arc_lean_attempt_end(const arc_lean_record *record, size_t first) {
    size_t end = first + 1;
    while (end < record->count && record->steps[end].mark != ARCREAD_MARK_LEVEL &&
           record->steps[end].mark != ARCREAD_MARK_RESET) {
        end++;
    }
    return end;
}

bool arc_lean_is_start(const arc_lean_record *record, size_t first) {
    return first > 0 || arc_band_is_full(&record->steps[0].state);
}

size_t arc_lean_find_start(const arc_lean_record *record, int level) {
    size_t n = 0;
    while (n < record->count && !(record->steps[n].level == level && arc_lean_is_start(record, n))) {
        n = arc_lean_attempt_end(record, n);
    }
    return n;
}
