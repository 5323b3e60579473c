/* An edge on a lattice of larger cells is cheaper to describe, and an edge off it is dear. The lattice that
 * saves most wins. Only the edges of broad areas and the outlines of pieces count, since pieces have finer
 * detail. */
#include "world/lattice.h"

#include "world/thresholds.h"

/* The length of the edges before each row (axis 0) and before each column (axis 1). */
typedef struct edge_profile {
    int lengths[2][ARCREAD_SIDE];
    int total;
} edge_profile;

typedef struct candidate {
    arc_cell_lattice lattice;
    int percent; /* of the edges that are on it */
    int saving;
} candidate;

/* The pixels that lie in a square of 3 whose middle pixel is in `middles`. A square may hang over the
 * screen's edge by one pixel, so that a margin of 2 counts and a band of 1 does not. */
static void spread(const arc_mask *middles, arc_mask *squares) {
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        squares->row[y] = arc_row_around(middles, y);
    }
}

static uint64_t with_both_neighbours(uint64_t row) {
    return row & (row << 1 | 1) & (row >> 1 | (uint64_t)1 << ARC_LAST_ROW);
}

typedef struct edges {
    arc_mask left, above; /* pixels that differ from the one to the left, and from the one above */
} edges;

/* `plain` is what lies in a square of one colour, and `solid` what lies in a square without background. */
static void find_broad_areas(const edges *all, const arc_mask *figure, arc_mask *plain, arc_mask *solid) {
    arc_mask plain_middles;
    arc_mask solid_middles;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        int up = arc_most(y - 1, 0);
        int down = arc_least(y + 1, ARC_LAST_ROW);
        uint64_t across = all->left.row[up] | all->left.row[y] | all->left.row[down];
        plain_middles.row[y] = ~(across | across >> 1 | all->above.row[y] | arc_row(&all->above, y + 1));
        solid_middles.row[y] = with_both_neighbours(figure->row[up] & figure->row[y] & figure->row[down]);
    }
    spread(&plain_middles, plain);
    spread(&solid_middles, solid);
}

static void keep_outlines(edges *all, const arc_mask *figure, const arc_mask *ignored) {
    arc_mask plain;
    arc_mask solid;
    find_broad_areas(all, figure, &plain, &solid);
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        int up = arc_most(y - 1, 0);
        uint64_t back = ~figure->row[y] & ~ignored->row[y];
        uint64_t back_above = ~figure->row[up] & ~ignored->row[up];
        all->left.row[y] &=
            (plain.row[y] & plain.row[y] << 1) | (solid.row[y] & back << 1) | (back & solid.row[y] << 1);
        all->above.row[y] &=
            (plain.row[y] & plain.row[up]) | (solid.row[y] & back_above) | (back & solid.row[up]);
    }
}

/* A long edge says little more than a short one, and one that frames the whole board says less. */
static int weight_of(int length) {
    return length >= ARCREAD_SIDE - 2 * ARC_RIM ? ARC_FULL_EDGE / 2 : arc_least(length, ARC_FULL_EDGE);
}

/* Edges that cross the screen's rim are left out, since counters and lights lie there. */
static void measure(const edges *all, const arc_mask *ignored, edge_profile *profile) {
    const uint64_t inner = arc_span(ARC_RIM, ARCREAD_SIDE - 2 * ARC_RIM);
    memset(profile, 0, sizeof *profile);
    uint64_t last = 0;
    int repeats = 0;
    for (int y = ARC_RIM; y <= ARCREAD_SIDE - ARC_RIM; y++) {
        uint64_t row = (inner >> y) & 1 ? all->left.row[y] & ~(ignored->row[y] | ignored->row[y] << 1) : 0;
        for (; row != last && repeats && last; last &= last - 1) {
            profile->lengths[1][arc_first_bit(last)] += repeats;
        }
        repeats = row == last ? repeats + 1 : 1;
        last = row;
    }
    for (int at = 1; at < ARCREAD_SIDE; at++) {
        profile->lengths[0][at] =
            weight_of(arc_bit_count(all->above.row[at] & inner & ~ignored->row[at] & ~ignored->row[at - 1]));
        profile->lengths[1][at] = weight_of(profile->lengths[1][at]);
        profile->total += profile->lengths[0][at] + profile->lengths[1][at];
    }
}

/* The length of the edges at the best offset. */
static int best_offset(const int lengths[ARCREAD_SIDE], int cell, int *offset) {
    int best = -1;
    for (int first = 0; first < cell; first++) {
        int sum = 0;
        for (int at = first; at < ARCREAD_SIDE; at += cell) {
            sum += lengths[at];
        }
        if (sum > best) {
            best = sum;
            *offset = first;
        }
    }
    return best;
}

/* In tenths of a bit. */
static int log_of(int cell) {
    static const uint8_t logs[ARC_LARGEST_CELL + 1] = {0,  0,  10, 16, 20, 23, 26, 28, 30, 32, 33, 35, 36,
                                                       37, 38, 39, 40, 41, 42, 42, 43, 44, 45, 45, 46};
    return logs[cell];
}

static candidate try_cell(const edge_profile *profile, int cell) {
    candidate tried = {.lattice.cell = cell};
    int on = best_offset(profile->lengths[0], cell, &tried.lattice.origin.row) +
             best_offset(profile->lengths[1], cell, &tried.lattice.origin.col);
    tried.percent = 100 * on / arc_most(profile->total, 1);
    tried.saving = tried.percent * log_of(cell) - (100 - tried.percent) * ARC_STRAY_EDGE_COST;
    tried.lattice.settled = tried.percent >= (cell > 2 ? ARC_LATTICE_PERCENT : ARC_SURE_LATTICE_PERCENT);
    return tried;
}

/* One lone corner fits cells of any size, so something must be one cell across, along both axes. The
 * screen's own edges count, give or take the pixel that 64 leaves over. */
static bool shows_one_cell(const edge_profile *profile, arc_cell_lattice lattice) {
    bool shows[2] = {false, false};
    for (int axis = 0; axis < 2; axis++) {
        bool last = false;
        for (int at = axis ? lattice.origin.col : lattice.origin.row; at <= ARCREAD_SIDE;
             at += lattice.cell) {
            bool here = !at || at >= ARC_LAST_ROW ||
                        profile->lengths[axis][at] >= arc_least(lattice.cell, ARC_FULL_EDGE) / 2;
            shows[axis] |= here && last;
            last = here;
        }
    }
    return lattice.cell <= ARC_SMALL_CELL ? shows[0] || shows[1] : shows[0] && shows[1];
}

/* `a` has the larger cells. Without proof, a size gives way to one that divides it. */
static bool is_better(const candidate *a, const candidate *b) {
    if (b->lattice.cell > 1 && !a->lattice.settled && a->lattice.cell % b->lattice.cell == 0) {
        return false;
    }
    return !b->lattice.cell ||
           (a->lattice.settled != b->lattice.settled ? a->lattice.settled : a->saving > b->saving);
}

/* A few outlines among many thin things fit some lattice by chance. */
static bool are_telling(const edge_profile *outlines, const edge_profile *details) {
    return outlines->total >= ARC_AMPLE_OUTLINES ||
           100 * outlines->total >= ARC_OUTLINE_PERCENT * details->total;
}

/* Whether its lines are enough to hold the edges that would settle it. */
static bool has_room_for(const edge_profile *profile, int cell) {
    return 100 * 2 * ((ARCREAD_SIDE + cell - 1) / cell) * ARC_FULL_EDGE >=
           ARC_LATTICE_PERCENT * profile->total;
}

/* A size that the sheet lists stands unless the screen is plainly drawn on another. */
static candidate choose(const edge_profile *outlines, const edge_profile *details, unsigned listed) {
    candidate known = {.lattice.cell = listed == 1U << 1};
    candidate other = {0};
    uint64_t hopeless = 0; /* the multiples of sizes that fit too few edges */
    for (int cell = 2; cell <= ARC_LARGEST_CELL; cell++) {
        const edge_profile *profile = cell == 2 ? details : outlines;
        if (!((listed >> cell) & 1) && (((hopeless >> cell) & 1) || !has_room_for(profile, cell))) {
            continue;
        }
        candidate tried = try_cell(profile, cell);
        hopeless |= cell > 2 && !tried.lattice.settled ? arc_every(cell, 0) : 0;
        if ((listed >> cell) & 1) {
            bool allowed = tried.lattice.settled || !(listed & 1U << 1);
            known = allowed && is_better(&tried, &known) ? tried : known;
        } else if (tried.lattice.settled && (cell == 2 || are_telling(outlines, details)) &&
                   is_better(&tried, &other) && shows_one_cell(profile, tried.lattice)) {
            other = tried;
        }
    }
    bool plainly = other.percent >= ARC_SURE_LATTICE_PERCENT && is_better(&other, &known) &&
                   (other.lattice.cell > 2 || known.lattice.cell <= 1);
    return plainly || !listed ? other : known;
}

/* Panels and pieces may lie off the lattice. The walls alone then tell it: the edges between the two
 * commonest colours. */
static arc_cell_lattice find_by_walls(const arc_canvas *canvas, edges *outlines, const arc_mask *ignored,
                                      int background) {
    arc_shape screen = {.box = ARC_WHOLE_SCREEN};
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        screen.mask.row[y] = ~arc_row_of_color(canvas, y, background);
    }
    arc_color_set colors = 1U << background | 1U << arc_shape_main_color(&screen, canvas);
    uint64_t above = 0;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        uint64_t row = arc_row_of_colors(canvas, y, colors);
        outlines->left.row[y] &= row & row << 1;
        outlines->above.row[y] &= row & above;
        above = row;
    }
    edge_profile walls;
    edge_profile none = {0};
    measure(outlines, ignored, &walls);
    candidate best = choose(&walls, &none, 0);
    return walls.total >= ARC_LEAST_WALL_EDGES ? best.lattice : ARC_NO_LATTICE;
}

arc_cell_lattice arc_find_cell_lattice(const arc_canvas *canvas, const arc_mask *ignored, int background,
                                       arc_color_set grain, const arc_sheet_head *head) {
    arc_canvas smooth;
    if (grain) {
        smooth = *canvas;
        for (int y = 0; y < ARCREAD_SIDE; y++) {
            arc_paint_row(&smooth, y, arc_row_of_colors(canvas, y, grain), background);
        }
        canvas = &smooth;
    }
    edges all;
    arc_mask figure;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        all.left.row[y] = arc_row_edges(canvas, y);
        all.above.row[y] = y ? arc_row_changes(canvas, y) : 0;
        figure.row[y] = ~arc_row_of_color(canvas, y, background) & ~ignored->row[y];
    }
    edge_profile details;
    edge_profile outlines;
    measure(&all, ignored, &details);
    keep_outlines(&all, &figure, ignored);
    measure(&all, ignored, &outlines);
    arc_cell_lattice lattice = choose(&outlines, &details, head ? head->cells : 0).lattice;
    if (!lattice.settled && !(head && head->cells)) {
        lattice = find_by_walls(canvas, &all, ignored, background);
    }
    lattice.cell = arc_most(lattice.cell, 1);
    if (!lattice.settled && head && head->has_origin) {
        lattice.origin = (arcread_cell){head->origin.row % lattice.cell, head->origin.col % lattice.cell};
    }
    return lattice;
}
