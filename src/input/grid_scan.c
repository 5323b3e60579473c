#include "input/grid_scan.h"

#include <string.h>

enum {
    QUOTED_BYTES = 20
};

static const uint8_t *scan_plain_row(const uint8_t *at, const uint8_t *end, uint8_t row[ARCREAD_SIDE]) {
    enum {
        LONGEST_CELL = sizeof " 15," - 1
    };
    at++;
    for (int x = 0; x < ARCREAD_SIDE; x++) {
        if (end - at < LONGEST_CELL) {
            return NULL;
        }
        at += *at == ' ';
        int color = *at++ - '0';
        if (color == 1 && *at >= '0' && *at <= '5') {
            color = 10 + *at++ - '0';
        } else if (color < 0 || color > 9) {
            return NULL;
        }
        if (*at++ != (x + 1 < ARCREAD_SIDE ? ',' : ']')) {
            return NULL;
        }
        row[x] = (uint8_t)color;
    }
    return at;
}

/* Any spelling of a row, and the cause if it is none. */
static bool scan_any_row(arc_cursor *cursor, int y, uint8_t row[ARCREAD_SIDE]) {
    size_t count = 0;
    cursor->at++;
    for (bool more = arc_cursor_peek(cursor) != ']'; more; more = arc_cursor_take(cursor, ',')) {
        arc_bytes value;
        if (!arc_cursor_span(cursor, &value)) {
            return false;
        }
        int color = arc_value_number(value, ARCREAD_COLORS - 1);
        if (color < 0) {
            return arc_cursor_fail(cursor, "row %d of a grid has %.*s, which is no colour from 0 to 15", y,
                                   value.size < QUOTED_BYTES ? (int)value.size : QUOTED_BYTES, value.data);
        }
        row[count++ % ARCREAD_SIDE] = (uint8_t)color;
    }
    if (arc_cursor_peek(cursor) != ']') {
        return arc_cursor_expected(cursor, "',' or ']' in a grid");
    }
    if (count != ARCREAD_SIDE) {
        return arc_cursor_fail(cursor, "row %d of a grid has %zu cells, not 64", y, count);
    }
    cursor->at++;
    return true;
}

/* The last row that was scanned in full. Many rows repeat it, and comparing is quicker than scanning. */
typedef struct known_row {
    arc_bytes text;
    const uint8_t *pixels;
} known_row;

static bool repeat_row(arc_cursor *cursor, known_row known, uint8_t row[ARCREAD_SIDE]) {
    const size_t size = known.text.size;
    if (!size || (size_t)(cursor->end - cursor->at) < size ||
        memcmp(cursor->at, known.text.data, size) != 0) {
        return false;
    }
    memcpy(row, known.pixels, ARCREAD_SIDE);
    cursor->at += size;
    return true;
}

static bool scan_row(arc_cursor *cursor, int y, uint8_t row[ARCREAD_SIDE], known_row *known, bool vectors) {
    const uint8_t *first = cursor->at;
    if (repeat_row(cursor, *known, row)) {
        return true;
    }
    const uint8_t *after = vectors ? arc_scan_row_avx2(first, cursor->end, row) : NULL;
    after = after ? after : scan_plain_row(first, cursor->end, row);
    if (after) {
        cursor->at = after;
    } else if (!scan_any_row(cursor, y, row)) {
        return false;
    }
    *known = (known_row){{first, (size_t)(cursor->at - first)}, row};
    return true;
}

static bool scan_kept_row(arc_cursor *cursor, int y, uint8_t row[ARCREAD_SIDE], known_row *known,
                          bool vectors, struct arc_kept_row *kept) {
    const uint8_t *first = cursor->at;
    if (kept && repeat_row(cursor, (known_row){{kept->text, kept->size}, kept->pixels}, row)) {
        return true;
    }
    if (!scan_row(cursor, y, row, known, vectors)) {
        return false;
    }
    if (kept && cursor->at - first <= ARC_LONGEST_KEPT_ROW) {
        kept->size = (size_t)(cursor->at - first);
        memcpy(kept->text, first, kept->size);
        memcpy(kept->pixels, row, ARCREAD_SIDE);
    }
    return true;
}

static bool scan_grid(arc_cursor *cursor, arcread_grid *grid, bool vectors, arc_grid_memory *memory) {
    if (!arc_cursor_take(cursor, '[')) {
        return arc_cursor_expected(cursor, "a grid");
    }
    known_row known = {{0}, NULL};
    int y = 0;
    for (bool more = arc_cursor_peek(cursor) != ']'; more; more = arc_cursor_take(cursor, ',')) {
        if (arc_cursor_peek(cursor) != '[') {
            return arc_cursor_expected(cursor, "a row of a grid");
        }
        if (y == ARCREAD_SIDE) {
            return arc_cursor_fail(cursor, "a grid has more than 64 rows");
        }
        int even_rows = vectors ? arc_scan_even_rows_avx2(cursor, grid, y) : 0;
        if (!even_rows &&
            !scan_kept_row(cursor, y, grid->pixels[y], &known, vectors, memory ? &memory->rows[y] : NULL)) {
            return false;
        }
        y += even_rows ? even_rows : 1;
    }
    if (arc_cursor_peek(cursor) != ']') {
        return arc_cursor_expected(cursor, "',' or ']' in a grid");
    }
    if (y != ARCREAD_SIDE) {
        return arc_cursor_fail(cursor, "a grid has %d rows, not 64", y);
    }
    cursor->at++;
    return true;
}

bool arc_scan_grid_portable(arc_cursor *cursor, arcread_grid *grid) {
    return scan_grid(cursor, grid, false, NULL);
}

bool arc_scan_grid(arc_cursor *cursor, arcread_grid *grid) {
    return scan_grid(cursor, grid, arc_cpu_has_avx2(), NULL);
}

bool arc_scan_next_grid(arc_cursor *cursor, arcread_grid *grid, arc_grid_memory *memory) {
    return scan_grid(cursor, grid, arc_cpu_has_avx2(), memory);
}
