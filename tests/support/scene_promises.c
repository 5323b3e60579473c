#include "support/scene_promises.h"

#include <string.h>

#define PROMISE(condition, words)                                                                            \
    do {                                                                                                     \
        if (!(condition)) {                                                                                  \
            return words;                                                                                    \
        }                                                                                                    \
    } while (0)

enum {
    PIXELS = ARCREAD_SIDE * ARCREAD_SIDE
};

const arcread_scene_object *test_object_of(const arcread_scene *scene, int id) {
    for (size_t n = 0; n < scene->object_count; n++) {
        if (scene->objects[n]->id == id) {
            return scene->objects[n];
        }
    }
    return NULL;
}

static bool is_on_screen(arcread_box box) {
    return box.y >= 0 && box.x >= 0 && box.height > 0 && box.width > 0 &&
           box.y + box.height <= ARCREAD_SIDE && box.x + box.width <= ARCREAD_SIDE;
}

static const char *draw(test_view *view) {
    static const char digits[] = "0123456789abcdef";
    arcread_grid drawn;
    memset(&drawn, view->scene->background, sizeof drawn);
    memset(view->ids, -1, sizeof view->ids);
    for (size_t n = 0; n < view->scene->object_count; n++) {
        const arcread_scene_object *object = view->scene->objects[n];
        arcread_box box = object->box;
        PROMISE(is_on_screen(box), "an object's box is on the screen");
        PROMISE(object->id >= 0 && test_object_of(view->scene, object->id) == object,
                "no two objects share an id");
        PROMISE(object->kind[0], "an object has a kind");
        for (int at = 0; at < box.height * box.width; at++) {
            const char *digit = memchr(digits, object->pixels[at], ARCREAD_COLORS);
            PROMISE(digit || object->pixels[at] == '.', "pixels are hex digits and dots");
            if (digit) {
                drawn.pixels[box.y + at / box.width][box.x + at % box.width] = (uint8_t)(digit - digits);
                view->ids[box.y + at / box.width][box.x + at % box.width] = object->id;
            }
        }
    }
    PROMISE(memcmp(&drawn, &view->grid, sizeof drawn) == 0, "the objects redraw the grid");
    return NULL;
}

static bool shows_at(const test_view *view, int id, int y, int x) {
    return is_on_screen((arcread_box){y, x, 1, 1}) && view->ids[y][x] == id;
}

static const char *check_points(const test_view *view) {
    for (size_t n = 0; n < view->scene->object_count; n++) {
        const arcread_scene_object *object = view->scene->objects[n];
        arcread_cell point = object->point;
        PROMISE(point.row < 0 || shows_at(view, object->id, point.row, point.col),
                "an object shows at its point");
        for (int at = 0; point.row < 0 && at < PIXELS; at++) {
            PROMISE(!shows_at(view, object->id, at / ARCREAD_SIDE, at % ARCREAD_SIDE),
                    "an object that shows has a point");
        }
    }
    return NULL;
}

static const char *check_hints(const test_view *view) {
    const arcread_scene *scene = view->scene;
    PROMISE(scene->controlled < 0 || test_object_of(scene, scene->controlled),
            "what is controlled is in the scene");
    PROMISE(scene->controlled < 0 || scene->game || view->keys_have_moved,
            "without a sheet, nothing is controlled until a key has moved something");
    for (const arcread_band *band = scene->bands; band != scene->bands + scene->band_count; band++) {
        PROMISE(is_on_screen(band->box) && band->left >= 0 && band->left <= band->of,
                "a band has what it can hold");
    }
    for (size_t n = 0; n < scene->click_count; n++) {
        arcread_click click = scene->clicks[n];
        PROMISE(shows_at(view, click.id, click.y, click.x), "a click is on its object, or on the background");
        PROMISE(click.id < 0 || test_object_of(scene, click.id)->role != ARCREAD_ROLE_BAND,
                "no click is on a band");
        PROMISE(!n || scene->clicks[n - 1].status <= click.status, "the promising clicks come first");
    }
    return NULL;
}

static bool is_in_band(const arcread_scene *scene, int y, int x) {
    for (size_t n = 0; n < scene->band_count; n++) {
        arcread_box box = scene->bands[n].box;
        if (y >= box.y && y < box.y + box.height && x >= box.x && x < box.x + box.width) {
            return true;
        }
    }
    return false;
}

static bool has_event(const arcread_scene *scene, int id) {
    for (size_t n = 0; n < scene->event_count; n++) {
        if (scene->events[n].id == id) {
            return true;
        }
    }
    return false;
}

/* Where the background itself has changed colour, no object can answer for it. */
static const char *check_changes(const test_view *before, const test_view *after) {
    const arcread_scene *scene = after->scene;
    for (int at = 0; at < PIXELS; at++) {
        int y = at / ARCREAD_SIDE;
        int x = at % ARCREAD_SIDE;
        int was = before->ids[y][x];
        int is = after->ids[y][x];
        PROMISE(before->grid.pixels[y][x] == after->grid.pixels[y][x] || (was < 0 && is < 0) ||
                    is_in_band(scene, y, x) || is_in_band(before->scene, y, x) || has_event(scene, was) ||
                    has_event(scene, is),
                "an event accounts for each changed pixel");
    }
    return NULL;
}

static const char *check_events(const test_view *before, const test_view *after) {
    const arcread_scene *scene = after->scene;
    if (scene->start != ARCREAD_START_NONE) {
        PROMISE(!scene->event_count, "a run, a level and a reset begin without events");
        return NULL;
    }
    PROMISE(before->scene, "the first scene begins a run");
    for (size_t n = 0; n < scene->event_count; n++) {
        arcread_event event = scene->events[n];
        PROMISE(!test_object_of(scene, event.id) == (event.type == ARCREAD_EVENT_VANISHED),
                "an event's object is in the scene, unless it has vanished");
        PROMISE(event.type == ARCREAD_EVENT_APPEARED || event.part_of >= 0 ||
                    test_object_of(before->scene, event.id),
                "an event's object was in the scene before, unless it has appeared or split off");
        PROMISE(event.type != ARCREAD_EVENT_MOVED || event.by.dy || event.by.dx, "a move goes somewhere");
    }
    for (size_t n = 0; n < scene->missing_count; n++) {
        const arcread_scene_object *was = test_object_of(before->scene, scene->missing[n].id);
        PROMISE(was && was->point.row < 0 && !test_object_of(scene, was->id),
                "a missing piece was wholly covered, and is gone");
    }
    bool same_grid = memcmp(&before->grid, &after->grid, sizeof after->grid) == 0;
    PROMISE(!same_grid || !scene->event_count, "nothing happens where no pixel changes");
    PROMISE(!same_grid || scene->key_epoch != before->scene->key_epoch || scene->key == before->scene->key,
            "equal screens have equal keys");
    return check_changes(before, after);
}

const char *test_view_next(test_view *view, const arcread_scene *scene, const arcread_grid *grid) {
    test_view next = {.scene = arcread_scene_copy(scene), .grid = *grid};
    next.keys_have_moved =
        (view->scene && view->keys_have_moved) ||
        memcmp(scene->key_moves, &(arcread_scene){0}.key_moves, sizeof scene->key_moves) != 0;
    PROMISE(next.scene, "a scene can be copied");
    const char *broken = draw(&next);
    broken = broken ? broken : check_points(&next);
    broken = broken ? broken : check_hints(&next);
    broken = broken ? broken : check_events(view, &next);
    arcread_scene_free(view->scene);
    *view = next;
    return broken;
}
