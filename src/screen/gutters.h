/* The plain strips of page that run between the screens of a contact sheet. */
#ifndef ARC_SCREEN_GUTTERS_H
#define ARC_SCREEN_GUTTERS_H

#include "core/limits.h"
#include "screen/area.h"

enum {
    ARC_MAX_LANES = ARC_MAX_PICTURE_SIDE / ARCREAD_SIDE + 1
};

/* The columns (ARC_X) or the rows of screens in a picture, in order. */
typedef struct arc_lanes {
    int count;
    struct arc_lane {
        arc_extent span;
        int votes; /* the weight of the evidence for it; 0 for one that is only inferred from the spacing */
    } of[ARC_MAX_LANES];
} arc_lanes;

/* Whether gutters of exactly one colour cut most of the picture into several squares of one size. If so, it
 * gives their lanes, with no votes. */
bool arc_find_gutters(const arcread_picture *picture, arc_lanes lanes[ARC_AXES]);

#endif
