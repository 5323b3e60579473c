/* Choosing among the candidates: the fewest, largest and shortest moves that explain the step. */
#include "core/action.h"
#include "scene/matcher.h"

enum {
    SWAP_PASSES = 4,
    MOST_HABIT = 15
};

/* Whole matches come before partial ones of about the same size. */
static int evidence_of(const arc_candidate *candidate) {
    return candidate->matched - 2 * candidate->missing;
}

static int by_likelihood(const void *first, const void *second) {
    const arc_candidate *a = first;
    const arc_candidate *b = second;
    int order = evidence_of(b) - evidence_of(a);
    order = order ? order : a->cost - b->cost;
    return order ? order : a->order - b->order;
}

static void find_pixels(const arc_matcher *matcher, const arc_candidate *candidate, arc_shape *pixels) {
    arc_matching_pixels(candidate->pattern, candidate->place, matcher->step->after, pixels);
}

/* Among twins, the animation shows which went where. */
static void follow_animation(arc_matcher *matcher) {
    const arc_animation *animation = matcher->step->animation;
    arc_candidate *all = matcher->candidates;
    for (int first = 0, end = 0; animation->count && first < matcher->candidate_count; first = end) {
        const arc_suspect *suspect = all[first].suspect;
        int whole = 0;
        for (end = first; end < matcher->candidate_count && all[end].suspect == suspect; end++) {
            whole += !all[end].missing;
        }
        arc_place start = {suspect->from.box.y, suspect->from.box.x};
        arc_place last = whole > 1 ? arc_animation_follow(animation, suspect->pattern, start) : start;
        for (int n = first; (last.y != start.y || last.x != start.x) && n < end; n++) {
            int dy = all[n].place.y - last.y;
            int dx = all[n].place.x - last.x;
            all[n].cost = arc_least(all[n].cost, (dy * dy + dx * dx) * ARC_COST_PER_PIXEL);
        }
    }
}

static void choose_greedily(arc_matcher *matcher) {
    arc_shape taken = matcher->step->claimed;
    for (int n = 0; n < matcher->candidate_count; n++) {
        const arc_candidate *candidate = &matcher->candidates[n];
        arc_move *move = &matcher->moves[matcher->move_count];
        if (candidate->suspect->moved) {
            continue;
        }
        find_pixels(matcher, candidate, &move->pixels);
        int shared = arc_shape_count_in(&move->pixels, &taken.mask);
        if (3 * shared > candidate->matched) {
            continue;
        }
        move->to = *candidate;
        move->dropped = false;
        candidate->suspect->moved = true;
        arc_shape_add(&taken, &move->pixels);
        matcher->move_count++;
    }
}

/* The candidate that takes a suspect to where another one goes, or NULL. */
static const arc_candidate *same_end(const arc_matcher *matcher, const arc_suspect *suspect,
                                     const arc_candidate *other) {
    for (int n = 0; n < matcher->candidate_count; n++) {
        const arc_candidate *candidate = &matcher->candidates[n];
        if (candidate->suspect == suspect && candidate->place.y == other->place.y &&
            candidate->place.x == other->place.x && evidence_of(candidate) == evidence_of(other)) {
            return candidate;
        }
    }
    return NULL;
}

/* Twins exchange their ends wherever that makes the two moves likelier together. */
static bool untangle_twins(arc_matcher *matcher, int first) {
    bool exchanged = false;
    for (arc_move *a = &matcher->moves[first]; a < &matcher->moves[matcher->move_count]; a++) {
        for (arc_move *b = a + 1; b < &matcher->moves[matcher->move_count]; b++) {
            if (a->to.pattern->colors != b->to.pattern->colors ||
                a->to.pattern->size != b->to.pattern->size) {
                continue;
            }
            const arc_candidate *for_a = same_end(matcher, a->to.suspect, &b->to);
            const arc_candidate *for_b = for_a ? same_end(matcher, b->to.suspect, &a->to) : NULL;
            if (for_b && for_a->cost + for_b->cost < a->to.cost + b->to.cost) {
                a->to = *for_a;
                b->to = *for_b;
                find_pixels(matcher, for_a, &a->pixels);
                find_pixels(matcher, for_b, &b->pixels);
                exchanged = true;
            }
        }
    }
    return exchanged;
}

static bool lies_within(const arc_shape *shape, const arc_mask *where, const arc_mask *allowed) {
    ARC_EACH_ROW(y, shape->box) {
        if (shape->mask.row[y] & where->row[y] & ~allowed->row[y]) {
            return false;
        }
    }
    return true;
}

/* Whether the changes that `move` explains follow from `other` alone: by covering, and by uncovering. */
static bool is_shadow_of(const arc_matcher *matcher, const arc_move *move, const arc_move *other) {
    const arc_mask *changed = &matcher->step->changed.mask;
    return lies_within(&move->to.suspect->lost, changed, &other->pixels.mask) &&
           lies_within(&move->pixels, changed, &other->to.suspect->from.mask);
}

/* How much more it is like a piece than like the floor that a piece covers and uncovers. */
static int likeness_to_piece(const arc_matcher *matcher, const arc_move *move) {
    enum {
        MOVES_COUNTED = 100,
        MOVED_BEFORE = 1 << 16,
        KNOWN = 1 << 15,
        SEVERAL_COLORS = 1 << 14
    };
    const arc_suspect *suspect = move->to.suspect;
    int color = arc_first_bit(suspect->pattern->colors);
    int common = 0;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        common += arc_bit_count(arc_row_of_color(matcher->step->after, y, color));
    }
    bool several = !arc_is_one_color(suspect->pattern->colors);
    return (suspect->is_part ? 0 : arc_least(suspect->thing->self.moves, MOVES_COUNTED) * MOVED_BEFORE) +
           (suspect->known ? KNOWN : 0) + (several ? SEVERAL_COLORS : -common);
}

static bool have_one_outline(const arc_move *a, const arc_move *b) {
    const arc_shape *first = &a->to.suspect->from;
    const arc_shape *second = &b->to.suspect->from;
    return arc_boxes_equal(first->box, b->pixels.box) && arc_boxes_equal(second->box, a->pixels.box) &&
           a->to.pattern->size == b->to.pattern->size;
}

/* Whether some frame of the animation has it at neither end. */
static bool was_seen_moving(const arc_matcher *matcher, const arc_move *move) {
    const arc_animation *animation = matcher->step->animation;
    const arc_suspect *suspect = move->to.suspect;
    arc_place start = {suspect->from.box.y, suspect->from.box.x};
    for (int n = 0; n < animation->count; n++) {
        if (!arc_matches_wholly(suspect->pattern, start, &animation->frames[n]) &&
            !arc_matches_wholly(move->to.pattern, move->to.place, &animation->frames[n])) {
            return true;
        }
    }
    return false;
}

/* Two things that seem to change places are a piece and the floor beneath it, or have exchanged colours. */
static void settle_exchange(arc_matcher *matcher, arc_move *a, arc_move *b) {
    bool apart = !arc_boxes_overlap(arc_box_grown(a->to.suspect->from.box, 1), b->to.suspect->from.box);
    bool keyed = arc_is_move(matcher->step->action) || matcher->step->action.id == ARCREAD_ACTION_UNKNOWN;
    bool tiles = a->to.suspect->thing->self.moves && b->to.suspect->thing->self.moves &&
                 arc_is_one_color(a->to.pattern->colors) && arc_shape_is_block(&a->pixels);
    if (have_one_outline(a, b) && apart && !keyed && !tiles) {
        a->dropped = b->dropped = !was_seen_moving(matcher, a) && !was_seen_moving(matcher, b);
    } else if (!have_one_outline(a, b) || !a->to.suspect->thing->self.moves ||
               !b->to.suspect->thing->self.moves) {
        (likeness_to_piece(matcher, a) < likeness_to_piece(matcher, b) ? a : b)->dropped = true;
    }
}

/* What all moves but one take up, and what they leave. */
static void gather_others(const arc_matcher *matcher, const arc_move *move, arc_shape *taken,
                          arc_shape *vacated) {
    arc_shape_clear(taken);
    arc_shape_clear(vacated);
    for (const arc_move *other = matcher->moves; other < &matcher->moves[matcher->move_count]; other++) {
        if (other != move && !other->dropped) {
            arc_add_outline(taken, other->to.pattern, other->to.place);
            arc_shape_add(vacated, &other->to.suspect->from);
        }
    }
}

/* Whether the other moves explain all that this one does. */
static bool is_needless(const arc_matcher *matcher, const arc_move *move) {
    arc_shape taken;
    arc_shape vacated;
    gather_others(matcher, move, &taken, &vacated);
    const arc_mask *changed = &matcher->step->changed.mask;
    return lies_within(&move->to.suspect->lost, changed, &taken.mask) &&
           lies_within(&move->pixels, changed, &vacated.mask);
}

/* Whether other movers account for all the new pixels that it would be missing. */
static bool is_covered_by_movers(const arc_matcher *matcher, const arc_move *move) {
    arc_shape taken;
    arc_shape outline;
    gather_others(matcher, move, &taken, &outline);
    arc_shape_add(&taken, &move->pixels);
    arc_shape_clear(&outline);
    arc_add_outline(&outline, move->to.pattern, move->to.place);
    return lies_within(&outline, &matcher->step->changed.mask, &taken.mask);
}

/* A patterned floor seems to slip backwards beneath what moves along it. */
static bool goes_against_larger(const arc_matcher *matcher, const arc_move *move) {
    for (const arc_move *other = matcher->moves; other < &matcher->moves[matcher->move_count]; other++) {
        if (other->to.matched > move->to.matched &&
            other->to.by.dy * move->to.by.dy + other->to.by.dx * move->to.by.dx < 0 &&
            arc_boxes_overlap(other->pixels.box, move->to.suspect->from.box)) {
            return true;
        }
    }
    return false;
}

static void drop_false_moves(arc_matcher *matcher, int first) {
    arc_move *end = &matcher->moves[matcher->move_count];
    for (arc_move *move = &matcher->moves[first]; move < end; move++) {
        for (arc_move *other = matcher->moves; other < end && !move->dropped; other++) {
            if (other == move || other->dropped || !is_shadow_of(matcher, move, other)) {
                continue;
            }
            if (other >= &matcher->moves[first] && is_shadow_of(matcher, other, move)) {
                settle_exchange(matcher, move, other);
            } else {
                move->dropped = !move->to.suspect->thing->self.moves || move->to.missing;
            }
        }
    }
    for (arc_move *move = &matcher->moves[first]; move < end; move++) {
        const arc_suspect *suspect = move->to.suspect;
        bool doubtful = goes_against_larger(matcher, move) || move->to.missing || suspect->is_part ||
                        !suspect->lost_count ||
                        (!suspect->known && !(suspect->pattern->colors & ~matcher->scenery_colors));
        bool far_fetched =
            move->to.missing && (!suspect->known || 2 * move->to.matched < suspect->pattern->size);
        move->dropped |= (doubtful && is_needless(matcher, move)) ||
                         (far_fetched && is_covered_by_movers(matcher, move) == suspect->known);
    }
}

static void note_habits(arc_matcher *matcher) {
    for (int n = 0;
         matcher->move_count > 1 && !arc_is_move(matcher->step->action) && n < matcher->candidate_count;
         n++) {
        const arc_candidate *candidate = &matcher->candidates[n];
        uint8_t *habit = arc_habit(matcher->step->habits, matcher->step->action_key,
                                   candidate->suspect->from.box, candidate->by);
        *habit += !candidate->missing && *habit < MOST_HABIT;
    }
}

void arc_assign_moves(arc_matcher *matcher) {
    int first = matcher->move_count;
    follow_animation(matcher);
    qsort(matcher->candidates, (size_t)matcher->candidate_count, sizeof *matcher->candidates, by_likelihood);
    choose_greedily(matcher);
    for (int pass = 0; pass < SWAP_PASSES && untangle_twins(matcher, first); pass++) {
    }
    drop_false_moves(matcher, first);
    note_habits(matcher);
    matcher->candidate_count = 0;
}
