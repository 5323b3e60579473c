/* Records with a second screen. Whatever its key, the run shows which of the two the action led to: that one
 * comes again as the next record's other screen. */
#ifndef ARC_INPUT_PAIRS_H
#define ARC_INPUT_PAIRS_H

#include "input/format.h"
#include "input/step_queue.h"

/* What the pairs under one key have shown. The screens are hashes. */
typedef struct arc_pair_tally {
    char key[ARC_OTHER_KEY_BYTES];
    uint64_t waiting;           /* a second screen whose step has not come yet, or 0 */
    uint64_t last_other, last;  /* the pair before; the same if it tells nothing */
    int steps;                  /* from the first pair on, as far as they are waited for */
    int telling;                /* how many pairs followed two screens that differ */
    int other_later, own_later; /* how many of those went on from that screen */
} arc_pair_tally;

/* All zero has seen no step. */
typedef struct arc_pairs {
    arc_pair_tally tally;
    bool in_pairs; /* actions have led from one screen of a record to the other */
    bool warned, has_shown;
    arcread_grid shown; /* the last that was handed on */
} arc_pairs;

void arc_mark_other(arc_step *step, arc_other role, arc_bytes key);

/* Takes each step and each second screen as it is read. */
void arc_pairs_add(arc_pairs *pairs, const arc_input *input, const arc_step *step);
/* Whether later steps could still show the order. */
bool arc_pairs_in_doubt(const arc_pairs *pairs);
/* Takes the queue's next step. A second screen is first put in its place or passed over. */
bool arc_pairs_take(arc_pairs *pairs, const arc_input *input, arc_step_queue *queue, arc_step *step);
/* Takes a step as it is handed on, and empties it if it has only the screen from before its action. */
void arc_pairs_judge(arc_pairs *pairs, const arc_input *input, arc_step *step);

#endif
