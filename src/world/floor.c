#include "world/floor.h"

#include "world/thresholds.h"

void arc_count_ground(const arc_layout *layout, const arc_shape *pixels, int counts[ARCREAD_COLORS]) {
    arc_shape_count_colors(pixels, &layout->screen, counts);
    for (arc_color_set grain = layout->grain; grain; grain &= grain - 1) {
        counts[layout->background] += counts[arc_first_bit(grain)];
        counts[arc_first_bit(grain)] = 0;
    }
}

uint64_t arc_chequer_row(arc_cell_lattice lattice, int y, int parity) {
    int cell = lattice.cell;
    int row = (y + cell - lattice.origin.row) / cell;
    uint64_t pixels = 0;
    for (int x = lattice.origin.col - ((row + parity) % 2) * cell; x < ARCREAD_SIDE; x += 2 * cell) {
        pixels |= arc_span(x, cell);
    }
    return pixels;
}

/* Leaves out what is covered, and the counters and lights at the rim. */
static void count_in_view(const arc_layout *layout, arc_shape *pixels, int counts[ARCREAD_COLORS]) {
    pixels->box = ARC_WITHIN_RIM;
    ARC_EACH_ROW(y, pixels->box) {
        pixels->mask.row[y] &= ~layout->covered.row[y] & arc_span(pixels->box.x, pixels->box.width);
    }
    arc_count_ground(layout, pixels, counts);
}

/* It need not be the background, which may be the walls. */
static int find_color_beside_pieces(const arc_layout *layout) {
    arc_shape beside;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        beside.mask.row[y] = arc_row_beside(&layout->covered, y);
    }
    int counts[ARCREAD_COLORS];
    count_in_view(layout, &beside, counts);
    counts[layout->background]++;
    return arc_commonest_color(counts);
}

static void find_partner(const arc_layout *layout, arc_floor *floor) {
    int counts[2][ARCREAD_COLORS];
    arc_shape cells[2];
    uint64_t even = arc_chequer_row(layout->lattice, 0, 0);
    uint64_t lines = arc_every(layout->lattice.cell, layout->lattice.origin.row);
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        even = y && (lines >> y) & 1 ? ~even : even;
        cells[0].mask.row[y] = even;
        cells[1].mask.row[y] = ~even;
    }
    count_in_view(layout, &cells[0], counts[0]);
    count_in_view(layout, &cells[1], counts[1]);
    floor->parity = counts[1][floor->color] > counts[0][floor->color];
    const int *own = counts[floor->parity];
    const int *other = counts[!floor->parity];
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        int in_place = own[floor->color] + other[color];
        int all = in_place + other[floor->color] + own[color];
        if (100 * in_place >= ARC_CHEQUER_PERCENT * all && 2 * other[color] > own[floor->color]) {
            floor->partner = color;
        }
    }
}

arc_floor arc_find_floor(const arc_layout *layout) {
    arc_floor floor = {find_color_beside_pieces(layout), ARC_CLEAR, 0};
    if (layout->lattice.cell > 1) {
        find_partner(layout, &floor);
    }
    return floor;
}
