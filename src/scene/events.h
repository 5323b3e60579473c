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

/* The pieces that were wholly covered, and are not there now that the cover has left. None of their pixels
 * showed on either screen, so they explain no change and are no events. */
size_t arc_list_missing(const arc_stack *stack, arcread_event missing[ARC_MAX_THINGS]);

#endif
