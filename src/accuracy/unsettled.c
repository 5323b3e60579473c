/* A game says what is unsettled in one state, and that depends on where the player is. A reading with the
 * player in the wrong place must not get further faults from it. */
#include "accuracy/unsettled.h"

#include "accuracy/values.h"
#include "engine/game.h"

typedef bool (*forget_function)(json_t *json);

/* Drops from `side` what would be unsettled if it had this value. A game that moves the value elsewhere
 * instead has nothing to drop. */
static bool forget_given(forget_function forget, json_t *side, const char *key, json_t *value) {
    json_t *trial = json_deep_copy(side);
    bool good = trial && json_object_set_new(trial, key, json_deep_copy(value)) == 0 && forget(trial);
    if (good && json_equal(json_object_get(trial, key), value)) {
        json_object_del(trial, key);
        good = json_object_update_existing(side, trial) == 0;
    }
    json_decref(trial);
    return good;
}

/* Leaves out of `side` the same things as were left out of `other`. */
static bool forget_as_in(forget_function forget, json_t *side, json_t *other) {
    bool good = true;
    for (void *at = json_object_iter(other); good && at; at = json_object_iter_next(other, at)) {
        const char *key = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        bool is_place = json_is_array(value) && !arc_is_set(value);
        if (is_place && !json_equal(json_object_get(side, key), value)) {
            good = forget_given(forget, side, key, value);
        }
    }
    return good;
}

static bool count_wrong_fields(json_t *state, json_t *label, size_t *count) {
    bool good = true;
    *count = 0;
    for (void *at = json_object_iter(label); good && at; at = json_object_iter_next(label, at)) {
        bool same = false;
        good = arc_same_value(json_object_get(state, json_object_iter_key(at)), json_object_iter_value(at),
                              &same);
        *count += !same;
    }
    return good;
}

/* Keeps the two as they were written if that leaves fewer fields wrong. */
static bool forget_in_both(forget_function forget, json_t *state, json_t *label) {
    json_t *fair_state = json_deep_copy(state);
    json_t *fair_label = json_deep_copy(label);
    size_t before = 0;
    size_t after = 0;
    bool good = fair_state && fair_label && forget(fair_state) && forget(fair_label) &&
                forget_as_in(forget, fair_state, fair_label) &&
                forget_as_in(forget, fair_label, fair_state) && count_wrong_fields(state, label, &before) &&
                count_wrong_fields(fair_state, fair_label, &after);
    if (good && after <= before) {
        good = json_object_update(state, fair_state) == 0 && json_object_update(label, fair_label) == 0;
    }
    json_decref(fair_state);
    json_decref(fair_label);
    return good;
}

bool arc_forget_unsettled(const char *game, json_t *state, json_t *label) {
    const arc_game *known = NULL;
    if (arc_find_game(game, &known, NULL) != ARCREAD_OK || !known->reader->forget_unsettled) {
        return true; /* another parser may read games that arcread does not */
    }
    forget_function forget = known->reader->forget_unsettled;
    if (!json_is_object(state)) {
        return forget(label);
    }
    return json_equal(state, label) ? forget(state) && forget(label) : forget_in_both(forget, state, label);
}
