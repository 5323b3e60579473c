/* The colour of each of a screen's cells, taken from the picture before any palette is chosen. */
#ifndef ARC_SCREEN_CELLS_H
#define ARC_SCREEN_CELLS_H

#include "screen/edges.h"
#include "screen/shade.h"

enum {
    ARC_CELLS = ARCREAD_SIDE * ARCREAD_SIDE,
    ARC_MAX_TAPS = 5
};

/* The columns, or rows, of pixels that are looked at in one cell; none if it is off the picture. */
typedef struct arc_taps {
    int count, central; /* the index of the one that is nearest the middle */
    int at[ARC_MAX_TAPS];
} arc_taps;

typedef struct arc_cells {
    arc_area area;
    arc_taps taps[ARC_AXES][ARCREAD_SIDE];
    int32_t rgb[ARC_CELLS];    /* the mean of the samples that agree */
    int32_t mean[ARC_CELLS];   /* of all the samples */
    int32_t middle[ARC_CELLS]; /* the sample at the central taps */
    bool hidden[ARC_CELLS];    /* off the picture, or not of one colour */
    /* The page beside the first and the last cells along each axis, where the picture reaches that far. */
    struct arc_surround {
        bool seen;
        int32_t rgb[ARCREAD_SIDE];
    } surround[ARC_AXES][2];
    int outside, mixed; /* how many are hidden for each of those reasons */
} arc_cells;

/* Samples a picture that is exactly 64x64 plain blocks of a whole size, into `rgb` alone. False for any
 * other. */
bool arc_sample_blocks(arc_cells *cells, const arcread_picture *picture);
/* Samples the middle of each cell, clear of the lines that are ruled across the screen. */
void arc_sample_cells(arc_cells *cells, const arcread_picture *picture, const arc_edges *edges,
                      const arc_area *area);

#endif
