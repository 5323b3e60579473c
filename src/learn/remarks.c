/* Words for what surprised a learner, and for why it is not sure. */
#include <stdlib.h>

#include "learn/learner.h"
#include "learn/text.h"

static arcread_remark begin(const arcread_learner *learner, const arc_board *board, int thing,
                            arcread_box box, arcread_buffer *out) {
    const arc_thing *t = thing == ARC_NO_THING ? NULL : &board->things[thing];
    const char *kind = t ? arc_spelling_of(&learner->book.lexicon, t->kind) : "";
    arc_put_bytes(out, kind, strlen(kind) + 1);
    if (t) {
        box = arc_thing_box(t);
        arc_printf(out, "the %s at y %d, x %d ", thing == board->player ? "player" : kind, box.y, box.x);
    }
    return (arcread_remark){.id = t && !learner->run.clean && arc_is_in_sight(board, thing) ? t->id : -1,
                            .box = box};
}

/* What was seen is told in pixels and sides, which hold whatever caused it. */
static int obscurity_of(arc_term effect) {
    arc_parts p = arc_parts_of(effect);
    return p.word == ARC_JUMPS || (p.word == ARC_MOVES && p.a > 0 && p.b < ARC_WAY_KEY)
               ? 0
               : arc_term_bits(effect);
}

void arc_put_answer(arcread_buffer *out, const arc_lexicon *lexicon, const arc_decision *d) {
    static const char *const nothing[ARC_QUESTIONS] = {
        [ARC_ASK_IDLE] = "changes",        [ARC_ASK_MOVE] = "stays where it is",
        [ARC_ASK_STOP] = "moves on",       [ARC_ASK_CHANGE] = "stays as it is",
        [ARC_ASK_MARK] = "leaves nothing", [ARC_ASK_END] = "goes on"};
    arc_term plainest = d->answer->nothing ? 0 : d->answer->fits[0];
    for (int n = 1; plainest && n < d->answer->count; n++) {
        plainest = obscurity_of(d->answer->fits[n]) < obscurity_of(plainest) ? d->answer->fits[n] : plainest;
    }
    if (plainest && arc_word_of(plainest) != ARC_MAKES && arc_parts_of(plainest).look) {
        arc_put(out, "changes its look");
    } else if (arc_word_of(plainest) == ARC_JUMPS) {
        arc_parts p = arc_parts_of(plainest);
        arc_printf(out, "moves %d pixels %s and %d %s", abs(p.a), p.a < 0 ? "up" : "down", abs(p.b),
                   p.b < 0 ? "left" : "right");
    } else if (plainest) {
        arc_put_term(out, lexicon, plainest);
    } else {
        arc_put(out, nothing[d->question]);
    }
}

void arc_note_surprise(arcread_learner *learner, const arc_decision *d, arcread_box box) {
    arc_surprise *s = &learner->surprise;
    const arc_lexicon *lexicon = &learner->book.lexicon;
    if (s->count == ARC_MOST_REMARKS) {
        return;
    }
    s->text_at[s->count] = s->texts.size;
    s->remarks[s->count++] =
        begin(learner, &learner->run.before, d ? d->thing : ARC_NO_THING, box, &s->texts);
    if (!d) {
        arc_put(&s->texts,
                box.height ? "the screen is not as expected" : "the level does not end as expected");
    } else {
        arc_put(&s->texts, d->thing != ARC_NO_THING      ? ""
                           : d->question == ARC_ASK_MARK ? "the click "
                                                         : "the level ");
        arc_put_answer(&s->texts, lexicon, d);
        arc_put(&s->texts, d->rule ? ", against the rule that " : ", and no rule says so");
    }
    if (d && d->rule) {
        arc_put_law(&s->texts, lexicon, d->rule);
    }
    arc_put_char(&s->texts, '\0');
}

const arcread_remark *arcread_learner_surprise(arcread_learner *learner, size_t n) {
    arc_surprise *s = &learner->surprise;
    if (n >= (size_t)s->count || s->texts.failed) {
        return NULL;
    }
    s->remarks[n].kind = s->texts.data + s->text_at[n];
    s->remarks[n].words = s->remarks[n].kind + strlen(s->remarks[n].kind) + 1;
    return &s->remarks[n];
}

arcread_remark arc_put_doubt(const arcread_learner *learner, const arc_board *from,
                             const arc_forecast *forecast, arcread_buffer *out) {
    static const char *const doubts[ARC_QUESTIONS] = {[ARC_ASK_IDLE] = "may change",
                                                      [ARC_ASK_MOVE] = "may move otherwise",
                                                      [ARC_ASK_STOP] =
                                                          "may or may not be stopped by what it meets",
                                                      [ARC_ASK_PASS] = "may go over or under what it meets",
                                                      [ARC_ASK_CHANGE] = "may change otherwise",
                                                      [ARC_ASK_MARK] = "may leave something else behind",
                                                      [ARC_ASK_END] = "may not end"};
    const arc_reason *reason = forecast->doubt;
    int thing = reason ? reason->thing : ARC_NO_THING;
    arcread_remark remark = begin(learner, from, thing, reason ? reason->box : (arcread_box){0}, out);
    if (reason) {
        arc_put(out, thing != ARC_NO_THING              ? ""
                     : reason->question == ARC_ASK_MARK ? "the click "
                                                        : "the level ");
        arc_put(out, doubts[reason->question]);
    } else {
        arc_put(out, forecast->outcome > ARCREAD_CONTINUES
                         ? "the screen after the level's end is not known"
                         : "such a step has not been predicted well enough yet");
    }
    arc_put_char(out, '\0');
    return remark;
}
