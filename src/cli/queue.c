#include "queue.h"

#include <stdlib.h>
#include <string.h>

#include "output.h"
#include "progress.h"

/* What one running job, and all finished ones together, may hold out of turn. */
enum {
    MOST_HELD_BYTES = 8 << 20
};

bool cli_queue_init(cli_queue *queue, size_t count) {
    *queue = (cli_queue){.lock = PTHREAD_MUTEX_INITIALIZER,
                         .advanced = PTHREAD_COND_INITIALIZER,
                         .products = calloc(count + 1, sizeof(cli_product)),
                         .count = count};
    return queue->products != NULL;
}

void cli_queue_release(cli_queue *queue) {
    arcread_buffer_free(queue->spare);
    free(queue->products);
}

static size_t held_by(const cli_product *product) {
    return product->out ? arcread_buffer_size(product->out) + arcread_buffer_size(product->messages) : 0;
}

static void print(cli_product *product) {
    if (!product->out) {
        (void)cli_complain("out of memory");
        return;
    }
    cli_emit(product->out);
    const char *messages = arcread_buffer_data(product->messages);
    for (size_t at = 0; at < arcread_buffer_size(product->messages); at += strlen(messages + at) + 1) {
        (void)cli_complain("%s", messages + at);
    }
    arcread_buffer_clear(product->messages);
}

static void free_buffers(cli_product *product) {
    arcread_buffer_free(product->out);
    arcread_buffer_free(product->messages);
    product->out = product->messages = NULL;
}

/* A job that runs out of turn fills megabytes, and fresh pages for each would cost it a fifth of its time. */
static void recycle_buffers(cli_queue *queue, cli_product *product) {
    arcread_buffer *older = queue->spare;
    queue->spare = product->out;
    product->out = older;
    free_buffers(product);
}

cli_product *cli_queue_take(cli_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    while (queue->parked > MOST_HELD_BYTES) {
        pthread_cond_wait(&queue->advanced, &queue->lock);
    }
    cli_product *product = queue->taken < queue->count ? &queue->products[queue->taken++] : NULL;
    if (product) {
        product->out = queue->spare;
        queue->spare = NULL;
    }
    pthread_mutex_unlock(&queue->lock);
    if (product) {
        product->out = product->out ? product->out : arcread_buffer_new();
        product->messages = arcread_buffer_new();
        if (!product->out || !product->messages) {
            free_buffers(product);
        }
    }
    return product;
}

void cli_queue_offer(cli_queue *queue, cli_product *product, double done) {
    pthread_mutex_lock(&queue->lock);
    while (product != &queue->products[queue->head] && held_by(product) > MOST_HELD_BYTES) {
        pthread_cond_wait(&queue->advanced, &queue->lock);
    }
    bool my_turn = product == &queue->products[queue->head];
    double overall = done < 0 ? done : ((double)queue->head + done) / (double)queue->count;
    pthread_mutex_unlock(&queue->lock);
    if (my_turn) { /* the turn cannot pass until this job finishes, so no lock is needed */
        print(product);
        cli_progress_show(overall);
    }
}

void cli_queue_finish(cli_queue *queue, cli_product *product) {
    pthread_mutex_lock(&queue->lock);
    product->finished = true;
    queue->parked += held_by(product);
    while (queue->head < queue->count && queue->products[queue->head].finished) {
        cli_product *first = &queue->products[queue->head++];
        queue->parked -= held_by(first);
        print(first);
        recycle_buffers(queue, first);
        cli_progress_show((double)queue->head / (double)queue->count);
    }
    pthread_cond_broadcast(&queue->advanced);
    pthread_mutex_unlock(&queue->lock);
}
