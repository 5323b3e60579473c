/* Holding a state's JSON against its label, for any game. */
#ifndef ARC_ACCURACY_COMPARE_H
#define ARC_ACCURACY_COMPARE_H

#include "accuracy/tally.h"

/* Scores each field of `label`, and notes how it differs. Keys that the label lacks do not count. `state` may
 * be NULL or of any shape; both may be changed. False if memory ran out. */
bool arc_score_state(arc_miss *miss, json_t *state, json_t *label);

#endif
