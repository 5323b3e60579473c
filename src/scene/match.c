/* Where one suspect may have gone. */
#include "core/action.h"
#include "scene/matcher.h"

enum {
    NEAR = 6,               /* pixels: a usual step */
    LEAST_FAR_PART = 4,     /* pixels: a smaller part of a thing is believed to move only a usual step */
    LEAST_INNER_PART = 12,  /* pixels */
    LARGEST_TURNED = 400,   /* pixels */
    SMALL_PIECE = 16,       /* pixels */
    UPRIGHT_VOTE_SHARE = 6, /* at least this fraction of a pattern's corners must be among the new pixels */
    TURNED_VOTE_SHARE = 3,
    LONG_MOVE_COST = 40,
    MOST_FAR_PLACES = 4, /* a speck with more places to go to is followed only a usual step */
    TURN_COST = 8,
    LEAST_KEPT_SHARE = 5 /* a piece that changes as it moves keeps at least this fraction of its pixels */
};

/* Room for a pattern of any size, or NULL. It is taken only by keep_pattern. */
static arc_pattern *next_pattern(arc_matcher *matcher) {
    if (matcher->pattern_count == ARC_MATCHER_PATTERNS ||
        matcher->row_count + ARCREAD_SIDE > ARC_MATCHER_ROWS) {
        return NULL;
    }
    arc_pattern *pattern = &matcher->patterns[matcher->pattern_count];
    pattern->rows = &matcher->rows[matcher->row_count];
    return pattern;
}

static void keep_pattern(arc_matcher *matcher, arc_pattern *pattern) {
    arc_pattern_prepare(pattern);
    matcher->pattern_count++;
    matcher->row_count += pattern->height;
}

/* The pixels of a row that show ground, where a piece therefore is not, rather than something over it. */
static uint64_t ground_in_row(const arc_matcher *matcher, arc_color_set colors, int y) {
    const arc_scene_step *step = matcher->step;
    uint64_t ground = step->ground_before.row[y] & ~step->changed.mask.row[y];

    for (; colors; colors &= colors - 1) {
        ground |= arc_row_of_color(step->after, y, arc_first_bit(colors));
    }
    return ground;
}

static int distance_of(arcread_shift by) {
    return arc_most(abs(by.dy), abs(by.dx));
}

/* The move that the step's key makes with a thing that it steers, or 0, 0. */
static arcread_shift expected_move(const arc_scene_step *step, const arc_suspect *suspect) {
    const arc_steering *steering = &suspect->thing->self.steering;
    bool steered = arc_is_move(step->action) && steering->score > 0 && !suspect->is_part;
    return steered ? steering->moves[step->action.id] : (arcread_shift){0};
}

static bool is_expected(const arc_scene_step *step, const arc_suspect *suspect, arcread_shift by) {
    return arc_is_shift(by) && arc_shifts_equal(by, expected_move(step, suspect));
}

/* Pixel counts of a pattern at one place. */
typedef struct fit {
    int matched, missing;
    int repainted; /* missing, and not because something that was there already covers them */
    int arrived;   /* matched, and changed in this step */
    int old;       /* matched, but there already, and not the suspect's own */
    int grounded;  /* arrived where there was ground */
} fit;

static bool measure_fit(const arc_matcher *matcher, const arc_candidate *candidate, fit *result) {
    const arc_scene_step *step = matcher->step;
    const arc_pattern *pattern = candidate->pattern;
    arc_place place = candidate->place;
    arcread_box box = arc_box_overlap(arc_pattern_box(pattern, place.y, place.x), ARC_WHOLE_SCREEN);
    bool may_change =
        candidate->suspect->known && distance_of(candidate->by) <= NEAR && !arc_candidate_turns(candidate);
    bool expected = is_expected(step, candidate->suspect, candidate->by) && !arc_candidate_turns(candidate);
    int most_missing = expected     ? pattern->size
                       : may_change ? pattern->size - pattern->size / LEAST_KEPT_SHARE - 1
                                    : pattern->size / 2;
    arc_color_set revealed = candidate->suspect->revealed & (expected ? matcher->scenery_colors : ~0U);
    arc_color_set ground_colors = (revealed | 1U << step->stack->background) & ~pattern->colors;
    *result = (fit){0};
    ARC_EACH_ROW(y, box) {
        const arc_pattern_row *row = &pattern->rows[y - place.y];
        uint64_t wanted = arc_shifted(row->mask, place.x) & ~step->stack->covered.row[y];
        uint64_t matches = wanted & arc_pattern_row_matches(row, step->after, y, place.x);
        if (matches != wanted) {
            result->missing += arc_bit_count(wanted & ~matches);
            result->repainted += arc_bit_count(
                wanted & ~matches & (step->changed.mask.row[y] | candidate->suspect->from.mask.row[y]));
            if ((wanted & ~matches & ground_in_row(matcher, ground_colors, y)) ||
                result->missing > most_missing) {
                return false;
            }
        }
        uint64_t arrived = matches & matcher->arrivals.mask.row[y];
        uint64_t old = matches & ~step->changed.mask.row[y] & ~candidate->suspect->from.mask.row[y];
        result->matched += arc_bit_count(matches);
        result->arrived += arc_bit_count(arrived);
        result->old += old ? arc_bit_count(old) : 0;
        result->grounded += (arrived & step->ground_before.row[y]) != 0;
    }
    bool follows_twin = candidate->suspect->thing->self.moves && !result->missing &&
                        arc_is_move(step->action) && distance_of(candidate->by) <= NEAR;
    return (result->arrived || (expected && result->repainted)) &&
           2 * (result->matched + (may_change || expected ? result->repainted : 0)) >= pattern->size &&
           (follows_twin || result->old <= result->arrived * (step->animation->count ? 2 : 1));
}

/* The suspect's pixels that are as they were, though it would no longer be there. */
static int count_left_behind(const arc_matcher *matcher, const arc_candidate *candidate) {
    const arc_suspect *suspect = candidate->suspect;
    int count = 0;
    ARC_EACH_ROW(y, suspect->from.box) {
        int row = y - candidate->place.y;
        bool within = row >= 0 && row < candidate->pattern->height;
        uint64_t now = within ? arc_shifted(candidate->pattern->rows[row].mask, candidate->place.x) : 0;
        count += arc_bit_count(suspect->from.mask.row[y] & suspect->thing->shown.mask.row[y] &
                               ~matcher->step->changed.mask.row[y] & ~now);
    }
    return count;
}

/* Whether its colours run on into other new pixels, as they do where it is only part of what is there. */
static bool spills(const arc_matcher *matcher, const arc_candidate *candidate, int tolerated) {
    return arc_count_spill(candidate->pattern, candidate->place, matcher->step->after,
                           &matcher->arrivals.mask) > tolerated;
}

/* Whether what shows at its old place goes on into pixels that have not changed. */
static bool has_uncovered_floor(const arc_matcher *matcher, const arc_suspect *suspect) {
    arc_shape spill;
    arc_spill(&suspect->lost, matcher->step->after, &spill);
    arc_shape_remove(&spill, &matcher->step->changed.mask);
    arc_shape_remove(&spill, &suspect->thing->sprite.shape.mask);
    return !arc_shape_is_empty(&spill);
}

/* A part that stays within its thing's box is that thing changing, unless it is a block that takes one step.
 */
static bool is_rearranged(const arc_candidate *candidate) {
    const arc_pattern *pattern = candidate->pattern;
    arcread_box to = arc_pattern_box(pattern, candidate->place.y, candidate->place.x);
    bool block = pattern->height == pattern->width && pattern->width > 1 && pattern->size == arc_box_area(to);
    return arc_box_holds(arc_box_grown(arc_thing_box(candidate->suspect->thing), 1), to) &&
           pattern->size < LEAST_INNER_PART && !(block && distance_of(candidate->by) <= pattern->width);
}

static bool is_believable(const arc_matcher *matcher, const arc_candidate *candidate, const fit *found) {
    const arc_suspect *suspect = candidate->suspect;
    const arc_pattern *pattern = candidate->pattern;
    bool far = distance_of(candidate->by) > NEAR;
    if (found->missing && (2 * count_left_behind(matcher, candidate) > found->missing ||
                           (far && 3 * found->missing > found->matched) || !arc_is_shift(candidate->by))) {
        return false;
    }
    if (!(pattern->colors & ~matcher->scenery_colors) && !found->grounded &&
        (suspect->is_part || arc_is_one_color(pattern->colors)) && suspect->thing->entry == ARC_UNNAMED) {
        return false; /* floor that a piece has left */
    }
    if (suspect->is_part && is_rearranged(candidate)) {
        return false;
    }
    /* One thing losing a colour and another gaining it, as when a selection changes, is no move. */
    bool in_place = !found->grounded && !(suspect->revealed & matcher->scenery_colors) && far &&
                    !has_uncovered_floor(matcher, suspect);
    if (far && found->missing && !found->grounded) {
        return false;
    }
    if (in_place && (suspect->is_part || found->missing || spills(matcher, candidate, 0))) {
        return false;
    }
    if (suspect->is_part && far && pattern->size < LEAST_FAR_PART) {
        return false;
    }
    if (suspect->is_part && !found->missing &&
        (count_left_behind(matcher, candidate) || spills(matcher, candidate, 0))) {
        return !far && 2 * found->arrived > found->matched && found->grounded;
    }
    return (suspect->known && !far) || !spills(matcher, candidate, (pattern->height + pattern->width) / 2);
}

static int move_cost(const arc_matcher *matcher, const arc_candidate *candidate) {
    const arc_scene_step *step = matcher->step;
    const arc_suspect *suspect = candidate->suspect;
    arcread_shift by = candidate->by;
    /* All long moves are about as unlikely, so that one going round a ring does not spoil the short ones. */
    int cost = arc_least(by.dy * by.dy + by.dx * by.dx, LONG_MOVE_COST + distance_of(by)) + (by.dy && by.dx) +
               (arc_candidate_turns(candidate) ? TURN_COST : 0);
    if (is_expected(step, suspect, by)) {
        cost /= 2;
    }
    int habit =
        arc_is_move(step->action) ? 0 : *arc_habit(step->habits, step->action_key, suspect->from.box, by);
    return cost * ARC_COST_PER_PIXEL / (1 + habit * habit);
}

/* Returns whether it is whole and near. */
static bool add_candidate(arc_matcher *matcher, arc_suspect *suspect, const arc_pattern *pattern,
                          arc_place place) {
    arc_candidate candidate = {.suspect = suspect, .pattern = pattern, .place = place};
    candidate.by = arc_centre_shift(suspect->from.box, arc_pattern_box(pattern, place.y, place.x));
    fit found;
    if (matcher->candidate_count == ARC_MAX_CANDIDATES ||
        !(arc_is_shift(candidate.by) || arc_candidate_turns(&candidate)) ||
        !measure_fit(matcher, &candidate, &found) || !is_believable(matcher, &candidate, &found)) {
        return false;
    }
    candidate.matched = found.matched;
    candidate.missing = found.missing;
    candidate.cost = move_cost(matcher, &candidate);
    candidate.order = matcher->candidate_count;
    matcher->candidates[matcher->candidate_count++] = candidate;
    return !found.missing && distance_of(candidate.by) <= NEAR;
}

static arc_corner_index *corners_of_arrivals(arc_matcher *matcher) {
    arc_corner_index *corners = &matcher->step->workspace->survey.corners;
    if (!matcher->indexed) {
        arc_index_corners(corners, &matcher->arrivals, matcher->step->after);
        matcher->indexed = true;
    }
    return corners;
}

/* Returns whether one of them is whole and near. */
static bool add_candidates(arc_matcher *matcher, arc_suspect *suspect, const arc_pattern *pattern) {
    arc_place places[ARC_MAX_PLACES];
    int share = pattern == suspect->pattern ? UPRIGHT_VOTE_SHARE : TURNED_VOTE_SHARE;
    int count = arc_propose_places(corners_of_arrivals(matcher), pattern,
                                   (pattern->anchor_count + share - 1) / share, places);
    bool convincing = false;
    bool speck = pattern->size < LEAST_FAR_PART && count > MOST_FAR_PLACES;
    for (int n = 0; n < count; n++) {
        int distance = distance_of(
            (arcread_shift){places[n].y - suspect->from.box.y, places[n].x - suspect->from.box.x});
        convincing |= !(speck && distance > NEAR) && add_candidate(matcher, suspect, pattern, places[n]);
    }
    return convincing;
}

static void add_turned_candidates(arc_matcher *matcher, arc_suspect *suspect) {
    const arc_kinds *kinds = matcher->step->kinds;
    const arc_kind *kind = arc_known_kind(kinds, suspect->thing->look.kind);
    for (int n = 0; kind && n < kind->pose_count; n++) {
        const arc_template *pose = &kinds->templates[kind->first_pose + n];
        if (pose->look.exact != suspect->thing->look.exact) {
            (void)add_candidates(matcher, suspect, &pose->pattern);
        }
    }
    const arc_pattern *first = suspect->pattern;
    for (int pose = 1; !(kind && kind->pose_count) && pose < ARC_POSES && next_pattern(matcher); pose++) {
        arc_pattern *turned = next_pattern(matcher);
        arc_pattern_turn(turned, first, pose);
        bool repeated = false;
        for (const arc_pattern *earlier = first; earlier < turned && !repeated; earlier++) {
            repeated = arc_patterns_equal(earlier, turned);
        }
        if (!repeated) {
            keep_pattern(matcher, turned);
            (void)add_candidates(matcher, suspect, turned);
        }
    }
}

/* A thing that turns gives up about as many pixels as it takes, and not all to movers that cover it. */
static bool may_have_turned(arc_matcher *matcher, const arc_suspect *suspect) {
    const arc_pattern *pattern = suspect->pattern;
    if (suspect->is_part || !arc_is_piece(suspect->thing) || pattern->size > LARGEST_TURNED ||
        (arc_pattern_is_plain_box(pattern) && pattern->height == pattern->width)) {
        return false;
    }
    bool small = pattern->size <= SMALL_PIECE;
    return (small || LEAST_KEPT_SHARE * suspect->lost_count >= pattern->size) &&
           (small ? pattern->colors & corners_of_arrivals(matcher)->colors
                  : !(pattern->colors & ~corners_of_arrivals(matcher)->colors));
}

/* A turn on the spot may alter too few pixels to be found by their corners. */
static bool add_turn_on_the_spot(arc_matcher *matcher, arc_suspect *suspect) {
    const arc_pattern *pattern = suspect->pattern;
    arc_place place = {suspect->from.box.y, suspect->from.box.x};
    if (!suspect->known || pattern->height != pattern->width || arc_pattern_is_plain_box(pattern)) {
        return false;
    }
    for (int pose = 1; pose < ARC_POSES && next_pattern(matcher); pose++) {
        arc_pattern *turned = next_pattern(matcher);
        arc_pattern_turn(turned, pattern, pose);
        if (arc_matches_wholly(turned, place, matcher->step->after) && !arc_patterns_equal(turned, pattern)) {
            keep_pattern(matcher, turned);
            return add_candidate(matcher, suspect, turned, place);
        }
    }
    return false;
}

static void look_for_suspect(arc_matcher *matcher, arc_suspect *suspect) {
    /* The key's usual move is tried by itself, since a piece that changes colour has no corners to be found
     * by. */
    arcread_shift expected = expected_move(matcher->step, suspect);
    arc_place place = {suspect->from.box.y + expected.dy, suspect->from.box.x + expected.dx};
    if (arc_is_shift(expected) && add_candidate(matcher, suspect, suspect->pattern, place)) {
        return;
    }
    if (!add_candidates(matcher, suspect, suspect->pattern) && !add_turn_on_the_spot(matcher, suspect) &&
        may_have_turned(matcher, suspect)) {
        add_turned_candidates(matcher, suspect);
    }
}

void arc_add_suspect(arc_matcher *matcher, arc_thing *thing, const arc_shape *pixels, bool is_part) {
    const arc_scene_step *step = matcher->step;
    arc_pattern *pattern = next_pattern(matcher);
    if (!pattern || matcher->suspect_count == ARC_MAX_SUSPECTS ||
        (thing->self.steering.score <= 0 && !(thing->look.colors & corners_of_arrivals(matcher)->colors))) {
        return;
    }
    arc_suspect *suspect = &matcher->suspects[matcher->suspect_count];
    suspect->thing = thing;
    suspect->is_part = is_part;
    suspect->known = !is_part && arc_is_known_piece(step, thing);
    suspect->moved = false;
    suspect->from = *pixels;
    arc_shape_clear(&suspect->lost);
    if (thing->fate.touched) {
        arc_shape_select(&suspect->lost, pixels, &thing->fate.was.mask);
    }
    suspect->lost_count = arc_shape_size(&suspect->lost);
    suspect->revealed = arc_shape_colors(&suspect->lost, step->after);
    suspect->pattern = pattern;
    arc_pattern_cut_out(pattern, pixels, &thing->sprite.colors);
    keep_pattern(matcher, pattern);
    int earlier = matcher->candidate_count;
    look_for_suspect(matcher, suspect);
    matcher->suspect_count += matcher->candidate_count > earlier;
}
