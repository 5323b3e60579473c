#include "input/step_queue.h"

arcread_code arc_queue_put(arc_step_queue *queue, const arc_step *step, bool all_grids,
                           arcread_error *error) {
    arcread_buffer *contents = &queue->contents;
    contents->size = queue->entries.size ? contents->size : 0;
    arc_queued_step entry = {
        .step = *step, .offset = contents->size, .kept = all_grids ? step->grid_count : step->grid_count > 0};
    if (!all_grids && step->solved) {
        arc_put_bytes(contents, step->solved, sizeof(arcread_grid));
    }
    arc_put_bytes(contents, step->grids, entry.kept * sizeof(arcread_grid));
    entry.kept += !all_grids && step->solved;
    arc_put_bytes(contents, step->picture.data, step->picture.size);
    arc_put_bytes(contents, step->damage, step->damage ? strlen(step->damage) + 1 : 0);
    ARC_TRY(arc_buffer_status(contents, error));
    return arcread_buffer_append(&queue->entries, &entry, sizeof entry, error);
}

bool arc_queue_take(arc_step_queue *queue, bool all_grids, arc_step *step) {
    if (!queue->entries.size) {
        return false;
    }
    const arc_queued_step *entry = arc_queue_at(queue, queue->taken++);
    const char *content = queue->contents.data + entry->offset;
    const arcread_grid *grids = (const arcread_grid *)content;
    *step = entry->step;
    step->grids = entry->kept ? &grids[all_grids ? 0 : entry->kept - 1] : NULL;
    step->solved = step->solved ? &grids[entry->kept - 2] : NULL;
    step->picture.data = (const uint8_t *)content;
    step->damage = step->damage ? content : NULL;
    if (queue->taken == arc_queue_end(queue)) {
        queue->entries.size = queue->taken = 0;
    }
    return true;
}

arc_bytes arc_queue_screen(const arc_step_queue *queue, const arc_queued_step *entry) {
    const uint8_t *content = (const uint8_t *)queue->contents.data + entry->offset;
    return entry->kept ? (arc_bytes){content + (entry->kept - 1) * sizeof(arcread_grid), sizeof(arcread_grid)}
                       : (arc_bytes){content, entry->step.picture.size};
}

void arc_queue_remove(arc_step_queue *queue, size_t first, size_t end) {
    if (first < end) {
        memmove(arc_queue_at(queue, first), arc_queue_at(queue, end),
                (arc_queue_end(queue) - end) * sizeof(arc_queued_step));
        queue->entries.size -= (end - first) * sizeof(arc_queued_step);
    }
}

void arc_queue_release(arc_step_queue *queue) {
    arc_buffer_release(&queue->entries);
    arc_buffer_release(&queue->contents);
}
