#include "games/model.h"

const arc_game_model tu93_model = {0};
