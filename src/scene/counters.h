/* Counters: rows of equal marks, such as lives, that go out or light up at one end. */
#ifndef ARC_SCENE_COUNTERS_H
#define ARC_SCENE_COUNTERS_H

#include "scene/step.h"

/* Its first `left` places have a mark, and the others have none. */
typedef struct arc_counter {
    arc_marks marks;
    int left;
    bool given; /* by the sheet, so that it needs no proof */
    int ticks;  /* changes that speak for it: any at the rim, and elsewhere single losses in a row */

    /* Whether it runs down by itself. Steps that changed nothing are not counted. */
    int waited; /* steps since the last tick */
    int period; /* between the last two */
    int beats;  /* ticks in a row that came after that period */
    arcread_action last_action;
    bool actions_differ, refuted;
} arc_counter;

typedef struct arc_counters {
    int count;
    arc_counter items[ARC_MAX_COUNTERS];
} arc_counters;

/* Reads the counters on the screen after a step, drops those that it belies, and looks for new ones among the
 * pixels that no move explains. `follows` is false at a reset or a new level. `learnt` is kept up to date
 * with those that have been proven on any level. */
void arc_watch_counters(arc_counters *counters, const arc_step *step, bool follows,
                        arc_rows_of_marks *learnt);
/* Adds the places of those that are budgets. */
void arc_mask_budgets(const arc_counters *counters, arc_mask *mask);
/* Lists those that are proven, and returns how many there are. */
size_t arc_list_counters(const arc_counters *counters, arcread_counter list[ARC_MAX_COUNTERS]);

#endif
