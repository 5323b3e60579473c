/* Animated PNG, a frame at a time. libpng knows only stills, so each frame's chunks are wrapped as a still of
 * their own, and what that decodes to is painted on the raster. */
#include <png.h>
#include <stdlib.h>
#include <zlib.h>

#include "core/buffer.h"
#include "core/limits.h"
#include "input/picture/decoder.h"

enum {
    WORD = 4,
    SIGNATURE_BYTES = 8,
    CHUNK_HEAD_BYTES = 2 * WORD, /* its length and its name; its data and a checksum follow */
    HEADER_BYTES = 13,
    MOST_FRAME_BYTES_A_PIXEL = 9 /* 16-bit RGBA that does not compress */
};

/* The layout of a frame's control chunk, fcTL. */
enum {
    SIZE_AT = 4,
    PLACE_AT = 12,
    DISPOSAL_AT = 24,
    BLEND_AT = 25,
    CONTROL_BYTES = 26
};

enum {
    DISPOSE_NOT,
    DISPOSE_TO_TRANSPARENT,
    DISPOSE_TO_PREVIOUS
};

typedef struct apng_state {
    char name[WORD + 1];  /* of the chunk that was read last and is not yet used */
    arcread_buffer chunk; /* its data */
    uint8_t header[HEADER_BYTES];
    arcread_buffer colors; /* the PLTE and tRNS chunks, which hold for every frame */
    arcread_buffer still;
    arc_raster frame, before;
    arc_orientation turn;
    arc_raster aside; /* the canvas, while the decoder holds a turned copy of it */
    arcread_box area; /* of the latest frame */
    int disposal;     /* likewise */
    uint32_t frames_left;
} apng_state;

arcread_code arc_png_is_animated(arc_stream *stream, bool *animated, arcread_error *error) {
    *animated = false;
    for (uint64_t at = SIGNATURE_BYTES; at < ARC_MAX_GAP_BYTES && !*animated;) {
        arc_bytes head;
        ARC_TRY(arc_stream_peek(stream, at + CHUNK_HEAD_BYTES, &head, error));
        if (head.size < at + CHUNK_HEAD_BYTES || arc_has_magic(head, at + WORD, "IDAT")) {
            break;
        }
        *animated = arc_has_magic(head, at + WORD, "acTL");
        at += (uint64_t)CHUNK_HEAD_BYTES + png_get_uint_32(head.data + at) + WORD;
    }
    return ARCREAD_OK;
}

static uint32_t checksum(const char *name, const void *data, size_t size) {
    uLong sum = crc32(0, (const Bytef *)name, WORD);
    return (uint32_t)(size ? crc32(sum, data, (uInt)size) : sum);
}

static void put_chunk(arcread_buffer *out, const char *name, const void *data, size_t size) {
    uint8_t word[WORD];
    png_save_uint_32(word, (uint32_t)size);
    arc_put_bytes(out, word, WORD);
    arc_put_bytes(out, name, WORD);
    arc_put_bytes(out, data, size);
    png_save_uint_32(word, checksum(name, data, size));
    arc_put_bytes(out, word, WORD);
}

static bool is_chunk(const apng_state *apng, const char *name, size_t least_size) {
    return strcmp(apng->name, name) == 0 && apng->chunk.size >= least_size;
}

static arcread_code read_chunk(arc_decoder *decoder, apng_state *apng, arcread_error *error) {
    uint8_t word[WORD];
    ARC_TRY(arc_decoder_read(decoder, word, WORD, error));
    ARC_TRY(arc_decoder_read(decoder, apng->name, WORD, error));
    size_t size = png_get_uint_32(word);
    if (size + apng->still.size + apng->colors.size >
        arc_raster_pixels(&decoder->raster) * MOST_FRAME_BYTES_A_PIXEL + ARC_MAX_GAP_BYTES) {
        return arc_decoder_damaged(decoder, "a frame is longer than its pixels can be", error);
    }
    apng->chunk.size = 0;
    char *data = arc_buffer_room(&apng->chunk, size);
    ARC_TRY(data ? arc_decoder_read(decoder, data, size, error) : arc_out_of_memory(error));
    apng->chunk.size = size;
    ARC_TRY(arc_decoder_read(decoder, word, WORD, error));
    return png_get_uint_32(word) == checksum(apng->name, data, size)
               ? ARCREAD_OK
               : arc_decoder_damaged(decoder, "a chunk's checksum is wrong", error);
}

/* Reads on to the next frame's control chunk, or the end. A picture before the first is no frame. */
static arcread_code read_to_next_frame(arc_decoder *decoder, apng_state *apng, arcread_error *error) {
    for (;;) {
        ARC_TRY(read_chunk(decoder, apng, error));
        const char *data = apng->chunk.data;
        if (is_chunk(apng, "fcTL", CONTROL_BYTES) || is_chunk(apng, "IEND", 0)) {
            return ARCREAD_OK;
        }
        if (is_chunk(apng, "acTL", WORD)) {
            apng->frames_left = png_get_uint_32((const uint8_t *)data);
        } else if (is_chunk(apng, "eXIf", 1) && !apng->aside.rgb) {
            ARC_TRY(arc_exif_orientation((arc_bytes){(const uint8_t *)data, apng->chunk.size}, &apng->turn,
                                         error));
        } else if (is_chunk(apng, "PLTE", 0) || is_chunk(apng, "tRNS", 0)) {
            put_chunk(&apng->colors, apng->name, data, apng->chunk.size);
            if (apng->still.size) { /* they may follow the first frame's control chunk */
                put_chunk(&apng->still, apng->name, data, apng->chunk.size);
            }
        } else if (apng->still.size && (is_chunk(apng, "IDAT", 0) || is_chunk(apng, "fdAT", WORD))) {
            size_t numbering = is_chunk(apng, "fdAT", 0) ? WORD : 0;
            put_chunk(&apng->still, "IDAT", data + numbering, apng->chunk.size - numbering);
        }
    }
}

static void clear(const arc_raster *canvas, arcread_box area) {
    for (int y = area.y; y < area.y + area.height; y++) {
        size_t first = (size_t)y * canvas->width + area.x;
        memset(canvas->rgb + first * ARC_RGB_BYTES, 0, (size_t)area.width * ARC_RGB_BYTES);
        memset(canvas->alpha + first, ARC_TRANSPARENT, (size_t)area.width);
    }
}

static arcread_code start(arc_decoder *decoder, apng_state *apng, arcread_error *error) {
    uint8_t signature[SIGNATURE_BYTES];
    ARC_TRY(arc_decoder_read(decoder, signature, sizeof signature, error));
    ARC_TRY(read_chunk(decoder, apng, error));
    if (!is_chunk(apng, "IHDR", HEADER_BYTES)) {
        return arc_decoder_damaged(decoder, "it has no header", error);
    }
    memcpy(apng->header, apng->chunk.data, HEADER_BYTES);
    ARC_TRY(arc_decoder_resize(decoder, png_get_uint_32(apng->header), png_get_uint_32(apng->header + WORD),
                               ARC_RGB_BYTES, error));
    apng->area = (arcread_box){0, 0, decoder->raster.height, decoder->raster.width};
    apng->disposal = DISPOSE_TO_TRANSPARENT;
    ARC_TRY(arc_raster_fill_alpha(&decoder->raster, ARC_TRANSPARENT, error));
    return read_to_next_frame(decoder, apng, error);
}

/* Decodes into `apng->frame` the frame whose control chunk was read last. */
static arcread_code read_frame(arc_decoder *decoder, apng_state *apng, arcread_error *error) {
    static const char signature[] = "\x89PNG\r\n\x1a\n";
    memcpy(apng->header, apng->chunk.data + SIZE_AT, (size_t)2 * WORD);
    arc_put(&apng->still, signature);
    put_chunk(&apng->still, "IHDR", apng->header, HEADER_BYTES);
    arc_put_bytes(&apng->still, apng->colors.data, apng->colors.size);
    ARC_TRY(read_to_next_frame(decoder, apng, error));
    put_chunk(&apng->still, "IEND", "", 0);
    ARC_TRY(arc_buffer_status(&apng->colors, error));
    ARC_TRY(arc_buffer_status(&apng->still, error));

    arc_decoder still = {.kind = decoder->kind, .raster = apng->frame};
    ARC_TRY(arc_stream_open_memory(apng->still.data, apng->still.size, arc_stream_name(decoder->stream),
                                   &still.stream, error));
    arcread_code code = arc_png_format.next(&still, error);
    arc_stream_close(still.stream);
    apng->frame = still.raster;
    apng->still.size = 0;
    return code;
}

/* Lays the frame over the canvas. Over a cleared area, that is to replace it. */
static void paint(const arc_raster *canvas, const arc_raster *frame, arcread_box area) {
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            size_t from = (size_t)y * frame->width + x;
            size_t to = (size_t)(area.y + y) * canvas->width + area.x + x;
            const uint8_t *color = frame->rgb + from * ARC_RGB_BYTES;
            uint8_t *pixel = canvas->rgb + to * ARC_RGB_BYTES;
            int upper = frame->alpha ? frame->alpha[from] : ARC_OPAQUE;
            int lower = canvas->alpha[to] * (ARC_OPAQUE - upper) / ARC_OPAQUE;
            for (int c = 0; c < ARC_RGB_BYTES; c++) {
                pixel[c] =
                    lower ? (uint8_t)((color[c] * upper + pixel[c] * lower) / (upper + lower)) : color[c];
            }
            canvas->alpha[to] = (uint8_t)(upper + lower);
        }
    }
}

static arcread_code obey_control(arc_decoder *decoder, apng_state *apng, arcread_error *error) {
    const uint8_t *control = (const uint8_t *)apng->chunk.data;
    int64_t width = png_get_uint_32(control + SIZE_AT);
    int64_t height = png_get_uint_32(control + SIZE_AT + WORD);
    int64_t x = png_get_uint_32(control + PLACE_AT);
    int64_t y = png_get_uint_32(control + PLACE_AT + WORD);
    arc_raster *canvas = &decoder->raster;
    if (x + width > canvas->width || y + height > canvas->height) {
        return arc_decoder_damaged(decoder, "a frame lies outside the picture", error);
    }
    apng->area = (arcread_box){(int)y, (int)x, (int)height, (int)width};
    apng->disposal = control[DISPOSAL_AT];
    ARC_TRY(apng->disposal == DISPOSE_TO_PREVIOUS ? arc_raster_copy(&apng->before, canvas, error)
                                                  : ARCREAD_OK);
    if (!control[BLEND_AT]) {
        clear(canvas, apng->area);
    }
    return ARCREAD_OK;
}

static void swap(arc_raster *a, arc_raster *b) {
    arc_raster first = *a;
    *a = *b;
    *b = first;
}

static arcread_code show_turned(arc_decoder *decoder, apng_state *apng, arcread_error *error) {
    swap(&decoder->raster, &apng->aside);
    return arc_raster_turn(&decoder->raster, &apng->aside, apng->turn, error);
}

static arcread_code next(arc_decoder *decoder, arcread_error *error) {
    apng_state *apng = decoder->state;
    if (!apng) {
        apng = decoder->state = calloc(1, sizeof *apng);
        ARC_TRY(apng ? start(decoder, apng, error) : arc_out_of_memory(error));
    }
    if (is_chunk(apng, "IEND", 0)) {
        return apng->frames_left ? arc_decoder_damaged(decoder, "frames are missing", error) : ARCREAD_END;
    }
    apng->frames_left -= apng->frames_left > 0;
    if (apng->aside.rgb) {
        swap(&decoder->raster, &apng->aside);
    }
    if (apng->disposal == DISPOSE_TO_TRANSPARENT) {
        clear(&decoder->raster, apng->area);
    } else if (apng->disposal == DISPOSE_TO_PREVIOUS) {
        ARC_TRY(arc_raster_copy(&decoder->raster, &apng->before, error));
    }
    ARC_TRY(obey_control(decoder, apng, error));
    ARC_TRY(read_frame(decoder, apng, error));
    paint(&decoder->raster, &apng->frame, apng->area);
    return arc_is_upright(apng->turn) ? ARCREAD_OK : show_turned(decoder, apng, error);
}

static void close_apng(void *state) {
    apng_state *apng = state;
    arc_buffer_release(&apng->chunk);
    arc_buffer_release(&apng->colors);
    arc_buffer_release(&apng->still);
    arc_raster_release(&apng->frame);
    arc_raster_release(&apng->before);
    arc_raster_release(&apng->aside);
    free(apng);
}

const arc_picture_format arc_apng_format = {"animated PNG", NULL, next, close_apng};
