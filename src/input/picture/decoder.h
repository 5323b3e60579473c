/* What a picture format provides, and what its decoder works with. */
#ifndef ARC_INPUT_PICTURE_DECODER_H
#define ARC_INPUT_PICTURE_DECODER_H

#include "input/picture/orientation.h"

enum {
    ARC_MOST_FILE_BYTES_A_PIXEL = 20 /* plain PPM, with five digits a sample */
};

typedef struct arc_decoder {
    arc_stream *stream;
    const char *kind; /* the format's name, for messages */
    arc_raster raster;
    bool as_stored; /* a PNG's own orientation is to be ignored */
    void *state;    /* the format's own, from one frame to the next; NULL at first */
} arc_decoder;

typedef struct arc_picture_format {
    const char *name;
    bool (*begins)(arc_bytes head);
    /* Puts the next picture in the raster. */
    arcread_code (*next)(arc_decoder *decoder, arcread_error *error);
    /* Frees `state`. NULL for a still picture, which has none, and which another picture may follow. */
    void (*close)(void *state);
} arc_picture_format;

extern const arc_picture_format arc_png_format, arc_apng_format, arc_gif_format, arc_pnm_format,
    arc_jpeg_format, arc_bmp_format, arc_tga_format, arc_video_format;

/* Whether `head` has `text` at `offset`. */
bool arc_has_magic(arc_bytes head, size_t offset, const char *text);

/* Looks ahead in a PNG file, as far as its pixels. */
arcread_code arc_png_is_animated(arc_stream *stream, bool *animated, arcread_error *error);

/* Refuses a JPEG file that stb_image must not be given. */
arcread_code arc_jpeg_check(const arc_decoder *decoder, arc_bytes file, arcread_error *error);

/* Refuses a size that is past the limits. */
arcread_code arc_decoder_check_size(const arc_decoder *decoder, int64_t width, int64_t height,
                                    arcread_error *error);
/* Checks the size, then makes room in the raster. */
arcread_code arc_decoder_resize(arc_decoder *decoder, int64_t width, int64_t height, size_t pixel_bytes,
                                arcread_error *error);
/* Exactly `size` bytes, or the error that the picture is cut off. */
arcread_code arc_decoder_read(arc_decoder *decoder, void *bytes, size_t size, arcread_error *error);

#define arc_decoder_cut_off(decoder, error)                                                                  \
    arc_fail((error), ARCREAD_ERROR_FORMAT, "%s: the %s file is cut off",                                    \
             arc_stream_name((decoder)->stream), (decoder)->kind)
#define arc_decoder_damaged(decoder, cause, error)                                                           \
    arc_fail((error), ARCREAD_ERROR_FORMAT, "%s: cannot decode the %s file: %s",                             \
             arc_stream_name((decoder)->stream), (decoder)->kind, (cause))

#endif
