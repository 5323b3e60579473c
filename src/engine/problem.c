/* What games use to pose a level for the search. */
#include "core/action.h"
#include "engine/model.h"

void arc_note(arc_problem *problem, const char *text) {
    arc_put(&problem->note, problem->note.size ? " " : "");
    arc_put(&problem->note, text);
}

void arc_add_unknown(arc_problem *problem, const char *what, arcread_cell cell) {
    if (problem->unknown_count < ARC_MAX_UNKNOWNS) {
        problem->unknowns[problem->unknown_count++] = (arcread_unknown){.what = what, .cell = cell};
    }
}

uint64_t arc_unknowns_like(const arc_problem *problem, const char *what, const arcread_cell *cell) {
    uint64_t found = 0;
    for (size_t n = 0; n < problem->unknown_count; n++) {
        const arcread_unknown *unknown = &problem->unknowns[n];
        bool alike = strcmp(unknown->what, what) == 0 && (!cell || arc_same_cell(unknown->cell, *cell));
        found |= (uint64_t)alike << n;
    }
    return found;
}
