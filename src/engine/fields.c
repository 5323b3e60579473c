#include "engine/fields.h"

static int load(const void *value, size_t size, int n) {
    return size == 1 ? ((const uint8_t *)value)[n] : ((const int *)value)[n];
}

static void store(void *value, size_t size, int n, int number) {
    if (size == 1) {
        ((uint8_t *)value)[n] = (uint8_t)number;
    } else {
        ((int *)value)[n] = number;
    }
}

static void put_int(const void *value, arc_json_sink to) {
    arc_put_int(to.out, load(value, to.field->size, 0));
}

static arcread_code take_int(const json_t *json, void *value, arc_json_source from) {
    int number = 0;
    ARC_TRY(arc_json_get_int(json, from.field->key, from.field->low, from.field->high, &number, from.error));
    store(value, from.field->size, 0, number);
    return ARCREAD_OK;
}

static void put_name(const void *value, arc_json_sink to) {
    arc_json_string(to.out, to.field->names[load(value, to.field->size, 0)]);
}

static arcread_code take_name(const json_t *json, void *value, arc_json_source from) {
    int n = 0;
    ARC_TRY(arc_json_get_name(json, from.field->key, from.field->names + from.field->low,
                              (size_t)from.field->high + 1 - from.field->low, &n, from.error));
    store(value, from.field->size, 0, from.field->low + n);
    return ARCREAD_OK;
}

static void put_bool(const void *value, arc_json_sink to) {
    arc_json_bool(to.out, *(const bool *)value);
}

static arcread_code take_bool(const json_t *json, void *value, arc_json_source from) {
    return arc_json_get_bool(json, from.field->key, value, from.error);
}

void arc_put_pair(const void *value, arc_json_sink to) {
    if (load(value, to.field->size / 2, 0) < 0) {
        arc_put(to.out, "null");
    } else {
        arc_json_pair(to.out, load(value, to.field->size / 2, 0), load(value, to.field->size / 2, 1));
    }
}

static arcread_code take_pair(const json_t *json, void *value, arc_json_source from) {
    int pair[2] = {-1, -1};
    if (from.field->type != &arc_pair_or_null_field || !arc_json_is_absent(json)) {
        ARC_TRY(
            arc_json_get_ints(json, from.field->key, from.field->low, from.field->high, pair, 2, from.error));
    }
    store(value, from.field->size / 2, 0, pair[0]);
    store(value, from.field->size / 2, 1, pair[1]);
    return ARCREAD_OK;
}

const arc_field_type arc_int_field = {put_int, take_int};
const arc_field_type arc_name_field = {put_name, take_name};
const arc_field_type arc_bool_field = {put_bool, take_bool};
const arc_field_type arc_pair_field = {arc_put_pair, take_pair};
const arc_field_type arc_pair_or_null_field = {arc_put_pair, take_pair};

static inline void put_field(const arc_field *field, const void *record, arc_json_sink to) {
    char *room =
        to.drawable || !(field->flags & ARC_DRAWING) ? arc_buffer_room(to.out, sizeof field->label) : NULL;
    if (room) {
        memcpy(room, field->label, sizeof field->label); /* a fixed size is copied without a call */
        to.out->size += field->label_size;
        to.field = field;
        field->type->put((const char *)record + field->offset, to);
    }
}

void arc_put_record(const arc_field *fields, const void *record, arc_json_sink to) {
    const size_t first_comma = to.out->size;
    for (const arc_field *field = fields; field->key; field++) {
        put_field(field, record, to);
    }
    arc_put_char(to.out, '}');
    if (!to.out->failed) {
        to.out->data[first_comma] = '{';
    }
}

void arc_put_state(const arcread_state *state, arcread_buffer *out) {
    arc_put(out, "{\"game\":");
    arc_json_string(out, state->game->name);
    for (const arc_field *field = state->game->reader->fields; field->key; field++) {
        put_field(field, state->shown, (arc_json_sink){field, out, state->drawable});
    }
    arc_put_char(out, '}');
}

arcread_code arc_refuse_field(const char *wanted, arc_json_source from) {
    return arc_fail(from.error, ARCREAD_ERROR_FORMAT, "\"%s\" must be %s", from.field->key, wanted);
}

arcread_code arc_take_field(const arc_field *field, const json_t *json, void *value, arc_json_source from) {
    from.field = field;
    const bool derived = field->flags & ARC_DERIVED && from.state->drawable;
    if ((field->flags & ARC_DRAWING && !from.state->drawable) ||
        (field->flags & ARC_OPTIONAL && arc_json_is_absent(json)) || (derived && !json_is_array(json))) {
        return ARCREAD_OK;
    }
    if (!field->most) {
        return field->type->take(json, value, from);
    }
    ARC_TRY(arc_json_need_list(json, field->key, field->most, from.error));
    for (size_t n = 0; n < json_array_size(json) && !derived; n++) {
        const arcread_code code = field->type->take(json_array_get(json, n), value, from);
        if (code != ARCREAD_OK) {
            arc_locate_error(from.error, "%s[%zu]", field->key, n);
            return code;
        }
    }
    return ARCREAD_OK;
}

arcread_code arc_take_record(const arc_field *fields, const json_t *json, void *record,
                             arc_json_source from) {
    for (unsigned last = 0; last <= ARC_TAKEN_LAST; last += ARC_TAKEN_LAST) {
        for (const arc_field *field = fields; field->key; field++) {
            if ((field->flags & ARC_TAKEN_LAST) == last) {
                ARC_TRY(arc_take_field(field, json_object_get(json, field->key),
                                       (char *)record + field->offset, from));
            }
        }
    }
    return ARCREAD_OK;
}

arcread_code arc_take_state(const json_t *json, arcread_state *state, arcread_error *error) {
    const arc_game_reader *reader = state->game->reader;
    state->drawable = true;
    for (const arc_field *field = reader->fields; field->key; field++) {
        state->drawable &= !(field->flags & ARC_MAKES_DRAWABLE) || json_object_get(json, field->key);
    }
    memset(state->shown, 0, reader->shown_size);
    ARC_TRY(arc_take_record(reader->fields, json, state->shown, (arc_json_source){NULL, state, error}));
    if (reader->complete) {
        reader->complete(state);
    }
    return ARCREAD_OK;
}
