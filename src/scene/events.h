/* What a step did, as events that account for every changed pixel. */
#ifndef ARC_SCENE_EVENTS_H
#define ARC_SCENE_EVENTS_H

#include "scene/step.h"

enum {
    ARC_MAX_EVENTS = 3 * ARC_MAX_THINGS /* one thing may move, turn and change */
};

/* Before anything is done to the stack, notes which pixels of each thing the step changed. */
void arc_note_touched(arc_scene_step *step);
/* Returns how many there are. */
size_t arc_list_events(arc_scene_step *step, arcread_event events[ARC_MAX_EVENTS]);

#endif
