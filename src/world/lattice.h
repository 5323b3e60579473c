/* The lattice of cells that a game is drawn on. */
#ifndef ARC_WORLD_LATTICE_H
#define ARC_WORLD_LATTICE_H

#include "sheet/sheet.h"

typedef struct arc_cell_lattice {
    int cell;            /* 1 where there is none */
    arcread_cell origin; /* the y and x of its first whole cell */
    bool settled;        /* the screen's own edges fall on it, so it does not rest on the sheet's word */
    bool anchored;       /* or else known pieces gave its origin */
} arc_cell_lattice;

#define ARC_NO_LATTICE ((arc_cell_lattice){.cell = 1})

/* Finds the pitch on which the edges of walls and the outlines of pieces fall. Grain counts as background.
 * `head` may be NULL. */
arc_cell_lattice arc_find_cell_lattice(const arc_canvas *canvas, const arc_mask *ignored, int background,
                                       arc_color_set grain, const arc_sheet_head *head);

/* Along one axis: where the cell that holds the pixel `at` begins, which may be off the screen. */
static inline int arc_cell_start(int at, int origin, int cell) {
    return at - (at + cell - origin) % cell;
}

/* Whether the box is made of whole cells, as far as the screen goes. */
static inline bool arc_lattice_fits(arc_cell_lattice lattice, arcread_box box) {
    int cell = lattice.cell;
    return (box.y - lattice.origin.row) % cell == 0 && (box.x - lattice.origin.col) % cell == 0 &&
           box.height % cell == 0 && box.width % cell == 0;
}

#endif
