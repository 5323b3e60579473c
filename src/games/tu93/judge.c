#include "games/tu93/judge.h"

#include <stdio.h>

#include "games/tu93/sprites.h"

tu93_phrase tu93_phrase_of(const tu93_piece *piece, const char *otherwise) {
    tu93_phrase phrase;
    if (!piece) {
        (void)snprintf(phrase.text, sizeof phrase.text, "%s", otherwise);
        return phrase;
    }
    const bool chaser = piece->kind == TU93_CHASER;
    const char *article = piece->kind == TU93_GOAL || piece->kind == TU93_PLAYER ? "the"
                          : piece->alert ? (chaser ? "an awake" : "an alert")
                                         : (chaser ? "a sleeping" : "a");
    (void)snprintf(phrase.text, sizeof phrase.text, "%s %s at [%d,%d]%s%s", article,
                   tu93_sprites[piece->kind].name, piece->row, piece->col, piece->facing ? " facing " : "",
                   piece->facing ? arc_facing_names[piece->facing] : "");
    return phrase;
}

bool tu93_report_missing(tu93_piece piece, const tu93_pieces *seen, arc_finding *finding) {
    arc_blame(finding, tu93_cell(piece));
    arc_expected(finding, "%s", tu93_phrase_of(&piece, "").text);
    return arc_seen(finding, "%s", tu93_phrase_of(tu93_top(seen, tu93_cell(piece)), "no piece there").text);
}

bool tu93_report_stray(tu93_piece piece, arc_finding *finding) {
    arc_blame(finding, tu93_cell(piece));
    arc_expected(finding, "no such %s", tu93_sprites[piece.kind].name);
    return arc_seen(finding, "%s", tu93_phrase_of(&piece, "").text);
}

static void blame_piece(const tu93_piece *piece, arc_finding *finding) {
    if (piece) {
        arc_blame(finding, tu93_cell(*piece));
    }
}

bool tu93_check_player(const tu93_piece *wanted, const tu93_pieces *seen, arc_finding *finding) {
    const tu93_piece *player = tu93_find(seen, TU93_PLAYER);
    if (wanted && player ? tu93_same_piece(*wanted, *player) : !wanted && !player) {
        return true;
    }
    blame_piece(wanted, finding);
    blame_piece(player, finding);
    arc_expected(finding, "%s", tu93_phrase_of(wanted, "no player").text);
    return arc_seen(finding, "%s", tu93_phrase_of(player, "no player").text);
}

bool tu93_was_cleared(const arcread_transition *t) {
    return t->mark == ARCREAD_MARK_LEVEL || t->state_next == ARCREAD_WIN;
}

bool tu93_check_cleared(const arcread_transition *t, bool wanted, const tu93_piece *player,
                        arc_finding *finding) {
    if (wanted == tu93_was_cleared(t)) {
        return true;
    }
    blame_piece(player, finding);
    arc_expected(finding, "the level %s, with %s", wanted ? "cleared" : "not cleared",
                 tu93_phrase_of(player, "the player caught").text);
    return arc_seen(finding, "the level %s", wanted ? "not cleared" : "cleared");
}

bool tu93_check_lost(const arcread_transition *t, const char *cause, const tu93_piece *player,
                     arc_finding *finding) {
    if ((cause != NULL) == (t->state_next == ARCREAD_GAME_OVER)) {
        return true;
    }
    blame_piece(player, finding);
    arc_expected(finding, "%s%s", cause ? "game over: " : "no game over", cause ? cause : "");
    return arc_seen(finding, "%s", cause ? "no game over" : "game over");
}

/* Reports the last place where two sets differ and blames them all. `way` is none for a set of cells. */
static bool check_set(const uint64_t wanted[TU93_SIDE], const uint64_t seen[TU93_SIDE], arcread_facing way,
                      arc_finding *finding) {
    for (int row = 0; row < TU93_SIDE; row++) {
        for (uint64_t rest = wanted[row] ^ seen[row]; rest; rest &= rest - 1) {
            const arcread_cell cell = {row, tu93_first_column(rest)};
            const arcread_cell end = arc_toward(cell, way);
            const char *article = tu93_in(wanted, cell) ? "a" : "no";
            if (way == ARCREAD_FACING_NONE) {
                arc_expected(finding, "%s cell at [%d,%d]", article, cell.row, cell.col);
            } else {
                arc_expected(finding, "%s bridge from [%d,%d] to [%d,%d]", article, cell.row, cell.col,
                             end.row, end.col);
            }
            arc_seen(finding, "%s", tu93_in(seen, cell) ? "one there" : "none there");
            arc_blame(finding, cell);
            arc_blame(finding, end);
        }
    }
    return memcmp(wanted, seen, TU93_SIDE * sizeof *seen) == 0;
}

bool tu93_check_bridges(const tu93_board *wanted, const tu93_board *seen, arc_finding *finding) {
    const bool across = check_set(wanted->across, seen->across, ARCREAD_FACING_RIGHT, finding);
    return check_set(wanted->down, seen->down, ARCREAD_FACING_DOWN, finding) && across;
}

bool tu93_check_cells(const tu93_board *wanted, const tu93_board *seen, arc_finding *finding) {
    return check_set(wanted->cells, seen->cells, ARCREAD_FACING_NONE, finding);
}

bool tu93_band_is_full(const arcread_transition *t, arc_finding *finding) {
    if (tu93_shown(t->next)->hud == TU93_FULL_BAND) {
        return true;
    }
    arc_expected(finding, "a band of %d pixels", TU93_FULL_BAND);
    return arc_seen(finding, "a band of %d", tu93_shown(t->next)->hud);
}

const char *tu93_scope_key(const arcread_transition *t) {
    if (!arc_is_move(t->action)) {
        return "the action is no direction key";
    }
    return t->expected ? NULL : "the game had ended";
}

const char *tu93_scope_pieces(const arcread_transition *t) {
    if (tu93_scope_key(t)) {
        return tu93_scope_key(t);
    }
    if (tu93_hidden(t->prev)->player_unsure) {
        return "it is not known yet which blue block is the player";
    }
    const bool gone = !tu93_find(&tu93_shown(t->next)->pieces, TU93_PLAYER);
    return gone && tu93_may_be_caught(tu93_hidden(t->expected))
               ? "a guard that had not been seen yet may have caught the player"
               : NULL;
}

static const char *scope_kind(const arcread_transition *t, tu93_kind kind, const char *none) {
    return tu93_find(&tu93_hidden(t->prev)->pieces, kind) ? tu93_scope_pieces(t) : none;
}

const char *tu93_scope_sentries(const arcread_transition *t) {
    return scope_kind(t, TU93_SENTRY, "there is no sentry");
}

const char *tu93_scope_patrols(const arcread_transition *t) {
    return scope_kind(t, TU93_PATROL, "there is no patrol");
}

const char *tu93_scope_chasers(const arcread_transition *t) {
    return scope_kind(t, TU93_CHASER, "there is no chaser");
}

const char *tu93_scope_lookalikes(const arcread_transition *t) {
    return scope_kind(t, TU93_LOOKALIKE, "there is no lookalike");
}
