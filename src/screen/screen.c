#include "screen/screen.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

struct arc_screen_finder {
    arc_screen screen;
};

arc_screen_finder *arc_screen_finder_new(void) {
    return calloc(1, sizeof(arc_screen_finder));
}

void arc_screen_finder_free(arc_screen_finder *finder) {
    free(finder);
}

static const uint8_t *cell_centre(const arcread_picture *picture, int y, int x) {
    return picture->rgb + (size_t)((2 * y + 1) * picture->height / (2 * ARCREAD_SIDE)) * picture->stride +
           (size_t)((2 * x + 1) * picture->width / (2 * ARCREAD_SIDE)) * 3;
}

arcread_code arc_find_screens(arc_screen_finder *finder, const arcread_picture *picture,
                              const arc_screen_options *options, const arc_screen **screens, size_t *count,
                              arcread_error *error) {
    arcread_palette palette;
    ARC_TRY(arcread_palette_builtin(0, &palette, error));
    if (options->palette) {
        palette = *options->palette;
    }
    arc_screen *screen = &finder->screen;
    *screen = (arc_screen){.box = {0, 0, picture->height, picture->width}};
    memcpy(screen->palette, palette.name, sizeof palette.name);
    for (int i = 0; i < ARCREAD_SIDE * ARCREAD_SIDE; i++) {
        const uint8_t *rgb = cell_centre(picture, i / ARCREAD_SIDE, i % ARCREAD_SIDE);
        int least = INT_MAX;
        for (int c = 0; c < ARCREAD_COLORS; c++) {
            int32_t v = palette.rgb[c];
            int distance = abs(rgb[0] - (v >> 16)) + abs(rgb[1] - (v >> 8 & 255)) + abs(rgb[2] - (v & 255));
            if (v >= 0 && distance < least) {
                least = distance;
                screen->grid.pixels[i / ARCREAD_SIDE][i % ARCREAD_SIDE] = (uint8_t)c;
            }
        }
    }
    *screens = screen;
    *count = 1;
    return ARCREAD_OK;
}

arcread_code arcread_palette_learn(const arcread_picture *picture, const arcread_box *box,
                                   const arcread_grid *grid, const char *name, arcread_palette *palette,
                                   arcread_error *error) {
    if (box) {
        return arc_fail(error, ARCREAD_ERROR_USAGE, "the screen must fill the picture");
    }
    memset(palette->rgb, 0xff, sizeof palette->rgb);
    (void)snprintf(palette->name, sizeof palette->name, "%s", name);
    for (int i = 0; i < ARCREAD_SIDE * ARCREAD_SIDE; i++) {
        const uint8_t *rgb = cell_centre(picture, i / ARCREAD_SIDE, i % ARCREAD_SIDE);
        palette->rgb[grid->pixels[i / ARCREAD_SIDE][i % ARCREAD_SIDE] & 15] =
            rgb[0] << 16 | rgb[1] << 8 | rgb[2];
    }
    return ARCREAD_OK;
}
