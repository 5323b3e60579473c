#include "scene/lattice.h"

/* How far the share of edges on the lattice must be above chance, in percent of the most that it could be. */
enum {
    CONVINCING = 80,
    PLAUSIBLE = 40,
    LARGER_CELL_BONUS = 1, /* for each pixel: edges that fit cells of 6 fit cells of 3 as well */
    LEAST_LINES = 3        /* one lone box fits some lattice, whatever it is */
};

/* The length of the edges before each row and before each column. */
typedef struct edge_profile {
    int lengths[2][ARCREAD_SIDE];
    int total;
} edge_profile;

static void measure_edges(const arc_canvas *canvas, const arc_mask *ignored, edge_profile *profile) {
    memset(profile, 0, sizeof *profile);
    uint64_t last = 0;
    int repeats = 0;
    for (int y = 0; y <= ARCREAD_SIDE; y++) {
        uint64_t edges = y < ARCREAD_SIDE ? arc_row_edges(canvas, y) & ~arc_widened(ignored->row[y]) : 0;
        for (; edges != last && repeats && last; last &= last - 1) {
            profile->lengths[1][arc_first_bit(last)] += repeats;
        }
        repeats = edges == last ? repeats + 1 : 1;
        last = edges;
    }
    for (int y = 1; y < ARCREAD_SIDE; y++) {
        profile->lengths[0][y] =
            arc_bit_count(arc_row_changes(canvas, y) & ~ignored->row[y] & ~ignored->row[y - 1]);
    }
    for (int at = 0; at < ARCREAD_SIDE; at++) {
        profile->total += profile->lengths[0][at] + profile->lengths[1][at];
    }
}

/* The length of the edges at the best offset. Adds to `lines` how many lattice lines have any. */
static int best_offset(const int lengths[ARCREAD_SIDE], int cell, int *offset, int *lines) {
    int best = -1;
    int best_lines = 0;
    for (int first = 0; first < cell; first++) {
        int sum = 0;
        int used = 0;
        for (int at = first; at < ARCREAD_SIDE; at += cell) {
            sum += lengths[at];
            used += lengths[at] != 0;
        }
        if (sum > best) {
            best = sum;
            best_lines = used;
            *offset = first;
        }
    }
    *lines = arc_most(*lines, best_lines);
    return best;
}

arc_cell_lattice arc_find_cell_lattice(const arc_canvas *canvas, const arc_mask *ignored, unsigned likely) {
    edge_profile profile;
    measure_edges(canvas, ignored, &profile);
    arc_cell_lattice best = {0};
    int best_score = 0;
    for (int cell = 2; profile.total && cell <= ARC_LARGEST_CELL; cell++) {
        arc_cell_lattice lattice = {.cell = cell};
        int lines = 0;
        int on = best_offset(profile.lengths[0], cell, &lattice.origin.row, &lines) +
                 best_offset(profile.lengths[1], cell, &lattice.origin.col, &lines);
        int fit = 100 * (on * cell - profile.total) / (profile.total * (cell - 1));
        int margin = fit - ((likely >> cell) & 1 ? PLAUSIBLE : CONVINCING);
        int score = margin + cell * LARGER_CELL_BONUS;
        if (margin >= 0 && lines >= LEAST_LINES && score > best_score) {
            best = lattice;
            best_score = score;
        }
    }
    return best;
}
