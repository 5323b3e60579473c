/* Random dc22 scenes, and the way from a scene to a reading. */
#ifndef TESTS_SUPPORT_DC22_SCENES_H
#define TESTS_SUPPORT_DC22_SCENES_H

#include "engine/reading.h"
#include "games/dc22/compare.h"
#include "support/test.h"

/* Pieces of every kind, crowded so that they touch, and the player on any open cell. Covered things are in
 * it. */
dc22_scene dc22_random_scene(test_random *random);
arcread_grid dc22_grid_of(const dc22_scene *scene);
/* Reads a grid, of which `covered`, unless NULL, cannot be seen. Valid until the next call. */
const arcread_reading *dc22_reading_of(const arcread_grid *grid, const arc_mask *covered);

#endif
