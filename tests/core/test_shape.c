/* The quick ways of finding parts, held against plain ones. */
#include "support/test.h"

#include "core/shape.h"

static uint64_t random_row(test_random *random, int percent) {
    uint64_t row = 0;
    for (int x = 0; x < ARCREAD_SIDE; x++) {
        row |= (uint64_t)(test_between(random, 0, 99) < percent) << x;
    }
    return row;
}

static void runs_are_found_from_any_of_their_pixels(void **state) {
    (void)state;
    test_random random = {1};
    for (int round = 0; round < 2000; round++) {
        uint64_t pixels = random_row(&random, 60 + round % 41);
        uint64_t seeds = random_row(&random, 1 + round % 7);
        uint64_t runs = seeds & pixels;
        for (int n = 0; n < ARCREAD_SIDE; n++) {
            runs = arc_widened(runs) & pixels;
        }
        assert_int_equal(arc_runs_holding(seeds, pixels), runs);
    }
}

/* Grows the first pixel of `from` until it stops. With `colors`, it keeps to its own. */
static arc_mask flood(const arc_shape *from, const arc_canvas *colors) {
    int top = from->box.y;
    int x = arc_first_bit(from->mask.row[top]);
    arc_mask part = {0};
    part.row[top] = (uint64_t)1 << x;
    for (int size = 0; size < arc_mask_count(&part);) {
        size = arc_mask_count(&part);
        for (int y = 0; y < ARCREAD_SIDE; y++) {
            uint64_t alike = colors ? arc_row_of_color(colors, y, arc_canvas_at(colors, top, x)) : UINT64_MAX;
            part.row[y] = arc_row_around(&part, y) & from->mask.row[y] & alike;
        }
    }
    return part;
}

static void parts_agree_with_a_plain_flood_fill(void **state) {
    (void)state;
    test_random random = {2};
    for (int round = 0; round < 12; round++) {
        arc_shape rest;
        arc_canvas canvas = {0};
        for (int y = 0; y < ARCREAD_SIDE; y++) {
            rest.mask.row[y] = random_row(&random, 30 + 6 * round);
            canvas.plane[round % ARC_PLANES].row[y] = random_row(&random, 50);
        }
        arc_shape_fit(&rest, ARC_WHOLE_SCREEN);
        const arc_canvas *colors = round % 2 ? &canvas : NULL;
        arc_shape part;
        for (int left = arc_shape_size(&rest); left; left -= arc_shape_size(&part)) {
            arc_mask expected = flood(&rest, colors);
            assert_true(arc_shape_take_part(&rest, colors, &part));
            assert_memory_equal(&part.mask, &expected, sizeof expected);
            assert_true(arc_boxes_equal(part.box, arc_box_around(&expected)));
        }
        assert_false(arc_shape_take_part(&rest, colors, &part));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_are_found_from_any_of_their_pixels),
        cmocka_unit_test(parts_agree_with_a_plain_flood_fill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
