#include "screen/lattice.h"

enum {
    FITTING_ROUNDS = 2
};

/* Grid lines, text and noise are all strokes, so they count for less than a change of colour. */
static const float stroke_weight = 0.2F;
/* The picture's border may be a screen's side, but is weaker evidence than an edge that can be seen,
 * especially where the screen does not reach the facing border too. */
static const float border_weight = 0.8F;
static const float lone_border_weight = 0.5F;
/* Most screens are square, and most stretched candidates are a screen with some of its frame. */
static const float stretched_weight = 0.5F;
static const float same_place = 0.25F;

static void add_mark(arc_profile *profile, int *latest, struct arc_mark mark) {
    if (mark.weight <= 0) {
        return;
    }
    if (*latest >= 0 && fabsf(profile->marks[*latest].at - mark.at) <= same_place) {
        struct arc_mark *sum = &profile->marks[*latest];
        sum->weight += mark.weight;
        sum->at += (mark.at - sum->at) * mark.weight / sum->weight;
    } else if (profile->count < ARC_MAX_MARKS) {
        *latest = profile->count;
        profile->marks[profile->count++] = mark;
    }
}

void arc_profile_gather(arc_profile *profile, const arc_edges *edges, int axis, arc_extent within,
                        arc_extent strip) {
    profile->count = 0;
    int latest_step = -1;
    int latest_stroke = -1;
    arc_edge_range range = arc_edges_at(edges, axis, within);
    for (ptrdiff_t n = 0; n < range.end - range.begin; n += ARC_EDGE_BATCH) {
        for (uint64_t left = arc_edges_through(range.begin + n, range.end, strip); left; left &= left - 1) {
            const arc_edge *edge = range.begin + n + __builtin_ctzll(left);
            float length = arc_overlap(edge->reach, strip);
            add_mark(profile, &latest_step, (struct arc_mark){edge->at, length * edge->step, false});
            add_mark(profile, &latest_stroke,
                     (struct arc_mark){edge->middle, length * edge->stroke * stroke_weight, true});
        }
    }
}

/* How far, in cells, a mark at `cell` is past the nearest place where it belongs. A step belongs between
 * cells. A stroke may also run through their middles: it is a plot's grid line, or itself one small cell. */
static float miss(float cell, bool stroke) {
    float periods = stroke ? 2 * cell : cell;
    float nearest = (float)(int)(periods + ARCREAD_SIDE + 0.5F) - ARCREAD_SIDE;
    return (periods - nearest) * (stroke ? 0.5F : 1);
}

/* Like a cosine: 1 where the mark belongs, -1 half way to the next such place, 0 on average. */
static float harmony(float cell, bool stroke) {
    float t = fabsf(miss(cell, stroke)) * (stroke ? 4 : 2);
    return 1 - 2 * t * t * (3 - 2 * t);
}

typedef struct tally {
    float harmony, weight;
    int count;
} tally;

/* Of the marks from `margin` cells inside the span. */
static tally tally_marks(const arc_profile *profile, arc_extent span, float margin) {
    tally sum = {0};
    float cells_per_pixel = 1 / arc_pitch(span);
    for (const struct arc_mark *mark = profile->marks; mark < profile->marks + profile->count; mark++) {
        float cell = (mark->at - span.from) * cells_per_pixel;
        if (cell > ARCREAD_SIDE + ARC_MAX_NUDGE + 1) {
            break;
        }
        if (cell >= margin && cell <= ARCREAD_SIDE - margin) {
            sum.harmony += mark->weight * harmony(cell, mark->stroke);
            sum.weight += mark->weight;
            sum.count++;
        }
    }
    return sum;
}

float arc_profile_harmony(const arc_profile *profile, arc_extent span) {
    return tally_marks(profile, span, 0.5F).harmony;
}

/* Edges fall on whole pixels, so small cells cannot agree as well as large ones. */
static float least_agreement(float pitch) {
    return pitch < 4.5F ? 0.3F : 0.45F;
}

bool arc_profile_suggests(const arc_profile *profile, arc_extent span) {
    for (int inset = 0; inset <= ARC_MAX_NUDGE; inset++) {
        tally sum = tally_marks(profile, (arc_extent){span.from + inset, span.to - inset}, 0.5F);
        if (sum.count < ARC_MIN_LINES / 2) {
            return false;
        }
        if (sum.harmony > least_agreement(arc_pitch(span)) * sum.weight) {
            return true;
        }
    }
    return false;
}

bool arc_candidate_agrees(const arc_candidate *candidate) {
    return candidate->agreement >= least_agreement(arc_least_pitch(&candidate->area));
}

typedef struct side_evidence {
    float seen; /* the share of the side that edges show */
    bool on_border;
} side_evidence;

static side_evidence look_at_side(const arc_edges *edges, int axis, float at, float pitch, arc_extent side) {
    float slack = arc_least(arc_most(0.3F * pitch, 0.6F), 2 * ARC_MAX_NUDGE);
    arc_edge_range range = arc_edges_at(edges, axis, (arc_extent){at - slack, at + slack});
    side_evidence found = {0};
    for (const arc_edge *edge = range.begin; edge < range.end; edge++) {
        /* A thin frame has two edges. */
        float clarity = edge->step > edge->stroke ? 1 : edge->stroke / 2;
        found.seen += arc_overlap(edge->reach, side) * clarity / arc_length(side);
        found.on_border |= edge->bounding;
    }
    return found;
}

float arc_outline(const arc_edges *edges, const arc_area *area) {
    float seen = 0;
    for (int axis = 0; axis < ARC_AXES; axis++) {
        arc_extent span = area->along[axis];
        arc_extent side = area->along[arc_other_axis(axis)];
        side_evidence first = look_at_side(edges, axis, span.from, arc_pitch(span), side);
        side_evidence last = look_at_side(edges, axis, span.to, arc_pitch(span), side);
        float border = first.on_border && last.on_border ? border_weight : lone_border_weight;
        seen += arc_least(1, first.seen + border * first.on_border) +
                arc_least(1, last.seen + border * last.on_border);
    }
    return seen / 4;
}

float arc_side_seen(const arc_edges *edges, const arc_area *area, int axis, int end) {
    arc_extent span = area->along[axis];
    return look_at_side(edges, axis, end ? span.to : span.from, arc_pitch(span),
                        area->along[arc_other_axis(axis)])
        .seen;
}

static int count_lines(const arc_profile *profile, arc_extent span) {
    uint64_t lines = 0;
    float pitch = arc_pitch(span);
    for (const struct arc_mark *mark = profile->marks; mark < profile->marks + profile->count; mark++) {
        float cell = (mark->at - span.from) / pitch;
        if (cell > 0.5F && cell < ARCREAD_SIDE - 0.5F && mark->weight >= pitch / 2 &&
            harmony(cell, mark->stroke) > 0) {
            lines |= (uint64_t)1 << lroundf(cell);
        }
    }
    return __builtin_popcountll(lines);
}

static void gather_around(arc_profile *profile, const arc_edges *edges, const arc_area *area, int axis) {
    arc_extent span = area->along[axis];
    float margin = arc_pitch(span) / 2 + ARC_MAX_NUDGE;
    arc_profile_gather(profile, edges, axis, (arc_extent){span.from - margin, span.to + margin},
                       area->along[arc_other_axis(axis)]);
}

arc_candidate arc_assess_area(const arc_edges *edges, const arc_area *area) {
    arc_candidate candidate = {.area = *area, .agreement = 1, .outline = arc_outline(edges, area)};
    float explained = 0;
    for (int axis = 0; axis < ARC_AXES; axis++) {
        arc_profile profile;
        gather_around(&profile, edges, area, axis);
        tally inside = tally_marks(&profile, area->along[axis], 0.5F);
        if (inside.weight > 0) {
            candidate.agreement = arc_least(candidate.agreement, inside.harmony / inside.weight);
        }
        candidate.lines += count_lines(&profile, area->along[axis]);
        explained += tally_marks(&profile, area->along[axis], -0.5F).harmony;
    }
    /* Any sharp picture agrees with cells of one pixel, and a few lines agree with some size or other. */
    float proof = 1.1F - 1 / arc_most(1, arc_least_pitch(area));
    proof *= candidate.lines / (candidate.lines + (float)ARC_CONVINCING_LINES);
    float fit = arc_most(0, candidate.agreement) * (0.5F + candidate.outline);
    candidate.merit = arc_most(0, explained) * proof * fit * fit;
    if (!arc_is_square(area)) {
        candidate.merit *= stretched_weight;
    }
    return candidate;
}

/* Tries each end a pixel or two either way. A move must pay for itself. */
static arc_extent nudge(const arc_profile *profile, arc_extent span) {
    const float cost_of_a_pixel = 0.02F;
    arc_extent best = span;
    float most = 0;
    for (int from = -ARC_MAX_NUDGE; from <= ARC_MAX_NUDGE; from++) {
        for (int to = -ARC_MAX_NUDGE; to <= ARC_MAX_NUDGE; to++) {
            arc_extent tried = {span.from + from, span.to + to};
            float worth = tally_marks(profile, tried, -0.5F).harmony *
                          (1 - cost_of_a_pixel * (fabsf((float)from) + fabsf((float)to)));
            if (worth > most && arc_length(tried) > ARCREAD_SIDE - 1) {
                most = worth;
                best = tried;
            }
        }
    }
    return best;
}

/* Least squares over the marks that agree, with a slight pull toward where the ends are now. */
static arc_extent fit_ends(const arc_profile *profile, arc_extent span) {
    float pitch = arc_pitch(span);
    float from_from = 0;
    float from_to = 0;
    float to_to = 0;
    float from_miss = 0;
    float to_miss = 0;
    for (const struct arc_mark *mark = profile->marks; mark < profile->marks + profile->count; mark++) {
        float cell = (mark->at - span.from) / pitch;
        if (cell > -0.5F && cell < ARCREAD_SIDE + 0.5F) {
            float weight = sqrtf(mark->weight) * (1 + harmony(cell, mark->stroke));
            float to = cell / ARCREAD_SIDE;
            float off = miss(cell, mark->stroke) * pitch;
            from_from += weight * (1 - to) * (1 - to);
            from_to += weight * (1 - to) * to;
            to_to += weight * to * to;
            from_miss += weight * (1 - to) * off;
            to_miss += weight * to * off;
        }
    }
    float pull = 1 + (from_from + to_to) / 50;
    from_from += pull;
    to_to += pull;
    float determinant = from_from * to_to - from_to * from_to;
    return (arc_extent){span.from + (from_miss * to_to - to_miss * from_to) / determinant,
                        span.to + (to_miss * from_from - from_miss * from_to) / determinant};
}

static arc_extent settle_span(const arc_edges *edges, const arc_area *area, int axis, bool rough) {
    arc_extent span = area->along[axis];
    if (arc_length(span) < ARCREAD_SIDE + 1) {
        return (arc_extent){roundf(span.from), roundf(span.from) + ARCREAD_SIDE};
    }
    if (arc_pitch(span) < 1.5F) {
        return span;
    }
    arc_profile profile;
    gather_around(&profile, edges, area, axis);
    span = rough ? nudge(&profile, span) : span;
    for (int round = 0; round < FITTING_ROUNDS; round++) {
        span = fit_ends(&profile, span);
    }
    return span;
}

/* Where a screen's edges huddle together along one axis, the other axis knows the size of a cell better. */
static arc_candidate try_as_square(const arc_edges *edges, arc_candidate start) {
    arc_candidate best = start;
    for (int axis = 0; axis < ARC_AXES; axis++) {
        arc_area area = start.area;
        arc_extent *span = &area.along[axis];
        float growth = arc_length(area.along[arc_other_axis(axis)]) - arc_length(*span);
        if (fabsf(growth) > 1 && fabsf(growth) < 0.75F * arc_pitch(*span)) {
            *span = (arc_extent){span->from - growth / 2, span->to + growth / 2};
            *span = settle_span(edges, &area, axis, false);
            arc_candidate square = arc_assess_area(edges, &area);
            best = square.merit > best.merit ? square : best;
        }
    }
    return best;
}

arc_candidate arc_settle_area(const arc_edges *edges, const arc_area *rough) {
    arc_area area = {{settle_span(edges, rough, ARC_X, true), settle_span(edges, rough, ARC_Y, true)}};
    arc_candidate candidate = arc_assess_area(edges, &area);
    return arc_candidate_agrees(&candidate) ? try_as_square(edges, candidate) : candidate;
}
