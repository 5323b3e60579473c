/* A pushed row of like things shows only its ends change, as if the first had leapt over the others. */
#include "scene/step.h"

/* The move of whatever has come into a thing's old place, going the same way but less far; or 0, 0. */
static arcread_shift push_behind(const arc_step *step, const arc_thing *leaper) {
    arcread_shift leap = leaper->fate.by;
    ARC_EACH_THING(thing, step->after) {
        arcread_shift by = thing->fate.by;
        int times = arc_has_moved(thing) ? arc_shift_length(leap) / arc_shift_length(by) : 0;
        if (times > 1 && arc_shifts_equal(leap, (arcread_shift){times * by.dy, times * by.dx}) &&
            arc_boxes_overlap(arc_thing_box(thing), arc_thing_box(leaper->fate.was))) {
            return by;
        }
    }
    return (arcread_shift){0};
}

/* The thing like `leaper` that seems to have stayed at some steps' distance from its old place, or NULL. */
static arc_thing *twin_at(const arc_step *step, const arc_thing *leaper, arc_place from, arcread_shift by,
                          int steps) {
    ARC_EACH_THING(thing, step->after) {
        if (thing->place.y == from.y + steps * by.dy && thing->place.x == from.x + steps * by.dx &&
            thing->fate.was && !arc_has_moved(thing) && arc_look_the_same(thing, leaper)) {
            return thing;
        }
    }
    return NULL;
}

static void swap_pasts(arc_step *step, arc_thing *a, arc_thing *b) {
    arc_identity self = a->self;
    const arc_thing *was = a->fate.was;
    a->self = b->self;
    a->fate.was = b->fate.was;
    b->self = self;
    b->fate.was = was;
    arc_legacy_of(step, a->fate.was)->heir = a;
    arc_legacy_of(step, b->fate.was)->heir = b;
}

static void shift_row(arc_step *step, arc_thing *leaper, arcread_shift by) {
    arc_place from = leaper->fate.was->place;
    int length = arc_shift_length(leaper->fate.by) / arc_shift_length(by);
    for (int n = 1; n < length; n++) {
        if (!twin_at(step, leaper, from, by, n)) {
            return;
        }
    }
    for (int n = 1; n < length; n++) {
        arc_thing *twin = twin_at(step, leaper, from, by, n);
        swap_pasts(step, twin, leaper);
        twin->fate.by = by;
        twin->untouched = false;
    }
    leaper->fate.by = by;
}

void arc_shift_rows(arc_step *step) {
    ARC_EACH_THING(thing, step->after) {
        arcread_shift by =
            thing->fate.was && arc_has_moved(thing) ? push_behind(step, thing) : (arcread_shift){0};
        if (arc_is_shift(by)) {
            shift_row(step, thing, by);
        }
    }
}
