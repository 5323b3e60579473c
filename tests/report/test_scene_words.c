/* Words from scenes that are written out here, so that they do not depend on how a screen is cut up. */
#include "engine/reading.h"
#include "support/test.h"

#define OBJECT(number, name, part, y, x, height, width, rows)                                                \
    &(arcread_scene_object) {                                                                                \
        number, name, sizeof(name) < sizeof "red-dot", ARCREAD_ROLE_##part, {y, x, height, width}, rows, {   \
            y, x                                                                                             \
        }                                                                                                    \
    }
#define EVENT(what, number, dy, dx)                                                                          \
    { ARCREAD_EVENT_##what, number, "", {dy, dx}, -1 }

static const arcread_scene_object *const objects[] = {
    OBJECT(1, "wall", SCENERY, 0, 0, 2, 4, "33333333"), OBJECT(2, "box", PIECE, 4, 2, 2, 2, "cccc"),
    OBJECT(3, "box", PIECE, 4, 8, 2, 2, "cccc"), OBJECT(4, "yellow-dot", PIECE, 8, 6, 1, 1, "b"),
    OBJECT(5, "blue-block", PIECE, 4, 4, 2, 2, "9999")};

static arcread_world world_of(char map[ARCREAD_SIDE * ARCREAD_SIDE], int wall_width) {
    static const arcread_tile tiles[] = {{'#', "wall", false, "3"}, {'.', "floor", false, "5"}};
    static const arcread_piece pieces[] = {
        {.kind = "box", .box = {4, 2, 2, 2}, .pixels = "cccc"},
        {.kind = "box", .box = {4, 8, 2, 2}, .pixels = "8888"},
        {.kind = "blue-block", .steered = true, .box = {4, 4, 2, 2}, .pixels = "9999"}};
    memset(map, '.', ARCREAD_SIDE * ARCREAD_SIDE);
    for (int y = 0; y < 2; y++) {
        memset(map + y * ARCREAD_SIDE, '#', (size_t)wall_width);
    }
    return (arcread_world){.cell = 1,
                           .rows = ARCREAD_SIDE,
                           .cols = ARCREAD_SIDE,
                           .map = map,
                           .tile_count = ARC_COUNT(tiles),
                           .tiles = tiles,
                           .piece_count = ARC_COUNT(pieces),
                           .pieces = pieces};
}

static arcread_scene scene_of(const arcread_event *events, size_t count) {
    static const arcread_band band = {{63, 0, 1, 42}, 40, 42};
    static char map[ARCREAD_SIDE * ARCREAD_SIDE];
    static arcread_world world;
    world = world_of(map, 4);
    return (arcread_scene){.game = "toy",
                           .world = &world,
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

static const char *action_text(const arcread_scene *before, arcread_action action,
                               const arcread_scene *scene) {
    static arcread_buffer text;
    static arcread_reading reading;
    arcread_error error;
    assert_ok(arcread_read_grid(&reading, &(arcread_grid){0}, NULL, &error));
    reading.info.index = 7;
    const arcread_transition t = {.reading = &reading, .action = action};
    arcread_buffer_clear(&text);
    assert_ok(arcread_describe_scene_step(&t, before, scene, 0, &text, &error));
    return arcread_buffer_data(&text);
}

static const char *step_text(const arcread_scene *before, const arcread_scene *scene) {
    return action_text(before, (arcread_action){ARCREAD_ACTION_LEFT, -1, -1}, scene);
}

static void a_screen_has_its_parts_in_order(void **unused) {
    (void)unused;
    arcread_scene scene = scene_of(NULL, 0);
    scene.click_count = 1;
    scene.clicks = &(arcread_click){6, 8, 4, ARCREAD_CLICK_WORKS};
    assert_string_equal(screen_text(&scene, ARCREAD_DESCRIBE_NO_MAP),
                        "Game toy.\n"
                        "The blue-block, which the keys steer, is at x 4, y 4.\n"
                        "Left and right move it 2 pixels.\n"
                        "The pieces, and where to click:\n"
                        "A yellow-dot: x 6, y 8; clicks work.\n"
                        "2 boxes: x 2 and 8, y 4.\n"
                        "The budget has 40 of 42 left.\n"
                        "The ground is floor and wall.\n");
    scene.key_moves[ARCREAD_ACTION_LEFT] = (arcread_shift){2, 0};
    assert_contains(screen_text(&scene, 0), "Left moves it 2 down and right moves it 2 right.\n");
}

static void like_events_share_a_sentence(void **unused) {
    (void)unused;
    static const arcread_event events[] = {EVENT(APPEARED, 4, 0, 0), EVENT(MOVED, 2, 0, -5),
                                           EVENT(MOVED, 5, 0, -5), EVENT(MOVED, 3, 0, -5)};
    const arcread_scene scene = scene_of(events, ARC_COUNT(events));
    assert_string_equal(step_text(NULL, &scene),
                        "Step 7. Left: the steered blue-block and 2 boxes move 5 left. "
                        "A yellow-dot appears at x 6, y 8. 40 of 42 left.\n");
}

static void the_players_events_share_a_sentence(void **unused) {
    (void)unused;
    static const arcread_event events[] = {EVENT(TURNED, 5, 0, 0), EVENT(MOVED, 5, 0, -2)};
    const arcread_scene scene = scene_of(events, ARC_COUNT(events));
    assert_string_equal(step_text(&scene, &scene),
                        "Step 7. Left: the steered blue-block moves 2 left and rotates.\n");
}

static void a_change_is_told_against_the_scene_before(void **unused) {
    (void)unused;
    static const arcread_event events[] = {EVENT(CHANGED, 4, 0, 0), EVENT(VANISHED, 2, 0, 0)};
    const arcread_scene before = scene_of(NULL, 0);
    arcread_scene scene = scene_of(events, ARC_COUNT(events));
    const arcread_scene_object *const rest[] = {OBJECT(4, "yellow-dot", PIECE, 8, 6, 1, 1, "8")};
    scene.objects = rest;
    scene.object_count = 1;
    assert_string_equal(step_text(&before, &scene),
                        "Step 7. Left: the yellow-dot turns red at x 6, y 8. A box is gone from x 2, y 4.\n");
    assert_string_equal(step_text(&before, &before), "Step 7. Left: nothing changes.\n");
}

/* What is said of a thing that had one picture and has another, both from x 4, y 4. */
static const char *change_text(arcread_event_type type, arcread_box old, const char *was, arcread_box new,
                               const char *is, const char *kind) {
    arcread_scene before = scene_of(NULL, 0);
    arcread_scene scene = scene_of(&(arcread_event){type, 1, "", {0, 0}, -1}, 1);
    const arcread_scene_object *const sides[] = {
        &(arcread_scene_object){1, "key", true, ARCREAD_ROLE_PIECE, old, was, {4, 4}},
        &(arcread_scene_object){1, kind, true, ARCREAD_ROLE_PIECE, new, is, {4, 4}}};
    before.objects = &sides[0];
    scene.objects = &sides[1];
    before.object_count = scene.object_count = 1;
    return step_text(&before, &scene);
}

static void a_change_is_named_only_as_the_pictures_show_it(void **unused) {
    (void)unused;
    const arcread_box wide = {4, 4, 2, 3};
    const arcread_box tall = {4, 4, 3, 2};
    const arcread_box small = {4, 4, 1, 2};
    const arcread_event_type changed = ARCREAD_EVENT_CHANGED;
    const arcread_event_type turned = ARCREAD_EVENT_TURNED;
    assert_contains(change_text(changed, small, "99", wide, "999999", "key"), "the key grows at x 4, y 4.");
    assert_contains(change_text(changed, wide, "999999", small, "99", "key"), "the key shrinks at");
    assert_contains(change_text(changed, wide, "999999", wide, "999.99", "key"), "the key changes at");
    assert_contains(change_text(changed, (arcread_box){4, 3, 1, 2}, "99", wide, "999999", "key"),
                    "the key changes at");
    assert_contains(change_text(changed, wide, "999990", wide, "888880", "key"),
                    "the key turns partly red at");
    assert_contains(change_text(changed, wide, "999990", wide, "888881", "key"), "the key changes at");
    assert_contains(change_text(changed, small, "99", small, "88", "exit"), "the key becomes an exit at");
    assert_contains(change_text(turned, wide, "123456", tall, "415263", "key"),
                    "the key rotates clockwise at");
    assert_contains(change_text(turned, wide, "123456", tall, "362514", "key"),
                    "the key rotates anticlockwise at");
    assert_contains(change_text(turned, wide, "123456", wide, "654321", "key"), "the key turns round at");
    assert_contains(change_text(turned, wide, "123456", wide, "321654", "key"), "the key flips at");
    assert_contains(change_text(turned, wide, "123456", wide, "213456", "key"), "the key changes at");
    assert_contains(
        change_text(changed, (arcread_box){0, 4, 1, 2}, "99", (arcread_box){0, 4, 2, 2}, "9999", "key"),
        "the key is more in view at");
}

#define THING(number, name, y, x, height, width, rows) OBJECT(number, name, PIECE, y, x, height, width, rows)
#define THINGS(...) ((const arcread_scene_object *const[]){__VA_ARGS__, NULL})

#define EVENTS(...) ((const arcread_event[]){__VA_ARGS__, {.id = 0}})

/* What is said of the events between two lists of things, none of which is steered. */
static const char *story(const arcread_scene_object *const *was, arcread_action action,
                         const arcread_event *events, const arcread_scene_object *const *is) {
    arcread_scene sides[] = {scene_of(NULL, 0), scene_of(events, 0)};
    sides[0].objects = was;
    sides[1].objects = is;
    while (events[sides[1].event_count].id) {
        sides[1].event_count++;
    }
    for (size_t n = 0; n < ARC_COUNT(sides); n++) {
        sides[n].controlled = -1;
        sides[n].object_count = 0;
        while (sides[n].objects[sides[n].object_count]) {
            sides[n].object_count++;
        }
    }
    return strstr(action_text(&sides[0], action, &sides[1]), ": ") + strlen(": ");
}

static const arcread_action left = {ARCREAD_ACTION_LEFT, -1, -1};

static const char *event_text(const arcread_scene_object *const *was, arcread_event event,
                              const arcread_scene_object *const *is) {
    return story(was, left, EVENTS(event), is);
}

static void a_long_move_is_told_only_of_a_piece_that_no_other_is_like(void **unused) {
    (void)unused;
    const arcread_event far = EVENT(MOVED, 1, 0, 40);
    const arcread_scene_object *from = THING(1, "box", 9, 2, 1, 2, "cc");
    const arcread_scene_object *to = THING(1, "box", 9, 42, 1, 2, "cc");
    const arcread_scene_object *twin = THING(2, "box", 20, 20, 1, 2, "cc");
    const arcread_scene_object *red = THING(2, "box", 20, 20, 1, 2, "88");
    assert_string_equal(event_text(THINGS(from), far, THINGS(to)), "the box moves 40 right, to x 42, y 9.\n");
    assert_string_equal(event_text(THINGS(from, red), far, THINGS(to, red)),
                        "a box moves 40 right, to x 42, y 9.\n");
    assert_string_equal(event_text(THINGS(from), far, THINGS(THING(1, "pad", 9, 42, 1, 2, "88"))),
                        "a pad is now at x 42, y 9.\n");
    assert_string_equal(event_text(THINGS(from, twin), far, THINGS(to, twin)),
                        "a box is now at x 42, y 9.\n");
    assert_string_equal(event_text(THINGS(THING(1, "white-bar", 9, 2, 1, 2, "00")), far,
                                   THINGS(THING(1, "white-bar", 9, 42, 1, 2, "00"))),
                        "a white-bar is now at x 42, y 9.\n");
}

static void a_steered_piece_that_has_a_twin_is_no_surer_to_have_jumped(void **unused) {
    (void)unused;
    static const arcread_event event = EVENT(MOVED, 3, 0, 18);
    arcread_scene scene = scene_of(&event, 1);
    scene.controlled = 3;
    assert_string_equal(step_text(&scene, &scene), "Step 7. Left: a box is now at x 8, y 4.\n");
}

static void one_of_several_that_changes_its_shape_is_not_said_to_move(void **unused) {
    (void)unused;
    const arcread_scene_object *other = THING(2, "line", 20, 20, 1, 1, "1");
    assert_string_equal(event_text(THINGS(THING(1, "line", 9, 2, 1, 2, "11"), other),
                                   (arcread_event)EVENT(MOVED, 1, 0, 3),
                                   THINGS(THING(1, "line", 9, 4, 1, 4, "1111"), other)),
                        "a line is now at x 4, y 9.\n");
}

static void parts_of_a_shapeless_kind_that_come_and_go_are_told_by_their_area(void **unused) {
    (void)unused;
    static const arcread_event events[] = {EVENT(MOVED, 2, 0, -2), EVENT(APPEARED, 3, 0, 0)};
    arcread_scene scene = scene_of(events, ARC_COUNT(events));
    arcread_world world = *scene.world;
    arcread_piece pieces[] = {world.pieces[0], world.pieces[1], world.pieces[2]};
    world.pieces = pieces;
    scene.world = &world;
    assert_contains(step_text(&scene, &scene), "a box moves 2 left, to x 2, y 4. A box comes into view at");
    pieces[1].pose.shape = -1;
    assert_string_equal(step_text(&scene, &scene),
                        "Step 7. Left: something changes among the box pieces within x 2 to 9, y 4 to 5.\n");
    scene.event_count = 1;
    assert_string_equal(step_text(&scene, &scene), "Step 7. Left: a box moves 2 left, to x 2, y 4.\n");
}

static void what_may_only_be_covered_is_told_by_what_is_in_view(void **unused) {
    (void)unused;
    const arcread_scene_object *whole = THING(1, "pad", 9, 4, 1, 2, "88");
    const arcread_scene_object *half = THING(1, "pad", 9, 4, 1, 1, "8");
    const arcread_scene_object *over = THING(2, "box", 9, 4, 1, 2, "cc");
    const arcread_scene_object *beside = THING(2, "box", 9, 5, 1, 2, "cc");
    const arcread_scene_object *away = THING(2, "box", 9, 6, 1, 2, "cc");
    const arcread_event vanished = EVENT(VANISHED, 1, 0, 0);
    const arcread_event appeared = EVENT(APPEARED, 1, 0, 0);
    const arcread_event changed = EVENT(CHANGED, 1, 0, 0);
    assert_contains(event_text(THINGS(whole, away), vanished, THINGS(over)), "the pad goes out of view at");
    assert_contains(event_text(THINGS(whole, away), vanished, THINGS(away)), "the pad is gone from");
    assert_contains(event_text(THINGS(over), appeared, THINGS(whole, away)), "a pad comes into view at");
    assert_contains(event_text(THINGS(away), appeared, THINGS(whole, away)), "a pad appears at");
    assert_contains(event_text(THINGS(whole, away), changed, THINGS(half, beside)),
                    "the pad is less in view at");
    assert_contains(event_text(THINGS(half, beside), changed, THINGS(whole, away)),
                    "the pad is more in view at");
}

static void a_move_that_a_new_twin_could_have_made_is_not_told(void **unused) {
    (void)unused;
    const arcread_scene_object *const *was = THINGS(THING(1, "box", 20, 20, 1, 2, "cc"));
    const arcread_scene_object *moved = THING(1, "box", 14, 20, 1, 2, "cc");
    const arcread_event *events = EVENTS(EVENT(MOVED, 1, -6, 0), EVENT(APPEARED, 2, 0, 0));
    assert_string_equal(story(was, left, events, THINGS(moved, THING(2, "box", 26, 20, 1, 2, "cc"))),
                        "2 boxes are now at x 20, y 14; x 20, y 26.\n");
    assert_string_equal(story(was, left, events, THINGS(moved, THING(2, "box", 46, 20, 1, 2, "cc"))),
                        "a box moves 6 up, to x 20, y 14. A box appears at x 20, y 46.\n");
}

static void a_jump_over_a_twin_may_be_a_step_of_each(void **unused) {
    (void)unused;
    const arcread_scene_object *twin = THING(2, "box", 9, 23, 1, 2, "cc");
    assert_string_equal(event_text(THINGS(THING(1, "box", 9, 26, 1, 2, "cc"), twin),
                                   (arcread_event)EVENT(MOVED, 1, 0, -6),
                                   THINGS(THING(1, "box", 9, 20, 1, 2, "cc"), twin)),
                        "a box is now at x 20, y 9.\n");
}

static void a_piece_that_goes_as_its_like_comes_close_by_is_told_by_place(void **unused) {
    (void)unused;
    const arcread_event *events = EVENTS({ARCREAD_EVENT_VANISHED, 1, "box", {0, 0}, -1},
                                         {ARCREAD_EVENT_APPEARED, 2, "box", {0, 0}, -1});
    assert_string_equal(story(THINGS(THING(1, "box", 9, 26, 1, 3, "cc8")), left, events,
                              THINGS(THING(2, "box", 9, 20, 1, 2, "cc"))),
                        "something changes among the box pieces within x 20 to 28, y 9.\n");
}

static void a_twin_that_is_clicked_may_have_been_replaced(void **unused) {
    (void)unused;
    const arcread_scene_object *twin = THING(2, "box", 40, 40, 1, 2, "cc");
    const arcread_scene_object *const *was = THINGS(THING(1, "box", 20, 20, 1, 2, "cc"), twin);
    const arcread_scene_object *const *is = THINGS(THING(1, "box", 14, 20, 1, 2, "cc"), twin);
    const arcread_event *events = EVENTS(EVENT(MOVED, 1, -6, 0));
    assert_contains(story(was, (arcread_action){ARCREAD_ACTION_CLICK, 20, 20}, events, is),
                    "a box is now at");
    assert_contains(story(was, (arcread_action){ARCREAD_ACTION_CLICK, 50, 50}, events, is),
                    "a box moves 6 up");
}

static void pieces_that_change_places_may_have_changed_colours(void **unused) {
    (void)unused;
    assert_string_equal(story(THINGS(THING(1, "on", 9, 9, 1, 2, "99"), THING(2, "off", 29, 9, 1, 2, "88")),
                              (arcread_action){ARCREAD_ACTION_UNDO, -1, -1},
                              EVENTS(EVENT(MOVED, 1, 20, 0), EVENT(MOVED, 2, -20, 0)),
                              THINGS(THING(1, "on", 29, 9, 1, 2, "99"), THING(2, "off", 9, 9, 1, 2, "88"))),
                        "an off and an on are now at x 9, y 9; x 9, y 29.\n");
}

static void pixels_that_only_pass_to_another_piece_are_told_by_place(void **unused) {
    (void)unused;
    assert_string_equal(story(THINGS(THING(1, "rod", 9, 4, 1, 4, "8889"), THING(2, "pad", 9, 8, 1, 1, "8")),
                              left, EVENTS(EVENT(VANISHED, 1, 0, 0), EVENT(CHANGED, 2, 0, 0)),
                              THINGS(THING(2, "pad", 9, 4, 1, 5, "88888"))),
                        "something changes among the pad and rod pieces within x 4 to 8, y 9.\n");
}

static void what_may_have_left_the_screen_or_gone_beneath_a_mover_is_out_of_view(void **unused) {
    (void)unused;
    const arcread_scene_object *from = THING(2, "box", 20, 30, 2, 2, "cccc");
    const arcread_scene_object *to = THING(2, "box", 20, 26, 2, 2, "cccc");
    const arcread_event *events = EVENTS(EVENT(VANISHED, 1, 0, 0), EVENT(MOVED, 2, 0, -4));
    assert_contains(story(THINGS(THING(1, "bug", 20, 22, 1, 1, "8"), from), left, events, THINGS(to)),
                    "The bug goes out of view at");
    assert_contains(story(THINGS(THING(1, "bug", 20, 0, 1, 1, "8"), from), left, events, THINGS(to)),
                    "The bug goes out of view at");
    assert_contains(story(THINGS(THING(1, "bug", 20, 9, 1, 1, "8"), from), left, events, THINGS(to)),
                    "The bug is gone from");
}

static void what_a_fog_gives_up_comes_into_view(void **unused) {
    (void)unused;
    const arcread_scene_object *fog = OBJECT(9, "fog", SCENERY, 9, 4, 1, 20, "44444444444444444444");
    const arcread_scene_object *whole = THING(1, "key", 9, 9, 1, 2, "88");
    const arcread_scene_object *half = THING(1, "key", 9, 9, 1, 1, "8");
    assert_contains(event_text(THINGS(fog), (arcread_event)EVENT(APPEARED, 1, 0, 0), THINGS(whole)),
                    "a key comes into view at");
    assert_contains(event_text(THINGS(fog, half), (arcread_event)EVENT(CHANGED, 1, 0, 0), THINGS(whole)),
                    "the key is more in view at");
    assert_contains(event_text(THINGS(whole), (arcread_event)EVENT(VANISHED, 1, 0, 0), THINGS(fog)),
                    "the key goes out of view at");
}

static void what_may_be_parts_of_one_thing_are_counted_in_pieces(void **unused) {
    (void)unused;
    static const arcread_event events[] = {EVENT(MOVED, 2, 0, -2), EVENT(MOVED, 3, 0, -2)};
    arcread_scene scene = scene_of(events, ARC_COUNT(events));
    arcread_world world = *scene.world;
    world.pieces = &(arcread_piece){.kind = "box", .pose.shape = -1, .box = {4, 2, 2, 2}, .pixels = "cccc"};
    world.piece_count = 1;
    scene.world = &world;
    assert_contains(step_text(&scene, &scene), "2 box pieces move 2 left");
    assert_contains(screen_text(&scene, 0), "\n2 box pieces: ");
}

static void a_change_without_an_event_is_told_by_its_place(void **unused) {
    (void)unused;
    const arcread_scene before = scene_of(NULL, 0);
    arcread_scene scene = before;
    arcread_world fewer = *before.world;
    fewer.piece_count--;
    scene.world = &fewer;
    assert_string_equal(step_text(&before, &scene),
                        "Step 7. Left: the screen changes within x 4 to 5, y 4 to 5.\n");
}

static void a_player_that_has_a_namesake_is_told_by_its_place(void **unused) {
    (void)unused;
    static const arcread_event events[] = {EVENT(MOVED, 2, 0, -2), EVENT(MOVED, 3, 0, -2)};
    arcread_scene scene = scene_of(events, ARC_COUNT(events));
    scene.controlled = 3;
    assert_string_equal(step_text(&scene, &scene),
                        "Step 7. Left: 2 boxes move 2 left, to x 2, y 4; x 8, y 4.\n");
}

static void a_missing_piece_is_gone(void **unused) {
    (void)unused;
    static const arcread_event missing = EVENT(VANISHED, 2, 0, 0);
    arcread_scene scene = scene_of(NULL, 0);
    scene.missing = &missing;
    scene.missing_count = 1;
    assert_string_equal(step_text(&scene, &scene), "Step 7. Left: a box is gone from x 2, y 4.\n");
}

static void a_counter_is_told_as_a_number_when_it_changes(void **unused) {
    (void)unused;
    static const arcread_event gone = EVENT(VANISHED, 4, 0, 0);
    arcread_scene before = scene_of(NULL, 0);
    arcread_scene scene = scene_of(&gone, 1);
    before.counters = &(arcread_counter){{8, 2, 1, 5}, ARC_YELLOW, 3, 3, false};
    scene.counters = &(arcread_counter){{8, 2, 1, 5}, ARC_YELLOW, 2, 3, true};
    before.counter_count = scene.counter_count = 1;
    assert_contains(screen_text(&before, 0), "\nThe yellow counter within x 2 to 6, y 8 is at 3 of 3.\n");
    assert_string_equal(step_text(&before, &before), "Step 7. Left: nothing changes.\n");
    assert_string_equal(step_text(&before, &scene),
                        "Step 7. Left: the yellow countdown within x 2 to 6, y 8 is at 2 of 3.\n");
}

static void a_band_that_keeps_its_number_may_still_have_changed(void **unused) {
    (void)unused;
    arcread_scene sides[] = {scene_of(NULL, 0), scene_of(NULL, 0)};
    arcread_world worlds[] = {*sides[0].world, *sides[1].world};
    const arcread_budget bands[] = {{{63, 0, 1, 2}, "00", 2, 2}, {{63, 0, 1, 2}, "10", 2, 2}};
    for (size_t n = 0; n < ARC_COUNT(sides); n++) {
        worlds[n].bands = &bands[n];
        worlds[n].band_count = 1;
        sides[n].world = &worlds[n];
    }
    assert_string_equal(step_text(&sides[0], &sides[0]), "Step 7. Left: nothing changes.\n");
    assert_string_equal(step_text(&sides[0], &sides[1]),
                        "Step 7. Left: only the budget changes. 40 of 42 left.\n");
}

static void a_scroll_is_one_sentence(void **unused) {
    (void)unused;
    static const arcread_event events[] = {EVENT(MOVED, 1, 6, 0), EVENT(MOVED, 2, 6, 0),
                                           EVENT(APPEARED, 3, 0, 0), EVENT(MOVED, 5, 0, -2)};
    arcread_scene scene = scene_of(events, ARC_COUNT(events));
    scene.scroll = (arcread_shift){6, 0};
    assert_string_equal(step_text(&scene, &scene),
                        "Step 7. Left: the ground scrolls 6 down. The steered blue-block moves 2 left.\n");
}

static void a_map_without_a_lattice_has_each_run_of_pixels_once(void **unused) {
    (void)unused;
    arcread_scene scene = scene_of(NULL, 0);
    assert_contains(
        screen_text(&scene, 0),
        "The map, with equal rows and columns merged. Each has its first y, or its first x read downwards:\n"
        "        1\n"
        "   024680\n"
        " 0 ##....\n"
        " 2 ......\n"
        " 4 .O@.B.\n"
        " 6 ......\n"
        "Legend: @ blue-block, B box (red), O box (orange), # wall,\n. floor.\n");
}

static void a_large_map_is_given_roughly_unless_it_is_asked_for(void **unused) {
    (void)unused;
    static char map[ARCREAD_SIDE * ARCREAD_SIDE];
    const arcread_world slope = world_of(map, 0);
    for (size_t y = 0; y < ARCREAD_SIDE; y++) {
        memset(map + y * ARCREAD_SIDE, '#', y);
    }
    arcread_scene scene = scene_of(NULL, 0);
    scene.world = &slope;
    const char *text = screen_text(&scene, 0);
    assert_contains(text, "The map, roughly, in rows and columns of 3 pixels.");
    assert_contains(text, "\n 3 O@BB..................\n 6 ##....................\n");
    assert_contains(screen_text(&scene, ARCREAD_DESCRIBE_MAP), "\n 4 ##OO@..BB....");
}

static void pieces_of_a_kind_are_told_apart_by_colour_or_picture(void **unused) {
    (void)unused;
    const arcread_scene_object *const some[] = {
        OBJECT(1, "tile", PIECE, 0, 0, 1, 1, "8"),
        OBJECT(2, "tile", PIECE, 0, 4, 1, 1, "9"),
        OBJECT(3, "tile", PIECE, 4, 0, 1, 1, "9"),
        OBJECT(4, "spikes", PIECE, 9, 9, 1, 1, "1"),
        OBJECT(6, "clue", PIECE, 20, 20, 6, 6, "000022000022..8800..8800000000000000"),
        OBJECT(7, "lock", PIECE, 30, 30, 5, 5, "0000008800008000080000000")};
    arcread_scene scene = scene_of(NULL, 0);
    scene.objects = some;
    scene.object_count = ARC_COUNT(some);
    assert_contains(screen_text(&scene, 0),
                    "A clue (002/.80/000): x 20, y 20.\n"
                    "A lock (880/080/080 in a frame): x 30, y 30.\n"
                    "A spikes piece: x 9, y 9.\n"
                    "A tile (red): x 0, y 0.\n"
                    "2 tiles (blue): x 4, y 0; x 0, y 4.\n"
                    "In those pictures, row by row, 0 is white, 2 is light grey, 8 is red.\n");
}

static void a_plural_or_a_stuff_is_counted_in_pieces(void **unused) {
    (void)unused;
    static const arcread_event events[] = {EVENT(APPEARED, 3, 0, 0)};
    const arcread_scene_object *const some[] = {OBJECT(1, "air", PIECE, 0, 0, 1, 1, "8"),
                                                OBJECT(2, "air", PIECE, 0, 4, 1, 1, "8"),
                                                OBJECT(3, "specks", PIECE, 9, 9, 1, 1, "1")};
    arcread_scene scene = scene_of(events, ARC_COUNT(events));
    scene.objects = some;
    scene.object_count = ARC_COUNT(some);
    assert_contains(screen_text(&scene, 0), "2 air pieces: ");
    assert_contains(step_text(NULL, &scene), "a specks piece appears");
}

static void the_ground_is_told_by_place(void **unused) {
    (void)unused;
    static char map[ARCREAD_SIDE * ARCREAD_SIDE];
    static const arcread_event event = EVENT(MOVED, 1, 0, 3);
    const arcread_world wider = world_of(map, 10);
    const arcread_scene before = scene_of(NULL, 0);
    arcread_scene scene = scene_of(&event, 1);
    scene.world = &wider;
    assert_string_equal(step_text(&before, &scene),
                        "Step 7. Left: the floor becomes wall within x 4 to 9, y 0 to 1.\n");
}

static void each_flash_is_told(void **unused) {
    (void)unused;
    static const arcread_transient flashes[] = {
        {{0, 0, 1, 2}, ARC_RED}, {{9, 0, 1, 1}, ARC_BLUE}, {{63, 62, 1, 2}, ARC_RED}};
    arcread_scene scene = scene_of(NULL, 0);
    scene.transients = flashes;
    scene.transient_count = ARC_COUNT(flashes);
    assert_string_equal(
        step_text(&scene, &scene),
        "Step 7. Left: something red shows briefly in 2 places: x 0 to 1, y 0; x 62 to 63, y 63. "
        "Something blue shows briefly in x 0, y 9.\n");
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
    assert_contains(screen_text(&scene, 0), "An a?[2J%s??\xc3\xa9: x 0, y 0.\n");
    assert_contains(step_text(&scene, &scene), "the a?[2J%s??\xc3\xa9 rotates");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_screen_has_its_parts_in_order),
        cmocka_unit_test(like_events_share_a_sentence),
        cmocka_unit_test(the_players_events_share_a_sentence),
        cmocka_unit_test(a_change_is_told_against_the_scene_before),
        cmocka_unit_test(a_change_is_named_only_as_the_pictures_show_it),
        cmocka_unit_test(a_long_move_is_told_only_of_a_piece_that_no_other_is_like),
        cmocka_unit_test(a_steered_piece_that_has_a_twin_is_no_surer_to_have_jumped),
        cmocka_unit_test(one_of_several_that_changes_its_shape_is_not_said_to_move),
        cmocka_unit_test(parts_of_a_shapeless_kind_that_come_and_go_are_told_by_their_area),
        cmocka_unit_test(what_may_only_be_covered_is_told_by_what_is_in_view),
        cmocka_unit_test(a_move_that_a_new_twin_could_have_made_is_not_told),
        cmocka_unit_test(a_jump_over_a_twin_may_be_a_step_of_each),
        cmocka_unit_test(a_piece_that_goes_as_its_like_comes_close_by_is_told_by_place),
        cmocka_unit_test(a_twin_that_is_clicked_may_have_been_replaced),
        cmocka_unit_test(pieces_that_change_places_may_have_changed_colours),
        cmocka_unit_test(pixels_that_only_pass_to_another_piece_are_told_by_place),
        cmocka_unit_test(what_may_have_left_the_screen_or_gone_beneath_a_mover_is_out_of_view),
        cmocka_unit_test(what_a_fog_gives_up_comes_into_view),
        cmocka_unit_test(what_may_be_parts_of_one_thing_are_counted_in_pieces),
        cmocka_unit_test(a_change_without_an_event_is_told_by_its_place),
        cmocka_unit_test(a_player_that_has_a_namesake_is_told_by_its_place),
        cmocka_unit_test(a_missing_piece_is_gone),
        cmocka_unit_test(a_counter_is_told_as_a_number_when_it_changes),
        cmocka_unit_test(a_band_that_keeps_its_number_may_still_have_changed),
        cmocka_unit_test(a_scroll_is_one_sentence),
        cmocka_unit_test(a_map_without_a_lattice_has_each_run_of_pixels_once),
        cmocka_unit_test(a_large_map_is_given_roughly_unless_it_is_asked_for),
        cmocka_unit_test(pieces_of_a_kind_are_told_apart_by_colour_or_picture),
        cmocka_unit_test(a_plural_or_a_stuff_is_counted_in_pieces),
        cmocka_unit_test(the_ground_is_told_by_place),
        cmocka_unit_test(each_flash_is_told),
        cmocka_unit_test(names_cannot_steer_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
