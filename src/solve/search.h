/* Breadth-first search for the fewest actions that clear a level within a budget. */
#ifndef ARC_SOLVE_SEARCH_H
#define ARC_SOLVE_SEARCH_H

#include "engine/model.h"

typedef struct arc_route {
    bool found;
    bool gave_up;
    int needs;              /* the least budget with which the route can be played */
    size_t states;          /* visited */
    arcread_buffer actions; /* of arcread_action; the caller releases it */
} arc_route;

arcread_code arc_search(const arcread_state *state, const arc_problem *problem, int budget, size_t max_states,
                        arc_route *route, arcread_error *error);

#endif
