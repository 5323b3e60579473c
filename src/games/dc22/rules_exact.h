/* What the two files of exact rules share. */
#ifndef ARC_GAMES_DC22_RULES_EXACT_H
#define ARC_GAMES_DC22_RULES_EXACT_H

#include "engine/reading.h"
#include "engine/rules.h"
#include "games/dc22/compare.h"

#define DC22_NOT_KNOWN "it turns on something that has not been seen yet"

static inline const dc22_world *before(const arcread_transition *t) {
    return dc22_world_of(t->prev);
}

static inline const dc22_world *expected(const arcread_transition *t) {
    return dc22_world_of(t->expected);
}

static inline const dc22_result *result(const arcread_transition *t) {
    return &expected(t)->last;
}

static inline const dc22_scene *seen(const arcread_transition *t) {
    return dc22_shown(t->next);
}

/* Whether a screen has those parts as a world has them; if not, the finding says where it differs first. */
bool dc22_shows(const dc22_world *world, const dc22_scene *screen, unsigned parts, arc_finding *finding);

/* rules_exact_game.c */
bool dc22_budget_drains(const arcread_transition *t, arc_finding *finding);
const char *dc22_on_recorded_start(const arcread_transition *t);
bool dc22_budget_refills(const arcread_transition *t, arc_finding *finding);
const char *dc22_on_known_state(const arcread_transition *t);
bool dc22_game_over_iff(const arcread_transition *t, arc_finding *finding);
const char *dc22_on_known_start(const arcread_transition *t);
bool dc22_reset_to_start(const arcread_transition *t, arc_finding *finding);
bool dc22_board_static(const arcread_transition *t, arc_finding *finding);
bool dc22_game_stays_over(const arcread_transition *t, arc_finding *finding);

#endif
