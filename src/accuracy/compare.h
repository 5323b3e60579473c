/* Holding a state's JSON against its label, for any game. */
#ifndef ARC_ACCURACY_COMPARE_H
#define ARC_ACCURACY_COMPARE_H

#include <jansson.h>

#include "accuracy/tally.h"

/* Counts one field, and adds its name to the list in `wrong` if it is not right. NULL if memory ran out. */
arc_tally *arc_score_field(arc_tallies *fields, const char *game, const char *field, bool right,
                           arcread_buffer *wrong);

/* Scores each field of `label`. Lists are sets, and keys that the label lacks do not count. `state` may be
 * NULL or of any shape; both may be changed. False if memory ran out. */
bool arc_score_state(arc_tallies *fields, json_t *state, json_t *label, arcread_buffer *wrong);

#endif
