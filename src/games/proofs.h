/* How a game is written out for Lean. */
#ifndef ARC_GAMES_PROOFS_H
#define ARC_GAMES_PROOFS_H

#include "games/game.h"

typedef struct arc_game_proofs {
    const char *model_path;
} arc_game_proofs;

#endif
