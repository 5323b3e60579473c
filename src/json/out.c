#include "json/out.h"

size_t arc_multibyte_length(const unsigned char *at) {
    if (at[0] < 0xc2 || at[0] > 0xf4) {
        return 0;
    }
    size_t length = at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4;
    unsigned low = at[0] == 0xe0 ? 0xa0 : at[0] == 0xf0 ? 0x90 : 0x80; /* no overlong forms */
    unsigned high = at[0] == 0xed   ? 0x9f
                    : at[0] == 0xf4 ? 0x8f
                                    : 0xbf; /* no surrogates, nothing past U+10FFFF */
    if (at[1] < low || at[1] > high) {
        return 0;
    }
    for (size_t n = 2; n < length; n++) {
        if ((at[n] & 0xc0) != 0x80) {
            return 0;
        }
    }
    return length;
}

static bool is_plain(unsigned char c) {
    return c >= ' ' && c < 0x7f && c != '"' && c != '\\' && c != '<';
}

/* Writes the character at `at`, which is not plain, and returns its length. */
static size_t put_special(arcread_buffer *out, const unsigned char *at) {
    size_t length = arc_multibyte_length(at);
    if (length) {
        arc_put_bytes(out, at, length);
        return length;
    }
    if (*at == '"' || *at == '\\' || *at == '\n') {
        arc_put_char(out, '\\');
        arc_put_char(out, *at == '\n' ? 'n' : (char)*at);
    } else {
        arc_printf(out, "\\u%04x", *at < 0x80 ? *at : 0xfffdU);
    }
    return 1;
}

void arc_json_string(arcread_buffer *out, const char *text) {
    const unsigned char *at = (const unsigned char *)text;
    arc_put_char(out, '"');
    while (*at) {
        size_t run = 0;
        while (is_plain(at[run])) {
            run++;
        }
        arc_put_bytes(out, at, run);
        at += run;
        at += *at ? put_special(out, at) : 0;
    }
    arc_put_char(out, '"');
}

/* Cell lists are most of a reading's bytes, so each half of a pair is one four-byte copy from a table. */
#define TEN(before, after)                                                                                   \
    before "0" after, before "1" after, before "2" after, before "3" after, before "4" after,                \
        before "5" after, before "6" after, before "7" after, before "8" after, before "9" after
#define SEVENTY(before, after)                                                                               \
    TEN(before, after), TEN(before "1", after), TEN(before "2", after), TEN(before "3", after),              \
        TEN(before "4", after), TEN(before "5", after), TEN(before "6", after)
enum {
    HALF_PAIR = 4,
    IN_TABLES = 70
};
static const char row_halves[][HALF_PAIR * 2] = {SEVENTY("[", ",")};
static const char col_halves[][HALF_PAIR * 2] = {SEVENTY("", "],")};

static inline char *put_half(char *at, const char (*halves)[HALF_PAIR * 2], int number) {
    memcpy(at, halves[number], HALF_PAIR);
    return at + HALF_PAIR - (number < 10);
}

static void put_numbers(arcread_buffer *out, const int *numbers, size_t count) {
    for (size_t n = 0; n < count; n++) {
        arc_put_char(out, n ? ',' : '[');
        arc_put_int(out, numbers[n]);
    }
    arc_put_char(out, ']');
}

/* Room for two pairs, or NULL if this one is not in the tables. */
static inline char *room_for_pair(arcread_buffer *out, int first, int second) {
    bool small = (unsigned)first < IN_TABLES && (unsigned)second < IN_TABLES;
    return small ? arc_buffer_room(out, (size_t)4 * HALF_PAIR) : NULL;
}

void arc_json_pair(arcread_buffer *out, int first, int second) {
    char *at = room_for_pair(out, first, second);
    if (!at) {
        put_numbers(out, (const int[]){first, second}, 2);
        return;
    }
    at = put_half(put_half(at, row_halves, first), col_halves, second);
    out->size = (size_t)(at - out->data) - strlen(",");
}

void arc_json_box(arcread_buffer *out, arcread_box box) {
    char *at = room_for_pair(out, box.y, box.x) ? room_for_pair(out, box.height, box.width) : NULL;
    if (!at) {
        put_numbers(out, (const int[]){box.y, box.x, box.height, box.width}, 4);
        return;
    }
    /* Two pairs, the second written over the end of the first. */
    char *joint = put_half(put_half(at, row_halves, box.y), col_halves, box.x) - strlen("],");
    at = put_half(put_half(joint, row_halves, box.height), col_halves, box.width);
    *joint = ',';
    out->size = (size_t)(at - out->data) - strlen(",");
}

void arc_json_action(arcread_buffer *out, arcread_action action) {
    arc_put(out, "{\"id\":");
    arc_put_int(out, action.id);
    if (action.id == ARCREAD_ACTION_CLICK && action.x >= 0 && action.y >= 0) {
        arc_put(out, ",\"x\":");
        arc_put_int(out, action.x);
        arc_put(out, ",\"y\":");
        arc_put_int(out, action.y);
    }
    arc_put_char(out, '}');
}

void arc_json_bits(arcread_buffer *out, const uint64_t *rows, int row_count) {
    arc_put_char(out, '[');
    bool any = false;
    for (int row = 0; row < row_count; row++) {
        char *at = rows[row] ? arc_buffer_room(out, (size_t)ARCREAD_SIDE * 2 * HALF_PAIR) : NULL;
        if (!at) {
            continue;
        }
        for (uint64_t bits = rows[row]; bits; bits &= bits - 1) {
            at = put_half(put_half(at, row_halves, row), col_halves, __builtin_ctzll(bits));
        }
        out->size = (size_t)(at - out->data);
        any = true;
    }
    out->size -= any; /* the last comma */
    arc_put_char(out, ']');
}

void arc_json_hash(arcread_buffer *out, uint64_t hash) {
    char text[] = "\"0123456789abcdef\"";
    for (size_t n = sizeof text - 3; n > 0; n--, hash >>= 4) {
        text[n] = "0123456789abcdef"[hash & 0xf];
    }
    arc_put_bytes(out, text, sizeof text - 1);
}
