/* Scenes are drawn and read back, whole and damaged. */
#include "support/dc22_runs.h"

static void assert_comes_back(const dc22_scene *scene, int number) {
    arcread_grid grid = dc22_grid_of(scene);
    const arcread_reading *reading = dc22_reading_of(&grid, NULL);
    if (reading->info.status != ARCREAD_EXACT) {
        fail_msg("scene %d is %s", number, arc_status_names[reading->info.status]);
    }
    if (dc22_misread_part(scene, reading, DC22_ALL_PARTS) || dc22_shown(&reading->state)->hud != scene->hud) {
        fail_msg("scene %d differs in part %#x", number, dc22_misread_part(scene, reading, DC22_ALL_PARTS));
    }
}

static void random_scenes_come_back(void **unused) {
    (void)unused;
    test_random random = {1};
    for (int n = 0; n < 5000; n++) {
        dc22_scene scene = dc22_random_scene(&random);
        assert_comes_back(&scene, n);
    }
}

/* Every place of the claw and the frame that the fixtures reach, with the player on each cell that bears it.
 */
static void the_player_is_read_on_any_ground_near_a_claw(void **unused) {
    (void)unused;
    const dc22_recording *run = dc22_fixture("win");
    static dc22_verifier verifier;
    dc22_verifier_begin(&verifier);
    for (int n = 0; n < run->count; n++) {
        dc22_verifier_feed(&verifier, &run->steps[n]);
        dc22_world world = *dc22_world_of(&verifier.reading.state);
        dc22_cells ground;
        dc22_find_ground(&world.scene, &ground);
        while (world.scene.icon_count) {
            dc22_take_icon(&world, 0);
        }
        if (!world.scene.claw.kind || run->steps[n].info.action.id != ARCREAD_ACTION_CLICK) {
            continue;
        }
        DC22_EACH_CELL(cell, &ground) {
            dc22_place_player(&world, cell);
            if (dc22_has(&world.scene.open, cell) || cell.col != world.scene.divider) {
                assert_comes_back(&world.scene, (n * 100 + cell.row) * 100 + cell.col);
            }
        }
    }
    dc22_verifier_end(&verifier);
}

/* A lone piece that is a pixel from being another may be taken for it, so not every reading can be right. */
static void one_wrong_pixel_is_never_passed_over(void **unused) {
    (void)unused;
    test_random random = {2};
    int unharmed = 0;
    const int trials = 6000;
    for (int n = 0; n < trials; n++) {
        dc22_scene scene = dc22_random_scene(&random);
        arcread_grid grid = dc22_grid_of(&scene);
        uint8_t *pixel =
            &grid.pixels[test_between(&random, 0, ARC_LAST_ROW)][test_between(&random, 0, ARC_LAST_ROW)];
        *pixel = (*pixel + test_between(&random, 1, ARCREAD_COLORS - 1)) % ARCREAD_COLORS;
        const arcread_reading *reading = dc22_reading_of(&grid, NULL);
        if (reading->info.status == ARCREAD_EXACT) {
            arcread_grid drawn = dc22_grid_of(dc22_shown(&reading->state));
            assert_memory_equal(&drawn, &grid, sizeof grid);
        }
        unharmed += reading->info.status == ARCREAD_PARTIAL && reading->info.unexplained == 1 &&
                    !dc22_misread_part(&scene, reading, DC22_ALL_PARTS);
    }
    print_message("%d of %d read as if whole\n", unharmed, trials);
    assert_in_range(unharmed, trials * 99 / 100, trials);
}

static void the_rest_is_read_round_a_cursor(void **unused) {
    (void)unused;
    test_random random = {3};
    const dc22_recording *run = dc22_fixture("win");
    int clean = 0;
    const int trials = 2000;
    for (int n = 0; n < trials; n++) {
        arcread_grid grid = dc22_grid_of(&run->steps[n % run->count].scene);
        arc_mask cursor = {0};
        int top = test_between(&random, 0, ARCREAD_SIDE - 5);
        int left = test_between(&random, 0, ARCREAD_SIDE - 4);
        for (int dy = 0; dy < 5; dy++) {
            cursor.row[top + dy] = arc_span(left, dy < 4 ? dy + 1 : 2);
        }
        const arcread_reading *reading = dc22_reading_of(&grid, &cursor);
        assert_int_equal(reading->info.status, ARCREAD_PARTIAL);
        clean += reading->info.unexplained == arc_mask_count(&cursor);
    }
    print_message("%d of %d with nothing else unexplained\n", clean, trials);
    assert_in_range(clean, trials * 97 / 100, trials);
}

static arcread_status status_of(const arcread_grid *grid) {
    return dc22_reading_of(grid, NULL)->info.status;
}

static void animations_are_moving(void **unused) {
    (void)unused;
    const dc22_recording *run = dc22_fixture("win");
    dc22_scene scene = run->steps[169].scene; /* an open claw, far from the rod */
    assert_int_equal(scene.claw.kind, DC22_CLAW);
    scene.claw.at.y++;
    arcread_grid grid = dc22_grid_of(&scene);
    assert_int_equal(status_of(&grid), ARCREAD_MOVING);
    scene.claw.at.y--;
    scene.claw.closed = true;
    grid = dc22_grid_of(&scene);
    assert_int_equal(status_of(&grid), ARCREAD_MOVING);

    scene = run->steps[0].scene;
    dc22_point me = dc22_corner(scene.me);
    scene.fallen = scene.me;
    scene.me = DC22_NOWHERE;
    grid = dc22_grid_of(&scene);
    for (int radius = 40; radius >= 10; radius -= 10) {
        for (int at = 0; at < ARCREAD_SIDE * ARCREAD_SIDE; at++) {
            int dy = at / ARCREAD_SIDE - me.y;
            int dx = at % ARCREAD_SIDE - me.x;
            uint8_t *pixel = &grid.pixels[at / ARCREAD_SIDE][at % ARCREAD_SIDE];
            *pixel = dy * dy + dx * dx > radius * radius ? ARC_BLACK : *pixel;
        }
        assert_int_equal(status_of(&grid), ARCREAD_MOVING);
    }
}

static void blank_grids_are_unknown(void **unused) {
    (void)unused;
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        arcread_grid grid;
        memset(&grid, color, sizeof grid);
        assert_int_equal(status_of(&grid), ARCREAD_UNKNOWN);
    }
}

static void the_hole_of_a_last_fall_is_read(void **unused) {
    (void)unused;
    const dc22_recording *run = dc22_fixture("win");
    static const arcread_cell holes[] = {
        {22, 9} /* a slot */, {17, 13} /* a bridge */, {10, 2} /* the rail */};
    for (size_t n = 0; n < ARC_COUNT(holes); n++) {
        dc22_scene scene = run->steps[169].scene;
        scene.hud = 0;
        scene.me = DC22_NOWHERE;
        scene.fallen = holes[n];
        assert_comes_back(&scene, (int)n);
        arcread_grid grid = dc22_grid_of(&scene);
        assert_true(arc_same_cell(dc22_shown(&dc22_reading_of(&grid, NULL)->state)->fallen, holes[n]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_come_back),
        cmocka_unit_test(the_player_is_read_on_any_ground_near_a_claw),
        cmocka_unit_test(one_wrong_pixel_is_never_passed_over),
        cmocka_unit_test(the_rest_is_read_round_a_cursor),
        cmocka_unit_test(animations_are_moving),
        cmocka_unit_test(blank_grids_are_unknown),
        cmocka_unit_test(the_hole_of_a_last_fall_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
