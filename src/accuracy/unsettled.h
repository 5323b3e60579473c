/* Takes what one screen cannot settle out of a reading and its label, so that they compare fairly. */
#ifndef ARC_ACCURACY_UNSETTLED_H
#define ARC_ACCURACY_UNSETTLED_H

#include <jansson.h>
#include <stdbool.h>

/* Rewrites both, and may replace any of their values. `state` may be of any shape. False if memory ran out.
 */
bool arc_forget_unsettled(const char *game, json_t *state, json_t *label);

#endif
