/* Sorts steps into runs by their session, and mends what recorders get wrong within a run: false levels,
 * repeated replies, and actions that were all written as RESET. */
#ifndef ARC_INPUT_SESSIONS_H
#define ARC_INPUT_SESSIONS_H

#include "core/buffer.h"
#include "input/format.h"

/* All zero has seen no step. */
typedef struct arc_sessions {
    arcread_buffer runs;
    size_t current; /* the run of the last step */
    bool warned;    /* of lost actions */
} arc_sessions;

/* Takes the next step as it is read: sets its `run`, and mends its level and a repeated reply's action. */
arcread_code arc_sessions_add(arc_sessions *sessions, const arc_input *input, arc_step *step,
                              arcread_error *error);
/* Whether later steps could still show that one of the runs from `first` to `last` has lost its actions. */
bool arc_sessions_in_doubt(const arc_sessions *sessions, int first, int last);
/* Takes a step as it is handed on, and makes its action unknown if its run has lost them. */
void arc_sessions_judge(arc_sessions *sessions, const arc_input *input, arc_step *step);

#endif
