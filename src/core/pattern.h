/* Patterns: small pictures without a place, which can be turned, compared and looked for. */
#ifndef ARC_CORE_PATTERN_H
#define ARC_CORE_PATTERN_H

#include "core/shape.h"

enum {
    ARC_POSES = 8, /* four quarter turns, each also mirrored; pose 0 is the pattern itself */
    ARC_MAX_ANCHORS = 24,
    ARC_DIGIT_SLACK = 7,
    ARC_CORNER_SIDES = 4,
    ARC_CORNER_CLASSES = ARC_CORNER_SIDES * ARCREAD_COLORS,
    ARC_CLEAR = -1 /* the colour of a pixel that a pattern does not have */
};

/* Bit 0 is the pattern's left edge. The planes are 0 outside the mask. */
typedef struct arc_pattern_row {
    uint64_t mask;
    uint64_t plane[ARC_PLANES];
} arc_pattern_row;

/* A pixel at an outer corner of its colour. Corners of one class have the same colour, and point the same
 * way. */
typedef struct arc_corner {
    uint8_t y, x, class;
} arc_corner;

typedef struct arc_pattern {
    int height, width;
    arc_pattern_row *rows; /* the owner's storage */

    /* These are set by arc_pattern_prepare, for searches. */
    int size;
    arc_color_set colors;
    int anchor_count;
    arc_corner anchors[ARC_MAX_ANCHORS]; /* its corners, or an even sample of them */
} arc_pattern;

/* How a pattern looks, as numbers. */
typedef struct arc_look {
    uint64_t exact; /* equal for equal patterns */
    uint64_t kind;  /* equal for all poses of one pattern */
    int size;
    arc_color_set colors;
    int main_color, main_size; /* the commonest colour, and its pixels */
} arc_look;

/* These fill `pattern->rows`, which must have room for the result. */
void arc_pattern_cut_out(arc_pattern *pattern, const arc_shape *shape, const arc_canvas *colors);
void arc_pattern_turn(arc_pattern *pattern, const arc_pattern *from, int pose);
/* Mirrored left to right, if at all, and then given some quarter turns clockwise. */
void arc_pattern_pose(arc_pattern *pattern, const arc_pattern *from, bool mirrored, int turn);
/* The largest factor by which `from` is an enlargement. `pattern` is filled in only if that is more than 1.
 */
int arc_pattern_shrink(arc_pattern *pattern, const arc_pattern *from);
/* Without the rows and columns that repeat the one before, so that all lengths and sizes of a thing agree. */
void arc_pattern_squeeze(arc_pattern *pattern, const arc_pattern *from);
/* Grows it to this size, equally at each place where a row or a column is doubled. False if that cannot be
 * done. */
bool arc_pattern_stretch(arc_pattern *pattern, const arc_pattern *from, int height, int width);
/* Colour c becomes colors[c], and each pixel a square of `scale` pixels a side. */
void arc_pattern_vary(arc_pattern *pattern, const arc_pattern *from, const uint8_t colors[ARCREAD_COLORS],
                      int scale);

void arc_pattern_prepare(arc_pattern *pattern);
/* Equal for equal patterns, and quicker than a look. */
uint64_t arc_pattern_hash(const arc_pattern *pattern);
arc_look arc_pattern_look(const arc_pattern *pattern);
/* Replaces the sprite by as much of the pattern as is on the screen. */
void arc_pattern_place(const arc_pattern *pattern, int y, int x, arc_sprite *sprite);

/* Its rows as hex digits, with '.' where it is clear. Up to ARC_DIGIT_SLACK bytes past them are written too.
 */
void arc_pattern_write(const arc_pattern *pattern, char *digits);

static inline bool arc_patterns_equal(const arc_pattern *a, const arc_pattern *b) {
    return a->height == b->height && a->width == b->width &&
           memcmp(a->rows, b->rows, (size_t)a->height * sizeof *a->rows) == 0;
}

/* The pixels of the row that have the colour of the pixel to their left. */
static inline uint64_t arc_same_as_left(const arc_pattern_row *row) {
    uint64_t differs = 0;
    for (int p = 0; p < ARC_PLANES; p++) {
        differs |= row->plane[p] ^ row->plane[p] << 1;
    }
    return row->mask & row->mask << 1 & ~differs;
}

static inline uint64_t arc_same_in_both(const arc_pattern_row *a, const arc_pattern_row *b) {
    uint64_t differs = 0;
    for (int p = 0; p < ARC_PLANES; p++) {
        differs |= a->plane[p] ^ b->plane[p];
    }
    return a->mask & b->mask & ~differs;
}

/* The corners in `row`, by side, given its pixels that go on upwards and downwards. */
static inline void arc_find_corners(const arc_pattern_row *row, uint64_t upwards, uint64_t downwards,
                                    uint64_t corners[ARC_CORNER_SIDES]) {
    uint64_t continued = arc_same_as_left(row);
    uint64_t top = row->mask & ~upwards;
    uint64_t bottom = row->mask & ~downwards;
    corners[0] = top & ~continued;
    corners[1] = top & ~(continued >> 1);
    corners[2] = bottom & ~continued;
    corners[3] = bottom & ~(continued >> 1);
}

static inline int arc_pattern_row_at(const arc_pattern_row *row, int x) {
    int color = 0;
    for (int p = 0; p < ARC_PLANES; p++) {
        color |= (int)((row->plane[p] >> x) & 1) << p;
    }
    return (row->mask >> x) & 1 ? color : ARC_CLEAR;
}

static inline uint64_t arc_pattern_row_of_color(const arc_pattern_row *row, int color) {
    uint64_t differs = 0;
    for (int p = 0; p < ARC_PLANES; p++) {
        differs |= row->plane[p] ^ -(uint64_t)((color >> p) & 1);
    }
    return row->mask & ~differs;
}

static inline void arc_pattern_row_paint(arc_pattern_row *row, uint64_t pixels, int color) {
    row->mask |= pixels;
    for (int p = 0; p < ARC_PLANES; p++) {
        row->plane[p] |= pixels & -(uint64_t)((color >> p) & 1);
    }
}

/* The pixels of screen row `y` that agree with a pattern's row whose left edge is at `x`. */
static inline uint64_t arc_pattern_row_matches(const arc_pattern_row *row, const arc_canvas *canvas, int y,
                                               int x) {
    uint64_t differs = 0;
    for (int p = 0; p < ARC_PLANES; p++) {
        differs |= arc_shifted(row->plane[p], x) ^ canvas->plane[p].row[y];
    }
    return arc_shifted(row->mask, x) & ~differs;
}

static inline arcread_box arc_pattern_box(const arc_pattern *pattern, int y, int x) {
    return (arcread_box){y, x, pattern->height, pattern->width};
}

static inline bool arc_look_is_plain_box(const arc_look *look, const arc_pattern *pattern) {
    return arc_is_one_color(look->colors) && look->size == pattern->height * pattern->width;
}

static inline bool arc_pattern_is_plain_box(const arc_pattern *pattern) {
    return arc_is_one_color(pattern->colors) && pattern->size == pattern->height * pattern->width;
}

#endif
