#include "report/replay/verdicts.h"

#include "json/out.h"

const char *const arc_page_truths[ARCREAD_FALSE + 1] = {
    [ARCREAD_NA] = "NA", [ARCREAD_TRUE] = "TRUE", [ARCREAD_FALSE] = "FALSE"};

static const char *const set_names[ARC_PAGE_RULE_SETS] = {
    [ARCREAD_RULES_EXACT] = "exact", [ARCREAD_RULES_PUBLISHED] = "published"};

static void put_finding(arcread_buffer *out, const arcread_verdict *verdict) {
    arc_page_put_string(out, "expected", verdict->expected);
    arc_page_put_string(out, "seen", verdict->seen);
    arc_put(out, ",\"cells\":[");
    for (size_t n = 0; n < verdict->cell_count; n++) {
        arc_json_item(out);
        arc_json_pair(out, verdict->cells[n].row, verdict->cells[n].col);
    }
    arc_put(out, "],\"boxes\":[");
    for (size_t n = 0; n < verdict->box_count; n++) {
        arc_json_item(out);
        arc_json_box(out, verdict->boxes[n]);
    }
    arc_put(out, "]");
}

void arc_page_add_verdict(arc_page_writer *writer, const arcread_verdict *verdict, const char *sentence,
                          bool explains) {
    arcread_buffer *draft = &writer->draft;
    arc_put(draft, explains ? "{\"explains\":true" : "{");
    arc_page_put_string(draft, "rule", verdict->rule);
    arc_page_put_string(draft, "truth", arc_page_truths[verdict->truth]);
    if (sentence) {
        arc_page_put_string(draft, "sentence", sentence);
    }
    if (verdict->truth == ARCREAD_NA && verdict->reason) {
        arc_page_put_string(draft, "reason", verdict->reason);
    }
    if (verdict->truth == ARCREAD_FALSE) {
        put_finding(draft, verdict);
    }
    arc_put(draft, "}");
    arc_page_add_draft(writer, &writer->list);
}

/* A rule that would hold just as well had the action done nothing does not explain what it did. This judges
 * that idle step, and notes a byte for each rule: whether it is then FALSE. */
static arcread_code note_rules_that_need_change(arcread_checker *checker, const arcread_transition *t,
                                                arcread_buffer *notes, arcread_error *error) {
    arcread_transition idle = *t;
    idle.mark = t->mark == ARCREAD_MARK_LEVEL ? ARCREAD_MARK_WALK : t->mark;
    idle.next = t->prev;
    idle.level_next = t->level_prev;
    idle.state_next = t->state_prev;
    idle.solved = NULL;
    ARC_TRY(arcread_checker_check(checker, &idle, error));
    const arcread_verdict *verdict = NULL;
    for (size_t n = 0; (verdict = arcread_checker_verdict(checker, n)); n++) {
        arc_put_char(notes, (char)(verdict->truth == ARCREAD_FALSE));
    }
    return arc_buffer_status(notes, error);
}

static arcread_code put_set(arc_page_writer *writer, arcread_checker *checker, arcread_rule_set set,
                            const char *game, const arcread_transition *t, arcread_error *error) {
    arcread_verdict unjudged = {.reason = "there is no screen before this one"};
    const char *sentence = NULL;
    if (!game || !arcread_rule_at(game, set, 0, &unjudged.rule, &sentence)) {
        return ARCREAD_OK;
    }
    arcread_buffer *needs_change = &writer->text;
    if (t) {
        ARC_TRY(note_rules_that_need_change(checker, t, needs_change, error));
        ARC_TRY(arcread_checker_check(checker, t, error));
    }
    arc_put(&writer->list, "[");
    for (size_t n = 0; arcread_rule_at(game, set, n, &unjudged.rule, &sentence); n++) {
        const arcread_verdict *verdict = t ? arcread_checker_verdict(checker, n) : &unjudged;
        arc_page_add_verdict(writer, verdict, sentence,
                             verdict->truth == ARCREAD_TRUE && needs_change->data[n]);
    }
    arc_put(&writer->list, "]");
    arcread_buffer_clear(needs_change);
    arc_printf(writer->out, ",\"%s\":%d", set_names[set], arc_page_pool(writer, &writer->list));
    return ARCREAD_OK;
}

arcread_code arc_page_put_verdicts(arc_page_writer *writer,
                                   arcread_checker *const checkers[ARC_PAGE_RULE_SETS], const char *game,
                                   const arcread_transition *transition, arcread_error *error) {
    for (int set = 0; set < ARC_PAGE_RULE_SETS; set++) {
        ARC_TRY(put_set(writer, checkers[set], (arcread_rule_set)set, game, transition, error));
    }
    return ARCREAD_OK;
}
