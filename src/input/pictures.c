#include "input/pictures.h"

#include <ctype.h>
#include <stdlib.h>

#include "input/picture/decoder.h"

struct arc_pictures {
    arc_decoder decoder;
    const arc_picture_format *format;
    bool began, ended;
};

/* Video is asked before PNG, to take the animated ones. TGA has no signature, so it is asked last. */
static const arc_picture_format *const formats[] = {&arc_video_format, &arc_png_format, &arc_gif_format,
                                                    &arc_jpeg_format,  &arc_bmp_format, &arc_pnm_format,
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
    **pictures = (arc_pictures){.decoder = {.stream = stream, .kind = format->name}, .format = format};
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

/* PNG and PNM pictures can follow one another. Cameras and editors append previews and notes to files of
 * the other kinds, so what follows those is passed over. */
static arcread_code find_following_picture(arc_pictures *pictures, arcread_error *error) {
    arc_decoder *decoder = &pictures->decoder;
    if (pictures->format != &arc_png_format && pictures->format != &arc_pnm_format) {
        return ARCREAD_END;
    }
    ARC_TRY(skip_spaces(decoder->stream, error));
    arc_bytes head;
    ARC_TRY(arc_stream_peek(decoder->stream, ARC_PICTURE_SNIFF_BYTES, &head, error));
    pictures->format = format_of(head);
    if (!pictures->format) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT,
                        "%s: what follows the %s picture is cut off, or no picture",
                        arc_stream_name(decoder->stream), decoder->kind);
    }
    decoder->kind = pictures->format->name;
    return ARCREAD_OK;
}

static arcread_code decode_next(arc_pictures *pictures, arcread_error *error) {
    const arc_raster *last = &pictures->decoder.raster;
    arc_stream_expect(pictures->decoder.stream,
                      (int64_t)last->width * last->height * ARC_MOST_FILE_BYTES_A_PIXEL);
    if (pictures->began && !pictures->format->close) {
        ARC_TRY(find_following_picture(pictures, error));
    }
    arcread_code code = pictures->format->next(&pictures->decoder, error);
    if (code == ARCREAD_END && !pictures->began) {
        return arc_decoder_damaged(&pictures->decoder, "it holds no picture", error);
    }
    pictures->began = true;
    return code;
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

void arc_pictures_close(arc_pictures *pictures) {
    if (!pictures) {
        return;
    }
    if (pictures->decoder.state) {
        pictures->format->close(pictures->decoder.state);
    }
    free(pictures->decoder.raster.rgb);
    free(pictures);
}
