#include "track/infer.h"

#include <limits.h>

#include "core/action.h"

static int pixels_apart(const arcread_state *a, const arcread_state *b) {
    if (!b || !a->drawable || !b->drawable) {
        return 0;
    }
    arc_canvas drawn[2];
    arc_mask different;
    a->game->reader->draw(a, &drawn[0]);
    b->game->reader->draw(b, &drawn[1]);
    return arc_canvas_differences(&drawn[0], &drawn[1], &different) ? arc_mask_count(&different) : 0;
}

/* The actions that a lost one may have been; the last is one that does nothing. */
static size_t list_candidates(const arcread_state *prev, arcread_action candidates[ARC_MAX_CANDIDATES]) {
    size_t count = prev->game->model->actions(prev, candidates);
    arcread_box band = prev->game->reader->band; /* it is never a button */
    candidates[count] = (arcread_action){ARCREAD_ACTION_CLICK, band.x, band.y};
    return count + 1;
}

/* Whether an action leads from `prev` to `seen` or, if that is NULL, clears the level. */
static bool try_action(const arcread_state *prev, arcread_action action, const arcread_state *seen,
                       arcread_state *next, arcread_outcome *outcome) {
    arcread_state_copy(next, prev);
    *outcome = prev->game->model->step(prev, action, next);
    return seen ? prev->game->model->agrees(next, seen) : *outcome == ARCREAD_CLEARED;
}

arcread_action arc_infer_action(const arcread_state *prev, arcread_action lost, const arcread_state *seen) {
    arcread_action candidates[ARC_MAX_CANDIDATES];
    size_t count = list_candidates(prev, candidates);

    /* An action whose effect is not known yet agrees with much. So one that is known to fit comes first, and
     * failing that, the one whose guess looks most like the screen. */
    int nearest = INT_MAX;
    arcread_action possible = arc_key(ARCREAD_ACTION_UNKNOWN);
    for (size_t n = 0; n < count; n++) {
        if (lost.id == ARCREAD_ACTION_CLICK && candidates[n].id != lost.id) {
            continue;
        }
        arcread_state next;
        arcread_outcome outcome;
        bool fits = try_action(prev, candidates[n], seen, &next, &outcome);
        if (fits && outcome != ARCREAD_OUTCOME_UNKNOWN) {
            return candidates[n];
        }
        int apart = fits ? pixels_apart(&next, seen) : INT_MAX;
        if (apart < nearest) {
            nearest = apart;
            possible = candidates[n];
        }
    }
    return possible;
}

size_t arc_actions_that_fit(const arcread_transition *t, arcread_action fitting[ARC_MAX_CANDIDATES]) {
    size_t count = 0;
    fitting[count++] = t->action;
    if (!t->inferred || t->mark != ARCREAD_MARK_WALK) {
        return count;
    }
    arcread_action candidates[ARC_MAX_CANDIDATES];
    size_t candidate_count = list_candidates(t->prev, candidates);
    bool was_click = arcread_reading_about(t->reading)->action.id == ARCREAD_ACTION_CLICK;
    for (size_t n = 0; n < candidate_count && count < ARC_MAX_CANDIDATES; n++) {
        arcread_state next;
        arcread_outcome outcome;
        bool is_other = memcmp(&candidates[n], &t->action, sizeof t->action) != 0;
        if (is_other && (!was_click || candidates[n].id == ARCREAD_ACTION_CLICK) &&
            try_action(t->prev, candidates[n], t->next, &next, &outcome) &&
            (outcome != ARCREAD_OUTCOME_UNKNOWN || t->outcome == ARCREAD_OUTCOME_UNKNOWN)) {
            fitting[count++] = candidates[n];
        }
    }
    return count;
}

arc_echo arc_find_echo(const arcread_transition *t, arcread_action clearing, const arcread_state *seen) {
    if (!arc_action_is_known(clearing) || memcmp(&clearing, &t->action, sizeof clearing) != 0 ||
        t->level_next != t->level_prev || !t->prev->drawable || !seen->drawable ||
        pixels_apart(t->prev, seen)) {
        return ARC_NO_ECHO;
    }
    arcread_state next;
    arcread_outcome outcome;
    return try_action(t->prev, t->action, seen, &next, &outcome) ? ARC_MAY_BE_ECHO : ARC_ECHO;
}
