/* Steps that wait, with copies of their grids, pictures and messages. All zero is an empty queue. */
#ifndef ARC_INPUT_STEP_QUEUE_H
#define ARC_INPUT_STEP_QUEUE_H

#include "core/buffer.h"
#include "input/steps.h"

typedef struct arc_queued_step {
    arc_step step;  /* its pointers only say what it has */
    size_t offset;  /* of that, in the queue's `contents` */
    size_t kept;    /* how many of its grids are there: all, or the last two */
    bool in_string; /* for the search of JSON: it was found inside a string */
    bool by_list;   /* likewise: its session is only the list that it is in */
} arc_queued_step;

typedef struct arc_step_queue {
    arcread_buffer entries, contents;
    size_t taken; /* of the entries */
} arc_step_queue;

/* `all_grids` says what the step's `grids` holds, as in arc_steps_open. */
arcread_code arc_queue_put(arc_step_queue *queue, const arc_step *step, bool all_grids, arcread_error *error);
/* False if the queue is empty. The step's pointers are valid until the next put. */
bool arc_queue_take(arc_step_queue *queue, bool all_grids, arc_step *step);
/* An entry's last grid, or its picture. */
arc_bytes arc_queue_screen(const arc_step_queue *queue, const arc_queued_step *entry);
/* Removes the entries from `first` up to `end`. */
void arc_queue_remove(arc_step_queue *queue, size_t first, size_t end);
void arc_queue_release(arc_step_queue *queue);

/* How many entries have been put since the queue was last empty. */
static inline size_t arc_queue_end(const arc_step_queue *queue) {
    return queue->entries.size / sizeof(arc_queued_step);
}

static inline arc_queued_step *arc_queue_at(const arc_step_queue *queue, size_t n) {
    return (arc_queued_step *)queue->entries.data + n;
}

static inline size_t arc_queue_bytes(const arc_step_queue *queue) {
    return queue->entries.size ? queue->entries.size + queue->contents.size : 0;
}

#endif
