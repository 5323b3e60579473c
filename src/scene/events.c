#include "scene/events.h"

void arc_note_touched(arc_scene_step *step) {
    for (int n = 0; n < step->stack->count; n++) {
        arc_thing *thing = step->stack->things[n];
        thing->fate.touched = arc_boxes_overlap(thing->shown.box, step->changed.box) &&
                              arc_shape_meets(&thing->shown, &step->changed.mask);
        if (thing->fate.touched) {
            arc_shape_select(&thing->fate.was, &thing->shown, &step->changed.mask);
        }
    }
}

/* A fresh thing that only a move has brought to light was there all along. */
static bool has_appeared(const arc_scene_step *step, const arc_thing *thing) {
    int arrived = arc_shape_count_in(&thing->shown, &step->changed.mask);
    return thing->fate.part_of == ARC_NO_ID &&
           2 * arc_shape_count_in(&thing->shown, &step->vacated.mask) <= arrived;
}

static bool has_event(const arc_thing *thing) {
    return arc_has_moved(thing) || thing->fate.turned || thing->fate.changed;
}

static void account_for(const arc_thing *thing, arc_shape *untold) {
    ARC_EACH_ROW(y, thing->shown.box) {
        untold->mask.row[y] &= ~thing->shown.mask.row[y];
    }
    ARC_EACH_ROW(y, thing->fate.touched ? thing->fate.was.box : (arcread_box){0}) {
        untold->mask.row[y] &= ~thing->fate.was.mask.row[y];
    }
}

static bool shows_in(const arc_thing *thing, const arc_shape *pixels) {
    return arc_boxes_overlap(thing->shown.box, pixels->box) && arc_shape_meets(&thing->shown, &pixels->mask);
}

static bool showed_in(const arc_thing *thing, const arc_shape *pixels) {
    return thing->fate.touched && arc_shape_meets(&thing->fate.was, &pixels->mask);
}

static bool has_vanished(const arc_thing *gone) {
    return gone->fate.touched && !gone->fate.fresh && !gone->fate.replaced;
}

/* For a fresh thing, `changed` comes to mean that it has appeared. */
static void keep_visible_events(const arc_scene_step *step, arc_shape *untold) {
    const arc_stack *stack = step->stack;
    for (int n = 0; n < stack->count; n++) {
        arc_thing *thing = stack->things[n];
        thing->fate.changed = thing->fate.fresh ? has_appeared(step, thing) : thing->fate.changed;
        if (has_event(thing) && !thing->fate.touched && !shows_in(thing, &step->changed)) {
            thing->fate.by = (arcread_shift){0};
            thing->fate.turned = thing->fate.changed = false;
        }
        if (has_event(thing)) {
            account_for(thing, untold);
        }
    }
    for (int n = 0; n < stack->gone_count; n++) {
        if (has_vanished(stack->gone[n])) {
            arc_shape_remove(untold, &stack->gone[n]->fate.was.mask);
        }
    }
    arc_shape_fit(untold, untold->box);
}

/* What no event explains yet is put down to the thing that shows there, or else to the one that did. */
static void tell_the_rest(const arc_stack *stack, arc_shape *untold) {
    for (int pass = 0; pass < 2 && !arc_shape_is_empty(untold); pass++) {
        for (int n = stack->count - 1; n >= 0; n--) {
            arc_thing *thing = stack->things[n];
            if (pass == 0 ? shows_in(thing, untold) : showed_in(thing, untold)) {
                thing->fate.changed = true;
                account_for(thing, untold);
            }
        }
        arc_shape_fit(untold, untold->box);
    }
}

static arcread_event event_of(arcread_event_type type, const arc_thing *thing) {
    arcread_shift by = type == ARCREAD_EVENT_MOVED ? thing->fate.by : (arcread_shift){0};
    return (arcread_event){type, thing->self.id, thing->name, by, thing->fate.part_of};
}

size_t arc_list_events(arc_scene_step *step, arcread_event events[ARC_MAX_EVENTS]) {
    const arc_stack *stack = step->stack;
    arc_shape untold = step->changed;
    keep_visible_events(step, &untold);
    tell_the_rest(stack, &untold);
    size_t count = 0;
    for (int n = stack->count - 1; n >= 0; n--) {
        const arc_thing *thing = stack->things[n];
        if (arc_has_moved(thing)) {
            events[count++] = event_of(ARCREAD_EVENT_MOVED, thing);
        }
        if (thing->fate.turned) {
            events[count++] = event_of(ARCREAD_EVENT_TURNED, thing);
        }
        if (thing->fate.changed) {
            events[count++] =
                event_of(thing->fate.fresh ? ARCREAD_EVENT_APPEARED : ARCREAD_EVENT_CHANGED, thing);
        }
    }
    for (int n = 0; n < stack->gone_count; n++) {
        if (has_vanished(stack->gone[n])) {
            events[count++] = event_of(ARCREAD_EVENT_VANISHED, stack->gone[n]);
        }
    }
    return count;
}

size_t arc_list_missing(const arc_stack *stack, arcread_event missing[ARC_MAX_THINGS]) {
    size_t count = 0;
    for (int n = 0; n < stack->gone_count; n++) {
        const arc_thing *gone = stack->gone[n];
        if (arc_is_piece(gone) && arc_shape_is_empty(&gone->sprite.shape) && !gone->fate.touched &&
            !gone->fate.fresh && !gone->fate.replaced && gone->view.point.row < 0) {
            missing[count++] = event_of(ARCREAD_EVENT_VANISHED, gone);
        }
    }
    return count;
}
