/* Byte-order marks, and the UTF-16 that Windows shells write. */
#include "input/producer.h"

enum {
    UNIT_BYTES = 2,
    LONGEST_UTF8 = 3,
    FIRST_SURROGATE = 0xd800,
    LAST_SURROGATE = 0xdfff,
    REPLACEMENT = 0xfffd
};

/* Nothing that is read lies beyond U+FFFF, so surrogates need not be paired. */
static void put_utf8(arc_room *room, unsigned unit) {
    uint8_t *out = room->data;
    unit = unit >= FIRST_SURROGATE && unit <= LAST_SURROGATE ? REPLACEMENT : unit;
    if (unit < 0x80) {
        out[room->filled++] = (uint8_t)unit;
        return;
    }
    if (unit < 0x800) {
        out[room->filled++] = (uint8_t)(0xc0 | unit >> 6);
    } else {
        out[room->filled++] = (uint8_t)(0xe0 | unit >> 12);
        out[room->filled++] = (uint8_t)(0x80 | (unit >> 6 & 0x3f));
    }
    out[room->filled++] = (uint8_t)(0x80 | (unit & 0x3f));
}

static arcread_code convert(arc_stream *from, size_t high_byte, arc_room *room, arcread_error *error) {
    arc_bytes wide;
    ARC_TRY(arc_stream_peek(from, UNIT_BYTES, &wide, error));
    size_t at = 0;
    for (; at + UNIT_BYTES <= wide.size && room->filled + LONGEST_UTF8 <= room->size; at += UNIT_BYTES) {
        put_utf8(room, (unsigned)wide.data[at + high_byte] << 8 | wide.data[at + 1 - high_byte]);
    }
    arc_stream_skip(from, at);
    return ARCREAD_OK;
}

static arcread_code from_little_endian(void *state, arc_stream *from, arc_room *room, arcread_error *error) {
    (void)state;
    return convert(from, 1, room, error);
}

static arcread_code from_big_endian(void *state, arc_stream *from, arc_room *room, arcread_error *error) {
    (void)state;
    return convert(from, 0, room, error);
}

arcread_code arc_stream_decode_text(arc_stream *stream, arcread_error *error) {
    static const struct {
        const char *mark;
        arc_filter filter;
    } encodings[] = {
        {"\xef\xbb\xbf", {.produce = NULL}},
        {"\xff\xfe", {.produce = from_little_endian}},
        {"\xfe\xff", {.produce = from_big_endian}},
    };
    arc_bytes head;
    ARC_TRY(arc_stream_peek(stream, LONGEST_UTF8, &head, error));
    for (size_t n = 0; n < ARC_COUNT(encodings); n++) {
        if (arc_bytes_begin_with(head, encodings[n].mark)) {
            arc_stream_skip(stream, strlen(encodings[n].mark));
            return encodings[n].filter.produce ? arc_stream_add_filter(stream, encodings[n].filter, error)
                                               : ARCREAD_OK;
        }
    }
    return ARCREAD_OK;
}
