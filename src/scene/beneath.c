/* Moves that end out of sight. No pixel shows where such a thing went, so there must be only one place that
 * it can have reached. */
#include "scene/step.h"

static bool has_a_move(const arc_step *step, const arc_thing *thing) {
    for (const arc_move *move = step->moves; move < step->moves + step->move_count; move++) {
        if (!move->dropped && move->to.suspect->owner == thing) {
            return true;
        }
    }
    return false;
}

/* Whether only ground shows where it was. One that was out of sight must have gone there by itself, and
 * lately: whatever else is not found beneath its cover has been picked up. */
static bool has_left_no_trace(const arc_step *step, const arc_thing *thing) {
    arc_shape place = thing->shown;
    bool hidden = arc_shape_is_empty(&place);
    if (hidden && thing->self.dives && thing->self.dives <= ARC_SHORT_ABSENCE) {
        arc_thing_outline(thing, &place);
    }
    return 2 * arc_shape_count_in(&place, &step->arrivals.mask) > arc_shape_size(&place) &&
           (hidden || !arc_shows_in(thing, &step->vacated)) &&
           !(arc_shape_colors(&place, &step->after->screen) & ~step->ground_colors);
}

static void outline_after(const arc_thing *thing, arcread_shift by, arc_shape *outline) {
    arc_shape_clear(outline);
    arc_add_outline(outline, &thing->pattern, (arc_place){thing->place.y + by.dy, thing->place.x + by.dx});
}

/* Whether that move takes it wholly beneath one thing of other colours, which has stood still. */
static bool ends_beneath_still_thing(const arc_step *step, const arc_thing *thing, arcread_shift by) {
    arc_shape outline;
    outline_after(thing, by, &outline);
    ARC_EACH_THING(cover, step->before) {
        if (arc_shows_in(cover, &outline)) {
            return arc_shape_count_in(&outline, &cover->shown.mask) == thing->look.size &&
                   cover->look.colors != thing->look.colors && !arc_shows_in(cover, &step->changed);
        }
    }
    return false;
}

static arcread_shift pace_toward(const arc_thing *thing, int key) {
    arcread_cell way = arc_toward((arcread_cell){0}, (arcread_facing)key);
    return (arcread_shift){way.row * thing->self.pace, way.col * thing->self.pace};
}

/* Each of these gives the thing's move, or none. */

/* The steered thing goes the key's way. If a mover is there instead, it has more likely been caught. */
static arcread_shift steered_way(const arc_step *step, const arc_thing *thing) {
    if (!arc_is_move(step->action) || !has_left_no_trace(step, thing)) {
        return (arcread_shift){0};
    }
    arcread_shift by = arc_is_shift(step->stride) ? step->stride : pace_toward(thing, step->action.id);
    return ends_beneath_still_thing(step, thing, by) ? by : (arcread_shift){0};
}

/* What the steered thing has pushed before goes ahead of it, as a crate goes beneath its goal. Something
 * much smaller than a step has only been walked over. */
static arcread_shift pushed_way(const arc_step *step, const arc_thing *thing) {
    bool yields = !thing->self.steering.strays && arc_is_shift(step->stride) &&
                  2 * arc_box_length(arc_thing_box(thing)) > arc_shift_length(step->stride) &&
                  (thing->self.moves || arc_known_kind(step->kinds, thing->look.kind)->moves);
    bool displaced = yields && arc_shape_count_in(&thing->shown, &step->claimed.mask) == thing->look.size;
    return displaced && ends_beneath_still_thing(step, thing, step->stride) ? step->stride
                                                                            : (arcread_shift){0};
}

/* What moves by itself has gone beneath another mover, if just one step of its last length takes it there. */
static arcread_shift own_way(const arc_step *step, const arc_thing *thing) {
    arcread_shift found = {0};
    int ways = 0;
    bool may_go = thing->self.solos && thing->self.pace <= ARC_USUAL_STEP && has_left_no_trace(step, thing);
    for (int key = ARCREAD_ACTION_UP; may_go && key < ARC_KEYS; key++) {
        arc_shape outline;
        outline_after(thing, pace_toward(thing, key), &outline);
        if (arc_shape_count_in(&outline, &step->claimed.mask) == thing->look.size) {
            found = pace_toward(thing, key);
            ways++;
        }
    }
    return ways == 1 ? found : (arcread_shift){0};
}

void arc_follow_beneath(arc_step *step) {
    ARC_EACH_THING(thing, step->before) {
        if (step->suspect_count == ARC_MAX_MOVES ||
            !arc_boxes_overlap(arc_thing_box(thing), step->changed.box) || has_a_move(step, thing)) {
            continue;
        }
        bool steered = thing->self.id == step->controlled;
        arcread_shift by = steered ? steered_way(step, thing) : own_way(step, thing);
        by = steered || arc_is_shift(by) ? by : pushed_way(step, thing);
        if (arc_is_shift(by)) {
            arc_suspect *suspect = &step->suspects[step->suspect_count++];
            arc_place place = {thing->place.y + by.dy, thing->place.x + by.dx};
            arc_accuse(step, suspect, thing);
            step->moves[step->move_count++] =
                (arc_move){.to = {suspect, &thing->pattern, place, by, .missing = thing->look.size}};
            arc_shape_add(&step->vacated, &thing->shown);
        }
    }
}
