#include "games/tu93/budget.h"

#include <stdlib.h>

typedef struct tu93_candidate candidate;

int tu93_band(int budget, int left) {
    return (2 * TU93_FULL_BAND * left + budget) / (2 * budget);
}

/* The fewest presses left for which the band is at least `hud` long. */
static int least_left(int size, int hud) {
    return hud ? (size * (2 * hud - 1) + 2 * TU93_FULL_BAND - 1) / (2 * TU93_FULL_BAND) : 0;
}

static candidate narrowed(candidate known, int size, int hud) {
    const int least = least_left(size, hud);
    const int most = least_left(size, hud + 1) - 1;
    if (!known.possible || least > most || least > known.most || most < known.least) {
        return (candidate){0};
    }
    return (candidate){true, least > known.least ? least : known.least,
                       most < known.most ? most : known.most};
}

void tu93_budget_begin(tu93_budget *budget, int hud) {
    budget->of[0] = (candidate){0};
    for (int size = 1; size <= TU93_MAX_BUDGET; size++) {
        budget->of[size] = narrowed((candidate){true, 0, size}, size, hud);
    }
}

void tu93_budget_spend(tu93_budget *budget) {
    if (tu93_budget_left(budget).high == 0) {
        return;
    }
    for (candidate *known = budget->of; known <= &budget->of[TU93_MAX_BUDGET]; known++) {
        *known = known->most ? (candidate){true, known->least - (known->least > 0), known->most - 1}
                             : (candidate){0};
    }
}

bool tu93_budget_allows(const tu93_budget *budget, int hud) {
    for (int size = 1; size <= TU93_MAX_BUDGET; size++) {
        if (narrowed(budget->of[size], size, hud).possible) {
            return true;
        }
    }
    return false;
}

bool tu93_budget_narrow(tu93_budget *budget, int hud) {
    const bool allowed = tu93_budget_allows(budget, hud);
    for (int size = 1; allowed && size <= TU93_MAX_BUDGET; size++) {
        budget->of[size] = narrowed(budget->of[size], size, hud);
    }
    return allowed;
}

bool tu93_budget_share(tu93_budget *budget, const tu93_budget *other) {
    tu93_budget shared = {0};
    bool any = false;
    for (int size = 1; size <= TU93_MAX_BUDGET; size++) {
        if (budget->of[size].possible && other->of[size].possible) {
            shared.of[size] = budget->of[size];
            any = true;
        }
    }
    if (any) {
        *budget = shared;
    }
    return any;
}

bool tu93_budget_is_bounded(const tu93_budget *budget) {
    return !budget->of[TU93_MAX_BUDGET].possible;
}

static const tu93_range empty_range = {TU93_MAX_BUDGET, 0};

static void widen(tu93_range *range, int low, int high) {
    range->low = low < range->low ? low : range->low;
    range->high = high > range->high ? high : range->high;
}

tu93_range tu93_budget_size(const tu93_budget *budget) {
    tu93_range range = empty_range;
    for (int size = 1; size <= TU93_MAX_BUDGET; size++) {
        if (budget->of[size].possible) {
            widen(&range, size, size);
        }
    }
    return range;
}

tu93_range tu93_budget_left(const tu93_budget *budget) {
    tu93_range range = empty_range;
    for (int size = 1; size <= TU93_MAX_BUDGET; size++) {
        if (budget->of[size].possible) {
            widen(&range, budget->of[size].least, budget->of[size].most);
        }
    }
    return range;
}

tu93_range tu93_budget_band(const tu93_budget *budget) {
    tu93_range range = empty_range;
    for (int size = 1; size <= TU93_MAX_BUDGET; size++) {
        if (budget->of[size].possible) {
            widen(&range, tu93_band(size, budget->of[size].least), tu93_band(size, budget->of[size].most));
        }
    }
    return range;
}

int tu93_budget_guess_band(const tu93_budget *budget) {
    int best = 0;
    for (int size = 1; size <= TU93_MAX_BUDGET; size++) {
        if (budget->of[size].possible && (!best || abs(size - TU93_FULL_BAND) < abs(best - TU93_FULL_BAND))) {
            best = size;
        }
    }
    return best ? tu93_band(best, budget->of[best].most) : 0;
}
