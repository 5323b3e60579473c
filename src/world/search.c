#include "world/search.h"

enum {
    FEW_VOTERS = 6,
    /* Added to a vote's position, so that places above and to the left of the screen have one too. */
    VOTE_ORIGIN = ARCREAD_SIDE * ARC_VOTE_SIDE + ARCREAD_SIDE
};

static void index_row(arc_corner_index *index, const arc_pattern_row *row, int y,
                      const uint64_t corners[ARC_CORNER_SIDES]) {
    for (uint64_t rest = corners[0] | corners[1] | corners[2] | corners[3]; rest;) {
        int color = arc_pattern_row_at(row, arc_first_bit(rest)) & (ARCREAD_COLORS - 1);
        uint64_t pixels = arc_pattern_row_of_color(row, color);
        rest &= ~pixels;
        index->colors |= 1U << color;
        for (int side = 0; side < ARC_CORNER_SIDES; side++) {
            int class = color * ARC_CORNER_SIDES + side;
            for (uint64_t left = corners[side] & pixels; left && index->counts[class] < ARC_CORNERS_PER_CLASS;
                 left &= left - 1) {
                index->corners[class][index->counts[class]++] =
                    (uint16_t)(y * ARC_VOTE_SIDE + arc_first_bit(left));
            }
        }
    }
}

void arc_index_corners(arc_corner_index *index, const arc_shape *area, const arc_canvas *canvas) {
    memset(index->counts, 0, sizeof index->counts);
    index->colors = 0;
    uint64_t upwards = 0;
    ARC_EACH_ROW(y, area->box) {
        arc_pattern_row row = {.mask = area->mask.row[y]};
        uint64_t downwards = row.mask & arc_row(&area->mask, y + 1);
        downwards &= downwards ? ~arc_row_changes(canvas, y + 1) : 0;
        if (row.mask & ~(upwards & downwards)) {
            uint64_t corners[ARC_CORNER_SIDES];
            for (int p = 0; p < ARC_PLANES; p++) {
                row.plane[p] = canvas->plane[p].row[y];
            }
            arc_find_corners(&row, upwards, downwards, corners);
            index_row(index, &row, y, corners);
        }
        upwards = downwards;
    }
}

/* Votes are counted from the highest count of the last ballot, so they seldom have to be cleared. */
static int vote(arc_corner_index *index, const arc_corner *anchors, int anchor_count, int least_votes,
                arc_place places[ARC_MAX_PLACES]) {
    if (index->highest > UINT8_MAX - ARC_MAX_ANCHORS) {
        memset(index->votes, 0, sizeof index->votes);
        index->highest = 0;
    }
    uint16_t likely[ARC_MAX_ANCHORS * ARC_CORNERS_PER_CLASS + 1];
    int likely_count = 0;
    const int none = index->highest;
    int best = none;
    for (const arc_corner *anchor = anchors; anchor < anchors + anchor_count; anchor++) {
        const uint16_t *corners = index->corners[anchor->class];
        int offset = VOTE_ORIGIN - anchor->y * ARC_VOTE_SIDE - anchor->x;
        for (int n = 0, end = index->counts[anchor->class]; n < end; n++) {
            int at = corners[n] + offset;
            int votes = arc_most(index->votes[at], none) + 1;
            index->votes[at] = (uint8_t)votes;
            best = arc_most(best, votes);
            likely[likely_count] = (uint16_t)at;
            likely_count += votes == none + least_votes;
        }
    }
    index->highest = best;
    int count = 0;
    for (int n = 0; n < likely_count && count < ARC_MAX_PLACES; n++) {
        places[count] =
            (arc_place){likely[n] / ARC_VOTE_SIDE - ARCREAD_SIDE, likely[n] % ARC_VOTE_SIDE - ARCREAD_SIDE};
        count += 2 * (index->votes[likely[n]] - none) >= best - none;
    }
    return count;
}

int arc_propose_places(arc_corner_index *index, const arc_pattern *pattern, int least_votes,
                       arc_place places[ARC_MAX_PLACES]) {
    int possible = 0;
    for (int n = 0; n < pattern->anchor_count; n++) {
        possible += index->counts[pattern->anchors[n].class] != 0;
    }
    return possible < least_votes ? 0
                                  : vote(index, pattern->anchors, pattern->anchor_count, least_votes, places);
}

/* The anchors are in reading order, so one from each stretch of them spreads the voters over the pattern. */
int arc_propose_few_places(arc_corner_index *index, const arc_pattern *pattern, arc_color_set shunned,
                           arc_place places[ARC_MAX_PLACES]) {
    arc_corner voters[FEW_VOTERS];
    int count = 0;
    int stretches = arc_least(FEW_VOTERS, pattern->anchor_count);
    for (int stretch = 0, n = 0; stretch < stretches; stretch++) {
        int best = INT32_MAX; /* its rivals, and then its number */
        for (int end = arc_most(n + 1, (stretch + 1) * pattern->anchor_count / FEW_VOTERS); n < end; n++) {
            int class = pattern->anchors[n].class;
            int rivals = index->counts[class] +
                         arc_has_color(shunned, class / ARC_CORNER_SIDES) * ARC_CORNERS_PER_CLASS;
            best = arc_least(best, index->counts[class] ? rivals << 8 | n : INT32_MAX);
        }
        voters[count] = pattern->anchors[best == INT32_MAX ? 0 : best & UINT8_MAX];
        count += best != INT32_MAX;
    }
    int needed = (stretches + 1) / 2;
    return count < needed ? 0 : vote(index, voters, count, needed, places);
}

void arc_matching_pixels(const arc_pattern *pattern, arc_place place, const arc_canvas *canvas,
                         arc_shape *matching) {
    arcread_box box = arc_box_overlap(arc_pattern_box(pattern, place.y, place.x), ARC_WHOLE_SCREEN);
    arc_shape_clear(matching);
    ARC_EACH_ROW(y, box) {
        matching->mask.row[y] = arc_pattern_row_matches(&pattern->rows[y - place.y], canvas, y, place.x);
    }
    arc_shape_fit(matching, box);
}

void arc_add_outline(arc_shape *shape, const arc_pattern *pattern, arc_place place) {
    arcread_box box = arc_box_overlap(arc_pattern_box(pattern, place.y, place.x), ARC_WHOLE_SCREEN);
    ARC_EACH_ROW(y, box) {
        shape->mask.row[y] |= arc_shifted(pattern->rows[y - place.y].mask, place.x);
    }
    shape->box = arc_box_union(shape->box, box);
}

bool arc_matches_wholly(const arc_pattern *pattern, arc_place place, const arc_canvas *canvas) {
    if (!arc_box_holds(ARC_WHOLE_SCREEN, arc_pattern_box(pattern, place.y, place.x))) {
        return false;
    }
    for (int n = 0; n < pattern->height; n++) {
        const arc_pattern_row *row = &pattern->rows[n];
        if (arc_pattern_row_matches(row, canvas, place.y + n, place.x) != row->mask << place.x) {
            return false;
        }
    }
    return true;
}

void arc_spill(const arc_shape *shape, const arc_canvas *canvas, arc_shape *spill) {
    arcread_box around = arc_box_grown(shape->box, 1);
    arc_shape_clear(spill);
    ARC_EACH_ROW(y, around) {
        const arc_mask *own = &shape->mask;
        spill->mask.row[y] =
            arc_row_spill(canvas, y, arc_row(own, y - 1), own->row[y], arc_row(own, y + 1)) & ~own->row[y];
    }
    arc_shape_fit(spill, around);
}

int arc_count_spill(const arc_pattern *pattern, arc_place place, const arc_canvas *canvas,
                    const arc_mask *within) {
    arcread_box box = arc_box_overlap(arc_pattern_box(pattern, place.y, place.x), ARC_WHOLE_SCREEN);
    int count = 0;
    uint64_t above = 0;
    uint64_t row = 0;
    for (int y = box.y - 1; y <= arc_box_bottom(box); y++) {
        bool more = y + 1 < arc_box_bottom(box);
        uint64_t below =
            more ? arc_pattern_row_matches(&pattern->rows[y + 1 - place.y], canvas, y + 1, place.x) : 0;
        uint64_t beside = arc_row(within, y) & ~row & (arc_widened(row) | above | below);
        count += beside ? arc_bit_count(arc_row_spill(canvas, y, above, row, below) & beside) : 0;
        above = row;
        row = below;
    }
    return count;
}
