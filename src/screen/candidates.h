/* Places where a screen may be, proposed from the long edges of a picture. */
#ifndef ARC_SCREEN_CANDIDATES_H
#define ARC_SCREEN_CANDIDATES_H

#include "screen/lattice.h"

enum {
    ARC_MAX_SIDES = 2048 /* of each axis, in a full search */
};

/* All zero is empty. The memory is reused from picture to picture. */
typedef struct arc_candidates {
    arcread_buffer list; /* of arc_candidate, the best first */
    arcread_buffer sides[ARC_AXES], tried;
    bool cut_short; /* the picture has more edges than one search may look at */
} arc_candidates;

/* Only the clearest `max_sides` edges of each axis are taken as a screen's sides. A thorough search also
 * finds screens that have no outline, but on a busy page it is slow and adds many chance places. */
arcread_code arc_propose_candidates(arc_candidates *candidates, const arc_edges *edges, size_t max_sides,
                                    bool thorough, arcread_error *error);
/* The place of a screen that fills the picture and reaches a little past it, if the edges agree with one. */
bool arc_propose_cropped(const arc_edges *edges, arc_area picture, arc_candidate *place);
void arc_candidates_release(arc_candidates *candidates);

#endif
