#include "solve/search.h"

#include "core/action.h"
#include "solve/nodes.h"

/* One way of reaching a node. Under a budget, a longer but cheaper way to the same node is kept too. */
typedef struct visit {
    uint32_t node, parent;
    int32_t cost;
    int8_t id, x, y;
} visit;

typedef struct search {
    const arcread_state *state;
    const arc_problem *problem;
    int budget;
    arc_nodes nodes;
    arcread_buffer visits; /* in order of depth, so it is the queue as well */
} search;

static size_t visit_count(const search *s) {
    return s->visits.size / sizeof(visit);
}

static visit visit_at(const search *s, size_t n) {
    visit found;
    memcpy(&found, s->visits.data + n * sizeof found, sizeof found);
    return found;
}

static bool reach(search *s, const void *node, uint32_t parent, int cost, arcread_action action) {
    uint32_t number = 0;
    if (!arc_nodes_add(&s->nodes, node, &number)) {
        return false;
    }
    int32_t *least = arc_node_cost(&s->nodes, number);
    if (*least == INT32_MAX || (s->budget != ARC_NO_BUDGET && cost < *least)) {
        *least = cost;
        visit made = {number, parent, cost, (int8_t)action.id, (int8_t)action.x, (int8_t)action.y};
        arc_put_bytes(&s->visits, &made, sizeof made);
    }
    return !s->visits.failed;
}

/* Writes the actions that lead to visit `last`, and then one more. */
static bool trace_back(const search *s, size_t last, arcread_action action, arcread_buffer *actions) {
    size_t length = 1;
    for (size_t at = last; at; at = visit_at(s, at).parent) {
        length++;
    }
    char *room = arc_buffer_room(actions, length * sizeof action);
    if (!room) {
        return false;
    }
    actions->size = length * sizeof action;
    for (size_t at = last; length--; at = visit_at(s, at).parent) {
        memcpy(room + length * sizeof action, &action, sizeof action);
        action = (arcread_action){visit_at(s, at).id, visit_at(s, at).x, visit_at(s, at).y};
    }
    return true;
}

/* Visits come in order of depth, so the first way to each unknown is a shortest. */
static bool note_probes(const search *s, size_t at, const arc_edge *edge, arc_route *route) {
    for (uint64_t rest = edge->reveals; rest; rest &= rest - 1) {
        arcread_buffer *probe = &route->probes[__builtin_ctzll(rest)];
        if (!probe->size && !trace_back(s, at, edge->action, probe)) {
            return false;
        }
    }
    return true;
}

static bool take_edge(search *s, size_t at, const arc_edge *edge, arc_route *route) {
    const arc_problem *problem = s->problem;
    int cost = visit_at(s, at).cost + edge->cost;
    int needs = cost + (!edge->clears || !edge->cost);
    if (needs <= problem->budget_at_most && !note_probes(s, at, edge, route)) {
        return false;
    }
    if (edge->unforeseen || needs > s->budget) {
        return true;
    }
    if (problem->to ? arc_same_cell(edge->player, *problem->to) : edge->clears) {
        route->found = true;
        route->needs = needs;
        return trace_back(s, at, edge->action, &route->actions);
    }
    return edge->clears || reach(s, edge->node, (uint32_t)at, cost, edge->action);
}

static bool expand(search *s, size_t at, arc_route *route) {
    alignas(16) unsigned char node[ARC_MAX_NODE_BYTES];
    arc_edge edges[ARC_MAX_ACTIONS];
    memcpy(node, arc_node_at(&s->nodes, visit_at(s, at).node), s->nodes.node_size);
    size_t count = s->state->game->model->expand(s->state, s->problem, node, edges);
    for (size_t n = 0; n < count && !route->found; n++) {
        if (!take_edge(s, at, &edges[n], route)) {
            return false;
        }
    }
    return true;
}

void arc_route_release(arc_route *route) {
    arc_buffer_release(&route->actions);
    for (size_t n = 0; n < ARC_MAX_UNKNOWNS; n++) {
        arc_buffer_release(&route->probes[n]);
    }
}

arcread_code arc_search(const arcread_state *state, const arc_problem *problem, int budget, size_t max_states,
                        arc_route *route, arcread_error *error) {
    search s = {
        .state = state, .problem = problem, .budget = budget, .nodes = {.node_size = problem->node_size}};
    arcread_buffer_clear(&route->actions);
    route->found = route->gave_up = false;
    bool good = budget <= 0 || reach(&s, problem->start, 0, 0, (arcread_action){0});
    for (size_t at = 0; good && !route->found && !route->gave_up && at < visit_count(&s); at++) {
        good = expand(&s, at, route);
        route->gave_up = !route->found && visit_count(&s) > max_states;
    }
    route->states += visit_count(&s);
    arc_nodes_release(&s.nodes);
    arc_buffer_release(&s.visits);
    return good ? ARCREAD_OK : arc_fail(error, ARCREAD_ERROR_MEMORY, "out of memory in the search");
}
