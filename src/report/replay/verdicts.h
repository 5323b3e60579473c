/* Verdicts in the page's data. */
#ifndef ARC_REPORT_REPLAY_VERDICTS_H
#define ARC_REPORT_REPLAY_VERDICTS_H

#include <arcread/check.h>

#include "report/replay/writer.h"

enum {
    ARC_PAGE_RULE_SETS = ARCREAD_RULES_PUBLISHED + 1
};

/* By arcread_truth. */
extern const char *const arc_page_truths[ARCREAD_FALSE + 1];

/* Adds a verdict to the writer's list. `sentence` may be NULL. */
void arc_page_add_verdict(arc_page_writer *writer, const arcread_verdict *verdict, const char *sentence,
                          bool explains);

/* Judges a step by each built-in set that its game has. `transition` is NULL for the first of a run. */
arcread_code arc_page_put_verdicts(arc_page_writer *writer,
                                   arcread_checker *const checkers[ARC_PAGE_RULE_SETS], const char *game,
                                   const arcread_transition *transition, arcread_error *error);

#endif
