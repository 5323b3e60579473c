#include "support/test.h"

#include "learn/edits.h"

static void paint_blocks(test_random *random, int count, arc_canvas *screen) {
    for (int n = 0; n < count; n++) {
        arcread_box box = {test_between(random, -2, ARC_LAST_ROW), test_between(random, -2, ARC_LAST_ROW),
                           test_between(random, 1, 6), test_between(random, 1, 6)};
        arc_paint_box(screen, box, test_between(random, 0, ARCREAD_COLORS - 1));
    }
}

static void the_edits_of_a_step_lie_apart_and_make_it_and_take_it_back(void **unused) {
    (void)unused;
    test_random random = {1};
    for (int round = 0; round < 200; round++) {
        arc_canvas before = {0};
        paint_blocks(&random, 30, &before);
        arc_canvas after = before;
        paint_blocks(&random, round % 40, &after);
        arc_edit edits[ARC_MOST_EDITS];
        arc_canvas made = before;
        arc_canvas unmade = after;
        int count = arc_cut_edits(&before, &after, edits);
        for (int n = 0; n < count; n++) {
            arc_edit back = arc_reversed_edit(edits[n]);
            assert_true(arc_edit_fits(&edits[n], &before));
            assert_false(arc_edit_fits(&edits[n], &after));
            arc_apply_edit(&edits[n], &made);
            arc_apply_edit(&back, &unmade);
            for (int other = 0; other < n; other++) {
                assert_false(arc_boxes_near(edits[n].box, edits[other].box, ARC_EDIT_REACH));
            }
        }
        assert_memory_equal(&made, &after, sizeof made);
        assert_memory_equal(&unmade, &before, sizeof made);
    }
}

/* The one edit by which a red block goes from one box to another. */
static arc_edit move_of(arcread_box from, arcread_box to, arc_canvas screens[2]) {
    arc_edit edits[ARC_MOST_EDITS];
    screens[0] = screens[1] = (arc_canvas){0};
    arc_paint_box(&screens[0], from, ARC_RED);
    arc_paint_box(&screens[1], to, ARC_RED);
    assert_int_equal(arc_cut_edits(&screens[0], &screens[1], edits), 1);
    return edits[0];
}

static void a_jump_is_one_edit_with_one_look_wherever_it_is(void **unused) {
    (void)unused;
    arc_canvas screens[3][2];
    arc_edit here = move_of((arcread_box){0, 0, 2, 3}, (arcread_box){0, 20, 2, 3}, screens[0]);
    arc_edit there = move_of((arcread_box){62, 41, 2, 3}, (arcread_box){62, 61, 2, 3}, screens[1]);
    arc_edit back = move_of((arcread_box){0, 20, 2, 3}, (arcread_box){0, 0, 2, 3}, screens[2]);
    assert_int_equal(here.look, there.look);
    assert_int_not_equal(here.look, back.look);
    assert_int_equal(arc_reversed_edit(here).look, back.look);
}

static void a_move_to_the_right_turns_into_one_down(void **unused) {
    (void)unused;
    arc_canvas screens[2][2];
    arc_canvas room = {0};
    arc_edit right = move_of((arcread_box){5, 5, 2, 3}, (arcread_box){5, 9, 2, 3}, screens[0]);
    arc_edit down = move_of((arcread_box){30, 40, 3, 2}, (arcread_box){34, 40, 3, 2}, screens[1]);
    right.box = down.box;
    assert_false(arc_turn_edit(&right, 3, &screens[1][0], &room));
    assert_true(arc_turn_edit(&right, 1, &screens[1][0], &room));
    assert_true(arc_edits_equal(&right, &down));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_edits_of_a_step_lie_apart_and_make_it_and_take_it_back),
        cmocka_unit_test(a_jump_is_one_edit_with_one_look_wherever_it_is),
        cmocka_unit_test(a_move_to_the_right_turns_into_one_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
