#ifndef ARC_LEARN_REDRAW_H
#define ARC_LEARN_REDRAW_H

#include "learn/step.h"

/* `board` is what the rules made of `from`. Its pieces are put where `screen` shows them, and what they do
 * not account for is painted on the ground. */
void arc_redraw_board(arc_board *board, arc_lexicon *lexicon, const arc_board *from,
                      const arcread_grid *screen);

#endif
