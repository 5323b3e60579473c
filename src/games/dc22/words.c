#include "games/words.h"

const arc_game_words dc22_words = {0};
