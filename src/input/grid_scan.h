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
    ARC_LONGEST_KEPT_ROW = 288 /* bytes; 64 numbers of two digits, with ", " between them, fit */
};

/* The rows of the last grid, each with its text from the end of the row before. All zero is none. */
typedef struct arc_grid_memory {
    uint8_t text[ARCREAD_SIDE][ARC_LONGEST_KEPT_ROW];
    uint16_t size[ARCREAD_SIDE];
    arcread_grid grid;
} arc_grid_memory;

/* Gives what arc_scan_grid does. Few rows change from one grid to the next, and the rest are only compared.
 */
bool arc_scan_next_grid(arc_cursor *cursor, arcread_grid *grid, arc_grid_memory *memory);

#if ARC_HAVE_AVX2
/* Reads the row whose '[' is at `at`, which is not the text's first byte, and gives the byte after its ']'.
 * NULL for all but plain numbers with "," or ", " between them. */
const uint8_t *arc_scan_row_avx2(const uint8_t *at, const uint8_t *end, uint8_t row[ARCREAD_SIDE]);
/* Reads the rows from `y` up to `stop` for as long as each is 64 single digits with ", " between them, as
 * most are. The cursor moves from the first one's '[' to after the last one's ']'. Gives how many there were.
 */
int arc_scan_even_rows_avx2(arc_cursor *cursor, arcread_grid *grid, int y, int stop);
/* Passes over the rows from `y` on whose text is as remembered, and gives the first that is not. */
int arc_repeat_rows_avx2(arc_cursor *cursor, arcread_grid *grid, int y, const arc_grid_memory *memory);
#else
#define arc_scan_row_avx2(at, end, row) NULL
#define arc_scan_even_rows_avx2(cursor, grid, y, stop) 0
#define arc_repeat_rows_avx2(cursor, grid, y, memory) (y)
#endif

#endif
