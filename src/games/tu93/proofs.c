#include "games/proofs.h"

const arc_game_proofs tu93_proofs = {0};
