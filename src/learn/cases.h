/* The memory of cases: the edits of the last steps, each with the cues that it came with. They speak of
 * pixels and places, so they are no rules, and are never written out. */
#ifndef ARC_LEARN_CASES_H
#define ARC_LEARN_CASES_H

#include "learn/cues.h"
#include "learn/edits.h"

enum {
    ARC_RECENT_STEPS = 256,
    ARC_MOST_CASES = 512,
    ARC_MOST_TURNED = 32 /* precedents, for one step */
};

typedef struct arc_past_step {
    arc_cues cues;
    arc_canvas before, after;
} arc_past_step;

typedef struct arc_case {
    int64_t step;
    arcread_box box;
    uint32_t look;
    bool reversed;          /* it takes back what was seen */
    uint16_t corner;        /* the colours of two by two pixels, by which it is found elsewhere; or 0 */
    arcread_cell corner_at; /* from the corner of the box */
} arc_case;

/* All zero is empty. The oldest make way. */
typedef struct arc_cases {
    int64_t step_count, count;
    arc_past_step steps[ARC_RECENT_STEPS];
    arc_case cases[ARC_MOST_CASES];
} arc_cases;

/* A case that could happen now. */
typedef struct arc_precedent {
    arc_edit edit;
    int age;    /* in steps */
    int places; /* at which it was found by its corner */
    bool reversed, turned;
    bool same_action, turned_action; /* the action is the one that it came with, or that one turned like it */
    uint32_t look, action;           /* as it was seen */
} arc_precedent;

typedef void (*arc_on_precedent)(void *user, const arc_precedent *precedent);

/* Keeps each edit of a step, and its reverse. */
void arc_add_cases(arc_cases *cases, const arc_past_step *step, const arc_edit *edits, int count);
/* Finds those for a step's cues and first screen, the latest first. Turned ones are drawn in `room`. */
void arc_find_precedents(const arc_cases *cases, const arc_past_step *now, arc_canvas room[ARC_MOST_TURNED],
                         arc_on_precedent found, void *user);

/* shuffle.c: false unless the action has lately shuffled colours about. It `wavers` if that was seen too
 * seldom. */
bool arc_shuffle(const arc_cases *cases, const arc_past_step *now, arc_canvas *screen, bool *wavers);

/* The step that lies `age` before the last, or NULL. */
static inline const arc_past_step *arc_step_ago(const arc_cases *cases, int64_t age) {
    return age < cases->step_count && age < ARC_RECENT_STEPS
               ? &cases->steps[(cases->step_count - 1 - age) % ARC_RECENT_STEPS]
               : NULL;
}

#endif
