/* From a state to a plan, or to the reason that there is none. */
#include <arcread/solve.h>

#include <stdlib.h>

#include "solve/search.h"
#include "json/out.h"

enum {
    MOST_NODE_BYTES = 512 << 20
};

typedef struct owned_plan {
    arcread_plan plan; /* first, so that the two convert */
    arc_problem problem;
    arc_route route;
    arcread_buffer why;
} owned_plan;

void arcread_plan_free(arcread_plan *plan) {
    owned_plan *owned = (owned_plan *)plan;
    if (owned) {
        arc_buffer_release(&owned->problem.note);
        arc_buffer_release(&owned->route.actions);
        arc_buffer_release(&owned->why);
        free(owned);
    }
}

static arcread_plan_status explain_failure(owned_plan *owned, size_t max_states, int needed) {
    const arc_problem *problem = &owned->problem;
    if (owned->route.gave_up) {
        arc_printf(&owned->why, "Gave up at the limit of %zu search states; there may be a plan.",
                   max_states);
        return ARCREAD_GAVE_UP;
    }
    if (problem->undecided) {
        arc_put(&owned->why, "No plan can be made from what has been seen; there may be one.");
        return ARCREAD_UNDECIDED;
    }
    if (problem->cut_size) {
        arc_printf(&owned->why, "Unsolvable: the player is shut in a set of %zu cells that lacks the goal.",
                   problem->cut_size);
        return ARCREAD_CUT_OFF;
    }
    if (needed) {
        arc_printf(&owned->why,
                   "Unsolvable within the budget: at most %d is left, and the shortest plan needs %d.",
                   problem->budget_at_most, needed);
        return ARCREAD_OVER_BUDGET;
    }
    arc_printf(&owned->why, "Unsolvable: all %zu reachable states were tried.", owned->route.states);
    return ARCREAD_EXHAUSTED;
}

/* Searching without a budget is cheaper, nearly always enough, and tells a lack of budget from a lack of way.
 * `needed` is set if the shortest plan does not fit. */
static arcread_code search_within_budget(const arcread_state *state, owned_plan *owned, size_t max_states,
                                         int *needed, arcread_error *error) {
    arc_problem *problem = &owned->problem;
    arc_route *route = &owned->route;
    ARC_TRY(arc_search(state, problem, ARC_NO_BUDGET, max_states, route, error));
    if (route->found ? route->needs <= problem->budget
                     : !route->gave_up || problem->budget_at_most == ARC_NO_BUDGET) {
        return ARCREAD_OK;
    }
    *needed = route->found ? route->needs : 0;
    ARC_TRY(arc_search(state, problem, problem->budget, max_states, route, error));
    if (route->found || problem->budget_at_most == problem->budget) {
        return ARCREAD_OK;
    }
    ARC_TRY(arc_search(state, problem, problem->budget_at_most, max_states, route, error));
    if (route->found) {
        arc_printf(&problem->note, "%sThe plan needs a budget of %d, and only %d is certain to be left.",
                   problem->note.size ? " " : "", route->needs, problem->budget);
    }
    return ARCREAD_OK;
}

static arcread_code make_plan(const arcread_state *state, size_t max_states, owned_plan *owned,
                              arcread_error *error) {
    arc_problem *problem = &owned->problem;
    state->game->model->pose(state, problem);
    size_t most = MOST_NODE_BYTES / (problem->node_size + 1);
    most = most < ARC_MAX_SEARCH_STATES ? most : ARC_MAX_SEARCH_STATES;
    max_states = max_states && max_states < most ? max_states : most;
    int needed = 0;
    if (!problem->hopeless && !problem->cut_size) {
        ARC_TRY(search_within_budget(state, owned, max_states, &needed, error));
    }
    arcread_plan *plan = &owned->plan;
    plan->status = owned->route.found ? ARCREAD_SOLVED : explain_failure(owned, max_states, needed);
    plan->length = owned->route.actions.size / sizeof(arcread_action);
    plan->actions = (const arcread_action *)(const void *)owned->route.actions.data;
    plan->cut_size = plan->status == ARCREAD_CUT_OFF ? problem->cut_size : 0;
    plan->cut = problem->cut;
    plan->states = owned->route.states;
    plan->why = arcread_buffer_data(&owned->why);
    plan->note = arcread_buffer_data(&problem->note);
    ARC_TRY(arc_buffer_status(&owned->why, error));
    return arc_buffer_status(&problem->note, error);
}

arcread_code arcread_solve(const arcread_state *state, size_t max_states, arcread_plan **plan,
                           arcread_error *error) {
    *plan = NULL;
    ARC_TRY(arc_state_need_game(state, error));
    owned_plan *owned = calloc(1, sizeof *owned);
    if (!owned) {
        return arc_out_of_memory(error);
    }
    arcread_state assumed;
    arc_state_copy_assumed(&assumed, state);
    arcread_code code = make_plan(&assumed, max_states, owned, error);
    if (code != ARCREAD_OK) {
        arcread_plan_free(&owned->plan);
        return code;
    }
    *plan = &owned->plan;
    return ARCREAD_OK;
}

static void put_text(const char *key, const char *text, arcread_buffer *out) {
    if (*text) {
        arc_printf(out, ",\"%s\":", key);
        arc_json_string(out, text);
    }
}

arcread_code arcread_plan_to_json(const arcread_plan *plan, const char *source, int level,
                                  arcread_buffer *out, arcread_error *error) {
    static const char *const statuses[] = {"solved",    "cut_off",   "over_budget",
                                           "exhausted", "undecided", "gave_up"};
    arc_put(out, "{\"source\":");
    arc_json_string(out, source ? source : "");
    arc_printf(out, level >= 0 ? ",\"level\":%d" : ",\"level\":null", level);
    arc_put(out, plan->status == ARCREAD_SOLVED ? ",\"plan\":[" : ",\"plan\":null");
    for (size_t n = 0; n < plan->length; n++) {
        arc_json_item(out);
        arc_json_action(out, plan->actions[n]);
    }
    arc_put(out, plan->status == ARCREAD_SOLVED ? "]" : "");
    put_text("status", statuses[plan->status], out);
    put_text("why", plan->why, out);
    put_text("note", plan->note, out);
    for (size_t n = 0; n < plan->cut_size; n++) {
        arc_put(out, n ? "," : ",\"cut\":[");
        arc_json_pair(out, plan->cut[n].row, plan->cut[n].col);
    }
    arc_put(out, plan->cut_size ? "]" : "");
    arc_printf(out, ",\"states\":%zu}", plan->states);
    return arc_buffer_status(out, error);
}
