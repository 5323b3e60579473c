#include <stdlib.h>

#include "games/tu93/reader.h"
#include "games/tu93/sprites.h"
#include "json/in.h"

static arcread_code parse_cell(const json_t *json, const char *what, const tu93_board *board,
                               arcread_cell *cell, arcread_error *error) {
    int pair[2];
    ARC_TRY(arc_json_get_ints(json, what, 0, TU93_SIDE - 1, pair, 2, error));
    *cell = (arcread_cell){pair[0], pair[1]};
    if (!tu93_fits(board, *cell)) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "\"%s\": cell [%d,%d] lies off the screen", what,
                        cell->row, cell->col);
    }
    return ARCREAD_OK;
}

static arcread_code parse_bridge(const json_t *json, tu93_board *board, arcread_error *error) {
    arcread_cell a;
    arcread_cell b;
    ARC_TRY(arc_json_need_list(json, "bridges", 2, error));
    ARC_TRY(parse_cell(json_array_get(json, 0), "bridges", board, &a, error));
    ARC_TRY(parse_cell(json_array_get(json, 1), "bridges", board, &b, error));
    if (abs(a.row - b.row) + abs(a.col - b.col) != 1) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "\"bridges\": [%d,%d] and [%d,%d] are not neighbours",
                        a.row, a.col, b.row, b.col);
    }
    const arcread_cell first = a.row + a.col < b.row + b.col ? a : b;
    (a.row == b.row ? board->across : board->down)[first.row] |= tu93_column(first.col);
    return ARCREAD_OK;
}

static arcread_code parse_board(const json_t *json, tu93_board *board, arcread_error *error) {
    const json_t *cells = json_object_get(json, "cells");
    const json_t *bridges = json_object_get(json, "bridges");
    int origin[2];
    ARC_TRY(arc_json_get_ints(json_object_get(json, "origin"), "origin", 0, ARC_LAST_ROW, origin, 2, error));
    board->top = origin[0];
    board->left = origin[1];
    ARC_TRY(arc_json_need_list(cells, "cells", ARC_MAX_OBJECTS, error));
    for (size_t i = 0; i < json_array_size(cells); i++) {
        arcread_cell cell;
        ARC_TRY(parse_cell(json_array_get(cells, i), "cells", board, &cell, error));
        board->cells[cell.row] |= tu93_column(cell.col);
    }
    ARC_TRY(arc_json_need_list(bridges, "bridges", ARC_MAX_OBJECTS, error));
    for (size_t i = 0; i < json_array_size(bridges); i++) {
        ARC_TRY(parse_bridge(json_array_get(bridges, i), board, error));
    }
    return ARCREAD_OK;
}

/* `holder` is the object that has the piece's "facing" and "alert". */
static arcread_code parse_piece(const json_t *place, const json_t *holder, tu93_kind kind,
                                tu93_screen *screen, arcread_error *error) {
    const char *key = tu93_sprites[kind].key;
    arcread_cell cell;
    ARC_TRY(parse_cell(place, key, &screen->board, &cell, error));
    tu93_piece piece = tu93_make_piece(kind, cell, ARCREAD_FACING_NONE, false);
    if (kind != TU93_GOAL) {
        int way = 0;
        ARC_TRY(arc_json_get_name(json_object_get(holder, "facing"), "facing",
                                  &arc_facing_names[ARCREAD_FACING_UP], ARCREAD_FACING_RIGHT, &way, error));
        piece.facing = (uint8_t)(ARCREAD_FACING_UP + way);
    }
    if (tu93_is_guard(piece)) {
        ARC_TRY(arc_json_get_bool(json_object_get(holder, "alert"), "alert", &piece.alert, error));
    }
    if (!tu93_add(&screen->pieces, piece)) {
        return arc_fail(error, ARCREAD_ERROR_LIMIT, "\"%s\": past the limit of %d pieces on a screen", key,
                        TU93_MAX_PIECES);
    }
    return ARCREAD_OK;
}

static arcread_code parse_kind(const json_t *json, tu93_kind kind, tu93_screen *screen,
                               arcread_error *error) {
    const json_t *value = json_object_get(json, tu93_sprites[kind].key);
    if (arc_json_is_absent(value)) {
        return ARCREAD_OK;
    }
    if (kind == TU93_GOAL || kind == TU93_PLAYER) {
        return parse_piece(value, json, kind, screen, error);
    }
    ARC_TRY(arc_json_need_list(value, tu93_sprites[kind].key, TU93_MAX_PIECES, error));
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *item = json_array_get(value, i);
        ARC_TRY(parse_piece(json_object_get(item, "cell"), item, kind, screen, error));
    }
    return ARCREAD_OK;
}

arcread_code tu93_parse_json(const json_t *json, arcread_state *state, arcread_error *error) {
    tu93_screen *screen = memset(tu93_edit_shown(state), 0, sizeof *screen);
    ARC_TRY(parse_board(json, &screen->board, error));
    for (tu93_kind kind = TU93_GOAL; kind < TU93_KINDS; kind++) {
        ARC_TRY(parse_kind(json, kind, screen, error));
    }
    ARC_TRY(arc_json_get_int(json_object_get(json, "hud"), "hud", 0, TU93_FULL_BAND, &screen->hud, error));
    state->drawable = true;
    return ARCREAD_OK;
}

static bool cell_comes_first(const json_t *a, const json_t *b) {
    for (size_t i = 0; i < 2; i++) {
        const json_int_t ours = json_integer_value(json_array_get(a, i));
        const json_int_t theirs = json_integer_value(json_array_get(b, i));
        if (ours != theirs) {
            return ours < theirs;
        }
    }
    return false;
}

/* A missing value counts as null. */
static bool swap_values(json_t *a, const char *a_key, json_t *b, const char *b_key) {
    json_t *from_a = json_incref(json_object_get(a, a_key));
    json_t *from_b = json_incref(json_object_get(b, b_key));
    const int failed = json_object_set_new(a, a_key, from_b ? from_b : json_null());
    return json_object_set_new(b, b_key, from_a ? from_a : json_null()) == 0 && !failed;
}

/* Whichever blue block comes first on the board is called the player. */
bool tu93_forget_unsettled(json_t *json) {
    json_t *lookalikes = json_object_get(json, "lookalikes");
    for (size_t i = json_array_size(lookalikes); i-- > 0;) {
        json_t *blue = json_array_get(lookalikes, i);
        const json_t *player = json_object_get(json, "player");
        const bool vacant = arc_json_is_absent(player);
        if (!json_is_object(blue) || !(vacant || cell_comes_first(json_object_get(blue, "cell"), player))) {
            continue;
        }
        if (!swap_values(json, "player", blue, "cell") || !swap_values(json, "facing", blue, "facing")) {
            return false;
        }
        if (vacant) {
            json_array_remove(lookalikes, i);
        }
    }
    return true;
}
