/* The search, on a toy game whose answers can be worked out by hand: a corridor of cells 0 to 6. A step
 * costs 1; a jump of three cells costs 10. Cell 6 is the goal, unless a wall stands before it. */
#include "support/test.h"

#include "core/action.h"
#include "engine/model.h"

enum {
    GOAL = 6,
    JUMP = 3,
    JUMP_COST = 10
};

typedef struct corridor {
    int wall, budget, budget_at_most;
    bool undecided;
} corridor;

static void pose(const arcread_state *state, arc_problem *problem) {
    const corridor *c = (const void *)state->shown;
    problem->node_size = 1;
    problem->budget = c->budget;
    problem->budget_at_most = c->budget_at_most;
    if (c->undecided) {
        arc_add_unknown(problem, "wall", (arcread_cell){0, c->wall});
    }
}

static size_t expand(const arcread_state *state, const arc_problem *problem, const void *node,
                     arc_edge edges[ARC_MAX_ACTIONS]) {
    const corridor *c = (const void *)state->shown;
    size_t count = 0;
    for (int length = JUMP; length > 0; length -= JUMP - 1) {
        int to = *(const unsigned char *)node + length;
        if (to <= GOAL && (!c->wall || to < c->wall)) {
            edges[count++] = (arc_edge){
                arc_key(length == JUMP ? ARCREAD_ACTION_UP : ARCREAD_ACTION_RIGHT),
                length == JUMP ? JUMP_COST : 1, .clears = to == GOAL,
                .reveals = to == c->wall - 1 ? arc_unknowns_like(problem, "wall", NULL) : 0, .node = {to}};
        }
    }
    return count;
}

static arcread_plan *solve(corridor c, size_t max_states) {
    static const arc_game_reader reader = {.shown_size = sizeof(corridor)};
    static const arc_game_model model = {.pose = pose, .expand = expand};
    static const arc_game game = {.name = "corridor", .reader = &reader, .model = &model};
    arcread_state state = {.game = &game, .tracked = true};
    arcread_plan *plan = NULL;
    arcread_error error;
    memcpy(state.shown, &c, sizeof c);
    assert_ok(arcread_solve(&state, max_states, &plan, &error));
    return plan;
}

static void assert_answer(corridor c, size_t max_states, arcread_plan_status status, size_t length,
                          const char *words) {
    arcread_plan *plan = solve(c, max_states);
    assert_int_equal(plan->status, status);
    assert_int_equal(plan->length, length);
    if (words) {
        assert_contains(status == ARCREAD_SOLVED ? plan->note : plan->why, words);
    } else {
        assert_string_equal(plan->note, "");
    }
    arcread_plan_free(plan);
}

static void a_tighter_budget_takes_a_longer_and_cheaper_way(void **unused) {
    (void)unused;
    assert_answer((corridor){0, 20, 20, false}, 0, ARCREAD_SOLVED, 2, NULL);
    assert_answer((corridor){0, 19, 19, false}, 0, ARCREAD_SOLVED, 4, NULL);
    assert_answer((corridor){0, 12, 12, false}, 0, ARCREAD_SOLVED, 6, NULL);
    assert_answer((corridor){0, 6, 6, false}, 0, ARCREAD_SOLVED, 6, NULL);
}

static void a_plan_that_may_not_fit_says_so(void **unused) {
    (void)unused;
    assert_answer((corridor){0, 5, 7, false}, 0, ARCREAD_SOLVED, 6,
                  "needs a budget of 6, and only 5 is certain");
}

static void each_way_of_having_no_plan_is_told_apart(void **unused) {
    (void)unused;
    assert_answer((corridor){0, 5, 5, false}, 0, ARCREAD_OVER_BUDGET, 0, "at most 5 is left");
    assert_answer((corridor){5, 50, 50, false}, 0, ARCREAD_EXHAUSTED, 0, "all 5 reachable states");
    assert_answer((corridor){5, 50, 50, true}, 0, ARCREAD_UNDECIDED, 0, "there may be one");
    assert_answer((corridor){0, 50, 50, false}, 1, ARCREAD_GAVE_UP, 0, "limit of 1 search states");
}

static void an_undecided_plan_gives_the_shortest_way_to_find_out_more(void **unused) {
    (void)unused;
    arcread_plan *plan = solve((corridor){5, 50, 50, true}, 0);
    assert_int_equal(plan->unknown_count, 1);
    assert_int_equal(plan->unknowns[0].length, 2);
    arcread_plan_free(plan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tighter_budget_takes_a_longer_and_cheaper_way),
        cmocka_unit_test(a_plan_that_may_not_fit_says_so),
        cmocka_unit_test(an_undecided_plan_gives_the_shortest_way_to_find_out_more),
        cmocka_unit_test(each_way_of_having_no_plan_is_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
