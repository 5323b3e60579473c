/* Following a run from scene to scene, as boards. */
#ifndef ARC_LEARN_FOLLOW_H
#define ARC_LEARN_FOLLOW_H

#include "learn/pointer.h"
#include "learn/secrets.h"

/* All zero is a run that has not begun. */
typedef struct arc_follower {
    bool has_board;
    bool playing; /* an action could follow from `board` */
    arc_board before, board;
    uint64_t key_before, key; /* of their screens */
    arcread_grid shown;       /* the last screen, with the pointer that `board` is without */
    arc_pointer pointer;
    arcread_scene_tracker *clean; /* of the screens without it, once it has been found */
    int level;                    /* as that tracker is told */
    bool failed;                  /* memory has run out */
    unsigned player_colors;
    bool hides_player, has_scrolled;
    arc_secrets secrets;
    arc_history history; /* from one to the other, if the level went on */
} arc_follower;

void arc_follower_release(arc_follower *run);

/* Whether rules can speak of the action that led to a reading. */
static inline bool arc_is_step(const arc_follower *run, const arcread_reading_info *info) {
    return run->playing && !info->after_gap && arc_is_playable(info->action);
}

/* Takes the next scene, which has its world, or NULL. Returns how the step to it came out, or
 * ARCREAD_OUTCOME_UNKNOWN if it is none of which rules can speak. */
arcread_outcome arc_follow(arc_follower *run, arc_lexicon *lexicon, const arcread_reading_info *info,
                           const arcread_scene *scene);

/* Takes the last step again as it really went. It fills in the step's board and history. */
void arc_act_out(arc_follower *run, arc_step *step);

/* What undo does depends on the steps before it, and in a scroll the pieces only seem to move. */
static inline bool arc_is_beyond_rules(const arc_follower *run, arcread_action action) {
    return run->has_scrolled || (action.id == ARCREAD_ACTION_UNDO && run->key != run->key_before);
}

#endif
