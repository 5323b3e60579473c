#include "engine/fields.h"

#include <stdlib.h>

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

enum {
    MOST_KEPT_FIELDS = 32,
    MOST_KEPT_BYTES = 16 << 10
};

/* The last state that was written to a buffer. Few of its fields differ from the next one's, and the text of
 * the others is copied. */
struct arc_last_state {
    const arc_game *game; /* NULL if there is none */
    bool drawable;
    size_t starts[MOST_KEPT_FIELDS + 1]; /* of each field's text, and then its end */
    unsigned char shown[ARC_SHOWN_BYTES];
    char text[MOST_KEPT_BYTES];
};

static bool is_unchanged(const arc_field *field, const unsigned char *shown, const unsigned char *last) {
    return memcmp(shown + field->offset, last + field->offset, field->size) == 0 &&
           (!field->count_offset ||
            memcmp(shown + field->count_offset, last + field->count_offset, sizeof(int)) == 0);
}

/* Returns how many fields there are. `last` may be NULL. */
static size_t put_fields(const arcread_state *state, struct arc_last_state *last, arcread_buffer *out) {
    const arc_field *fields = state->game->reader->fields;
    const bool known = last && last->game == state->game && last->drawable == state->drawable;
    const size_t base = out->size;
    size_t from = 0; /* the old text from here to the present field is still to be copied */
    size_t n = 0;
    for (;; n++) {
        const size_t to = known ? last->starts[n] : 0;
        if (last && n <= MOST_KEPT_FIELDS) {
            last->starts[n] = out->size - base + to - from;
        }
        if (fields[n].key && known && is_unchanged(&fields[n], state->shown, last->shown)) {
            continue;
        }
        if (to > from) {
            arc_put_bytes(out, last->text + from, to - from);
        }
        if (!fields[n].key) {
            return n;
        }
        put_field(&fields[n], state->shown, (arc_json_sink){NULL, out, state->drawable});
        from = known ? last->starts[n + 1] : 0;
    }
}

void arc_put_state(const arcread_state *state, arcread_buffer *out) {
    /* Without memory for it, every field is written afresh. */
    if (!out->last_state && (out->last_state = malloc(sizeof *out->last_state))) {
        out->last_state->game = NULL;
    }
    struct arc_last_state *last = out->last_state;
    arc_put(out, "{\"game\":\"");
    arc_put(out, state->game->name);
    arc_put_char(out, '"');
    const size_t base = out->size;
    const size_t count = put_fields(state, last, out);
    if (last) {
        const bool fits = !out->failed && count <= MOST_KEPT_FIELDS && out->size - base <= sizeof last->text;
        last->game = fits ? state->game : NULL;
        last->drawable = state->drawable;
        if (fits) {
            memcpy(last->shown, state->shown, state->game->reader->shown_size);
            memcpy(last->text, out->data + base, out->size - base);
        }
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
