/* Whether a suspect is to be believed to be at a new place. */
#include "scene/step.h"

/* A candidate, and how its pixels compare with the screen. */
typedef struct fit {
    const arc_step *step;
    const arc_canvas *screen;
    const arc_candidate *candidate;
    const arc_suspect *suspect;
    bool far;
    bool expected;   /* it is the key's usual move, so the piece may have changed all its colours */
    bool may_change; /* it is a short move of a known piece, which may have changed most */
    int matched, missing;
    int repainted; /* missing, and not because something that was there already covers them */
    int arrived;   /* matched, and changed in this step */
    int old;       /* matched, but there already, and not the suspect's own */
    bool grounded; /* some arrived where there was ground */
} fit;

/* The pixels of a row that show ground, where a piece therefore is not, rather than something over it. What
 * shows at the suspect's old place is taken for ground too, unless that may be its own new colour. */
static uint64_t ground_in_row(const fit *f, int y) {
    const arc_step *step = f->step;
    arc_color_set revealed = f->suspect->revealed & (f->expected ? step->ground_colors : ~0U);
    arc_color_set colors = (revealed | 1U << step->before->background) & ~f->candidate->pattern->colors;
    return (step->before->bare.row[y] & ~step->changed.mask.row[y]) | arc_row_of_colors(f->screen, y, colors);
}

/* False as soon as ground shows where the piece should be, or too much is missing. */
static bool count_pixels(fit *f) {
    const arc_step *step = f->step;
    const arc_pattern *pattern = f->candidate->pattern;
    arc_place place = f->candidate->place;
    int most_missing = f->expected     ? pattern->size
                       : f->may_change ? pattern->size - pattern->size / ARC_KEPT_SHARE - 1
                                       : pattern->size / 2;
    ARC_EACH_ROW(y, arc_box_overlap(arc_pattern_box(pattern, place.y, place.x), ARC_WHOLE_SCREEN)) {
        const arc_pattern_row *row = &pattern->rows[y - place.y];
        uint64_t wanted = arc_shifted(row->mask, place.x) & ~step->after->banded.row[y];
        uint64_t matches = wanted & arc_pattern_row_matches(row, f->screen, y, place.x);
        uint64_t misses = wanted & ~matches;
        uint64_t own_or_new = step->changed.mask.row[y] | f->suspect->from.mask.row[y];
        if (misses) {
            f->missing += arc_bit_count(misses);
            f->repainted += arc_bit_count(misses & own_or_new);
            if (f->missing > most_missing || (misses & ground_in_row(f, y))) {
                return false;
            }
        }
        uint64_t arrived = matches & step->arrivals.mask.row[y];
        f->matched += arc_bit_count(matches);
        f->arrived += arc_bit_count(arrived);
        f->old += arc_bit_count(matches & ~own_or_new);
        f->grounded |= (arrived & step->before->bare.row[y]) != 0;
    }
    return true;
}

/* Half of it must show, and that must be mostly new, unless it has stepped to where a twin was. */
static bool shows_enough(const fit *f) {
    int own = f->matched + (f->may_change || f->expected ? f->repainted : 0);
    bool follows_twin = f->suspect->self->moves && !f->missing && arc_is_move(f->step->action) && !f->far;
    int most_old = f->step->animation->count ? 2 * f->arrived : f->arrived;
    return (f->arrived || (f->expected && f->repainted)) && 2 * own >= f->candidate->pattern->size &&
           (follows_twin || f->old <= most_old);
}

/* The suspect's pixels that are as they were, though it would no longer be there. */
static int count_left_behind(const fit *f) {
    arc_shape gone = f->suspect->lost;
    arc_add_outline(&gone, f->candidate->pattern, f->candidate->place);
    return arc_shape_size(&f->suspect->from) - arc_shape_count_in(&f->suspect->from, &gone.mask);
}

/* How far its colours run on into other new pixels, as they do where it is only a part of what is there. */
static int count_spill(const fit *f) {
    return arc_count_spill(f->candidate->pattern, f->candidate->place, f->screen, &f->step->arrivals.mask);
}

/* Missing pixels are no cover if they have merely stayed behind, or if a far move has too many. */
static bool may_be_covered(const fit *f) {
    bool slanting = f->candidate->by.dy && f->candidate->by.dx;
    if ((f->far || (slanting && !f->suspect->known)) &&
        (!f->grounded || ARC_FAR_COVER_SHARE * f->missing > f->matched)) {
        return false;
    }
    return arc_is_shift(f->candidate->by) && 2 * count_left_behind(f) <= f->missing;
}

/* Something in the colours of the ground that shows up only where a piece was is the floor that it has left.
 */
static bool is_uncovered_floor(const fit *f) {
    arc_color_set colors = f->candidate->pattern->colors;
    const arc_thing *owner = f->suspect->owner;
    return !(colors & ~f->step->ground_colors) && !f->grounded &&
           (f->suspect->is_part || arc_is_one_color(colors)) && !(owner && owner->given);
}

/* One thing losing a colour and another gaining it, as when a selection changes, is no move. */
static bool is_change_of_selection(const fit *f) {
    const arc_pattern *pattern = f->candidate->pattern;
    arcread_box to = arc_pattern_box(pattern, f->candidate->place.y, f->candidate->place.x);
    bool mark_leaves = f->suspect->is_part && f->suspect->owner && pattern->size < ARC_SPECK &&
                       !arc_boxes_overlap(arc_thing_box(f->suspect->owner), to);
    return (f->far || mark_leaves) && !f->grounded && (f->suspect->is_part || count_spill(f));
}

/* What shows up far from a hidden thing, or where a click has uncovered it, is likelier a twin of it. */
static bool is_uncovered_twin(const fit *f) {
    return arc_shape_is_empty(&f->suspect->from) && !(f->expected && f->suspect->self->dives) &&
           (f->far || (!f->grounded && !arc_is_move(f->step->action)));
}

/* A part that stays within its thing's box is that thing changing, unless it is a block taking one step. */
static bool is_rearranged(const fit *f) {
    const arc_pattern *pattern = f->candidate->pattern;
    arcread_box to = arc_pattern_box(pattern, f->candidate->place.y, f->candidate->place.x);
    bool block = pattern->height == pattern->width && pattern->width > 1 && pattern->size == arc_box_area(to);
    return pattern->size < ARC_SHORTEST_LINE &&
           !(block && arc_shift_length(f->candidate->by) <= pattern->width) &&
           (!f->suspect->owner || arc_box_holds(arc_box_grown(arc_thing_box(f->suspect->owner), 1), to));
}

/* Anything has parts that fit somewhere. One that is not plainly a thing by itself may take only a usual
 * step, onto ground. */
static bool may_be_moving_part(const fit *f, int tolerated_spill) {
    if (is_rearranged(f) || (f->far && f->candidate->pattern->size < ARC_SPECK)) {
        return false;
    }
    int spill = count_spill(f);
    if (f->far && (spill || f->missing)) {
        return false;
    }
    if (!f->missing && (spill || count_left_behind(f))) {
        return !f->far && 2 * f->arrived > f->matched && f->grounded;
    }
    return spill <= tolerated_spill;
}

/* A small thing that has never moved fits many places by chance, as the strokes of a changing sign do. */
static bool is_chance_likeness(const fit *f) {
    const arc_pattern *pattern = f->candidate->pattern;
    bool slants_on_a_key = arc_is_move(f->step->action) && f->candidate->by.dy && f->candidate->by.dx;
    return !f->suspect->known && pattern->size < ARC_SHORTEST_LINE &&
           (slants_on_a_key || f->missing || (arc_is_one_color(pattern->colors) && count_spill(f)));
}

/* Where a patch of one colour seems to have gone far, and joins more of that colour, a pool has widened. */
static bool is_widened_pool(const fit *f) {
    const arc_pattern *pattern = f->candidate->pattern;
    return f->far && arc_is_one_color(pattern->colors) && (f->suspect->is_part || !f->suspect->self->moves) &&
           arc_count_spill(pattern, f->candidate->place, f->screen, &f->step->before->bare) >=
               arc_least(pattern->height, pattern->width);
}

static bool is_believable(const fit *f) {
    const arc_pattern *pattern = f->candidate->pattern;
    int tolerated_spill = (pattern->height + pattern->width) / 2; /* about one of its sides */
    if (is_uncovered_twin(f) || (f->missing && !may_be_covered(f)) || is_uncovered_floor(f) ||
        is_change_of_selection(f) || is_chance_likeness(f) || is_widened_pool(f)) {
        return false;
    }
    if (f->suspect->is_part) {
        return may_be_moving_part(f, tolerated_spill);
    }
    return (f->suspect->known && !f->far) || count_spill(f) <= tolerated_spill;
}

bool arc_weigh_candidate(const arc_step *step, arc_candidate *candidate) {
    bool upright = !arc_candidate_turns(candidate);
    fit f = {
        .step = step, .screen = &step->after->screen, .candidate = candidate, .suspect = candidate->suspect};
    f.far = arc_shift_length(candidate->by) > ARC_USUAL_STEP;
    f.expected = upright && arc_shifts_equal(candidate->by, arc_expected_move(step, f.suspect->self));
    f.may_change = upright && f.suspect->known && !f.far;
    bool believed = count_pixels(&f) && shows_enough(&f) && is_believable(&f);
    candidate->matched = f.matched;
    candidate->missing = f.missing;
    return believed;
}
