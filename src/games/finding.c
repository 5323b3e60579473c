#include <stdarg.h>
#include <stdio.h>

#include "core/action.h"
#include "games/rules.h"

void arc_expected(arcread_finding *finding, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(finding->expected, sizeof finding->expected, format, arguments);
    va_end(arguments);
}

bool arc_seen(arcread_finding *finding, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(finding->seen, sizeof finding->seen, format, arguments);
    va_end(arguments);
    return false;
}

static bool comes_before(arcread_cell a, arcread_cell b) {
    return a.row != b.row ? a.row < b.row : a.col < b.col;
}

void arc_blame(arcread_finding *finding, arcread_cell cell) {
    size_t at = 0;
    while (at < finding->cell_count && comes_before(finding->cells[at], cell)) {
        at++;
    }
    bool known = at < finding->cell_count && arc_same_cell(finding->cells[at], cell);
    if (!known && finding->cell_count < ARCREAD_FINDING_CELLS) {
        memmove(&finding->cells[at + 1], &finding->cells[at], (finding->cell_count++ - at) * sizeof cell);
        finding->cells[at] = cell;
    }
}
