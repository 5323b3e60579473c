/* Screens as plain text. */
#ifndef ARC_REPORT_MAP_H
#define ARC_REPORT_MAP_H

#include <arcread/scene.h>

#include "engine/game.h"

/* A state's cells, with their rows and columns numbered, and a legend. */
void arc_put_map(const arcread_state *state, arcread_buffer *out);
/* Any grid, a character for each pixel, and a legend. */
void arc_put_pixel_map(const arcread_grid *grid, arcread_buffer *out);
/* The same for a scene, with a character for each cell of its lattice, if it has one, and the player marked.
 */
void arc_put_scene_map(const arcread_scene *scene, arcread_buffer *out);

#endif
