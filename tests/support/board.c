#include "support/board.h"

#include <stdlib.h>
#include <string.h>

enum {
    TEXT_SIZE = 8192
};

int board_setup(void **state) {
    board *b = *state = calloc(1, sizeof *b);
    if (!b) {
        return -1;
    }
    b->tracker = arcread_scene_tracker_new(NULL);
    b->reading = arcread_reading_new();
    board_clear(b);
    return b->tracker && b->reading ? 0 : -1;
}

int board_teardown(void **state) {
    board *b = *state;
    arcread_scene_free(b->view.scene);
    arcread_scene_tracker_free(b->tracker);
    arcread_reading_free(b->reading);
    free(b);
    return 0;
}

void board_clear(board *b) {
    memset(&b->grid, BOARD_BACKGROUND, sizeof b->grid);
}

static void put(board *b, int y, int x, int color) {
    if (y >= 0 && y < ARCREAD_SIDE && x >= 0 && x < ARCREAD_SIDE) {
        b->grid.pixels[y][x] = (uint8_t)color;
    }
}

void board_fill(board *b, arcread_box box, int color) {
    for (int at = 0; at < box.height * box.width; at++) {
        put(b, box.y + at / box.width, box.x + at % box.width, color);
    }
}

void board_draw(board *b, int y, int x, const char *rows) {
    for (int column = x; *rows; rows++, column++) {
        if (*rows == ' ') {
            y++;
            column = x - 1;
        } else if (*rows != '.') {
            put(b, y, column, *rows <= '9' ? *rows - '0' : *rows - 'a' + 10);
        }
    }
}

void board_animate(board *b) {
    arcread_error error;
    assert_ok(arcread_scene_tracker_animate(b->tracker, &b->grid, 1, &error));
}

static const arcread_scene *act(board *b, arcread_action action) {
    arcread_error error;
    const arcread_scene *scene = NULL;
    assert_ok(arcread_read_grid(b->reading, &b->grid, NULL, &error));
    arcread_reading_set_step(b->reading, b->index++, action, b->level, ARCREAD_NOT_FINISHED);
    assert_ok(arcread_scene_tracker_feed(b->tracker, b->reading, b->recall, &scene, &error));
    const char *broken = test_view_next(&b->view, scene, &b->grid);
    if (broken) {
        fail_msg("step %d breaks a promise: %s", b->index - 1, broken);
    }
    return b->view.scene;
}

const arcread_scene *board_step(board *b, int action) {
    return act(b, (arcread_action){.id = action, .x = -1, .y = -1});
}

const arcread_scene *board_click(board *b, int y, int x) {
    return act(b, (arcread_action){.id = ARCREAD_ACTION_CLICK, .x = x, .y = y});
}

const arcread_scene_object *board_object(const board *b, int y, int x) {
    const arcread_scene_object *object = test_object_of(b->view.scene, b->view.ids[y][x]);
    assert_non_null(object);
    return object;
}

int board_assert_object(const board *b, int y, int x, const char *rows, const char *file, int line) {
    const arcread_scene_object *object = board_object(b, y, x + (int)strspn(rows, "."));
    char found[TEXT_SIZE];
    int size = 0;
    for (int n = 0; n < object->box.height; n++) {
        size += snprintf(found + size, sizeof found - (size_t)size, "%s%.*s", n ? " " : "", object->box.width,
                         object->pixels + n * object->box.width);
    }
    _assert_string_equal(found, rows, file, line);
    _assert_true(object->box.y == y && object->box.x == x, "the object begins at y, x", file, line);
    return object->id;
}

void board_assert_events(const board *b, const char *file, int line, const char *format, ...) {
    static const char *const names[] = {"moved", "turned", "changed", "appeared", "vanished"};
    char expected[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(expected, sizeof expected - 2, format, arguments);
    va_end(arguments);
    memcpy(expected + length, length ? "; " : "\0\0", sizeof "; ");
    char found[TEXT_SIZE] = "";
    size_t size = 0;
    bool all_expected = true;
    for (size_t n = 0; n < b->view.scene->event_count && size < sizeof found / 2; n++) {
        arcread_event event = b->view.scene->events[n];
        const char *one = found + size;
        size += (size_t)snprintf(found + size, sizeof found - size,
                                 event.type == ARCREAD_EVENT_MOVED ? "%s %d by %d %d; " : "%s %d; ",
                                 names[event.type], event.id, event.by.dy, event.by.dx);
        all_expected &= strstr(expected, one) != NULL;
    }
    if (!all_expected || size != strlen(expected)) {
        _assert_string_equal(found, expected, file, line);
    }
}
