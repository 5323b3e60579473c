#include "track/walk.h"

#include "core/error.h"

arcread_code arc_walk_source(arcread_source *source, bool infer_actions, arc_step_visitor visit, void *user,
                             arcread_error *error) {
    arcread_reading *reading = arcread_reading_new();
    arcread_tracker *tracker = arcread_tracker_new(infer_actions);
    arcread_code code = reading && tracker ? ARCREAD_OK : arc_out_of_memory(error);
    while (code == ARCREAD_OK && (code = arcread_source_next(source, reading, error)) == ARCREAD_OK) {
        const arcread_transition *transition = NULL;
        code = arcread_tracker_feed(tracker, reading, &transition, error);
        code = code == ARCREAD_OK ? visit(user, reading, transition, error) : code;
    }
    arcread_tracker_free(tracker);
    arcread_reading_free(reading);
    return code == ARCREAD_END ? ARCREAD_OK : code;
}
