/* What a step did, as events. Each changed pixel is put down to the first of these that accounts for it: a
 * thing that moved, turned, appeared or vanished; one whose picture changed; the ground. */
#include "scene/publish.h"

static void account_for(const arc_thing *thing, arc_shape *untold) {
    if (thing && arc_boxes_overlap(thing->shown.box, untold->box)) {
        arc_shape_remove(untold, &thing->shown.mask);
    }
}

/* The pixels must be changed ones. */
static bool is_seen_in(const arc_thing *thing, const arc_shape *pixels) {
    return !thing->untouched &&
           (arc_shows_in(thing, pixels) || (thing->fate.was && arc_shows_in(thing->fate.was, pixels)));
}

static void tell(arc_published *out, arcread_event_type type, const arc_thing *thing) {
    arcread_shift by = type == ARCREAD_EVENT_MOVED ? thing->fate.by : (arcread_shift){0};
    out->events[out->scene.event_count++] =
        (arcread_event){type, thing->self.id, thing->name, by, thing->fate.part_of};
}

/* What cannot be seen to have happened is not said. Such a thing has gone with the view, if anywhere. */
static void settle_motion(const arc_published *out, const arc_step *step, arc_shape *untold) {
    ARC_EACH_THING(thing, step->after) {
        arc_fate *fate = &thing->fate;
        if (!is_seen_in(thing, &step->changed)) {
            *fate = (arc_fate){.was = fate->was,
                               .part_of = fate->part_of,
                               .by = arc_has_moved(thing) ? step->scroll : fate->by};
            continue;
        }
        bool stranger = !fate->was && fate->part_of == ARC_NO_ID;
        if (stranger && arc_has_moved(thing) &&
            arc_has_color(step->before->scenery, thing->look.main_color)) {
            fate->part_of = out->scenery[thing->look.main_color].id;
        } else {
            fate->appeared = stranger && (arc_has_moved(thing) || arc_has_appeared(step, thing));
        }
        if (arc_has_moved(thing) || fate->turned || fate->appeared) {
            account_for(thing, untold);
            account_for(fate->was, untold);
        }
    }
}

static void tell_departures(arc_published *out, arc_step *step, arc_shape *untold) {
    ARC_EACH_THING(old, step->before) {
        const arc_legacy *legacy = arc_legacy_of(step, old);
        arcread_event event = {ARCREAD_EVENT_VANISHED,
                               old->self.id,
                               old->name,
                               {0},
                               legacy->whole ? legacy->whole->self.id : ARC_NO_ID};
        if (!legacy->heir && arc_shows_in(old, &step->changed)) {
            out->events[out->scene.event_count++] = event;
            account_for(old, untold);
        } else if (!legacy->heir && !legacy->whole && step->carried && arc_shape_is_empty(&old->shown)) {
            out->missing[out->scene.missing_count++] = event;
        }
    }
}

/* With `surely`, only a thing whose picture is not what it was has changed, and not by being buried. */
static void settle_changes(const arc_step *step, arc_shape *untold, bool surely) {
    arc_shape open = *untold;
    if (surely) {
        arc_shape_remove(&open, &step->before->buried);
        arc_shape_remove(&open, &step->after->buried);
    }
    ARC_EACH_THING(thing, step->after) {
        arc_fate *fate = &thing->fate;
        if (is_seen_in(thing, &open) && !(surely && (!fate->was || arc_are_the_same(thing, fate->was)))) {
            *(fate->was ? &fate->changed : &fate->appeared) = true;
            account_for(thing, untold);
            account_for(fate->was, untold);
        }
    }
}

/* The pixels of a colour that show as scenery. */
static void select_scenery(const arc_view *view, int color, const arc_shape *pixels, arc_mask *selected) {
    ARC_EACH_ROW(y, arc_has_color(view->scenery, color) ? pixels->box : (arcread_box){0}) {
        selected->row[y] |= view->bare.row[y] & arc_row_of_color(&view->screen, y, color);
    }
}

/* Where one colour of ground gives way to another, it is the rarer that has changed. */
static void tell_of_the_ground(arc_published *out, const arc_step *step, arc_shape *untold) {
    arc_color_set left = step->before->scenery | step->after->scenery;
    while (left && !arc_shape_is_empty(untold)) {
        int rarest = arc_first_bit(left);
        for (int color = rarest; color < ARCREAD_COLORS; color++) {
            rarest = arc_has_color(left, color) && out->scenery[color].size < out->scenery[rarest].size
                         ? color
                         : rarest;
        }
        left &= ~(1U << rarest);
        arc_mask pixels = {0};
        select_scenery(step->before, rarest, untold, &pixels);
        select_scenery(step->after, rarest, untold, &pixels);
        if (arc_shape_meets(untold, &pixels)) {
            bool was = arc_has_color(step->before->scenery, rarest);
            bool is = arc_has_color(step->after->scenery, rarest);
            arcread_event_type type = !is                          ? ARCREAD_EVENT_VANISHED
                                      : !was                       ? ARCREAD_EVENT_APPEARED
                                      : arc_is_shift(step->scroll) ? ARCREAD_EVENT_MOVED
                                                                   : ARCREAD_EVENT_CHANGED;
            out->events[out->scene.event_count++] =
                (arcread_event){type, out->scenery[rarest].id, out->scenery[rarest].name,
                                type == ARCREAD_EVENT_MOVED ? step->scroll : (arcread_shift){0}, ARC_NO_ID};
            arc_shape_remove(untold, &pixels);
        }
    }
}

void arc_publish_events(arc_published *out, arc_step *step) {
    arc_shape untold = step->changed;
    settle_motion(out, step, &untold);
    tell_departures(out, step, &untold);
    settle_changes(step, &untold, true);
    tell_of_the_ground(out, step, &untold);
    settle_changes(step, &untold, false);

    /* Those events were the last in importance, so they go after the ones that follow. */
    size_t lesser = out->scene.event_count;
    ARC_EACH_THING(thing, step->after) {
        if (!is_seen_in(thing, &step->changed)) {
            continue;
        }
        const bool happened[] = {[ARCREAD_EVENT_MOVED] = arc_has_moved(thing) && !thing->fate.appeared,
                                 [ARCREAD_EVENT_TURNED] = thing->fate.turned && !thing->fate.appeared,
                                 [ARCREAD_EVENT_CHANGED] = thing->fate.changed && thing->fate.was,
                                 [ARCREAD_EVENT_APPEARED] = thing->fate.appeared};
        for (size_t type = 0; type < ARC_COUNT(happened); type++) {
            if (happened[type]) {
                tell(out, (arcread_event_type)type, thing);
            }
        }
    }
    memcpy(out->events + out->scene.event_count, out->events, lesser * sizeof *out->events);
    out->scene.events = out->events + lesser;
}
