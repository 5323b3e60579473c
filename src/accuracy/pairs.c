#include "accuracy/pairs.h"

#include <string.h>

enum {
    PLACE_WEIGHT = 4,       /* two objects in one place are more alike than two that face one way */
    MOST_COMPARISONS = 4096 /* for one pair; past that the objects are missing and extra */
};

static bool differs_only_in(const char *key, json_t *got, json_t *expected) {
    bool alike = json_is_object(got) && json_object_get(expected, key);
    for (void *at = json_object_iter(expected); alike && at; at = json_object_iter_next(expected, at)) {
        const char *name = json_object_iter_key(at);
        alike = strcmp(name, key) == 0 || json_equal(json_object_get(got, name), json_object_iter_value(at));
    }
    return alike;
}

/* Looks first at the same place in the other list, since a parser is likely to keep the order. */
static bool find_twin(const arc_pairing *sets, const char *key, size_t e, size_t *got_at) {
    size_t count = json_array_size(sets->got);
    for (size_t n = 0; !sets->expected_used[e] && n < count; n++) {
        *got_at = (e + n) % count;
        if (!sets->got_used[*got_at] &&
            differs_only_in(key, json_array_get(sets->got, *got_at), json_array_get(sets->expected, e))) {
            return true;
        }
    }
    return false;
}

/* How many pairs would differ in this key alone. `sets` is small enough for MOST_COMPARISONS. */
static size_t count_twins(arc_pairing sets, const char *key) {
    bool used[MOST_COMPARISONS];
    sets.got_used = memcpy(used, sets.got_used, json_array_size(sets.got) * sizeof *used);
    size_t count = 0;
    for (size_t e = 0, g = 0; e < json_array_size(sets.expected); e++) {
        if (find_twin(&sets, key, e, &g)) {
            used[g] = true;
            count++;
        }
    }
    return count;
}

/* The key whose being wrong explains the most objects, or NULL. In a tie, objects keep their places. */
static const char *likeliest_fault(const arc_pairing *sets) {
    json_t *example = json_array_get(sets->expected, 0);
    const char *key = NULL;
    size_t best = 0;
    for (void *at = json_object_iter(example); at; at = json_object_iter_next(example, at)) {
        size_t count = count_twins(*sets, json_object_iter_key(at));
        if (count > best || (count && count == best && json_is_array(json_object_get(example, key)))) {
            best = count;
            key = json_object_iter_key(at);
        }
    }
    return key;
}

static bool next_twins(const arc_pairing *sets, size_t *got_at, size_t *expected_at) {
    for (*expected_at = 0; sets->key && *expected_at < json_array_size(sets->expected); ++*expected_at) {
        if (find_twin(sets, sets->key, *expected_at, got_at)) {
            return true;
        }
    }
    return false;
}

/* 0 unless both are objects. */
static int likeness(json_t *got, json_t *expected) {
    int sum = json_is_object(got) && json_is_object(expected);
    for (void *at = json_object_iter(expected); sum && at; at = json_object_iter_next(expected, at)) {
        const json_t *value = json_object_iter_value(at);
        if (json_equal(json_object_get(got, json_object_iter_key(at)), value)) {
            sum += json_is_array(value) ? PLACE_WEIGHT : 1;
        }
    }
    return sum;
}

static bool likest_pair(const arc_pairing *sets, size_t *got_at, size_t *expected_at) {
    int best = 0;
    for (size_t e = 0; e < json_array_size(sets->expected); e++) {
        json_t *expected = json_array_get(sets->expected, e);
        for (size_t g = 0; !sets->expected_used[e] && g < json_array_size(sets->got); g++) {
            int alike = sets->got_used[g] ? 0 : likeness(json_array_get(sets->got, g), expected);
            if (alike > best) {
                best = alike;
                *got_at = g;
                *expected_at = e;
            }
        }
    }
    return best > 0;
}

bool arc_next_pair(arc_pairing *sets, size_t *got_at, size_t *expected_at) {
    size_t comparisons = json_array_size(sets->got) * json_array_size(sets->expected);
    if (!comparisons || comparisons > MOST_COMPARISONS) {
        return false;
    }
    bool found = next_twins(sets, got_at, expected_at);
    if (!found) {
        sets->key = likeliest_fault(sets);
        found = next_twins(sets, got_at, expected_at) || likest_pair(sets, got_at, expected_at);
    }
    if (found) {
        sets->got_used[*got_at] = sets->expected_used[*expected_at] = true;
    }
    return found;
}
