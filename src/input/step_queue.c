#include "input/step_queue.h"

static size_t grid_bytes(const arc_step *step, bool all_grids) {
    return (all_grids ? step->grid_count : step->grid_count > 0) * sizeof(arcread_grid);
}

arcread_code arc_queue_put(arc_step_queue *queue, const arc_step *step, bool all_grids,
                           arcread_error *error) {
    if (!queue->count) {
        queue->bytes.size = queue->taken = 0;
    }
    arc_put_bytes(&queue->bytes, step, sizeof *step);
    arc_put_bytes(&queue->bytes, step->grids, grid_bytes(step, all_grids));
    arc_put_bytes(&queue->bytes, step->solved, step->solved ? sizeof(arcread_grid) : 0);
    ARC_TRY(arc_buffer_status(&queue->bytes, error));
    queue->count++;
    return ARCREAD_OK;
}

static const void *take_bytes(arc_step_queue *queue, size_t size) {
    queue->taken += size;
    return size ? queue->bytes.data + queue->taken - size : NULL;
}

void arc_queue_take(arc_step_queue *queue, bool all_grids, arc_step *step) {
    memcpy(step, take_bytes(queue, sizeof *step), sizeof *step);
    step->grids = take_bytes(queue, grid_bytes(step, all_grids));
    step->solved = take_bytes(queue, step->solved ? sizeof(arcread_grid) : 0);
    queue->count--;
}
