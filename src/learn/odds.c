/* All is in whole numbers, so that every system predicts the same. */
#include "learn/odds.h"

enum {
    LEANING_UNIT = 4096,
    MOST_LEANING = 4 * LEANING_UNIT,
    SLOWNESS = 1600, /* a whole error moves a weight by a hundredth of its sign */
    LEAST_ERROR = ARC_CERTAIN / 64,
    MOST_DOUBLINGS = 12
};

static int weighted_sum(const int16_t weights[ARC_MOST_SIGNS], const arc_signs *signs) {
    int sum = 0;
    for (int n = 0; n < ARC_MOST_SIGNS; n++) {
        sum += weights[n] * signs->values[n];
    }
    return sum;
}

void arc_odds_of(const arc_weights *weights, const arc_signs *signs, const arc_leaning *leanings, int *odds) {
    int sums[ARC_MOST_SUMS];
    for (int n = 0; n < weights->sum_count; n++) {
        sums[n] = arc_most(weighted_sum(weights->sums[n], signs), 0) / ARC_YES;
    }
    for (int bet = 0; bet < weights->bet_count; bet++) {
        int total = weights->bets[bet][weights->sum_count] * ARC_WEIGHT_UNIT;
        for (int n = 0; n < weights->sum_count; n++) {
            total += weights->bets[bet][n] * sums[n];
        }
        odds[bet] = total / (ARC_WEIGHT_UNIT * ARC_WEIGHT_UNIT / ARC_YES) +
                    (leanings ? weighted_sum(leanings[bet].weights, signs) / LEANING_UNIT : 0);
    }
}

int arc_chance_of(int odds) {
    int size = arc_least(abs(odds), MOST_DOUBLINGS * ARC_YES);
    int less = (ARC_CERTAIN - ARC_CERTAIN / 2 * (size % ARC_YES) / ARC_YES) >> size / ARC_YES;
    return ARC_CERTAIN * (odds < 0 ? less : ARC_CERTAIN) / (ARC_CERTAIN + less);
}

void arc_lean(arc_leaning *leaning, const arc_signs *signs, int error) {
    for (int n = 0; abs(error) > LEAST_ERROR && n < signs->count; n++) {
        int weight = leaning->weights[n] + signs->values[n] * error / SLOWNESS;
        leaning->weights[n] = (int16_t)arc_most(-MOST_LEANING, arc_least(weight, MOST_LEANING));
    }
}
