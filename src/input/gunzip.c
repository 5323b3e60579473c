/* gzip, with any number of members. */
#define ZLIB_CONST
#include <limits.h>
#include <stdlib.h>
#include <zlib.h>

#include "input/producer.h"

enum {
    GZIP_ONLY = MAX_WBITS + 16
};

typedef struct unzipper {
    z_stream zlib;
    bool between_members;
} unzipper;

/* Tapes and some writers pad the last member with zeros. */
static size_t padding(arc_bytes bytes) {
    size_t count = 0;
    while (count < bytes.size && bytes.data[count] == 0) {
        count++;
    }
    return count;
}

static arcread_code inflate_some(unzipper *gzip, arc_stream *from, arc_bytes zipped, arc_room *room,
                                 arcread_error *error) {
    z_stream *zlib = &gzip->zlib;
    zlib->next_in = zipped.data;
    zlib->avail_in = zipped.size < UINT_MAX ? (uInt)zipped.size : UINT_MAX;
    zlib->next_out = room->data;
    zlib->avail_out = (uInt)room->size;
    int result = inflate(zlib, Z_NO_FLUSH);
    arc_stream_skip(from, (size_t)(zlib->next_in - zipped.data));
    room->filled = room->size - zlib->avail_out;
    gzip->between_members = result == Z_STREAM_END;
    if (gzip->between_members) {
        result = inflateReset(zlib);
    }
    if (result == Z_OK || result == Z_BUF_ERROR) {
        return ARCREAD_OK;
    }
    if (result == Z_MEM_ERROR) {
        return arc_out_of_memory(error);
    }
    return arc_fail(error, ARCREAD_ERROR_FORMAT, "%s: the gzip data is damaged (%s)", arc_stream_name(from),
                    zlib->msg ? zlib->msg : "no cause given");
}

static arcread_code produce(void *state, arc_stream *from, arc_room *room, arcread_error *error) {
    unzipper *gzip = state;
    /* The first round waits for no input, since zlib may still hold output. */
    for (size_t wanted = 0; !room->filled; wanted = 1) {
        arc_bytes zipped;
        ARC_TRY(arc_stream_peek(from, wanted, &zipped, error));
        if (zipped.size < wanted) {
            return gzip->between_members ? ARCREAD_OK
                                         : arc_fail(error, ARCREAD_ERROR_FORMAT,
                                                    "%s: the gzip data is cut off", arc_stream_name(from));
        }
        if (gzip->between_members && (!zipped.size || zipped.data[0] == 0)) {
            arc_stream_skip(from, padding(zipped));
        } else {
            ARC_TRY(inflate_some(gzip, from, zipped, room, error));
        }
    }
    return ARCREAD_OK;
}

static void release(void *state) {
    unzipper *gzip = state;
    (void)inflateEnd(&gzip->zlib);
    free(gzip);
}

arcread_code arc_stream_gunzip(arc_stream *stream, arcread_error *error) {
    arc_bytes head;
    ARC_TRY(arc_stream_peek(stream, 2, &head, error));
    if (!arc_bytes_begin_with(head, "\x1f\x8b")) {
        return ARCREAD_OK;
    }
    unzipper *gzip = calloc(1, sizeof *gzip);
    if (!gzip || inflateInit2(&gzip->zlib, GZIP_ONLY) != Z_OK) {
        free(gzip);
        return arc_out_of_memory(error);
    }
    return arc_stream_add_filter(stream, (arc_filter){produce, release, gzip}, error);
}
