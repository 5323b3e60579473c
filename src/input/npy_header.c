#include "input/npy_header.h"

#include <math.h>
#include <stdlib.h>

#include "json/cursor.h"

enum {
    VERSION_AT = sizeof ARC_NPY_MARK - 1,
    LENGTH_AT = VERSION_AT + 2,
    MOST_HEADER_BYTES = 10000 /* NumPy's own limit */
};

static uint64_t load_bits(const uint8_t *at, size_t size, bool big_endian) {
    uint64_t bits = 0;
    for (size_t n = 0; n < size; n++) {
        bits = bits << 8 | at[big_endian ? n : size - 1 - n];
    }
    return bits;
}

/* An IEEE 754 number of 2, 4 or 8 bytes: a sign, an exponent and a fraction. C has no type for the first. */
static double float_value(uint64_t bits, size_t size) {
    int fraction_bits = size == 2 ? 10 : size == 4 ? 23 : 52;
    int bias = size == 2 ? 15 : size == 4 ? 127 : 1023;
    uint64_t one = (uint64_t)1 << fraction_bits;
    int exponent = (int)(bits >> fraction_bits) & (2 * bias + 1);
    double sign = bits >> (8 * size - 1) ? -1 : 1;
    if (exponent == 2 * bias + 1) {
        return NAN;
    }
    double fraction = (double)(bits & (one - 1));
    return sign * ldexp(exponent ? fraction + (double)one : 2 * fraction, exponent - bias - fraction_bits);
}

double arc_npy_value(const arc_npy_header *header, const uint8_t *values, size_t n) {
    size_t size = header->item_size;
    uint64_t bits = load_bits(values + n * size, size, header->big_endian);
    if (header->kind == 'f') {
        return float_value(bits, size);
    }
    bool negative = header->kind == 'i' && bits >> (8 * size - 1);
    return negative ? (double)bits - ldexp(1, 8 * (int)size) - (size == sizeof bits) : (double)bits;
}

/* The text after `'key':`, or "". */
static const char *header_value(const char *text, const char *key) {
    const char *at = strstr(text, key);
    at = at ? strchr(at, ':') : NULL;
    return at ? at + 1 + strspn(at + 1, " ") : "";
}

/* Such as '<i4'. */
static void parse_type(arc_npy_header *header, const char *type) {
    (void)snprintf(header->type, sizeof header->type, "%.*s", (int)strcspn(type, ","), type);
    if (type[0] && type[1] && strchr("<>|=", type[1]) && type[2] && strchr("iuf", type[2]) && type[3] &&
        strchr(type[2] == 'f' ? "248" : "1248", type[3]) && type[4] == type[0]) {
        header->big_endian = type[1] == '>';
        header->kind = type[2];
        header->item_size = (size_t)(type[3] - '0');
    }
}

/* Such as (3, 64, 64). */
static void parse_shape(arc_npy_header *header, const char *shape) {
    (void)snprintf(header->shape, sizeof header->shape, "%.*s)", (int)strcspn(shape, ")"), shape);
    header->items = 1;
    for (const char *at = shape + strspn(shape, "( "); arc_is_digit(*at) && header->axes < ARC_NPY_MOST_AXES;
         at += strspn(at, "L, ")) {
        char *after;
        size_t side = header->sides[header->axes++] = strtoul(at, &after, 10);
        header->items =
            __builtin_mul_overflow(header->items, side, &header->items) ? SIZE_MAX : header->items;
        at = after;
    }
}

static arcread_code peek_header(arc_stream *stream, const char *name, size_t size, arc_bytes *window,
                                arcread_error *error) {
    ARC_TRY(arc_stream_peek(stream, size, window, error));
    return window->size >= size
               ? ARCREAD_OK
               : arc_fail(error, ARCREAD_ERROR_FORMAT, "%s: cut off in the .npy header", name);
}

arcread_code arc_npy_read_header(arc_stream *stream, const char *name, arc_npy_header *header,
                                 arcread_error *error) {
    arc_bytes window;
    ARC_TRY(peek_header(stream, name, LENGTH_AT + sizeof(uint32_t), &window, error));
    size_t length_size = window.data[VERSION_AT] == 1 ? sizeof(uint16_t) : sizeof(uint32_t);
    size_t length = (size_t)load_bits(window.data + LENGTH_AT, length_size, false);
    if (length > MOST_HEADER_BYTES || !arc_bytes_begin_with(window, ARC_NPY_MARK)) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "%s: the .npy header is damaged", name);
    }
    ARC_TRY(peek_header(stream, name, LENGTH_AT + length_size + length, &window, error));
    char text[MOST_HEADER_BYTES + 1];
    memcpy(text, window.data + LENGTH_AT + length_size, length);
    text[length] = '\0';
    arc_stream_skip(stream, LENGTH_AT + length_size + length);
    *header = (arc_npy_header){.fortran_order = header_value(text, "fortran_order")[0] == 'T'};
    parse_type(header, header_value(text, "descr"));
    parse_shape(header, header_value(text, "shape"));
    return ARCREAD_OK;
}
