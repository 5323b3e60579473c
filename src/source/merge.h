/* Makes steps of a sequence of pictures: repeated frames, animation and half-finished moves are dropped. */
#ifndef ARC_SOURCE_MERGE_H
#define ARC_SOURCE_MERGE_H

#include "engine/reading.h"

/* All zero is an empty one. A picture is held until the next shows whether its move was over. */
typedef struct arc_merger {
    arcread_state before; /* the last step given out, if it was exact */
    arcread_reading held;
    bool holding;
    bool after_gap; /* input was lost before a picture that was dropped */
} arc_merger;

/* Takes `reading`. Gives true, with an earlier reading in its place, when that one has proved to be a step.
 */
bool arc_merger_push(arc_merger *merger, arcread_reading *reading);
/* Gives what is still held, if anything is. */
bool arc_merger_flush(arc_merger *merger, arcread_reading *reading);
/* Whether `reading` is a step as it stands and nothing waits before it, so that it need not be pushed. */
bool arc_merger_passes(const arc_merger *merger, const arcread_reading *reading);

#endif
