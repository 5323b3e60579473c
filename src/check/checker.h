/* The rule engine's state, shared with the code that reports on it. */
#ifndef ARC_CHECK_CHECKER_H
#define ARC_CHECK_CHECKER_H

#include "engine/rules.h"

enum {
    ARC_STEPS_NAMED = 12
};

/* How many steps had some trouble, and the first of them. */
typedef struct arc_step_list {
    int64_t count;
    int64_t first[ARC_STEPS_NAMED];
} arc_step_list;

/* One rule, its counts, and its verdict on the last transition. */
typedef struct arc_tally {
    const arc_game *game; /* NULL for a caller's rule, which is put to every game */
    const arc_rule *rule;
    arcread_rule_function function;
    void *user;
    char *name; /* owned; only for a caller's rule */
    bool used;  /* its game has been seen */
    int64_t applied;
    arc_step_list failed;
    arcread_verdict verdict;
    arcread_finding finding;
} arc_tally;

struct arcread_checker {
    arcread_rule_set set;
    arc_tally *tallies;
    size_t tally_count;
    int64_t steps, lost_actions, inferred_actions;
    arc_step_list failed, unexplained, unreadable, without_action;

    /* The last transition. */
    const char *game;
    char source[ARC_MAX_NAME_BYTES];
    int64_t index;
    arcread_action action;
    bool inferred, no_action_fits;
    int level;
};

static inline bool arc_tally_is_current(const arcread_checker *checker, const arc_tally *tally) {
    return tally->verdict.rule && (!tally->game || tally->game->name == checker->game);
}

#endif
