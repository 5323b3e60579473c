/* How tu93 looks. Reading and drawing both go by this. */
#ifndef ARC_GAMES_TU93_SPRITES_H
#define ARC_GAMES_TU93_SPRITES_H

#include "games/tu93/state.h"

enum {
    TU93_BACKGROUND = ARC_BLACK,
    TU93_CELL_COLOR = ARC_WHITE,
    TU93_BRIDGE_COLOR = ARC_LIGHT_GREY,
    TU93_BAND_COLOR = ARC_MAGENTA,
    TU93_SPENT_COLOR = ARC_WHITE
};

/* Multiplying by this widens each bit of a row to a block's three pixels. */
enum {
    TU93_BLOCK_BITS = (1 << TU93_BLOCK) - 1
};

/* A piece fills its cell with its body colour, but for one mark on the side that it faces. */
typedef struct tu93_sprite {
    const char *name;
    uint8_t body, mark, alert_mark;
} tu93_sprite;

/* clang-format off */
static const tu93_sprite tu93_sprites[TU93_KINDS] = {
    [TU93_GOAL]      = {"goal",      ARC_GREEN,  ARC_GREEN,     ARC_GREEN},
    [TU93_LOOKALIKE] = {"lookalike", ARC_BLUE,   ARC_DARK_GREY, ARC_DARK_GREY},
    [TU93_CHASER]    = {"chaser",    ARC_MAROON, ARC_PURPLE,    ARC_YELLOW},
    [TU93_SENTRY]    = {"sentry",    ARC_RED,    ARC_PURPLE,    ARC_YELLOW},
    [TU93_PATROL]    = {"patrol",    ARC_ORANGE, ARC_PURPLE,    ARC_PURPLE},
    [TU93_PLAYER]    = {"player",    ARC_BLUE,   ARC_DARK_GREY, ARC_DARK_GREY},
};
/* clang-format on */

/* The mark's pixel, as row and column, in the block whose first pixel is y, x. */
static inline arcread_cell tu93_mark_pixel(int y, int x, arcread_facing facing) {
    return arc_toward((arcread_cell){y + 1, x + 1}, facing);
}

#endif
