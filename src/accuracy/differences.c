#include "accuracy/differences.h"

#include <stdlib.h>

#include "accuracy/pairs.h"
#include "accuracy/values.h"

enum {
    NAME_BYTES = 160
};

/* Where in a state two values are being compared. */
typedef struct position {
    arc_miss *miss;
    char cause[NAME_BYTES], path[NAME_BYTES];
    json_t *expected_object, *got_object; /* the outermost that hold the values */
} position;

static void extend(char name[NAME_BYTES], const char *separator, const char *text) {
    size_t length = strlen(name);
    (void)snprintf(name + length, NAME_BYTES - length, "%s%s", separator, text);
}

static position at_key(position at, const char *key) {
    extend(at.cause, at.cause[0] ? "." : "", key);
    extend(at.path, at.path[0] ? "." : "", key);
    return at;
}

static position at_item(position at, size_t n) {
    char subscript[sizeof "[18446744073709551615]"];
    (void)snprintf(subscript, sizeof subscript, "[%zu]", n);
    extend(at.path, "", subscript);
    return at;
}

static position within(position at, json_t *got, json_t *expected) {
    if (!at.expected_object && !at.got_object) {
        at.expected_object = expected;
        at.got_object = got;
    }
    return at;
}

static bool note(position at, const char *how, json_t *got, json_t *expected) {
    at = within(at, got, expected);
    extend(at.cause, "", how);
    return arc_tally_difference(
        at.miss, &(arc_difference){at.cause, at.path, expected, got, at.expected_object, at.got_object});
}

static bool compare(position at, json_t *got, json_t *expected);

/* Equal items are set aside. Of the rest, like objects are taken for the same one, read wrongly. */
// NOLINTNEXTLINE(misc-no-recursion): the limit on nesting bounds the depth
static bool compare_sets(position at, json_t *got, json_t *expected) {
    size_t got_count = json_array_size(got);
    size_t expected_count = json_array_size(expected);
    bool *got_used = calloc(got_count + expected_count + 1, sizeof(bool));
    bool *expected_used = got_used ? got_used + got_count : NULL;
    bool good = got_used && arc_match_items(got, expected, got_used, expected_used);
    size_t g = 0;
    size_t e = 0;
    arc_pairing sets = {got, expected, got_used, expected_used, NULL};
    while (good && arc_next_pair(&sets, &g, &e)) {
        position item = at_item(at, e);
        extend(item.cause, "", "[]");
        good = compare(item, json_array_get(got, g), json_array_get(expected, e));
    }
    for (e = 0; good && e < expected_count; e++) {
        good = expected_used[e] || note(at_item(at, e), ": missing", NULL, json_array_get(expected, e));
    }
    for (g = 0; good && g < got_count; g++) {
        good = got_used[g] || note(at, ": extra", json_array_get(got, g), NULL);
    }
    free(got_used);
    return good;
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool compare(position at, json_t *got, json_t *expected) {
    if (arc_is_set(got) && arc_is_set(expected)) {
        return compare_sets(at, got, expected);
    }
    if (!json_is_object(got) || !json_is_object(expected)) {
        bool same;
        return arc_same_value(got, expected, &same) && (same || note(at, "", got, expected));
    }
    at = within(at, got, expected);
    bool good = true;
    for (void *member = json_object_iter(expected); good && member;
         member = json_object_iter_next(expected, member)) {
        const char *key = json_object_iter_key(member);
        good = compare(at_key(at, key), json_object_get(got, key), json_object_iter_value(member));
    }
    return good;
}

bool arc_note_differences(arc_miss *miss, const char *game, const char *field, json_t *got,
                          json_t *expected) {
    position at = {.miss = miss};
    extend(at.cause, "", game);
    at = at_key(at, field);
    size_t before = miss->differences.size;
    /* Values that differ only in what the parts do not show, such as a further key, are given whole. */
    return compare(at, got, expected) && (miss->differences.size > before || note(at, "", got, expected));
}
