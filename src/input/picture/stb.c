/* JPEG, BMP and TGA through stb_image. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "core/limits.h"
#include "input/picture/decoder.h"

#define STB_IMAGE_STATIC
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ASSERT(condition) ((void)0)
/* Zeroed, because a damaged file can leave parts of a picture unwritten. */
#define STBI_MALLOC(size) calloc(1, (size))
#define STBI_REALLOC realloc
#define STBI_FREE free
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

enum {
    MAX_FILE_BYTES = 5 * ARC_MAX_PICTURE_PIXELS, /* above any picture within the limits, uncompressed */
    BMP_HEADER_SIZE_AT = 14,
    TGA_HEADER_BYTES = 18
};

/* stb_image takes zeros for whatever a file lacks, so it is fed through callbacks that notice. */
typedef struct feed {
    arc_bytes rest;
    const char *lookahead; /* its own buffer, which it fills first, and whether it needs that much or not */
    bool overrun;
} feed;

static int feed_read(void *user, char *bytes, int wanted) {
    feed *input = user;
    if (!input->lookahead) {
        input->lookahead = bytes;
    }
    size_t size = (size_t)wanted < input->rest.size ? (size_t)wanted : input->rest.size;
    input->overrun |= size < (size_t)wanted && (size == 0 || bytes != input->lookahead);
    memcpy(bytes, input->rest.data, size);
    input->rest = (arc_bytes){input->rest.data + size, input->rest.size - size};
    return (int)size;
}

static void feed_skip(void *user, int count) {
    feed *input = user;
    size_t size = (size_t)count < input->rest.size ? (size_t)count : input->rest.size;
    input->overrun |= size < (size_t)count;
    input->rest = (arc_bytes){input->rest.data + size, input->rest.size - size};
}

static int feed_ended(void *user) {
    feed *input = user;
    return input->overrun;
}

static const stbi_io_callbacks callbacks = {feed_read, feed_skip, feed_ended};

static arcread_code peek_whole_file(arc_decoder *decoder, arc_bytes *file, arcread_error *error) {
    size_t wanted = 1;
    for (;;) {
        ARC_TRY(arc_stream_peek(decoder->stream, wanted, file, error));
        if (file->size > MAX_FILE_BYTES) {
            return arc_fail(error, ARCREAD_ERROR_LIMIT, "%s: the %s file is past the limit of %d bytes",
                            arc_stream_name(decoder->stream), decoder->kind, MAX_FILE_BYTES);
        }
        if (file->size < wanted) {
            return ARCREAD_OK;
        }
        wanted = file->size + file->size / 4 + 1;
    }
}

static arcread_code failure(const arc_decoder *decoder, const feed *input, arcread_error *error) {
    const char *reason = stbi_failure_reason();
    if (input->overrun) {
        return arc_decoder_cut_off(decoder, error);
    }
    if (errno == ENOMEM) { /* its own reason may be that of a format which it tried afterwards */
        return arc_out_of_memory(error);
    }
    return arc_decoder_damaged(decoder, reason ? reason : "it is damaged", error);
}

static arcread_code next(arc_decoder *decoder, arcread_error *error) {
    arc_bytes file;
    ARC_TRY(peek_whole_file(decoder, &file, error));
    bool jpeg = arc_jpeg_format.begins(file);
    if (jpeg) {
        ARC_TRY(arc_jpeg_check(decoder, file, error));
    }
    errno = 0;
    int width = 0;
    int height = 0;
    int channels = 0;
    feed input = {.rest = file};
    if (!stbi_info_from_callbacks(&callbacks, &input, &width, &height, &channels) || input.overrun) {
        return failure(decoder, &input, error);
    }
    /* A BMP that is stored top row first has a negative height. */
    ARC_TRY(arc_decoder_check_size(decoder, width, llabs(height), error));
    input = (feed){.rest = file};
    int pixel_bytes =
        channels == STBI_grey_alpha || channels == STBI_rgb_alpha ? ARC_RGBA_BYTES : ARC_RGB_BYTES;
    uint8_t *rgb = stbi_load_from_callbacks(&callbacks, &input, &width, &height, NULL, pixel_bytes);
    if (!rgb || input.overrun) {
        free(rgb);
        return failure(decoder, &input, error);
    }
    arc_raster *raster = &decoder->raster;
    arc_raster_release(raster);
    *raster = (arc_raster){rgb, NULL, (size_t)width * height * pixel_bytes, width, height};
    ARC_TRY(pixel_bytes == ARC_RGBA_BYTES ? arc_raster_split_alpha(raster, error) : ARCREAD_OK);
    arc_orientation turn = {0};
    ARC_TRY(jpeg ? arc_jpeg_orientation(file, &turn, error) : ARCREAD_OK);
    ARC_TRY(arc_raster_orient(raster, turn, error));
    arc_stream_skip(decoder->stream, file.size);
    return ARCREAD_OK;
}

static bool begins_jpeg(arc_bytes head) {
    return arc_has_magic(head, 0, "\xff\xd8\xff");
}

/* Text can begin with "BM" too, but has no zero bytes, as the size of the header does. */
static bool begins_bmp(arc_bytes head) {
    return arc_has_magic(head, 0, "BM") && head.size > BMP_HEADER_SIZE_AT + 1 &&
           head.data[BMP_HEADER_SIZE_AT + 1] == 0;
}

/* TGA has no signature: its header must make sense. */
static bool begins_tga(arc_bytes head) {
    enum {
        MAPPED = 1,
        TRUE_COLOR = 2,
        GREY = 3,
        RUN_LENGTHS = 8
    };
    if (head.size < TGA_HEADER_BYTES) {
        return false;
    }
    const uint8_t *header = head.data;
    int type = header[2] & ~RUN_LENGTHS;
    int depth = header[16];
    bool typed = type == MAPPED ? header[1] == 1 : (type == TRUE_COLOR || type == GREY) && header[1] == 0;
    bool sized = (header[12] || header[13]) && (header[14] || header[15]);
    return typed && sized && (depth == 8 || depth == 15 || depth == 16 || depth == 24 || depth == 32);
}

const arc_picture_format arc_jpeg_format = {"JPEG", begins_jpeg, next, NULL};
const arc_picture_format arc_bmp_format = {"BMP", begins_bmp, next, NULL};
const arc_picture_format arc_tga_format = {"TGA", begins_tga, next, NULL};
