#ifndef ARC_SCENE_RECOGNISE_H
#define ARC_SCENE_RECOGNISE_H

#include "scene/step.h"

/* Makes one thing of those that have changed and now show one piece of the sheet. */
void arc_recognise_changed(arc_scene_step *step);

#endif
