/* A step reads only a window again, and keeps what it has worked out before. Neither may show in a scene. */
#include "core/buffer.h"
#include "support/board.h"

#define HERO "9c9 ccc 9.9"
#define POST "88 8b"

enum {
    FLOOR = 3,
    WALL = 8,
    CELL = 8
};

static void draw_room(board *b) {
    board_clear(b);
    board_fill(b, (arcread_box){8, 8, 40, 44}, FLOOR);
    board_draw(b, 40, 44, POST);
}

static void test_what_appears_on_a_floor_is_a_piece_and_what_widens_it_is_not(void **state) {
    board *b = *state;
    draw_room(b);
    board_step(b, ARCREAD_ACTION_RESET);
    int post = assert_object(b, 40, 44, POST);
    int floor = board_object(b, 10, 10)->id;
    board_draw(b, 20, 20, HERO);
    board_fill(b, (arcread_box){30, 52, 3, 3}, FLOOR);
    assert_int_equal(board_step(b, ARCREAD_ACTION_UP)->object_count, 3);
    assert_events(b, "appeared %d; changed %d", assert_object(b, 20, 20, HERO), floor);
    assert_int_equal(board_object(b, 31, 53)->id, floor);
    assert_int_equal(assert_object(b, 40, 44, POST), post);
}

static void test_a_new_speck_is_ground_where_the_screen_has_many(void **state) {
    board *b = *state;
    test_random random = {1};
    draw_room(b);
    for (int n = 0; n < 30; n++) {
        board_draw(b, 10 + 2 * (n / 10), 10 + 4 * (n % 10) + test_between(&random, 0, 1), "e");
    }
    board_step(b, ARCREAD_ACTION_RESET);
    board_draw(b, 30, 30, "e");
    board_step(b, ARCREAD_ACTION_UP);
    assert_int_equal(board_object(b, 30, 30)->id,
                     board_object(b, 10, 10 + (b->grid.pixels[10][11] != FLOOR))->id);
    assert_int_equal(board_object(b, 30, 30)->role, ARCREAD_ROLE_SCENERY);
}

static void test_a_lattice_is_found_after_a_first_screen_that_shows_none(void **state) {
    board *b = *state;
    board_clear(b);
    assert_int_equal(board_step(b, ARCREAD_ACTION_RESET)->cell, 0);
    for (int n = 1; n < 7; n++) {
        board_fill(b, (arcread_box){n * CELL, (n * 3 % 7) * CELL, CELL, CELL}, WALL);
    }
    assert_int_equal(board_step(b, ARCREAD_ACTION_UP)->cell, CELL);
    assert_string_equal(board_object(b, CELL, 3 * CELL)->kind, "red-block");
}

/* Buttons of random parts, which may lie over each other and off the screen. Few pictures come again. */
static void draw_button(board *b, test_random *random) {
    int y = test_between(random, -3, 58);
    int x = test_between(random, -3, 58);
    for (int n = 0; n < 4; n++) {
        board_fill(b, (arcread_box){y + n / 2 * 4, x + n % 2 * 4, 4, 4}, test_between(random, 8, 10));
    }
}

static void assert_same_json(const arcread_scene *first, const arcread_scene *second) {
    arcread_error error;
    arcread_buffer texts[2] = {{0}, {0}};
    assert_ok(arcread_scene_to_json(first, NULL, &texts[0], &error));
    assert_ok(arcread_scene_to_json(second, NULL, &texts[1], &error));
    assert_int_equal(texts[0].size, texts[1].size);
    assert_memory_equal(texts[0].data, texts[1].data, texts[0].size);
    arc_buffer_release(&texts[0]);
    arc_buffer_release(&texts[1]);
}

/* A copy of a tracker has kept no pictures and no parts. The floor changes at each step, so its digits fill
 * the room for them many times over. */
static void test_kept_pictures_and_parts_are_those_that_a_copy_works_out_afresh(void **state) {
    board *b = *state;
    test_random random = {2};
    arcread_error error;
    draw_room(b);
    for (int step = 0; step < 120; step++) {
        if (step % 12 == 0) {
            draw_room(b);
        }
        draw_button(b, &random);
        board_fill(b, (arcread_box){48, 8 + step % 12, 1 + step % 5, 1}, FLOOR);
        arcread_scene_tracker *copy = arcread_scene_tracker_copy(b->tracker);
        const arcread_scene *scene = board_click(b, 10, 10);
        const arcread_scene *afresh = NULL;
        assert_ok(arcread_scene_tracker_feed(copy, b->reading, b->recall, &afresh, &error));
        assert_same_json(scene, afresh);
        arcread_scene_tracker_free(copy);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        board_test(test_what_appears_on_a_floor_is_a_piece_and_what_widens_it_is_not),
        board_test(test_a_new_speck_is_ground_where_the_screen_has_many),
        board_test(test_a_lattice_is_found_after_a_first_screen_that_shows_none),
        board_test(test_kept_pictures_and_parts_are_those_that_a_copy_works_out_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
