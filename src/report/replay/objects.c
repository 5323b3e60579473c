#include "report/replay/objects.h"

#include "engine/words.h"
#include "json/out.h"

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

void arc_page_put_objects(arc_page_writer *writer, arc_page_objects *objects, const arcread_state *state) {
    size_t count = arcread_state_objects(state, objects->of_state, ARC_MAX_OBJECTS);
    objects->now.count = count < ARC_MAX_OBJECTS ? count : ARC_MAX_OBJECTS;
    for (size_t n = 0; n < objects->now.count; n++) {
        objects->now.at[n] = pool_state_object(writer, state->game, &objects->of_state[n], -1);
    }
    put_splice(writer->out, &objects->before, &objects->now);
    objects->before = objects->now;
}
