/* tu93 screens from text and from fixtures, and a verifier that checks them step by step. */
#ifndef TESTS_SUPPORT_TU93_RUNS_H
#define TESTS_SUPPORT_TU93_RUNS_H

#include "engine/reading.h"
#include "games/tu93/world.h"
#include "support/test.h"

/* Cells are two characters, a piece and its facing (^ v < >), or ".."; between them "-" is a bridge, as is
 * "|" on the lines between rows. Pieces: @ player, l lookalike, g goal, s sentry, p patrol, c chaser;
 * capitals are alert. */
tu93_screen tu93_scene(const char *text, int hud);
arcread_state tu93_state_of(const tu93_screen *screen);
arcread_grid tu93_grid_of(const tu93_screen *screen);
/* A board of any size and place, with one piece at most on each cell. */
tu93_screen tu93_random_screen(test_random *random);

typedef struct tu93_recorded {
    tu93_screen screen;
    bool empty;
    int action, level;
    arcread_game_state game_state;
} tu93_recorded;

/* The steps of fixtures/runs/tu93/NAME, to be freed. */
tu93_recorded *tu93_load(const char *name, int *count);

typedef struct tu93_verifier {
    arcread_reading *reading;
    arcread_tracker *tracker;
    arcread_checker *checker;
    int index;
} tu93_verifier;

tu93_verifier tu93_verifier_new(arcread_rule_set set);
void tu93_verifier_free(tu93_verifier *verifier);
/* Draws the step, reads, tracks and checks it; gives the name of the first FALSE rule, or NULL. */
const char *tu93_verifier_feed(tu93_verifier *verifier, const tu93_recorded *step);
arcread_truth tu93_verifier_truth(const tu93_verifier *verifier, const char *rule);

#endif
