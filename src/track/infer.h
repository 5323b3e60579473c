/* Recovering a lost action from the states on both sides of it. */
#ifndef ARC_TRACK_INFER_H
#define ARC_TRACK_INFER_H

#include "engine/model.h"

/* An action that leads from `prev` to `seen` or, if `seen` is NULL, clears the level; unknown if none does.
 * `lost` is what the input says of it, which may be that it was a click. */
arcread_action arc_infer_action(const arcread_state *prev, arcread_action lost, const arcread_state *seen);

#endif
