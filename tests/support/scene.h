/* Making pictures of screens, spoiling them, and reading them back. */
#ifndef TESTS_SUPPORT_SCENE_H
#define TESTS_SUPPORT_SCENE_H

#include "core/buffer.h"
#include "support/test.h"

enum {
    SCENE_MOST_READINGS = 32
};

typedef struct scene {
    uint8_t *rgb;
    int width, height;
} scene;

typedef enum scene_scaling {
    SCENE_NEAREST,
    SCENE_BILINEAR
} scene_scaling;

/* A settled screen of a fixture recording; different numbers give different levels. */
arcread_grid scene_game_grid(const char *game, int number);
/* Blocks of all 16 colours, of no game. */
arcread_grid scene_other_grid(int number);
arcread_palette scene_palette(const char *name);

scene scene_new(int width, int height, int32_t rgb);
/* The grid alone, with cells of a whole size. */
scene scene_of(const arcread_grid *grid, const arcread_palette *palette, int cell);
void scene_free(scene *picture);
arcread_picture scene_picture(const scene *picture);
uint8_t *scene_pixel(const scene *picture, int y, int x);

/* These paint as much as is on the picture. */
void scene_fill(scene *picture, arcread_box box, int32_t rgb);
void scene_draw(scene *picture, arcread_box box, const arcread_grid *grid, const arcread_palette *palette,
                scene_scaling scaling);
/* Lines one pixel wide, at `first` cells into the box and then every `every` cells. */
void scene_rule(scene *picture, arcread_box box, double first, int every, int32_t rgb);
void scene_blur(scene *picture);
void scene_add_noise(scene *picture, test_random *random, int amplitude);

/* All that an input gives. */
typedef struct scene_result {
    int count;
    struct scene_reading {
        arcread_reading_info info;
        char palette[ARCREAD_PALETTE_NAME_SIZE];
        bool has_grid;
        arcread_grid grid;
    } readings[SCENE_MOST_READINGS];
    arcread_code code; /* that ended it */
    arcread_error error;
    char warning[ARCREAD_MESSAGE_SIZE];
} scene_result;

/* Each result is valid until the next call. The palette and the box may be NULL. */
const scene_result *scene_read(const scene *picture, const arcread_palette *palette, const arcread_box *box);
const scene_result *scene_read_file(const void *bytes, size_t size);

/* The result is just one screen, with that grid. */
#define assert_shows(result, grid) scene_assert_shows((result), (grid), __FILE__, __LINE__)
void scene_assert_shows(const scene_result *result, const arcread_grid *grid, const char *file, int line);

#endif
