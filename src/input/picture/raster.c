#include "input/picture/raster.h"

#include <stdlib.h>
#include <string.h>

arcread_code arc_raster_resize(arc_raster *raster, int width, int height, size_t pixel_bytes,
                               arcread_error *error) {
    size_t size = (size_t)width * (size_t)height * pixel_bytes;
    free(raster->alpha);
    raster->alpha = NULL;
    if (!raster->rgb || size > raster->capacity) {
        free(raster->rgb);
        raster->rgb = malloc(size);
        raster->capacity = size;
    }
    raster->width = raster->rgb ? width : 0;
    raster->height = raster->rgb ? height : 0;
    return raster->rgb ? ARCREAD_OK : arc_out_of_memory(error);
}

arcread_code arc_raster_fill_alpha(arc_raster *raster, uint8_t value, arcread_error *error) {
    free(raster->alpha);
    raster->alpha = malloc(arc_raster_pixels(raster));
    if (!raster->alpha) {
        return arc_out_of_memory(error);
    }
    memset(raster->alpha, value, arc_raster_pixels(raster));
    return ARCREAD_OK;
}

arcread_code arc_raster_split_alpha(arc_raster *raster, arcread_error *error) {
    uint8_t *bytes = raster->rgb;
    for (size_t n = 0, count = arc_raster_pixels(raster); n < count; n++) {
        uint8_t pixel[ARC_RGBA_BYTES];
        memcpy(pixel, bytes + n * ARC_RGBA_BYTES, sizeof pixel);
        memcpy(bytes + n * ARC_RGB_BYTES, pixel,
               sizeof pixel); /* the next pixel overwrites the fourth byte */
        if (pixel[ARC_RGB_BYTES] != ARC_OPAQUE) {
            ARC_TRY(raster->alpha ? ARCREAD_OK : arc_raster_fill_alpha(raster, ARC_OPAQUE, error));
            raster->alpha[n] = pixel[ARC_RGB_BYTES];
        }
    }
    return ARCREAD_OK;
}

bool arc_raster_is_opaque(const arc_raster *raster) {
    const uint8_t *alpha = raster->alpha;
    return !alpha || (alpha[0] == ARC_OPAQUE && memcmp(alpha, alpha + 1, arc_raster_pixels(raster) - 1) == 0);
}

arcread_code arc_raster_copy(arc_raster *to, const arc_raster *from, arcread_error *error) {
    ARC_TRY(arc_raster_resize(to, from->width, from->height, ARC_RGB_BYTES, error));
    ARC_TRY(arc_raster_fill_alpha(to, ARC_OPAQUE, error));
    memcpy(to->rgb, from->rgb, arc_raster_pixels(from) * ARC_RGB_BYTES);
    memcpy(to->alpha, from->alpha, arc_raster_pixels(from));
    return ARCREAD_OK;
}

void arc_raster_release(arc_raster *raster) {
    free(raster->rgb);
    free(raster->alpha);
    *raster = (arc_raster){0};
}
