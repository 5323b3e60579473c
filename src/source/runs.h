/* Cuts readings into runs, and can give the runs that take turns in a file one after another. */
#ifndef ARC_SOURCE_RUNS_H
#define ARC_SOURCE_RUNS_H

#include <arcread/source.h>

#include "source/feed.h"
#include "source/held_runs.h"

/* What is kept of a run's last reading, to tell whether the next continues it. */
typedef struct arc_last_reading {
    uint64_t epoch; /* it counts only if this is the current one */
    uint64_t gaps;  /* how many there had been */
    int run;
    bool recorded;
    bool fading; /* an animation had left nothing that could be read */
    int64_t index;
    const arc_game *game;
} arc_last_reading;

/* All zero, after arc_runs_forget, has seen no reading. */
typedef struct arc_runs {
    uint64_t epoch; /* rises with each file */
    uint64_t gaps;
    bool file_is_new, any_reading;
    int newest;                                   /* the highest number of a run in this file */
    arc_last_reading last[ARCREAD_MAX_OPEN_RUNS]; /* by a run's number, round and round */
    char source[ARC_MAX_NAME_BYTES];              /* of the last reading */

    /* While the runs are given in turn: */
    arc_held_runs held;
    int current;     /* the run that is being given */
    size_t silence;  /* readings of other runs since its last */
    bool take_turns; /* a run has come back after another's reading, so a pause ends none */
    bool warned;
    arcread_error end; /* what follows the held readings, once its code is not ARCREAD_OK */
} arc_runs;

/* Drops what is held; the next reading begins a run. */
void arc_runs_forget(arc_runs *runs);
/* The feed's next reading, with `begins_run` and `after_gap` set. */
arcread_code arc_runs_next(arc_runs *runs, arc_feed *feed, arcread_reading *reading, arcread_error *error);
/* The same, but a run is given whole before the next. */
arcread_code arc_runs_next_in_turn(arc_runs *runs, arc_feed *feed, arcread_reading *reading,
                                   arcread_error *error);

#endif
