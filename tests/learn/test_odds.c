#include "support/test.h"

#include "learn/learner.h"

static int signs_weighed(const arc_weights *weights) {
    int count = 0;
    for (int sum = 0; sum < weights->sum_count; sum++) {
        for (int n = count; n < ARC_MOST_SIGNS; n++) {
            count = weights->sums[sum][n] ? n + 1 : count;
        }
    }
    return count;
}

/* If this fails, a sign was added or removed: run bench/fit_odds.py. */
static void the_weights_were_fitted_to_as_many_signs_as_there_are(void **unused) {
    (void)unused;
    arcread_learner *learner = calloc(1, sizeof *learner);
    assert_non_null(learner);
    arc_ballot *ballot = &learner->forecast.ballot;
    arc_proposal proposal = {0};
    arc_paint_box(&ballot->step.after, (arcread_box){3, 3, 2, 2}, ARC_RED);
    arc_edit edits[ARC_MOST_EDITS];
    assert_int_equal(arc_cut_edits(&ballot->step.before, &ballot->step.after, edits), 1);
    proposal.precedent.edit = edits[0];
    arc_weigh_proposal(ballot, &learner->past.record, &proposal);
    arc_weigh_forecast(&learner->past, &learner->forecast);
    assert_int_equal(proposal.signs.count, signs_weighed(&arc_edit_weights));
    assert_int_equal(learner->forecast.signs.count, signs_weighed(&arc_step_weights));
    free(learner);
}

static void a_standing_keeps_its_last_results(void **unused) {
    (void)unused;
    arc_standings *all = calloc(1, sizeof *all);
    assert_non_null(all);
    for (int n = 1; n <= 100; n++) {
        arc_add_result(all, 7, n % 10 != 7);
    }
    arc_standing standing = arc_standing_in(all, 7);
    assert_int_equal(arc_times_tried(standing), ARC_STANDING_SPAN);
    assert_int_equal(arc_times_wrong(standing), 3);
    assert_int_equal(arc_streak_of(standing), 3);
    assert_int_equal(arc_standing_in(all, 8), ARC_UNTRIED);
    free(all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_weights_were_fitted_to_as_many_signs_as_there_are),
        cmocka_unit_test(a_standing_keeps_its_last_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
