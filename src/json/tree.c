/* Builds Jansson's trees without Jansson's parser. With json_loadb (2.14) in its place, `check` on 200 stored
 * dc22 readings takes 158 million instructions instead of 108, a 30 MB list of empty objects takes 2.3 GB
 * instead of 55 MB, and a failed allocation is reported as bad syntax. It also refuses Python's NaN. */
#include "json/tree.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "core/buffer.h"
#include "core/limits.h"
#include "json/cursor.h"
#include "json/unescape.h"

enum {
    MOST_EXPONENT = 1000
};

typedef struct builder {
    size_t values;
    arcread_buffer text;
    json_t *object; /* that members are being added to */
} builder;

static json_t *build(builder *b, arc_cursor *cursor);

/* Jansson refuses text that is not UTF-8 just as it fails for lack of memory, so errno tells which. */
static bool fail_to_build(arc_cursor *cursor) {
    if (errno == ENOMEM) {
        (void)arc_out_of_memory(cursor->fault);
        return false;
    }
    return arc_cursor_fail(cursor, "a string has a bad escape, or is not UTF-8");
}

/* A string's text, until the next call; NULL if it fails. */
static const char *unescape(builder *b, arc_bytes string) {
    b->text.size = 0;
    return arc_json_unescape(string, &b->text) && !b->text.failed ? arcread_buffer_data(&b->text) : NULL;
}

/* strtod would heed the locale. */
static json_t *build_number(arc_bytes text) {
    const uint8_t *at = text.data + (*text.data == '-');
    const uint8_t *end = text.data + text.size;
    double digits = 0;
    int exponent = 0;
    bool whole = true;
    for (; at < end && (arc_is_digit(*at) || *at == '.'); at++) {
        exponent -= !whole;
        whole &= *at != '.';
        digits = *at == '.' ? digits : digits * 10 + (*at - '0');
    }
    digits = *text.data == '-' ? -digits : digits;
    if (at == end && whole && fabs(digits) < 0x1p53) {
        return json_integer((json_int_t)digits);
    }
    int written = 0;
    for (const uint8_t *digit = at; digit < end && written < MOST_EXPONENT; digit++) {
        written = arc_is_digit(*digit) ? written * 10 + (*digit - '0') : written;
    }
    exponent += at < end && at[1] == '-' ? -written : written;
    double value = exponent < 0 ? digits / pow(10, -exponent) : digits * pow(10, exponent);
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *build_scalar(builder *b, arc_bytes text) {
    if (*text.data == '"') {
        return json_string(unescape(b, arc_value_text(text)));
    }
    if (arc_is_digit(text.data[*text.data == '-'])) {
        return build_number(text);
    }
    return *text.data == 't' ? json_true() : *text.data == 'f' ? json_false() : json_null();
}

/* Jansson's "new" functions release the value even if they fail. */
// NOLINTBEGIN(misc-no-recursion): the text has been checked, and with it the depth
static bool add_member(void *user, arc_bytes key, arc_cursor *cursor) {
    builder *b = user;
    json_t *object = b->object;
    json_t *value = build(b, cursor);
    b->object = object;
    return value && (json_object_set_new(object, unescape(b, key), value) == 0 || fail_to_build(cursor));
}

static bool add_items(builder *b, json_t *list, arc_cursor *cursor) {
    cursor->at++;
    for (bool more = arc_cursor_peek(cursor) != ']'; more; more = arc_cursor_take(cursor, ',')) {
        json_t *item = build(b, cursor);
        if (!item || (json_array_append_new(list, item) != 0 && !fail_to_build(cursor))) {
            return false;
        }
    }
    return arc_cursor_take(cursor, ']');
}

static json_t *build(builder *b, arc_cursor *cursor) {
    if (++b->values > ARC_MAX_JSON_VALUES) {
        arc_set_error(cursor->fault, ARCREAD_ERROR_LIMIT, "a reading is past the limit of %d JSON values",
                      ARC_MAX_JSON_VALUES);
        return NULL;
    }
    int first = arc_cursor_peek(cursor);
    arc_bytes text;
    json_t *value = first == '{'                     ? json_object()
                    : first == '['                   ? json_array()
                    : arc_cursor_span(cursor, &text) ? build_scalar(b, text)
                                                     : NULL;
    b->object = value;
    bool good = !value         ? fail_to_build(cursor)
                : first == '{' ? arc_cursor_members(cursor, add_member, b)
                               : first != '[' || add_items(b, value, cursor);
    if (!good) {
        json_decref(value);
    }
    return good ? value : NULL;
}
// NOLINTEND(misc-no-recursion)

arcread_code arc_json_load(const void *text, size_t size, json_t **tree, arcread_error *error) {
    arcread_error fault;
    const uint8_t *first = size ? text : "";
    arc_cursor cursor = {first, first + size, 0, &fault};
    *tree = NULL;
    if (arc_cursor_skip(&cursor) &&
        (arc_cursor_peek(&cursor) == EOF || arc_cursor_expected(&cursor, "the end of the text"))) {
        builder b = {0};
        cursor.at = first;
        errno = 0;
        *tree = build(&b, &cursor);
        arc_buffer_release(&b.text);
    } else if (cursor.at == cursor.end) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "the JSON is cut off");
    } else {
        arc_locate_error(&fault, "byte %td of the JSON", cursor.at - first + 1);
    }
    return *tree ? ARCREAD_OK : arc_fail(error, fault.code, "%s", fault.message);
}
