/* A game's rules, as tables. */
#ifndef ARC_ENGINE_RULES_H
#define ARC_ENGINE_RULES_H

#include <arcread/check.h>

#include "engine/game.h"

/* Which transitions a rule looks at. The engine gives NA, with the reason, for the others. */
enum {
    ARC_ON_WALK = 1 << ARCREAD_MARK_WALK,
    ARC_ON_LEVEL = 1 << ARCREAD_MARK_LEVEL,
    ARC_ON_RESET = 1 << ARCREAD_MARK_RESET,
    ARC_ON_ENDED = 1 << ARCREAD_MARK_ENDED,
    ARC_WITHOUT_ACTION = 1 << 8 /* it can be judged where the action was lost, and `expected` is NULL */
};

/* Why a built-in rule is FALSE. */
typedef struct arc_finding {
    arcread_buffer expected, seen;
    size_t cell_count;
    arcread_cell cells[ARCREAD_FINDING_CELLS];
} arc_finding;

/* `prev` and `next` are tracked states of this game whenever a rule's functions are called. */
typedef struct arc_rule {
    const char *name;
    const char *sentence;
    unsigned on;
    /* NULL if the rule applies, or else static text on why not. May itself be NULL. */
    const char *(*scope)(const arcread_transition *transition);
    /* The assertion. It fills `finding`, which comes empty, when it gives false. */
    bool (*holds)(const arcread_transition *transition, arc_finding *finding);
} arc_rule;

typedef struct arc_rule_table {
    const arc_rule *rules;
    size_t count;
} arc_rule_table;

typedef struct arc_game_rules {
    const arc_rule_table *exact, *published;
} arc_game_rules;

void arc_expected(arc_finding *finding, const char *format, ...) ARC_PRINTF(2);
/* Gives false, so that an assertion can end with `return arc_seen(...)`. */
bool arc_seen(arc_finding *finding, const char *format, ...) ARC_PRINTF(2);
/* For a new level or a reset, the assertion that the game is in play, at a level that could come next. */
bool arc_play_begins(const arcread_transition *transition, arc_finding *finding);
/* Adds a cell once, keeping them sorted, while there is room. */
void arc_blame(arc_finding *finding, arcread_cell cell);

#endif
