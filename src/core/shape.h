/* Sets of pixels that know their bounding box, so that work on them touches only their own rows. */
#ifndef ARC_CORE_SHAPE_H
#define ARC_CORE_SHAPE_H

#include <stdlib.h>
#include <string.h>

#include <arcread/scene.h>

#include "core/canvas.h"
#include "core/cpu.h"

enum {
    ARC_SCREEN_PIXELS = ARCREAD_SIDE * ARCREAD_SIDE
};

#define ARC_WHOLE_SCREEN ((arcread_box){0, 0, ARCREAD_SIDE, ARCREAD_SIDE})
#define ARC_EACH_ROW(at, box) for (int(at) = (box).y, end_##at = (at) + (box).height; (at) < end_##at; (at)++)

/* A set of colours: bit c stands for colour c. */
typedef unsigned arc_color_set;

/* The mask is empty outside the box. An empty shape's box is all 0. */
typedef struct arc_shape {
    arcread_box box;
    arc_mask mask;
} arc_shape;

/* A shape with a colour for each of its pixels, at its place on the screen. */
typedef struct arc_sprite {
    arc_shape shape;
    arc_canvas colors; /* meaningless outside the shape */
} arc_sprite;

static inline int arc_least(int a, int b) {
    return a < b ? a : b;
}

static inline int arc_most(int a, int b) {
    return a > b ? a : b;
}

static inline int arc_first_bit(uint64_t bits) {
    return __builtin_ctzll(bits);
}

static inline int arc_last_bit(uint64_t bits) {
    return ARC_LAST_ROW - __builtin_clzll(bits);
}

/* A row moved `dx` pixels to the right, where `dx` is less than the screen's width either way. */
static inline uint64_t arc_shifted(uint64_t bits, int dx) {
    return dx >= 0 ? bits << dx : bits >> -dx;
}

/* Every `step`th bit, from bit `first`. */
static inline uint64_t arc_every(int step, int first) {
    uint64_t bits = 1;
    for (int reach = step; reach < ARCREAD_SIDE; reach *= 2) {
        bits |= bits << reach;
    }
    return bits << first;
}

static inline uint64_t arc_widened(uint64_t bits) {
    return bits | bits << 1 | bits >> 1;
}

/* The runs of `pixels` that hold a seed. An addition's carry takes each seed to the right end of its run. */
static inline uint64_t arc_runs_holding(uint64_t seeds, uint64_t pixels) {
    seeds &= pixels;
    seeds |= ((pixels + seeds) ^ pixels) & pixels;
    uint64_t leftwards = pixels;
    for (int reach = 1; seeds >> 1 & pixels & ~seeds; reach *= 2) {
        seeds |= seeds >> reach & leftwards;
        leftwards &= leftwards >> reach;
    }
    return seeds;
}

/* Empty above and below the screen. */
static inline uint64_t arc_row(const arc_mask *mask, int y) {
    return y >= 0 && y < ARCREAD_SIDE ? mask->row[y] : 0;
}

/* The pixels of row `y` that are in the mask or share a side with it. */
static inline uint64_t arc_row_beside(const arc_mask *mask, int y) {
    return arc_widened(mask->row[y]) | arc_row(mask, y - 1) | arc_row(mask, y + 1);
}

/* The same with those that share a corner. */
static inline uint64_t arc_row_around(const arc_mask *mask, int y) {
    return arc_widened(mask->row[y] | arc_row(mask, y - 1) | arc_row(mask, y + 1));
}

static inline uint64_t arc_row_of_color(const arc_canvas *canvas, int y, int color) {
    uint64_t differs = 0;
    for (int p = 0; p < ARC_PLANES; p++) {
        differs |= canvas->plane[p].row[y] ^ -(uint64_t)((color >> p) & 1);
    }
    return ~differs;
}

static inline uint64_t arc_row_of_colors(const arc_canvas *canvas, int y, arc_color_set colors) {
    uint64_t pixels = 0;
    for (; colors; colors &= colors - 1) {
        pixels |= arc_row_of_color(canvas, y, arc_first_bit(colors));
    }
    return pixels;
}

static inline uint64_t arc_row_differences(const arc_canvas *a, const arc_canvas *b, int y) {
    uint64_t differs = 0;
    for (int p = 0; p < ARC_PLANES; p++) {
        differs |= a->plane[p].row[y] ^ b->plane[p].row[y];
    }
    return differs;
}

/* The pixels whose colour is not that of the pixel to their left. */
static inline uint64_t arc_row_edges(const arc_canvas *canvas, int y) {
    uint64_t differs = 0;
    for (int p = 0; p < ARC_PLANES; p++) {
        differs |= canvas->plane[p].row[y] ^ canvas->plane[p].row[y] << 1;
    }
    return differs & ~(uint64_t)1;
}

/* The pixels of row `y`, from 1, whose colour is not that of the pixel above. */
static inline uint64_t arc_row_changes(const arc_canvas *canvas, int y) {
    uint64_t differs = 0;
    for (int p = 0; p < ARC_PLANES; p++) {
        differs |= canvas->plane[p].row[y] ^ canvas->plane[p].row[y - 1];
    }
    return differs;
}

/* The pixels of row `y` that continue, in the same colour, one of these pixels above, beside or below them.
 */
static inline uint64_t arc_row_spill(const arc_canvas *canvas, int y, uint64_t above, uint64_t beside,
                                     uint64_t below) {
    uint64_t continues = beside ? ~arc_row_edges(canvas, y) : 0;
    return (beside << 1 & continues) | (beside & continues) >> 1 |
           (above ? above & ~arc_row_changes(canvas, y) : 0) |
           (below ? below & ~arc_row_changes(canvas, y + 1) : 0);
}

static inline void arc_copy_row(arc_canvas *to, const arc_canvas *from, int y, uint64_t pixels) {
    for (int p = 0; p < ARC_PLANES; p++) {
        to->plane[p].row[y] ^= (to->plane[p].row[y] ^ from->plane[p].row[y]) & pixels;
    }
}

static inline bool arc_has_color(arc_color_set set, int color) {
    return (set >> color) & 1;
}

static inline bool arc_is_one_color(arc_color_set set) {
    return (set & (set - 1)) == 0;
}

static inline int arc_commonest_color(const int counts[ARCREAD_COLORS]) {
    int best = 0;
    for (int color = 1; color < ARCREAD_COLORS; color++) {
        best = counts[color] > counts[best] ? color : best;
    }
    return best;
}

static inline int arc_box_bottom(arcread_box box) {
    return box.y + box.height;
}

static inline int arc_box_right(arcread_box box) {
    return box.x + box.width;
}

static inline int arc_box_area(arcread_box box) {
    return box.height * box.width;
}

static inline int arc_box_length(arcread_box box) {
    return arc_most(box.height, box.width);
}

static inline int arc_box_thickness(arcread_box box) {
    return arc_least(box.height, box.width);
}

static inline bool arc_boxes_equal(arcread_box a, arcread_box b) {
    return a.y == b.y && a.x == b.x && a.height == b.height && a.width == b.width;
}

static inline bool arc_boxes_overlap(arcread_box a, arcread_box b) {
    return a.y < arc_box_bottom(b) && b.y < arc_box_bottom(a) && a.x < arc_box_right(b) &&
           b.x < arc_box_right(a);
}

static inline bool arc_box_holds(arcread_box outer, arcread_box inner) {
    return outer.y <= inner.y && outer.x <= inner.x && arc_box_bottom(inner) <= arc_box_bottom(outer) &&
           arc_box_right(inner) <= arc_box_right(outer);
}

/* To within half a pixel. */
static inline bool arc_boxes_concentric(arcread_box a, arcread_box b) {
    return abs(2 * (a.y - b.y) + a.height - b.height) <= 1 && abs(2 * (a.x - b.x) + a.width - b.width) <= 1;
}

/* An empty box adds nothing. */
static inline arcread_box arc_box_union(arcread_box a, arcread_box b) {
    if (!a.height || !b.height) {
        return a.height ? a : b;
    }
    int y = arc_least(a.y, b.y);
    int x = arc_least(a.x, b.x);
    return (arcread_box){y, x, arc_most(arc_box_bottom(a), arc_box_bottom(b)) - y,
                         arc_most(arc_box_right(a), arc_box_right(b)) - x};
}

/* All 0 where they do not overlap. */
static inline arcread_box arc_box_overlap(arcread_box a, arcread_box b) {
    int y = arc_most(a.y, b.y);
    int x = arc_most(a.x, b.x);
    int height = arc_least(arc_box_bottom(a), arc_box_bottom(b)) - y;
    int width = arc_least(arc_box_right(a), arc_box_right(b)) - x;
    return height > 0 && width > 0 ? (arcread_box){y, x, height, width} : (arcread_box){0};
}

/* With a margin, as far as the screen goes. */
static inline arcread_box arc_box_grown(arcread_box box, int margin) {
    arcread_box grown = {box.y - margin, box.x - margin, box.height + 2 * margin, box.width + 2 * margin};
    return arc_box_overlap(grown, ARC_WHOLE_SCREEN);
}

static inline bool arc_is_shift(arcread_shift shift) {
    return shift.dy || shift.dx;
}

static inline bool arc_shifts_equal(arcread_shift a, arcread_shift b) {
    return a.dy == b.dy && a.dx == b.dx;
}

/* Along its longer axis. */
static inline int arc_shift_length(arcread_shift by) {
    return arc_most(abs(by.dy), abs(by.dx));
}

/* From the centre of one box to that of another, in whole pixels. */
static inline arcread_shift arc_centre_shift(arcread_box from, arcread_box to) {
    return (arcread_shift){(2 * (to.y - from.y) + to.height - from.height) / 2,
                           (2 * (to.x - from.x) + to.width - from.width) / 2};
}

static inline bool arc_shape_is_empty(const arc_shape *shape) {
    return shape->box.height == 0;
}

static inline void arc_mask_add(arc_mask *mask, const arc_shape *more) {
    ARC_EACH_ROW(y, more->box) {
        mask->row[y] |= more->mask.row[y];
    }
}

static inline void arc_shape_clear(arc_shape *shape) {
    memset(shape, 0, sizeof *shape);
}

/* The least box that holds the pixels; all 0 if there are none. */
arcread_box arc_box_around(const arc_mask *pixels);
/* Sets the box from the mask, which is empty above and below `rows`. */
void arc_shape_fit(arc_shape *shape, arcread_box rows);
void arc_shape_add_box(arc_shape *shape, arcread_box box);
void arc_shape_add(arc_shape *shape, const arc_shape *more);
void arc_shape_remove(arc_shape *shape, const arc_mask *pixels);
/* The pixels of `from`, which must not be empty, and those that share a side or a corner with them. */
void arc_shape_grow(arc_shape *shape, const arc_shape *from);
/* The pixels of `from` that are in `within`. */
void arc_shape_select(arc_shape *shape, const arc_shape *from, const arc_mask *within);
int arc_shape_size(const arc_shape *shape);
int arc_shape_count_in(const arc_shape *shape, const arc_mask *within);
/* A filled square of more than one pixel. */
bool arc_shape_is_block(const arc_shape *shape);
bool arc_shape_meets(const arc_shape *shape, const arc_mask *pixels);
/* Whether a pixel of `pixels` is in the shape, or next to it by a side or a corner. */
bool arc_shape_touches(const arc_shape *shape, const arc_mask *pixels);
/* Moves the part of `from` that holds its first pixel, joined by sides and corners, to `part`. With `colors`,
 * the part is of one colour. False if `from` is empty. The box of what is left is tight only at the top. */
bool arc_shape_take_part(arc_shape *from, const arc_canvas *colors, arc_shape *part);
/* The colours that `canvas` has within the shape. */
arc_color_set arc_shape_colors(const arc_shape *shape, const arc_canvas *canvas);
void arc_shape_count_colors(const arc_shape *shape, const arc_canvas *canvas, int counts[ARCREAD_COLORS]);
/* The commonest of them. */
int arc_shape_main_color(const arc_shape *shape, const arc_canvas *canvas);

/* Gives the sprite these pixels, in the colours that they have in `colors`. */
void arc_sprite_paint(arc_sprite *sprite, const arc_shape *pixels, const arc_canvas *colors);

#endif
