/* Whether a suspect can have gone to one place. */
#ifndef ARC_SCENE_FIT_H
#define ARC_SCENE_FIT_H

#include "scene/matcher.h"

enum {
    ARC_USUAL_STEP = 6,     /* pixels; a longer move is far, and needs better evidence */
    ARC_LEAST_FAR_MOVER = 4 /* pixels; a smaller speck fits too many places */
};

/* The move that the step's key makes with a suspect that it steers, or 0, 0. */
arcread_shift arc_expected_move(const arc_scene_step *step, const arc_suspect *suspect);
/* Sets the candidate's `matched` and `missing`, and says whether it is to be believed. */
bool arc_weigh_candidate(const arc_matcher *matcher, arc_candidate *candidate);

#endif
