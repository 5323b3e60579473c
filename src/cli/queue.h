/* Hands out numbered jobs to threads, and prints what they make in the order of their numbers. */
#ifndef CLI_QUEUE_H
#define CLI_QUEUE_H

#include <pthread.h>

#include "cli.h"

/* What a job has made and not yet printed. */
typedef struct cli_product {
    arcread_buffer *out;
    arcread_buffer *messages; /* each ended by a NUL */
    bool finished;
} cli_product;

typedef struct cli_queue {
    pthread_mutex_t lock;
    pthread_cond_t advanced;
    cli_product *products;
    size_t count, taken;
    size_t head;           /* the job whose output may be printed */
    size_t parked;         /* bytes that finished jobs hold behind it */
    arcread_buffer *spare; /* the output buffer of the job that was printed last, or NULL */
} cli_queue;

bool cli_queue_init(cli_queue *queue, size_t count);
void cli_queue_release(cli_queue *queue);

/* The next job's product, or NULL when none is left. Its buffers are NULL if memory ran out. */
cli_product *cli_queue_take(cli_queue *queue);
/* Prints what the job has so far if it is its turn; waits for its turn if it holds too much. */
void cli_queue_offer(cli_queue *queue, cli_product *product, double done);
void cli_queue_finish(cli_queue *queue, cli_product *product);

#endif
