/* What the engine and the recorders get wrong, or do unexpectedly. */
#include "support/recording.h"

static void put_step(arcread_buffer *out, int action, int level, const char *grids) {
    arc_printf(out, "{\"data\": {\"action_input\": {\"id\": %d}, \"levels_completed\": %d, \"frame\": [",
               action, level);
    test_put_json(out, grids);
    arc_put(out, "]}}\n");
}

static const test_steps *read_and_release(arcread_buffer *json, bool all_grids) {
    const test_steps *read = test_read_steps(json->data, json->size, all_grids);
    arc_buffer_release(json);
    assert_int_equal(read->code, ARCREAD_END);
    return read;
}

static void assert_all_actions(const test_steps *read, size_t count, int id) {
    assert_true(read->count >= count);
    for (size_t n = 0; n < count; n++) {
        assert_int_equal(read->steps[n].action.id, id);
    }
}

static void actions_all_written_as_reset_are_unknown(void **state) {
    (void)state;
    static const char *const grids[] = {"@0", "@1", "@2", "@3"};
    arcread_buffer json = {0};
    for (size_t n = 0; n < ARC_COUNT(grids); n++) {
        put_step(&json, 0, 0, grids[n]);
    }
    const test_steps *read = read_and_release(&json, true);
    assert_numbered_steps(read, 4);
    assert_all_actions(read, 4, ARCREAD_ACTION_UNKNOWN);
    assert_int_equal(read->warnings, 1);
    assert_contains(read->warning, "written as RESET");
}

static void a_lost_log_may_begin_with_many_idle_steps(void **state) {
    (void)state;
    arcread_buffer json = {0};
    for (int n = 0; n < 100; n++) {
        put_step(&json, 0, 0, n < 99 ? "@0" : "@1");
    }
    assert_all_actions(read_and_release(&json, false), 100, ARCREAD_ACTION_UNKNOWN);
}

static void looking_ahead_is_bounded_and_goes_on(void **state) {
    (void)state;
    arcread_buffer json = {0};
    for (int n = 0; n < TEST_MOST_STEPS; n++) {
        put_step(&json, 0, 0, n < TEST_MOST_STEPS - 1 ? "@0" : "@1");
    }
    const test_steps *read = read_and_release(&json, false);
    assert_int_equal(read->count, TEST_MOST_STEPS);
    assert_int_equal(read->steps[0].action.id, ARCREAD_ACTION_RESET);
    assert_int_equal(read->steps[TEST_MOST_STEPS - 1].action.id, ARCREAD_ACTION_UNKNOWN);
}

static void real_resets_at_the_start_stay_resets(void **state) {
    (void)state;
    for (int then_moves = 0; then_moves < 2; then_moves++) {
        arcread_buffer json = {0};
        put_step(&json, 0, 2, "@2");
        put_step(&json, 0, 0, "@0"); /* the second restarts the whole game */
        put_step(&json, 0, 0, "@0");
        put_step(&json, then_moves, 0, then_moves ? "@1" : "@0");
        const test_steps *read = read_and_release(&json, false);
        assert_all_actions(read, 3, ARCREAD_ACTION_RESET);
        assert_int_equal(read->steps[3].action.id, then_moves);
        assert_int_equal(read->warnings, 0);
    }
}

static void the_opening_frame_may_be_missing(void **state) {
    (void)state;
    arcread_buffer json = {0};
    put_step(&json, 1, 0, "@0");
    put_step(&json, 2, 0, "@1");
    const test_steps *read = read_and_release(&json, false);
    assert_numbered_steps(read, 2);
    assert_int_equal(read->steps[0].action.id, ARCREAD_ACTION_UP);
    assert_int_equal(read->steps[1].action.id, ARCREAD_ACTION_DOWN);
}

static void an_animation_is_one_step_and_a_new_level_keeps_the_solved_grid(void **state) {
    (void)state;
    for (int all_grids = 0; all_grids < 2; all_grids++) {
        arcread_buffer json = {0};
        put_step(&json, 0, 0, "@0");
        put_step(&json, 1, 0, "@5, @6, @7, @8, @1");
        put_step(&json, 1, 1, "@5, @9, @2");
        const test_steps *read = read_and_release(&json, all_grids);
        assert_numbered_steps(read, 3);
        assert_int_equal(read->steps[1].grid_count, 5);
        assert_grid(read->first[1], all_grids ? 5 : 1);
        assert_null(read->steps[1].solved);
        assert_non_null(read->steps[2].solved);
        assert_grid(read->solved[2], 9);
    }
}

static void a_step_without_a_grid_keeps_the_level(void **state) {
    (void)state;
    const test_steps *read = test_read_json(
        "{'data': {'frame': [@0], 'state': 'GAME_OVER', 'levels_completed': 2, 'action_input': {'id': 4}}}\n"
        "{'data': {'frame': [], 'state': 'GAME_OVER', 'levels_completed': 0, 'action_input': {'id': "
        "'ACTION1'}}}\n"
        "{'data': {'frame': [], 'game_id': '', 'state': 'NOT_PLAYED', 'score': 0, 'action_input': {'id': "
        "0}}}\n"
        "{'data': {'frame': [@8, @1], 'levels_completed': 2, 'action_input': {'id': 'RESET'}}}\n"
        "{'data': {'won': 0, 'played': 1, 'levels_completed': 2, 'cards': {}}}\n");
    assert_int_equal(read->count, 4);
    for (size_t n = 0; n < read->count; n++) {
        assert_int_equal(read->steps[n].level, 2);
    }
    assert_int_equal(read->steps[1].grid_count, 0);
    assert_int_equal(read->steps[1].action.id, ARCREAD_ACTION_UP);
    assert_int_equal(read->steps[2].action.id, ARCREAD_ACTION_UNKNOWN); /* an error reply, and no RESET */
    assert_null(read->steps[3].solved);
}

static void a_win_stays_on_the_last_level(void **state) {
    (void)state;
    const test_steps *read =
        test_read_json("{'frame': [@0], 'levels_completed': 8, 'action': 1}\n"
                       "{'frame': [@5, @1], 'levels_completed': 9, 'action': 1, 'state': 'WIN'}\n"
                       "{'frame': [], 'levels_completed': 0, 'action': 1, 'state': 'WIN'}\n");
    assert_int_equal(read->count, 3);
    assert_int_equal(read->steps[1].level, 8);
    assert_null(read->steps[1].solved);
    assert_int_equal(read->steps[2].level, 8);
}

static void a_few_wrong_cells_are_kept(void **state) {
    (void)state;
    arcread_grid grid = test_numbered_grid(0);
    memset(grid.pixels[20], 5, 3 * sizeof grid.pixels[20]);
    grid.pixels[21][63] = 6;
    grid.pixels[22][0] = 15;
    arcread_buffer json = {0};
    test_put_json_grid(&json, &grid, ", ");
    assert_memory_equal(&read_and_release(&json, false)->last[0], &grid, sizeof grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(actions_all_written_as_reset_are_unknown),
        cmocka_unit_test(a_lost_log_may_begin_with_many_idle_steps),
        cmocka_unit_test(looking_ahead_is_bounded_and_goes_on),
        cmocka_unit_test(real_resets_at_the_start_stay_resets),
        cmocka_unit_test(the_opening_frame_may_be_missing),
        cmocka_unit_test(an_animation_is_one_step_and_a_new_level_keeps_the_solved_grid),
        cmocka_unit_test(a_step_without_a_grid_keeps_the_level),
        cmocka_unit_test(a_win_stays_on_the_last_level),
        cmocka_unit_test(a_few_wrong_cells_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
