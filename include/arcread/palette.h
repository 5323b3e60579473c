/* Palettes: which RGB value stands for each of the 16 colours. */
#ifndef ARCREAD_PALETTE_H
#define ARCREAD_PALETTE_H

#include <arcread/base.h>

ARCREAD_BEGIN_DECLS

enum {
    ARCREAD_PALETTE_NAME_SIZE = 64,
    ARCREAD_RGB_UNKNOWN = -1
};

typedef struct arcread_palette {
    char name[ARCREAD_PALETTE_NAME_SIZE];
    int32_t rgb[ARCREAD_COLORS]; /* 0xRRGGBB, or ARCREAD_RGB_UNKNOWN for a colour that was never seen */
} arcread_palette;

struct arcread_picture;

/* The nth built-in palette, the standard one first; ARCREAD_END past the last. */
ARCREAD_API arcread_code arcread_palette_builtin(size_t n, arcread_palette *palette, arcread_error *error);
/* A built-in palette by name, or else a palette file by path. */
ARCREAD_API arcread_code arcread_palette_load(const char *name_or_path, arcread_palette *palette,
                                              arcread_error *error);
/* The text of a palette file. */
ARCREAD_API arcread_code arcread_palette_to_text(const arcread_palette *palette, arcread_buffer *out,
                                                 arcread_error *error);
/* Learns the colours from a picture that shows `grid`, inside `box`, or anywhere if that is NULL. */
ARCREAD_API arcread_code arcread_palette_learn(const struct arcread_picture *picture, const arcread_box *box,
                                               const arcread_grid *grid, const char *name,
                                               arcread_palette *palette, arcread_error *error);

ARCREAD_END_DECLS

#endif
