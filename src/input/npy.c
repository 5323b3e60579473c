/* NumPy's .npy files: one grid, or a stack of them, of any integer or floating type. */
#include <stdlib.h>
#include <string.h>

#include "core/limits.h"
#include "input/format.h"
#include "json/cursor.h"

enum {
    VERSION_AT = sizeof ARC_NPY_MARK - 1,
    LENGTH_AT = VERSION_AT + 2,
    MOST_HEADER_BYTES = 10000, /* NumPy's own limit */
    PIXELS = ARCREAD_SIDE * ARCREAD_SIDE
};

typedef struct npy {
    bool big_endian, fortran_order;
    char kind; /* 'i', 'u' or 'f' */
    size_t item_size, count, done;
    arcread_grid grid;
} npy;

static uint64_t load_bits(const uint8_t *at, size_t size, bool big_endian) {
    uint64_t bits = 0;
    for (size_t n = 0; n < size; n++) {
        bits = bits << 8 | at[big_endian ? n : size - 1 - n];
    }
    return bits;
}

/* An IEEE 754 number of 2, 4 or 8 bytes, if it is whole and from 0 to 15; otherwise ARCREAD_COLORS. */
static uint64_t color_of_float(uint64_t bits, size_t size) {
    int fraction_bits = size == 2 ? 10 : size == 4 ? 23 : 52;
    int64_t bias = size == 2 ? 15 : size == 4 ? 127 : 1023;
    int64_t exponent = (int64_t)(bits >> fraction_bits) - bias; /* a sign bit makes it too large */
    if (exponent < 0 || exponent > 3) {
        bool zero = bits == 0 || bits == (uint64_t)(2 * bias + 2) << fraction_bits; /* of either sign */
        return zero ? 0 : ARCREAD_COLORS;
    }
    uint64_t one = (uint64_t)1 << fraction_bits;
    uint64_t scaled = (one | (bits & (one - 1))) << exponent;
    return scaled % one ? ARCREAD_COLORS : scaled / one;
}

/* The text after `'key':`, or "". */
static const char *header_value(const char *header, const char *key) {
    const char *at = strstr(header, key);
    at = at ? strchr(at, ':') : NULL;
    return at ? at + 1 + strspn(at + 1, " ") : "";
}

static arcread_code parse_type(npy *array, const char *type, arcread_error *error) {
    if (!type[0] || !type[1] || !strchr("<>|=", type[1]) || !type[2] || !strchr("iuf", type[2]) || !type[3] ||
        !strchr(type[2] == 'f' ? "248" : "1248", type[3]) || type[4] != type[0]) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT,
                        "the array's type is %.*s; it must be integers or floats", (int)strcspn(type, ","),
                        type);
    }
    array->big_endian = type[1] == '>';
    array->kind = type[2];
    array->item_size = (size_t)(type[3] - '0');
    return ARCREAD_OK;
}

static arcread_code parse_shape(npy *array, const char *shape, arcread_error *error) {
    unsigned long long sides[2] = {1, 1};
    unsigned long long count = 1;
    int long_axes = 0; /* before the last two */
    for (const char *at = shape + strspn(shape, "( "); arc_is_digit(*at); at += strspn(at, "L, ")) {
        char *after;
        long_axes += sides[0] > 1;
        count = __builtin_umulll_overflow(count, sides[0], &count) ? SIZE_MAX : count;
        sides[0] = sides[1];
        sides[1] = strtoull(at, &after, 10);
        at = after;
    }
    if (sides[0] != ARCREAD_SIDE || sides[1] != ARCREAD_SIDE || !count ||
        (array->fortran_order && long_axes > 1)) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT,
                        "the array's shape is %.*s), not (64, 64) or (n, 64, 64)", (int)strcspn(shape, ")"),
                        shape);
    }
    if (array->fortran_order && count > ARC_MAX_LINE_BYTES / PIXELS / array->item_size) {
        return arc_fail(error, ARCREAD_ERROR_LIMIT, "the array is past the limit of %d MB for Fortran order",
                        ARC_MAX_LINE_BYTES >> 20);
    }
    array->count = (size_t)count;
    return ARCREAD_OK;
}

static arcread_code peek_header(const arc_input *input, size_t size, arc_bytes *window,
                                arcread_error *error) {
    ARC_TRY(arc_stream_peek(input->stream, size, window, error));
    return window->size >= size
               ? ARCREAD_OK
               : arc_fail(error, ARCREAD_ERROR_FORMAT, "%s: cut off in the .npy header", input->name);
}

static arcread_code read_header(npy *array, const arc_input *input, arcread_error *error) {
    arc_bytes window;
    ARC_TRY(peek_header(input, LENGTH_AT + sizeof(uint32_t), &window, error));
    size_t length_size = window.data[VERSION_AT] == 1 ? sizeof(uint16_t) : sizeof(uint32_t);
    size_t length = (size_t)load_bits(window.data + LENGTH_AT, length_size, false);
    if (length > MOST_HEADER_BYTES) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "%s: the .npy header is damaged", input->name);
    }
    ARC_TRY(peek_header(input, LENGTH_AT + length_size + length, &window, error));
    char header[MOST_HEADER_BYTES + 1];
    memcpy(header, window.data + LENGTH_AT + length_size, length);
    header[length] = '\0';
    arc_stream_skip(input->stream, LENGTH_AT + length_size + length);

    array->fortran_order = header_value(header, "fortran_order")[0] == 'T';
    arcread_code code = parse_type(array, header_value(header, "descr"), error);
    code = code == ARCREAD_OK ? parse_shape(array, header_value(header, "shape"), error) : code;
    if (code != ARCREAD_OK) {
        arc_locate_error(error, "%s", input->name);
    }
    return code;
}

static arcread_code decode_grid(npy *array, const arc_input *input, const uint8_t *items,
                                arcread_error *error) {
    for (size_t y = 0; y < ARCREAD_SIDE; y++) {
        for (size_t x = 0; x < ARCREAD_SIDE; x++) {
            size_t item = array->fortran_order ? (x * ARCREAD_SIDE + y) * array->count + array->done
                                               : y * ARCREAD_SIDE + x;
            uint64_t bits = load_bits(items + item * array->item_size, array->item_size, array->big_endian);
            uint64_t color = array->kind == 'f' ? color_of_float(bits, array->item_size) : bits;
            if (color >= ARCREAD_COLORS) {
                return arc_fail(error, ARCREAD_ERROR_FORMAT,
                                "%s: grid %zu: the value at row %zu, column %zu is no colour from 0 to 15",
                                input->name, array->done, y, x);
            }
            array->grid.pixels[y][x] = (uint8_t)color;
        }
    }
    return ARCREAD_OK;
}

static arcread_code next(void *state, const arc_input *input, arc_step *step, arcread_error *error) {
    npy *array = state;
    arc_bytes window;
    if (array->done == array->count) {
        /* Saving to one open file again and again leaves arrays end to end. */
        ARC_TRY(arc_stream_peek(input->stream, VERSION_AT, &window, error));
        size_t there = window.size < VERSION_AT ? window.size : VERSION_AT;
        if (!there || memcmp(window.data, ARC_NPY_MARK, there) != 0) {
            return ARCREAD_END;
        }
        array->done = 0;
        ARC_TRY(read_header(array, input, error));
    }
    /* In Fortran order the grids are interleaved, so all are kept until the last has been read. */
    size_t size = PIXELS * array->item_size * (array->fortran_order ? array->count : 1);
    ARC_TRY(arc_stream_peek(input->stream, size, &window, error));
    if (window.size < size) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "%s: the array is cut off after %zu of its %zu grids",
                        input->name, array->done, array->count);
    }
    ARC_TRY(decode_grid(array, input, window.data, error));
    if (++array->done == array->count || !array->fortran_order) {
        arc_stream_skip(input->stream, size);
    }
    *step = arc_bare_step(&array->grid, 1);
    return ARCREAD_OK;
}

const arc_format arc_npy_format = {sizeof(npy), next, NULL};
