#include "games/tu93/reader.h"
#include "games/tu93/sprites.h"
#include "json/out.h"

/* Cells and bridges are most of the text, so they are written straight into room made once. */
enum {
    CELL_BYTES = sizeof "[10,10],",
    BRIDGE_BYTES = 2 * CELL_BYTES + 2,
    BOARD_CELLS = TU93_SIDE * TU93_SIDE
};

static char *put_number(char *at, int number) {
    if (number >= 10) {
        *at++ = '1';
        number -= 10;
    }
    *at++ = (char)('0' + number);
    return at;
}

static inline char *put_cell(char *at, int row, int col, char after) {
    *at++ = '[';
    at = put_number(at, row);
    *at++ = ',';
    at = put_number(at, col);
    *at++ = ']';
    *at++ = after;
    return at;
}

static inline char *put_bridge(char *at, int row, int col, int to_row, int to_col) {
    *at++ = '[';
    at = put_cell(put_cell(at, row, col, ','), to_row, to_col, ']');
    *at++ = ',';
    return at;
}

/* Takes in the items written up to `end`, less the comma after the last, and ends the list. */
static void close_list(arcread_buffer *out, const char *start, const char *end) {
    out->size += (size_t)(end - start) - (end > start);
    arc_put_char(out, ']');
}

static void write_cells(const tu93_board *board, arcread_buffer *out) {
    arc_put(out, ",\"cells\":[");
    char *const start = arc_buffer_room(out, (size_t)BOARD_CELLS * CELL_BYTES);
    if (!start) {
        return;
    }
    char *at = start;
    for (int row = 0; row < TU93_SIDE; row++) {
        for (uint64_t rest = board->cells[row]; rest; rest &= rest - 1) {
            at = put_cell(at, row, tu93_first_column(rest), ',');
        }
    }
    close_list(out, start, at);
}

static void write_bridges(const tu93_board *board, arcread_buffer *out) {
    arc_put(out, ",\"bridges\":[");
    char *const start = arc_buffer_room(out, (size_t)2 * BOARD_CELLS * BRIDGE_BYTES);
    if (!start) {
        return;
    }
    char *at = start;
    for (int row = 0; row < TU93_SIDE; row++) {
        for (uint64_t rest = board->across[row] | board->down[row]; rest; rest &= rest - 1) {
            const int col = tu93_first_column(rest);
            if (board->across[row] & rest & -rest) {
                at = put_bridge(at, row, col, row, col + 1);
            }
            if (board->down[row] & rest & -rest) {
                at = put_bridge(at, row, col, row + 1, col);
            }
        }
    }
    close_list(out, start, at);
}

static void write_facing(const tu93_piece *piece, arcread_buffer *out) {
    arc_put(out, ",\"facing\":");
    if (piece) {
        arc_put_char(out, '"');
        arc_put(out, arc_facing_names[piece->facing]);
        arc_put_char(out, '"');
    } else {
        arc_put(out, "null");
    }
}

static void write_list(const tu93_pieces *pieces, tu93_kind kind, arcread_buffer *out) {
    arc_put_char(out, '[');
    for (const tu93_piece *piece = pieces->at; piece < pieces->at + pieces->count; piece++) {
        if (piece->kind != kind) {
            continue;
        }
        arc_json_item(out);
        arc_put(out, "{\"cell\":");
        arc_json_pair(out, piece->row, piece->col);
        write_facing(piece, out);
        if (tu93_is_guard(*piece)) {
            arc_put(out, ",\"alert\":");
            arc_json_bool(out, piece->alert);
        }
        arc_put_char(out, '}');
    }
    arc_put_char(out, ']');
}

void tu93_write_kind(const tu93_pieces *pieces, tu93_kind kind, arcread_buffer *out) {
    arc_json_item(out);
    arc_put_char(out, '"');
    arc_put(out, tu93_sprites[kind].key);
    arc_put(out, "\":");
    if (kind != TU93_GOAL && kind != TU93_PLAYER) {
        write_list(pieces, kind, out);
        return;
    }
    const tu93_piece *piece = tu93_find(pieces, kind);
    if (piece) {
        arc_json_pair(out, piece->row, piece->col);
    } else {
        arc_put(out, "null");
    }
}

void tu93_write_json(const arcread_state *state, arcread_buffer *out) {
    const tu93_screen *screen = tu93_shown(state);
    arc_put(out, "{\"game\":\"tu93\",\"origin\":");
    arc_json_pair(out, screen->board.top, screen->board.left);
    write_cells(&screen->board, out);
    write_bridges(&screen->board, out);
    tu93_write_kind(&screen->pieces, TU93_GOAL, out);
    tu93_write_kind(&screen->pieces, TU93_PLAYER, out);
    write_facing(tu93_find(&screen->pieces, TU93_PLAYER), out);
    tu93_write_kind(&screen->pieces, TU93_LOOKALIKE, out);
    tu93_write_kind(&screen->pieces, TU93_SENTRY, out);
    tu93_write_kind(&screen->pieces, TU93_PATROL, out);
    tu93_write_kind(&screen->pieces, TU93_CHASER, out);
    arc_put(out, ",\"hud\":");
    arc_put_int(out, screen->hud);
    arc_put_char(out, '}');
}
