/* Plans from one screen, and the reasons for there being none. */
#include "support/tu93_runs.h"

static arcread_plan *solve(const char *scene, int hud, arcread_plan_status status) {
    arcread_error error;
    arcread_plan *plan = NULL;
    const tu93_screen screen = tu93_scene(scene, hud);
    const arcread_state state = tu93_state_of(&screen);
    assert_ok(arcread_solve(&state, 0, &plan, &error));
    assert_int_equal(plan->status, status);
    return plan;
}

static void a_plan_goes_round_a_sentry_and_states_its_assumptions(void **unused) {
    (void)unused;
    static const char scene[] = "@>-..-s<-g.\n"
                                "|     |\n"
                                "..-..-..";
    arcread_error error;
    arcread_plan *plan = solve(scene, 64, ARCREAD_SOLVED);
    assert_int_equal(plan->length, 5);
    assert_contains(plan->note, "nothing is covered");
    assert_contains(plan->note, "budget");

    const tu93_screen screen = tu93_scene(scene, 64);
    arcread_state state = tu93_state_of(&screen);
    for (size_t n = 0; n < plan->length; n++) {
        arcread_outcome outcome;
        assert_ok(arcread_state_step(&state, plan->actions[n], &state, &outcome, &error));
        assert_int_equal(outcome, n + 1 < plan->length ? ARCREAD_CONTINUES : ARCREAD_CLEARED);
    }
    arcread_plan_free(plan);
}

static void a_cut_is_named(void **unused) {
    (void)unused;
    arcread_plan *plan = solve("@>-.. ..-g.", 64, ARCREAD_CUT_OFF);
    assert_int_equal(plan->cut_size, 2);
    assert_int_equal(plan->cut[1].col, 1);
    arcread_plan_free(plan);
}

static void other_reasons_are_kept_apart(void **unused) {
    (void)unused;
    static const struct {
        const char *scene;
        int hud;
        arcread_plan_status status;
        const char *note;
    } cases[] = {
        {"@>-..-s<-g.", 64, ARCREAD_EXHAUSTED, "nothing is covered"},
        {"..-S<-..-g.", 60, ARCREAD_EXHAUSTED, "dead"},
        {"@>-..-g.", 0, ARCREAD_EXHAUSTED, "spent"},
        {"@>-..-..-p<", 60, ARCREAD_UNDECIDED, "goal"},
        {"@>-g.-l>", 60, ARCREAD_SOLVED, "blue block at [0,0]"},
    };
    for (size_t n = 0; n < ARC_COUNT(cases); n++) {
        arcread_plan *plan = solve(cases[n].scene, cases[n].hud, cases[n].status);
        assert_contains(plan->note, cases[n].note);
        arcread_plan_free(plan);
    }
}

static void a_learnt_budget_can_be_too_small(void **unused) {
    (void)unused;
    arcread_error error;
    arcread_plan *plan = NULL;
    tu93_verifier verifier = tu93_verifier_new(ARCREAD_RULES_EXACT);
    tu93_recorded step = {tu93_scene("@>-..-..-g.", 64), false, ARCREAD_ACTION_RESET, 0,
                          ARCREAD_NOT_FINISHED};
    tu93_verifier_feed(&verifier, &step);
    step.action = ARCREAD_ACTION_UP;
    step.screen.hud = 32;
    assert_null(tu93_verifier_feed(&verifier, &step));
    assert_ok(arcread_solve(arcread_tracker_level(verifier.tracker, 0, NULL), 0, &plan, &error));
    assert_int_equal(plan->status, ARCREAD_OVER_BUDGET);
    arcread_plan_free(plan);
    tu93_verifier_free(&verifier);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_goes_round_a_sentry_and_states_its_assumptions),
        cmocka_unit_test(a_cut_is_named),
        cmocka_unit_test(other_reasons_are_kept_apart),
        cmocka_unit_test(a_learnt_budget_can_be_too_small),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
