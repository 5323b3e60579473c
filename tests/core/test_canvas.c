#include "support/test.h"

#include "core/canvas.h"

static arcread_grid random_grid(test_random *random) {
    arcread_grid grid;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        for (int x = 0; x < ARCREAD_SIDE; x++) {
            grid.pixels[y][x] = (uint8_t)test_between(random, 0, ARCREAD_COLORS - 1);
        }
    }
    return grid;
}

static void assert_each_pixel_has_its_colour(const arcread_grid *grid, const arc_canvas *canvas,
                                             const arc_colors *colors) {
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        for (int x = 0; x < ARCREAD_SIDE; x++) {
            assert_int_equal(arc_canvas_at(canvas, y, x), grid->pixels[y][x]);
            for (int color = 0; color < ARCREAD_COLORS; color++) {
                assert_int_equal(arc_mask_has(&colors->of[color], y, x), color == grid->pixels[y][x]);
            }
        }
    }
    arcread_grid back;
    arc_canvas_to_grid(canvas, &back);
    assert_memory_equal(&back, grid, sizeof back);
}

/* Each path is held against the grid itself, since without AVX2 the two are the same code. */
static void vector_and_portable_paths_give_each_pixel_its_colour(void **unused) {
    (void)unused;
    test_random random = {1};
    for (int round = 0; round < 20; round++) {
        arcread_grid grid = random_grid(&random);
        arc_canvas canvas[2] = {0};
        arc_colors colors[2] = {0};
        assert_true(arc_canvas_from_grid(&canvas[0], &grid));
        arc_canvas_split(&canvas[0], &colors[0]);
        assert_each_pixel_has_its_colour(&grid, &canvas[0], &colors[0]);
        assert_true(arc_canvas_from_grid_portable(&canvas[1], &grid));
        arc_canvas_split_portable(&canvas[1], &colors[1]);
        assert_each_pixel_has_its_colour(&grid, &canvas[1], &colors[1]);
    }
}

static void a_pixel_that_is_no_colour_is_named(void **unused) {
    (void)unused;
    test_random random = {2};
    arcread_reading *reading = arcread_reading_new();
    for (int value = ARCREAD_COLORS; value <= UINT8_MAX; value++) {
        arcread_grid grid = random_grid(&random);
        arc_canvas canvas;
        arcread_error error;
        grid.pixels[40][3] = (uint8_t)value;
        assert_false(arc_canvas_from_grid_portable(&canvas, &grid));
        assert_int_equal(arcread_read_grid(reading, &grid, NULL, &error), ARCREAD_ERROR_FORMAT);
        assert_contains(error.message, "pixel [40, 3]");
    }
    arcread_reading_free(reading);
}

static void painting_stops_at_the_edges(void **unused) {
    (void)unused;
    arc_canvas blank;
    arc_mask painted;
    arc_canvas_fill(&blank, ARC_BLACK);
    arc_canvas canvas = blank;
    assert_false(arc_canvas_differences(&canvas, &blank, &painted));
    arc_paint_box(&canvas, (arcread_box){-2, -1, 4, 4}, ARC_RED);
    arc_paint_box(&canvas, (arcread_box){62, 63, 4, 4}, ARC_BLUE);
    arc_paint_box(&canvas, (arcread_box){10, 64, 4, 4}, ARC_BLUE);
    assert_true(arc_canvas_differences(&canvas, &blank, &painted));
    assert_int_equal(arc_mask_count(&painted), 2 * 3 + 2 * 1);
    assert_int_equal(arc_canvas_at(&canvas, 1, 2), ARC_RED);
    assert_int_equal(arc_canvas_at(&canvas, 63, 63), ARC_BLUE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vector_and_portable_paths_give_each_pixel_its_colour),
        cmocka_unit_test(a_pixel_that_is_no_colour_is_named),
        cmocka_unit_test(painting_stops_at_the_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
