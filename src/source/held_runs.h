/* Readings that wait for another run to end, kept run by run. All zero holds none. */
#ifndef ARC_SOURCE_HELD_RUNS_H
#define ARC_SOURCE_HELD_RUNS_H

#include "core/buffer.h"
#include "engine/reading.h"

typedef struct arc_held_runs {
    arcread_buffer runs; /* oldest first */
    size_t bytes;        /* that their readings take */
} arc_held_runs;

arcread_code arc_hold_reading(arc_held_runs *held, const arcread_reading *reading, arcread_error *error);
bool arc_run_is_held(const arc_held_runs *held, int run);
size_t arc_held_run_count(const arc_held_runs *held);
/* The number of the run that has waited longest. There must be one. */
int arc_oldest_held_run(const arc_held_runs *held);
/* Gives that run's next reading. After its last, the run is no longer held. */
void arc_take_held_reading(arc_held_runs *held, arcread_reading *reading);
void arc_held_runs_release(arc_held_runs *held);

#endif
