#include "scene/stack.h"

void arc_stack_init(arc_stack *stack) {
    memset(stack, 0, offsetof(arc_stack, things));
}

void arc_stack_release(arc_stack *stack) {
    arc_stack_remove_all(stack);
    arc_stack_begin_step(stack);
    while (stack->spare_count) {
        free(stack->spare[--stack->spare_count]);
    }
}

bool arc_stack_copy(arc_stack *to, const arc_stack *from) {
    memcpy(to, from, offsetof(arc_stack, count));
    for (; to->count < from->count; to->count++) {
        arc_thing *copy = to->things[to->count] = malloc(sizeof *copy);
        if (!copy) {
            return false;
        }
        memcpy(copy, from->things[to->count], offsetof(arc_thing, text));
        copy->text_is_stale = true;
    }
    return true;
}

static void clear_fate(arc_thing *thing) {
    memset(&thing->fate, 0, offsetof(arc_fate, was));
    thing->fate.part_of = ARC_NO_ID;
    thing->fate.was_at = arc_thing_box(thing);
}

void arc_stack_begin_step(arc_stack *stack) {
    while (stack->gone_count) {
        stack->spare[stack->spare_count++] = stack->gone[--stack->gone_count];
    }
    for (int n = 0; n < stack->count; n++) {
        clear_fate(stack->things[n]);
    }
}

static arc_thing *allocate(arc_stack *stack) {
    if (stack->spare_count) {
        return stack->spare[--stack->spare_count];
    }
    if (stack->count + stack->gone_count == ARC_MAX_THINGS) {
        return NULL;
    }
    arc_thing *thing = malloc(sizeof *thing);
    stack->out_of_memory |= !thing;
    return thing;
}

arc_thing *arc_stack_add(arc_stack *stack, arcread_role role, const arc_shape *pixels,
                         const arc_canvas *colors) {
    arc_thing *thing = allocate(stack);
    if (!thing) {
        return NULL;
    }
    memset(thing, 0, offsetof(arc_thing, fate));
    thing->self.id = ARC_NO_ID;
    thing->role = role;
    thing->entry = ARC_UNNAMED;
    arc_shape_clear(&thing->sprite.shape);
    clear_fate(thing);
    thing->fate.fresh = true;
    thing->shown = *pixels;
    arc_thing_paint(thing, pixels, colors);
    int at = role == ARCREAD_ROLE_SCENERY ? 0 : stack->count;
    memmove(&stack->things[at + 1], &stack->things[at], (size_t)(stack->count++ - at) * sizeof(arc_thing *));
    stack->things[at] = thing;
    return thing;
}

static void take_out(arc_stack *stack, const arc_thing *thing) {
    int at = stack->count - 1;
    while (stack->things[at] != thing) {
        at--;
    }
    memmove(&stack->things[at], &stack->things[at + 1], (size_t)(--stack->count - at) * sizeof(arc_thing *));
}

void arc_stack_remove(arc_stack *stack, arc_thing *thing) {
    take_out(stack, thing);
    stack->gone[stack->gone_count++] = thing;
}

void arc_stack_remove_all(arc_stack *stack) {
    memcpy(&stack->gone[stack->gone_count], stack->things, (size_t)stack->count * sizeof(arc_thing *));
    stack->gone_count += stack->count;
    stack->count = 0;
}

void arc_stack_remove_empty(arc_stack *stack) {
    for (int n = stack->count - 1; n >= 0; n--) {
        if (arc_shape_is_empty(&stack->things[n]->sprite.shape)) {
            arc_stack_remove(stack, stack->things[n]);
        }
    }
}

void arc_stack_raise(arc_stack *stack, arc_thing *thing) {
    take_out(stack, thing);
    stack->things[stack->count++] = thing;
}

arc_thing *arc_stack_find(const arc_stack *stack, int id) {
    for (int n = stack->count - 1; id != ARC_NO_ID && n >= 0; n--) {
        if (stack->things[n]->self.id == id) {
            return stack->things[n];
        }
    }
    return NULL;
}

arc_thing *arc_stack_find_heir(const arc_stack *stack, int id) {
    for (int n = 0; id != ARC_NO_ID && n < stack->gone_count; n++) {
        const arc_thing *gone = stack->gone[n];
        id = gone->self.id == id && !gone->fate.replaced ? gone->fate.part_of : id;
    }
    return arc_stack_find(stack, id);
}

arc_thing *arc_stack_thing_at(const arc_stack *stack, int y, int x) {
    arcread_box pixel = {y, x, 1, 1};
    for (int n = stack->count - 1; n >= 0; n--) {
        arc_thing *thing = stack->things[n];
        if (arc_box_holds(arc_thing_box(thing), pixel) && arc_mask_has(&thing->shown.mask, y, x)) {
            return thing;
        }
    }
    return NULL;
}

arc_color_set arc_stack_scenery_colors(const arc_stack *stack) {
    arc_color_set colors = 1U << stack->background;
    for (int n = 0; n < stack->count; n++) {
        colors |= arc_is_piece(stack->things[n]) ? 0 : stack->things[n]->look.colors;
    }
    return colors;
}

/* `open` has the pixels that nothing higher has taken. */
static void show_thing(arc_stack *stack, arc_thing *thing, arcread_box box, const arc_canvas *canvas,
                       arc_mask *open, arc_mask *wrong) {
    uint64_t columns = arc_span(box.x, box.width);
    uint64_t altered = 0;
    ARC_EACH_ROW(y, box) {
        uint64_t shown = thing->sprite.shape.mask.row[y] & open->row[y];
        uint64_t flips = (thing->shown.mask.row[y] & columns) ^ shown;
        thing->shown.mask.row[y] ^= flips;
        altered |= flips;
        if (shown) {
            open->row[y] &= ~shown;
            wrong->row[y] |= shown & arc_row_differences(&thing->sprite.colors, canvas, y);
            stack->ground.row[y] |= arc_is_piece(thing) ? 0 : shown;
        }
    }
    thing->point_is_stale |= altered != 0;
}

void arc_stack_show(arc_stack *stack, arcread_box box, const arc_canvas *canvas, arc_shape *wrong) {
    uint64_t columns = arc_span(box.x, box.width);
    arc_mask open;
    arc_shape_clear(wrong);
    ARC_EACH_ROW(y, box) {
        open.row[y] = columns & ~stack->covered.row[y];
        stack->ground.row[y] &= ~columns;
    }
    for (int n = stack->count - 1; n >= 0; n--) {
        arc_thing *thing = stack->things[n];
        if (arc_boxes_overlap(arc_thing_box(thing), box)) {
            show_thing(stack, thing, arc_box_overlap(arc_thing_box(thing), box), canvas, &open, &wrong->mask);
        }
    }
    ARC_EACH_ROW(y, box) {
        stack->bare.row[y] = (stack->bare.row[y] & ~columns) | open.row[y];
        stack->ground.row[y] |= open.row[y];
        wrong->mask.row[y] |= open.row[y] & ~arc_row_of_color(canvas, y, stack->background);
    }
    arc_shape_fit(wrong, box);
}

static void note_new_pixels(arc_thing *thing) {
    thing->shown.box = arc_thing_box(thing);
    thing->fate.repainted = thing->point_is_stale = thing->text_is_stale = true;
}

void arc_thing_paint(arc_thing *thing, const arc_shape *pixels, const arc_canvas *colors) {
    arc_sprite_paint(&thing->sprite, pixels, colors);
    note_new_pixels(thing);
}

void arc_thing_cut(arc_thing *thing, const arc_shape *pixels) {
    ARC_EACH_ROW(y, pixels->box) {
        thing->shown.mask.row[y] &= ~pixels->mask.row[y];
    }
    arc_shape_remove(&thing->sprite.shape, &pixels->mask);
    note_new_pixels(thing);
}

void arc_thing_place(arc_thing *thing, const arc_pattern *pattern, int y, int x) {
    arc_pattern_place(pattern, y, x, &thing->sprite);
    thing->shown = thing->sprite.shape;
    thing->point_is_stale = true;
    if (!arc_boxes_equal(arc_thing_box(thing), arc_pattern_box(pattern, y, x))) {
        note_new_pixels(thing);
    }
}

/* The pixels that others cover are left behind, since the two may lie at different heights. */
void arc_stack_merge(arc_stack *stack, arc_thing *whole, arc_thing *part) {
    arc_stack_remove(stack, part);
    arc_shape visible = part->shown;
    arc_shape_fit(&visible, visible.box);
    for (int n = stack->count - 1; n >= 0 && stack->things[n] != whole; n--) {
        arc_thing *higher = stack->things[n];
        if (arc_shape_meets(&visible, &higher->sprite.shape.mask)) {
            arc_thing_cut(higher, &visible);
        }
    }
    arc_shape_add(&whole->shown, &visible);
    arc_thing_paint(whole, &visible, &part->sprite.colors);
    part->fate.part_of = whole->self.id;
}
