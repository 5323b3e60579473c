/* A screen as bits. Bit x of a row's word is pixel x, so shapes are matched and drawn by shifts. */
#ifndef ARC_CORE_CANVAS_H
#define ARC_CORE_CANVAS_H

#include <string.h>

#include <arcread/base.h>

/* The colours, by their look in the standard palette. */
enum {
    ARC_WHITE,
    ARC_PALE_GREY,
    ARC_LIGHT_GREY,
    ARC_GREY,
    ARC_DARK_GREY,
    ARC_BLACK,
    ARC_MAGENTA,
    ARC_PINK,
    ARC_RED,
    ARC_BLUE,
    ARC_LIGHT_BLUE,
    ARC_YELLOW,
    ARC_ORANGE,
    ARC_MAROON,
    ARC_GREEN,
    ARC_PURPLE
};

enum {
    ARC_PLANES = 4,
    ARC_LAST_ROW = ARCREAD_SIDE - 1
};

/* A set of pixels. */
typedef struct arc_mask {
    uint64_t row[ARCREAD_SIDE];
} arc_mask;

/* A whole screen: plane p holds bit p of each pixel's colour. It is what drawers paint on. */
typedef struct arc_canvas {
    arc_mask plane[ARC_PLANES];
} arc_canvas;

/* The pixels of each colour. It is what readers look at. A covered pixel is in none. */
typedef struct arc_colors {
    arc_mask of[ARCREAD_COLORS];
} arc_colors;

/* False if a pixel is no colour. */
bool arc_canvas_from_grid(arc_canvas *canvas, const arcread_grid *grid);
void arc_canvas_to_grid(const arc_canvas *canvas, arcread_grid *grid);
void arc_canvas_split(const arc_canvas *canvas, arc_colors *colors);
/* Marks the pixels that differ, and says whether there are any. */
bool arc_canvas_differences(const arc_canvas *a, const arc_canvas *b, arc_mask *different);

/* What the functions above fall back on without AVX2; named so that tests can compare the two. */
bool arc_canvas_from_grid_portable(arc_canvas *canvas, const arcread_grid *grid);
void arc_canvas_split_portable(const arc_canvas *canvas, arc_colors *colors);

int arc_mask_count(const arc_mask *mask);
const char *arc_color_name(int color);

extern const uint8_t arc_spread_bits[256][8];

/* Bit n of the low byte becomes the low bit of the nth byte in memory. */
static inline uint64_t arc_spread(uint64_t bits) {
    uint64_t bytes;
    memcpy(&bytes, arc_spread_bits[(uint8_t)bits], sizeof bytes);
    return bytes;
}

/* `width` bits from bit `x`, cut off at the screen's edges. */
static inline uint64_t arc_span(int x, int width) {
    if (x < 0) {
        width += x;
        x = 0;
    }
    if (width <= 0 || x >= ARCREAD_SIDE) {
        return 0;
    }
    return (width >= ARCREAD_SIDE ? UINT64_MAX : ((uint64_t)1 << width) - 1) << x;
}

static inline bool arc_mask_has(const arc_mask *mask, int y, int x) {
    return (mask->row[y] >> x) & 1;
}

static inline int arc_canvas_at(const arc_canvas *canvas, int y, int x) {
    int color = 0;
    for (int p = 0; p < ARC_PLANES; p++) {
        color |= arc_mask_has(&canvas->plane[p], y, x) << p;
    }
    return color;
}

/* Paints the given pixels of row `y`, which must be on the screen. */
static inline void arc_paint_row(arc_canvas *canvas, int y, uint64_t pixels, int color) {
    for (int p = 0; p < ARC_PLANES; p++) {
        uint64_t *word = &canvas->plane[p].row[y];
        *word = (*word & ~pixels) | (pixels & -(uint64_t)((color >> p) & 1));
    }
}

/* Paints as much of the box as is on the screen. */
static inline void arc_paint_box(arc_canvas *canvas, arcread_box box, int color) {
    uint64_t pixels = arc_span(box.x, box.width);
    for (int y = box.y < 0 ? 0 : box.y; y < box.y + box.height && y < ARCREAD_SIDE; y++) {
        arc_paint_row(canvas, y, pixels, color);
    }
}

static inline void arc_canvas_fill(arc_canvas *canvas, int color) {
    for (int p = 0; p < ARC_PLANES; p++) {
        for (int y = 0; y < ARCREAD_SIDE; y++) {
            canvas->plane[p].row[y] = -(uint64_t)((color >> p) & 1);
        }
    }
}

#endif
