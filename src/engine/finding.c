#include "core/action.h"
#include "engine/rules.h"

void arc_expected(arc_finding *finding, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    arcread_buffer_clear(&finding->expected);
    arc_vprintf(&finding->expected, format, arguments);
    va_end(arguments);
}

bool arc_seen(arc_finding *finding, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    arcread_buffer_clear(&finding->seen);
    arc_vprintf(&finding->seen, format, arguments);
    va_end(arguments);
    return false;
}

bool arc_play_begins(const arcread_transition *transition, arc_finding *finding) {
    const arcread_transition *t = transition;
    if (t->state_next == ARCREAD_GAME_OVER || t->state_next == ARCREAD_WIN) {
        arc_expected(finding, "a game in play");
        return arc_seen(finding, "%s", arc_game_state_names[t->state_next]);
    }
    bool reset = t->mark == ARCREAD_MARK_RESET;
    int level = reset ? t->level_prev : t->level_prev + 1;
    bool counted = arcread_reading_about(t->reading)->level < 0;
    if (counted || t->level_next == level || (reset && t->level_next == 0)) {
        return true;
    }
    arc_expected(finding, "level %d", level);
    return arc_seen(finding, "level %d", t->level_next);
}

static bool comes_before(arcread_cell a, arcread_cell b) {
    return a.row != b.row ? a.row < b.row : a.col < b.col;
}

void arc_blame(arc_finding *finding, arcread_cell cell) {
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
