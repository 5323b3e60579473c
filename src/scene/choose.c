/* Choosing among the candidates: the fewest, largest and shortest moves that explain the step. */
#include "core/sort.h"
#include "scene/step.h"

/* Whole matches come before partial ones of about the same size. */
static int evidence_of(const arc_candidate *candidate) {
    return candidate->matched - 2 * candidate->missing;
}

static int by_likelihood(const void *first, const void *second) {
    const arc_candidate *a = first;
    const arc_candidate *b = second;
    int order = evidence_of(b) - evidence_of(a);
    return order ? order : a->cost - b->cost;
}

static void find_pixels(const arc_step *step, const arc_candidate *candidate, arc_shape *pixels) {
    arc_matching_pixels(candidate->pattern, candidate->place, &step->after->screen, pixels);
}

/* Among twins, the animation shows which went where. */
static void follow_animation(arc_step *step) {
    const arc_animation *animation = step->animation;
    arc_candidate *all = step->candidates;
    for (int first = 0, end = 0; animation->count && first < step->candidate_count; first = end) {
        const arc_suspect *suspect = all[first].suspect;
        int whole = 0;
        for (end = first; end < step->candidate_count && all[end].suspect == suspect; end++) {
            whole += !all[end].missing;
        }
        arc_place start = {suspect->box.y, suspect->box.x};
        arc_place last = whole > 1 ? arc_animation_follow(animation, suspect->pattern, start) : start;
        for (int n = first; (last.y != start.y || last.x != start.x) && n < end; n++) {
            int dy = all[n].place.y - last.y;
            int dx = all[n].place.x - last.x;
            all[n].cost = arc_least(all[n].cost, (dy * dy + dx * dx) * ARC_COST_UNIT);
        }
    }
}

static void choose_greedily(arc_step *step) {
    arc_shape taken = step->claimed;
    arc_shape left = {0};
    for (int n = 0; n < step->candidate_count; n++) {
        const arc_candidate *candidate = &step->candidates[n];
        arc_move *move = &step->moves[step->move_count];
        if (candidate->suspect->placed || arc_shape_meets(&candidate->suspect->from, &left.mask)) {
            continue;
        }
        find_pixels(step, candidate, &move->pixels);
        int shared = arc_shape_count_in(&move->pixels, &taken.mask);
        if (ARC_SHARED_PIXELS_SHARE * shared > candidate->matched) {
            continue;
        }
        move->to = *candidate;
        move->dropped = false;
        candidate->suspect->placed = true;
        arc_shape_add(&taken, &move->pixels);
        arc_shape_add(&left, &candidate->suspect->from);
        step->move_count++;
    }
}

/* The candidate that takes a suspect to where another one goes, or NULL. */
static const arc_candidate *same_end(const arc_step *step, const arc_suspect *suspect,
                                     const arc_candidate *other) {
    for (int n = 0; n < step->candidate_count; n++) {
        const arc_candidate *candidate = &step->candidates[n];
        if (candidate->suspect == suspect && candidate->place.y == other->place.y &&
            candidate->place.x == other->place.x && evidence_of(candidate) == evidence_of(other)) {
            return candidate;
        }
    }
    return NULL;
}

/* Twins exchange their ends wherever that makes the two moves likelier together. */
static bool untangle_twins(arc_step *step, int first) {
    bool exchanged = false;
    for (arc_move *a = &step->moves[first]; a < &step->moves[step->move_count]; a++) {
        for (arc_move *b = a + 1; b < &step->moves[step->move_count]; b++) {
            if (a->to.pattern->colors != b->to.pattern->colors ||
                a->to.pattern->size != b->to.pattern->size) {
                continue;
            }
            const arc_candidate *for_a = same_end(step, a->to.suspect, &b->to);
            const arc_candidate *for_b = for_a ? same_end(step, b->to.suspect, &a->to) : NULL;
            if (for_b && for_a->cost + for_b->cost < a->to.cost + b->to.cost) {
                a->to = *for_a;
                b->to = *for_b;
                find_pixels(step, for_a, &a->pixels);
                find_pixels(step, for_b, &b->pixels);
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
static bool is_shadow_of(const arc_step *step, const arc_move *move, const arc_move *other) {
    const arc_mask *changed = &step->changed.mask;
    return lies_within(&move->to.suspect->lost, changed, &other->pixels.mask) &&
           lies_within(&move->pixels, changed, &other->to.suspect->from.mask);
}

/* How much more it is like a piece than like the floor that a piece covers and uncovers. */
static int likeness_to_piece(const arc_step *step, const arc_move *move) {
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
        common += arc_bit_count(arc_row_of_color(&step->after->screen, y, color));
    }
    bool several = !arc_is_one_color(suspect->pattern->colors);
    return (suspect->is_part ? 0 : arc_least(suspect->self->moves, MOVES_COUNTED) * MOVED_BEFORE) +
           (suspect->known ? KNOWN : 0) + (several ? SEVERAL_COLORS : -common);
}

static bool have_one_outline(const arc_move *a, const arc_move *b) {
    const arc_shape *first = &a->to.suspect->from;
    const arc_shape *second = &b->to.suspect->from;
    return arc_boxes_equal(first->box, b->pixels.box) && arc_boxes_equal(second->box, a->pixels.box) &&
           a->to.pattern->size == b->to.pattern->size;
}

/* Two things that seem to change places are a piece and the floor beneath it, or have exchanged colours. */
static void settle_exchange(arc_step *step, arc_move *a, arc_move *b) {
    bool apart = !arc_boxes_overlap(arc_box_grown(a->to.suspect->box, 1), b->to.suspect->box);
    bool keyed = arc_is_move(step->action) || step->action.id == ARCREAD_ACTION_UNKNOWN;
    bool tiles = a->to.suspect->self->moves && b->to.suspect->self->moves &&
                 arc_is_one_color(a->to.pattern->colors) && arc_shape_is_block(&a->pixels);
    if (have_one_outline(a, b) && apart && !keyed && !tiles) {
        a->dropped = b->dropped = true;
    } else if (!have_one_outline(a, b) || !a->to.suspect->self->moves || !b->to.suspect->self->moves) {
        (likeness_to_piece(step, a) < likeness_to_piece(step, b) ? a : b)->dropped = true;
    }
}

/* What all moves but one take up, and what they leave. */
static void gather_others(const arc_step *step, const arc_move *move, arc_shape *taken, arc_shape *vacated) {
    arc_shape_clear(taken);
    arc_shape_clear(vacated);
    for (const arc_move *other = step->moves; other < &step->moves[step->move_count]; other++) {
        if (other != move && !other->dropped) {
            arc_add_outline(taken, other->to.pattern, other->to.place);
            arc_shape_add(vacated, &other->to.suspect->from);
        }
    }
}

/* Whether the other moves explain all that this one does. */
static bool is_needless(const arc_step *step, const arc_move *move) {
    arc_shape taken;
    arc_shape vacated;
    gather_others(step, move, &taken, &vacated);
    const arc_mask *changed = &step->changed.mask;
    return lies_within(&move->to.suspect->lost, changed, &taken.mask) &&
           lies_within(&move->pixels, changed, &vacated.mask);
}

/* Whether other movers account for all the new pixels that it would be missing. */
static bool is_covered_by_movers(const arc_step *step, const arc_move *move) {
    arc_shape taken;
    arc_shape outline;
    gather_others(step, move, &taken, &outline);
    arc_shape_add(&taken, &move->pixels);
    arc_shape_clear(&outline);
    arc_add_outline(&outline, move->to.pattern, move->to.place);
    return lies_within(&outline, &step->changed.mask, &taken.mask);
}

/* A patterned floor seems to slip backwards beneath what moves along it. */
static bool goes_against_larger(const arc_step *step, const arc_move *move) {
    for (const arc_move *other = step->moves; other < &step->moves[step->move_count]; other++) {
        if (other->to.matched > move->to.matched &&
            other->to.by.dy * move->to.by.dy + other->to.by.dx * move->to.by.dx < 0 &&
            arc_boxes_overlap(other->pixels.box, move->to.suspect->box)) {
            return true;
        }
    }
    return false;
}

/* Where things of one kind take each other's looks, as when a selection changes, one only seems to have gone
 * to the place of another. That one has not left, and something new is where the first was. */
static bool is_exchange_of_looks(const arc_step *step, const arc_move *move) {
    const arc_suspect *suspect = move->to.suspect;
    bool stepped = arc_is_move(step->action) && arc_shift_length(move->to.by) <= ARC_USUAL_STEP;
    if (stepped || suspect->is_part || (suspect->revealed & step->ground_colors)) {
        return false;
    }
    arc_shape taken;
    arc_shape vacated;
    gather_others(step, move, &taken, &vacated);
    ARC_EACH_THING(other, step->before) {
        if (other->kind == suspect->owner->kind && arc_boxes_equal(other->shown.box, move->pixels.box)) {
            return !arc_shows_in(other, &vacated) && !arc_shape_meets(&suspect->lost, &taken.mask);
        }
    }
    return false;
}

static void drop_false_moves(arc_step *step, int first) {
    arc_move *end = &step->moves[step->move_count];
    for (arc_move *move = &step->moves[first]; move < end; move++) {
        for (arc_move *other = step->moves; other < end && !move->dropped; other++) {
            if (other == move || other->dropped || !is_shadow_of(step, move, other)) {
                continue;
            }
            if (other >= &step->moves[first] && is_shadow_of(step, other, move)) {
                settle_exchange(step, move, other);
            } else {
                move->dropped = !move->to.suspect->self->moves || move->to.missing;
            }
        }
    }
    for (arc_move *move = &step->moves[first]; move < end; move++) {
        const arc_suspect *suspect = move->to.suspect;
        bool doubtful = goes_against_larger(step, move) || move->to.missing || suspect->is_part ||
                        !suspect->lost_count ||
                        (!suspect->known && !(suspect->pattern->colors & ~step->ground_colors));
        bool far_fetched =
            move->to.missing && (!suspect->known || 2 * move->to.matched < suspect->pattern->size);
        move->dropped |= is_exchange_of_looks(step, move) || (doubtful && is_needless(step, move)) ||
                         (far_fetched && is_covered_by_movers(step, move) == suspect->known);
    }
}

static void note_habits(arc_step *step) {
    for (int n = 0; step->move_count > 1 && !arc_is_move(step->action) && n < step->candidate_count; n++) {
        const arc_candidate *candidate = &step->candidates[n];
        uint8_t *habit = arc_habit(step->kinds, step->action_key, candidate->suspect->box, candidate->by);
        *habit += !candidate->missing && *habit < ARC_MOST_HABIT;
    }
}

void arc_choose_moves(arc_step *step) {
    int first = step->move_count;
    follow_animation(step);
    arc_sort(step->candidates, (size_t)step->candidate_count, sizeof *step->candidates, by_likelihood);
    choose_greedily(step);
    for (int pass = 0; pass < ARC_SWAP_PASSES && untangle_twins(step, first); pass++) {
    }
    drop_false_moves(step, first);
    note_habits(step);
    step->candidate_count = 0;
}
