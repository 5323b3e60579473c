/* Telling a damaged screen of a game from another game's screen that a reader has made something of. */
#ifndef ARC_ENGINE_OUTLINES_H
#define ARC_ENGINE_OUTLINES_H

#include "core/canvas.h"

/* Whether a state's redraw has enough of the screen's outlines to be a reading of it. Pixels that are
 * `covered`, which may be NULL, or in the budget band count neither way. */
bool arc_outlines_agree(const arc_canvas *drawn, const arc_canvas *screen, const arc_mask *covered,
                        arcread_box band);

#endif
