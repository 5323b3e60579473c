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

arcread_action arc_infer_action(const arcread_state *prev, arcread_action lost, const arcread_state *seen) {
    const arc_game_model *model = prev->game->model;
    arcread_action candidates[ARC_MAX_ACTIONS + 1];
    size_t count = model->actions(prev, candidates);
    /* Last, a click that hits nothing: the band is never a button. */
    arcread_box band = prev->game->reader->band;
    candidates[count++] = (arcread_action){ARCREAD_ACTION_CLICK, band.x, band.y};

    /* An action whose effect is not known yet agrees with much. So one that is known to fit comes first, and
     * failing that, the one whose guess looks most like the screen. */
    int nearest = INT_MAX;
    arcread_action possible = arc_key(ARCREAD_ACTION_UNKNOWN);
    for (size_t n = 0; n < count; n++) {
        if (lost.id == ARCREAD_ACTION_CLICK && candidates[n].id != lost.id) {
            continue;
        }
        arcread_state next;
        arcread_state_copy(&next, prev);
        arcread_outcome outcome = model->step(prev, candidates[n], &next);
        bool fits = seen ? model->agrees(&next, seen) : outcome == ARCREAD_CLEARED;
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
