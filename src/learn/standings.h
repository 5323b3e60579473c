/* The last results of guesses, by the setting in which each was made. A setting is any hash. */
#ifndef ARC_LEARN_STANDINGS_H
#define ARC_LEARN_STANDINGS_H

#include "core/shape.h"

enum {
    ARC_STANDING_SLOTS = 1 << 16,
    ARC_STANDING_SPAN = 31, /* results */
    ARC_UNTRIED = 1
};

/* A bit for each result, set if it was wrong, the latest lowest; and above them a 1. */
typedef uint32_t arc_standing;

/* All zero is empty. A setting takes the place of any other that has its slot. */
typedef struct arc_standings {
    struct {
        uint32_t setting;
        arc_standing results;
    } slots[ARC_STANDING_SLOTS];
} arc_standings;

static inline arc_standing arc_standing_in(const arc_standings *all, uint64_t setting) {
    size_t slot = setting % ARC_STANDING_SLOTS;
    return all->slots[slot].setting == ((uint32_t)(setting >> 32) | 1) ? all->slots[slot].results
                                                                       : ARC_UNTRIED;
}

static inline void arc_add_result(arc_standings *all, uint64_t setting, bool right) {
    arc_standing s = arc_standing_in(all, setting);
    all->slots[setting % ARC_STANDING_SLOTS].setting = (uint32_t)(setting >> 32) | 1;
    all->slots[setting % ARC_STANDING_SLOTS].results = s << 1 | !right | (s & 1U << ARC_STANDING_SPAN);
}

static inline int arc_times_tried(arc_standing s) {
    return arc_last_bit(s);
}

static inline int arc_times_wrong(arc_standing s) {
    return arc_bit_count(s) - 1;
}

/* Right results since the last wrong one. */
static inline int arc_streak_of(arc_standing s) {
    return arc_first_bit(s);
}

#endif
