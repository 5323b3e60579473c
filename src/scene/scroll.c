/* Plain areas agree at any shift, so only the edges between colours are compared. */
#include "scene/scroll.h"

enum {
    LEAST_CHANGED = 160, /* pixels */
    LEAST_SPREAD = 32,   /* the longer side of the box around them */
    LONGEST_SCROLL = 48,
    LONGEST_SLANT = 8, /* along each axis, for a scroll along both */
    SAMPLED_ROWS = 8,  /* shifts are ranked on the busiest row of each of so many stripes */
    HOPELESS_MISSES = 12,
    LEAST_EDGES = 192,   /* pixels; with fewer, it is a few pieces that move alike */
    DISTURBED_SHARE = 8, /* a scroll disturbs at least this fraction of all edges */
    FEW_MISSES_SHARE = 7 /* as many as what the view follows may cause */
};

typedef struct views {
    const arc_canvas *before, *after;
    const arc_mask *ignored;
    uint64_t sampled; /* a bit for each row */
    arc_mask edges;   /* the pixels of `after` on either side of an edge */
} views;

/* How many edge pixels were on the screen before the shift, and how many of those looked the same. */
typedef struct agreement {
    int tried, agreed;
} agreement;

static bool is_hopeless(agreement so_far) {
    return so_far.tried - so_far.agreed > HOPELESS_MISSES + so_far.agreed / 2;
}

static agreement compare(const views *v, arcread_shift by, uint64_t rows) {
    agreement result = {0};
    bool ranking = rows != UINT64_MAX;
    for (rows &= arc_span(by.dy, ARCREAD_SIDE); rows && !(ranking && is_hopeless(result)); rows &= rows - 1) {
        int y = arc_first_bit(rows);
        uint64_t tried = v->edges.row[y] & arc_shifted(~v->ignored->row[y - by.dy], by.dx);
        uint64_t differs = 0;
        for (int p = 0; p < ARC_PLANES; p++) {
            differs |= v->after->plane[p].row[y] ^ arc_shifted(v->before->plane[p].row[y - by.dy], by.dx);
        }
        result.tried += arc_bit_count(tried);
        result.agreed += arc_bit_count(tried & ~differs);
    }
    return result;
}

static int score_of(agreement a) {
    enum {
        MISS_PENALTY = 3
    };
    return a.agreed - MISS_PENALTY * (a.tried - a.agreed);
}

static void consider(const views *v, arcread_shift by, arcread_shift *best, int *best_score) {
    int score = score_of(compare(v, by, v->sampled));
    if (score > *best_score) {
        *best = by;
        *best_score = score;
    }
}

static void find_edges(views *v) {
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        uint64_t upright = arc_row_edges(v->after, y);
        uint64_t level = (y ? arc_row_changes(v->after, y) : 0) |
                         (y < ARC_LAST_ROW ? arc_row_changes(v->after, y + 1) : 0);
        v->edges.row[y] = (upright | upright >> 1 | level) & ~arc_row_beside(v->ignored, y);
    }
}

static void sample_rows(views *v) {
    const int stripe = ARCREAD_SIDE / SAMPLED_ROWS;
    for (int top = 0; top < ARCREAD_SIDE; top += stripe) {
        int busiest = top;
        for (int y = top + 1; y < top + stripe; y++) {
            busiest = arc_bit_count(v->edges.row[y]) > arc_bit_count(v->edges.row[busiest]) ? y : busiest;
        }
        v->sampled |= (uint64_t)1 << busiest;
    }
}

/* The shift must miss a third as often as standing still does, or half as often if it misses little. */
static bool is_convincing(agreement moved, agreement still) {
    int misses = moved.tried - moved.agreed;
    int gain = FEW_MISSES_SHARE * misses < moved.tried ? 2 : 3;
    return moved.agreed >= LEAST_EDGES &&
           gain * misses * still.tried < (still.tried - still.agreed) * moved.tried;
}

arcread_shift arc_find_scroll(const arc_canvas *before, const arc_canvas *after, const arc_shape *changed,
                              const arc_mask *ignored) {
    arcread_shift best = {0};
    if (arc_box_length(changed->box) < LEAST_SPREAD || arc_shape_size(changed) < LEAST_CHANGED) {
        return best;
    }
    views v = {.before = before, .after = after, .ignored = ignored};
    find_edges(&v);
    agreement still = compare(&v, best, UINT64_MAX);
    /* A scroll disturbs a good share of all edges; one large piece disturbs only its own. */
    if (still.tried < LEAST_EDGES || DISTURBED_SHARE * (still.tried - still.agreed) < still.tried) {
        return best;
    }
    sample_rows(&v);
    int best_score = arc_most(0, score_of(compare(&v, best, v.sampled)));
    for (int distance = 1; distance <= LONGEST_SCROLL; distance++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            consider(&v, (arcread_shift){sign * distance, 0}, &best, &best_score);
            consider(&v, (arcread_shift){0, sign * distance}, &best, &best_score);
            for (int side = -1; distance <= LONGEST_SLANT && side <= 1; side += 2) {
                consider(&v, (arcread_shift){sign * distance, side * distance}, &best, &best_score);
            }
        }
    }
    return is_convincing(compare(&v, best, UINT64_MAX), still) ? best : (arcread_shift){0};
}
