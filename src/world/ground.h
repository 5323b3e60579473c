/* The ground of a layout: its textures, and what lies beneath the pieces. */
#ifndef ARC_WORLD_GROUND_H
#define ARC_WORLD_GROUND_H

#include "world/layout.h"

#define ARC_EACH_CELL(at, origin, cell)                                                                      \
    for (int(at) = arc_cell_start(0, (origin), (cell)); (at) < ARCREAD_SIDE; (at) += (cell))

/* The columns in which the row of cells from `y` has an edge between shown pixels that is off the lattice. */
uint64_t arc_edges_within_cells(const arc_canvas *canvas, const arc_mask *shown, arc_cell_lattice lattice,
                                int y);
/* Lists the sheet's textures for cells of this size, and any other that `shown` has many times. */
void arc_find_textures(arc_layout *layout, const arc_sheet *sheet, const arc_mask *shown);
/* The shown pixels of the cells that meet the box, and in which `canvas` has one of those. */
void arc_find_textured_cells(const arc_layout *layout, const arc_canvas *canvas, const arc_mask *shown,
                             arcread_box box, arc_mask *textured);
/* The first of the layout's textures that agrees with `canvas` in the shown pixels of the cell at y, x, or
 * NULL. Those must be enough to tell it by. */
const arc_texture *arc_texture_at(const arc_layout *layout, const arc_canvas *canvas, const arc_mask *shown,
                                  int y, int x);
/* Paints those of the `pixels` of row `y` that are in the cell. */
void arc_paint_texture(arc_canvas *canvas, const arc_texture *texture, arcread_box cell, int y,
                       uint64_t pixels);
/* Sets the layout's `covered` and `ground` from its pieces and bands. */
void arc_fill_ground(arc_layout *layout, const arc_sheet *sheet);

#endif
