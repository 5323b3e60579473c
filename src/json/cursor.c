#include "json/cursor.h"

#include <string.h>

#include "core/limits.h"

bool arc_cursor_expected(arc_cursor *cursor, const char *what) {
    int found = arc_cursor_peek(cursor);
    if (found > ' ' && found <= '~') {
        return arc_cursor_fail(cursor, "expected %s, found '%c'", what, found);
    }
    return arc_cursor_fail(cursor, "expected %s, found the byte 0x%02x", what, (uint8_t)found);
}

/* The first byte that may be a quote, a backslash or a control character. Eight are tried at a time:
 * subtracting n from a byte under 128 sets its top bit just when it is less than n. */
static const uint8_t *skip_plain_text(const uint8_t *at, const uint8_t *end) {
    const uint64_t in_each_byte = UINT64_MAX / UINT8_MAX;
    const uint64_t top_bits = in_each_byte << 7;
    for (uint64_t bytes; (size_t)(end - at) >= sizeof bytes; at += sizeof bytes) {
        memcpy(&bytes, at, sizeof bytes);
        uint64_t up_to_quote = bytes - in_each_byte * ('"' + 1);
        uint64_t backslashes = (bytes ^ in_each_byte * '\\') - in_each_byte;
        uint64_t stops = (up_to_quote | backslashes) & ~bytes & top_bits;
        if (stops) {
            return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? at + __builtin_ctzll(stops) / 8 : at;
        }
    }
    return at;
}

static inline bool skip_string(arc_cursor *cursor) {
    const uint8_t *at = skip_plain_text(cursor->at + 1, cursor->end);
    while (at < cursor->end && *at != '"' && *at != '\n' && *at != '\0') {
        at = skip_plain_text(at + (*at == '\\' && at + 1 < cursor->end ? 2 : 1), cursor->end);
    }
    cursor->at = at;
    if (at == cursor->end || *at != '"') {
        return arc_cursor_fail(cursor, "a string is not closed");
    }
    cursor->at++;
    return true;
}

static bool take_one_of(arc_cursor *cursor, int one, int other) {
    bool there = cursor->at < cursor->end && (*cursor->at == one || *cursor->at == other);
    cursor->at += there;
    return there;
}

static arc_bytes take_digits(arc_cursor *cursor) {
    const uint8_t *first = cursor->at;
    while (cursor->at < cursor->end && arc_is_digit(*cursor->at)) {
        cursor->at++;
    }
    return (arc_bytes){first, (size_t)(cursor->at - first)};
}

static bool skip_digits(arc_cursor *cursor) {
    return take_digits(cursor).size || arc_cursor_expected(cursor, "a digit");
}

static bool skip_number(arc_cursor *cursor) {
    if (!take_one_of(cursor, '0', '0') && !skip_digits(cursor)) {
        return false;
    }
    if (take_one_of(cursor, '.', '.') && !skip_digits(cursor)) {
        return false;
    }
    if (!take_one_of(cursor, 'e', 'E')) {
        return true;
    }
    take_one_of(cursor, '+', '-');
    return skip_digits(cursor);
}

/* The last two are not JSON, but Python writes them. */
static bool skip_word(arc_cursor *cursor) {
    static const char *const words[] = {"null", "false", "true", "NaN", "Infinity"};
    size_t left = (size_t)(cursor->end - cursor->at);
    for (size_t n = 0; n < ARC_COUNT(words); n++) {
        if (left && *cursor->at != (uint8_t)words[n][0]) {
            continue;
        }
        size_t length = strlen(words[n]);
        size_t there = length < left ? length : left;
        if (memcmp(cursor->at, words[n], there) == 0) {
            cursor->at += there;
            return there == length || arc_cursor_expected(cursor, words[n]);
        }
    }
    return arc_cursor_expected(cursor, "a JSON value");
}

static bool descend(arc_cursor *cursor) {
    if (++cursor->depth > ARC_MAX_NESTING) {
        arc_set_error(cursor->fault, ARCREAD_ERROR_LIMIT, "JSON is nested past the limit of %d levels",
                      ARC_MAX_NESTING);
        return false;
    }
    cursor->at++;
    return true;
}

// NOLINTBEGIN(misc-no-recursion): descend() bounds the depth
bool arc_cursor_items(arc_cursor *cursor, arc_item_function item, void *user) {
    if (!descend(cursor)) {
        return false;
    }
    for (bool more = arc_cursor_peek(cursor) != ']'; more; more = arc_cursor_take(cursor, ',')) {
        if (!(item ? item(user, cursor) : arc_cursor_skip(cursor))) {
            return false;
        }
    }
    cursor->depth--;
    return arc_cursor_take(cursor, ']') || arc_cursor_expected(cursor, "',' or ']'");
}

bool arc_cursor_members(arc_cursor *cursor, arc_member_function member, void *user) {
    if (!descend(cursor)) {
        return false;
    }
    for (bool more = arc_cursor_peek(cursor) != '}'; more; more = arc_cursor_take(cursor, ',')) {
        if (arc_cursor_peek(cursor) != '"') {
            return arc_cursor_expected(cursor, "a key in double quotes");
        }
        const uint8_t *first = cursor->at + 1;
        if (!skip_string(cursor)) {
            return false;
        }
        const arc_bytes key = {first, (size_t)(cursor->at - 1 - first)};
        if (!arc_cursor_take(cursor, ':')) {
            return arc_cursor_expected(cursor, "':'");
        }
        if (!member(user, key, cursor)) {
            return false;
        }
    }
    cursor->depth--;
    return arc_cursor_take(cursor, '}') || arc_cursor_expected(cursor, "',' or '}'");
}

static bool skip_member(void *user, arc_bytes key, arc_cursor *cursor) {
    (void)user;
    (void)key;
    return arc_cursor_skip(cursor);
}

bool arc_cursor_skip(arc_cursor *cursor) {
    switch (arc_cursor_peek(cursor)) {
    case '{':
        return arc_cursor_members(cursor, skip_member, NULL);
    case '[':
        return arc_cursor_items(cursor, NULL, NULL);
    case '"':
        return skip_string(cursor);
    default:
        take_one_of(cursor, '-', '-');
        return cursor->at < cursor->end && arc_is_digit(*cursor->at) ? skip_number(cursor)
                                                                     : skip_word(cursor);
    }
}
// NOLINTEND(misc-no-recursion)

bool arc_cursor_span(arc_cursor *cursor, arc_bytes *value) {
    arc_cursor_peek(cursor);
    value->data = cursor->at;
    bool good = arc_cursor_skip(cursor);
    value->size = (size_t)(cursor->at - value->data);
    return good;
}

int arc_cursor_list_depth(arc_cursor cursor, int *first) {
    int depth = 0;
    while (depth < ARC_MAX_NESTING && arc_cursor_take(&cursor, '[')) {
        depth++;
    }
    *first = arc_cursor_peek(&cursor);
    return depth;
}

bool arc_value_is(arc_bytes value, int first_byte) {
    return value.size && value.data[0] == first_byte;
}

arc_bytes arc_value_text(arc_bytes value) {
    return arc_value_is(value, '"') ? (arc_bytes){value.data + 1, value.size - 2} : (arc_bytes){0};
}

/* Writes the first `count` of `digits` after `value`, with zeros for those that are missing. -1 past `most`.
 */
static int append_digits(int value, arc_bytes digits, size_t count, int most) {
    for (size_t n = 0; n < count && value >= 0; n++) {
        value = value * 10 + (n < digits.size ? digits.data[n] - '0' : 0);
        value = value <= most ? value : -1;
    }
    return value;
}

/* 1.50e+01 is read by moving the point: the exponent says how many digits of the fraction join the whole
 * part (15), and the digits that are left must be zeros. */
int arc_value_number(arc_bytes value, int most) {
    enum {
        MOST_EXPONENT = 9
    };
    const arc_bytes text = arc_value_is(value, '"') ? arc_value_text(value) : value;
    if (!text.size) {
        return -1;
    }
    arc_cursor cursor = arc_cursor_on(text, NULL);
    const arc_bytes whole = take_digits(&cursor);
    take_one_of(&cursor, '.', '.');
    const arc_bytes fraction = take_digits(&cursor);
    int exponent = 0;
    if (take_one_of(&cursor, 'e', 'E')) {
        take_one_of(&cursor, '+', '+');
        const arc_bytes digits = take_digits(&cursor);
        exponent = digits.size ? append_digits(0, digits, digits.size, MOST_EXPONENT) : -1;
    }
    if (!whole.size || exponent < 0 || cursor.at != cursor.end) {
        return -1;
    }
    for (size_t n = (size_t)exponent; n < fraction.size; n++) {
        if (fraction.data[n] != '0') {
            return -1;
        }
    }
    return append_digits(append_digits(0, whole, whole.size, most), fraction, (size_t)exponent, most);
}

typedef struct search {
    const char *const *keys;
    arc_bytes *values;
    size_t count;
} search;

static bool look_at_member(void *user, arc_bytes key, arc_cursor *cursor) {
    const search *wanted = user;
    for (size_t n = 0; n < wanted->count; n++) {
        if (arc_value_is(key, wanted->keys[n][0]) && arc_bytes_equal(key, wanted->keys[n])) {
            return arc_cursor_span(cursor, &wanted->values[n]);
        }
    }
    return arc_cursor_skip(cursor);
}

void arc_value_members(arc_bytes object, const char *const *keys, arc_bytes *values, size_t count) {
    for (size_t n = 0; n < count; n++) {
        values[n] = (arc_bytes){0};
    }
    if (arc_value_is(object, '{')) {
        arc_cursor cursor = arc_cursor_on(object, NULL);
        arc_cursor_members(&cursor, look_at_member, &(search){keys, values, count});
    }
}
