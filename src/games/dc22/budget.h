/* What is known of a level's budget. The band shows only a fraction, so each screen narrows a range. */
#ifndef ARC_GAMES_DC22_BUDGET_H
#define ARC_GAMES_DC22_BUDGET_H

#include <stdbool.h>

enum {
    DC22_UNBOUNDED = 1 << 20
};

typedef struct dc22_range {
    int low, high;
} dc22_range;

typedef struct dc22_budget {
    dc22_range whole; /* `high` may be DC22_UNBOUNDED */
    dc22_range left;  /* likewise */
    int first_hud;    /* the band when counting began */
    int spent;        /* since then */
} dc22_budget;

/* Begins to count from a band, knowing nothing. */
dc22_budget dc22_budget_from(int hud);
/* Begins to count again, keeping what is known of the whole. */
void dc22_budget_recount(dc22_budget *budget, int hud);
void dc22_budget_spend(dc22_budget *budget, int cost);
/* Learns from a band. False, with nothing changed, if no budget would show it. */
bool dc22_budget_see(dc22_budget *budget, int hud);
/* Learns from another attempt at the same level. */
void dc22_budget_recall(dc22_budget *budget, const dc22_budget *other, int hud);
/* The likeliest band, given the last that was seen. */
int dc22_budget_guess_hud(const dc22_budget *budget, int last_hud);

#endif
