#include "json/unescape.h"

#include <stdlib.h>

enum {
    ESCAPE_DIGITS = 4,
    ESCAPE_BYTES = 2 + ESCAPE_DIGITS,
    HIGH_SURROGATE = 0xd800,
    LOW_SURROGATE = 0xdc00,
    AFTER_SURROGATES = 0xe000,
    SURROGATE_BITS = 10,
    REPLACEMENT = 0xfffd
};

/* The value of the \u escape at `at`, or -1 if there is none. */
static long code_unit(const uint8_t *at, const uint8_t *end) {
    char digits[ESCAPE_DIGITS + 1] = "";
    if (end - at < ESCAPE_BYTES || memcmp(at, "\\u", 2) != 0) {
        return -1;
    }
    memcpy(digits, at + 2, ESCAPE_DIGITS);
    return strspn(digits, "0123456789abcdefABCDEF") == ESCAPE_DIGITS ? strtol(digits, NULL, 16) : -1;
}

static void put_utf8(arcread_buffer *out, long code) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0}; /* by how many bytes follow, each with 6 bits */
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    arc_put_char(out, (char)(leads[following] | code >> 6 * following));
    while (following--) {
        arc_put_char(out, (char)(0x80 | (code >> 6 * following & 0x3f)));
    }
}

/* Gives the escape's length, or 0 if it is a bad one. */
static size_t put_escape(arcread_buffer *out, const uint8_t *at, const uint8_t *end) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = end - at > 1 && at[1] ? strchr(letters, at[1]) : NULL;
    if (letter) {
        arc_put_char(out, meanings[letter - letters]);
        return 2;
    }
    long code = code_unit(at, end);
    if (code < 0) {
        return 0;
    }
    long low = code >= HIGH_SURROGATE && code < LOW_SURROGATE ? code_unit(at + ESCAPE_BYTES, end) : -1;
    if (low >= LOW_SURROGATE && low < AFTER_SURROGATES) {
        put_utf8(out, 0x10000 + ((code - HIGH_SURROGATE) << SURROGATE_BITS) + (low - LOW_SURROGATE));
        return (size_t)2 * ESCAPE_BYTES;
    }
    put_utf8(out, !code || (code >= HIGH_SURROGATE && code < AFTER_SURROGATES) ? REPLACEMENT : code);
    return ESCAPE_BYTES;
}

bool arc_json_unescape(arc_bytes string, arcread_buffer *out) {
    bool good = true;
    const uint8_t *end = string.data + string.size;
    for (const uint8_t *at = string.data; at < end;) {
        const uint8_t *escape = memchr(at, '\\', (size_t)(end - at));
        arc_put_bytes(out, at, (size_t)((escape ? escape : end) - at));
        if (!escape) {
            break;
        }
        size_t length = put_escape(out, escape, end);
        good &= length > 0;
        at = escape + (length ? length : 1);
    }
    return good;
}
