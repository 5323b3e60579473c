#include "games/game.h"

static arc_sighting read_screen(const arc_colors *colors, arcread_state *state) {
    (void)colors;
    (void)state;
    return ARC_OTHER_GAME;
}

const arc_game_reader tu93_reader = {.read = read_screen};
