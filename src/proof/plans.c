/* Proofs of what the search finds: a plan wins, or a cut rules every plan out. */
#include <arcread/report.h>
#include <arcread/solve.h>

#include "engine/model.h"
#include "proof/file.h"

enum {
    MOST_GUESSES = 8192
};

static bool plan_wins(const arcread_state *start, const arcread_plan *plan) {
    arcread_state state;
    arcread_outcome outcome = ARCREAD_CONTINUES;
    arcread_state_copy(&state, start);
    for (size_t n = 0; n < plan->length; n++) {
        if (outcome == ARCREAD_LOST ||
            arcread_state_step(&state, plan->actions[n], &state, &outcome, NULL) != ARCREAD_OK) {
            return false;
        }
    }
    return plan->status != ARCREAD_SOLVED || !plan->length || outcome == ARCREAD_CLEARED;
}

/* Settles what is unknown in the first way under which the plan, if there is one, wins. */
static bool settle_start(arcread_state *start, const arcread_state *state, const arcread_plan *plan) {
    for (int n = 0; n < MOST_GUESSES; n++) {
        arc_state_copy_assumed(start, state);
        if (!state->game->proofs->guess(start, n)) {
            return false;
        }
        if (plan_wins(start, plan)) {
            return true;
        }
    }
    return false;
}

static void put_plan(arc_lean_file *file, const arcread_state *start, int level, const arcread_plan *plan) {
    arcread_buffer path = {0};
    arcread_state state;
    arcread_outcome outcome = ARCREAD_CONTINUES;
    arcread_state_copy(&state, start);
    for (size_t n = 0; n + 1 < plan->length; n++) {
        (void)arcread_state_step(&state, plan->actions[n], &state, &outcome,
                                 NULL); /* plan_wins has done it */
        arc_put(&path, n ? ",\n  (" : "\n  (");
        arc_put_lean_action(&path, plan->actions[n]);
        arc_printf(&path, ", %s)", arc_lean_world(file, &state));
    }
    arcread_buffer *out = &file->text;
    arc_printf(out,
               "/-- Each action but the last, with the world after it. -/\n"
               "noncomputable def L%d_path : List (Action × World) := [%s]\n",
               level, arcread_buffer_data(&path));
    arc_printf(out, "theorem L%d_winnable : Winnable game L%d_start := winnable_by L%d_path (", level, level,
               level);
    arc_put_lean_action(out, plan->actions[plan->length - 1]);
    arc_put(out, ") (by decide +kernel)\n");
    out->failed |= path.failed;
    arc_buffer_release(&path);
}

static void put_cut(arcread_buffer *out, int level, const arcread_plan *plan) {
    arc_printf(out, "def L%d_cut : List Cell := [", level);
    for (size_t n = 0; n < plan->cut_size; n++) {
        arc_put_lean_item(out);
        arc_put_lean_cell(out, plan->cut[n]);
    }
    arc_printf(out, "]\ntheorem L%d_unwinnable : ¬ Winnable game L%d_start := ", level, level);
    arc_printf(out, "unwinnable_of_cut L%d_cut (by decide +kernel)\n", level);
}

static void put_level(arc_lean_file *file, const arcread_state *state, int level, const arcread_plan *plan) {
    arcread_buffer *out = &file->text;
    arcread_state start;
    const bool solved = plan->status == ARCREAD_SOLVED;
    arc_printf(out, "\n/-! # Level %d -/\n\n", level);
    if (*plan->note) {
        arc_put_lean_remark(out, "", plan->note);
    }
    if (!solved && plan->status != ARCREAD_CUT_OFF) {
        arc_put_lean_remark(out, "No theorem. ", plan->why);
    } else if (!settle_start(&start, state, plan)) {
        arc_put(out, "-- No theorem. The plan rests on something that has not been seen.\n");
    } else {
        const char *world = arc_lean_world(file, &start);
        arc_printf(out, "def L%d_start : World := %s\n", level, world);
        if (solved && !plan->length) {
            arc_printf(
                out,
                "theorem L%d_winnable : Winnable game L%d_start := winnable_at_once (by decide +kernel)\n",
                level, level);
        } else if (solved) {
            put_plan(file, &start, level, plan);
        } else {
            put_cut(out, level, plan);
        }
    }
}

static arcread_code check_levels(const arcread_state *const *states, const int *levels, size_t count,
                                 arcread_error *error) {
    if (!count) {
        return arc_fail(error, ARCREAD_ERROR_USAGE, "there is no state to prove anything of");
    }
    for (size_t n = 0; n < count; n++) {
        ARC_TRY(arc_state_need_game(states[n], error));
        ARC_TRY(arc_game_needs(states[n]->game, states[n]->game->proofs, "proofs", error));
        bool clash = states[n]->game != states[0]->game || levels[n] < 0;
        for (size_t earlier = 0; earlier < n; earlier++) {
            clash |= levels[earlier] == levels[n];
        }
        if (clash) {
            return arc_fail(error, ARCREAD_ERROR_USAGE,
                            "a proof is of one game, and each level needs a number of its own, from 0");
        }
    }
    return ARCREAD_OK;
}

arcread_code arcread_prove_plans(const arcread_state *const *states, const int *levels, size_t count,
                                 arcread_buffer *out, arcread_error *error) {
    ARC_TRY(check_levels(states, levels, count, error));
    arc_lean_file file;
    arc_lean_begin(&file, states[0]->game, "src/proof/lean/plans_preface.lean");
    for (size_t n = 0; n < count; n++) {
        arcread_plan *plan = NULL;
        const arcread_code code = arcread_solve(states[n], 0, &plan, error);
        if (code != ARCREAD_OK) {
            arc_lean_release(&file);
            return code;
        }
        put_level(&file, states[n], levels[n], plan);
        arcread_plan_free(plan);
    }
    return arc_lean_finish(&file, out, error);
}
