/* Finding the screen. The input lays fixture screens, plain boxes and grid lines on a picture, at any scale
 * and over its edges too. */
#include <stdlib.h>

#include "fuzz.h"

enum {
    LONGEST_SIDE = 320,
    MOST_LAYERS = 6,
    FIXTURE_FRAMES = 1 << 16,
    CHANNELS = 3
};

typedef struct scene {
    arc_bytes input;
    uint8_t *rgb;
    int width, height;
    const arcread_grid *grid; /* of the last screen that was laid */
} scene;

static int take(scene *s, size_t count) {
    return fuzz_take(&s->input, count);
}

static arcread_box take_box(scene *s) {
    arcread_box box = {0, 0, s->height, s->width};
    if (take(s, 4)) {
        box.y = take(s, (size_t)s->height + ARCREAD_SIDE / 4) - ARCREAD_SIDE / 4;
        box.x = take(s, (size_t)s->width + ARCREAD_SIDE / 4) - ARCREAD_SIDE / 4;
        box.height = 1 + take(s, (size_t)s->height);
        box.width = take(s, 2) ? box.height : 1 + take(s, (size_t)s->width);
    }
    return box;
}

static void put(scene *s, int y, int x, int32_t rgb) {
    if (y >= 0 && y < s->height && x >= 0 && x < s->width) {
        for (int channel = 0; channel < CHANNELS; channel++) {
            s->rgb[(y * s->width + x) * CHANNELS + channel] = (uint8_t)(rgb >> (16 - 8 * channel));
        }
    }
}

static arcread_palette take_palette(scene *s) {
    arcread_palette palette;
    if (arcread_palette_builtin((size_t)take(s, 2 * ARCREAD_COLORS), &palette, NULL) != ARCREAD_OK) {
        require(arcread_palette_builtin(0, &palette, NULL) == ARCREAD_OK);
    }
    return palette;
}

static void lay_screen(scene *s) {
    size_t choice = (size_t)take(s, FIXTURE_FRAMES);
    s->grid = &fuzz_fixture(choice, choice / 2, true)->grid;
    const arcread_palette palette = take_palette(s);
    const arcread_box box = take_box(s);
    for (int y = 0; y < box.height; y++) {
        for (int x = 0; x < box.width; x++) {
            int color = s->grid->pixels[y * ARCREAD_SIDE / box.height][x * ARCREAD_SIDE / box.width];
            put(s, box.y + y, box.x + x, palette.rgb[color]);
        }
    }
}

/* Lines one pixel apart make a plain box. */
static void lay_lines(scene *s) {
    const int32_t rgb = take(s, 1 << 24);
    const int pitch = 1 + take(s, 8);
    const arcread_box box = take_box(s);
    for (int y = 0; y < box.height; y++) {
        for (int x = 0; x < box.width; x += y % pitch ? pitch : 1) {
            put(s, box.y + y, box.x + x, rgb);
        }
    }
}

static void blur(scene *s) {
    size_t reach = (size_t)CHANNELS * (take(s, 2) ? s->width : 1);
    for (size_t n = 0; n + reach < (size_t)s->width * s->height * CHANNELS; n++) {
        s->rgb[n] = (uint8_t)((3 * s->rgb[n] + s->rgb[n + reach]) / 4);
    }
}

static void add_noise(scene *s) {
    unsigned most = 1U + take(s, 64);
    for (size_t n = 0; n < (size_t)s->width * s->height * CHANNELS; n++) {
        s->rgb[n] ^= (uint8_t)((n * 2654435761U >> 13) % most);
    }
}

static void require_sound(const arcread_reading *reading, const arcread_picture *picture) {
    arcread_grid grid;
    arcread_grid drawn;
    const arcread_reading_info *info = arcread_reading_about(reading);
    if (info->status == ARCREAD_EXACT) {
        require(arcread_reading_grid(reading, &grid));
        require(arcread_state_draw(arcread_reading_state(reading), &drawn, NULL) == ARCREAD_OK);
        require(memcmp(&grid, &drawn, sizeof grid) == 0);
        require(info->box.height > 0 && info->box.y < picture->height && info->box.y + info->box.height > 0);
        require(info->box.width > 0 && info->box.x < picture->width && info->box.x + info->box.width > 0);
    }
}

static void read_picture(scene *s, const arcread_picture *picture, int overrides) {
    static const char name[] = "input";
    arcread_error error = {0};
    arcread_source *source = arcread_source_new();
    arcread_reading *reading = arcread_reading_new();
    require(source && reading);
    const arcread_box box = take_box(s);
    arcread_palette palette = take_palette(s);
    arcread_source_set_box(source, overrides == 1 ? &box : NULL);
    arcread_source_set_palette(source, overrides == 2 ? &palette : NULL);
    if (overrides == 3 && s->grid) {
        arcread_code code =
            arcread_palette_learn(picture, take(s, 2) ? &box : NULL, s->grid, name, &palette, &error);
        fuzz_require_message(code, &error, "");
    }
    arcread_code code = arcread_source_open_picture(source, picture, name, &error);
    while (code == ARCREAD_OK && (code = arcread_source_next(source, reading, &error)) == ARCREAD_OK) {
        require_sound(reading, picture);
    }
    fuzz_require_message(code, &error, name);
    arcread_reading_free(reading);
    arcread_source_free(source);
}

void fuzz_screen(arc_bytes input) {
    static void (*const layers[])(scene *) = {lay_screen, lay_lines, blur, add_noise};
    scene s = {.input = input};
    int overrides = take(&s, 8);
    s.height = 1 + take(&s, LONGEST_SIDE);
    s.width = 1 + take(&s, LONGEST_SIDE);
    s.rgb = calloc((size_t)s.width * s.height, CHANNELS);
    require(s.rgb);
    lay_screen(&s);
    for (int n = take(&s, MOST_LAYERS); n > 0; n--) {
        layers[take(&s, ARC_COUNT(layers))](&s);
    }
    read_picture(&s, &(arcread_picture){s.rgb, s.width, s.height, (size_t)s.width * CHANNELS}, overrides);
    free(s.rgb);
}
