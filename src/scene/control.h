/* Which thing the arrow keys steer. */
#ifndef ARC_SCENE_CONTROL_H
#define ARC_SCENE_CONTROL_H

#include "scene/step.h"

/* What the steered thing was like, so that it can be told on a new screen. */
typedef struct arc_likeness {
    bool known;
    uint64_t kind;
    arc_look look;
    arcread_box box;
} arc_likeness;

typedef struct arc_control {
    int id;       /* or ARC_NO_ID */
    int last_id;  /* which may come back, as after a flash */
    bool settled; /* it has obeyed since the last action that could hand the keys to another */
    arc_steering steering;
    arc_likeness last;
    arc_likeness first; /* the first that was steered in this level, where it was then */
} arc_control;

void arc_control_clear(arc_control *control);
/* Weighs what a step's action did. `clicked` is the id under a click, or ARC_NO_ID. Returns the steered thing
 * if an arrow key has moved it, and otherwise NULL. */
const arc_thing *arc_control_follow(arc_control *control, arc_step *step, int clicked);
/* Finds the steered thing on a screen that does not follow from the last. */
void arc_control_find(arc_control *control, arc_step *step, bool same_level);

#endif
