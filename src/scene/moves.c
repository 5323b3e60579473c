/* What moved. Each suspect is looked for among the changed pixels: whole pieces first, the known before the
 * others, and then, for what they leave unexplained, parts of things and of the ground. */
#include "scene/step.h"

/* Room for a pattern of any size, or NULL. It is taken only by keep_pattern. */
static arc_pattern *next_pattern(arc_step *step) {
    if (step->pattern_count == ARC_STEP_PATTERNS || step->row_count + ARCREAD_SIDE > ARC_STEP_ROWS) {
        return NULL;
    }
    arc_pattern *pattern = &step->patterns[step->pattern_count];
    pattern->rows = &step->rows[step->row_count];
    return pattern;
}

static void keep_pattern(arc_step *step, arc_pattern *pattern) {
    arc_pattern_prepare(pattern);
    step->pattern_count++;
    step->row_count += pattern->height;
}

static arc_corner_index *corners_of_arrivals(arc_step *step) {
    if (!step->indexed) {
        arc_index_corners(&step->corners, &step->arrivals, &step->after->screen);
        step->indexed = true;
    }
    return &step->corners;
}

/* All long moves are about as unlikely, so that one going round a ring does not spoil the short ones. */
static int cost_of(const arc_step *step, const arc_candidate *candidate) {
    arcread_shift by = candidate->by;
    int cost = arc_least(by.dy * by.dy + by.dx * by.dx, ARC_LONG_MOVE_COST + arc_shift_length(by)) +
               (by.dy && by.dx) + (arc_candidate_turns(candidate) ? ARC_TURN_COST : 0);
    int habit = arc_is_move(step->action)
                    ? 0
                    : *arc_habit(step->kinds, step->action_key, candidate->suspect->box, by);
    return cost * ARC_COST_UNIT / (1 + habit * habit);
}

bool arc_is_repainted(const arc_step *step, const arc_thing *thing, const arc_pattern *pattern,
                      arc_place to) {
    if (step->action.id != ARCREAD_ACTION_CLICK || step->animation->count || !thing ||
        !arc_box_holds(ARC_WHOLE_SCREEN, (arcread_box){step->action.y, step->action.x, 1, 1})) {
        return false;
    }
    const arc_thing *clicked = arc_view_thing_at(step->before, step->action.y, step->action.x);
    if (!clicked || !arc_shows_in(clicked, &step->changed) ||
        (arc_shape_colors(&thing->shown, &step->after->screen) & step->ground_colors & ~thing->look.colors)) {
        return false;
    }
    arc_shape there = {0};
    arc_add_outline(&there, pattern, to);
    return !arc_shape_meets(&there, &step->before->bare);
}

/* These return whether a candidate is whole and near, so that no other need be looked for. */
static bool try_place(arc_step *step, arc_suspect *suspect, const arc_pattern *pattern, arc_place place) {
    arc_candidate candidate = {.suspect = suspect, .pattern = pattern, .place = place};
    candidate.by = arc_centre_shift(suspect->box, arc_pattern_box(pattern, place.y, place.x));
    if (step->candidate_count == ARC_MAX_CANDIDATES ||
        !(arc_is_shift(candidate.by) || arc_candidate_turns(&candidate)) ||
        !arc_weigh_candidate(step, &candidate) || arc_is_repainted(step, suspect->owner, pattern, place)) {
        return false;
    }
    candidate.cost = cost_of(step, &candidate);
    step->candidates[step->candidate_count++] = candidate;
    return !candidate.missing && arc_shift_length(candidate.by) <= ARC_USUAL_STEP;
}

static bool try_pattern(arc_step *step, arc_suspect *suspect, const arc_pattern *pattern) {
    arc_place places[ARC_MAX_PLACES];
    int share = pattern == suspect->pattern ? ARC_UPRIGHT_CORNER_SHARE : ARC_TURNED_CORNER_SHARE;
    int count = arc_propose_places(corners_of_arrivals(step), pattern,
                                   (pattern->anchor_count + share - 1) / share, places);
    bool speck = pattern->size < ARC_SPECK && count > ARC_MOST_FAR_PLACES;
    bool found = false;
    for (int n = 0; n < count; n++) {
        arcread_shift by = {places[n].y - suspect->box.y, places[n].x - suspect->box.x};
        found |=
            !(speck && arc_shift_length(by) > ARC_USUAL_STEP) && try_place(step, suspect, pattern, places[n]);
    }
    return found;
}

/* A thing that turns gives up about as many pixels as it takes. */
static bool may_have_turned_away(arc_step *step, const arc_suspect *suspect) {
    const arc_pattern *pattern = suspect->pattern;
    arc_color_set arrived = corners_of_arrivals(step)->colors;
    if (pattern->size <= ARC_SMALL_PIECE) {
        return (pattern->colors & arrived) != 0;
    }
    return ARC_KEPT_SHARE * suspect->lost_count >= pattern->size && !(pattern->colors & ~arrived);
}

/* A turn on the spot may alter too few pixels to be found by their corners, so that place is tried as well.
 */
static void try_turns(arc_step *step, arc_suspect *suspect) {
    const arc_pattern *upright = suspect->pattern;
    arc_place spot = {suspect->box.y, suspect->box.x};
    bool square = upright->height == upright->width;
    bool away = may_have_turned_away(step, suspect);
    if ((square && arc_pattern_is_plain_box(upright)) || !(away || (square && suspect->known))) {
        return;
    }
    const arc_pattern *first = next_pattern(step);
    int symmetries = 0; /* the bits of a pose that do not alter it */
    for (int pose = 1; pose < ARC_POSES && next_pattern(step); pose++) {
        if (pose & symmetries) {
            continue;
        }
        arc_pattern *turned = next_pattern(step);
        arc_pattern_turn(turned, upright, pose);
        bool repeated = arc_patterns_equal(upright, turned);
        symmetries |= repeated && pose <= 2 ? pose : 0;
        for (const arc_pattern *earlier = first; earlier < turned && !repeated; earlier++) {
            repeated = arc_patterns_equal(earlier, turned);
        }
        if (repeated) {
            continue;
        }
        keep_pattern(step, turned);
        if (square && suspect->known && arc_matches_wholly(turned, spot, &step->after->screen) &&
            try_place(step, suspect, turned, spot)) {
            return;
        }
        (void)(away && try_pattern(step, suspect, turned));
    }
}

/* The key's usual move is tried by itself, since a piece that changes colour has no corners to be found by.
 */
static void look_for(arc_step *step, arc_suspect *suspect) {
    arc_shape_select(&suspect->lost, &suspect->from, &step->changed.mask);
    suspect->lost_count = arc_shape_size(&suspect->lost);
    suspect->revealed = arc_shape_colors(&suspect->lost, &step->after->screen);
    suspect->placed = false;
    int earlier = step->candidate_count;
    arcread_shift expected = arc_expected_move(step, suspect->self);
    arc_place place = {suspect->box.y + expected.dy, suspect->box.x + expected.dx};
    if (!try_place(step, suspect, suspect->pattern, place) && !try_pattern(step, suspect, suspect->pattern) &&
        !suspect->is_part) {
        try_turns(step, suspect);
    }
    step->suspect_count += step->candidate_count > earlier;
}

static void suspect_part(arc_step *step, const arc_thing *owner, const arc_shape *pixels) {
    static const arc_identity nobody = {.id = ARC_NO_ID};
    arc_pattern *pattern = next_pattern(step);
    if (!pattern || step->suspect_count == ARC_MAX_MOVES) {
        return;
    }
    arc_pattern_cut_out(pattern, pixels, &step->before->screen);
    keep_pattern(step, pattern);
    arc_suspect *suspect = &step->suspects[step->suspect_count];
    suspect->owner = owner;
    suspect->self = &nobody;
    suspect->is_part = true;
    suspect->known = false;
    suspect->pattern = pattern;
    suspect->box = pixels->box;
    suspect->from = *pixels;
    look_for(step, suspect);
}

/* The parser cuts a plain shape on the lattice into blocks, which may yet move as one. */
static void suspect_run(arc_step *step, const arc_thing *block, arc_shape *tried) {
    arc_shape twins = {0};
    arc_shape run;
    ARC_EACH_THING(thing, step->before) {
        if (arc_look_the_same(thing, block) && !thing->self.moves) {
            arc_shape_add(&twins, &thing->shown);
        }
    }
    while (arc_shape_take_part(&twins, NULL, &run) && !arc_shows_in(block, &run)) {
    }
    if (arc_shape_size(&run) > block->look.size) {
        arc_shape_add(tried, &run);
        suspect_part(step, block, &run);
    }
}

/* A piece that was wholly covered may come out, if it has moved before. */
static void suspect_pieces(arc_step *step, bool known) {
    arc_shape tried = {0};
    for (int n = step->before->count - 1; n >= 0 && step->suspect_count < ARC_MAX_MOVES; n--) {
        arc_thing *thing = step->before->things[n];
        bool stirred =
            arc_shape_is_empty(&thing->shown) ? thing->self.moves : arc_shows_in(thing, &step->changed);
        if (stirred && arc_is_known_piece(step, thing) == known) {
            arc_suspect *suspect = &step->suspects[step->suspect_count];
            if (!thing->pattern.anchor_count) {
                arc_pattern_prepare(&thing->pattern);
            }
            arc_accuse(step, suspect, thing);
            look_for(step, suspect);
            if (!known && arc_shape_is_block(&thing->shown) && arc_is_one_color(thing->look.colors) &&
                !arc_shows_in(thing, &tried)) {
                suspect_run(step, thing, &tried);
            }
        }
    }
}

/* Suspects each region of one colour that has lost pixels, or else each patch of the lost pixels themselves.
 * What has only colours of the ground is taken for a piece if it is a block, or a whole region of ground. */
static void suspect_parts_of(arc_step *step, const arc_thing *owner, const arc_shape *shown, bool regions) {
    const arc_canvas *screen = &step->before->screen;
    arc_shape rest;
    arc_shape part;
    arc_shape_select(&rest, shown, regions ? &shown->mask : &step->changed.mask);
    arc_shape_remove(&rest, &step->vacated.mask);
    for (int n = 0; n < ARC_MOST_PARTS && arc_shape_meets(&rest, &step->changed.mask) &&
                    arc_shape_take_part(&rest, regions ? screen : NULL, &part);
         n++) {
        if (!arc_shape_meets(&part, &step->changed.mask)) {
            continue;
        }
        int size = arc_shape_size(&part);
        bool stands_out = arc_shape_colors(&part, screen) & ~step->ground_colors || arc_shape_is_block(&part);
        bool likely = owner ? size < owner->look.size && stands_out
                            : (regions || stands_out) &&
                                  ARC_STIRRED_SHARE * arc_shape_count_in(&part, &step->arrivals.mask) >= size;
        if (likely) {
            suspect_part(step, owner, &part);
        }
    }
}

/* Lines that crossed others of their colour leave with gaps in them. */
static void suspect_lost_lines(arc_step *step, const arc_thing *drawing) {
    arc_shape lost;
    arc_shape_select(&lost, &drawing->shown, &step->changed.mask);
    int size = arc_shape_size(&lost);
    if (size < drawing->look.size && size >= ARC_SHORTEST_LINE &&
        ARC_LINES_SHARE * size < arc_box_length(lost.box) * arc_box_length(lost.box)) {
        suspect_part(step, drawing, &lost);
    }
}

/* A line drawing that the keys have moved as one is being bent, not taken apart. */
static bool may_split(const arc_step *step, const arc_thing *thing) {
    for (const arc_move *move = step->moves; move < step->moves + step->move_count; move++) {
        if (!move->dropped && arc_shape_count_in(&thing->shown, &move->to.suspect->from.mask) ==
                                  arc_shape_size(&thing->shown)) {
            return false;
        }
    }
    bool drawing = arc_has_air(thing, ARC_DRAWING_AIR_SHARE) && thing->look.size >= ARC_SHORTEST_LINE;
    return !(drawing && thing->self.steering.score > 0 && thing->self.solos);
}

static void suspect_parts(arc_step *step, bool regions) {
    const arc_view *before = step->before;
    ARC_EACH_THING(thing, before) {
        if (arc_shows_in(thing, &step->changed) && may_split(step, thing)) {
            suspect_parts_of(step, thing, &thing->shown, regions);
            if (regions && ARC_LINES_SHARE * thing->look.size < arc_box_area(arc_thing_box(thing))) {
                suspect_lost_lines(step, thing);
            }
        }
    }
    arc_shape ground;
    arc_shape_select(&ground, &step->arrivals, &before->bare);
    arc_color_set colors = arc_shape_colors(&ground, &before->screen) &
                           ~(regions ? 1U << before->background : 0) & ~step->given_scenery;
    for (; colors; colors &= colors - 1) {
        for (int y = 0; y < ARCREAD_SIDE; y++) {
            ground.mask.row[y] =
                before->bare.row[y] & arc_row_of_color(&before->screen, y, arc_first_bit(colors));
        }
        arc_shape_fit(&ground, ARC_WHOLE_SCREEN);
        suspect_parts_of(step, NULL, &ground, regions);
    }
}

/* Returns whether anything new is still unexplained, other than what a move has uncovered. */
static bool settle_round(arc_step *step) {
    int first = step->move_count;
    if (step->candidate_count) {
        arc_choose_moves(step);
        step->indexed = false;
    }
    for (const arc_move *move = &step->moves[first]; move < &step->moves[step->move_count]; move++) {
        if (!move->dropped) {
            arc_add_outline(&step->claimed, move->to.pattern, move->to.place);
            arc_shape_add(&step->vacated, &move->to.suspect->from);
        }
    }
    arc_shape_remove(&step->arrivals, &step->claimed.mask);
    return arc_shape_count_in(&step->arrivals, &step->vacated.mask) < arc_shape_size(&step->arrivals);
}

void arc_find_moves(arc_step *step) {
    enum {
        KNOWN_PIECES,
        OTHER_PIECES,
        REGIONS,
        PATCHES,
        ROUNDS
    };
    step->arrivals = step->changed;
    for (int round = 0; round < ROUNDS && settle_round(step); round++) {
        (round < REGIONS ? suspect_pieces : suspect_parts)(step, round == KNOWN_PIECES || round == REGIONS);
    }
    (void)settle_round(step);
    arc_follow_beneath(step);
}
