/* Sets of cells on the lattice of 2x2 pixels. */
#ifndef ARC_GAMES_DC22_CELLS_H
#define ARC_GAMES_DC22_CELLS_H

#include "core/action.h"
#include "core/canvas.h"

enum {
    DC22_CELL = 2, /* pixels a side */
    DC22_SIDE = ARCREAD_SIDE / DC22_CELL
};

/* The left pixel of each cell in a row of pixels. */
#define DC22_LEFT_PIXELS UINT64_C(0x5555555555555555)
#define DC22_NOWHERE ((arcread_cell){-1, -1})

/* Bit `col` of row[row]. */
typedef struct dc22_cells {
    uint32_t row[DC22_SIDE];
} dc22_cells;

/* False for DC22_NOWHERE too. */
static inline bool dc22_on_screen(arcread_cell cell) {
    return (unsigned)cell.row < DC22_SIDE && (unsigned)cell.col < DC22_SIDE;
}

static inline bool dc22_has(const dc22_cells *cells, arcread_cell cell) {
    return dc22_on_screen(cell) && ((cells->row[cell.row] >> cell.col) & 1);
}

/* Puts a cell in the set, or takes it out. A cell off the screen is ignored. */
static inline void dc22_put(dc22_cells *cells, arcread_cell cell, bool in) {
    if (dc22_on_screen(cell)) {
        uint32_t bit = (uint32_t)1 << cell.col;
        cells->row[cell.row] = in ? cells->row[cell.row] | bit : cells->row[cell.row] & ~bit;
    }
}

/* `width` cells of a row from `col`, cut off at the screen's edges. */
static inline uint32_t dc22_run(int col, int width) {
    return (uint32_t)arc_span(col, width);
}

static inline bool dc22_any(const dc22_cells *cells) {
    uint32_t any = 0;
    for (int row = 0; row < DC22_SIDE; row++) {
        any |= cells->row[row];
    }
    return any != 0;
}

/* A bit for each row that has a cell. The table lets the compiler test several rows at once. */
static inline uint32_t dc22_rows_of(const dc22_cells *cells) {
#define FOUR(n) 1U << (n), 2U << (n), 4U << (n), 8U << (n)
    static const uint32_t bits[DC22_SIDE] = {FOUR(0),  FOUR(4),  FOUR(8),  FOUR(12),
                                             FOUR(16), FOUR(20), FOUR(24), FOUR(28)};
#undef FOUR
    uint32_t rows = 0;
    for (int row = 0; row < DC22_SIDE; row++) {
        rows |= bits[row] & -(uint32_t)(cells->row[row] != 0);
    }
    return rows;
}

/* Moves `cell`, which starts as DC22_NOWHERE, to the set's next cell; false after the last. */
static inline bool dc22_next(const dc22_cells *cells, arcread_cell *cell) {
    uint32_t rest = cell->row < 0 ? 0 : cells->row[cell->row] & dc22_run(cell->col + 1, DC22_SIDE);
    uint32_t rows = rest ? 0 : dc22_rows_of(cells) & (uint32_t)(UINT64_MAX << (cell->row + 1));
    if (rows) {
        cell->row = __builtin_ctz(rows);
        rest = cells->row[cell->row];
    }
    cell->col = rest ? __builtin_ctz(rest) : cell->col;
    return rest != 0;
}

#define DC22_EACH_CELL(cell, cells) for (arcread_cell cell = DC22_NOWHERE; dc22_next((cells), &(cell));)

static inline bool dc22_cell_before(arcread_cell a, arcread_cell b) {
    return a.row != b.row ? a.row < b.row : a.col < b.col;
}

static inline arcread_box dc22_cell_box(arcread_cell cell) {
    return (arcread_box){cell.row * DC22_CELL, cell.col * DC22_CELL, DC22_CELL, DC22_CELL};
}

/* The cells of a row whose left pixel is among `pixels`. */
static inline uint32_t dc22_to_cells(uint64_t pixels) {
    pixels &= DC22_LEFT_PIXELS;
    pixels = (pixels | pixels >> 1) & UINT64_C(0x3333333333333333);
    pixels = (pixels | pixels >> 2) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    pixels = (pixels | pixels >> 4) & UINT64_C(0x00ff00ff00ff00ff);
    pixels = (pixels | pixels >> 8) & UINT64_C(0x0000ffff0000ffff);
    return (uint32_t)(pixels | pixels >> 16);
}

/* Both pixels of each cell of a row. */
static inline uint64_t dc22_to_pixels(uint32_t cells) {
    uint64_t pixels = cells;
    pixels = (pixels | pixels << 16) & UINT64_C(0x0000ffff0000ffff);
    pixels = (pixels | pixels << 8) & UINT64_C(0x00ff00ff00ff00ff);
    pixels = (pixels | pixels << 4) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    pixels = (pixels | pixels << 2) & UINT64_C(0x3333333333333333);
    pixels = (pixels | pixels << 1) & DC22_LEFT_PIXELS;
    return pixels | pixels << 1;
}

/* The lowest run of set bits. */
static inline uint64_t dc22_first_run(uint64_t bits) {
    return bits & ~(bits + (bits & -bits));
}

#endif
