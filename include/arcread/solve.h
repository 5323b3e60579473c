/* Shortest plans under the forward model. */
#ifndef ARCREAD_SOLVE_H
#define ARCREAD_SOLVE_H

#include <arcread/state.h>

ARCREAD_BEGIN_DECLS

typedef enum arcread_plan_status {
    ARCREAD_SOLVED,
    ARCREAD_CUT_OFF,     /* unsolvable: nothing leads out of `cut`, and the goal is not in it */
    ARCREAD_OVER_BUDGET, /* unsolvable: every way to the goal costs too much */
    ARCREAD_EXHAUSTED,   /* unsolvable: every reachable state was tried */
    ARCREAD_UNDECIDED,   /* no plan with what has been seen; `unknowns` and `note` say what has not */
    ARCREAD_GAVE_UP      /* the limit on states was reached */
} arcread_plan_status;

/* Something that has not been seen and could open a way. docs/solve.md lists the kinds. */
typedef struct arcread_unknown {
    const char *what;  /* such as "icon_card"; static text */
    arcread_cell cell; /* -1, -1 where it has none */
    size_t length;     /* of the fewest actions that show more of it without risk; 0 if there are none yet */
    const arcread_action *actions;
} arcread_unknown;

typedef struct arcread_plan {
    arcread_plan_status status;
    size_t length;
    const arcread_action *actions;
    size_t cut_size;
    const arcread_cell *cut;
    size_t states;                   /* how many the search visited */
    const char *why;                 /* one sentence on why there is no plan; "" if there is one */
    const char *note;                /* sentences on what was assumed or is not known; may be "" */
    size_t unknown_count;            /* 0 unless the status is ARCREAD_UNDECIDED */
    const arcread_unknown *unknowns; /* the quickest to find out first, and those without actions last */
} arcread_plan;

/* Finds a shortest plan within the budget. `max_states` of 0 means the stated limit. */
ARCREAD_API arcread_code arcread_solve(const arcread_state *state, size_t max_states, arcread_plan **plan,
                                       arcread_error *error);
/* The same for taking the player to a cell, alive and without clearing the level on the way. */
ARCREAD_API arcread_code arcread_solve_to(const arcread_state *state, arcread_cell to, size_t max_states,
                                          arcread_plan **plan, arcread_error *error);
ARCREAD_API void arcread_plan_free(arcread_plan *plan);
/* One JSON object, with no newline. `level` is null when it is negative. */
ARCREAD_API arcread_code arcread_plan_to_json(const arcread_plan *plan, const char *source, int level,
                                              arcread_buffer *out, arcread_error *error);

ARCREAD_END_DECLS

#endif
