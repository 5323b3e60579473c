#include "games/proofs.h"

const arc_game_proofs dc22_proofs = {0};
