/* Which object of a reading stands for which object of its label. */
#ifndef ARC_ACCURACY_PAIRS_H
#define ARC_ACCURACY_PAIRS_H

#include <jansson.h>
#include <stdbool.h>

/* Two sets, with a flag for each item that has been paired off. */
typedef struct arc_pairing {
    json_t *got, *expected;
    bool *got_used, *expected_used;
    const char *key; /* the one in which the latest pairs differ, or NULL */
} arc_pairing;

/* Pairs off two more objects, so that all the pairs differ in few keys. False if none are left. */
bool arc_next_pair(arc_pairing *sets, size_t *got_at, size_t *expected_at);

#endif
