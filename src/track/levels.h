/* What a run has shown of each level: its first screen, and all that has been learnt about it since. */
#ifndef ARC_TRACK_LEVELS_H
#define ARC_TRACK_LEVELS_H

#include "engine/model.h"

typedef struct arc_level {
    int number;
    bool from_start; /* `first` is the level as it is laid out, not a screen from mid-level */
    arcread_state first;
} arc_level;

/* All zero is empty. In the order in which they were first seen. */
typedef struct arc_levels {
    arc_level *levels[ARC_MAX_LEVELS];
    size_t count;
} arc_levels;

void arc_levels_forget(arc_levels *levels);
/* Overwrites `to`. False if memory ran out; `to` then has only some of the levels. */
bool arc_levels_copy(arc_levels *to, const arc_levels *from);
arc_level *arc_levels_find(const arc_levels *levels, int number);
/* The level that `seen` shows, or NULL. */
arc_level *arc_levels_recognise(const arc_levels *levels, const arcread_state *seen);
/* Keeps what a tracked screen of level `number` has learnt. */
void arc_levels_learn(arc_levels *levels, int number, const arcread_state *state);
/* Starts tracking `seen`, which follows no known screen, with what is remembered of its level. */
arcread_code arc_levels_enter(arc_levels *levels, int number, bool at_start, arcread_state *seen,
                              arcread_error *error);

#endif
