/* Words from scenes that are written out here, so that they do not depend on how a screen is cut up. */
#include "engine/reading.h"
#include "support/test.h"

#define OBJECT(number, name, part, y, x, height, width, rows)                                                \
    &(arcread_scene_object) {                                                                                \
        number, name, sizeof(name) > sizeof "?", ARCREAD_ROLE_##part, {y, x, height, width}, rows, {         \
            y, x                                                                                             \
        }                                                                                                    \
    }
#define EVENT(what, number, dy, dx)                                                                          \
    { ARCREAD_EVENT_##what, number, "", {dy, dx}, -1 }

static const arcread_scene_object *const objects[] = {
    OBJECT(1, "wall", SCENERY, 0, 0, 2, 4, "33333333"), OBJECT(2, "box", PIECE, 4, 2, 2, 2, "cccc"),
    OBJECT(3, "box", PIECE, 4, 8, 2, 2, "cccc"), OBJECT(4, "?", PIECE, 8, 6, 1, 1, "b"),
    OBJECT(5, "?", PIECE, 4, 4, 2, 2, "9999")};

static arcread_scene scene_of(const arcread_event *events, size_t count) {
    static const arcread_band band = {{63, 0, 1, 42}, 40, 42};
    return (arcread_scene){.game = "toy",
                           .background = ARC_BLACK,
                           .object_count = ARC_COUNT(objects),
                           .objects = objects,
                           .event_count = count,
                           .events = events,
                           .band_count = 1,
                           .bands = &band,
                           .controlled = 5,
                           .key_moves = {[ARCREAD_ACTION_LEFT] = {0, -2}, [ARCREAD_ACTION_RIGHT] = {0, 2}}};
}

static const char *screen_text(const arcread_scene *scene, unsigned flags) {
    static arcread_buffer text;
    arcread_error error;
    arcread_buffer_clear(&text);
    assert_ok(arcread_describe_scene(NULL, scene, flags, &text, &error));
    return arcread_buffer_data(&text);
}

static const char *step_text(const arcread_scene *before, const arcread_scene *scene) {
    static arcread_buffer text;
    static arcread_reading reading;
    arcread_error error;
    assert_ok(arcread_read_grid(&reading, &(arcread_grid){0}, NULL, &error));
    reading.info.index = 7;
    const arcread_transition t = {.reading = &reading, .action = {ARCREAD_ACTION_LEFT, -1, -1}};
    arcread_buffer_clear(&text);
    assert_ok(arcread_describe_scene_step(&t, before, scene, 0, &text, &error));
    return arcread_buffer_data(&text);
}

static void a_screen_has_its_parts_in_order(void **unused) {
    (void)unused;
    arcread_scene scene = scene_of(NULL, 0);
    scene.click_count = 1;
    scene.clicks = &(arcread_click){6, 8, 4, ARCREAD_CLICK_WORKS};
    assert_string_equal(screen_text(&scene, 0), "Game toy.\n"
                                                "The player, blue and 2x2, is at x 4, y 4.\n"
                                                "Left and right move it 2 pixels.\n"
                                                "The pieces, and where to click:\n"
                                                "Yellow 1x1 piece: x 6, y 8; clicks work.\n"
                                                "2 boxes: x 2, y 4; x 8, y 4.\n"
                                                "The budget has 40 of 42 left.\n"
                                                "The scenery is wall, on black.\n");
    scene.key_moves[ARCREAD_ACTION_LEFT] = (arcread_shift){2, 0};
    assert_contains(screen_text(&scene, 0), "Left moves it 2 down and right moves it 2 right.\n");
}

static void like_events_share_a_sentence(void **unused) {
    (void)unused;
    static const arcread_event events[] = {EVENT(APPEARED, 4, 0, 0), EVENT(MOVED, 2, 0, -5),
                                           EVENT(MOVED, 5, 0, -5), EVENT(MOVED, 3, 0, -5)};
    const arcread_scene scene = scene_of(events, ARC_COUNT(events));
    assert_string_equal(step_text(NULL, &scene),
                        "Step 7. Left: the player and 2 boxes move 5 left. "
                        "A new yellow 1x1 piece appears at x 6, y 8. 40 of 42 left.\n");
}

static void the_players_events_share_a_sentence(void **unused) {
    (void)unused;
    static const arcread_event events[] = {EVENT(TURNED, 5, 0, 0), EVENT(MOVED, 5, 0, -2)};
    const arcread_scene scene = scene_of(events, ARC_COUNT(events));
    assert_string_equal(step_text(&scene, &scene), "Step 7. Left: the player moves 2 left and rotates.\n");
}

static void a_change_is_told_against_the_scene_before(void **unused) {
    (void)unused;
    static const arcread_event events[] = {EVENT(CHANGED, 4, 0, 0), EVENT(VANISHED, 2, 0, 0)};
    const arcread_scene before = scene_of(NULL, 0);
    arcread_scene scene = scene_of(events, ARC_COUNT(events));
    const arcread_scene_object *const left[] = {OBJECT(4, "?", PIECE, 8, 6, 1, 1, "8")};
    scene.objects = left;
    scene.object_count = 1;
    assert_string_equal(
        step_text(&before, &scene),
        "Step 7. Left: the yellow 1x1 piece turns red at x 6, y 8. The box is gone from x 2, y 4.\n");
    assert_string_equal(step_text(&before, &before), "Step 7. Left: nothing changes.\n");
}

static void a_namesake_of_the_player_is_the_other(void **unused) {
    (void)unused;
    static const arcread_event events[] = {EVENT(MOVED, 2, 0, -2), EVENT(MOVED, 3, 0, -2)};
    arcread_scene scene = scene_of(events, ARC_COUNT(events));
    scene.controlled = 3;
    assert_string_equal(step_text(&scene, &scene), "Step 7. Left: the box and the other box move 2 left.\n");
}

static void a_missing_piece_is_gone(void **unused) {
    (void)unused;
    static const arcread_event missing = EVENT(VANISHED, 2, 0, 0);
    arcread_scene scene = scene_of(NULL, 0);
    scene.missing = &missing;
    scene.missing_count = 1;
    assert_string_equal(step_text(&scene, &scene), "Step 7. Left: the box is gone from x 2, y 4.\n");
}

static void a_scroll_is_one_sentence(void **unused) {
    (void)unused;
    static const arcread_event events[] = {EVENT(MOVED, 1, 6, 0), EVENT(MOVED, 2, 6, 0),
                                           EVENT(APPEARED, 3, 0, 0), EVENT(MOVED, 5, 0, -2)};
    arcread_scene scene = scene_of(events, ARC_COUNT(events));
    scene.scroll = (arcread_shift){6, 0};
    assert_string_equal(step_text(&scene, &scene),
                        "Step 7. Left: everything scrolls 6 down. The player moves 2 left.\n");
}

static void the_map_has_a_character_for_each_cell(void **unused) {
    (void)unused;
    arcread_scene scene = scene_of(NULL, 0);
    scene.cell = 2;
    assert_contains(screen_text(&scene, ARCREAD_DESCRIBE_MAP), " 0 33..............................\n"
                                                               " 1 ................................\n"
                                                               " 2 .c@.c...........................\n"
                                                               " 3 ................................\n"
                                                               " 4 ...b............................\n");
}

static void names_cannot_steer_a_terminal(void **unused) {
    (void)unused;
    static const arcread_event events[] = {EVENT(TURNED, 1, 0, 0)};
    const arcread_scene_object *const named[] = {
        OBJECT(1, "a\033[2J%s\n\xc2\x9b\xc3\xa9", PIECE, 0, 0, 1, 1, "1")};
    arcread_scene scene = scene_of(events, 1);
    scene.objects = named;
    scene.object_count = 1;
    scene.game = "\033]0;x\a";
    assert_contains(screen_text(&scene, 0), "Game ?]0;x?.\n");
    assert_contains(screen_text(&scene, 0), "A?[2J%s??\xc3\xa9: x 0, y 0.\n");
    assert_contains(step_text(NULL, &scene), "the a?[2J%s??\xc3\xa9 rotates");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_screen_has_its_parts_in_order),
        cmocka_unit_test(like_events_share_a_sentence),
        cmocka_unit_test(the_players_events_share_a_sentence),
        cmocka_unit_test(a_change_is_told_against_the_scene_before),
        cmocka_unit_test(a_namesake_of_the_player_is_the_other),
        cmocka_unit_test(a_missing_piece_is_gone),
        cmocka_unit_test(a_scroll_is_one_sentence),
        cmocka_unit_test(the_map_has_a_character_for_each_cell),
        cmocka_unit_test(names_cannot_steer_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
