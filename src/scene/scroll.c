/* Plain areas agree at any shift, so only the edges between colours are compared. */
#include "scene/scroll.h"

#include "scene/thresholds.h"

typedef struct views {
    const arc_canvas *before, *after;
    const arc_mask *ignored;
    uint64_t sampled; /* a bit for each row */
    arc_mask edges;   /* the pixels of `after` on either side of an edge */
    arcread_shift best;
    int best_score;
} views;

/* How many edge pixels were on the screen before the shift, and how many of those looked the same. */
typedef struct agreement {
    int tried, agreed;
} agreement;

static bool is_hopeless(agreement so_far) {
    return so_far.tried - so_far.agreed > ARC_HOPELESS_MISSES + so_far.agreed / 2;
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
    return a.agreed - ARC_MISS_PENALTY * (a.tried - a.agreed);
}

static void consider(views *v, arcread_shift by) {
    int score = score_of(compare(v, by, v->sampled));
    if (score > v->best_score) {
        v->best = by;
        v->best_score = score;
    }
}

static void consider_usual_shifts(views *v) {
    for (int distance = 1; distance <= ARC_LONGEST_SCROLL; distance++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            consider(v, (arcread_shift){sign * distance, 0});
            consider(v, (arcread_shift){0, sign * distance});
            for (int side = -1; distance <= ARC_SHORT_SLANT && side <= 1; side += 2) {
                consider(v, (arcread_shift){sign * distance, side * distance});
            }
        }
    }
}

static void consider_all_shifts(views *v) {
    for (int dy = -ARC_LONGEST_SCROLL; dy <= ARC_LONGEST_SCROLL; dy++) {
        for (int dx = -ARC_LONGEST_SCROLL; dx <= ARC_LONGEST_SCROLL; dx++) {
            consider(v, (arcread_shift){dy, dx});
        }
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

/* Where nothing has changed, a texture agrees with every shift by its own period. */
static void sample_rows(views *v, const arc_shape *changed) {
    for (int n = 0; n < ARC_SAMPLED_ROWS; n++) {
        int busiest = 0;
        int most = 0;
        for (int y = changed->box.y + n * changed->box.height / ARC_SAMPLED_ROWS;
             y < changed->box.y + (n + 1) * changed->box.height / ARC_SAMPLED_ROWS; y++) {
            int count = arc_bit_count(v->edges.row[y] & changed->mask.row[y]);
            busiest = count > most ? y : busiest;
            most = arc_most(count, most);
        }
        v->sampled |= (uint64_t)(most > 0) << busiest;
    }
}

static bool is_convincing(agreement moved, agreement still) {
    int misses = moved.tried - moved.agreed;
    int gain = ARC_FEW_MISSES_SHARE * misses < moved.tried ? ARC_CLOSE_SCROLL_GAIN : ARC_SCROLL_GAIN;
    return moved.agreed >= ARC_LEAST_EDGES &&
           gain * misses * still.tried < (still.tried - still.agreed) * moved.tried;
}

arcread_shift arc_find_scroll(const arc_canvas *before, const arc_canvas *after, const arc_shape *changed,
                              const arc_mask *ignored) {
    const arcread_shift none = {0};
    if (arc_box_length(changed->box) < ARC_LEAST_SPREAD || arc_shape_size(changed) < ARC_LEAST_SCROLLED) {
        return none;
    }
    views v = {.before = before, .after = after, .ignored = ignored};
    find_edges(&v);
    agreement still = compare(&v, none, UINT64_MAX);
    /* A scroll disturbs a good share of all edges; one large piece disturbs only its own. */
    if (still.tried < ARC_LEAST_EDGES || ARC_DISTURBED_SHARE * (still.tried - still.agreed) < still.tried) {
        return none;
    }
    sample_rows(&v, changed);
    v.best_score = arc_most(0, score_of(compare(&v, none, v.sampled)));
    consider_usual_shifts(&v);
    if (!is_convincing(compare(&v, v.best, UINT64_MAX), still) && 2 * still.agreed < still.tried) {
        consider_all_shifts(&v);
    }
    return is_convincing(compare(&v, v.best, UINT64_MAX), still) ? v.best : none;
}
