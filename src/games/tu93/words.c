#include "games/words.h"

const arc_game_words tu93_words = {0};
