/* What is known of a level's budget. The band shows only the share that is left, so every budget is a
 * candidate until some reading of the band rules it out. */
#ifndef ARC_GAMES_TU93_BUDGET_H
#define ARC_GAMES_TU93_BUDGET_H

#include "games/tu93/state.h"

enum {
    TU93_MAX_BUDGET = UINT8_MAX
};

typedef struct tu93_range {
    int low, high;
} tu93_range;

/* By budget: whether it is still a candidate and, if so, how many key presses can be left of it. */
typedef struct tu93_budget {
    struct tu93_candidate {
        bool possible;
        uint8_t least, most;
    } of[TU93_MAX_BUDGET + 1];
} tu93_budget;

/* The band's length. */
int tu93_band(int budget, int left);

/* Starts from one reading of the band. */
void tu93_budget_begin(tu93_budget *budget, int hud);
/* Takes off one key press, which shows that there was one to take. */
void tu93_budget_spend(tu93_budget *budget);
/* These two keep the candidates that fit a reading of the band, or that another moment of the level has too.
 * If none does, they change nothing and give false. */
bool tu93_budget_narrow(tu93_budget *budget, int hud);
bool tu93_budget_share(tu93_budget *budget, const tu93_budget *other);

bool tu93_budget_allows(const tu93_budget *budget, int hud);
/* Whether the band has set any upper bound yet. */
bool tu93_budget_is_bounded(const tu93_budget *budget);
tu93_range tu93_budget_size(const tu93_budget *budget);
tu93_range tu93_budget_left(const tu93_budget *budget);
tu93_range tu93_budget_band(const tu93_budget *budget);
/* The band's length under the candidate nearest to a pixel for each press. */
int tu93_budget_guess_band(const tu93_budget *budget);

#endif
