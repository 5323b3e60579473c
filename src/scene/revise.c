#include "scene/revise.h"

#include "core/action.h"

enum {
    LEAST_FLOOR = 24 /* pixels */
};

static bool is_plain_area(const arc_scene_step *step, const arc_thing *thing) {
    arcread_box box = arc_thing_box(thing);
    return arc_is_piece(thing) &&
           arc_is_one_color(arc_shape_colors(&thing->sprite.shape, &thing->sprite.colors)) &&
           !arc_has_moved(thing) && thing->look.size >= arc_most(LEAST_FLOOR, 2 * (box.height + box.width)) &&
           !arc_is_known_piece(step, thing);
}

static bool stands_on(const arc_thing *mover, const arc_thing *area) {
    return arc_has_moved(mover) && 2 * mover->look.size <= area->look.size && mover->look.size > 1 &&
           arc_shape_count_in(&mover->sprite.shape, &area->sprite.shape.mask) == mover->look.size;
}

void arc_find_floors(arc_scene_step *step) {
    const arc_stack *stack = step->stack;
    for (int n = 0; n < stack->count; n++) {
        arc_thing *thing = stack->things[n];
        for (int k = stack->count - 1; thing->fate.touched && k > n && arc_has_moved(stack->things[k]); k--) {
            if (stands_on(stack->things[k], thing) && is_plain_area(step, thing)) {
                thing->role = ARCREAD_ROLE_SCENERY;
                thing->fate.repainted = true;
            }
        }
    }
}

void arc_find_painted_over(arc_scene_step *step) {
    for (int n = 0; step->sheet && n < step->stack->count; n++) {
        arc_thing *thing = step->stack->things[n];
        if (arc_is_piece(thing) && thing->fate.repainted && !arc_has_moved(thing)) {
            arc_color_set colors = arc_shape_colors(&thing->sprite.shape, &thing->sprite.colors);
            bool is_floor = arc_is_one_color(colors) && (colors & step->sheet->floors);
            thing->role = is_floor ? ARCREAD_ROLE_SCENERY : thing->role;
            thing->entry = is_floor ? ARC_UNNAMED : thing->entry;
        }
    }
}

/* Whether a piece that the keys steer more surely has moved, away from this one. */
static bool another_answered(const arc_stack *stack, const arc_thing *thing) {
    for (int n = 0; n < stack->count; n++) {
        const arc_thing *other = stack->things[n];
        if (arc_has_moved(other) && other->self.steering.score > thing->self.steering.score &&
            !arc_boxes_overlap(arc_box_grown(arc_thing_box(thing), 1), arc_thing_box(other))) {
            return true;
        }
    }
    return false;
}

void arc_find_squeezed(arc_scene_step *step) {
    for (int n = 0; arc_is_move(step->action) && n < step->stack->count; n++) {
        arc_thing *thing = step->stack->things[n];
        if (arc_is_piece(thing) && thing->fate.changed && !arc_has_moved(thing) &&
            thing->self.steering.score > 0 && !another_answered(step->stack, thing)) {
            thing->fate.by = arc_centre_shift(thing->fate.was_at, arc_thing_box(thing));
        }
    }
}
