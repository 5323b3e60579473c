/* What the two rule sets share. */
#ifndef ARC_GAMES_TU93_JUDGE_H
#define ARC_GAMES_TU93_JUDGE_H

#include "engine/rules.h"
#include "games/tu93/world.h"

typedef struct tu93_phrase {
    char text[64];
} tu93_phrase;

/* "an awake chaser at [2,3] facing up"; `otherwise` for NULL. */
tu93_phrase tu93_phrase_of(const tu93_piece *piece, const char *otherwise);

/* These fill the finding and give false. */
bool tu93_report_missing(tu93_piece piece, const tu93_pieces *seen, arc_finding *finding);
bool tu93_report_stray(tu93_piece piece, arc_finding *finding);

/* Whether the player shows as `wanted`, which is NULL for a dead one. */
bool tu93_check_player(const tu93_piece *wanted, const tu93_pieces *seen, arc_finding *finding);
/* Whether the level was cleared just if `wanted`; `player` is where it should stand, or NULL. */
bool tu93_check_cleared(const arcread_transition *t, bool wanted, const tu93_piece *player,
                        arc_finding *finding);
/* Whether the game ended just if there is a `cause`, such as "the budget is spent". */
bool tu93_check_lost(const arcread_transition *t, const char *cause, const tu93_piece *player,
                     arc_finding *finding);
bool tu93_check_bridges(const tu93_board *wanted, const tu93_board *seen, arc_finding *finding);
bool tu93_check_cells(const tu93_board *wanted, const tu93_board *seen, arc_finding *finding);

/* Assertions and scopes that are rules, or parts of rules, in both sets. */
bool tu93_band_is_full(const arcread_transition *t, arc_finding *finding);
const char *tu93_scope_key(const arcread_transition *t);
const char *tu93_scope_pieces(const arcread_transition *t);
const char *tu93_scope_sentries(const arcread_transition *t);
const char *tu93_scope_patrols(const arcread_transition *t);
const char *tu93_scope_chasers(const arcread_transition *t);
const char *tu93_scope_lookalikes(const arcread_transition *t);

bool tu93_was_cleared(const arcread_transition *t);

#endif
