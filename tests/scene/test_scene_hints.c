/* What a scene tells an agent besides its objects: bands, the key, control, clicks and the lattice. */
#include "core/error.h"
#include "support/board.h"

#define HERO "9c9 ccc 9.9"
#define POST "88 8b"

enum {
    FULL = 14,
    SPENT = 3,
    STEPS_TO_LEARN = 6
};

static const arcread_box LAST_ROW = {63, 0, 1, 64};

static int length_of(arcread_box band) {
    return band.height > band.width ? band.height : band.width;
}

static void draw_band(board *b, arcread_box band, int spent, bool from_start) {
    int skipped = from_start ? 0 : length_of(band) - spent;
    arcread_box gone = band.height > band.width ? (arcread_box){band.y + skipped, band.x, spent, band.width}
                                                : (arcread_box){band.y, band.x + skipped, band.height, spent};
    board_fill(b, band, FULL);
    board_fill(b, gone, SPENT);
}

/* The hero goes to and fro, and each step costs a pixel. */
static const arcread_scene *pace(board *b, arcread_box band, int spent, bool from_start) {
    board_clear(b);
    board_draw(b, 20, 20 + spent % 2 * 4, HERO);
    draw_band(b, band, spent, from_start);
    return board_step(b, !spent      ? ARCREAD_ACTION_RESET
                         : spent % 2 ? ARCREAD_ACTION_RIGHT
                                     : ARCREAD_ACTION_LEFT);
}

static void check_band(board *b, arcread_box band, bool from_start) {
    for (int spent = 0; spent < STEPS_TO_LEARN; spent++) {
        pace(b, band, spent, from_start);
    }
    uint64_t keys[2] = {0};
    int epoch = b->view.scene->key_epoch;
    for (int spent = STEPS_TO_LEARN; spent <= length_of(band); spent++) {
        const arcread_scene *scene = pace(b, band, spent, from_start);
        assert_int_equal(scene->band_count, 1);
        assert_memory_equal(&scene->bands[0].box, &band, sizeof band);
        assert_int_equal(scene->bands[0].left, length_of(band) - spent);
        assert_int_equal(scene->bands[0].of, length_of(band));
        assert_int_equal(board_object(b, band.y, band.x)->role, ARCREAD_ROLE_BAND);
        assert_int_equal(scene->event_count, 1);
        assert_int_equal(scene->key_epoch, epoch);
        assert_true(scene->key != keys[1 - spent % 2]);
        assert_true(!keys[spent % 2] || scene->key == keys[spent % 2]);
        keys[spent % 2] = scene->key;
    }
    const arcread_scene *scene = pace(b, band, 0, from_start);
    assert_int_equal(scene->bands[0].left, length_of(band));
    assert_true(scene->key == keys[0] && scene->key_epoch == epoch);
}

static void test_a_band_is_found_on_any_edge_and_inside_and_drains_either_way(void **unused) {
    static const arcread_box bands[] = {{0, 0, 1, 64},  {63, 0, 1, 64},  {0, 0, 64, 1}, {0, 62, 64, 2},
                                        {1, 16, 1, 32}, {40, 10, 2, 40}, {6, 44, 30, 1}};
    (void)unused;
    for (size_t n = 0; n < 2 * sizeof bands / sizeof *bands; n++) {
        void *b = NULL;
        assert_int_equal(board_setup(&b), 0);
        check_band(b, bands[n / 2], n % 2);
        board_teardown(&b);
    }
}

static void test_the_epoch_rises_just_when_the_band_is_learnt(void **state) {
    board *b = *state;
    int first = pace(b, LAST_ROW, 0, false)->key_epoch;
    assert_int_equal(b->view.scene->band_count, 0);
    for (int spent = 1; spent <= STEPS_TO_LEARN; spent++) {
        const arcread_scene *scene = pace(b, LAST_ROW, spent, false);
        assert_int_equal(scene->key_epoch, first + (int)scene->band_count);
    }
    assert_int_equal(b->view.scene->band_count, 1);
}

static void test_every_pixel_off_the_band_counts_in_the_key(void **state) {
    board *b = *state;
    const arcread_box band = {63, 0, 1, 40};
    for (int spent = 0; spent <= STEPS_TO_LEARN; spent++) {
        pace(b, band, spent, true);
    }
    uint64_t key = b->view.scene->key;
    for (int at = 0; at < 63 * ARCREAD_SIDE + 24; at += at < 62 * ARCREAD_SIDE ? 37 : 1) {
        uint8_t *pixel = &b->grid.pixels[at / ARCREAD_SIDE][ARCREAD_SIDE - 1 - at % ARCREAD_SIDE];
        *pixel ^= 1U << at % 4;
        assert_true(board_step(b, BOARD_NO_ACTION)->key != key);
        *pixel ^= 1U << at % 4;
        assert_true(board_step(b, BOARD_NO_ACTION)->key == key);
    }
}

static void test_a_piece_that_walks_along_the_last_row_is_no_band(void **state) {
    board *b = *state;
    uint64_t key = 0;
    for (int x = 4; x < 20; x++) {
        board_clear(b);
        board_fill(b, (arcread_box){63, x, 1, 12}, FULL);
        const arcread_scene *scene = board_step(b, ARCREAD_ACTION_RIGHT);
        assert_int_equal(scene->band_count, 0);
        assert_true(scene->key != key);
        key = scene->key;
    }
    assert_events(b, "moved %d by 0 1", assert_object(b, 63, 19, "eeeeeeeeeeee"));
}

static void test_a_piece_beside_the_band_on_its_row_is_followed(void **state) {
    board *b = *state;
    const arcread_box band = {63, 0, 1, 32};
    for (int spent = 0; spent <= STEPS_TO_LEARN; spent++) {
        board_clear(b);
        draw_band(b, band, spent, false);
        board_draw(b, 62, 36 + 3 * spent, POST);
        board_step(b, ARCREAD_ACTION_RIGHT);
    }
    assert_memory_equal(&b->view.scene->bands[0].box, &band, sizeof band);
    assert_events(b, "moved %d by 0 3", assert_object(b, 62, 36 + 3 * STEPS_TO_LEARN, POST));
}

static void test_a_band_that_turns_a_color_of_warning_is_still_measured(void **state) {
    enum {
        WARNING = 8
    };
    board *b = *state;
    for (int spent = 0; spent < STEPS_TO_LEARN; spent++) {
        pace(b, LAST_ROW, spent, true);
    }
    for (int spent = STEPS_TO_LEARN; spent <= LAST_ROW.width; spent++) {
        board_fill(b, LAST_ROW, WARNING);
        board_fill(b, (arcread_box){LAST_ROW.y, 0, 1, spent}, SPENT);
        assert_int_equal(board_step(b, ARCREAD_ACTION_UP)->bands[0].left, LAST_ROW.width - spent);
    }
}

static void test_a_band_of_two_layers_counts_down_once(void **state) {
    enum {
        LAST = 8
    };
    board *b = *state;
    for (int round = 0; round < 2; round++) {
        for (int spent = 0; spent <= 2 * ARCREAD_SIDE; spent++) {
            board_clear(b);
            draw_band(b, LAST_ROW, spent < ARCREAD_SIDE ? spent : ARCREAD_SIDE, true);
            board_fill(b, (arcread_box){63, 0, 1, spent < ARCREAD_SIDE ? 0 : spent - ARCREAD_SIDE}, LAST);
            const arcread_scene *scene = board_step(b, spent ? ARCREAD_ACTION_UP : ARCREAD_ACTION_RESET);
            if (round) { /* the first taught that there is a second layer */
                assert_int_equal(scene->bands[0].left, ARCREAD_SIDE - spent / 2);
                assert_int_equal(scene->bands[0].of, ARCREAD_SIDE);
            }
        }
    }
}

/* The hero goes to and fro beneath a row of marks. */
static const arcread_scene *pace_under_marks(board *b, int step, int y, int marks) {
    board_clear(b);
    board_draw(b, 30, 20 + step % 2 * 4, HERO);
    for (int n = 0; n < marks; n++) {
        board_draw(b, y, 4 + 3 * n, "88 88");
    }
    return board_step(b, !step      ? ARCREAD_ACTION_RESET
                         : step % 2 ? ARCREAD_ACTION_RIGHT
                                    : ARCREAD_ACTION_LEFT);
}

static void test_lives_are_counted_and_stay_in_the_key(void **state) {
    static const int lives[] = {4, 4, 4, 3, 3, 3, 3, 3, 2, 2, 1, 1, 1, 1, 0};
    board *b = *state;
    uint64_t keys[ARC_COUNT(lives)];
    for (int step = 0; step < (int)ARC_COUNT(lives); step++) {
        const arcread_scene *scene = pace_under_marks(b, step, 1, lives[step]);
        keys[step] = scene->key;
        assert_true(step < 2 || (keys[step] == keys[step - 2]) == (lives[step] == lives[step - 2]));
        assert_int_equal(scene->counter_count, lives[step] < 4);
        if (scene->counter_count) {
            const arcread_counter *counter = scene->counters;
            assert_memory_equal(&counter->box, (&(arcread_box){1, 4, 2, 11}), sizeof counter->box);
            assert_true(counter->color == 8 && counter->of == 4 && !counter->budget);
            assert_int_equal(counter->left, lives[step]);
        }
    }
    assert_int_equal(pace_under_marks(b, 0, 1, 4)->counters[0].left, 4);
}

static void test_lives_that_are_lost_equally_far_apart_by_chance_are_no_budget(void **state) {
    for (int step = 0; step <= 36; step++) {
        const arcread_scene *scene = pace_under_marks(*state, step, 1, 5 - step / 9);
        assert_true(step < 9 || (scene->counter_count == 1 && !scene->counters[0].budget));
    }
}

static void test_marks_that_go_out_whatever_the_action_are_a_budget(void **unused) {
    (void)unused;
    for (int n = 0; n < 4; n++) {
        int period = 1 + n % 2 * 2;
        void *b = NULL;
        uint64_t keys[2] = {0};
        assert_int_equal(board_setup(&b), 0);
        for (int step = 0; step <= 12 * period; step++) {
            const arcread_scene *scene = pace_under_marks(b, step, n < 2 ? 1 : 12, 12 - step / period);
            if (step >= 3 * period) {
                assert_true(scene->counter_count == 1 && scene->counters[0].budget);
                assert_int_equal(scene->counters[0].left, 12 - step / period);
                assert_true(!keys[step % 2] || scene->key == keys[step % 2]);
                keys[step % 2] = scene->key;
            }
        }
        assert_true(keys[0] != keys[1]);
        board_teardown(&b);
    }
}

static void test_switches_that_are_clicked_off_in_order_are_no_counter(void **state) {
    board *b = *state;
    for (int on = 6; on >= 0; on--) {
        board_clear(b);
        for (int n = 0; n < 6; n++) {
            board_draw(b, 1, 4 + 6 * n, n < on ? "8888 8888" : "1111 1111");
        }
        assert_int_equal(board_click(b, 1, 4 + 6 * on)->counter_count, 0);
    }
}

static void test_a_blocked_player_keeps_the_control_among_wanderers(void **state) {
    board *b = *state;
    for (int step = 0; step < 10; step++) {
        int hero = step == 1 ? 24 : 20;
        int away = step < 3 ? 0 : 4 * (step - 2);
        board_clear(b);
        board_draw(b, 30, hero, HERO);
        board_draw(b, 10, 50 - away, POST);
        board_draw(b, 50, 10 + away, "77 17");
        board_step(b, !step ? ARCREAD_ACTION_RESET : step == 1 ? ARCREAD_ACTION_RIGHT : ARCREAD_ACTION_LEFT);
        assert_true(!step || b->view.scene->controlled == assert_object(b, 30, hero, HERO));
    }
}

static void test_a_slider_that_buttons_move_counts_in_the_key(void **state) {
    static const int spent[] = {8, 12, 16, 20, 24, 20, 16};
    board *b = *state;
    uint64_t keys[ARC_COUNT(spent)];
    for (size_t n = 0; n < ARC_COUNT(spent); n++) {
        board_clear(b);
        draw_band(b, (arcread_box){30, 8, 2, 48}, spent[n], false);
        const arcread_scene *scene = board_click(b, 42, n && spent[n] < spent[n - 1] ? 42 : 12);
        assert_int_equal(scene->band_count, 0);
        keys[n] = scene->key;
        assert_true(!n || keys[n] != keys[n - 1]);
    }
    assert_true(keys[2] == keys[6]);
}

static void test_a_piece_that_the_view_follows_is_controlled(void **state) {
    enum {
        CELL = 4,
        CELLS = ARCREAD_SIDE / CELL,
        MIDDLE = CELLS / 2
    };
    board *b = *state;
    for (int steps = 0; steps < 4; steps++) {
        board_clear(b);
        for (int at = 0; at < CELLS * CELLS; at++) {
            int row = at / CELLS;
            int col = at % CELLS + steps;
            bool wall = row != MIDDLE && (row * row * 5 + col * col * 3 + row * col) % 7 < 2;
            board_fill(b, (arcread_box){row * CELL, at % CELLS * CELL, CELL, CELL},
                       wall ? 2 : BOARD_BACKGROUND);
        }
        board_draw(b, MIDDLE * CELL, MIDDLE * CELL, HERO);
        const arcread_scene *scene = board_step(b, steps ? ARCREAD_ACTION_RIGHT : ARCREAD_ACTION_RESET);
        assert_int_equal(scene->scroll.dx, steps ? -CELL : 0);
        assert_int_equal(scene->controlled, steps ? board_object(b, MIDDLE * CELL, MIDDLE * CELL)->id : -1);
    }
    assert_int_equal(b->view.scene->key_moves[ARCREAD_ACTION_RIGHT].dx, CELL);
}

static void test_a_box_that_is_left_out_counts_in_no_key(void **state) {
    board *b = *state;
    arcread_error error;
    int epoch = board_step(b, ARCREAD_ACTION_RESET)->key_epoch;
    assert_ok(arcread_scene_tracker_leave_out(b->tracker, (arcread_box){2, 60, 2, 4}, &error));
    uint64_t key = board_step(b, ARCREAD_ACTION_UP)->key;
    assert_true(b->view.scene->key_epoch > epoch);
    board_draw(b, 2, 62, POST);
    assert_true(board_step(b, ARCREAD_ACTION_UP)->key == key);
    assert_events(b, "appeared %d", assert_object(b, 2, 62, POST));
    board_draw(b, 4, 62, "8");
    assert_true(board_step(b, ARCREAD_ACTION_UP)->key != key);
    assert_int_equal(arcread_scene_tracker_leave_out(b->tracker, (arcread_box){2, 60, 2, 5}, &error),
                     ARCREAD_ERROR_USAGE);
}

static const arcread_scene *place(board *b, int action, arcread_cell hero, int drifter) {
    board_clear(b);
    board_draw(b, hero.row, hero.col, HERO);
    board_draw(b, 50, drifter, POST);
    return board_step(b, action);
}

static void test_nothing_is_controlled_until_it_answers_a_key(void **state) {
    board *b = *state;
    assert_int_equal(place(b, ARCREAD_ACTION_RESET, (arcread_cell){20, 20}, 10)->controlled, -1);
    assert_int_equal(place(b, ARCREAD_ACTION_UP, (arcread_cell){20, 20}, 10)->controlled, -1);
    assert_int_equal(place(b, ARCREAD_ACTION_INTERACT, (arcread_cell){20, 20}, 13)->controlled, -1);
    place(b, ARCREAD_ACTION_DOWN, (arcread_cell){25, 20}, 16);
    place(b, ARCREAD_ACTION_LEFT, (arcread_cell){25, 14}, 19);
    place(b, ARCREAD_ACTION_RIGHT, (arcread_cell){25, 20}, 22);
    const arcread_scene *scene = place(b, ARCREAD_ACTION_DOWN, (arcread_cell){25, 20}, 25); /* blocked */
    const arcread_shift moves[] = {
        [ARCREAD_ACTION_DOWN] = {5, 0}, [ARCREAD_ACTION_LEFT] = {0, -6}, [ARCREAD_ACTION_RIGHT] = {0, 6}};
    assert_int_equal(scene->controlled, assert_object(b, 25, 20, HERO));
    assert_memory_equal(scene->key_moves, moves, sizeof moves);
}

static void test_keys_may_steer_another_way_than_their_names_say(void **state) {
    board *b = *state;
    arcread_cell at = {20, 20};
    place(b, ARCREAD_ACTION_RESET, at, 10);
    for (int n = 0; n < 8; n++) {
        at.col += n % 2 ? -4 : 4;
        place(b, n % 2 ? ARCREAD_ACTION_UP : ARCREAD_ACTION_DOWN, at, 10);
    }
    assert_int_equal(b->view.scene->controlled, assert_object(b, 20, 20, HERO));
    assert_int_equal(b->view.scene->key_moves[ARCREAD_ACTION_UP].dx, -4);
}

static arcread_click click_on(const board *b, arcread_box box) {
    const arcread_scene *scene = b->view.scene;
    for (size_t n = 0; n < scene->click_count; n++) {
        arcread_click click = scene->clicks[n];
        if (click.y >= box.y && click.y < box.y + box.height && click.x >= box.x &&
            click.x < box.x + box.width) {
            return click;
        }
    }
    fail_msg("no click at %d, %d", box.y, box.x);
    return (arcread_click){0};
}

static void test_clicks_reach_every_piece_each_half_of_a_button_and_the_ground(void **state) {
    board *b = *state;
    for (int x = 10; x < 50; x += 10) {
        board_draw(b, 10, x, POST);
    }
    board_draw(b, 40, 10, "2222222 2ee3ee2 2ee3ee2 2ee3ee2 2222222");
    const arcread_scene *scene = board_step(b, ARCREAD_ACTION_RESET);
    for (int x = 10; x < 50; x += 10) {
        assert_int_equal(click_on(b, (arcread_box){10, x, 2, 2}).id, board_object(b, 10, x)->id);
    }
    assert_int_equal(click_on(b, (arcread_box){41, 11, 3, 2}).id,
                     click_on(b, (arcread_box){41, 14, 3, 2}).id);
    assert_int_equal(click_on(b, (arcread_box){20, 20, 20, 20}).id, -1);
    assert_int_not_equal(scene->clicks[0].y / 10, scene->clicks[1].y / 10); /* one of each kind comes first */
}

static void test_clicks_are_ranked_by_their_object_and_then_its_kind(void **state) {
    board *b = *state;
    for (int x = 10; x < 50; x += 10) {
        board_draw(b, 10, x, POST);
        board_draw(b, 20, x, "aaa aaa aaa");
    }
    board_draw(b, 30, 10, HERO);
    draw_band(b, LAST_ROW, 0, false);
    board_step(b, ARCREAD_ACTION_RESET);
    for (int spent = 1; spent <= STEPS_TO_LEARN; spent++) {
        draw_band(b, LAST_ROW, spent, false);
        board_click(b, spent % 2 ? 10 : 20, 10); /* it drains the band, and does no more */
    }
    board_draw(b, 50, 50, "8");
    board_click(b, 20, 30);
    for (int again = 0; again < 2; again++) {
        assert_int_equal(b->view.scene->clicks[0].id, board_object(b, 20, 30)->id);
        assert_int_equal(click_on(b, (arcread_box){20, 40, 3, 3}).status, ARCREAD_CLICK_WORKS);
        assert_int_equal(click_on(b, (arcread_box){20, 10, 3, 3}).status, ARCREAD_CLICK_INERT);
        assert_int_equal(click_on(b, (arcread_box){30, 10, 3, 3}).status, ARCREAD_CLICK_UNTRIED);
        assert_int_equal(click_on(b, (arcread_box){10, 20, 2, 2}).status, ARCREAD_CLICK_INERT);
        board_step(b, ARCREAD_ACTION_RESET);
    }
}

static void test_a_lattice_has_its_cell_and_origin(void **state) {
    board *b = *state;
    test_random random = {3};
    for (int cell = 2; cell <= 8; cell++) {
        arcread_cell origin = {cell - 1, cell / 2};
        int first = cell < 4 ? 2 : 0; /* what lies at the rim counts for nothing */
        board_clear(b);
        for (int n = 0; n < 49; n++) {
            board_fill(b,
                       (arcread_box){origin.row + (first + n / 7) * cell, origin.col + (first + n % 7) * cell,
                                     cell, cell},
                       test_between(&random, 4, 7));
        }
        b->level++;
        const arcread_scene *scene = board_step(b, ARCREAD_ACTION_UP);
        assert_int_equal(scene->cell, cell);
        assert_memory_equal(&scene->origin, &origin, sizeof origin);
    }
}

static void test_scattered_things_have_no_lattice(void **state) {
    board *b = *state;
    test_random random = {4};
    assert_int_equal(board_step(b, ARCREAD_ACTION_RESET)->cell, 0);
    for (int n = 0; n < 20; n++) {
        board_draw(b, 3 * n, test_between(&random, 0, 60), n % 2 ? HERO : POST);
    }
    assert_int_equal(board_step(b, ARCREAD_ACTION_RESET)->cell, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_band_is_found_on_any_edge_and_inside_and_drains_either_way),
        board_test(test_the_epoch_rises_just_when_the_band_is_learnt),
        board_test(test_every_pixel_off_the_band_counts_in_the_key),
        board_test(test_a_piece_that_walks_along_the_last_row_is_no_band),
        board_test(test_a_piece_beside_the_band_on_its_row_is_followed),
        board_test(test_a_band_that_turns_a_color_of_warning_is_still_measured),
        board_test(test_a_band_of_two_layers_counts_down_once),
        board_test(test_lives_are_counted_and_stay_in_the_key),
        board_test(test_lives_that_are_lost_equally_far_apart_by_chance_are_no_budget),
        cmocka_unit_test(test_marks_that_go_out_whatever_the_action_are_a_budget),
        board_test(test_switches_that_are_clicked_off_in_order_are_no_counter),
        board_test(test_a_blocked_player_keeps_the_control_among_wanderers),
        board_test(test_a_slider_that_buttons_move_counts_in_the_key),
        board_test(test_a_piece_that_the_view_follows_is_controlled),
        board_test(test_a_box_that_is_left_out_counts_in_no_key),
        board_test(test_nothing_is_controlled_until_it_answers_a_key),
        board_test(test_keys_may_steer_another_way_than_their_names_say),
        board_test(test_clicks_reach_every_piece_each_half_of_a_button_and_the_ground),
        board_test(test_clicks_are_ranked_by_their_object_and_then_its_kind),
        board_test(test_a_lattice_has_its_cell_and_origin),
        board_test(test_scattered_things_have_no_lattice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
