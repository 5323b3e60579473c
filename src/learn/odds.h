/* Odds from signs. Signs are small counts that mean the same in any game, such as how often a guess has been
 * right. How they add up was fitted once, by bench/fit_odds.py, and each game then leans on that result. */
#ifndef ARC_LEARN_ODDS_H
#define ARC_LEARN_ODDS_H

#include "learn/standings.h"

enum {
    ARC_YES = 16,       /* a sign that holds, and one doubling of a count or of odds */
    ARC_CERTAIN = 4096, /* as a chance */
    ARC_MOST_SIGNS = 128,
    ARC_MOST_SUMS = 16,
    ARC_MOST_BETS = 2,
    ARC_WEIGHT_UNIT = 256
};

/* The unused are 0. Whoever changes their order or their meaning must fit the weights again. */
typedef struct arc_signs {
    int count;
    int16_t values[ARC_MOST_SIGNS];
} arc_signs;

/* Two layers. The first is weighted sums of the signs, each 0 if it is negative. The odds of each bet are a
 * weighted sum of those, and a constant. */
typedef struct arc_weights {
    int sum_count, bet_count;
    int16_t sums[ARC_MOST_SUMS][ARC_MOST_SIGNS];
    int16_t bets[ARC_MOST_BETS][ARC_MOST_SUMS + 1];
} arc_weights;

/* That an edit happens, and that its pixels stay as they are. */
extern const arc_weights arc_edit_weights;
/* That a forecast is right. */
extern const arc_weights arc_step_weights;

/* What one game adds to a bet's odds, for each sign. All zero is nothing. */
typedef struct arc_leaning {
    int16_t weights[ARC_MOST_SIGNS];
} arc_leaning;

/* There is a result for each bet, and a leaning too unless that is NULL. Odds are logarithms. */
void arc_odds_of(const arc_weights *weights, const arc_signs *signs, const arc_leaning *leanings, int *odds);
int arc_chance_of(int odds);
/* `error` is the chance by which the odds were too low. */
void arc_lean(arc_leaning *leaning, const arc_signs *signs, int error);

static inline void arc_add_sign(arc_signs *signs, int value) {
    signs->values[signs->count++] = (int16_t)value;
}

static inline void arc_add_flag(arc_signs *signs, bool holds) {
    arc_add_sign(signs, holds * ARC_YES);
}

/* The logarithm of 1 + n, roughly. */
static inline void arc_add_count(arc_signs *signs, int n) {
    int doublings = arc_last_bit((uint64_t)n + 1);
    arc_add_sign(signs, (doublings - 1) * ARC_YES + ((n + 1) * ARC_YES >> doublings));
}

static inline void arc_add_standing(arc_signs *signs, arc_standing s) {
    if (s == ARC_UNTRIED) {
        signs->count += 3;
        return;
    }
    arc_add_count(signs, arc_times_tried(s) - arc_times_wrong(s));
    arc_add_count(signs, arc_times_wrong(s));
    arc_add_count(signs, arc_streak_of(s));
}

#endif
