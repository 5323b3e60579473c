/* What the scorers of states and of scenes share, during one call of arcread_accuracy_run. */
#ifndef ARC_ACCURACY_SCORING_H
#define ARC_ACCURACY_SCORING_H

#include "accuracy/readings.h"
#include "accuracy/tally.h"

typedef struct arc_scoring {
    arcread_accuracy *accuracy;
    const char *folder;
    const arc_readings *theirs; /* another parser's readings or scenes; NULL for arcread's own */
    arcread_error fault;        /* the first input that could not be read */
    size_t runs_of_scenes;
    bool stopped; /* by a function of the caller's */
} arc_scoring;

static inline void arc_note_fault(arc_scoring *scoring, const arcread_error *error) {
    scoring->fault = scoring->fault.code == ARCREAD_OK ? *error : scoring->fault;
}

/* The end of a path that lies under the folder. */
static inline const char *arc_below_folder(const arc_scoring *scoring, const char *path) {
    path += strlen(scoring->folder);
    return path + (*path == '/');
}

/* Each scores one file of labels. `recording` is the one beside it; NULL where the labels name pictures. */
arcread_code arc_score_states(arc_scoring *scoring, const char *labels, const char *recording,
                              arcread_error *error);
arcread_code arc_score_scenes(arc_scoring *scoring, const char *labels, const char *recording,
                              arcread_error *error);

#endif
