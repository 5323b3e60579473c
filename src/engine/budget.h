/* What is known of a level's budget. The band shows only the share that is left, so every size is a candidate
 * until the band's lengths rule it out. */
#ifndef ARC_ENGINE_BUDGET_H
#define ARC_ENGINE_BUDGET_H

#include "core/buffer.h"

/* Both ends included; empty if `low` is above `high`. */
typedef struct arc_range {
    int low, high;
} arc_range;

/* How a game draws its band. */
typedef struct arc_band_scale {
    int length;   /* of a full band, in pixels; ARCREAD_SIDE at most */
    bool rounded; /* to the nearest pixel; otherwise down */
    int largest;  /* the largest budget that is considered, below 1 << 15 */
} arc_band_scale;

typedef struct arc_budget {
    arc_band_scale scale;
    arc_range size, left; /* both ends of `size` fit all that has been seen; a size between them may not */
    int spent;            /* since counting began */
    arc_range at_first;   /* what was left then, as far as that is known apart from the band */
    arc_range shown;      /* the lengths that the band has had since */
    /* For each length, one more than what had been spent when it first and last showed; 0 if it never did. */
    uint16_t first_at[ARCREAD_SIDE + 1], last_at[ARCREAD_SIDE + 1];
} arc_budget;

int arc_band_length(arc_band_scale scale, int size, int left);

/* Begins to count from a band, knowing nothing. */
void arc_budget_begin(arc_budget *budget, arc_band_scale scale, int band);
/* Begins to count again, after a cost that is not known. The sizes are kept, if one fits the band. */
void arc_budget_recount(arc_budget *budget, int band);
/* Pays for an action, which shows that something was left. The last may cost more than that. */
void arc_budget_spend(arc_budget *budget, int cost);
/* These two learn from a band, and from another moment of the same level. If no size would fit, they change
 * nothing and give false. */
bool arc_budget_see(arc_budget *budget, int band);
bool arc_budget_share(arc_budget *budget, const arc_budget *other);
/* Takes the band of the next screen, once the action has been paid for if its cost is known. A band that then
 * fits no size discredits them all. */
void arc_budget_follow(arc_budget *budget, bool cost_is_known, int band);

bool arc_budget_allows(const arc_budget *budget, int band);
/* What can be left if the budget has that size. */
arc_range arc_budget_left_of(const arc_budget *budget, int size);
/* The shortest and the longest band that the candidates give. */
arc_range arc_budget_bands(const arc_budget *budget);
/* The band under the candidate that is nearest to a pixel for each unit. */
int arc_budget_guess_band(const arc_budget *budget);
/* Counts `*n` down over each amount that may be left of each of the `sizes` smallest sizes. True if it ran
 * out at one, which is then the only candidate. */
bool arc_budget_pick(arc_budget *budget, int sizes, int *n);
/* A further key of a JSON object: one of the budget's ranges, or null until it is bounded. */
void arc_write_budget(const arc_budget *budget, const char *key, arc_range range, arcread_buffer *out);

/* Whether the band has set an upper bound yet. */
static inline bool arc_budget_is_bounded(const arc_budget *budget) {
    return budget->size.high < budget->scale.largest;
}

#endif
