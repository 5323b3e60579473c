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

/* At each corner's position, this has the votes for the place that would put the anchor there. */
static uint8_t *ballot_of(arc_corner_index *index, arc_corner anchor) {
    return &index->votes[VOTE_ORIGIN - anchor.y * ARC_VOTE_SIDE - anchor.x];
}

static int vote(arc_corner_index *index, const arc_corner *anchors, int anchor_count, int least_votes,
                arc_place places[ARC_MAX_PLACES]) {
    int best = 0;
    for (const arc_corner *anchor = anchors; anchor < anchors + anchor_count; anchor++) {
        uint8_t *votes = ballot_of(index, *anchor);
        for (const uint16_t *at = index->corners[anchor->class], *end = at + index->counts[anchor->class];
             at < end; at++) {
            best = arc_most(best, ++votes[*at]);
        }
    }
    int needed = arc_most(least_votes, (best + 1) / 2);
    int count = 0;
    for (const arc_corner *anchor = anchors; anchor < anchors + anchor_count; anchor++) {
        uint8_t *votes = ballot_of(index, *anchor);
        for (const uint16_t *at = index->corners[anchor->class], *end = at + index->counts[anchor->class];
             at < end; at++) {
            if (votes[*at] >= needed && count < ARC_MAX_PLACES) {
                places[count++] =
                    (arc_place){*at / ARC_VOTE_SIDE - anchor->y, *at % ARC_VOTE_SIDE - anchor->x};
            }
            votes[*at] = 0;
        }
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
        int fewest = INT16_MAX;
        for (int end = (stretch + 1) * pattern->anchor_count / stretches; n < end; n++) {
            int class = pattern->anchors[n].class;
            int others = index->counts[class] +
                         (arc_has_color(shunned, class / ARC_CORNER_SIDES) ? ARC_CORNERS_PER_CLASS : 0);
            if (index->counts[class] && others < fewest) {
                fewest = others;
                voters[count] = pattern->anchors[n];
            }
        }
        count += fewest != INT16_MAX;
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
