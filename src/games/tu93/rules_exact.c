/* How tu93 really behaves. Each rule holds one part of the next screen against the step function's result. */
#include "engine/reading.h"
#include "games/tu93/judge.h"

static const tu93_pieces *seen_pieces(const arcread_transition *t) {
    return &tu93_shown(t->next)->pieces;
}

static const tu93_world *expected_world(const arcread_transition *t) {
    return tu93_hidden(t->expected);
}

static const tu93_piece *expected_player(const arcread_transition *t) {
    return tu93_find(&expected_world(t)->pieces, TU93_PLAYER);
}

/* An action that is no direction key points along no bridge. */
static const char *scope_player(const arcread_transition *t) {
    return arc_is_move(t->action) || tu93_hidden(t->prev)->player_unsure ? tu93_scope_pieces(t) : NULL;
}

static bool player_moves(const arcread_transition *t, arc_finding *finding) {
    return tu93_check_player(expected_player(t), seen_pieces(t), finding);
}

static bool kind_is_in_place(const tu93_world *world, tu93_kind kind, const tu93_pieces *seen,
                             arc_finding *finding) {
    bool holds = true;
    for (int i = world->pieces.count - 1; i >= 0; i--) {
        const tu93_piece piece = world->pieces.at[i];
        if (piece.kind == kind && !tu93_is_in_place(world, piece, seen)) {
            holds = tu93_report_missing(piece, seen, finding);
        }
    }
    return holds;
}

static bool sentry_holds(const arcread_transition *t, arc_finding *finding) {
    return kind_is_in_place(expected_world(t), TU93_SENTRY, seen_pieces(t), finding);
}

static bool patrol_walks(const arcread_transition *t, arc_finding *finding) {
    return kind_is_in_place(expected_world(t), TU93_PATROL, seen_pieces(t), finding);
}

static bool chaser_steps(const arcread_transition *t, arc_finding *finding) {
    return kind_is_in_place(expected_world(t), TU93_CHASER, seen_pieces(t), finding);
}

static bool lookalike_stays(const arcread_transition *t, arc_finding *finding) {
    return kind_is_in_place(expected_world(t), TU93_LOOKALIKE, seen_pieces(t), finding);
}

/* A rule that needs no action still has no say on one that is no key, or may have been none. */
static const char *scope_key_or_lost(const arcread_transition *t) {
    if (t->action.id != ARCREAD_ACTION_UNKNOWN) {
        return tu93_scope_key(t);
    }
    return tu93_unchanged(t->prev, t->next) ? "the lost action may have been no direction key" : NULL;
}

static const char *scope_strays(const arcread_transition *t) {
    if (t->action.id != ARCREAD_ACTION_UNKNOWN) {
        return tu93_scope_pieces(t);
    }
    return tu93_hidden(t->prev)->player_unsure ? "it is not known yet which blue block is the player"
                                               : scope_key_or_lost(t);
}

/* Where the action was lost, any key may have brought the piece. */
static bool has_a_source(const arcread_transition *t, tu93_piece piece) {
    if (t->expected) {
        return tu93_accounts_for(expected_world(t), piece);
    }
    for (int id = ARCREAD_ACTION_UP; id <= ARCREAD_ACTION_RIGHT; id++) {
        arcread_state stepped = *t->prev;
        tu93_step(t->prev, arc_key(id), &stepped);
        if (tu93_accounts_for(tu93_hidden(&stepped), piece)) {
            return true;
        }
    }
    return false;
}

static bool nothing_appears(const arcread_transition *t, arc_finding *finding) {
    bool holds = true;
    for (int i = seen_pieces(t)->count - 1; i >= 0; i--) {
        const tu93_piece piece = seen_pieces(t)->at[i];
        if (piece.kind != TU93_GOAL && piece.kind != TU93_PLAYER && !has_a_source(t, piece)) {
            holds = tu93_report_stray(piece, finding);
        }
    }
    return holds;
}

static const char *scope_goal(const arcread_transition *t) {
    if (tu93_scope_pieces(t)) {
        return tu93_scope_pieces(t);
    }
    return tu93_may_have_arrived(expected_world(t)) ? "the goal has not been seen yet" : NULL;
}

static bool reach_target(const arcread_transition *t, arc_finding *finding) {
    const bool arrives = tu93_standing(&expected_world(t)->pieces) == ARCREAD_CLEARED;
    if (!tu93_check_cleared(t, arrives, expected_player(t), finding)) {
        return false;
    }
    if (t->solved && !tu93_agrees(t->expected, t->solved)) {
        arc_blame(finding, tu93_cell(*expected_player(t)));
        arc_expected(finding, "the cleared level to show the result of this move");
        return arc_seen(finding, "another screen before the next level");
    }
    return t->mark != ARCREAD_MARK_LEVEL || arc_play_begins(t, finding);
}

/* What the step function leaves of the budget or, if that may or may not be nothing, what the band says. */
static arc_range presses_left(const arcread_transition *t) {
    const arc_range left = expected_world(t)->budget.left;
    return left.low == 0 && left.high > 0 ? tu93_hidden(t->next)->budget.left : left;
}

static const char *scope_game_over(const arcread_transition *t) {
    if (scope_goal(t)) {
        return scope_goal(t);
    }
    const arc_range left = presses_left(t);
    return expected_player(t) && left.low == 0 && left.high > 0 ? "the budget is not known yet" : NULL;
}

static bool game_over_iff(const arcread_transition *t, arc_finding *finding) {
    const arcread_outcome standing = tu93_standing(&expected_world(t)->pieces);
    const char *cause = standing == ARCREAD_LOST ? "a guard lands on the player"
                        : standing == ARCREAD_CONTINUES && presses_left(t).high == 0 ? "the budget is spent"
                                                                                     : NULL;
    return tu93_check_lost(t, cause, tu93_find(&tu93_hidden(t->prev)->pieces, TU93_PLAYER), finding);
}

static arc_budget budget_after_press(const arcread_transition *t) {
    arc_budget budget = tu93_hidden(t->prev)->budget;
    arc_budget_spend(&budget, 1);
    return budget;
}

/* A band that some candidate explains proves nothing while others would have drawn it differently. */
static const char *scope_band(const arcread_transition *t) {
    if (scope_key_or_lost(t)) {
        return scope_key_or_lost(t);
    }
    const arc_budget budget = budget_after_press(t);
    return !arc_budget_is_bounded(&budget) && arc_budget_allows(&budget, tu93_shown(t->next)->hud)
               ? "the budget is not known yet"
               : NULL;
}

static bool hud_drains(const arcread_transition *t, arc_finding *finding) {
    const arc_budget budget = budget_after_press(t);
    if (arc_budget_allows(&budget, tu93_shown(t->next)->hud)) {
        return true;
    }
    const arc_range band = arc_budget_bands(&budget);
    if (band.low == band.high) {
        arc_expected(finding, "a band of %d pixels", band.low);
    } else {
        arc_expected(finding, "a band that a budget gives, from %d to %d pixels", band.low, band.high);
    }
    return arc_seen(finding, "a band of %d", tu93_shown(t->next)->hud);
}

static const char *scope_new_level(const arcread_transition *t) {
    if (t->mark == ARCREAD_MARK_LEVEL && t->state_next == ARCREAD_WIN) {
        return "the game is won";
    }
    return NULL;
}

static bool same_board(const tu93_board *wanted, const tu93_board *seen, arc_finding *finding) {
    if (wanted->top != seen->top || wanted->left != seen->left) {
        arc_expected(finding, "the board at pixel [%d,%d]", wanted->top, wanted->left);
        return arc_seen(finding, "the board at pixel [%d,%d]", seen->top, seen->left);
    }
    const bool cells = tu93_check_cells(wanted, seen, finding);
    return tu93_check_bridges(wanted, seen, finding) && cells;
}

static bool board_static(const arcread_transition *t, arc_finding *finding) {
    const tu93_world *before = tu93_hidden(t->prev);
    const tu93_piece *known = tu93_find(&before->pieces, TU93_GOAL);
    const tu93_piece *shown = tu93_find(seen_pieces(t), TU93_GOAL);
    if (!same_board(&tu93_shown(t->prev)->board, &tu93_shown(t->next)->board, finding)) {
        return false;
    }
    if (shown && !tu93_accounts_for(before, *shown)) {
        return known ? tu93_report_missing(*known, seen_pieces(t), finding)
                     : tu93_report_stray(*shown, finding);
    }
    return !known || tu93_top(seen_pieces(t), tu93_cell(*known)) ||
           tu93_report_missing(*known, seen_pieces(t), finding);
}

/* In pictures, the last screen of a won game cannot be told from a cleared level's, and is merged away. */
static const char *scope_reset(const arcread_transition *t) {
    if (!t->reading->info.recorded && t->level_next != t->level_prev) {
        return "pictures do not say whether the game had been won";
    }
    return t->start ? NULL : "the level's first screen has not been seen";
}

static bool reset_to_start(const arcread_transition *t, arc_finding *finding) {
    const tu93_world *start = tu93_hidden(t->start);
    if (!same_board(&tu93_shown(t->start)->board, &tu93_shown(t->next)->board, finding)) {
        return false;
    }
    if (!arc_play_begins(t, finding)) {
        return false;
    }
    bool holds = true;
    for (int i = 0; i < seen_pieces(t)->count; i++) {
        if (!tu93_accounts_for(start, seen_pieces(t)->at[i])) {
            holds = tu93_report_stray(seen_pieces(t)->at[i], finding);
        }
    }
    for (tu93_kind kind = TU93_GOAL; kind < TU93_KINDS; kind++) {
        holds &= kind_is_in_place(start, kind, seen_pieces(t), finding);
    }
    return holds;
}

static bool ended_stays(const arcread_transition *t, arc_finding *finding) {
    const bool same_screen = tu93_unchanged(t->prev, t->next);
    if (same_screen && t->state_next == t->state_prev) {
        return true;
    }
    arc_expected(finding, "no change after %s", arc_game_state_names[t->state_prev]);
    return arc_seen(finding, "%s", same_screen ? arc_game_state_names[t->state_next] : "a new screen");
}

static const arc_rule rules[] = {
    {"player_moves",
     "The player crosses the bridge that the key points along and faces that way, stays if there is none, "
     "and is gone once caught.",
     ARC_ON_WALK, scope_player, player_moves},
    {"sentry_holds",
     "A sentry stands still until it is trampled, or lunges at a player who steps in front of it.",
     ARC_ON_WALK, tu93_scope_sentries, sentry_holds},
    {"patrol_walks",
     "When the player moves, each patrol that is not trampled walks one cell and turns round if no bridge "
     "is ahead.",
     ARC_ON_WALK, tu93_scope_patrols, patrol_walks},
    {"chaser_steps",
     "A chaser that is not trampled wakes when the player is exactly two cells ahead, then walks the "
     "player's trail.",
     ARC_ON_WALK, tu93_scope_chasers, chaser_steps},
    {"nothing_appears", "Every guard and lookalike that shows comes from one that was there before.",
     ARC_ON_WALK | ARC_WITHOUT_ACTION, scope_strays, nothing_appears},
    {"reach_target", "A key clears the level just when it leaves the player alive on the goal.",
     ARC_ON_WALK | ARC_ON_LEVEL, scope_goal, reach_target},
    {"game_over_iff",
     "The game is lost just when a guard lands on the player, or the budget runs out short of the goal.",
     ARC_ON_WALK, scope_game_over, game_over_iff},
    {"hud_drains", "Each key takes one from the budget, and the band shows the share that is left.",
     ARC_ON_WALK | ARC_WITHOUT_ACTION, scope_band, hud_drains},
    {"hud_refills", "The band is full at a new level and after a reset.",
     ARC_ON_LEVEL | ARC_ON_RESET | ARC_WITHOUT_ACTION, scope_new_level, tu93_band_is_full},
    {"board_static",
     "The board's place, its cells, its bridges and the goal stay the same all through a level.",
     ARC_ON_WALK | ARC_WITHOUT_ACTION, NULL, board_static},
    {"lookalike_stays", "A lookalike never moves, and goes only when it is trampled.", ARC_ON_WALK,
     tu93_scope_lookalikes, lookalike_stays},
    {"reset_to_start", "A reset brings back the first screen of the level, or of the game.",
     ARC_ON_RESET | ARC_WITHOUT_ACTION, scope_reset, reset_to_start},
    {"ended_stays", "Once the game is won or lost, only a reset changes anything.",
     ARC_ON_ENDED | ARC_WITHOUT_ACTION, NULL, ended_stays},
};

const arc_rule_table tu93_exact_rules = {rules, ARC_COUNT(rules)};
