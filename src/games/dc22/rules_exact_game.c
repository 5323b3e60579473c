/* The exact rules on the budget, and on a level as a whole. */
#include "games/dc22/rules_exact.h"

enum {
    FIXED_PARTS = DC22_PART_GOAL | DC22_PART_PLATES | DC22_PART_FLOOR | DC22_PART_RAIL | DC22_PART_LAYOUT
};

static bool cost_is_known(const arcread_transition *t) {
    return t->expected && !t->inferred &&
           !(result(t)->doubts & (DC22_DOUBT_PLAYER | DC22_DOUBT_CLAW | DC22_DOUBT_COST));
}

static bool band_allows(const arcread_transition *t, int cost) {
    arc_budget budget = before(t)->budget;
    arc_budget_spend(&budget, cost);
    return arc_budget_see(&budget, seen(t)->hud);
}

/* A recovered action may stand for others that look the same and cost more, so then the band must only not
 * grow. */
bool dc22_budget_drains(const arcread_transition *t, arc_finding *finding) {
    if (!t->expected || t->inferred || (result(t)->doubts & DC22_DOUBT_COST)) {
        if (seen(t)->hud <= before(t)->scene.hud) {
            return true;
        }
        arc_expected(finding, "at most %d pixels in the band", before(t)->scene.hud);
        return arc_seen(finding, "%d", seen(t)->hud);
    }
    unsigned doubts = result(t)->doubts;
    int cost = result(t)->fell ? DC22_FALL_COST : result(t)->cost;
    if (band_allows(t, cost) || ((doubts & DC22_DOUBT_CLAW) && band_allows(t, DC22_KEY_COST)) ||
        ((doubts & DC22_DOUBT_PLAYER) &&
         (band_allows(t, result(t)->cost) || band_allows(t, DC22_FALL_COST)))) {
        return true;
    }
    arc_expected(finding, "%d pixels in the band, after a cost of %d", expected(t)->scene.hud, cost);
    return arc_seen(finding, "%d", seen(t)->hud);
}

const char *dc22_on_recorded_start(const arcread_transition *t) {
    return t->reading->info.recorded || seen(t)->hud == DC22_FULL_HUD
               ? NULL
               : "the pictures may skip the level's start";
}

bool dc22_budget_refills(const arcread_transition *t, arc_finding *finding) {
    if (seen(t)->hud == DC22_FULL_HUD) {
        return true;
    }
    arc_expected(finding, "a full band");
    return arc_seen(finding, "%d pixels", seen(t)->hud);
}

const char *dc22_on_known_state(const arcread_transition *t) {
    return !t->reading->info.game_state ? "the input does not say whether the game goes on"
           : cost_is_known(t)           ? NULL
                                        : DC22_NOT_KNOWN;
}

bool dc22_game_over_iff(const arcread_transition *t, arc_finding *finding) {
    arc_budget budget = expected(t)->budget;
    arc_budget_see(&budget, seen(t)->hud);
    bool over = t->state_next == ARCREAD_GAME_OVER;
    if (over ? budget.left.low == 0 && seen(t)->hud == 0
             : budget.left.high > 0 && dc22_on_screen(seen(t)->me)) {
        return true;
    }
    arc_expected(finding, over ? "the game to go on, with budget left" : "the game to be over");
    return arc_seen(finding, over ? "it is over" : "it goes on");
}

const char *dc22_on_known_start(const arcread_transition *t) {
    return t->start ? NULL : "that level's start has not been seen";
}

bool dc22_reset_to_start(const arcread_transition *t, arc_finding *finding) {
    if (!arc_play_begins(t, finding)) {
        return false;
    }
    return dc22_shows(dc22_world_of(t->start), seen(t), DC22_ALL_PARTS, finding);
}

bool dc22_board_static(const arcread_transition *t, arc_finding *finding) {
    return dc22_shows(before(t), seen(t), FIXED_PARTS, finding);
}

bool dc22_game_stays_over(const arcread_transition *t, arc_finding *finding) {
    if (t->state_next != t->state_prev || seen(t)->hud != before(t)->scene.hud) {
        arc_expected(finding, "%s with %d pixels in the band", arc_game_state_names[t->state_prev],
                     before(t)->scene.hud);
        return arc_seen(finding, "%s with %d", arc_game_state_names[t->state_next], seen(t)->hud);
    }
    return dc22_shows(before(t), seen(t), DC22_ALL_PARTS, finding);
}
