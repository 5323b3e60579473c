/* Giving fresh things the ids of those that have gone, where they are the same thing. */
#ifndef ARC_SCENE_IDENTITY_H
#define ARC_SCENE_IDENTITY_H

#include "scene/step.h"

enum {
    ARC_MAX_DEPARTED = 512
};

/* What is remembered of a thing that has left the screen. */
typedef struct arc_departed_thing {
    arc_identity self; /* its id is ARC_NO_ID once it has come back */
    uint64_t kind, exact;
    arcread_box box;
    int64_t step;
} arc_departed_thing;

/* The last to leave, so that an id outlasts a flash or a blink. */
typedef struct arc_departed {
    int64_t step;
    int count, next;
    arc_departed_thing items[ARC_MAX_DEPARTED];
} arc_departed;

void arc_departed_clear(arc_departed *departed);
/* Afterwards every thing has an id. */
void arc_settle_identities(arc_scene_step *step, arc_departed *departed);

#endif
