#include "input/pictures.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "input/picture/decoder.h"

struct arc_pictures {
    arc_decoder decoder;
    const arc_picture_format *format;
    bool began, ended;
};

/* TGA has no signature, so it is asked last. */
static const arc_picture_format *const formats[] = {&arc_png_format,  &arc_video_format, &arc_gif_format,
                                                    &arc_jpeg_format, &arc_bmp_format,   &arc_pnm_format,
                                                    &arc_tga_format};

static const arc_picture_format *format_of(arc_bytes head) {
    for (size_t i = 0; i < ARC_COUNT(formats); i++) {
        if (formats[i]->begins(head)) {
            return formats[i];
        }
    }
    return NULL;
}

bool arc_is_picture(arc_bytes head) {
    return format_of(head) != NULL;
}

arcread_code arc_pictures_open(arc_stream *stream, arc_pictures **pictures, arcread_error *error) {
    *pictures = NULL;
    arc_bytes head;
    ARC_TRY(arc_stream_peek(stream, ARC_PICTURE_SNIFF_BYTES, &head, error));
    const arc_picture_format *format = format_of(head);
    if (!format) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "%s: not a picture of a supported kind",
                        arc_stream_name(stream));
    }
    *pictures = malloc(sizeof **pictures);
    if (!*pictures) {
        return arc_out_of_memory(error);
    }
    **pictures = (arc_pictures){.decoder = {.stream = stream}, .format = format};
    return ARCREAD_OK;
}

static arcread_code skip_spaces(arc_stream *stream, arcread_error *error) {
    for (;;) {
        arc_bytes ahead;
        ARC_TRY(arc_stream_peek(stream, 1, &ahead, error));
        if (ahead.size == 0) {
            return ARCREAD_END;
        }
        if (!isspace(ahead.data[0])) {
            return ARCREAD_OK;
        }
        arc_stream_skip(stream, 1);
    }
}

/* Editors leave notes and padding after a PNG picture. That is passed over, unless another picture would be
 * lost with it: one that is cut off within its signature, or whose header comes later. */
static arcread_code skip_png_trailer(arc_stream *stream, bool *loses_picture, arcread_error *error) {
    static const char signature[] = "\x89PNG";
    static const char header[] = "IHDR";
    size_t size = strlen(header);
    arc_bytes ahead;
    ARC_TRY(arc_stream_peek(stream, size, &ahead, error));
    *loses_picture = ahead.size < size && memcmp(ahead.data, signature, ahead.size) == 0;
    while (!*loses_picture && ahead.size >= size) {
        size_t at = 0;
        for (; !*loses_picture && at + size <= ahead.size; at++) {
            *loses_picture = memcmp(ahead.data + at, header, size) == 0;
        }
        arc_stream_skip(stream, at);
        ARC_TRY(arc_stream_peek(stream, size, &ahead, error));
    }
    return ARCREAD_OK;
}

/* PNG and PNM pictures can follow one another. Cameras and editors append previews and notes to files of
 * the other kinds, so what follows those is passed over. */
static arcread_code find_following_picture(arc_pictures *pictures, arcread_error *error) {
    arc_decoder *decoder = &pictures->decoder;
    bool png = pictures->format == &arc_png_format || pictures->format == &arc_apng_format;
    if (!png && pictures->format != &arc_pnm_format) {
        return ARCREAD_END;
    }
    ARC_TRY(skip_spaces(decoder->stream, error));
    arc_bytes head;
    ARC_TRY(arc_stream_peek(decoder->stream, ARC_PICTURE_SNIFF_BYTES, &head, error));
    const arc_picture_format *format = format_of(head);
    if (format) {
        pictures->format = format;
        return ARCREAD_OK;
    }
    bool loses_picture = true;
    ARC_TRY(png ? skip_png_trailer(decoder->stream, &loses_picture, error) : ARCREAD_OK);
    return !loses_picture ? ARCREAD_END
                          : arc_fail(error, ARCREAD_ERROR_FORMAT,
                                     "%s: what follows the %s picture is cut off, or no picture",
                                     arc_stream_name(decoder->stream), decoder->kind);
}

static void close_format(arc_pictures *pictures) {
    if (pictures->decoder.state) {
        pictures->format->close(pictures->decoder.state);
        pictures->decoder.state = NULL;
    }
}

static arcread_code decode_first(arc_pictures *pictures, arcread_error *error) {
    arc_decoder *decoder = &pictures->decoder;
    bool animated = false;
    if (pictures->format == &arc_png_format) {
        ARC_TRY(arc_png_is_animated(decoder->stream, &animated, error));
    }
    pictures->format = animated ? &arc_apng_format : pictures->format;
    pictures->began = true;
    decoder->kind = pictures->format->name;
    arcread_code code = pictures->format->next(decoder, error);
    return code == ARCREAD_END ? arc_decoder_damaged(decoder, "it holds no picture", error) : code;
}

static arcread_code decode_next(arc_pictures *pictures, arcread_error *error) {
    arc_decoder *decoder = &pictures->decoder;
    arc_stream_expect(decoder->stream,
                      (int64_t)arc_raster_pixels(&decoder->raster) * ARC_MOST_FILE_BYTES_A_PIXEL);
    if (decoder->state) {
        arcread_code code = pictures->format->next(decoder, error);
        if (code != ARCREAD_END) {
            return code;
        }
        close_format(pictures);
    }
    ARC_TRY(pictures->began ? find_following_picture(pictures, error) : ARCREAD_OK);
    return decode_first(pictures, error);
}

arcread_code arc_pictures_next(arc_pictures *pictures, arcread_picture *picture, arcread_error *error) {
    arcread_code code = pictures->ended ? ARCREAD_END : decode_next(pictures, error);
    if (code != ARCREAD_OK) {
        pictures->ended = true;
        return code;
    }
    const arc_raster *raster = &pictures->decoder.raster;
    *picture =
        (arcread_picture){raster->rgb, raster->width, raster->height, (size_t)raster->width * ARC_RGB_BYTES};
    return ARCREAD_OK;
}

const uint8_t *arc_pictures_alpha(const arc_pictures *pictures) {
    const arc_raster *raster = &pictures->decoder.raster;
    return arc_raster_is_opaque(raster) ? NULL : raster->alpha;
}

void arc_pictures_close(arc_pictures *pictures) {
    if (!pictures) {
        return;
    }
    close_format(pictures);
    arc_raster_release(&pictures->decoder.raster);
    free(pictures);
}
