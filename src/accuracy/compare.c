#include "accuracy/compare.h"

#include <stdlib.h>

#include "accuracy/differences.h"
#include "accuracy/unsettled.h"
#include "accuracy/values.h"

/* The objects in a field: a set's items, or the one place or thing that it names. */
static size_t count_objects(const json_t *value) {
    return arc_is_set(value) ? json_array_size(value) : json_is_array(value) || json_is_object(value);
}

/* Of two values that differ. False if memory ran out. */
static bool count_common_objects(json_t *got, json_t *expected, size_t *common) {
    *common = 0;
    if (!arc_is_set(got) || !arc_is_set(expected)) {
        return true;
    }
    size_t count = json_array_size(got);
    bool *matched = calloc(count + json_array_size(expected) + 1, sizeof(bool));
    bool good = matched && arc_match_items(got, expected, matched, matched + count);
    for (size_t n = 0; good && n < count; n++) {
        *common += matched[n];
    }
    free(matched);
    return good;
}

static bool score_field(arc_miss *miss, const char *game, const char *field, json_t *got, json_t *expected,
                        bool *same) {
    size_t labelled = count_objects(expected);
    size_t common = labelled;
    bool good =
        arc_same_value(got, expected, same) && (*same || count_common_objects(got, expected, &common));
    arc_tally *row = good ? arc_tally_field(miss, game, field, *same) : NULL;
    if (row) {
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

bool arc_score_state(arc_miss *miss, json_t *state, json_t *label) {
    json_t *name = json_incref(json_object_get(label, "game")); /* the label's values may be replaced */
    const char *game = json_string_value(name);
    const char *game_read = json_string_value(json_object_get(state, "game"));
    game = game ? game : "";
    bool other_game = game[0] && game_read && strcmp(game, game_read) != 0;
    keep_labelled(state, label);
    bool good = arc_forget_unsettled(game, state, label);
    for (void *at = json_object_iter(label); good && at; at = json_object_iter_next(label, at)) {
        const char *field = json_object_iter_key(at);
        json_t *got = json_object_get(state, field);
        json_t *expected = json_object_iter_value(at);
        bool same = false;
        good = score_field(miss, game, field, got, expected, &same);
        /* No state, or another game's, is one cause, and not one for each field. */
        if (good && !same && json_is_object(state) && (!other_game || strcmp(field, "game") == 0)) {
            good = arc_note_differences(miss, game, field, got, expected);
        }
    }
    json_decref(name);
    return good;
}
