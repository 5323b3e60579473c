#include "input/gunzip.h"

#define ZLIB_CONST
#include <limits.h>
#include <stdlib.h>
#include <zlib.h>

enum {
    GZIP_ONLY = MAX_WBITS + 16
};

struct arc_gunzip {
    z_stream zlib;
    bool between_members;
};

arc_gunzip *arc_gunzip_new(void) {
    arc_gunzip *gunzip = calloc(1, sizeof *gunzip);
    if (gunzip && inflateInit2(&gunzip->zlib, GZIP_ONLY) != Z_OK) {
        free(gunzip);
        return NULL;
    }
    return gunzip;
}

void arc_gunzip_free(void *gunzip) {
    (void)inflateEnd(&((arc_gunzip *)gunzip)->zlib);
    free(gunzip);
}

bool arc_gunzip_is_whole(const arc_gunzip *gunzip) {
    return gunzip->between_members;
}

arcread_code arc_gunzip_some(arc_gunzip *gunzip, arc_bytes *zipped, arc_room *room, arcread_error *error) {
    /* Tapes and some writers pad the last member with zeros. */
    while (gunzip->between_members && zipped->size && zipped->data[0] == 0) {
        *zipped = (arc_bytes){zipped->data + 1, zipped->size - 1};
    }
    if (gunzip->between_members && !zipped->size) {
        return ARCREAD_OK;
    }
    z_stream *zlib = &gunzip->zlib;
    zlib->next_in = zipped->data;
    zlib->avail_in = zipped->size < UINT_MAX ? (uInt)zipped->size : UINT_MAX;
    zlib->next_out = room->data;
    zlib->avail_out = (uInt)room->size;
    int result = inflate(zlib, Z_NO_FLUSH);
    *zipped = (arc_bytes){zlib->next_in, zipped->size - (size_t)(zlib->next_in - zipped->data)};
    room->filled = room->size - zlib->avail_out;
    gunzip->between_members = result == Z_STREAM_END;
    result = gunzip->between_members ? inflateReset(zlib) : result;
    if (result == Z_OK || result == Z_BUF_ERROR) {
        return ARCREAD_OK;
    }
    return result == Z_MEM_ERROR ? arc_out_of_memory(error)
                                 : arc_fail(error, ARCREAD_ERROR_FORMAT, "the gzip data is damaged (%s)",
                                            zlib->msg ? zlib->msg : "no cause given");
}
