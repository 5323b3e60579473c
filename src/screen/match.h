/* From the colours of cells to a grid: choosing the palette. */
#ifndef ARC_SCREEN_MATCH_H
#define ARC_SCREEN_MATCH_H

#include "screen/screen.h"
#include "screen/sharpen.h"

typedef enum arc_fit {
    ARC_FITS_NOT,
    ARC_FITS_LOOSELY,
    ARC_FITS
} arc_fit;

typedef struct arc_match {
    arc_screen screen;
    arc_judgement judgement;
    arc_fit fit;
    int swatch;      /* the one that was chosen */
    int rival;       /* another that does as well and gives another grid, or -1 */
    uint64_t equals; /* a bit for each swatch that does as well, the chosen one too */
    bool blurred;    /* some cells are far enough from any colour for sharpening to be worth a try */
    int shades;      /* how many different RGB values the cells have */
    float error;     /* the typical distance from a cell's colour to the palette's */
} arc_match;

enum {
    ARC_MAX_SWATCHES = 64,
    ARC_SHADE_SLOTS = 2 * ARC_CELLS
};

/* The palettes to choose among, and working memory. */
typedef struct arc_matcher {
    arc_swatch swatches[ARC_MAX_SWATCHES];
    int swatch_count;
    bool built_in;
    uint64_t favourites; /* a bit for each swatch that suits the other screens of the file */

    /* The different RGB values of the cells. */
    int shade_count;
    struct arc_shade_use {
        int32_t rgb;
        int cells;
    } shades[ARC_CELLS];
    uint16_t shade_of_cell[ARC_CELLS];
    uint16_t slots[ARC_SHADE_SLOTS];
    arc_sharpener sharpener;
} arc_matcher;

/* Offers that palette alone, or all the built-in ones if it is NULL. */
void arc_matcher_offer(arc_matcher *matcher, const arcread_palette *palette);
/* Sharpening is slow, and changes the cells. */
void arc_match_cells(arc_matcher *matcher, arc_cells *cells, const arc_screen_options *options, bool sharpen,
                     arc_match *match);

/* Covers the cells on which another reading of the screen disagrees, and judges it again. */
void arc_dispute(arc_match *match, const arc_screen *other, const arc_screen_options *options);

#endif
