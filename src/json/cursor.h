/* Walking JSON text without building a tree. Whatever is passed over is still checked. */
#ifndef ARC_JSON_CURSOR_H
#define ARC_JSON_CURSOR_H

#include <stdio.h>

#include "core/bytes.h"
#include "core/error.h"

/* A function that returns false has set `fault`, and left `at` at the place: `end` if the text ran out. */
typedef struct arc_cursor {
    const uint8_t *at, *end;
    int depth;
    arcread_error *fault;
} arc_cursor;

/* `fault` may be NULL. */
static inline arc_cursor arc_cursor_on(arc_bytes text, arcread_error *fault) {
    return (arc_cursor){text.data, text.data + text.size, 0, fault};
}

#define arc_cursor_fail(cursor, ...)                                                                         \
    (arc_set_error((cursor)->fault, ARCREAD_ERROR_FORMAT, __VA_ARGS__), false)

static inline bool arc_is_blank(int c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

static inline bool arc_is_digit(int c) {
    return c >= '0' && c <= '9';
}

/* Pasted JSON comes with lines of comment, or in a Markdown fence. */
static inline bool arc_begins_comment(int c) {
    return c == '#' || c == '/' || c == '`';
}

/* Passes over blanks and gives the next byte, or EOF. */
static inline int arc_cursor_peek(arc_cursor *cursor) {
    const uint8_t *at = cursor->at;
    while (at < cursor->end && *at <= ' ' && arc_is_blank(*at)) {
        at++;
    }
    cursor->at = at;
    return at < cursor->end ? *at : EOF;
}

static inline bool arc_cursor_take(arc_cursor *cursor, int c) {
    bool there = arc_cursor_peek(cursor) == c;
    cursor->at += there;
    return there;
}

/* Fails with "expected WHAT", and what is there instead. */
bool arc_cursor_expected(arc_cursor *cursor, const char *what);
bool arc_cursor_skip(arc_cursor *cursor);
/* Skips a value, and gives its text. */
bool arc_cursor_span(arc_cursor *cursor, arc_bytes *value);
/* How many lists open in a row here; `first` is the byte after them. Does not move. */
int arc_cursor_list_depth(arc_cursor cursor, int *first);

/* Must move past the value. `key` is without its quotes. */
typedef bool (*arc_member_function)(void *user, arc_bytes key, arc_cursor *cursor);
bool arc_cursor_members(arc_cursor *cursor, arc_member_function member, void *user);
/* Likewise for a list. A NULL function skips each item. */
typedef bool (*arc_item_function)(void *user, arc_cursor *cursor);
bool arc_cursor_items(arc_cursor *cursor, arc_item_function item, void *user);

/* These take the text of a value that has been checked, or no bytes for a missing one. */
bool arc_value_is(arc_bytes value, int first_byte);
/* A string without its quotes; no bytes for anything else. */
arc_bytes arc_value_text(arc_bytes value);
/* A whole number from 0 to `most`, however it is written (3, 3.0, 3e+00, "3"); otherwise -1. */
int arc_value_number(arc_bytes value, int most);
/* The values of `count` keys of an object, in one pass. */
void arc_value_members(arc_bytes object, const char *const *keys, arc_bytes *values, size_t count);

#endif
