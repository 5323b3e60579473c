/* Tracking: carries what one screen cannot show from step to step, and makes transitions. */
#ifndef ARCREAD_TRACK_H
#define ARCREAD_TRACK_H

#include <arcread/reading.h>

ARCREAD_BEGIN_DECLS

typedef struct arcread_tracker arcread_tracker;

typedef enum arcread_mark {
    ARCREAD_MARK_WALK,      /* an action within a level; it may lose the game, or win its last level */
    ARCREAD_MARK_LEVEL,     /* the next level has been laid out */
    ARCREAD_MARK_RESET,     /* the level, or the whole game, began again */
    ARCREAD_MARK_ENDED,     /* an action after the game had ended: there is no new screen */
    ARCREAD_MARK_UNREADABLE /* the screen before or after was not read exactly */
} arcread_mark;

/* One action and the tracked states on both sides of it. */
typedef struct arcread_transition {
    const arcread_reading *reading; /* the step that the action led to */
    const char *game;               /* NULL until a screen of a known game has been read */
    arcread_mark mark;
    arcread_action action;
    bool inferred;                    /* the action was recovered from the states */
    const arcread_state *prev, *next; /* NULL where unreadable; both the last screen for ARCREAD_MARK_ENDED */
    int level_prev, level_next;       /* counted from the first screen where the input does not say */
    arcread_game_state state_prev, state_next;
    const arcread_state *start;    /* for a reset, the screen that it must lead to, if that has been seen */
    const arcread_state *expected; /* what the forward model gives for `action`; NULL without an action */
    arcread_outcome outcome;       /* likewise */
    const arcread_state
        *solved;         /* at a new level, the old one's last screen, if recorded and exact; not tracked */
    bool no_action_fits; /* the action was lost, and none leads from `prev` to `next` */
    const arcread_grid *grid_prev; /* the screen before, where it was not read exactly */
} arcread_transition;

/* With `infer_actions`, a step whose action was lost gets one that explains it, if any does. */
ARCREAD_API arcread_tracker *arcread_tracker_new(bool infer_actions);
/* A tracker for any game, such as for rules on scenes. Its transitions have no game and no states; their
 * marks come from each step's action, level and game state, and only a step without a grid is unreadable. */
ARCREAD_API arcread_tracker *arcread_tracker_new_plain(void);
/* A tracker that goes on from the same step by itself; NULL when memory runs out. `*transition`, if asked
 * for, is the copy's own last transition, or NULL; it still refers to the reading that was last fed. */
ARCREAD_API arcread_tracker *arcread_tracker_copy(const arcread_tracker *tracker,
                                                  const arcread_transition **transition);
ARCREAD_API void arcread_tracker_free(arcread_tracker *tracker);

/* Takes the next step and adds what the screen hides to its state. `*transition`, if asked for, is NULL
 * for the first step of a run, and valid until the tracker or the reading next changes. */
ARCREAD_API arcread_code arcread_tracker_feed(arcread_tracker *tracker, arcread_reading *reading,
                                              const arcread_transition **transition, arcread_error *error);

/* One JSON object, with no newline: a line of `arcread transitions`. `prev` and `next` are NULL, or else JSON
 * texts to stand in for the states, such as those of two scenes. */
ARCREAD_API arcread_code arcread_transition_to_json(const arcread_transition *transition, const char *prev,
                                                    const char *next, arcread_buffer *out,
                                                    arcread_error *error);

/* The first state seen of the nth level that the run has shown, with all that has been learnt about that
 * level since; NULL past the last. Valid until the next feed. */
ARCREAD_API const arcread_state *arcread_tracker_level(arcread_tracker *tracker, size_t n, int *level);

ARCREAD_END_DECLS

#endif
