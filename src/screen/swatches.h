/* Palettes in the form in which colours are compared. */
#ifndef ARC_SCREEN_SWATCHES_H
#define ARC_SCREEN_SWATCHES_H

#include <arcread/palette.h>

#include "screen/shade.h"

/* One palette as one kind of display shows it. */
typedef struct arc_swatch {
    char name[ARCREAD_PALETTE_NAME_SIZE];
    float channels[ARC_CHANNELS][ARCREAD_COLORS]; /* a colour that is not known is far from everything */
    bool expected;     /* the standard palette, or the user's: it needs less evidence than the others */
    bool extends_arc1; /* its first ten colours are those of ARC-AGI-1, and the rest one project's choice */
    unsigned unknown_colors; /* a bit for each colour that the palette has no value for */
} arc_swatch;

enum {
    ARC_ARC1_COLORS = 10,
    ARC_DISPLAYS = 2 /* sRGB, and Display P3, whose values a Mac's screenshots hold */
};

void arc_make_swatches(arc_swatch swatches[ARC_DISPLAYS], const arcread_palette *palette, bool expected);

static inline arc_shade arc_swatch_shade(const arc_swatch *swatch, int color) {
    return (arc_shade){{swatch->channels[0][color], swatch->channels[1][color], swatch->channels[2][color]}};
}

typedef struct arc_nearest {
    int color;
    float distance;
} arc_nearest;

/* The nearest colour but for `except`, which may be -1. */
arc_nearest arc_nearest_color(const arc_swatch *swatch, arc_shade shade, int except);
/* Another colour that is nearly as close to the shade as the nearest, or -1. */
int arc_second_color(const arc_swatch *swatch, arc_shade shade, arc_nearest nearest);

#endif
