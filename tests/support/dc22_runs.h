/* The dc22 fixtures as lists of steps, and a way to check any such list. */
#ifndef TESTS_SUPPORT_DC22_RUNS_H
#define TESTS_SUPPORT_DC22_RUNS_H

#include "support/dc22_scenes.h"

typedef struct dc22_recorded {
    dc22_scene scene;
    arcread_reading_info info;
} dc22_recorded;

typedef struct dc22_recording {
    dc22_recorded *steps;
    int count;
} dc22_recording;

/* fixtures/runs/dc22/NAME. It is read once, and lasts as long as the program. */
const dc22_recording *dc22_fixture(const char *name);

/* Tracks and checks steps under the exact rules. */
typedef struct dc22_verifier {
    arcread_tracker *tracker;
    arcread_checker *checker;
    arcread_reading reading;
    const arcread_transition *transition; /* the last, or NULL */
} dc22_verifier;

void dc22_verifier_begin(dc22_verifier *verifier);
void dc22_verifier_end(dc22_verifier *verifier);
/* Draws and reads the step first. Gives the first rule that is FALSE, or NULL. */
const char *dc22_verifier_feed(dc22_verifier *verifier, const dc22_recorded *step);
arcread_truth dc22_verifier_truth(const dc22_verifier *verifier, const char *rule);
/* Begins, and feeds the steps before `end` from where that attempt at its level began. */
void dc22_verifier_lead_up_to(dc22_verifier *verifier, const dc22_recording *run, int end);

#endif
