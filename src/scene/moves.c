/* What moved. Whole pieces are tried first, the known before the others; what they leave unexplained is put
 * down to parts of things, which then split off. */
#include "scene/matcher.h"

enum {
    MOST_PARTS = 24,   /* of one thing */
    SHORTEST_LINE = 12 /* pixels */
};

static bool has_left_its_place(const arc_matcher *matcher, const arc_thing *thing) {
    for (int n = 0; n < matcher->move_count; n++) {
        const arc_move *move = &matcher->moves[n];
        if (move->to.suspect->thing == thing && !move->dropped && !move->to.suspect->is_part) {
            return true;
        }
    }
    return false;
}

/* A line drawing that has moved as one is being bent, not taken apart. */
static bool may_split(const arc_matcher *matcher, const arc_thing *thing) {
    bool drawing =
        3 * thing->look.size < 2 * arc_box_area(arc_thing_box(thing)) && thing->look.size >= SHORTEST_LINE;
    return thing->fate.touched && !has_left_its_place(matcher, thing) &&
           !(drawing && thing->self.steering.score > 0 && thing->self.solos);
}

static void suspect_pieces(arc_matcher *matcher, bool known) {
    const arc_scene_step *step = matcher->step;
    for (int n = 0; n < step->stack->count; n++) {
        arc_thing *thing = step->stack->things[n];
        /* A piece that was wholly covered may come out, if it has moved before. */
        bool emerges = thing->self.moves && !thing->fate.touched && thing->view.point.row < 0;
        if ((thing->fate.touched || emerges) && arc_is_piece(thing) &&
            arc_is_known_piece(step, thing) == known) {
            arc_add_suspect(matcher, thing, &thing->sprite.shape, false);
        }
    }
}

static void suspect_known_pieces(arc_matcher *matcher) {
    suspect_pieces(matcher, true);
}

static void suspect_other_pieces(arc_matcher *matcher) {
    suspect_pieces(matcher, false);
}

/* What comes away from scenery, or has a colour of scenery, is taken for a piece only if it is a block. */
static bool could_be_piece(const arc_matcher *matcher, const arc_thing *thing, const arc_shape *part) {
    return (arc_shape_colors(part, &thing->sprite.colors) & ~matcher->scenery_colors) ||
           arc_shape_is_block(part);
}

static void suspect_parts_of(arc_matcher *matcher, arc_thing *thing, const arc_shape *pixels,
                             const arc_canvas *by_color) {
    arc_shape rest = *pixels;
    arc_shape part;
    arc_shape_remove(&rest, &matcher->step->vacated.mask);
    int size = arc_shape_size(&thing->sprite.shape);
    for (int n = 0; n < MOST_PARTS && arc_shape_take_part(&rest, by_color, &part); n++) {
        if (arc_shape_meets(&part, &thing->fate.was.mask) && arc_shape_size(&part) < size &&
            could_be_piece(matcher, thing, &part)) {
            arc_add_suspect(matcher, thing, &part, true);
        }
    }
}

/* Scenery that turns out to move, and the regions of one colour in what was taken for one piece. */
static void suspect_regions(arc_matcher *matcher) {
    const arc_scene_step *step = matcher->step;
    for (int n = 0; n < step->stack->count; n++) {
        arc_thing *thing = step->stack->things[n];
        if (!may_split(matcher, thing)) {
            continue;
        }
        int lost = arc_shape_size(&thing->fate.was);
        if (3 * thing->look.size < arc_box_area(arc_thing_box(thing)) && lost < thing->look.size &&
            lost >= SHORTEST_LINE &&
            3 * lost < arc_most(arc_box_area(thing->fate.was.box),
                                arc_box_length(thing->fate.was.box) * arc_box_length(thing->fate.was.box))) {
            arc_add_suspect(matcher, thing, &thing->fate.was,
                            true); /* lines that crossed others of their colour */
        }
        if (arc_is_piece(thing)) {
            suspect_parts_of(matcher, thing, &thing->sprite.shape, &thing->sprite.colors);
        } else if (arc_shape_count_in(&thing->fate.was, &matcher->arrivals.mask) * 16 >= thing->look.size) {
            arc_add_suspect(matcher, thing, &thing->sprite.shape, false);
        }
    }
}

/* A piece that has come away from others of its colour. */
static void suspect_fragments(arc_matcher *matcher) {
    const arc_scene_step *step = matcher->step;
    for (int n = 0; n < step->stack->count; n++) {
        arc_thing *thing = step->stack->things[n];
        if (may_split(matcher, thing) &&
            (arc_is_piece(thing) || arc_shape_meets(&thing->fate.was, &matcher->arrivals.mask))) {
            suspect_parts_of(matcher, thing, &thing->fate.was, NULL);
        }
    }
}

/* Returns whether anything new is still unexplained, other than what a move has uncovered. */
static bool match_round(arc_matcher *matcher, void (*add_suspects)(arc_matcher *)) {
    arc_scene_step *step = matcher->step;
    int first = matcher->move_count;

    add_suspects(matcher);
    if (!matcher->candidate_count) {
        return true;
    }
    arc_assign_moves(matcher);
    matcher->indexed = false;
    for (const arc_move *move = &matcher->moves[first]; move < &matcher->moves[matcher->move_count]; move++) {
        if (!move->dropped) {
            arc_add_outline(&step->claimed, move->to.pattern, move->to.place);
            ARC_EACH_ROW(y, move->to.suspect->from.box) {
                step->vacated.mask.row[y] |=
                    move->to.suspect->from.mask.row[y] & move->to.suspect->thing->shown.mask.row[y];
            }
            step->vacated.box = arc_box_union(step->vacated.box, move->to.suspect->from.box);
        }
    }
    arc_shape_remove(&matcher->arrivals, &step->claimed.mask);
    return arc_shape_count_in(&matcher->arrivals, &step->vacated.mask) < arc_shape_size(&matcher->arrivals);
}

/* The larger of the two keeps the id. */
static arc_thing *split_off(arc_scene_step *step, const arc_suspect *suspect) {
    arc_thing *whole = suspect->thing;
    arc_thing *part = arc_stack_add(step->stack, ARCREAD_ROLE_PIECE, &suspect->from, &whole->sprite.colors);
    if (!part) {
        return NULL;
    }
    part->fate.part_of = whole->self.id;
    part->fate.was_at = suspect->from.box;
    arc_thing_cut(whole, &suspect->from);
    whole->fate.changed = true;
    return part;
}

static void carry_out(arc_scene_step *step, const arc_move *move) {
    const arc_suspect *suspect = move->to.suspect;
    arc_thing *thing = suspect->is_part ? split_off(step, suspect) : suspect->thing;
    if (!thing) {
        return;
    }
    thing->fate.repainted |= !arc_is_piece(thing) || arc_candidate_turns(&move->to);
    thing->text_is_stale |= thing->fate.repainted;
    thing->role = ARCREAD_ROLE_PIECE;
    thing->fate.by = move->to.by;
    thing->fate.turned = arc_candidate_turns(&move->to);
    arc_thing_place(thing, move->to.pattern, move->to.place.y, move->to.place.x);
    arc_stack_raise(step->stack, thing);
    step->disturbed = arc_box_union(step->disturbed, arc_box_union(suspect->from.box, arc_thing_box(thing)));
}

void arc_follow_moves(arc_scene_step *step) {
    arc_matcher *matcher = step->workspace->matcher;
    matcher->step = step;
    matcher->arrivals = step->changed;
    matcher->scenery_colors = arc_stack_scenery_colors(step->stack);
    matcher->suspect_count = matcher->candidate_count = matcher->move_count = 0;
    matcher->pattern_count = matcher->row_count = 0;
    static void (*const rounds[])(arc_matcher *) = {suspect_known_pieces, suspect_other_pieces,
                                                    suspect_regions, suspect_fragments};
    matcher->indexed = false;
    for (size_t n = 0; n < ARC_COUNT(rounds) && match_round(matcher, rounds[n]); n++) {
    }
    /* Those that are partly covered go down first, so that the others lie over them. */
    for (int whole = 0; whole < 2; whole++) {
        for (int n = 0; n < matcher->move_count; n++) {
            const arc_move *move = &matcher->moves[n];
            if (!move->dropped && (move->to.missing == 0) == whole) {
                carry_out(step, move);
            }
        }
    }
    arc_stack_remove_empty(step->stack);
}
