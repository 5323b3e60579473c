/* Recovering a lost action from the states on both sides of it. */
#ifndef ARC_TRACK_INFER_H
#define ARC_TRACK_INFER_H

#include "engine/model.h"

enum {
    ARC_MAX_CANDIDATES = ARC_MAX_ACTIONS + 1
};

/* An action that leads from `prev` to `seen` or, if `seen` is NULL, clears the level; unknown if none does.
 * `lost` is what the input says of it, which may be that it was a click. */
arcread_action arc_infer_action(const arcread_state *prev, arcread_action lost, const arcread_state *seen);
/* The transition's action and, if that was inferred, every other that fits as well; returns how many. */
size_t arc_actions_that_fit(const arcread_transition *t, arcread_action fitting[ARC_MAX_CANDIDATES]);

typedef enum arc_echo {
    ARC_NO_ECHO,
    ARC_MAY_BE_ECHO, /* the action itself may have changed no pixel */
    ARC_ECHO
} arc_echo;

/* In competition mode the toolkit answers a RESET at a level's start with its last reply, old action and all.
 * Whether a step is such a reply, given the action that cleared the level before. */
arc_echo arc_find_echo(const arcread_transition *t, arcread_action clearing, const arcread_state *seen);

#endif
