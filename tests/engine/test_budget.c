/* What is known of a budget, against trying every size and every amount. */
#include "engine/budget.h"
#include "support/test.h"

enum {
    LARGEST = 150
};

/* Worked out apart from the library. */
static int band_of(arc_band_scale scale, int size, int left) {
    return left <= 0 ? 0 : (int)((double)scale.length * left / size + (scale.rounded ? 0.5 : 0) + 1e-9);
}

/* By size and by what was left at first. */
typedef struct candidates {
    bool ruled_out[LARGEST + 1][LARGEST + 1];
} candidates;

static void widen(arc_range *range, int value) {
    range->low = value < range->low ? value : range->low;
    range->high = value > range->high ? value : range->high;
}

static void assert_exact(const arc_budget *budget, candidates *all, int paid_before, int band) {
    arc_range sizes = {LARGEST, 0};
    arc_range lefts = {LARGEST, 0};
    for (int size = 1; size <= LARGEST; size++) {
        for (int first = 0; first <= size; first++) {
            int left = first - budget->spent;
            all->ruled_out[size][first] |= first <= paid_before || band_of(budget->scale, size, left) != band;
            if (!all->ruled_out[size][first]) {
                widen(&sizes, size);
                widen(&lefts, left < 0 ? 0 : left);
            }
        }
    }
    assert_memory_equal(&budget->size, &sizes, sizeof sizes);
    assert_memory_equal(&budget->left, &lefts, sizeof lefts);
}

static void the_ranges_are_just_what_the_bands_allow(void **unused) {
    (void)unused;
    test_random random = {4};
    for (int trial = 0; trial < 120; trial++) {
        arc_band_scale scale = {trial % 3 ? ARCREAD_SIDE : 42, trial % 2, LARGEST};
        int size = test_between(&random, 1, LARGEST);
        int left = trial % 5 ? test_between(&random, 1, size) : size;
        candidates all = {0};
        arc_budget budget;
        arc_budget_begin(&budget, scale, band_of(scale, size, left));
        assert_exact(&budget, &all, -1, band_of(scale, size, left));
        while (left > 0) {
            int paid_before = budget.spent;
            int cost = test_between(&random, 0, 20) ? test_between(&random, 0, 2) : 20;
            left -= cost;
            arc_budget_spend(&budget, cost);
            assert_false(arc_budget_allows(&budget, budget.shown.low + 1));
            assert_true(arc_budget_see(&budget, band_of(scale, size, left)));
            assert_exact(&budget, &all, paid_before, band_of(scale, size, left));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_ranges_are_just_what_the_bands_allow)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
