#include "check/checker.h"

#include <stdlib.h>

#include "core/action.h"
#include "engine/reading.h"

static const arc_rule_table *table_of(const arc_game *game, arcread_rule_set set) {
    static const arc_rule_table none = {0};
    return set == ARCREAD_RULES_EXACT       ? game->rules->exact
           : set == ARCREAD_RULES_PUBLISHED ? game->rules->published
                                            : &none;
}

bool arcread_rule_at(const char *game, arcread_rule_set set, size_t n, const char **name,
                     const char **sentence) {
    const arc_game *found = NULL;
    if (arc_find_game(game, &found, NULL) != ARCREAD_OK || n >= table_of(found, set)->count) {
        return false;
    }
    *name = table_of(found, set)->rules[n].name;
    *sentence = table_of(found, set)->rules[n].sentence;
    return true;
}

arcread_checker *arcread_checker_new(arcread_rule_set set) {
    size_t count = 0;
    for (const arc_game *const *game = arc_games; *game; game++) {
        count += table_of(*game, set)->count;
    }
    arcread_checker *checker = calloc(1, sizeof *checker);
    arc_tally *tallies = calloc(count + 1, sizeof *tallies);
    if (!checker || !tallies) {
        free(checker);
        free(tallies);
        return NULL;
    }
    checker->set = set;
    checker->tallies = tallies;
    for (const arc_game *const *game = arc_games; *game; game++) {
        for (size_t n = 0; n < table_of(*game, set)->count; n++) {
            tallies[checker->tally_count++] =
                (arc_tally){.game = *game, .rule = &table_of(*game, set)->rules[n]};
        }
    }
    return checker;
}

void arcread_checker_free(arcread_checker *checker) {
    if (!checker) {
        return;
    }
    for (size_t n = 0; n < checker->tally_count; n++) {
        free(checker->tallies[n].name);
    }
    free(checker->tallies);
    free(checker);
}

arcread_code arcread_checker_add_rule(arcread_checker *checker, const char *name, arcread_rule_function rule,
                                      void *user, arcread_error *error) {
    if (checker->steps) {
        return arc_fail(error, ARCREAD_ERROR_USAGE, "rule \"%s\": rules must be added before the first check",
                        name);
    }
    for (size_t n = 0; n < checker->tally_count; n++) {
        const arc_tally *tally = &checker->tallies[n];
        if (strcmp(tally->rule ? tally->rule->name : tally->name, name) == 0) {
            return arc_fail(error, ARCREAD_ERROR_USAGE, "there is a rule \"%s\" already", name);
        }
    }
    size_t size = strlen(name) + 1;
    char *copy = malloc(size);
    arc_tally *tallies =
        copy ? realloc(checker->tallies, (checker->tally_count + 1) * sizeof *tallies) : NULL;
    if (!tallies) {
        free(copy);
        return arc_out_of_memory(error);
    }
    checker->tallies = tallies;
    tallies[checker->tally_count++] =
        (arc_tally){.function = rule, .user = user, .name = memcpy(copy, name, size)};
    return ARCREAD_OK;
}

static const char *out_of_scope(const arc_rule *rule, const arcread_transition *t) {
    static const char *const wrong_mark[] = {[ARCREAD_MARK_WALK] = "an ordinary step",
                                             [ARCREAD_MARK_LEVEL] = "the level changed",
                                             [ARCREAD_MARK_RESET] = "a reset",
                                             [ARCREAD_MARK_ENDED] = "the game had ended",
                                             [ARCREAD_MARK_UNREADABLE] = "a screen was not read exactly"};
    if (!(rule->on & (1U << t->mark))) {
        return wrong_mark[t->mark];
    }
    if (!(rule->on & ARC_WITHOUT_ACTION) && !arc_action_is_known(t->action)) {
        return "the action is not known";
    }
    return rule->scope ? rule->scope(t) : NULL;
}

static arcread_verdict judge_built_in(arc_tally *tally, const arcread_transition *t) {
    arcread_verdict verdict = {.rule = tally->rule->name, .reason = out_of_scope(tally->rule, t)};
    if (!verdict.reason) {
        verdict.truth = tally->rule->holds(t, &tally->finding) ? ARCREAD_TRUE : ARCREAD_FALSE;
    }
    return verdict;
}

static arcread_verdict judge_callers(arc_tally *tally, const arcread_transition *t) {
    arcread_finding *finding = &tally->finding;
    arcread_verdict verdict = {.rule = tally->name, .truth = tally->function(tally->user, t, finding)};
    finding->expected[ARCREAD_FINDING_TEXT_SIZE - 1] = finding->seen[ARCREAD_FINDING_TEXT_SIZE - 1] = '\0';
    finding->cell_count =
        finding->cell_count < ARCREAD_FINDING_CELLS ? finding->cell_count : ARCREAD_FINDING_CELLS;
    if (verdict.truth != ARCREAD_TRUE && verdict.truth != ARCREAD_FALSE) {
        verdict.truth = ARCREAD_NA;
        verdict.reason = finding->seen[0] ? finding->seen : "out of the rule's scope";
    }
    return verdict;
}

static void note_step(arc_step_list *list, bool belongs, int64_t index) {
    if (belongs && list->count < ARC_STEPS_NAMED) {
        list->first[list->count] = index;
    }
    list->count += belongs;
}

static arcread_truth judge(arc_tally *tally, const arcread_transition *t) {
    tally->finding.expected[0] = tally->finding.seen[0] = '\0';
    tally->finding.cell_count = 0;
    tally->verdict = tally->rule ? judge_built_in(tally, t) : judge_callers(tally, t);
    arcread_truth truth = tally->verdict.truth;
    tally->verdict.finding = truth == ARCREAD_FALSE ? &tally->finding : NULL;
    tally->used = true;
    tally->applied += truth != ARCREAD_NA;
    note_step(&tally->failed, truth == ARCREAD_FALSE, t->reading->info.index);
    return truth;
}

static void remember(arcread_checker *checker, const arcread_transition *t) {
    checker->game = t->game;
    memcpy(checker->source, t->reading->source, strlen(t->reading->source) + 1);
    checker->index = t->reading->info.index;
    checker->action = t->action;
    checker->inferred = t->inferred;
    checker->no_action_fits = t->no_action_fits;
    checker->level = t->level_prev;
}

arcread_code arcread_checker_check(arcread_checker *checker, const arcread_transition *transition,
                                   arcread_error *error) {
    if (!transition) {
        return arc_fail(error, ARCREAD_ERROR_USAGE, "the first step of a run has no transition to check");
    }
    remember(checker, transition);
    bool given[ARCREAD_FALSE + 1] = {false};
    for (size_t n = 0; n < checker->tally_count; n++) {
        arc_tally *tally = &checker->tallies[n];
        if (!tally->game || tally->game->name == transition->game) {
            given[judge(tally, transition)] = true;
        }
    }
    bool unreadable = transition->mark == ARCREAD_MARK_UNREADABLE;
    checker->steps++;
    checker->inferred_actions += transition->inferred;
    checker->lost_actions += transition->inferred || !arc_action_is_known(transition->action);
    note_step(&checker->failed, given[ARCREAD_FALSE], checker->index);
    note_step(&checker->unreadable, unreadable, checker->index);
    note_step(&checker->unexplained, !unreadable && !given[ARCREAD_TRUE] && !given[ARCREAD_FALSE],
              checker->index);
    note_step(&checker->without_action, transition->no_action_fits, checker->index);
    return ARCREAD_OK;
}

int64_t arcread_checker_broken(const arcread_checker *checker) {
    return checker->failed.count;
}

const arcread_verdict *arcread_checker_verdict(const arcread_checker *checker, size_t n) {
    for (size_t at = 0; at < checker->tally_count; at++) {
        if (arc_tally_is_current(checker, &checker->tallies[at]) && n-- == 0) {
            return &checker->tallies[at].verdict;
        }
    }
    return NULL;
}
