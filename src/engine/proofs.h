/* How a game is written out for Lean.
 *
 * Its Lean files follow those in src/proof/lean, and define `World`, `Look`, `game : Game World Look` and
 * `gameRules`. A game whose search reports cuts also proves `unwinnable_of_cut`. */
#ifndef ARC_ENGINE_PROOFS_H
#define ARC_ENGINE_PROOFS_H

#include "engine/budget.h"
#include "engine/game.h"

enum {
    ARC_MAX_LEAN_PARTS = 4
};

/* A part of a world that seldom changes. Each value of it is defined once and named, which keeps the file
 * short and lets the kernel reuse what it has computed of it. */
typedef struct arc_lean_part {
    const char *name, *type;
    void (*write)(const arcread_state *state, arcread_buffer *out);
} arc_lean_part;

/* Every state given to these is tracked. The writers give Lean terms. */
typedef struct arc_game_proofs {
    const char *const *files; /* embedded paths, in order, ended by NULL */
    arc_lean_part parts[ARC_MAX_LEAN_PARTS];
    /* `parts` holds the names of this state's parts. */
    void (*write_world)(const arcread_state *state, const char *const *parts, arcread_buffer *out);
    void (*write_look)(const arcread_state *state, arcread_buffer *out);
    /* A world in Lean has no unknowns. This settles those of `state` in the nth way, the most cautious first,
     * and gives false if there are not that many ways. */
    bool (*guess)(arcread_state *state, int n);
} arc_game_proofs;

static inline void arc_put_lean_cell(arcread_buffer *out, arcread_cell cell) {
    arc_printf(out, "⟨%d, %d⟩", cell.row, cell.col);
}

static inline const char *arc_lean_bool(bool value) {
    return value ? "true" : "false";
}

/* A world's last two fields. In a run that breaks the rules no one budget may fit; the band's own pixels then
 * stand in for it, so that the state still draws its grid. */
static inline void arc_put_lean_budget(arcread_buffer *out, const arc_budget *budget, int band) {
    const int size = budget->size.low;
    const int left = arc_budget_left_of(budget, size).high;
    const bool fits = arc_band_length(budget->scale, size, left) == band;
    arc_printf(out, "%d, %d⟩", fits ? left : band, fits ? size : budget->scale.length);
}

/* Begins an item of a list whose "[" has been written. */
static inline void arc_put_lean_item(arcread_buffer *out) {
    arc_put(out, out->size && out->data[out->size - 1] != '[' ? ", " : "");
}

#endif
