/* Things that touch and move alike are one thing, unless they are known to be several. */
#include "scene/step.h"

/* Whether `part` has the better claim to the identity of the whole. */
static bool outranks(const arc_thing *part, const arc_thing *whole) {
    if (!part->fate.was || !whole->fate.was) {
        return part->fate.was != NULL;
    }
    return !part->self.solos != !whole->self.solos ? part->self.solos > 0
                                                   : part->fate.was->look.size > whole->fate.was->look.size;
}

void arc_absorb(arc_step *step, arc_thing *whole, arc_thing *part) {
    const arc_thing *ended = part->fate.was;
    bool changed = whole->fate.changed || part->fate.changed;
    if (outranks(part, whole) || (!whole->fate.was && !arc_has_moved(whole))) {
        ended = whole->fate.was;
        whole->self = part->self;
        whole->fate = part->fate;
    }
    whole->fate.changed = changed;
    if (whole->fate.was) {
        arc_legacy_of(step, whole->fate.was)->heir = whole;
    }
    if (ended) {
        *arc_legacy_of(step, ended) = (arc_legacy){.whole = whole};
    }
    ARC_EACH_THING(old, step->before) {
        arc_legacy *legacy = arc_legacy_of(step, old);
        legacy->whole = legacy->whole == part ? whole : legacy->whole;
    }
    arc_thing_discard(part);
}

static void join(arc_step *step, arc_thing *whole, arc_thing *part) {
    arc_sprite both;
    arc_sprite other;
    arc_pattern_place(&whole->pattern, whole->place.y, whole->place.x, &both);
    arc_pattern_place(&part->pattern, part->place.y, part->place.x, &other);
    arc_shape_remove(&other.shape, &whole->shown.mask);
    arc_sprite_paint(&both, &other.shape, &other.colors);
    arc_shape_add(&whole->shown, &part->shown);
    if (part->given && (!whole->given || part->look.size > whole->look.size)) {
        whole->entry = part->entry;
        whole->given = true;
    }
    arc_absorb(step, whole, part);
    arc_thing_redraw(step->after, whole, &both);
}

/* A square is taken to behave as its twins have. Any other look may be a part of many things. */
static bool moves_by_itself(const arc_step *step, const arc_thing *thing) {
    const arc_kind *kind = arc_known_kind(step->kinds, thing->look.kind);
    bool like_others = thing->fate.was && kind->solos && !kind->compound && arc_is_solid(thing) &&
                       thing->pattern.height == thing->pattern.width && !arc_is_one_color(thing->look.colors);
    return thing->self.solos || like_others ||
           (thing->given && !step->sheet->entries[thing->entry].any_shape);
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
 * not come back so. */
static bool go_in_file(const arc_thing *a, const arc_thing *b) {
    arcread_shift apart = arc_centre_shift(arc_thing_box(a), arc_thing_box(b));
    return apart.dy * a->fate.by.dx == apart.dx * a->fate.by.dy &&
           arc_shift_length(a->fate.by) % a->pattern.width == 0 &&
           !(has_turned_back(a) && has_turned_back(b));
}

/* A square takes on nothing smaller from outside, in other colours. */
static bool is_complete_without(const arc_thing *square, const arc_thing *other) {
    return arc_is_solid(square) && arc_is_squarish(square) && !(square->look.colors & other->look.colors) &&
           !arc_box_holds(arc_thing_box(square), arc_thing_box(other)) &&
           square->look.size > other->look.size;
}

/* Two of these are more likely pushing each other than parts of one thing. */
static bool look_complete(const arc_thing *a, const arc_thing *b) {
    int side = a->pattern.width;
    bool equal_squares = a->pattern.height == side && b->pattern.height == side && b->pattern.width == side;
    return is_complete_without(a, b) || is_complete_without(b, a) ||
           (arc_is_solid(a) && arc_is_solid(b) &&
            ((equal_squares && (a->look.colors == b->look.colors || go_in_file(a, b))) ||
             (!arc_is_one_color(a->look.colors) && !arc_is_one_color(b->look.colors))));
}

static bool is_detail_of(const arc_thing *detail, const arc_thing *piece) {
    bool inside = arc_box_holds(arc_thing_box(piece), arc_thing_box(detail));
    return (!detail->self.solos || (arc_is_sparse(piece) && inside && !arc_is_squarish(detail))) &&
           !detail->given &&
           detail->look.size * (inside ? ARC_INNER_DETAIL_SHARE : ARC_OUTER_DETAIL_SHARE) <= piece->look.size;
}

/* Strokes of one drawing, which something has crossed, need not touch. */
static bool are_strokes_of_one(const arc_thing *a, const arc_thing *b) {
    bool alike =
        a->look.main_color == b->look.main_color ||
        (arc_least(a->look.size, b->look.size) <= ARC_LARGEST_DOT && (a->look.colors & b->look.colors));
    return (arc_is_sparse(a) || arc_is_sparse(b)) && alike;
}

static bool are_close(const arc_thing *a, const arc_thing *b) {
    return (a->fate.part_of != ARC_NO_ID && a->fate.part_of == b->fate.part_of) ||
           arc_box_holds(arc_thing_box(a), arc_thing_box(b)) ||
           arc_box_holds(arc_thing_box(b), arc_thing_box(a)) || arc_shape_touches(&a->shown, &b->shown.mask);
}

static bool share_a_side(const arc_thing *a, const arc_thing *b) {
    ARC_EACH_ROW(y, a->shown.box) {
        if (a->shown.mask.row[y] & arc_row_beside(&b->shown.mask, y)) {
            return true;
        }
    }
    return false;
}

static bool is_attachment(const arc_step *step, const arc_thing *thing) {
    return !(thing->look.colors & ~step->kinds->attachments) && !thing->given;
}

static bool belong_together(const arc_step *step, const arc_thing *a, const arc_thing *b) {
    if (!arc_shifts_equal(a->fate.by, b->fate.by) || arc_is_discarded(b) ||
        !arc_boxes_overlap(arc_box_grown(arc_thing_box(a), ARC_WIDEST_GAP + 1), arc_thing_box(b))) {
        return false;
    }
    bool attached = is_attachment(step, b);
    if (attached || !arc_has_moved(a)) {
        return attached && (a->look.colors & ~step->kinds->attachments) && share_a_side(a, b);
    }
    bool never_apart = !moves_by_itself(step, a) && !moves_by_itself(step, b);
    bool one_color = arc_is_one_color(a->look.colors | b->look.colors);
    return are_strokes_of_one(a, b) ||
           (are_close(a, b) && (((never_apart || one_color) && !look_complete(a, b)) || is_detail_of(a, b) ||
                                is_detail_of(b, a)));
}

/* The identity of a thing that has split goes to its largest part, or of equal parts to the one that moves
 * on. */
static void settle_split(arc_step *step, arc_thing *part) {
    const arc_thing *old = arc_view_find(step->before, part->fate.part_of);
    arc_legacy *legacy = arc_legacy_of(step, old);
    arc_thing *rest = legacy->heir;
    int lead = rest ? part->look.size - rest->look.size : 2 * part->look.size - old->look.size + 1;
    if (legacy->whole || lead < 0 || (lead == 0 && (!old->self.moves || (rest && arc_has_moved(rest))))) {
        return;
    }
    if (rest) {
        rest->self = part->self;
        rest->fate.was = NULL;
        rest->fate.part_of = old->self.id;
        rest->entry = ARC_UNNAMED;
        rest->given = false;
    }
    part->self = old->self;
    part->entry = old->entry;
    part->given = old->given;
    part->fate = (arc_fate){
        .was = old, .part_of = ARC_NO_ID, .by = part->fate.by, .changed = part->look.size < old->look.size};
    legacy->heir = part;
}

void arc_join_companions(arc_step *step) {
    arc_view *after = step->after;
    arc_thing *joinable[ARC_MAX_THINGS];
    int count = 0;
    ARC_EACH_THING(thing, after) {
        joinable[count] = thing;
        count += arc_has_moved(thing) || is_attachment(step, thing);
    }
    ARC_EACH_THING(thing, after) {
        for (int n = 0;
             (arc_has_moved(thing) || step->kinds->attachments) && !arc_is_discarded(thing) && n < count;
             n++) {
            if (joinable[n] != thing && belong_together(step, thing, joinable[n])) {
                join(step, thing, joinable[n]);
                n = -1; /* it is larger now, and may reach those that it did not */
            }
        }
    }
    ARC_EACH_THING(part, after) {
        if (!arc_is_discarded(part) && arc_has_moved(part) && !part->fate.was &&
            part->fate.part_of != ARC_NO_ID) {
            settle_split(step, part);
        }
    }
}
