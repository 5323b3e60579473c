/* When one piece is replaced by another, repair shares the new pixels among whatever was there. The result is
 * several odd things side by side, which are better read again as a new screen would be. */
#include "scene/recognise.h"

enum {
    MOST_UNSETTLED = 32
};

static bool is_unsettled(const arc_thing *thing) {
    return arc_is_piece(thing) && (thing->fate.fresh || (thing->fate.changed && !arc_has_moved(thing)));
}

static bool touch(const arc_thing *a, const arc_thing *b) {
    return arc_boxes_overlap(arc_box_grown(arc_thing_box(a), 1), arc_thing_box(b)) &&
           arc_shape_touches(&a->shown, &b->shown.mask);
}

void arc_regroup(arc_scene_step *step) {
    arc_recognise_changed(step);
    arc_stack *stack = step->stack;
    arc_thing *unsettled[MOST_UNSETTLED];
    int count = 0;
    for (int n = 0; n < stack->count && count < MOST_UNSETTLED; n++) {
        unsettled[count] = stack->things[n];
        count += is_unsettled(stack->things[n]);
    }
    arc_shape area;
    arc_shape_clear(&area);
    for (int a = 0; a < count; a++) {
        bool crowded = false;
        for (int b = 0; b < count && !crowded; b++) {
            crowded = a != b && !(unsettled[a]->fate.fresh && unsettled[b]->fate.fresh) &&
                      !arc_has_moved(unsettled[a]) && !arc_has_moved(unsettled[b]) &&
                      touch(unsettled[a], unsettled[b]);
        }
        if (crowded) {
            arc_shape_add(&area, &unsettled[a]->shown);
            arc_stack_remove(stack, unsettled[a]);
        }
    }
    if (!arc_shape_is_empty(&area)) {
        arc_shape_fit(&area, area.box);
        step->disturbed = arc_box_union(step->disturbed, area.box);
        arc_lay_out(step, &area);
        arc_repair(step);
    }
}
