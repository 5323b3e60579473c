/* Screens of one size in rows and columns: each shows where the others lie. */
#ifndef ARC_SCREEN_LAYOUT_H
#define ARC_SCREEN_LAYOUT_H

#include "screen/survey.h"

/* Looks again at each place of the layout that has no screen, or a doubtful one, and mends the list of
 * views. It leaves `unsettled` set in those whose place neither their sides nor the layout settles, and
 * gives the box of a gap in the layout that stays, or all zero. */
arcread_box arc_complete_layout(arc_survey *survey, arcread_buffer *views);

#endif
