/* What an edit may turn out to depend on. It is expected again where one of its cues is as it was. */
#ifndef ARC_LEARN_CUES_H
#define ARC_LEARN_CUES_H

#include "learn/board.h"

typedef enum arc_cue {
    ARC_CUE_NONE,    /* nothing but the place */
    ARC_CUE_ACTION,  /* the action, and what is clicked */
    ARC_CUE_REPEAT,  /* what the player meets, and whether the action is the last one again */
    ARC_CUE_CLOCK,   /* the steps since the level began */
    ARC_CUE_STIRS,   /* those of them that changed the screen */
    ARC_CUE_ARROWS,  /* how many arrow keys have come in a row */
    ARC_CUE_PLACE,   /* the action, and where the player is */
    ARC_CUE_ARRIVAL, /* where the player ends up */
    /* With the rest, the edit's place is measured from something. */
    ARC_CUE_PLAYER,    /* the action, from the player */
    ARC_CUE_CLICKED,   /* the size of what is clicked, from that */
    ARC_CUE_POINT,     /* the clicked colour, from the clicked pixel */
    ARC_CUE_CELL,      /* the same, from the clicked cell */
    ARC_CUE_AFTERMATH, /* the steps since the last click, from that */
    ARC_CUES,
    ARC_FIRST_MOVING_CUE = ARC_CUE_PLAYER
} arc_cue;

typedef struct arc_cues {
    uint32_t keys[ARC_CUES];         /* 0 where a cue has no meaning */
    int8_t y[ARC_CUES], x[ARC_CUES]; /* what the place is measured from */
    uint32_t turned[4];              /* the action's key, by quarters clockwise; only arrow keys turn */
    bool walks;                      /* the player is expected to move */
} arc_cues;

/* `ruled` is what the rules make of the action, and `meetings` is a hash of what they have the player meet.
 */
void arc_find_cues(const arc_board *from, arcread_action action, const arc_board *ruled, uint64_t meetings,
                   arc_cues *cues);

#endif
