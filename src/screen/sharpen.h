/* Undoing blur, where cells are so small or so smoothed that even their middles show their neighbours. */
#ifndef ARC_SCREEN_SHARPEN_H
#define ARC_SCREEN_SHARPEN_H

#include "screen/cells.h"
#include "screen/swatches.h"

/* Working memory. */
typedef struct arc_sharpener {
    arc_shade blurred[ARC_CELLS], tried[ARC_CELLS], best[ARC_CELLS];
    bool central; /* whether `blurred` is from the central taps alone */
    int rim_count;
    uint16_t rims[ARC_CELLS]; /* the cells beside another colour, which alone show the blur */
} arc_sharpener;

/* Tries a few kinds of blur on the whole screen, and undoes the one that leaves the cells nearest to the
 * swatch. No game has a say in it. False, with nothing changed, if none helps. */
bool arc_sharpen_cells(arc_sharpener *sharpener, arc_cells *cells, const arc_swatch *swatch);

#endif
