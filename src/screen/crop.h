/* Whether a box that looks sound from outside holds only a part of a screen. */
#ifndef ARC_SCREEN_CROP_H
#define ARC_SCREEN_CROP_H

#include "screen/survey.h"

/* Sets `crop` in each view, and doubts the boxes of those that may not be whole. */
void arc_doubt_crops(const arc_survey *survey, arc_views views);

#endif
