/* Things that touch and move alike are one thing, unless they are known to be several. */
#include "core/action.h"
#include "scene/step.h"

enum {
    INNER_DETAIL_SHARE = 3, /* a detail within a piece's box has at most this fraction of its pixels */
    OUTER_DETAIL_SHARE = 20,
    DWARFING_RATIO = 8, /* a thing so much larger than another never becomes a part of it */
    WIDEST_GAP = 2,     /* pixels */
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
    int first = arc_shape_size(&a->sprite.shape);
    int second = arc_shape_size(&b->sprite.shape);
    bool comparable = arc_most(first, second) < DWARFING_RATIO * arc_least(first, second);
    if (comparable && a->fate.fresh != b->fate.fresh) {
        return b->fate.fresh;
    }
    if (comparable && !a->self.solos != !b->self.solos) {
        return a->self.solos;
    }
    return first >= second;
}

arc_thing *arc_join_things(arc_stack *stack, arc_thing *a, arc_thing *b) {
    arc_thing *whole = outranks(a, b) ? a : b;
    arc_thing *part = whole == a ? b : a;
    whole->fate.changed |= part->fate.changed;
    arc_stack_merge(stack, whole, part);
    return whole;
}

static bool moves_by_itself(const arc_scene_step *step, const arc_thing *thing) {
    const arc_kind *kind = thing->fate.fresh ? NULL : arc_known_kind(step->kinds, thing->look.kind);
    return thing->self.solos ||
           (thing->entry != ARC_UNNAMED && !step->sheet->entries[thing->entry].any_shape) ||
           (kind && kind->solos && !kind->compound && !thing->fate.repainted);
}

static bool is_solid(const arc_thing *thing) {
    return arc_shape_size(&thing->sprite.shape) == arc_box_area(arc_thing_box(thing));
}

static bool is_sparse(const arc_thing *thing) {
    return 2 * arc_shape_size(&thing->sprite.shape) < arc_box_area(arc_thing_box(thing));
}

static arc_color_set colors_of(const arc_thing *thing) {
    return arc_shape_colors(&thing->sprite.shape, &thing->sprite.colors);
}

static bool has_turned_back(const arc_thing *thing) {
    bool back = false;
    for (int key = ARCREAD_ACTION_UP; key < ARC_KEYS; key++) {
        arcread_shift earlier = thing->self.steering.moves[key];
        back |= earlier.dy * thing->fate.by.dy + earlier.dx * thing->fate.by.dx < 0;
    }
    return back;
}

/* Whether one goes in front of the other by whole lengths, as when it is pushed or followed, and they have
 * not come back so.
 */
static bool go_in_file(const arc_thing *a, const arc_thing *b) {
    arcread_shift apart = arc_centre_shift(arc_thing_box(a), arc_thing_box(b));
    return apart.dy * a->fate.by.dx == apart.dx * a->fate.by.dy &&
           arc_shift_length(a->fate.by) % arc_thing_box(a).width == 0 &&
           !(has_turned_back(a) && has_turned_back(b));
}

/* Two of these are more likely pushing each other than parts of one thing. */
static bool look_complete(const arc_thing *a, const arc_thing *b) {
    arcread_box first = arc_thing_box(a);
    arcread_box second = arc_thing_box(b);
    if (!is_solid(a) || !is_solid(b) || arc_least(arc_box_thickness(first), arc_box_thickness(second)) < 2) {
        return false;
    }
    bool equal_squares =
        first.height == first.width && second.height == first.height && second.width == first.width;
    return (equal_squares && (colors_of(a) == colors_of(b) || go_in_file(a, b))) ||
           (!arc_is_one_color(colors_of(a)) && !arc_is_one_color(colors_of(b)));
}

static bool is_detail_of(const arc_thing *detail, const arc_thing *piece) {
    int share =
        arc_box_holds(arc_thing_box(piece), arc_thing_box(detail)) ? INNER_DETAIL_SHARE : OUTER_DETAIL_SHARE;
    return (!detail->self.solos || (is_sparse(piece) && share == INNER_DETAIL_SHARE)) &&
           detail->entry == ARC_UNNAMED &&
           arc_shape_size(&detail->sprite.shape) * share <= arc_shape_size(&piece->sprite.shape);
}

/* Strokes of one drawing, which something has crossed, need not touch. */
static bool are_strokes_of_one(const arc_thing *a, const arc_thing *b) {
    bool both_established = is_sparse(a) && is_sparse(b) && a->entry != ARC_UNNAMED &&
                            b->entry != ARC_UNNAMED && a->self.solos && b->self.solos;
    return (is_sparse(a) || is_sparse(b)) && (colors_of(a) & colors_of(b)) && !both_established;
}

static bool are_close(const arc_thing *a, const arc_thing *b) {
    bool split_from_one = a->fate.part_of != ARC_NO_ID && a->fate.part_of == b->fate.part_of;
    return split_from_one || arc_box_holds(arc_thing_box(a), arc_thing_box(b)) ||
           arc_box_holds(arc_thing_box(b), arc_thing_box(a)) ||
           arc_shape_touches(&a->sprite.shape, &b->sprite.shape.mask);
}

static bool is_attachment(const arc_scene_step *step, const arc_thing *thing) {
    return !(colors_of(thing) & ~step->kinds->attachments);
}

static bool belong_together(const arc_scene_step *step, const arc_thing *a, const arc_thing *b) {
    if (!arc_shifts_equal(a->fate.by, b->fate.by) ||
        !arc_boxes_overlap(arc_box_grown(arc_thing_box(a), WIDEST_GAP + 1), arc_thing_box(b))) {
        return false;
    }
    if (are_strokes_of_one(a, b)) {
        return true;
    }
    if (!are_close(a, b)) {
        return false;
    }
    bool never_apart = !moves_by_itself(step, a) && !moves_by_itself(step, b);
    bool one_color = arc_is_one_color(colors_of(a) | colors_of(b));
    return ((never_apart || one_color) && !look_complete(a, b)) || is_attachment(step, a) ||
           is_attachment(step, b) || is_detail_of(a, b) || is_detail_of(b, a);
}

static int list_movers(const arc_stack *stack, arc_thing *movers[MOST_MOVERS]) {
    int count = 0;
    for (int n = 0; n < stack->count && count < MOST_MOVERS; n++) {
        if (arc_is_piece(stack->things[n]) && arc_has_moved(stack->things[n])) {
            movers[count++] = stack->things[n];
        }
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

/* Gives the identity of a thing that has split to its largest part, or of equal parts to the one that moves
 * on. */
static void settle_split(arc_scene_step *step, arc_thing *part) {
    arc_thing *rest = find_anywhere(step->stack, part->fate.part_of);
    if (!rest || rest->fate.replaced || !arc_is_piece(rest)) {
        return;
    }
    arc_kind_of(step->kinds, rest->look.kind)->compound = true;
    if (arc_is_move(step->action) && !arc_has_moved(rest) &&
        arc_shape_size(&rest->fate.was) <= arc_shape_size(&part->sprite.shape)) {
        step->kinds->attachments &= ~colors_of(part);
    }
    int lead = arc_shape_size(&part->sprite.shape) - arc_shape_size(&rest->sprite.shape);
    if (lead < 0 || (lead == 0 && (arc_has_moved(rest) || !rest->self.moves))) {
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

/* Whether something that it touches has moved or changed too, and so may be the rest of it. */
static bool has_company(const arc_stack *stack, const arc_thing *mover) {
    arcread_box near = arc_box_grown(arc_thing_box(mover), 1);
    for (int n = 0; n < stack->count; n++) {
        const arc_thing *other = stack->things[n];
        bool reshaped = (other->fate.turned || other->fate.changed || other->fate.fresh) &&
                        !arc_box_holds(arc_thing_box(other), near);
        if (other != mover && arc_is_piece(other) &&
            (reshaped || arc_shifts_equal(other->fate.by, mover->fate.by)) &&
            arc_boxes_overlap(near, arc_thing_box(other)) &&
            arc_shape_touches(&mover->sprite.shape, &other->sprite.shape.mask)) {
            return true;
        }
    }
    return false;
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
        movers[n]->fate.accompanied = has_company(step->stack, movers[n]);
        if (movers[n]->fate.fresh && movers[n]->fate.part_of != ARC_NO_ID) {
            settle_split(step, movers[n]);
        }
    }
}
