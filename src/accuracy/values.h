/* JSON values as labels mean them: 1.0 is 1, and a list is a set, unless it is a list of numbers. */
#ifndef ARC_ACCURACY_VALUES_H
#define ARC_ACCURACY_VALUES_H

#include <jansson.h>

#include "core/buffer.h"

/* A list of numbers is a place, so its order matters. */
static inline bool arc_is_set(const json_t *value) {
    return json_is_array(value) && !json_is_number(json_array_get(value, 0));
}

/* These two give false if memory ran out. */
bool arc_same_value(json_t *a, json_t *b, bool *same);
/* Pairs equal items of two sets off, and sets a flag for each item that has found its like. */
bool arc_match_items(json_t *a, json_t *b, bool *matched_in_a, bool *matched_in_b);

/* `flags` are Jansson's. */
void arc_put_value(arcread_buffer *out, const json_t *value, size_t flags);
/* The caller frees it; NULL if memory ran out. */
char *arc_dump_value(const json_t *value, size_t flags);

#endif
