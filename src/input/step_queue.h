/* Steps that were read ahead, with copies of their grids. All zero is an empty queue. */
#ifndef ARC_INPUT_STEP_QUEUE_H
#define ARC_INPUT_STEP_QUEUE_H

#include "core/buffer.h"
#include "input/steps.h"

typedef struct arc_step_queue {
    arcread_buffer bytes;
    size_t taken; /* of those bytes */
    size_t count;
} arc_step_queue;

arcread_code arc_queue_put(arc_step_queue *queue, const arc_step *step, bool all_grids, arcread_error *error);
/* The queue must hold a step. Its pointers are valid until the next put. */
void arc_queue_take(arc_step_queue *queue, bool all_grids, arc_step *step);

#endif
