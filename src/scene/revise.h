/* What a step shows about a thing besides its pixels: that it is scenery, or that it has moved after all. */
#ifndef ARC_SCENE_REVISE_H
#define ARC_SCENE_REVISE_H

#include "scene/step.h"

/* A plain area that a much smaller piece walks onto is floor. */
void arc_find_floors(arc_scene_step *step);
/* What is left of a piece that fog or a wall has painted over is that scenery. */
void arc_find_painted_over(arc_scene_step *step);
/* A steered piece that a key has pressed into another shape has moved too, if its centre has. */
void arc_find_squeezed(arc_scene_step *step);

#endif
