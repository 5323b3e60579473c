#include "accuracy/compare.h"

#include <stdlib.h>

#include "engine/game.h"
#include "json/out.h"

enum {
    FIELD_NAME_BYTES = 128
};

/* Texts that are equal just when the values that they stand for are. */
typedef struct texts {
    arcread_buffer bytes; /* each ended by a NUL */
    const char **sorted;
    size_t count;
} texts;

arc_tally *arc_score_field(arc_tallies *fields, const char *game, const char *field, bool right,
                           arcread_buffer *wrong) {
    char name[FIELD_NAME_BYTES];
    (void)snprintf(name, sizeof name, "%s%s%s", game, game[0] ? "." : "", field);
    arc_tally *row = arc_tally_of(fields, name);
    if (row) {
        ++*(right ? &row->right : &row->wrong);
    }
    if (!right) {
        arc_put(wrong, wrong->size ? ", " : "");
        arc_put(wrong, field);
    }
    return wrong->failed ? NULL : row;
}

/* A list of numbers is a place, so its order matters; any other list is a set. */
static bool is_set(const json_t *value) {
    return json_is_array(value) && !json_is_number(json_array_get(value, 0));
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool sort_texts(texts *list) {
    list->sorted = list->bytes.failed ? NULL : calloc(list->count + 1, sizeof *list->sorted);
    if (!list->sorted) {
        return false;
    }
    for (size_t n = 0, at = 0; n < list->count; at += strlen(list->sorted[n++]) + 1) {
        list->sorted[n] = list->bytes.data + at;
    }
    qsort(list->sorted, list->count, sizeof *list->sorted, compare_texts);
    return true;
}

static void release_texts(texts *list) {
    arc_buffer_release(&list->bytes);
    free(list->sorted);
}

static void put_value(arcread_buffer *out, json_t *value);

// NOLINTNEXTLINE(misc-no-recursion): the limit on nesting bounds the depth
static void add_text(texts *list, const char *key, json_t *value) {
    arc_json_string(&list->bytes, key);
    put_value(&list->bytes, value);
    arc_put_char(&list->bytes, '\0');
    list->count++;
}

// NOLINTNEXTLINE(misc-no-recursion)
static void put_unordered(arcread_buffer *out, json_t *value) {
    texts parts = {0};
    for (size_t n = 0; n < json_array_size(value); n++) {
        add_text(&parts, "", json_array_get(value, n));
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        add_text(&parts, json_object_iter_key(at), json_object_iter_value(at));
    }
    bool sorted = sort_texts(&parts);
    out->failed |= !sorted;
    for (size_t n = 0; sorted && n < parts.count; n++) {
        arc_put(out, parts.sorted[n]);
    }
    release_texts(&parts);
}

// NOLINTNEXTLINE(misc-no-recursion)
static void put_value(arcread_buffer *out, json_t *value) {
    arc_put_char(out, '(');
    if (json_is_number(value)) {
        arc_printf(out, "%.17g", json_number_value(value));
    } else if (json_is_string(value)) {
        arc_json_string(out, json_string_value(value));
    } else {
        arc_put_char(out, (char)(value ? 'a' + json_typeof(value) : '?'));
    }
    if (is_set(value) || json_is_object(value)) {
        put_unordered(out, value);
    }
    for (size_t n = 0; !is_set(value) && n < json_array_size(value); n++) {
        put_value(out, json_array_get(value, n));
    }
    arc_put_char(out, ')');
}

/* The objects in a field: a set's items, or the one place or thing that it names. */
static size_t count_objects(const json_t *value) {
    return is_set(value) ? json_array_size(value) : json_is_array(value) || json_is_object(value);
}

static bool list_items(texts *list, json_t *value) {
    if (!is_set(value)) {
        add_text(list, "whole", value);
    }
    for (size_t n = 0; is_set(value) && n < json_array_size(value); n++) {
        add_text(list, "", json_array_get(value, n));
    }
    return sort_texts(list);
}

/* How many items the two have in common, and whether they have no others. */
static bool match_items(json_t *got, json_t *wanted, size_t *common, bool *same) {
    texts a = {0};
    texts b = {0};
    bool good = list_items(&a, got) && list_items(&b, wanted);
    *common = 0;
    for (size_t i = 0, j = 0; good && i < a.count && j < b.count;) {
        int order = strcmp(a.sorted[i], b.sorted[j]);
        *common += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    *same = *common == a.count && *common == b.count;
    release_texts(&a);
    release_texts(&b);
    return good;
}

static bool score_value(arc_tallies *fields, const char *game, const char *field, json_t *got, json_t *wanted,
                        arcread_buffer *wrong) {
    size_t labelled = count_objects(wanted);
    size_t common = labelled;
    bool same = json_equal(got, wanted);
    if (!same && !match_items(got, wanted, &common, &same)) {
        return false;
    }
    arc_tally *row = arc_score_field(fields, game, field, same, wrong);
    if (row) {
        common = labelled ? common : 0;
        row->found += common;
        row->missed += labelled - common;
        row->false_found += count_objects(got) - common;
    }
    return row != NULL;
}

/* A reader may say more than its label does. */
// NOLINTNEXTLINE(misc-no-recursion)
static void keep_labelled(json_t *got, const json_t *label) {
    const json_t *example = json_array_get(label, 0);
    for (size_t n = 0; json_is_object(example) && n < json_array_size(got); n++) {
        keep_labelled(json_array_get(got, n), example);
    }
    for (void *at = json_is_object(label) ? json_object_iter(got) : NULL, *next; at; at = next) {
        const char *key = json_object_iter_key(at);
        next = json_object_iter_next(got, at);
        if (json_object_get(label, key)) {
            keep_labelled(json_object_iter_value(at), json_object_get(label, key));
        } else {
            json_object_del(got, key);
        }
    }
}

static bool forget_unsettled(const char *name, json_t *state, json_t *label) {
    const arc_game *game = NULL;
    if (arc_find_game(name, &game, NULL) != ARCREAD_OK) {
        return true; /* another parser may read games that arcread does not */
    }
    return game->reader->forget_unsettled(label) &&
           (!json_is_object(state) || game->reader->forget_unsettled(state));
}

bool arc_score_state(arc_tallies *fields, json_t *state, json_t *label, arcread_buffer *wrong) {
    const char *game = json_string_value(json_object_get(label, "game"));
    game = game ? game : "";
    keep_labelled(state, label);
    bool good = forget_unsettled(game, state, label);
    for (void *at = json_object_iter(label); good && at; at = json_object_iter_next(label, at)) {
        const char *field = json_object_iter_key(at);
        good = score_value(fields, game, field, json_object_get(state, field), json_object_iter_value(at),
                           wrong);
    }
    return good;
}
