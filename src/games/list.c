/* The games. This is the only file outside a game's folder that names it. */
#include "engine/game.h"

extern const arc_game tu93_game, dc22_game;

const arc_game *const arc_games[] = {&tu93_game, &dc22_game, NULL};
