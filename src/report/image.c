#include "report/image.h"

#include <limits.h>
#include <png.h>
#include <stdlib.h>

#include <arcread/report.h>

#include "core/limits.h"
#include "report/font.h"

enum {
    MOST_PIXELS_TO_PACK_WELL = 2 << 20
};

static void store_color(uint8_t *pixel, int32_t color) {
    for (int channel = 0; channel < ARC_CHANNELS; channel++) {
        pixel[channel] = (uint8_t)(color >> (CHAR_BIT * (ARC_CHANNELS - 1 - channel)));
    }
}

arcread_box arc_common_box(arcread_box a, arcread_box b) {
    int top = a.y > b.y ? a.y : b.y;
    int left = a.x > b.x ? a.x : b.x;
    int bottom = a.y + a.height < b.y + b.height ? a.y + a.height : b.y + b.height;
    int right = a.x + a.width < b.x + b.width ? a.x + a.width : b.x + b.width;
    return (arcread_box){top, left, bottom > top ? bottom - top : 0, right > left ? right - left : 0};
}

arcread_code arc_image_make(arc_image *image, int height, int width, int32_t color, arcread_error *error) {
    *image = (arc_image){malloc((size_t)height * (size_t)width * ARC_CHANNELS), height, width};
    if (!image->rgb) {
        return arc_out_of_memory(error);
    }
    arc_image_fill(image, (arcread_box){0, 0, height, width}, color);
    return ARCREAD_OK;
}

void arc_image_fill(arc_image *image, arcread_box box, int32_t color) {
    box = arc_common_box(box, (arcread_box){0, 0, image->height, image->width});
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            store_color(image->rgb + ((size_t)y * image->width + x) * ARC_CHANNELS, color);
        }
    }
}

void arc_image_frame(arc_image *image, arcread_box box, int thickness, int32_t color) {
    arcread_box outer = arc_grow_box(box, thickness);
    arc_image_fill(image, (arcread_box){outer.y, outer.x, thickness, outer.width}, color);
    arc_image_fill(image, (arcread_box){box.y + box.height, outer.x, thickness, outer.width}, color);
    arc_image_fill(image, (arcread_box){box.y, outer.x, box.height, thickness}, color);
    arc_image_fill(image, (arcread_box){box.y, box.x + box.width, box.height, thickness}, color);
}

void arc_image_line(arc_image *image, arcread_cell from, arcread_cell to, int thickness, int32_t color) {
    int64_t down = to.row - from.row;
    int64_t across = to.col - from.col;
    int64_t length = (llabs(down) > llabs(across) ? llabs(down) : llabs(across)) + 1;
    for (int64_t n = 0; n <= length; n++) {
        arc_image_fill(image,
                       (arcread_box){from.row + (int)(down * n / length) - thickness / 2,
                                     from.col + (int)(across * n / length) - thickness / 2, thickness,
                                     thickness},
                       color);
    }
}

void arc_image_text(arc_image *image, int y, int x, const char *text, int scale, int32_t color) {
    for (; *text; text++, x += ARC_GLYPH_ADVANCE * scale) {
        for (int row = 0; row < ARC_GLYPH_HEIGHT; row++) {
            for (int col = 0; col < ARC_GLYPH_ADVANCE; col++) {
                if (arc_glyph_has(*text, row, col)) {
                    arc_image_fill(image, (arcread_box){y + row * scale, x + col * scale, scale, scale},
                                   color);
                }
            }
        }
    }
}

void arc_image_paste(arc_image *image, int y, int x, const arcread_picture *picture, int scale) {
    arcread_box box = arc_common_box((arcread_box){y, x, picture->height * scale, picture->width * scale},
                                     (arcread_box){0, 0, image->height, image->width});
    for (int row = box.y; row < box.y + box.height; row++) {
        const uint8_t *from = picture->rgb + (size_t)((row - y) / scale) * picture->stride;
        uint8_t *to = image->rgb + (size_t)row * image->width * ARC_CHANNELS;
        for (int col = box.x; col < box.x + box.width; col++) {
            memcpy(to + col * ARC_CHANNELS, from + (col - x) / scale * ARC_CHANNELS, ARC_CHANNELS);
        }
    }
}

arcread_code arc_image_to_png(const arc_image *image, arcread_buffer *out, arcread_error *error) {
    bool large = (int64_t)image->height * image->width > MOST_PIXELS_TO_PACK_WELL;
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGB,
                     .flags = large ? PNG_IMAGE_FLAG_FAST : 0};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    char *room = arc_buffer_room(out, size);
    if (!room) {
        return arc_out_of_memory(error);
    }
    if (!png_image_write_to_memory(&png, room, &size, 0, image->rgb, 0, NULL)) {
        return arc_fail(error, ARCREAD_ERROR_MEMORY, "cannot make a PNG file: %s", png.message);
    }
    out->size += size;
    return ARCREAD_OK;
}

arcread_code arc_grid_to_rgb(const arcread_grid *grid, const arcread_palette *palette,
                             uint8_t rgb[ARCREAD_SIDE][ARCREAD_SIDE][ARC_CHANNELS], arcread_picture *picture,
                             arcread_error *error) {
    arcread_palette standard;
    if (!palette) {
        ARC_TRY(arcread_palette_builtin(0, &standard, error));
        palette = &standard;
    }
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        for (int x = 0; x < ARCREAD_SIDE; x++) {
            int color = grid->pixels[y][x];
            if (color >= ARCREAD_COLORS || palette->rgb[color] == ARCREAD_RGB_UNKNOWN) {
                return arc_fail(error, ARCREAD_ERROR_USAGE, "pixel y %d, x %d: palette %s has no colour %d",
                                y, x, palette->name, color);
            }
            store_color(rgb[y][x], palette->rgb[color]);
        }
    }
    *picture = (arcread_picture){&rgb[0][0][0], ARCREAD_SIDE, ARCREAD_SIDE, sizeof rgb[0]};
    return ARCREAD_OK;
}

arcread_code arcread_grid_to_png(const arcread_grid *grid, const arcread_palette *palette, int scale,
                                 arcread_buffer *out, arcread_error *error) {
    if (scale < 1) {
        return arc_fail(error, ARCREAD_ERROR_USAGE, "a scale must be 1 or more, not %d", scale);
    }
    int64_t side = (int64_t)scale * ARCREAD_SIDE;
    if (side > ARC_MAX_PICTURE_SIDE || side * side > ARC_MAX_PICTURE_PIXELS) {
        return arc_fail(error, ARCREAD_ERROR_LIMIT,
                        "a scale of %d makes a picture past the limit of %d pixels", scale,
                        ARC_MAX_PICTURE_PIXELS);
    }
    uint8_t rgb[ARCREAD_SIDE][ARCREAD_SIDE][ARC_CHANNELS];
    arcread_picture picture;
    arc_image image;
    ARC_TRY(arc_grid_to_rgb(grid, palette, rgb, &picture, error));
    ARC_TRY(arc_image_make(&image, (int)side, (int)side, 0, error));
    arc_image_paste(&image, 0, 0, &picture, scale);
    arcread_code code = arc_image_to_png(&image, out, error);
    free(image.rgb);
    return code;
}
