/* Takes the place of src/games/list.c. */
#include "engine/game.h"

extern const arc_game tu93_game, dc22_game, dot_game;

const arc_game *const arc_games[] = {&tu93_game, &dc22_game, &dot_game, NULL};
