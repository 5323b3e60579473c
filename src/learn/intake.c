/* Boards from worlds. */
#include <stddef.h>

#include "learn/board.h"

static void clear(arc_board *board, const arcread_world *world) {
    memset(board, 0, offsetof(arc_board, things));
    board->cell = world->cell;
    board->origin = world->origin;
    board->player = ARC_NO_THING;
}

/* The owner of a kind of ground. Unnamed ground is known by its colours alone. */
static uint8_t ground_named(arc_board *board, arc_lexicon *lexicon, const char *kind) {
    arc_symbol name = kind ? arc_name_symbol(lexicon, kind) : 0;
    for (int n = 1; name && n < ARC_MOST_GROUNDS; n++) {
        if (!board->grounds[n] || board->grounds[n] == name) {
            board->grounds[n] = name;
            return (uint8_t)(ARC_GROUND + n);
        }
    }
    return ARC_GROUND;
}

static void note_cover(arc_board *board, int y, int x, int color) {
    if (board->owner[y][x] < ARC_GROUND && color != board->screen.pixels[y][x]) {
        board->things[board->owner[y][x]].under |= (uint16_t)(1U << color);
    }
}

static void lay_ground(arc_board *board, arcread_box box, const char *digits, uint8_t owner) {
    ARC_EACH_PIXEL(y, x, box) {
        uint8_t color = arc_ink_of(digits[(y - box.y) * box.width + (x - box.x)]);
        if (color != ARC_SEE_THROUGH) {
            note_cover(board, y, x, color);
            board->screen.pixels[y][x] = board->ground.pixels[y][x] = color;
            board->owner[y][x] = board->ground_owner[y][x] = owner;
        }
    }
}

static int lay_piece(arc_board *board, arc_lexicon *lexicon, const char *kind, arcread_box box,
                     const char *digits) {
    arc_symbol look = arc_digits_symbol(lexicon, digits, box.height, box.width);
    int thing = arc_add_thing(board, lexicon, arc_name_symbol(lexicon, kind), look, box.y, box.x);
    if (thing == ARC_NO_THING) {
        lay_ground(board, box, digits, ARC_GROUND);
    } else {
        arc_place(board, lexicon, thing);
    }
    return thing;
}

static void mark_band(arc_board *board, arcread_box box) {
    for (int y = box.y < 0 ? 0 : box.y; y < arc_box_end(box.y, box.height); y++) {
        board->bands.row[y] |= arc_span(box.x, box.width);
    }
}

static void lay_map_row(arc_board *board, const arcread_world *world, const arcread_tile *const *tiles,
                        const uint8_t *owners, int y) {
    const char *symbol = world->map + (ptrdiff_t)((y - world->origin.row) / world->cell) * world->cols +
                         -world->origin.col / world->cell;
    int first = (y - world->origin.row) % world->cell * world->cell;
    for (int x = 0, within = -world->origin.col % world->cell; x < ARCREAD_SIDE; within = 0, symbol++) {
        const char *digits = tiles[(uint8_t)*symbol]->pixels + first;
        for (uint8_t owner = owners[(uint8_t)*symbol]; within < world->cell && x < ARCREAD_SIDE; x++) {
            board->ground.pixels[y][x] = (uint8_t)digits[within++];
            board->ground_owner[y][x] = owner;
        }
    }
    for (int x = 0; x < ARCREAD_SIDE; x++) {
        board->ground.pixels[y][x] = arc_ink_of((char)board->ground.pixels[y][x]);
    }
}

static bool has_equal_rows(const arcread_world *world, const arcread_tile *tile) {
    size_t side = (size_t)world->cell;
    return memcmp(tile->pixels, tile->pixels + side, side * (side - 1)) == 0;
}

static void lay_map(arc_board *board, arc_lexicon *lexicon, const arcread_world *world) {
    const arcread_tile *tiles[UINT8_MAX + 1] = {0};
    uint8_t owners[UINT8_MAX + 1] = {0};
    bool rows_repeat = true;
    for (const arcread_tile *tile = world->tiles; tile < world->tiles + world->tile_count; tile++) {
        tiles[(uint8_t)tile->symbol] = tile;
        owners[(uint8_t)tile->symbol] = ground_named(board, lexicon, tile->unnamed ? NULL : tile->kind);
        rows_repeat &= has_equal_rows(world, tile);
    }
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        if (y && rows_repeat && (y - world->origin.row) % world->cell) {
            memcpy(board->ground.pixels[y], board->ground.pixels[y - 1], ARCREAD_SIDE);
            memcpy(board->ground_owner[y], board->ground_owner[y - 1], ARCREAD_SIDE);
        } else {
            lay_map_row(board, world, tiles, owners, y);
        }
    }
    board->screen = board->ground;
    memcpy(board->owner, board->ground_owner, sizeof board->owner);
}

void arc_board_of_world(arc_board *board, arc_lexicon *lexicon, const arcread_world *world,
                        const arcread_scene *scene) {
    clear(board, world);
    board->clock = scene ? 0 : -1;
    board->last_action = scene ? ARCREAD_ACTION_RESET : ARCREAD_ACTION_UNKNOWN;
    lay_map(board, lexicon, world);
    for (size_t n = 0; n < world->piece_count; n++) {
        const arcread_piece *piece = &world->pieces[n];
        if (piece->scenery) {
            lay_ground(board, piece->box, piece->pixels,
                       ground_named(board, lexicon, piece->unnamed ? NULL : piece->kind));
            continue;
        }
        int thing = lay_piece(board, lexicon, piece->kind, piece->box, piece->pixels);
        if (thing != ARC_NO_THING) {
            int id = scene ? scene->world_ids[n] : (int)n;
            bool steered = scene ? id >= 0 && id == scene->controlled : piece->steered;
            board->things[thing].rest = scene ? 0 : ARC_LONG_REST;
            board->things[thing].id = id;
            if (scene) {
                arc_note_kind(lexicon, board->things[thing].look, board->things[thing].kind);
            }
            board->player = steered && board->player == ARC_NO_THING ? thing : board->player;
        }
    }
    for (size_t n = 0; n < world->band_count; n++) {
        lay_ground(board, world->bands[n].box, world->bands[n].pixels, ARC_GROUND);
        mark_band(board, world->bands[n].box);
    }
}
