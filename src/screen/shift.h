/* Choosing among the boxes that a picture leaves open, where a screen's rim has the colour of its page. */
#ifndef ARC_SCREEN_SHIFT_H
#define ARC_SCREEN_SHIFT_H

#include "screen/survey.h"

/* Moves an unsettled view by whole cells to where most of a game's pieces are found or, failing that, to the
 * middle of the picture. It stays unsettled, since this is only the best guess. */
void arc_shift_view(arc_survey *survey, arc_views views, arc_view *view);

#endif
