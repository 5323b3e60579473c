/* Making pictures of screens, spoiling them, and reading them back. */
#ifndef TESTS_SUPPORT_MOCKUP_H
#define TESTS_SUPPORT_MOCKUP_H

#include "core/buffer.h"
#include "support/test.h"

enum {
    MOCKUP_MOST_READINGS = 32
};

typedef struct mockup {
    uint8_t *rgb;
    int width, height;
} mockup;

typedef enum mockup_scaling {
    MOCKUP_NEAREST,
    MOCKUP_BILINEAR
} mockup_scaling;

/* A settled screen of a fixture recording; different numbers give different levels. */
arcread_grid mockup_game_grid(const char *game, int number);
/* Blocks of all 16 colours, of no game. */
arcread_grid mockup_other_grid(int number);
arcread_palette mockup_palette(const char *name);

mockup mockup_new(int width, int height, int32_t rgb);
/* The grid alone, with cells of a whole size. */
mockup mockup_of(const arcread_grid *grid, const arcread_palette *palette, int cell);
void mockup_free(mockup *picture);
arcread_picture mockup_picture(const mockup *picture);
uint8_t *mockup_pixel(const mockup *picture, int y, int x);

/* These paint as much as is on the picture. */
void mockup_fill(mockup *picture, arcread_box box, int32_t rgb);
void mockup_draw(mockup *picture, arcread_box box, const arcread_grid *grid, const arcread_palette *palette,
                 mockup_scaling scaling);
/* Lines one pixel wide, at `first` cells into the box and then every `every` cells. */
void mockup_rule(mockup *picture, arcread_box box, double first, int every, int32_t rgb);
void mockup_blur(mockup *picture);
void mockup_add_noise(mockup *picture, test_random *random, int amplitude);

/* All that an input gives. */
typedef struct mockup_result {
    int count;
    struct mockup_reading {
        arcread_reading_info info;
        char palette[ARCREAD_PALETTE_NAME_SIZE];
        bool has_grid;
        arcread_grid grid;
    } readings[MOCKUP_MOST_READINGS];
    arcread_code code; /* that ended it */
    arcread_error error;
    char warning[ARCREAD_MESSAGE_SIZE];
} mockup_result;

/* Each result is valid until the next call. The palette and the box may be NULL. */
const mockup_result *mockup_read(const mockup *picture, const arcread_palette *palette,
                                 const arcread_box *box);
const mockup_result *mockup_read_file(const void *bytes, size_t size);

/* The result is just one screen, with that grid. */
#define assert_shows(result, grid) mockup_assert_shows((result), (grid), __FILE__, __LINE__)
void mockup_assert_shows(const mockup_result *result, const arcread_grid *grid, const char *file, int line);

#endif
