#include "games/model.h"

const arc_game_model dc22_model = {0};
