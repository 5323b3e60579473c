/* An RGB picture to draw on, and PNG output. Colours are 0xRRGGBB; what falls outside is cut off. */
#ifndef ARC_REPORT_IMAGE_H
#define ARC_REPORT_IMAGE_H

#include <arcread/source.h>

#include "core/buffer.h"

enum {
    ARC_CHANNELS = 3
};

typedef struct arc_image {
    uint8_t *rgb; /* the owner frees it */
    int height, width;
} arc_image;

static inline arcread_box arc_grow_box(arcread_box box, int by) {
    return (arcread_box){box.y - by, box.x - by, box.height + 2 * by, box.width + 2 * by};
}

/* Its height or width is 0 where the two do not meet. */
arcread_box arc_common_box(arcread_box a, arcread_box b);

arcread_code arc_image_make(arc_image *image, int height, int width, int32_t color, arcread_error *error);
void arc_image_fill(arc_image *image, arcread_box box, int32_t color);
/* The frame lies outside the box. */
void arc_image_frame(arc_image *image, arcread_box box, int thickness, int32_t color);
void arc_image_line(arc_image *image, arcread_cell from, arcread_cell to, int thickness, int32_t color);
void arc_image_text(arc_image *image, int y, int x, const char *text, int scale, int32_t color);
void arc_image_paste(arc_image *image, int y, int x, const arcread_picture *picture, int scale);
arcread_code arc_image_to_png(const arc_image *image, arcread_buffer *out, arcread_error *error);

/* Stores a grid's colours. A NULL palette means the standard one. */
arcread_code arc_grid_to_rgb(const arcread_grid *grid, const arcread_palette *palette,
                             uint8_t rgb[ARCREAD_SIDE][ARCREAD_SIDE][ARC_CHANNELS], arcread_picture *picture,
                             arcread_error *error);

#endif
