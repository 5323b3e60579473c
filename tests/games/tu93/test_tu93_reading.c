/* Reading is the inverse of drawing, and damage stays where it is. */
#include <stdlib.h>

#include "games/tu93/sprites.h"
#include "support/tu93_runs.h"

static arcread_reading reading;

static arcread_status read_grid(const arcread_grid *grid) {
    arcread_error error;
    assert_ok(arcread_read_grid(&reading, grid, NULL, &error));
    return reading.info.status;
}

static void a_drawn_state_comes_back_through_pixels_and_json(void **unused) {
    (void)unused;
    test_random random = {1};
    arcread_error error;
    for (int n = 0; n < 1000; n++) {
        const tu93_screen screen = tu93_random_screen(&random);
        const arcread_grid grid = tu93_grid_of(&screen);
        assert_int_equal(read_grid(&grid), ARCREAD_EXACT);
        assert_memory_equal(reading.state.shown, &screen, sizeof screen);

        arcread_buffer json = {0};
        arcread_state parsed = {0};
        assert_ok(arcread_state_to_json(&reading.state, &json, &error));
        assert_ok(arcread_state_from_json(&parsed, json.data, json.size, &error));
        assert_memory_equal(parsed.shown, &screen, sizeof screen);
        arc_buffer_release(&json);
    }
}

static void a_changed_pixel_is_unexplained_or_makes_another_state(void **unused) {
    (void)unused;
    test_random random = {2};
    int other_states = 0;
    for (int n = 0; n < 8000; n++) {
        const tu93_screen screen = tu93_random_screen(&random);
        arcread_grid grid = tu93_grid_of(&screen);
        const int y = n % 4 ? test_between(&random, 0, ARC_LAST_ROW) : TU93_BAND_ROW;
        uint8_t *pixel = &grid.pixels[y][test_between(&random, 0, ARCREAD_SIDE - 1)];
        *pixel = (*pixel + test_between(&random, 1, ARCREAD_COLORS - 1)) % ARCREAD_COLORS;
        if (read_grid(&grid) == ARCREAD_EXACT) {
            const arcread_grid redrawn = tu93_grid_of(tu93_shown(&reading.state));
            assert_memory_not_equal(reading.state.shown, &screen, sizeof screen);
            assert_memory_equal(&redrawn, &grid, sizeof grid);
            other_states++;
        } else {
            assert_int_equal(reading.info.status, ARCREAD_PARTIAL);
            assert_int_equal(reading.info.unexplained, 1);
        }
    }
    assert_true(other_states > 0);
}

static const char board[] = "@>-..-s<\n"
                            "   |  |\n"
                            "C^-pv-g.";

static void assert_reads_under(const tu93_screen *screen, const arc_mask *covered) {
    const arcread_grid grid = tu93_grid_of(screen);
    assert_true(arc_canvas_from_grid(&reading.canvas, &grid));
    arc_read_canvas(&reading, &(arc_read_options){.covered = covered});
    assert_int_equal(reading.info.status, ARCREAD_PARTIAL);
    assert_memory_equal(reading.state.shown, screen, sizeof *screen);
    assert_memory_equal(&reading.unexplained, covered, sizeof *covered);
}

static void a_route_through_every_cell_hides_nothing(void **unused) {
    (void)unused;
    const tu93_screen screen = tu93_scene("@>-..-s<", 40);
    arc_mask route = {0};
    route.row[screen.board.top] = route.row[screen.board.top - 1] = UINT64_MAX;
    assert_reads_under(&screen, &route);
}

static void a_covered_cell_is_known_by_its_bridges(void **unused) {
    (void)unused;
    const tu93_screen screen = tu93_scene(board, 40);
    const arcread_box cell = tu93_cell_box(&screen.board, (arcread_cell){0, 1});
    arc_mask cursor = {0};
    for (int y = cell.y - 1; y <= cell.y + cell.height; y++) {
        cursor.row[y] = arc_span(cell.x - 1, cell.width + 2);
    }
    assert_reads_under(&screen, &cursor);
}

static void a_badge_of_any_colour_beside_the_board_adds_nothing(void **unused) {
    (void)unused;
    const tu93_screen screen = tu93_scene(board, 40);
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        arcread_grid grid = tu93_grid_of(&screen);
        for (int y = 30; y < 40; y++) {
            memset(&grid.pixels[y][30], color, 20);
        }
        assert_int_equal(read_grid(&grid), color == TU93_BACKGROUND ? ARCREAD_EXACT : ARCREAD_PARTIAL);
        assert_memory_equal(reading.state.shown, &screen, sizeof screen);
    }
}

static void a_blank_grid_is_no_screen(void **unused) {
    (void)unused;
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        arcread_grid grid;
        memset(&grid, color, sizeof grid);
        assert_int_equal(read_grid(&grid), ARCREAD_UNKNOWN);
    }
}

static void every_grid_of_an_animation_is_moving_or_settled(void **unused) {
    (void)unused;
    arcread_error error;
    arcread_source *source = arcread_source_new();
    arcread_source_set_frames(source, ARCREAD_FRAMES_ALL);
    assert_ok(arcread_source_open(source, FIXTURES "/runs/tu93/explore-2b534c15.recording.jsonl.gz", &error));
    int moving = 0;
    arcread_code code;
    while ((code = arcread_source_next(source, &reading, &error)) == ARCREAD_OK) {
        arcread_grid grid;
        if (arcread_reading_grid(&reading, &grid) && read_grid(&grid) != ARCREAD_EXACT) {
            assert_int_equal(reading.info.status, ARCREAD_MOVING);
            grid.pixels[0][0] = ARC_BLUE;
            assert_int_equal(read_grid(&grid), ARCREAD_PARTIAL);
            moving++;
        }
    }
    assert_int_equal(code, ARCREAD_END);
    assert_true(moving > 500);
    arcread_source_free(source);
}

static void two_patrols_may_hide_the_only_bridge_of_a_cell(void **unused) {
    (void)unused;
    const tu93_screen screen = tu93_scene("..-..-@>-g.", 40);
    arcread_grid grid = tu93_grid_of(&screen);
    const arcread_box cell = tu93_cell_box(&screen.board, (arcread_cell){0, 0});
    for (int y = cell.y; y < cell.y + cell.height; y++) {
        memset(&grid.pixels[y][cell.x + 2], ARC_ORANGE, 5);
    }
    grid.pixels[cell.y + 1][cell.x + 2] = grid.pixels[cell.y + 1][cell.x + 6] = ARC_PURPLE;
    assert_int_equal(read_grid(&grid), ARCREAD_MOVING);
}

static void a_blot_over_a_cell_is_no_piece(void **unused) {
    (void)unused;
    const tu93_screen screen = tu93_scene(board, 40);
    const arcread_box cell = tu93_cell_box(&screen.board, (arcread_cell){0, 1});
    arcread_grid grid = tu93_grid_of(&screen);
    for (int y = cell.y - 2; y < cell.y + cell.height; y++) {
        memset(&grid.pixels[y][cell.x - 1], ARC_GREEN, cell.width + 2);
    }
    assert_int_equal(read_grid(&grid), ARCREAD_PARTIAL);
    assert_memory_equal(reading.state.shown, &screen, sizeof screen);
}

static void of_two_blue_blocks_the_one_at_a_dead_end_is_the_lookalike(void **unused) {
    (void)unused;
    const tu93_screen screen = tu93_scene("l<-..-@^-g.", 40);
    const arcread_grid grid = tu93_grid_of(&screen);
    assert_int_equal(read_grid(&grid), ARCREAD_EXACT);
    assert_memory_equal(reading.state.shown, &screen, sizeof screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drawn_state_comes_back_through_pixels_and_json),
        cmocka_unit_test(a_changed_pixel_is_unexplained_or_makes_another_state),
        cmocka_unit_test(a_route_through_every_cell_hides_nothing),
        cmocka_unit_test(a_covered_cell_is_known_by_its_bridges),
        cmocka_unit_test(a_badge_of_any_colour_beside_the_board_adds_nothing),
        cmocka_unit_test(a_blank_grid_is_no_screen),
        cmocka_unit_test(every_grid_of_an_animation_is_moving_or_settled),
        cmocka_unit_test(two_patrols_may_hide_the_only_bridge_of_a_cell),
        cmocka_unit_test(a_blot_over_a_cell_is_no_piece),
        cmocka_unit_test(of_two_blue_blocks_the_one_at_a_dead_end_is_the_lookalike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
