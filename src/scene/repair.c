/* After the moves, makes the stack draw the screen again. Each patch of one colour that is drawn wrong goes
 * to the thing that it most plainly belongs to; what belongs to none has appeared. */
#include "scene/revise.h"

enum {
    DETAIL_SHARE = 4, /* a detail of a piece has at most this fraction of its pixels */

    LARGEST_PICTURE = 12 /* the side of a plain piece that a patch may mark, rather than lie on */
};

/* A patch of one colour that the stack does not draw. */
typedef struct patch {
    arc_shape pixels;
    arc_shape spill; /* the pixels next to it that have its colour */
    int color, size;
    bool uncovered; /* a move has left most of it */
} patch;

static bool overlaps(const arc_thing *thing, const arc_shape *pixels) {
    return arc_boxes_overlap(arc_thing_box(thing), pixels->box) &&
           arc_shape_meets(pixels, &thing->sprite.shape.mask);
}

/* Whether any of the pixels changed in plain view, rather than being uncovered. */
static bool changed_in_view(const arc_scene_step *step, const arc_shape *pixels, const arc_mask *within) {
    ARC_EACH_ROW(y, pixels->box) {
        if (pixels->mask.row[y] & within->row[y] & step->changed.mask.row[y] & ~step->vacated.mask.row[y]) {
            return true;
        }
    }
    return false;
}

/* Takes the pixels from the things that lie over `heir`, or from all if it is NULL. */
static void clear_above(arc_scene_step *step, const arc_thing *heir, const arc_shape *pixels) {
    const arc_stack *stack = step->stack;
    for (int n = stack->count - 1; n >= 0 && stack->things[n] != heir; n--) {
        arc_thing *thing = stack->things[n];
        if (overlaps(thing, pixels)) {
            bool seen = arc_has_moved(thing) ? !heir || arc_is_piece(heir)
                                             : changed_in_view(step, pixels, &thing->shown.mask);
            thing->fate.changed |= seen && (arc_is_piece(thing) || !heir);
            arc_thing_cut(thing, pixels);
        }
    }
}

/* The pixels of `wrong` that the thing would draw right. */
static bool right_pixels(const arc_scene_step *step, const arc_thing *thing, const arc_shape *wrong,
                         arc_shape *right) {
    if (!overlaps(thing, wrong)) {
        return false;
    }
    arc_shape_select(right, wrong, &thing->sprite.shape.mask);
    ARC_EACH_ROW(y, right->box) {
        right->mask.row[y] &=
            right->mask.row[y] ? ~arc_row_differences(&thing->sprite.colors, step->after, y) : 0;
    }
    arc_shape_fit(right, right->box);
    return !arc_shape_is_empty(right);
}

/* A piece that has not changed where a mover should show lies over that mover. */
static void raise_covering_pieces(arc_scene_step *step, arc_shape *wrong) {
    arc_stack *stack = step->stack;
    bool raised = false;
    for (int n = 0, left = stack->count; left > 0; left--) {
        arc_thing *thing = stack->things[n];
        arc_shape right;
        bool covers = arc_is_piece(thing) && right_pixels(step, thing, wrong, &right) &&
                      !arc_shape_meets(&thing->sprite.shape, &step->changed.mask);
        if (covers) {
            arc_stack_raise(stack, thing);
        }
        n += !covers;
        raised |= covers;
        step->disturbed = covers ? arc_box_union(step->disturbed, arc_thing_box(thing)) : step->disturbed;
    }
    if (raised) {
        arc_stack_show(stack, step->disturbed, step->after, wrong);
    }
}

/* Where something remembered lower down has the right colour, what lay over it has gone. */
static void expose_remembered(arc_scene_step *step, arc_shape *wrong) {
    for (int n = step->stack->count - 1; n >= 0 && !arc_shape_is_empty(wrong); n--) {
        arc_thing *thing = step->stack->things[n];
        arc_shape right;
        if (right_pixels(step, thing, wrong, &right)) {
            clear_above(step, thing, &right);
            arc_shape_remove(wrong, &right.mask);
            arc_shape_add(&thing->shown, &right);
            thing->point_is_stale = true;
        }
    }
}

/* Whether a mover's pixels came into view only now: at its old place they were covered, or off the screen. */
static bool were_out_of_view(const arc_scene_step *step, const arc_thing *mover, const arc_shape *pixels) {
    arcread_shift by = mover->fate.by;
    ARC_EACH_ROW(y, pixels->box) {
        if (arc_shifted(pixels->mask.row[y], -by.dx) & arc_row(&step->ground_before, y - by.dy)) {
            return false;
        }
    }
    return true;
}

static void give(arc_scene_step *step, arc_thing *heir, const arc_shape *pixels) {
    if (arc_is_piece(heir)) {
        clear_above(step, heir, pixels);
        heir->fate.changed |= arc_has_moved(heir) ? !were_out_of_view(step, heir, pixels)
                                                  : changed_in_view(step, pixels, &pixels->mask);
    } else {
        clear_above(step, NULL, pixels);
    }
    arc_thing_paint(heir, pixels, step->after);
    arc_shape_add(&heir->shown, pixels);
}

static bool continues_in(const patch *p, const arc_thing *thing) {
    return arc_boxes_overlap(arc_thing_box(thing), p->spill.box) &&
           arc_shape_meets(&p->spill, &thing->shown.mask);
}

/* A larger piece in the patch's colour that has done nothing yet. */
static bool may_be_floor(const arc_thing *piece, const patch *p) {
    return !piece->self.moves && !piece->fate.touched && piece->look.colors == 1U << p->color &&
           piece->look.size > p->size && piece->entry == ARC_UNNAMED;
}

/* Gives the patch to the background or the scenery that it continues. If it has been `laid_bare`, scenery of
 * its colour around it will do, though they do not touch. */
static bool give_to_ground(arc_scene_step *step, const patch *p, bool laid_bare) {
    const arc_stack *stack = step->stack;
    arc_thing *heir = NULL;
    bool over_scenery = false;
    for (int n = 0; n < stack->count; n++) {
        arc_thing *thing = stack->things[n];
        if (arc_is_piece(thing)) {
            heir = !heir && may_be_floor(thing, p) && continues_in(p, thing) ? thing : heir;
            continue;
        }
        over_scenery |= overlaps(thing, &p->pixels);
        if (arc_has_color(thing->look.colors, p->color) &&
            (continues_in(p, thing) ||
             (!heir && laid_bare && arc_box_holds(arc_box_grown(arc_thing_box(thing), 1), p->pixels.box)))) {
            heir = thing;
        }
    }
    if (p->color == stack->background && (!over_scenery || arc_shape_meets(&p->spill, &stack->bare))) {
        clear_above(step, NULL, &p->pixels);
        return true;
    }
    if (heir) {
        give(step, heir, &p->pixels);
    }
    return heir != NULL;
}

/* A patch on such a piece is something lying on it, rather than its new colour. */
static bool is_plain_and_large(const arc_thing *piece, const patch *p) {
    return arc_is_one_color(piece->look.colors) && !piece->self.moves &&
           arc_box_length(arc_thing_box(piece)) > LARGEST_PICTURE && 3 * p->size < piece->look.size &&
           p->size > 2;
}

/* The piece that showed most of the patch, if it showed two thirds. */
static arc_thing *piece_beneath(const arc_scene_step *step, const patch *p) {
    for (int n = step->stack->count - 1; n >= 0; n--) {
        arc_thing *thing = step->stack->things[n];
        if (arc_is_piece(thing) && arc_boxes_overlap(arc_thing_box(thing), p->pixels.box) &&
            (!p->uncovered || arc_has_moved(thing)) && !is_plain_and_large(thing, p) &&
            3 * arc_shape_count_in(&p->pixels, &thing->shown.mask) >= 2 * p->size) {
            return thing;
        }
    }
    return NULL;
}

static bool is_ring(const arc_shape *shape) {
    uint64_t full = arc_span(shape->box.x, shape->box.width);
    uint64_t ends = full & ~(full << 1 & full >> 1);
    ARC_EACH_ROW(y, shape->box) {
        uint64_t needed = y == shape->box.y || y + 1 == arc_box_bottom(shape->box) ? full : ends;
        if (needed & ~shape->mask.row[y]) {
            return false;
        }
    }
    return true;
}

/* A piece's border that takes the colour of the wall beside it is still the piece's. */
static bool stays_with_piece(const arc_scene_step *step, const patch *p, const arc_thing *piece) {
    int outline = 2 * (p->pixels.box.height + p->pixels.box.width);
    return p->color != step->stack->background && p->size < arc_shape_size(&piece->shown) &&
           is_ring(&p->pixels) && arc_shape_count_in(&p->spill, &step->stack->ground) * 3 < outline &&
           !arc_shape_is_empty(&p->spill) && arc_boxes_equal(p->pixels.box, arc_thing_box(piece));
}

/* A second block beside a first is no part of it. */
static bool is_twin_block(const patch *p, const arc_thing *piece) {
    return arc_is_one_color(piece->look.colors) && (p->uncovered || piece->self.solos) &&
           p->pixels.box.width == arc_thing_box(piece).width && arc_shape_is_block(&p->pixels) &&
           arc_shape_is_block(&piece->sprite.shape);
}

/* A slanting line goes on from a corner. */
static bool continues_line(const arc_scene_step *step, const patch *p, const arc_thing *piece) {
    arcread_box near = arc_box_overlap(arc_box_grown(p->pixels.box, 1), arc_thing_box(piece));
    if (2 * piece->look.size >= arc_box_area(arc_thing_box(piece)) ||
        p->size > arc_box_length(p->pixels.box) * 2) {
        return false;
    }
    ARC_EACH_ROW(y, near) {
        if (arc_row_around(&p->pixels.mask, y) & piece->shown.mask.row[y] &
            arc_row_of_color(step->after, y, p->color)) {
            return true;
        }
    }
    return false;
}

/* What was uncovered more likely belongs to something that stood still, and anything else to a mover. */
static bool suits(const patch *p, const arc_thing *piece) {
    return arc_has_moved(piece) != p->uncovered;
}

/* The piece that the patch makes longer or more complete. Two that it links were one all along. */
static arc_thing *piece_continued(arc_scene_step *step, const patch *p) {
    arc_thing *found = NULL;
    for (int n = step->stack->count - 1; n >= 0; n--) {
        arc_thing *thing = step->stack->things[n];
        if (!arc_is_piece(thing) ||
            !arc_has_color(thing->look.colors | (thing->fate.fresh ? ~0U : 0), p->color) ||
            !(continues_in(p, thing) || continues_line(step, p, thing)) || is_twin_block(p, thing)) {
            continue;
        }
        bool alike = found && arc_shifts_equal(found->fate.by, thing->fate.by);
        if (alike && (p->uncovered || arc_has_moved(thing)) && !(found->self.moves && thing->self.moves)) {
            found = arc_join_things(step->stack, found, thing);
        } else if (!found || (suits(p, thing) && !suits(p, found))) {
            found = thing;
        }
    }
    return found;
}

/* The piece of which the patch is a new detail: inside one that is changing, or at the centre of an outline.
 */
static arc_thing *piece_around(const arc_scene_step *step, const patch *p) {
    for (int n = step->stack->count - 1; n >= 0; n--) {
        arc_thing *thing = step->stack->things[n];
        arcread_box box = arc_thing_box(thing);
        if (arc_is_piece(thing) && arc_has_color(step->kinds->attachments, p->color) &&
            (thing->fate.changed || arc_has_moved(thing) || thing->fate.turned) &&
            arc_shape_touches(&p->pixels, &thing->shown.mask)) {
            return thing;
        }
        if (!arc_is_piece(thing) || !arc_box_holds(box, p->pixels.box) ||
            p->size * DETAIL_SHARE > thing->look.size) {
            continue;
        }
        bool active = arc_has_moved(thing) || thing->fate.changed;
        bool central = arc_boxes_concentric(box, p->pixels.box) && !p->uncovered;
        if (central ||
            ((active || p->size == 1) && arc_shape_is_enclosed(&p->pixels, &thing->sprite.shape.mask))) {
            return thing;
        }
    }
    return NULL;
}

static bool place_patch(arc_scene_step *step, const patch *p) {
    arc_thing *beneath = piece_beneath(step, p);
    arc_thing *heir = beneath && stays_with_piece(step, p, beneath) ? beneath : NULL;
    bool replaces_piece = beneath && arc_is_known_piece(step, beneath) && !arc_has_moved(beneath) &&
                          p->size == arc_shape_size(&beneath->shown);
    if (!heir && give_to_ground(step, p, p->uncovered || replaces_piece)) {
        return true;
    }
    heir = beneath ? beneath : piece_continued(step, p);
    heir = heir ? heir : piece_around(step, p);
    if (heir) {
        give(step, heir, &p->pixels);
        heir->fate.changed |= heir == beneath;
    }
    return heir != NULL;
}

void arc_repair(arc_scene_step *step) {
    arc_shape wrong;
    arc_find_floors(step);
    arc_stack_show(step->stack, step->disturbed, step->after, &wrong);
    if (arc_shape_is_empty(&wrong)) {
        return;
    }
    raise_covering_pieces(step, &wrong);
    expose_remembered(step, &wrong);
    arc_shape unplaced;
    arc_shape_clear(&unplaced);
    for (patch p; arc_shape_take_part(&wrong, step->after, &p.pixels);) {
        p.color = arc_shape_first_color(&p.pixels, step->after);
        p.size = arc_shape_size(&p.pixels);
        p.uncovered = 2 * arc_shape_count_in(&p.pixels, &step->vacated.mask) > p.size;
        arc_spill(&p.pixels, step->after, &p.spill);
        if (!place_patch(step, &p)) {
            arc_shape_add(&unplaced, &p.pixels);
        }
    }
    if (!arc_shape_is_empty(&unplaced)) {
        arc_lay_out(step, &unplaced);
    }
    arc_stack_remove_empty(step->stack);
    arc_find_painted_over(step);
    arc_find_squeezed(step);
    arc_stack_show(step->stack, step->disturbed, step->after, &wrong);
}
