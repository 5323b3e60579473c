/* Grids written as JSON lists, which are 99% of a recording's bytes. */
#ifndef ARC_INPUT_GRID_SCAN_H
#define ARC_INPUT_GRID_SCAN_H

#include "core/cpu.h"
#include "json/cursor.h"

/* Reads 64 lists of 64 colours, in a list. */
bool arc_scan_grid(arc_cursor *cursor, arcread_grid *grid);
/* What it falls back on without AVX2; named so that tests can compare the two. */
bool arc_scan_grid_portable(arc_cursor *cursor, arcread_grid *grid);

enum {
    ARC_LONGEST_KEPT_ROW = 256 /* bytes: 64 numbers of two digits, with ", " between them */
};

/* For each row of a grid, the last text that was slow to scan there, and its pixels. All zero is none. */
typedef struct arc_grid_memory {
    struct arc_kept_row {
        size_t size;
        uint8_t pixels[ARCREAD_SIDE];
        uint8_t text[ARC_LONGEST_KEPT_ROW];
    } rows[ARCREAD_SIDE];
} arc_grid_memory;

/* Gives what arc_scan_grid does, but sooner, since few rows change from one grid to the next. `memory` may be
 * NULL. */
bool arc_scan_next_grid(arc_cursor *cursor, arcread_grid *grid, arc_grid_memory *memory);

#if ARC_HAVE_AVX2
/* Reads the row whose '[' is at `at`, which is not the text's first byte, and gives the byte after its ']'.
 * NULL for all but plain numbers with "," or ", " between them. */
const uint8_t *arc_scan_row_avx2(const uint8_t *at, const uint8_t *end, uint8_t row[ARCREAD_SIDE]);
/* Reads the rows from `y` on for as long as each is 64 single digits with ", " between them, as most are.
 * The cursor moves from the first one's '[' to after the last one's ']'. Gives how many there were. */
int arc_scan_even_rows_avx2(arc_cursor *cursor, arcread_grid *grid, int y);
#else
#define arc_scan_row_avx2(at, end, row) NULL
#define arc_scan_even_rows_avx2(cursor, grid, y) 0
#endif

#endif
