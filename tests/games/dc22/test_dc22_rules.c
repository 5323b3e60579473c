/* Each exact rule is TRUE at some recorded step, and FALSE when that step's screen is spoilt. */
#include "support/dc22_runs.h"

typedef void spoiler(const dc22_scene *before, dc22_recorded *step);

static void keep_screen(const dc22_scene *before, dc22_recorded *step) {
    int hud = step->scene.hud;
    step->scene = *before;
    step->scene.hud = hud;
}

static void move_player(const dc22_scene *before, dc22_recorded *step) {
    (void)before;
    DC22_EACH_CELL(cell, &step->scene.floor) {
        if (cell.col != step->scene.me.col) {
            step->scene.me = cell;
            return;
        }
    }
}

static void remove_floor(const dc22_scene *before, dc22_recorded *step) {
    (void)before;
    DC22_EACH_CELL(cell, &step->scene.floor) {
        dc22_put(&step->scene.floor, cell, arc_same_cell(cell, step->scene.me));
    }
}

static void add_pad(const dc22_scene *before, dc22_recorded *step) {
    dc22_pad pad = {before->me, 1, 0};
    DC22_INSERT(step->scene.pads, step->scene.pad_count, &pad);
}

static void end_game(const dc22_scene *before, dc22_recorded *step) {
    (void)before;
    step->info.game_state = ARCREAD_GAME_OVER;
}

static void win_game(const dc22_scene *before, dc22_recorded *step) {
    (void)before;
    step->info.game_state = ARCREAD_WIN;
}

static void empty_band(const dc22_scene *before, dc22_recorded *step) {
    (void)before;
    step->scene.hud = 0;
}

static void fill_band(const dc22_scene *before, dc22_recorded *step) {
    (void)before;
    step->scene.hud = DC22_FULL_HUD;
}

static void move_rod(const dc22_scene *before, dc22_recorded *step) {
    (void)before;
    step->scene.rod.x += DC22_CLAW_STRIDE;
}

static void play_on(const dc22_scene *before, dc22_recorded *step) {
    step->scene = *before;
    step->info.status = ARCREAD_EXACT;
    move_player(before, step);
}

static const struct {
    const char *rule, *fixture;
    spoiler *spoil;
} cases[] = {{"move", "win", move_player},
             {"reach_goal", "win", win_game},
             {"phase_flip", "win", keep_screen},
             {"hub_transpose", "win", keep_screen},
             {"bars_shift", "win", keep_screen},
             {"bands_notch", "win", keep_screen},
             {"teleport", "win", move_player},
             {"icon_cycles_pad", "explore-2", keep_screen},
             {"pickup", "win", keep_screen},
             {"under_revealed", "win", add_pad},
             {"click_nothing", "explore-2", move_player},
             {"click_keeps_player", "win", move_player},
             {"click_touches_own_cells", "win", remove_floor},
             {"move_keeps_map", "win", remove_floor},
             {"reset_to_start", "explore-2", move_player},
             {"union_open", "win", keep_screen},
             {"unmodeled_cards_leave_model_alone", "win", move_player},
             {"claw_moves", "win", keep_screen},
             {"load_follows", "win", move_rod},
             {"grip_closes", "win", keep_screen},
             {"plate_shows_arrow", "win", keep_screen},
             {"outlines_go", "win", keep_screen},
             {"fall_undoes", "explore-2", move_player},
             {"budget_drains", "win", fill_band},
             {"budget_refills", "win", empty_band},
             {"game_over_iff", "win", end_game},
             {"board_static", "win", remove_floor},
             {"game_stays_over", "explore-1", play_on}};

static dc22_verifier verifier;

static int first_true_step(const dc22_recording *run, const char *rule) {
    dc22_verifier_begin(&verifier);
    int n = 0;
    for (; n < run->count; n++) {
        dc22_verifier_feed(&verifier, &run->steps[n]);
        if (dc22_verifier_truth(&verifier, rule) == ARCREAD_TRUE) {
            break;
        }
    }
    dc22_verifier_end(&verifier);
    assert_in_range(n, 1, run->count - 1);
    return n;
}

static void assert_explains_itself(size_t rule) {
    const arcread_finding *finding = arcread_checker_verdict(verifier.checker, rule)->finding;
    assert_true(finding->expected[0] && finding->seen[0]);
    assert_string_not_equal(finding->expected, finding->seen);
}

static void each_rule_can_be_false(void **unused) {
    (void)unused;
    const char *name = NULL;
    const char *sentence = NULL;
    for (size_t n = 0; arcread_rule_at("dc22", ARCREAD_RULES_EXACT, n, &name, &sentence); n++) {
        assert_in_range(n, 0, ARC_COUNT(cases) - 1);
        assert_string_equal(cases[n].rule, name);
        const dc22_recording *run = dc22_fixture(cases[n].fixture);
        int at = first_true_step(run, name);
        dc22_recorded spoilt = run->steps[at];
        cases[n].spoil(&run->steps[at - 1].scene, &spoilt);
        dc22_verifier_lead_up_to(&verifier, run, at);
        dc22_verifier_feed(&verifier, &spoilt);
        if (dc22_verifier_truth(&verifier, name) != ARCREAD_FALSE) {
            fail_msg("%s is not FALSE at step %d", name, at);
        }
        assert_explains_itself(n);
        dc22_verifier_end(&verifier);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_rule_can_be_false)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
