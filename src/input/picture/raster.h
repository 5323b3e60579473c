/* The pixels that a decoder fills. */
#ifndef ARC_INPUT_PICTURE_RASTER_H
#define ARC_INPUT_PICTURE_RASTER_H

#include "input/stream.h"

enum {
    ARC_RGB_BYTES = 3,
    ARC_RGBA_BYTES = 4,
    ARC_TRANSPARENT = 0,
    ARC_OPAQUE = 255
};

/* All zero is empty. There is no gap between rows, and `rgb` is reused from picture to picture. */
typedef struct arc_raster {
    uint8_t *rgb;
    uint8_t *alpha; /* a byte a pixel; NULL stands for opaque */
    size_t capacity;
    int width, height;
} arc_raster;

static inline size_t arc_raster_pixels(const arc_raster *raster) {
    return (size_t)raster->width * (size_t)raster->height;
}

/* Makes room in `rgb` for `pixel_bytes` a pixel, and drops the alpha plane. */
arcread_code arc_raster_resize(arc_raster *raster, int width, int height, size_t pixel_bytes,
                               arcread_error *error);
/* Gives the raster an alpha plane that is `value` throughout. */
arcread_code arc_raster_fill_alpha(arc_raster *raster, uint8_t value, arcread_error *error);
/* Packs the RGBA pixels that were decoded into `rgb` as RGB, and moves their alpha to its plane. */
arcread_code arc_raster_split_alpha(arc_raster *raster, arcread_error *error);
bool arc_raster_is_opaque(const arc_raster *raster);
/* `from` must have an alpha plane. */
arcread_code arc_raster_copy(arc_raster *to, const arc_raster *from, arcread_error *error);
void arc_raster_release(arc_raster *raster);

#endif
