#include "input/grid_scan.h"

#include <string.h>

typedef const uint8_t *(*quick_scanner)(const uint8_t *at, const uint8_t *end, uint8_t row[ARCREAD_SIDE]);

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

static bool scan_grid(arc_cursor *cursor, arcread_grid *grid, quick_scanner scan_quickly) {
    if (!arc_cursor_take(cursor, '[')) {
        return arc_cursor_expected(cursor, "a grid");
    }
    arc_bytes above = {0}; /* most rows repeat the one above, and comparing is quicker than scanning */
    int y = 0;
    for (bool more = arc_cursor_peek(cursor) != ']'; more; more = arc_cursor_take(cursor, ','), y++) {
        if (arc_cursor_peek(cursor) != '[') {
            return arc_cursor_expected(cursor, "a row of a grid");
        }
        if (y == ARCREAD_SIDE) {
            return arc_cursor_fail(cursor, "a grid has more than 64 rows");
        }
        const uint8_t *first = cursor->at;
        if (y && (size_t)(cursor->end - first) >= above.size && memcmp(first, above.data, above.size) == 0) {
            memcpy(grid->pixels[y], grid->pixels[y - 1], ARCREAD_SIDE);
            cursor->at += above.size;
            continue;
        }
        const uint8_t *after = scan_quickly(first, cursor->end, grid->pixels[y]);
        if (after) {
            cursor->at = after;
        } else if (!scan_any_row(cursor, y, grid->pixels[y])) {
            return false;
        }
        above = (arc_bytes){first, (size_t)(cursor->at - first)};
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
    return scan_grid(cursor, grid, scan_plain_row);
}

#if ARC_HAVE_AVX2
/* Vectors cannot read the last bytes of the text, where a step's last row usually lies. */
static const uint8_t *scan_row_with_vectors(const uint8_t *at, const uint8_t *end,
                                            uint8_t row[ARCREAD_SIDE]) {
    const uint8_t *after = arc_scan_row_avx2(at, end, row);
    return after ? after : scan_plain_row(at, end, row);
}
#endif

bool arc_scan_grid(arc_cursor *cursor, arcread_grid *grid) {
#if ARC_HAVE_AVX2
    if (arc_cpu_has_avx2()) {
        return scan_grid(cursor, grid, scan_row_with_vectors);
    }
#endif
    return arc_scan_grid_portable(cursor, grid);
}
