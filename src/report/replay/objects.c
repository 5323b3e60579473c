#include "report/replay/objects.h"

#include "core/shape.h"
#include "engine/words.h"
#include "report/words/news.h"
#include "json/out.h"

enum {
    MOST_LISTED = 512 /* of a scene's objects, the topmost; likewise its events. Only noise has more */
};

/* The name is in the writer's text. */
static void begin_look(arc_page_writer *writer, const char *label, bool ground) {
    arc_put(&writer->draft, ground ? "{\"ground\":true" : "{");
    arc_page_put_string(&writer->draft, "name", arcread_buffer_data(&writer->text));
    arc_page_put_string(&writer->draft, "label", label);
}

/* Ends the look that is in the draft. */
static int pool_object(arc_page_writer *writer, int id, arcread_box box) {
    arc_put(&writer->draft, "}");
    int look = arc_page_pool(writer, &writer->draft);
    arcread_buffer_clear(&writer->text);
    if (id < 0) {
        arc_put(&writer->draft, "[null");
    } else {
        arc_put(&writer->draft, "[");
        arc_put_int(&writer->draft, id);
    }
    arc_put(&writer->draft, ",");
    arc_json_box(&writer->draft, box);
    arc_put(&writer->draft, ",");
    arc_put_int(&writer->draft, look);
    arc_put(&writer->draft, "]");
    return arc_page_pool(writer, &writer->draft);
}

static int pool_state_object(arc_page_writer *writer, const arc_game *game, const arcread_object *object,
                             int id) {
    const char *label = *object->kind ? object->kind : object->type;
    if (game->words) {
        game->words->name(object, &writer->text);
    } else {
        arc_put(&writer->text, label);
    }
    if (object->cell.row >= 0) {
        arc_put(&writer->text, ", ");
        arc_put_cell(&writer->text, object->cell);
    }
    begin_look(writer, label, object->ground);
    return pool_object(writer, id, object->box);
}

static void put_mask(arcread_buffer *out, const arcread_scene_object *object) {
    static const uint8_t empty[ARCREAD_SIDE * ARCREAD_SIDE];
    uint8_t filled[ARCREAD_SIDE * ARCREAD_SIDE];
    int count = object->box.height * object->box.width;
    if (memchr(object->pixels, '.', (size_t)count)) {
        for (int n = 0; n < count; n++) {
            filled[n] = object->pixels[n] != '.';
        }
        arc_put(out, ",\"mask\":");
        arc_page_put_patch(out, empty, filled, count);
    }
}

static int pool_scene_object(arc_page_writer *writer, const arcread_scene_object *object) {
    arc_printf(&writer->text, "%s #%d", object->kind, object->id);
    begin_look(writer, object->kind, object->role == ARCREAD_ROLE_SCENERY);
    put_mask(&writer->draft, object);
    return pool_object(writer, object->id, object->box);
}

/* Most objects stay from step to step, so only the stretch of the list that differs is written. */
static void put_splice(arcread_buffer *out, const arc_page_numbers *before, const arc_page_numbers *now) {
    size_t shorter = now->count < before->count ? now->count : before->count;
    size_t head = 0;
    size_t tail = 0;
    while (head < shorter && now->at[head] == before->at[head]) {
        head++;
    }
    while (head + tail < shorter && now->at[now->count - 1 - tail] == before->at[before->count - 1 - tail]) {
        tail++;
    }
    arc_printf(out, ",\"objects\":[%zu,%zu", head, before->count - head - tail);
    for (size_t n = head; n < now->count - tail; n++) {
        arc_put(out, ",");
        arc_put_int(out, now->at[n]);
    }
    arc_put(out, "]");
}

static void add_event(arc_page_writer *writer, const char *name, int id, arcread_shift by) {
    arc_printf(&writer->draft, id < 0 ? "{\"event\":\"%s\"" : "{\"event\":\"%s\",\"id\":%d", name, id);
    if (by.dy || by.dx) {
        arc_put(&writer->draft, ",\"by\":");
        arc_json_pair(&writer->draft, by.dy, by.dx);
    }
    arc_put(&writer->draft, "}");
    arc_page_add_draft(writer, writer->out);
}

static void put_events(arc_page_writer *writer, const arcread_scene *before, const arcread_scene *scene,
                       arcread_action action) {
    static const char *const names[] = {[ARCREAD_EVENT_MOVED] = "moved",
                                        [ARCREAD_EVENT_TURNED] = "turned",
                                        [ARCREAD_EVENT_CHANGED] = "changed",
                                        [ARCREAD_EVENT_APPEARED] = "appeared",
                                        [ARCREAD_EVENT_VANISHED] = "vanished"};
    arc_put(writer->out, ",\"events\":[");
    if (scene->scroll.dy || scene->scroll.dx) {
        add_event(writer, "scrolled", -1, scene->scroll);
    }
    for (size_t n = 0; n < scene->event_count && n < MOST_LISTED; n++) {
        const arcread_event *event = &scene->events[n];
        const bool unsure =
            event->type == ARCREAD_EVENT_MOVED && !arc_is_sure_move(before, scene, action, event);
        add_event(writer, unsure ? "arrived" : names[event->type], event->id,
                  unsure ? (arcread_shift){0} : event->by);
    }
    for (size_t n = 0; n < scene->missing_count && n < MOST_LISTED; n++) {
        add_event(writer, names[ARCREAD_EVENT_VANISHED], scene->missing[n].id, (arcread_shift){0});
    }
    arc_put(writer->out, "]");
}

/* The id of the scene's piece that is in that place, or -1. They must share more than half of what they
 * cover, so that a part does not pass for its whole. */
static int id_in_place(const arcread_scene *scene, arcread_box box) {
    for (size_t n = scene ? scene->object_count : 0; n-- > 0;) {
        const arcread_scene_object *piece = scene->objects[n];
        int shared = arc_boxes_overlap(box, piece->box) ? arc_box_area(arc_box_overlap(box, piece->box)) : 0;
        if (piece->role == ARCREAD_ROLE_PIECE && 3 * shared > arc_box_area(box) + arc_box_area(piece->box)) {
            return piece->id;
        }
    }
    return -1;
}

/* A state's objects have fuller names than a scene's, but no ids. Of two in one place, the upper has it. */
static void put_of_state(arc_page_writer *writer, arc_page_objects *objects, const arc_game *game,
                         size_t count, const arcread_scene *scene) {
    int *ids = objects->now.at;
    for (size_t n = 0; n < count; n++) {
        ids[n] = objects->of_state[n].ground ? -1 : id_in_place(scene, objects->of_state[n].box);
        for (size_t lower = 0; ids[n] >= 0 && lower < n; lower++) {
            ids[lower] = ids[lower] == ids[n] ? -1 : ids[lower];
        }
    }
    for (size_t n = 0; n < count; n++) {
        objects->now.at[objects->now.count++] =
            pool_state_object(writer, game, &objects->of_state[n], ids[n]);
    }
}

static void put_of_scene(arc_page_writer *writer, arc_page_objects *objects, const arcread_scene *scene) {
    size_t first = scene->object_count > MOST_LISTED ? scene->object_count - MOST_LISTED : 0;
    for (size_t n = first; n < scene->object_count; n++) {
        objects->now.at[objects->now.count++] = pool_scene_object(writer, scene->objects[n]);
    }
    if (first) {
        arc_printf(writer->out, ",\"unlisted\":%zu", first);
    }
}

void arc_page_put_objects(arc_page_writer *writer, arc_page_objects *objects, const arcread_state *state,
                          const arcread_scene *before, const arcread_scene *scene, arcread_action action) {
    size_t count = arcread_state_objects(state, objects->of_state, ARC_MAX_OBJECTS);
    objects->now.count = 0;
    if (count) {
        put_of_state(writer, objects, state->game, count < ARC_MAX_OBJECTS ? count : ARC_MAX_OBJECTS, scene);
    } else if (scene) {
        put_of_scene(writer, objects, scene);
    }
    if (scene && scene->controlled >= 0) {
        arc_printf(writer->out, ",\"controlled\":%d", scene->controlled);
    }
    if (scene && scene->start == ARCREAD_START_NONE) {
        put_events(writer, before, scene, action);
    }
    put_splice(writer->out, &objects->before, &objects->now);
    objects->before = objects->now;
}
