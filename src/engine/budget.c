#include "engine/budget.h"

#include "json/out.h"

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

static bool is_empty(arc_range range) {
    return range.low > range.high;
}

int arc_band_length(arc_band_scale scale, int size, int left) {
    return (2 * scale.length * left + scale.rounded * size) / (2 * size);
}

/* What was left when counting began. Each length of the band bounds that from below by its last showing, and
 * from above by its first. The bounds are kept times `unit`, so that only the tightest are divided. */
static arc_range left_at_first(const arc_budget *budget, int size) {
    const int unit = 2 * budget->scale.length;
    int at_least = budget->at_first.low * unit;
    int below = (smaller(budget->at_first.high, size) + 1) * unit;
    for (int band = budget->shown.low; band <= budget->shown.high; band++) {
        const int from = size * (2 * band - budget->scale.rounded);
        if (budget->first_at[band]) {
            at_least = band ? larger(at_least, from + (budget->last_at[band] - 1) * unit) : at_least;
            below = smaller(below, from + 2 * size + (budget->first_at[band] - 1) * unit);
        }
    }
    return (arc_range){(at_least + unit - 1) / unit, (below - 1) / unit};
}

arc_range arc_budget_left_of(const arc_budget *budget, int size) {
    const bool candidate = size >= budget->size.low && size <= budget->size.high;
    const arc_range first = candidate ? left_at_first(budget, size) : (arc_range){1, 0};
    return is_empty(first)
               ? first
               : (arc_range){larger(first.low - budget->spent, 0), larger(first.high - budget->spent, 0)};
}

/* How many sizes on from one that does not fit cannot fit either, plus one. The bounds in `left` have
 * crossed; each size brings them closer by `pixels` of the band at most, and rounding by one each. */
static int sizes_to_skip(const arc_budget *budget, arc_range left, int pixels) {
    return larger((left.low - left.high - 2) * budget->scale.length / pixels, 1);
}

/* Moves both ends of `size` inwards to sizes that fit. False if none does. */
static bool narrow(arc_budget *budget) {
    arc_range *size = &budget->size;
    arc_range left;
    while (is_empty(left = arc_budget_left_of(budget, size->low))) {
        size->low += sizes_to_skip(budget, left, budget->scale.length + 1);
        if (is_empty(*size)) {
            return false;
        }
    }
    budget->left = left;
    while (size->high > size->low && is_empty(left = arc_budget_left_of(budget, size->high))) {
        size->high -= sizes_to_skip(budget, left, budget->shown.high - budget->shown.low + 1);
    }
    budget->left.high = size->high > size->low ? left.high : budget->left.high;
    return true;
}

/* Takes `trial` if some size fits it. */
static bool adopt(arc_budget *budget, arc_budget *trial) {
    const bool fits = narrow(trial);
    if (fits) {
        *budget = *trial;
    }
    return fits;
}

static void note_band(arc_budget *budget, int band) {
    budget->shown = (arc_range){smaller(budget->shown.low, band), larger(budget->shown.high, band)};
    budget->last_at[band] = (uint16_t)(budget->spent + 1);
    budget->first_at[band] = budget->first_at[band] ? budget->first_at[band] : budget->last_at[band];
}

void arc_budget_begin(arc_budget *budget, arc_band_scale scale, int band) {
    *budget = (arc_budget){scale, .size = {1, scale.largest}, .at_first = {0, scale.largest},
                           .shown = {band, band}};
    note_band(budget, band);
    narrow(budget);
}

void arc_budget_recount(arc_budget *budget, int band) {
    const arc_budget old = *budget;
    arc_budget_begin(budget, old.scale, band);
    arc_budget_share(budget, &old);
}

void arc_budget_spend(arc_budget *budget, int cost) {
    if (budget->left.high == 0) {
        return;
    }
    budget->at_first.low = larger(budget->at_first.low, budget->spent + 1);
    if (budget->left.low == 0) {
        narrow(budget);
    }
    budget->spent += cost;
    budget->left = (arc_range){larger(budget->left.low - cost, 0), larger(budget->left.high - cost, 0)};
}

bool arc_budget_see(arc_budget *budget, int band) {
    if (band < 0 || band > budget->shown.low) {
        return false;
    }
    arc_budget trial = *budget;
    note_band(&trial, band);
    return adopt(budget, &trial);
}

bool arc_budget_share(arc_budget *budget, const arc_budget *other) {
    arc_budget trial = *budget;
    trial.size =
        (arc_range){larger(trial.size.low, other->size.low), smaller(trial.size.high, other->size.high)};
    return adopt(budget, &trial);
}

void arc_budget_follow(arc_budget *budget, bool cost_is_known, int band) {
    if (!cost_is_known) {
        arc_budget_recount(budget, band);
    } else if (!arc_budget_see(budget, band)) {
        arc_budget_begin(budget, budget->scale, band);
    }
}

bool arc_budget_allows(const arc_budget *budget, int band) {
    arc_budget trial = *budget;
    return arc_budget_see(&trial, band);
}

arc_range arc_budget_bands(const arc_budget *budget) {
    arc_range bands = {budget->scale.length, 0};
    for (int size = budget->size.low; size <= budget->size.high; size++) {
        const arc_range left = arc_budget_left_of(budget, size);
        if (!is_empty(left)) {
            bands.low = smaller(bands.low, arc_band_length(budget->scale, size, left.low));
            bands.high = larger(bands.high, arc_band_length(budget->scale, size, left.high));
        }
    }
    return bands;
}

int arc_budget_guess_band(const arc_budget *budget) {
    const int nearest = smaller(larger(budget->scale.length, budget->size.low), budget->size.high);
    /* Tries `nearest`, one below, one above, two below and so on. It ends, since the ends of `size` fit. */
    for (int off = 0;; off = off < 0 ? -off : -off - 1) {
        const arc_range left = arc_budget_left_of(budget, nearest + off);
        if (!is_empty(left)) {
            return arc_band_length(budget->scale, nearest + off, left.high);
        }
    }
}

bool arc_budget_pick(arc_budget *budget, int sizes, int *n) {
    for (int size = budget->size.low; size <= smaller(budget->size.high, budget->size.low + sizes - 1);
         size++) {
        const arc_range first = left_at_first(budget, size);
        if (*n <= first.high - first.low) {
            budget->size = (arc_range){size, size};
            budget->at_first = (arc_range){first.high - *n, first.high - *n};
            return narrow(budget);
        }
        *n -= larger(first.high - first.low + 1, 0);
    }
    return false;
}

void arc_write_budget(const arc_budget *budget, const char *key, arc_range range, arcread_buffer *out) {
    arc_put(out, ",\"");
    arc_put(out, key);
    arc_put(out, arc_budget_is_bounded(budget) ? "\":" : "\":null");
    if (arc_budget_is_bounded(budget)) {
        arc_json_pair(out, range.low, range.high);
    }
}
