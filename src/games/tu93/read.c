/* From colour masks to a screen. Whole rows of clean blocks are taken at once; any other block goes by the
 * colour that most of its pixels have, blots aside, so that damage changes as little of the reading as it
 * can. */
#include "core/shape.h"
#include "games/tu93/reader.h"
#include "games/tu93/sprites.h"

enum {
    BLOCK_PIXELS = TU93_BLOCK * TU93_BLOCK,
    /* So many bridges make a board of this game even if the band cannot be seen. */
    CONVINCING_BRIDGES = 6
};

static const uint64_t every_column = 0x1041041041041041; /* bits 0, 6, 12, ... */

/* The places where cells could be: the first pixel of the first, and a bit for the left edge of each. */
typedef struct lattice {
    int y, x, rows;
    uint64_t columns;
} lattice;

/* What the blocks of the lattice look like, a bit at each one's left edge. */
typedef struct blocks {
    uint64_t cells[TU93_SIDE];    /* in a cell's or a piece's colour */
    uint64_t obscured[TU93_SIDE]; /* where a cell may be: these, and those that show no colour of the game */
    uint64_t across[TU93_SIDE], down[TU93_SIDE];
} blocks;

static bool is_empty(const arc_mask *mask) {
    uint64_t any = 0;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        any |= mask->row[y];
    }
    return !any;
}

/* Empty off the screen and in the band. */
static uint64_t row_at(const arc_mask *mask, int y) {
    return y >= 0 && y < TU93_BAND_ROW ? mask->row[y] : 0;
}

/* The two columns of pixels on either side of a block. */
static uint64_t flanks(int x) {
    return (uint64_t)1 << x >> 1 | (uint64_t)1 << x << TU93_BLOCK;
}

/* The left edges of the blocks at row `y` that lie wholly in the mask. */
static uint64_t solid(const arc_mask *mask, int y) {
    const uint64_t rows = mask->row[y] & mask->row[y + 1] & mask->row[y + 2];
    return rows & rows >> 1 & rows >> 2;
}

static int count_in_block(const arc_mask *mask, int y, int x) {
    static const uint8_t bits_in[TU93_BLOCK_BITS + 1] = {0, 1, 1, 2, 1, 2, 2, 3};
    return bits_in[mask->row[y] >> x & TU93_BLOCK_BITS] + bits_in[mask->row[y + 1] >> x & TU93_BLOCK_BITS] +
           bits_in[mask->row[y + 2] >> x & TU93_BLOCK_BITS];
}

/* Whether a third of some sampled rows is in colours that the game has no areas of. */
static bool has_other_colors(const arc_colors *colors) {
    enum {
        SAMPLES = 4,
        GAP = ARCREAD_SIDE / SAMPLES
    };
    int others = 0;
    for (int y = GAP / 2; y < ARCREAD_SIDE; y += GAP) {
        others += arc_bit_count(colors->of[ARC_PALE_GREY].row[y] | colors->of[ARC_GREY].row[y] |
                                colors->of[ARC_DARK_GREY].row[y] | colors->of[ARC_LIGHT_BLUE].row[y]);
    }
    return others > SAMPLES * ARCREAD_SIDE / 3;
}

/* Each row with a 3x3 island in it, neither background nor bridge, votes for the lattice through that. */
static bool vote_on_islands(const arc_colors *colors, lattice *grid) {
    uint64_t ink[TU93_BAND_ROW + 2] = {0}; /* row y is at y + 1, between two blank ones */
    for (int y = 0; y < TU93_BAND_ROW; y++) {
        ink[y + 1] = ~(colors->of[TU93_BACKGROUND].row[y] | colors->of[TU93_BRIDGE_COLOR].row[y]);
    }
    uint8_t votes[TU93_PITCH][TU93_PITCH] = {{0}};
    int most = 0;
    for (int y = 0; y + TU93_BLOCK <= TU93_BAND_ROW; y++) {
        const uint64_t tall = ink[y + 1] & ink[y + 2] & ink[y + 3] & ~(ink[y] | ink[y + 4]);
        const uint64_t islands = tall & tall >> 1 & tall >> 2 & ~(ink[y + 2] << 1 | ink[y + 2] >> 3);
        for (uint64_t rest = islands; rest;) {
            const int x = __builtin_ctzll(rest) % TU93_PITCH;
            const uint64_t in_step = rest & every_column << x;
            const int count = votes[y % TU93_PITCH][x] += in_step & (in_step - 1) ? 3 : 1; /* two agree */
            if (count > most) {
                most = count;
                *grid = (lattice){.y = y % TU93_PITCH, .x = x};
            }
            rest &= ~in_step;
        }
    }
    return most > 0;
}

/* Counts a colour's pixels by their row within the pitch: those in the cells' columns, and the others. */
static void count_by_phase(const arc_mask *mask, uint64_t columns, int within[TU93_PITCH],
                           int between[TU93_PITCH]) {
    for (int phase = 0; phase < TU93_PITCH; phase++) {
        within[phase] = between[phase] = 0;
        for (int y = phase; y < TU93_BAND_ROW; y += TU93_PITCH) {
            if (mask->row[y]) {
                within[phase] += arc_bit_count(mask->row[y] & columns);
                between[phase] += arc_bit_count(mask->row[y] & ~columns);
            }
        }
    }
}

/* For a board on which something, such as a drawn route, touches every cell: tries each lattice for the one
 * with most of the cells' and the bridges' colours in their places. */
static bool fit_colors(const arc_colors *colors, lattice *grid) {
    const arc_mask *cell = &colors->of[TU93_CELL_COLOR];
    const arc_mask *bridge = &colors->of[TU93_BRIDGE_COLOR];
    if (is_empty(cell) || is_empty(bridge)) {
        return false;
    }
    int most = 0;
    for (int x = 0; x < TU93_PITCH; x++) {
        const uint64_t columns = every_column * TU93_BLOCK_BITS << x;
        int on_cells[TU93_PITCH];
        int down[TU93_PITCH];
        int across[TU93_PITCH];
        count_by_phase(cell, columns, on_cells, across);
        count_by_phase(bridge, columns, down, across);
        for (int y = 0; y < TU93_PITCH; y++) {
            int cells = 0;
            int bridges = 0;
            for (int n = y; n < y + TU93_BLOCK; n++) {
                cells += on_cells[n % TU93_PITCH];
                bridges += across[n % TU93_PITCH] + down[(n + TU93_BLOCK) % TU93_PITCH];
            }
            if (cells && bridges && cells + bridges > most) {
                most = cells + bridges;
                *grid = (lattice){.y = y, .x = x};
            }
        }
    }
    return most > 0;
}

static bool find_lattice(const arc_colors *colors, lattice *grid) {
    if (is_empty(&colors->of[TU93_BACKGROUND]) ||
        (!vote_on_islands(colors, grid) && !fit_colors(colors, grid))) {
        return false;
    }
    grid->rows = (TU93_BAND_ROW - TU93_BLOCK - grid->y) / TU93_PITCH + 1;
    grid->columns = every_column << grid->x & arc_span(0, ARCREAD_SIDE - TU93_BLOCK + 1);
    return true;
}

/* Whatever the layout, the squares that touch cells only at their corners are background. */
static bool gaps_are_blank(const arc_colors *colors, const lattice *grid) {
    const uint64_t gaps = every_column << (grid->x + TU93_BLOCK + 1) % TU93_PITCH;
    int blank = 0;
    for (int y = (grid->y + TU93_BLOCK + 1) % TU93_PITCH; y < TU93_BAND_ROW; y += TU93_PITCH) {
        const uint64_t found = colors->of[TU93_BACKGROUND].row[y] & gaps;
        blank += found == gaps ? TU93_SIDE : arc_bit_count(found);
    }
    return 2 * blank > TU93_SIDE * TU93_SIDE;
}

static bool is_under_sliding_pieces(const arc_colors *colors, int y, int x) {
    int bodies = 0;
    for (tu93_kind kind = TU93_CHASER; kind <= TU93_PLAYER; kind++) {
        bodies += count_in_block(&colors->of[tu93_sprites[kind].body], y, x);
    }
    return bodies >= 2 * TU93_BLOCK;
}

/* A block that is not clean is a bridge if it has that colour, and not as the edge of a blot. */
static bool is_damaged_bridge(const arc_colors *colors, int y, int x, bool upright) {
    const arc_mask *mask = &colors->of[TU93_BRIDGE_COLOR];
    const int count = count_in_block(mask, y, x);
    const int blank = count_in_block(&colors->of[TU93_BACKGROUND], y, x);
    if (blank == 0) {
        return count > 0 || is_under_sliding_pieces(colors, y, x);
    }
    const uint64_t beside =
        upright ? (mask->row[y] | mask->row[y + 2]) & flanks(x)
                : (row_at(mask, y - 1) | row_at(mask, y + TU93_BLOCK)) & arc_span(x, TU93_BLOCK);
    return (count >= TU93_BLOCK || count > blank) && !beside;
}

/* The bridges among the blocks at `places` of row `y`. */
static uint64_t find_bridges(const arc_colors *colors, int y, uint64_t places, bool upright) {
    uint64_t found = solid(&colors->of[TU93_BRIDGE_COLOR], y) & places;
    for (uint64_t rest = places & ~found & ~solid(&colors->of[TU93_BACKGROUND], y); rest; rest &= rest - 1) {
        const int x = __builtin_ctzll(rest);
        found |= (uint64_t)is_damaged_bridge(colors, y, x, upright) << x;
    }
    return found;
}

/* Turns the piece towards its mark or, if that is damaged, to a side that lacks the body's colour. */
static void find_mark(const arc_colors *colors, int y, int x, tu93_piece *piece) {
    const tu93_sprite *sprite = &tu93_sprites[piece->kind];
    piece->facing = ARCREAD_FACING_UP;
    for (arcread_facing side = ARCREAD_FACING_UP; side <= ARCREAD_FACING_RIGHT; side++) {
        const arcread_cell pixel = tu93_mark_pixel(y, x, side);
        if (arc_mask_has(&colors->of[sprite->body], pixel.row, pixel.col)) {
            continue;
        }
        piece->facing = (uint8_t)side;
        if (arc_mask_has(&colors->of[sprite->mark], pixel.row, pixel.col)) {
            return;
        }
        if (arc_mask_has(&colors->of[sprite->alert_mark], pixel.row, pixel.col)) {
            piece->alert = true;
            return;
        }
    }
}

/* A cell's pixels of one colour, or 0 if they belong to a blot: one that goes on past a corner of the cell,
 * where only background belongs. */
static inline int count_in_cell(const arc_mask *mask, int y, int x) {
    const int count = count_in_block(mask, y, x);
    if (count == 0) {
        return 0;
    }
    const uint64_t above = row_at(mask, y - 1) & mask->row[y];
    const uint64_t below = row_at(mask, y + TU93_BLOCK) & mask->row[y + 2];
    return (above | below) & flanks(x) ? 0 : count;
}

/* The kind whose body has more than `*most` pixels in the cell, and most of all; or TU93_KINDS. */
static tu93_kind likeliest_kind(const arc_colors *colors, int y, int x, int *most) {
    tu93_kind best = TU93_KINDS;
    for (tu93_kind kind = TU93_GOAL; kind < TU93_PLAYER && 2 * *most < BLOCK_PIXELS; kind++) {
        const int count = count_in_cell(&colors->of[tu93_sprites[kind].body], y, x);
        if (count > *most) {
            *most = count;
            best = kind;
        }
    }
    return best;
}

/* Reads one row of cells. Pieces get the lattice's rows and columns, and every blue one is a lookalike. */
static void find_cells(const arc_colors *colors, const lattice *grid, int row, blocks *found,
                       tu93_pieces *pieces) {
    const int y = grid->y + TU93_PITCH * row;
    const uint64_t plain = solid(&colors->of[TU93_CELL_COLOR], y) & grid->columns;
    found->cells[row] = found->obscured[row] = plain;
    for (uint64_t rest = grid->columns & ~plain & ~solid(&colors->of[TU93_BACKGROUND], y); rest;
         rest &= rest - 1) {
        const int x = __builtin_ctzll(rest);
        const int blank = count_in_block(&colors->of[TU93_BACKGROUND], y, x);
        int most = count_in_cell(&colors->of[TU93_CELL_COLOR], y, x);
        const tu93_kind kind = likeliest_kind(colors, y, x, &most);
        found->cells[row] |= (uint64_t)(most > 0) << x;
        found->obscured[row] |= (uint64_t)(most > 0 || blank < BLOCK_PIXELS / 2) << x;
        if (kind != TU93_KINDS) {
            tu93_piece piece = tu93_make_piece(kind, (arcread_cell){row, x / TU93_PITCH}, 0, false);
            if (kind != TU93_GOAL) {
                find_mark(colors, y, x, &piece);
            }
            pieces->at[pieces->count++] = piece;
        }
    }
}

/* Whether the block is filled and ringed by background, as a cell without bridges is and a blot is not. */
static bool stands_alone(const arc_colors *colors, int y, int x) {
    enum {
        TOLERATED = 2
    };
    int touching = 0;
    for (int row = y - (y > 0); row <= y + TU93_BLOCK && row < TU93_BAND_ROW; row++) {
        const uint64_t inside = row >= y && row < y + TU93_BLOCK ? arc_span(x, TU93_BLOCK) : 0;
        touching +=
            arc_bit_count(~colors->of[TU93_BACKGROUND].row[row] & arc_span(x - 1, TU93_BLOCK + 2) & ~inside);
    }
    return touching <= TOLERATED && count_in_block(&colors->of[TU93_BACKGROUND], y, x) <= TOLERATED;
}

/* A bridge needs a cell at one end and room for one at the other. */
static uint64_t joinable(const blocks *found, int row, int other_row, int shift) {
    return (found->cells[row] & found->obscured[other_row] >> shift) |
           (found->obscured[row] & found->cells[other_row] >> shift);
}

/* Adds the bridges, and keeps as cells their ends and what stands alone. */
static void join_cells(const arc_colors *colors, const lattice *grid, blocks *found) {
    for (int row = 0; row < grid->rows; row++) {
        const int y = grid->y + TU93_PITCH * row;
        const uint64_t gaps = joinable(found, row, row, TU93_PITCH) << TU93_BLOCK;
        found->across[row] = find_bridges(colors, y, gaps, false) >> TU93_BLOCK;
        if (row + 1 < grid->rows) {
            found->down[row] = find_bridges(colors, y + TU93_BLOCK, joinable(found, row, row + 1, 0), true);
        }
        uint64_t kept = found->across[row] | found->across[row] << TU93_PITCH | found->down[row] |
                        (row ? found->down[row - 1] : 0);
        for (uint64_t rest = found->cells[row] & ~kept; rest; rest &= rest - 1) {
            const int x = __builtin_ctzll(rest);
            kept |= (uint64_t)stands_alone(colors, y, x) << x;
        }
        found->cells[row] = kept;
    }
}

/* Moves the board so that row 0 and column 0 hold a cell; false if there is none. */
static bool crop_board(const lattice *grid, const blocks *found, tu93_board *board) {
    uint64_t columns = 0;
    int first = 0;
    for (int row = grid->rows - 1; row >= 0; row--) {
        columns |= found->cells[row];
        first = found->cells[row] ? row : first;
    }
    if (!columns) {
        return false;
    }
    board->top = grid->y + TU93_PITCH * first;
    board->left = __builtin_ctzll(columns);
    for (int row = first; row < grid->rows; row++) {
        board->cells[row - first] = found->cells[row] >> board->left;
        board->across[row - first] = found->across[row] >> board->left;
        board->down[row - first] = found->down[row] >> board->left;
    }
    return true;
}

/* A level begins with the player facing a bridge, and lookalikes stand at dead ends. */
static int likeness_to_player(const tu93_board *board, tu93_piece blue) {
    return arc_tu93_linked(board, tu93_cell(blue), blue.facing) ? 2 : !arc_tu93_at_dead_end(board, blue);
}

/* Moves the pieces with the board, and takes the likeliest blue one for the player. */
static void place_pieces(const tu93_board *board, tu93_pieces *pieces) {
    const tu93_piece *player = NULL;
    bool has_goal = false;
    for (tu93_piece *piece = pieces->at; piece < pieces->at + pieces->count;) {
        piece->row -= board->top / TU93_PITCH;
        piece->col -= board->left / TU93_PITCH;
        if (!tu93_in(board->cells, tu93_cell(*piece)) || (piece->kind == TU93_GOAL && has_goal)) {
            arc_tu93_remove(pieces, piece);
            continue;
        }
        has_goal |= piece->kind == TU93_GOAL;
        if (tu93_is_blue(*piece) &&
            (!player || likeness_to_player(board, *piece) > likeness_to_player(board, *player))) {
            player = piece;
        }
        piece++;
    }
    arc_tu93_name_player(pieces, player);
}

/* The length that agrees with most of the band's pixels; returns how many those are. */
static int read_band(const arc_colors *colors, int *hud) {
    const uint64_t left = colors->of[TU93_BAND_COLOR].row[TU93_BAND_ROW];
    const uint64_t spent = colors->of[TU93_SPENT_COLOR].row[TU93_BAND_ROW];
    *hud = spent ? __builtin_ctzll(spent) : TU93_FULL_BAND;
    if (left == arc_span(0, *hud) && spent == ~left) {
        return TU93_FULL_BAND;
    }
    int most = 0;
    for (int length = 0; length <= TU93_FULL_BAND; length++) {
        const int agreeing = arc_bit_count((left & arc_span(0, length)) | (spent & ~arc_span(0, length)));
        if (agreeing >= most) {
            most = agreeing;
            *hud = length;
        }
    }
    return most;
}

/* The less of the band there is to see, the more of a board there must be. */
static bool is_convincing(const tu93_board *board, int band_pixels) {
    if (band_pixels == TU93_FULL_BAND) {
        return true;
    }
    int bridges = 0;
    for (int row = 0; row < TU93_SIDE; row++) {
        bridges += arc_bit_count(board->across[row]) + arc_bit_count(board->down[row]);
    }
    return bridges >= (2 * band_pixels > TU93_FULL_BAND ? 1 : CONVINCING_BRIDGES);
}

arc_sighting arc_tu93_read(const arc_colors *colors, arcread_state *state) {
    lattice grid;
    if (has_other_colors(colors) || !find_lattice(colors, &grid) || !gaps_are_blank(colors, &grid)) {
        return ARC_OTHER_GAME;
    }
    tu93_screen *screen = memset(tu93_edit_shown(state), 0, sizeof *screen);
    blocks found = {0};
    for (int row = 0; row < grid.rows; row++) {
        find_cells(colors, &grid, row, &found, &screen->pieces);
    }
    join_cells(colors, &grid, &found);
    if (!crop_board(&grid, &found, &screen->board) ||
        !is_convincing(&screen->board, read_band(colors, &screen->hud))) {
        return ARC_OTHER_GAME;
    }
    place_pieces(&screen->board, &screen->pieces);
    return ARC_STATE_READ;
}
