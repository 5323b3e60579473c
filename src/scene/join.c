/* Things that touch and move alike are one thing, unless they are known to be several. */
#include "scene/step.h"

enum {
    DETAIL_SHARE = 4, /* a detail of a piece has at most this fraction of its pixels */
    MOST_MOVERS = 128
};

bool arc_is_known_piece(const arc_scene_step *step, const arc_thing *thing) {
    if (thing->self.moves || thing->entry != ARC_UNNAMED) {
        return true;
    }
    const arc_kind *kind = thing->fate.fresh ? NULL : arc_known_kind(step->kinds, thing->look.kind);
    return kind && kind->moves && !kind->compound && arc_is_piece(thing);
}

static bool outranks(const arc_thing *a, const arc_thing *b) {
    if (a->fate.fresh != b->fate.fresh) {
        return b->fate.fresh;
    }
    if (!a->self.moves != !b->self.moves) {
        return a->self.moves;
    }
    return arc_shape_size(&a->sprite.shape) >= arc_shape_size(&b->sprite.shape);
}

arc_thing *arc_join_things(arc_stack *stack, arc_thing *a, arc_thing *b) {
    arc_thing *whole = outranks(a, b) ? a : b;
    arc_thing *part = whole == a ? b : a;
    whole->fate.changed |= part->fate.changed;
    arc_stack_merge(stack, whole, part);
    return whole;
}

static bool is_detail_of(const arc_scene_step *step, const arc_thing *detail, const arc_thing *piece) {
    return !detail->self.apart && detail->entry == ARC_UNNAMED &&
           (!arc_is_known_piece(step, detail) ||
            arc_box_holds(arc_thing_box(piece), arc_thing_box(detail))) &&
           arc_shape_size(&detail->sprite.shape) * DETAIL_SHARE <= arc_shape_size(&piece->sprite.shape);
}

static bool belong_together(const arc_scene_step *step, const arc_thing *a, const arc_thing *b) {
    if (!arc_shifts_equal(a->fate.by, b->fate.by) ||
        !arc_boxes_overlap(arc_box_grown(arc_thing_box(a), 1), arc_thing_box(b))) {
        return false;
    }
    bool split_from_one = a->fate.part_of != ARC_NO_ID && a->fate.part_of == b->fate.part_of;
    bool nested = arc_box_holds(arc_thing_box(a), arc_thing_box(b)) ||
                  arc_box_holds(arc_thing_box(b), arc_thing_box(a));
    if (!split_from_one && !nested && !arc_shape_touches(&a->sprite.shape, &b->sprite.shape.mask)) {
        return false;
    }
    bool twins =
        !a->fate.fresh && !b->fate.fresh && a->look.kind == b->look.kind && a->look.size > DETAIL_SHARE;
    bool strangers = !arc_is_known_piece(step, a) && !arc_is_known_piece(step, b) && !twins;
    return strangers || is_detail_of(step, a, b) || is_detail_of(step, b, a);
}

static int list_movers(const arc_stack *stack, arc_thing *movers[MOST_MOVERS]) {
    int count = 0;
    for (int n = 0; n < stack->count && count < MOST_MOVERS; n++) {
        movers[count] = stack->things[n];
        count += arc_has_moved(stack->things[n]);
    }
    return count;
}

static arc_thing *find_anywhere(const arc_stack *stack, int id) {
    for (int n = 0; n < stack->gone_count; n++) {
        if (stack->gone[n]->self.id == id) {
            return stack->gone[n];
        }
    }
    return arc_stack_find(stack, id);
}

/* Gives the identity of a thing that has split to its largest part. */
static void settle_split(arc_scene_step *step, arc_thing *part) {
    arc_thing *rest = find_anywhere(step->stack, part->fate.part_of);
    part->self.apart = true;
    if (!rest || rest->fate.replaced || !arc_is_piece(rest)) {
        return;
    }
    rest->self.apart = true;
    arc_kind_of(step->kinds, rest->look.kind)->compound = true;
    if (arc_shape_size(&part->sprite.shape) <= arc_shape_size(&rest->sprite.shape)) {
        return;
    }
    arc_identity fresh = part->self;
    part->self = rest->self;
    part->entry = rest->entry;
    part->fate.was = rest->fate.was;
    part->fate.touched = rest->fate.touched;
    part->fate.changed = true;
    part->fate.fresh = false;
    rest->self = fresh;
    rest->entry = ARC_UNNAMED;
    rest->fate.fresh = true;
    rest->fate.changed = rest->fate.touched = false;
    rest->fate.part_of = part->fate.part_of;
    part->fate.part_of = ARC_NO_ID;
}

void arc_join_companions(arc_scene_step *step) {
    arc_thing *movers[MOST_MOVERS];
    int count = list_movers(step->stack, movers);
    for (int a = 0; a < count; a++) {
        for (int b = a + 1; b < count; b++) {
            if (belong_together(step, movers[a], movers[b])) {
                movers[a] = arc_join_things(step->stack, movers[a], movers[b]);
                movers[b] = movers[--count];
                b = a;
            }
        }
    }
    for (int n = 0; n < count; n++) {
        if (movers[n]->fate.fresh && movers[n]->fate.part_of != ARC_NO_ID) {
            settle_split(step, movers[n]);
        }
    }
}
