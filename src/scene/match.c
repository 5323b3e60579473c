/* Where one suspect may have gone. */
#include "core/action.h"
#include "scene/fit.h"

enum {

    LARGEST_TURNED = 400,   /* pixels */
    SMALL_PIECE = 16,       /* pixels */
    UPRIGHT_VOTE_SHARE = 6, /* at least this fraction of a pattern's corners must be among the new pixels */
    TURNED_VOTE_SHARE = 3,

    MOST_FAR_PLACES = 4,   /* a speck with more places to go to is followed only a usual step */
    LONG_MOVE_COST = 40,   /* squared pixels */
    TURN_COST = 8,         /* likewise */
    LEAST_TURNED_SHARE = 5 /* of its pixels, which a larger piece loses as it turns */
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

static int move_cost(const arc_matcher *matcher, const arc_candidate *candidate) {
    const arc_scene_step *step = matcher->step;
    const arc_suspect *suspect = candidate->suspect;
    arcread_shift by = candidate->by;
    /* All long moves are about as unlikely, so that one going round a ring does not spoil the short ones. */
    int cost = arc_least(by.dy * by.dy + by.dx * by.dx, LONG_MOVE_COST + arc_shift_length(by)) +
               (by.dy && by.dx) + (arc_candidate_turns(candidate) ? TURN_COST : 0);
    if (arc_shifts_equal(by, arc_expected_move(step, suspect)) && arc_is_shift(by)) {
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
    if (matcher->candidate_count == ARC_MAX_CANDIDATES ||
        !(arc_is_shift(candidate.by) || arc_candidate_turns(&candidate)) ||
        !arc_weigh_candidate(matcher, &candidate)) {
        return false;
    }

    candidate.cost = move_cost(matcher, &candidate);
    candidate.order = matcher->candidate_count;
    matcher->candidates[matcher->candidate_count++] = candidate;
    return !candidate.missing && arc_shift_length(candidate.by) <= ARC_USUAL_STEP;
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
    bool speck = pattern->size < ARC_LEAST_FAR_MOVER && count > MOST_FAR_PLACES;
    for (int n = 0; n < count; n++) {
        int distance = arc_shift_length(
            (arcread_shift){places[n].y - suspect->from.box.y, places[n].x - suspect->from.box.x});
        convincing |=
            !(speck && distance > ARC_USUAL_STEP) && add_candidate(matcher, suspect, pattern, places[n]);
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
    return (small || LEAST_TURNED_SHARE * suspect->lost_count >= pattern->size) &&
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
    arcread_shift expected = arc_expected_move(matcher->step, suspect);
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
