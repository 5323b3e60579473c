/* Every rule of both sets can fail, and the real game's corner cases pass. */
#include "support/tu93_runs.h"

enum {
    RESET = ARCREAD_ACTION_RESET,
    UP = ARCREAD_ACTION_UP,
    RIGHT = ARCREAD_ACTION_RIGHT,
    PLAYING = ARCREAD_NOT_FINISHED,
    OVER = ARCREAD_GAME_OVER
};

typedef struct example {
    const char *name, *before, *after;
    int action, hud, level, game_state;
} example;

static tu93_verifier play(arcread_rule_set set, const example *step, const char **broken) {
    tu93_verifier verifier = tu93_verifier_new(set);
    tu93_verifier_feed(&verifier,
                       &(tu93_recorded){tu93_scene(step->before, 64), false, RESET, 0, ARCREAD_NOT_FINISHED});
    *broken = tu93_verifier_feed(&verifier, &(tu93_recorded){tu93_scene(step->after, step->hud), false,
                                                             step->action, step->level, step->game_state});
    return verifier;
}

/* clang-format off */
static const example violations[] = {
    {"player_moves",    "@>-..-..-g.",       "..-..-@>-g.",       RIGHT, 63, 0, PLAYING},
    {"sentry_holds",    "@>-..-g.-s>",       "..-@>-g.-s<",       RIGHT, 63, 0, PLAYING},
    {"patrol_walks",    "@>-..-g.-p>-..",    "..-@>-g.-p>-..",    RIGHT, 63, 0, PLAYING},
    {"chaser_steps",    "@>-..-..-c<-g.",    "..-@>-..-c<-g.",    RIGHT, 63, 0, PLAYING},
    {"nothing_appears", "@>-..-g.-..",       "..-@>-g.-p<",       RIGHT, 63, 0, PLAYING},
    {"reach_target",    "@>-..-g.",          "@>-g.",             RIGHT, 64, 1, PLAYING},
    {"game_over_iff",   "@>-..-g.",          "..-@>-g.",          RIGHT, 63, 0, OVER},
    {"hud_drains",      "@>-..-g.",          "..-@>-g.",          RIGHT, 40, 0, PLAYING},
    {"hud_refills",     "@>-g.",             "@>-..-g.",          RIGHT, 63, 1, PLAYING},
    {"board_static",    "@>-..-..-g.",       "..-@>-.. g.",       RIGHT, 63, 0, PLAYING},
    {"lookalike_stays", "@>-..-g.-l>",       "..-@>-g.-..",       RIGHT, 63, 0, PLAYING},
    {"reset_to_start",  "@>-..-g.",          "..-@>-g.",          RESET, 64, 0, PLAYING},
};

static const example real_steps[] = {
    {"a wall",                   "@>-..-p>-..-g.", "@>-..-p>-..-g.", UP,    63, 0, PLAYING},
    {"trampling from behind",    "@>-s>-g.",       "..-@>-g.",       RIGHT, 63, 0, PLAYING},
    {"trampling head-on",        "@>-p<-g.",       "..-@>-g.",       RIGHT, 63, 0, PLAYING},
    {"trampling a lookalike",    "g.-@>-l>",       "g.-..-@>",       RIGHT, 63, 0, PLAYING},
    {"a lunge",                  "@>-..-s<-g.",    "..-S<-..-g.",    RIGHT, 63, 0, OVER},
    {"a lunge beside a double",  "@>-..-s<-g.-l>", "..-S<-..-g.-l>", RIGHT, 63, 0, OVER},
    {"a lunge onto the goal",    "@>-g.-s<",       "..-S<-..",       RIGHT, 63, 0, OVER},
    {"a patrol turning",         "@>-..-g.-p>-..", "..-@>-g.-..-p<", RIGHT, 63, 0, PLAYING},
    {"a patrol over the goal",   "@>-..-..-g.-p<", "..-@>-..-p<-..", RIGHT, 63, 0, PLAYING},
    {"a patrol under the goal",  "@>-..-..-g.-p<", "..-@>-..-g.-..", RIGHT, 63, 0, PLAYING},
    {"a chaser waking",          "@>-..-..-c<-g.", "..-@>-..-C<-g.", RIGHT, 63, 0, PLAYING},
    {"a chaser looking away",    "@>-..-..-c>-g.", "..-@>-..-c>-g.", RIGHT, 63, 0, PLAYING},
    {"no waking for the dead",   "@>-..-p<-c<-g.", "..-p<-..-c<-g.", RIGHT, 63, 0, OVER},
    {"the last of the budget",   "@>-..-g.",       "..-@>-g.",        RIGHT, 0, 0, OVER},
};
/* clang-format on */

static const example *violation_of(const char *rule) {
    for (size_t n = 0; n < ARC_COUNT(violations); n++) {
        if (strcmp(violations[n].name, rule) == 0) {
            return &violations[n];
        }
    }
    fail_msg("no example breaks %s", rule);
    return violations;
}

static void assert_each_rule_fails(arcread_rule_set set) {
    const char *rule;
    const char *sentence;
    for (size_t n = 0; arcread_rule_at("tu93", set, n, &rule, &sentence); n++) {
        if (strcmp(rule, "ended_stays") != 0) { /* it takes three steps: see below */
            const char *broken;
            tu93_verifier verifier = play(set, violation_of(rule), &broken);
            if (tu93_verifier_truth(&verifier, rule) != ARCREAD_FALSE) {
                fail_msg("%s is not FALSE", rule);
            }
            tu93_verifier_free(&verifier);
        }
    }
}

static void each_exact_rule_can_fail(void **unused) {
    (void)unused;
    assert_each_rule_fails(ARCREAD_RULES_EXACT);
}

static void each_published_rule_can_fail(void **unused) {
    (void)unused;
    assert_each_rule_fails(ARCREAD_RULES_PUBLISHED);
}

static void a_game_that_goes_on_after_its_end_breaks_a_rule(void **unused) {
    (void)unused;
    const example death = {"", "@>-..-s<-g.", "..-S<-..-g.", RIGHT, 63, 0, OVER};
    const char *broken;
    tu93_verifier verifier = play(ARCREAD_RULES_EXACT, &death, &broken);
    tu93_recorded step = {.empty = true, .action = UP, .game_state = ARCREAD_GAME_OVER};
    assert_null(tu93_verifier_feed(&verifier, &step));
    assert_int_equal(tu93_verifier_truth(&verifier, "ended_stays"), ARCREAD_TRUE);
    step = (tu93_recorded){tu93_scene("S<-..-..-g.", 61), false, RIGHT, 0, ARCREAD_GAME_OVER};
    assert_string_equal(tu93_verifier_feed(&verifier, &step), "ended_stays");
    tu93_verifier_free(&verifier);
}

static void real_steps_break_no_exact_rule(void **unused) {
    (void)unused;
    for (size_t n = 0; n < ARC_COUNT(real_steps); n++) {
        const char *broken;
        tu93_verifier verifier = play(ARCREAD_RULES_EXACT, &real_steps[n], &broken);
        if (broken) {
            fail_msg("%s breaks %s", real_steps[n].name, broken);
        }
        assert_int_equal(tu93_verifier_truth(&verifier, "player_moves"), ARCREAD_TRUE);
        tu93_verifier_free(&verifier);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_exact_rule_can_fail),
        cmocka_unit_test(each_published_rule_can_fail),
        cmocka_unit_test(a_game_that_goes_on_after_its_end_breaks_a_rule),
        cmocka_unit_test(real_steps_break_no_exact_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
