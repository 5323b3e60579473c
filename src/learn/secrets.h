/* What happens to a piece as it is covered cannot be seen. The rules are taken at their word for as long as
 * it is out of sight, and the question is answered when its place shows again. */
#ifndef ARC_LEARN_SECRETS_H
#define ARC_LEARN_SECRETS_H

#include "learn/step.h"

enum {
    ARC_MOST_SECRETS = 8
};

typedef struct arc_secret {
    arc_thing was;
    arc_facts facts;
    uint64_t setting;
    bool involved;
} arc_secret;

/* All zero is none. */
typedef struct arc_secrets {
    int count;
    arc_secret items[ARC_MOST_SECRETS];
} arc_secrets;

/* Takes a step that has a history. Its witness also hears the questions that are answered only now. `before`
 * is the step's first board. The pieces that are hidden on `after`, its last, become as they are presumed. */
void arc_take_step_with_secrets(arc_step *step, arc_secrets *secrets, const arc_board *before,
                                arc_board *after);

#endif
