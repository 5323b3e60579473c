/* The lattice of cells that a game is drawn on. */
#ifndef ARC_SCENE_LATTICE_H
#define ARC_SCENE_LATTICE_H

#include "scene/shape.h"

enum {
    ARC_LARGEST_CELL = 16
};

typedef struct arc_cell_lattice {
    int cell; /* 0 where there is none */
    arcread_cell origin;
} arc_cell_lattice;

/* Finds the pitch on which the edges between colours fall. `likely` has bit n set if cells of n pixels are
 * known or suspected; less evidence does for those. */
arc_cell_lattice arc_find_cell_lattice(const arc_canvas *canvas, const arc_mask *ignored, unsigned likely);

#endif
