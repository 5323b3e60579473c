/* A run repeats itself, so the page holds each JSON value once and refers to it by number. */
#ifndef ARC_REPORT_REPLAY_POOL_H
#define ARC_REPORT_REPLAY_POOL_H

#include <jansson.h>

#include "core/buffer.h"

/* All zero is an empty pool. A failed allocation is remembered in `values`. */
typedef struct arc_pool {
    json_t *numbers;       /* by each value's text */
    arcread_buffer values; /* with commas between them */
} arc_pool;

/* Gives the number of the JSON value in `draft`, and empties `draft`. */
int arc_pool_add(arc_pool *pool, arcread_buffer *draft);
void arc_pool_release(arc_pool *pool);

#endif
