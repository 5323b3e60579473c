/* Saying how one field of a state differs from its label, down to the values. */
#ifndef ARC_ACCURACY_DIFFERENCES_H
#define ARC_ACCURACY_DIFFERENCES_H

#include "accuracy/tally.h"

/* False if memory ran out. */
bool arc_note_differences(arc_miss *miss, const char *game, const char *field, json_t *got, json_t *expected);

#endif
