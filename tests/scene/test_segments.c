/* Bands, hashes and regions, on screens of no known game. */
#include <string.h>

#include "scene/segments.h"
#include "support/recording.h"

enum {
    EDGES = 4
};

static arcread_box along(int edge, int thickness, int from, int length) {
    int at = edge % 2 ? 0 : ARCREAD_SIDE - thickness;
    return edge < 2 ? (arcread_box){at, from, thickness, length} : (arcread_box){from, at, length, thickness};
}

static arc_canvas scene(void) {
    arc_canvas canvas;
    arc_canvas_fill(&canvas, ARC_BLACK);
    arc_paint_box(&canvas, (arcread_box){20, 30, 5, 7}, ARC_RED);
    return canvas;
}

static arc_canvas with_bar(int edge, int thickness, int left, int spent_color, bool from_far_end) {
    arc_canvas canvas = scene();
    arc_paint_box(&canvas, along(edge, thickness, 0, ARCREAD_SIDE), spent_color);
    arc_paint_box(&canvas, along(edge, thickness, from_far_end ? ARCREAD_SIDE - left : 0, left), ARC_GREEN);
    return canvas;
}

static void a_shrinking_bar_on_any_edge_keeps_the_hash(void **state) {
    (void)state;
    const arc_canvas bare = scene();
    for (int kind = 0; kind < EDGES * 8; kind++) {
        int edge = kind % EDGES;
        int thickness = 1 + (kind >> 2 & 1);
        uint64_t whole_before = 0;
        for (int left = ARCREAD_SIDE; left >= 0; left--) {
            const arc_canvas canvas =
                with_bar(edge, thickness, left, kind & 8 ? ARC_BLACK : ARC_WHITE, kind & 16);
            assert_int_equal(arc_canvas_hash_without_bars(&canvas), arc_canvas_hash_without_bars(&bare));
            assert_int_not_equal(arc_canvas_hash(&canvas, (arcread_box){0}), whole_before);
            whole_before = arc_canvas_hash(&canvas, (arcread_box){0});
        }
    }
}

static void an_object_on_the_last_row_survives(void **state) {
    (void)state;
    for (int edge = 0; edge < EDGES; edge++) {
        uint64_t before = 0;
        for (int x = 2; x < ARCREAD_SIDE - 2; x++) {
            arc_canvas canvases[] = {with_bar(edge, 1, 40, ARC_BLACK, false),
                                     with_bar(edge, 1, 30, ARC_BLACK, false)};
            uint64_t without_object = arc_canvas_hash_without_bars(&canvases[0]);
            arc_paint_box(&canvases[0], (arcread_box){ARC_LAST_ROW, x, 1, 1}, ARC_BLUE);
            arc_paint_box(&canvases[1], (arcread_box){ARC_LAST_ROW, x, 1, 1}, ARC_BLUE);
            uint64_t hash = arc_canvas_hash_without_bars(&canvases[0]);
            assert_int_not_equal(hash, without_object);
            assert_int_not_equal(hash, before);
            assert_int_equal(hash, arc_canvas_hash_without_bars(&canvases[1]));
            before = hash;
        }
    }
}

static void every_pixel_outside_the_band_changes_the_hash(void **state) {
    (void)state;
    const arc_canvas plain = scene();
    const arcread_box band = along(0, 1, 0, ARCREAD_SIDE);
    for (int at = 0; at < ARCREAD_SIDE * ARCREAD_SIDE * ARC_PLANES; at++) {
        int y = at / ARCREAD_SIDE % ARCREAD_SIDE;
        arc_canvas changed = plain;
        changed.plane[at / (ARCREAD_SIDE * ARCREAD_SIDE)].row[y] ^= (uint64_t)1 << at % ARCREAD_SIDE;
        assert_int_equal(arc_canvas_hash(&changed, band) == arc_canvas_hash(&plain, band), y == ARC_LAST_ROW);
    }
}

static void hashes_never_change(void **state) {
    (void)state;
    const arc_canvas canvas = scene();
    assert_int_equal(arc_canvas_hash(&canvas, along(0, 1, 0, ARCREAD_SIDE)), 0x292d54b4c97913feU);
    assert_int_equal(arc_canvas_hash_without_bars(&canvas), 0x93b7ebc63c9bda00U);
}

static void paint_hook(arc_canvas *canvas, int y, int x, int color) {
    arc_paint_box(canvas, (arcread_box){y, x, 3, 3}, color);
    arc_paint_box(canvas, (arcread_box){y, x + 1, 2, 1}, ARC_BLACK);
}

static void equal_shapes_have_equal_hashes(void **state) {
    (void)state;
    arc_canvas canvas;
    arc_canvas_fill(&canvas, ARC_BLACK);
    paint_hook(&canvas, 1, 1, ARC_RED);
    arc_paint_box(&canvas, (arcread_box){4, 4, 3, 3}, ARC_RED); /* it touches only at a corner */
    paint_hook(&canvas, 61, 61, ARC_BLUE);
    static arc_components regions;
    arc_label_regions(&regions, &canvas);
    const arc_component *found = regions.items;
    assert_int_equal(regions.count, 4);
    assert_int_equal(found[1].size, 7);
    assert_int_equal(found[3].color, ARC_BLUE);
    assert_memory_equal(&found[3].box, (&(arcread_box){61, 61, 3, 3}), sizeof(arcread_box));
    assert_int_equal(arc_region_hash(&regions, 1), arc_region_hash(&regions, 3));
    assert_int_not_equal(arc_region_hash(&regions, 1), arc_region_hash(&regions, 2));
}

// NOLINTNEXTLINE(misc-no-recursion): the plainest flood fill is the oracle
static int erase_region(arcread_grid *grid, int y, int x, int color) {
    if (y < 0 || y >= ARCREAD_SIDE || x < 0 || x >= ARCREAD_SIDE || grid->pixels[y][x] != color) {
        return 0;
    }
    grid->pixels[y][x] = ARCREAD_COLORS;
    return 1 + erase_region(grid, y - 1, x, color) + erase_region(grid, y + 1, x, color) +
           erase_region(grid, y, x - 1, color) + erase_region(grid, y, x + 1, color);
}

static void regions_agree_with_a_plain_flood_fill(void **state) {
    (void)state;
    for (int number = 0; number < 30; number++) {
        arcread_grid grid = test_numbered_grid(number);
        arc_canvas canvas;
        assert_true(arc_canvas_from_grid(&canvas, &grid));
        memset(canvas.plane, 0, (size_t)(number % ARC_PLANES) * sizeof canvas.plane[0]); /* fewer colours */
        arc_canvas_to_grid(&canvas, &grid);
        static arc_components regions;
        arc_label_regions(&regions, &canvas);
        int count = 0;
        for (int at = 0; at < ARCREAD_SIDE * ARCREAD_SIDE; at++) {
            int color = grid.pixels[at / ARCREAD_SIDE][at % ARCREAD_SIDE];
            if (color < ARCREAD_COLORS) {
                assert_true(count < regions.count);
                const arc_component region = regions.items[count++];
                assert_int_equal(region.color, color);
                assert_int_equal(region.size,
                                 erase_region(&grid, at / ARCREAD_SIDE, at % ARCREAD_SIDE, color));
            }
        }
        assert_int_equal(count, regions.count);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shrinking_bar_on_any_edge_keeps_the_hash),
        cmocka_unit_test(an_object_on_the_last_row_survives),
        cmocka_unit_test(every_pixel_outside_the_band_changes_the_hash),
        cmocka_unit_test(hashes_never_change),
        cmocka_unit_test(equal_shapes_have_equal_hashes),
        cmocka_unit_test(regions_agree_with_a_plain_flood_fill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
