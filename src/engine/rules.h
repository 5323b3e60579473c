/* A game's rules, as tables, and the rules that every game has. */
#ifndef ARC_ENGINE_RULES_H
#define ARC_ENGINE_RULES_H

#include <arcread/check.h>

#include "engine/game.h"

enum {
    /* Which transitions a rule looks at. The checker gives NA, with the reason, for the others. */
    ARC_ON_WALK = 1 << ARCREAD_MARK_WALK,
    ARC_ON_LEVEL = 1 << ARCREAD_MARK_LEVEL,
    ARC_ON_RESET = 1 << ARCREAD_MARK_RESET,
    ARC_ON_ENDED = 1 << ARCREAD_MARK_ENDED,
    ARC_WITHOUT_ACTION = 1 << 8, /* it can be judged where the action was lost, and `expected` is NULL */
    /* Any other rule explains a step if it would be FALSE had nothing changed. */
    ARC_INVARIANT = 1 << 9, /* it only forbids, and explains no step */
    ARC_EXPLAINS = 1 << 10  /* it explains every step that it applies to */
};

/* One rule put to one transition. */
typedef struct arc_case {
    const arcread_transition *step; /* `prev` and `next` are tracked states of the rule's game */
    const void *context;            /* the rule's */
    /* Why it is FALSE. */
    arcread_buffer expected, seen;
    size_t cell_count;
    arcread_cell cells[ARCREAD_FINDING_CELLS];
} arc_case;

typedef struct arc_rule {
    const char *name;
    const char *sentence;
    unsigned on;
    /* NULL if the rule applies, or else static text on why not. May itself be NULL. */
    const char *(*scope)(const arc_case *c);
    /* The assertion. It says why, in the case, when it gives false. */
    bool (*holds)(arc_case *c);
    const void *context; /* what tells apart rules that share their functions */
} arc_rule;

typedef struct arc_rule_table {
    const arc_rule *rules;
    size_t count;
} arc_rule_table;

/* Either may be NULL. */
typedef struct arc_game_rules {
    const arc_rule_table *exact, *published;
} arc_game_rules;

void arc_expected(arc_case *c, const char *format, ...) ARC_PRINTF(2);
/* Gives false, so that an assertion can end with `return arc_seen(...)`. */
bool arc_seen(arc_case *c, const char *format, ...) ARC_PRINTF(2);
/* Adds a cell once, keeping them sorted, while there is room. */
void arc_blame(arc_case *c, arcread_cell cell);

bool arc_was_cleared(const arcread_transition *step);
/* Whether the level was cleared just if `wanted`. */
bool arc_cleared_iff(arc_case *c, bool wanted);
/* The same; and the cleared level showed what the model gives, and the next one is in play. */
bool arc_level_ends_iff(arc_case *c, bool wanted);

const char *arc_scope_band_refills(const arc_case *c);
bool arc_band_refills(arc_case *c);

/* The context of the next two rules: the assertion that the next screen shows a tracked state, its band
 * aside. */
typedef struct arc_screen_check {
    bool (*shows)(arc_case *c, const arcread_state *wanted);
} arc_screen_check;

const char *arc_scope_reset(const arc_case *c);
bool arc_reset_to_start(arc_case *c);
bool arc_ended_stays(arc_case *c);

#endif
