/* How a game is put into words. */
#ifndef ARC_GAMES_WORDS_H
#define ARC_GAMES_WORDS_H

#include "games/game.h"

typedef struct arc_game_words {
    void (*describe)(const arcread_state *state, bool full, arcread_buffer *out);
} arc_game_words;

#endif
