/* Objects, their ids and kinds, and the events of a step, with nothing known beforehand. */
#include <string.h>

#include "core/shape.h"
#include "support/board.h"

#define HERO "9c9 ccc 9.9"
#define POST "88 8b"
#define ARROW "e.. eed e.."

enum {
    FLOOR = 3,
    NAME_SIZE = 64
};

static const arcread_box ROOM = {8, 8, 40, 48};

static void draw_room(board *b, int y, int x) {
    board_clear(b);
    board_fill(b, ROOM, FLOOR);
    board_draw(b, 40, 50, POST);
    board_draw(b, y, x, HERO);
}

/* The hero takes two steps to the right, and stands at 20, 20. */
static int walk_in(board *b) {
    for (int x = 12; x <= 20; x += 4) {
        draw_room(b, 20, x);
        board_step(b, x == 12 ? ARCREAD_ACTION_RESET : ARCREAD_ACTION_RIGHT);
    }
    return assert_object(b, 20, 20, HERO);
}

static void test_an_object_of_several_colors_is_whole_from_the_first_screen(void **state) {
    board *b = *state;
    draw_room(b, 20, 20);
    const arcread_scene *scene = board_step(b, ARCREAD_ACTION_RESET);
    assert_object(b, 20, 20, HERO);
    assert_object(b, 40, 50, POST);
    assert_int_equal(board_object(b, 20, 20)->role, ARCREAD_ROLE_PIECE);
    assert_int_equal(board_object(b, 10, 10)->role, ARCREAD_ROLE_SCENERY);
    assert_int_equal(scene->object_count, 3);
    assert_int_equal(scene->start, ARCREAD_START_RUN);
    assert_null(scene->game);
}

static void test_blocks_that_touch_are_several_once_one_has_moved_alone(void **state) {
    enum {
        CRATE = 11
    };
    board *b = *state;
    for (int x = 8; x <= 23; x += 5) {
        board_clear(b);
        board_fill(b, (arcread_box){9, x, 3, 3}, CRATE);
        board_step(b, x == 8 ? ARCREAD_ACTION_RESET : ARCREAD_ACTION_RIGHT);
    }
    board_clear(b);
    board_fill(b, (arcread_box){20, 20, 3, 6}, CRATE);
    board_fill(b, (arcread_box){51, 31, 3, 6}, FLOOR);
    assert_int_equal(board_step(b, ARCREAD_ACTION_RESET)->object_count, 3);
    assert_int_equal(board_object(b, 20, 23)->box.width, 3);
    assert_int_equal(board_object(b, 51, 34)->box.width, 6);
}

static void test_blocks_that_move_as_a_bar_are_one_object(void **state) {
    board *b = *state;
    for (int x = 16; x <= 24; x += 4) {
        board_clear(b);
        board_fill(b, (arcread_box){8, 8, 40, 48}, FLOOR);
        board_fill(b, (arcread_box){36, 12, 4, 4}, 8);
        board_fill(b, (arcread_box){20, x, 4, 16}, 9);
        board_step(b, ARCREAD_ACTION_RIGHT);
    }
    assert_int_equal(board_object(b, 20, 24)->box.width, 16);
    assert_events(b, "moved %d by 0 4", board_object(b, 20, 24)->id);
}

static void test_a_move_is_one_event_and_the_floor_has_none(void **state) {
    board *b = *state;
    int hero = walk_in(b);
    int floor = board_object(b, 10, 10)->id;
    draw_room(b, 24, 20);
    board_step(b, ARCREAD_ACTION_DOWN);
    assert_events(b, "moved %d by 4 0", hero);
    assert_int_equal(board_object(b, 20, 20)->id, floor);
    draw_room(b, 24, 21);
    board_step(b, ARCREAD_ACTION_RIGHT);
    assert_events(b, "moved %d by 0 1", hero);
    draw_room(b, 2, 2);
    board_step(b, BOARD_NO_ACTION);
    assert_events(b, "moved %d by -22 -19", hero);
    board_step(b, ARCREAD_ACTION_UP);
    assert_no_events(b);
}

static void test_parts_that_move_together_become_one_object(void **state) {
    board *b = *state;
    for (int x = 10; x <= 22; x += 4) {
        board_clear(b);
        board_draw(b, 20, x, "999888 999888 999888");
        board_step(b, ARCREAD_ACTION_RIGHT);
    }
    assert_events(b, "moved %d by 0 4", assert_object(b, 20, 22, "999888 999888 999888"));
}

static void test_an_id_lasts_through_a_turn(void **state) {
    board *b = *state;
    board_draw(b, 20, 20, ARROW);
    board_step(b, ARCREAD_ACTION_RESET);
    int arrow = assert_object(b, 20, 20, ARROW);
    char kind[NAME_SIZE];
    (void)snprintf(kind, sizeof kind, "%s", board_object(b, 20, 20)->kind);
    board_clear(b);
    board_draw(b, 20, 20, "eee .e. .d.");
    board_step(b, ARCREAD_ACTION_DOWN);
    assert_events(b, "turned %d", arrow);
    assert_string_equal(board_object(b, 20, 20)->kind, kind);
    board_clear(b);
    board_draw(b, 20, 16, "..e dee ..e");
    board_step(b, ARCREAD_ACTION_LEFT);
    assert_events(b, "turned %d; moved %d by 0 -4", arrow, arrow);
}

static void test_an_id_lasts_through_recoloring(void **state) {
    board *b = *state;
    walk_in(b);
    int post = assert_object(b, 40, 50, POST);
    board_draw(b, 40, 50, "ee e1");
    board_click(b, 40, 50);
    assert_events(b, "changed %d", post);
    assert_int_equal(assert_object(b, 40, 50, "ee e1"), post);
}

static void test_things_appear_and_vanish(void **state) {
    board *b = *state;
    walk_in(b);
    int post = assert_object(b, 40, 50, POST);
    board_fill(b, (arcread_box){40, 50, 2, 2}, FLOOR);
    board_step(b, ARCREAD_ACTION_UP);
    assert_events(b, "vanished %d", post);
    board_draw(b, 12, 40, ARROW);
    board_step(b, ARCREAD_ACTION_UP);
    assert_events(b, "appeared %d", assert_object(b, 12, 40, ARROW));
    assert_int_not_equal(board_object(b, 12, 40)->id, post);
}

static void test_being_covered_is_no_event_and_keeps_the_id(void **state) {
    board *b = *state;
    int block = -1;
    int post = -1;
    for (int x = 9; x <= 29; x += 2) {
        board_clear(b);
        board_draw(b, 21, 20, POST);
        board_draw(b, 20, x, "9999 9cc9 9cc9 9999");
        const arcread_scene *scene = board_step(b, ARCREAD_ACTION_RIGHT);
        if (block < 0) {
            block = board_object(b, 20, x)->id;
            post = board_object(b, 21, 20)->id;
            continue;
        }
        assert_events(b, "moved %d by 0 2", block);
        assert_non_null(test_object_of(scene, post));
        assert_int_equal(test_object_of(scene, post)->point.row < 0, x == 19);
    }
    assert_int_equal(assert_object(b, 21, 20, POST), post);
}

static void test_a_piece_that_is_picked_up_is_missing_when_its_cover_leaves(void **state) {
    board *b = *state;
    int coin = -1;
    for (int x = 12; x <= 28; x += 4) {
        board_clear(b);
        board_fill(b, (arcread_box){21, 21, 2, 2}, x < 20 ? 11 : BOARD_BACKGROUND);
        board_draw(b, 20, x, "9999 9cc9 9cc9 9999");
        const arcread_scene *scene = board_step(b, ARCREAD_ACTION_RIGHT);
        coin = coin < 0 ? board_object(b, 21, 21)->id : coin;
        assert_int_equal(scene->missing_count, x == 24);
        assert_true(x != 24 || scene->missing[0].id == coin);
    }
}

static void draw_pair(board *b, arcread_cell player, arcread_cell other) {
    board_clear(b);
    board_fill(b, (arcread_box){player.row, player.col, 4, 4}, 9);
    board_fill(b, (arcread_box){other.row, other.col, 4, 4}, 12);
}

static void test_a_first_move_that_pushes_leaves_two_objects(void **state) {
    board *b = *state;
    draw_pair(b, (arcread_cell){20, 20}, (arcread_cell){20, 24});
    board_step(b, ARCREAD_ACTION_RESET);
    int player = board_object(b, 20, 20)->id;
    int crate = board_object(b, 20, 24)->id;
    draw_pair(b, (arcread_cell){20, 24}, (arcread_cell){20, 28});
    board_step(b, ARCREAD_ACTION_RIGHT);
    assert_events(b, "moved %d by 0 4; moved %d by 0 4", player, crate);
    draw_pair(b, (arcread_cell){16, 24}, (arcread_cell){20, 28});
    assert_int_equal(board_step(b, ARCREAD_ACTION_UP)->controlled, player);
    assert_events(b, "moved %d by -4 0", player);
}

static void test_two_squares_that_move_abreast_are_one_object(void **state) {
    board *b = *state;
    draw_pair(b, (arcread_cell){20, 20}, (arcread_cell){20, 24});
    board_step(b, ARCREAD_ACTION_RESET);
    draw_pair(b, (arcread_cell){24, 20}, (arcread_cell){24, 24});
    assert_int_equal(board_step(b, ARCREAD_ACTION_DOWN)->object_count, 1);
}

static void test_two_squares_that_come_back_in_file_are_one_object(void **state) {
    board *b = *state;
    for (int n = 0; n < 3; n++) {
        draw_pair(b, (arcread_cell){20, 20 + n % 2 * 4}, (arcread_cell){20, 24 + n % 2 * 4});
        const arcread_scene *scene = board_step(b, n % 2 ? ARCREAD_ACTION_RIGHT : ARCREAD_ACTION_LEFT);
        assert_int_equal(scene->object_count, n < 2 ? 2 : 1);
    }
}

static void test_a_few_pieces_that_move_alike_are_no_scroll(void **state) {
    board *b = *state;
    for (int y = 16; y <= 24; y += 8) {
        board_clear(b);
        board_fill(b, (arcread_box){y, 8, 8, 8}, 9);
        board_fill(b, (arcread_box){y, 48, 8, 8}, 10);
        assert_int_equal(board_step(b, ARCREAD_ACTION_DOWN)->scroll.dy, 0);
    }
    assert_int_equal(b->view.scene->event_count, 2);
}

static void test_passing_beneath_something_is_one_move_a_step(void **state) {
    board *b = *state;
    int hero = -1;
    for (int x = 10; x <= 26; x += 2) {
        board_clear(b);
        board_draw(b, 20, x, "9999 9cc9 9cc9 9999");
        board_fill(b, (arcread_box){18, 21, 8, 1}, 8);
        board_step(b, ARCREAD_ACTION_RIGHT);
        if (hero >= 0) {
            assert_events(b, "moved %d by 0 2", hero);
        }
        hero = board_object(b, 20, x)->id;
    }
}

static void test_ids_last_through_a_flash(void **state) {
    board *b = *state;
    int hero = walk_in(b);
    int post = assert_object(b, 40, 50, POST);
    board_fill(b, (arcread_box){0, 0, ARCREAD_SIDE, ARCREAD_SIDE}, 0);
    board_step(b, ARCREAD_ACTION_RIGHT);
    draw_room(b, 20, 20);
    board_step(b, ARCREAD_ACTION_UP);
    assert_int_equal(assert_object(b, 20, 20, HERO), hero);
    assert_int_equal(assert_object(b, 40, 50, POST), post);
    assert_int_equal(b->view.scene->controlled, hero);
}

static void test_kinds_last_through_resets_and_levels(void **state) {
    board *b = *state;
    walk_in(b);
    char kind[NAME_SIZE];
    (void)snprintf(kind, sizeof kind, "%s", board_object(b, 20, 20)->kind);
    draw_room(b, 20, 12);
    assert_int_equal(board_step(b, ARCREAD_ACTION_RESET)->start, ARCREAD_START_RESET);
    assert_string_equal(board_object(b, 20, 12)->kind, kind);
    b->level++;
    board_clear(b);
    board_draw(b, 30, 30, HERO);
    board_draw(b, 30, 33, POST); /* touching, so that only what was learnt can part them */
    const arcread_scene *scene = board_step(b, ARCREAD_ACTION_RIGHT);
    assert_int_equal(scene->start, ARCREAD_START_LEVEL);
    assert_int_equal(scene->controlled, assert_object(b, 30, 30, HERO));
    assert_string_equal(board_object(b, 30, 30)->kind, kind);
    assert_string_not_equal(board_object(b, 30, 33)->kind, kind);
}

static void draw_twins(board *b, int y1, int x1, int y2, int x2) {
    board_clear(b);
    board_draw(b, y1, x1, HERO);
    board_draw(b, y2, x2, HERO);
}

/* The last grid is the same either way: the twins end at the other two corners of a square. */
static void test_the_animation_tells_twins_apart(void **state) {
    board *b = *state;
    for (int across = 0; across < 2; across++) {
        b->level++;
        draw_twins(b, 10, 10, 22, 22);
        board_step(b, ARCREAD_ACTION_RESET);
        int first = board_object(b, 10, 10)->id;
        int second = board_object(b, 22, 22)->id;
        int dy = !across;
        int dx = across;
        for (int gone = 2; gone < 12; gone += 2) {
            draw_twins(b, 10 + dy * gone, 10 + dx * gone, 22 - dy * gone, 22 - dx * gone);
            board_animate(b);
        }
        draw_twins(b, 10, 22, 22, 10);
        const arcread_scene *scene = board_step(b, ARCREAD_ACTION_INTERACT);
        assert_events(b, "moved %d by %d %d; moved %d by %d %d", first, 12 * dy, 12 * dx, second, -12 * dy,
                      -12 * dx);
        assert_int_equal(scene->transient_count, 0);
    }
}

static void test_what_showed_only_in_the_animation_is_a_transient(void **state) {
    board *b = *state;
    const arcread_box spark = {30, 30, 2, 6};
    walk_in(b);
    board_fill(b, spark, 11);
    board_animate(b);
    draw_room(b, 20, 20);
    const arcread_scene *scene = board_step(b, ARCREAD_ACTION_INTERACT);
    assert_no_events(b);
    assert_int_equal(scene->transient_count, 1);
    assert_memory_equal(&scene->transients[0].box, &spark, sizeof spark);
    assert_int_equal(scene->transients[0].color, 11);
    assert_int_equal(board_step(b, ARCREAD_ACTION_INTERACT)->transient_count, 0);
}

static void draw_landscape(board *b, arcread_shift by) {
    test_random random = {7};
    board_clear(b);
    for (int n = 0; n < 40; n++) {
        arcread_box rock = {by.dy + n / 5 * 10 - 8, by.dx + n % 5 * 15 - 8, 0, 0};
        rock.height = test_between(&random, 3, 8);
        rock.width = test_between(&random, 4, 12);
        board_fill(b, rock, test_between(&random, 0, 3));
    }
    board_draw(b, 30, 30, HERO);
}

static void test_a_scroll_is_said_once_for_the_whole_view(void **state) {
    static const arcread_shift scrolls[] = {{0, -6}, {4, 0}, {0, 6}, {-4, 0}, {-12, 15}, {12, -15}};
    board *b = *state;
    arcread_shift view = {0};
    draw_landscape(b, view);
    board_step(b, ARCREAD_ACTION_RESET);
    for (size_t n = 0; n < sizeof scrolls / sizeof *scrolls; n++) {
        view = (arcread_shift){view.dy + scrolls[n].dy, view.dx + scrolls[n].dx};
        draw_landscape(b, view);
        assert_memory_equal(&board_step(b, BOARD_NO_ACTION)->scroll, &scrolls[n], sizeof view);
    }
    board_draw(b, 0, 0, POST);
    assert_memory_equal(&board_step(b, BOARD_NO_ACTION)->scroll, &(arcread_shift){0}, sizeof view);
}

static void assert_nothing_moved(const arcread_scene *scene) {
    assert_true(scene->event_count > 0);
    for (size_t n = 0; n < scene->event_count; n++) {
        assert_int_not_equal(scene->events[n].type, ARCREAD_EVENT_MOVED);
    }
}

static void test_a_sign_that_changes_in_place_has_not_moved(void **state) {
    board *b = *state;
    board_draw(b, 30, 30, "..ee.. ..ee.. eeee.. eeee.. ..eeee ..eeee");
    board_step(b, ARCREAD_ACTION_RESET);
    board_clear(b);
    board_draw(b, 30, 30, "eeeeee eeeeee ....ee ....ee ee..ee ee..ee");
    assert_nothing_moved(board_step(b, ARCREAD_ACTION_UP));
}

static void test_a_pool_that_fills_while_another_drains_has_not_moved(void **state) {
    board *b = *state;
    board_fill(b, (arcread_box){0, 24, 27, 40}, 0);
    board_fill(b, (arcread_box){36, 60, 28, 4}, 0);
    board_step(b, ARCREAD_ACTION_RESET);
    board_clear(b);
    board_fill(b, (arcread_box){0, 20, 27, 44}, 0);
    assert_nothing_moved(board_click(b, 30, 60));
}

static void test_a_block_that_goes_with_its_outline_has_vanished(void **state) {
    board *b = *state;
    board_fill(b, (arcread_box){30, 0, 34, 64}, 10);
    board_fill(b, (arcread_box){30, 20, 6, 7}, BOARD_BACKGROUND);
    board_draw(b, 30, 21, "3eee3 eeeee eeeee eeeee 3eee3");
    board_step(b, ARCREAD_ACTION_RESET);
    int id = board_object(b, 32, 23)->id;
    board_fill(b, (arcread_box){30, 0, 34, 64}, 10);
    const arcread_scene *scene = board_click(b, 32, 23);
    assert_null(test_object_of(scene, id));
    assert_true(scene->events[0].type == ARCREAD_EVENT_VANISHED && scene->events[0].id == id);
}

static void test_a_piece_under_a_rising_flood_is_only_covered(void **state) {
    board *b = *state;
    int id = 0;
    for (int top = 40; top >= 24; top -= 4) {
        board_clear(b);
        board_draw(b, 30, 21, "3eee3 eeeee eeeee eeeee 3eee3");
        board_fill(b, (arcread_box){top, 0, 64 - top, 64}, 15);
        const arcread_scene *scene = board_step(b, top == 40 ? ARCREAD_ACTION_RESET : ARCREAD_ACTION_UP);
        id = id ? id : board_object(b, 30, 23)->id;
        assert_int_equal(test_object_of(scene, id)->box.height, 5);
        for (size_t n = 0; n < scene->event_count; n++) {
            assert_int_not_equal(scene->events[n].id, id);
        }
    }
}

static void test_a_mover_that_goes_beneath_another_has_not_vanished(void **state) {
    board *b = *state;
    int id = 0;
    for (int step = 0; step < 5; step++) {
        board_clear(b);
        board_draw(b, 21, 6 + 5 * step, "88b 8bb");
        board_draw(b, 5 + 5 * step, 20, "ccccc ccccc 99999 99999 99999");
        board_step(b, step ? ARCREAD_ACTION_DOWN : ARCREAD_ACTION_RESET);
        id = step ? id : board_object(b, 21, 6)->id;
        if (step) {
            assert_events(b, "moved %d by 0 5; moved %d by 5 0", id, board_object(b, 5 + 5 * step, 20)->id);
        }
    }
}

static void test_a_mover_may_stay_beneath_another_for_some_steps(void **state) {
    static const int hero[] = {5, 10, 15, 20, 20, 20, 25};
    static const int bug[] = {6, 11, 16, 21, 26, 31, 36};
    board *b = *state;
    int id = 0;
    for (int step = 0; step < 7; step++) {
        int x = step < 4 ? 20 : arc_least(bug[step], bug[5]) - 1;
        board_clear(b);
        board_draw(b, 21, bug[step], "88b 8bb");
        board_draw(b, hero[step], x, "ccccc ccccc 99999 99999 99999");
        const arcread_scene *scene =
            board_step(b, step == 4 || step == 5 ? ARCREAD_ACTION_RIGHT : ARCREAD_ACTION_DOWN);
        id = step ? id : board_object(b, 21, 6)->id;
        assert_int_equal(scene->missing_count, 0);
        assert_int_equal(test_object_of(scene, id)->box.x, bug[step]);
    }
}

static void draw_block(board *b, int x, int color) {
    board_fill(b, (arcread_box){24, x, 8, 8}, color);
}

static void test_the_player_walks_beneath_a_piece_that_stands_still(void **state) {
    board *b = *state;
    int id = 0;
    for (int x = 8; x <= 40; x += 8) {
        board_clear(b);
        draw_block(b, x, 9);
        draw_block(b, 32, 11);
        board_step(b, x == 8 ? ARCREAD_ACTION_RESET : ARCREAD_ACTION_RIGHT);
        id = id ? id : board_object(b, 24, x)->id;
        if (x > 8) {
            assert_events(b, "moved %d by 0 8", id);
        }
    }
}

static void test_a_crate_is_pushed_beneath_its_goal(void **state) {
    board *b = *state;
    int crate = 0;
    for (int x = 0; x <= 32; x += 8) {
        board_clear(b);
        draw_block(b, x, 9);
        draw_block(b, arc_most(x + 8, 24), 15);
        draw_block(b, 40, 11);
        board_step(b, x ? ARCREAD_ACTION_RIGHT : ARCREAD_ACTION_RESET);
        crate = crate ? crate : board_object(b, 24, 24)->id;
    }
    assert_events(b, "moved %d by 0 8; moved %d by 0 8", crate, board_object(b, 24, 32)->id);
    board_clear(b);
    draw_block(b, 24, 9);
    draw_block(b, 40, 11);
    const arcread_scene *scene = board_step(b, ARCREAD_ACTION_LEFT);
    assert_int_equal(scene->missing_count, 0);
    assert_int_equal(test_object_of(scene, crate)->box.x, 40);
}

static void test_a_small_thing_that_is_walked_over_has_not_been_pushed(void **state) {
    board *b = *state;
    for (int x = 0; x <= 24; x += 8) {
        board_clear(b);
        board_draw(b, 27, x ? 27 : 19, POST);
        draw_block(b, x, 9);
        draw_block(b, 32, 11);
        board_step(b, x ? ARCREAD_ACTION_RIGHT : ARCREAD_ACTION_RESET);
    }
    assert_events(b, "moved %d by 0 8", board_object(b, 24, 24)->id);
}

static void test_a_flood_of_several_colors_only_covers(void **state) {
    board *b = *state;
    int id = 0;
    for (int top = 40; top >= 32; top -= 4) {
        board_clear(b);
        board_draw(b, 30, 21, "3eee3 eeeee eeeee eeeee 3eee3");
        board_fill(b, (arcread_box){top, 0, 64 - top, 64}, 15);
        board_fill(b, (arcread_box){top, 0, 2, 23}, BOARD_BACKGROUND);
        const arcread_scene *scene = board_step(b, top == 40 ? ARCREAD_ACTION_RESET : ARCREAD_ACTION_UP);
        id = id ? id : board_object(b, 30, 23)->id;
        for (size_t n = 0; n < scene->event_count; n++) {
            assert_int_not_equal(scene->events[n].id, id);
        }
    }
}

static void test_key_moves_are_forgotten_at_another_scale(void **state) {
    board *b = *state;
    (void)walk_in(b);
    for (int level = 1; level <= 2; level++) {
        b->level = level;
        board_clear(b);
        board_draw(b, 20, 20, level == 1 ? HERO : "99cc99 99cc99 cccccc cccccc 99..99 99..99");
        const arcread_scene *scene = board_step(b, ARCREAD_ACTION_RIGHT);
        assert_int_equal(scene->controlled, board_object(b, 20, 20)->id);
        assert_int_equal(scene->key_moves[ARCREAD_ACTION_RIGHT].dx, level == 1 ? 4 : 0);
    }
}

static void test_a_copy_of_a_tracker_goes_on_by_itself(void **state) {
    board *b = *state;
    int hero = walk_in(b);
    board fork = *b;
    fork.tracker = arcread_scene_tracker_copy(b->tracker);
    fork.view.scene = arcread_scene_copy(b->view.scene);
    draw_room(b, 16, 20);
    board_step(b, ARCREAD_ACTION_UP);
    assert_events(b, "moved %d by -4 0", hero);
    arcread_scene_tracker_free(b->tracker);
    arcread_scene_free(b->view.scene);
    *b = fork;
    draw_room(b, 24, 20);
    const arcread_scene *scene = board_step(b, ARCREAD_ACTION_DOWN);
    assert_events(b, "moved %d by 4 0", hero);
    assert_int_equal(scene->controlled, hero);
    assert_int_equal(scene->key_moves[ARCREAD_ACTION_RIGHT].dx, 4);
    assert_int_equal(scene->key_moves[ARCREAD_ACTION_UP].dy, 0);
}

static void test_a_grid_read_alone_owes_nothing_to_the_steps_before(void **state) {
    board *b = *state;
    walk_in(b);
    b->recall = ARCREAD_RECALL_NOTHING;
    draw_room(b, 20, 24);
    const arcread_scene *scene = board_step(b, ARCREAD_ACTION_RIGHT);
    assert_int_equal(scene->start, ARCREAD_START_RUN);
    assert_int_equal(scene->controlled, -1);
}

static void test_an_animation_grid_with_a_color_past_15_is_refused(void **state) {
    board *b = *state;
    arcread_error error;
    b->grid.pixels[3][3] = ARCREAD_COLORS;
    assert_int_equal(arcread_scene_tracker_animate(b->tracker, &b->grid, 1, &error), ARCREAD_ERROR_FORMAT);
    assert_contains(error.message, "past 15");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        board_test(test_an_object_of_several_colors_is_whole_from_the_first_screen),
        board_test(test_blocks_that_touch_are_several_once_one_has_moved_alone),
        board_test(test_blocks_that_move_as_a_bar_are_one_object),
        board_test(test_a_move_is_one_event_and_the_floor_has_none),
        board_test(test_parts_that_move_together_become_one_object),
        board_test(test_an_id_lasts_through_a_turn),
        board_test(test_an_id_lasts_through_recoloring),
        board_test(test_things_appear_and_vanish),
        board_test(test_being_covered_is_no_event_and_keeps_the_id),
        board_test(test_a_piece_that_is_picked_up_is_missing_when_its_cover_leaves),
        board_test(test_a_first_move_that_pushes_leaves_two_objects),
        board_test(test_two_squares_that_move_abreast_are_one_object),
        board_test(test_two_squares_that_come_back_in_file_are_one_object),
        board_test(test_a_few_pieces_that_move_alike_are_no_scroll),
        board_test(test_passing_beneath_something_is_one_move_a_step),
        board_test(test_ids_last_through_a_flash),
        board_test(test_kinds_last_through_resets_and_levels),
        board_test(test_the_animation_tells_twins_apart),
        board_test(test_what_showed_only_in_the_animation_is_a_transient),
        board_test(test_a_scroll_is_said_once_for_the_whole_view),
        board_test(test_a_sign_that_changes_in_place_has_not_moved),
        board_test(test_a_pool_that_fills_while_another_drains_has_not_moved),
        board_test(test_a_block_that_goes_with_its_outline_has_vanished),
        board_test(test_a_piece_under_a_rising_flood_is_only_covered),
        board_test(test_a_mover_that_goes_beneath_another_has_not_vanished),
        board_test(test_a_mover_may_stay_beneath_another_for_some_steps),
        board_test(test_the_player_walks_beneath_a_piece_that_stands_still),
        board_test(test_a_crate_is_pushed_beneath_its_goal),
        board_test(test_a_small_thing_that_is_walked_over_has_not_been_pushed),
        board_test(test_a_flood_of_several_colors_only_covers),
        board_test(test_key_moves_are_forgotten_at_another_scale),
        board_test(test_a_copy_of_a_tracker_goes_on_by_itself),
        board_test(test_a_grid_read_alone_owes_nothing_to_the_steps_before),
        board_test(test_an_animation_grid_with_a_color_past_15_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
