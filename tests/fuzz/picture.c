/* Picture files and streams of them, as far as their pixels. */
#include <stdlib.h>
#include <zlib.h>

#include "fuzz.h"
#include "input/pictures.h"

enum {
    MOST_PICTURES = 8,
    PNG_SIGNATURE_BYTES = 8,
    WORD = 4
};

/* libpng would turn nearly every mutation away for its checksum. */
static void mend_png_checksums(uint8_t *bytes, size_t size) {
    for (size_t at = 0; at + 3 * WORD <= size;) {
        if (memcmp(bytes + at, "\x89PNG", WORD) == 0) {
            at += PNG_SIGNATURE_BYTES;
            continue;
        }
        size_t length = (size_t)bytes[at + 2] << 8 | bytes[at + 3];
        if (at == 0 || bytes[at] || bytes[at + 1] || length > size - at - 3 * WORD) {
            return;
        }
        uLong sum = crc32(0, bytes + at + WORD, (uInt)(WORD + length));
        at += 2 * WORD + length;
        for (int shift = 24; shift >= 0; shift -= 8) {
            bytes[at++] = (uint8_t)(sum >> shift);
        }
    }
}

static void touch_rows(const arcread_picture *picture) {
    require(picture->width > 0 && picture->height > 0 && picture->stride >= (size_t)picture->width * 3);
    const volatile uint8_t *rgb = picture->rgb;
    (void)rgb[0];
    (void)rgb[(picture->height - 1) * picture->stride + (size_t)picture->width * 3 - 1];
}

void fuzz_picture(arc_bytes input) {
    static const char name[] = "input";
    uint8_t *bytes = malloc(input.size + !input.size);
    require(bytes);
    memcpy(bytes, input.data, input.size);
    mend_png_checksums(bytes, input.size);

    arcread_error error = {0};
    arc_stream *stream = NULL;
    arc_pictures *pictures = NULL;
    require_ok(arc_stream_open_memory(bytes, input.size, name, &stream, &error));
    arcread_code code = arc_pictures_open(stream, &pictures, &error);
    for (int n = 0; code == ARCREAD_OK && n < MOST_PICTURES; n++) {
        arcread_picture picture;
        code = arc_pictures_next(pictures, &picture, &error);
        if (code == ARCREAD_OK) {
            touch_rows(&picture);
        }
    }
    fuzz_require_message(code, &error, name);
    arc_pictures_close(pictures);
    arc_stream_close(stream);
    free(bytes);
}
