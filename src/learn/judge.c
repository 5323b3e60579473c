#include "learn/judge.h"

#include "learn/learner.h"

typedef struct hearing {
    arc_rule_judge *judge;
    const arc_law *tried[ARC_MOST_THINGS]; /* by thing, the rule of a move that came to nothing */
} hearing;

static void find(arc_rule_judge *judge, arc_question question, const arc_law *rule, const arc_decision *d,
                 bool held) {
    arc_ruling_on *on = &judge->rulings[question][rule - judge->book.laws[question].rules];
    if (!held && !on->failed) {
        const char *kind = d->thing == ARC_NO_THING
                               ? (question == ARC_ASK_MARK ? "click" : "level")
                               : arc_spelling_of(&judge->book.lexicon, judge->acted.things[d->thing].kind);
        on->box = d->box;
        on->seen_at = judge->texts.size;
        arc_printf(&judge->texts, "the %s ", kind);
        arc_put_answer(&judge->texts, &judge->book.lexicon, d);
        arc_put_char(&judge->texts, '\0');
    }
    on->held |= held;
    on->decided |= held && rule == d->rule && !d->answer->nothing;
    on->failed |= !held;
}

/* Rules that say what stops a piece, or what it passes, say nothing of anything else. Without any, it passes
 * all. */
static bool speak_of_obstacles(const arc_rulebook *book, const arc_facts *facts) {
    for (const arc_laws *laws = &book->laws[ARC_ASK_STOP]; laws <= &book->laws[ARC_ASK_PASS]; laws++) {
        for (int n = 0; n < laws->count; n++) {
            if (arc_holds(facts, laws->rules[n].subject)) {
                return true;
            }
        }
    }
    return false;
}

static void hear(void *user, const arc_decision *d) {
    hearing *h = user;
    const arc_laws *laws = &h->judge->book.laws[d->question];
    if (!d->answer) {
        return;
    }
    for (const arc_law *rule = laws->rules; rule < laws->rules + laws->count; rule++) {
        bool is_moot = d->question == ARC_ASK_MARK && d->answer->nothing && arc_fits(d->answer, rule->effect);
        if (arc_law_applies(rule, d->facts) && !arc_is_excused(d->answer, rule->effect) && !is_moot) {
            find(h->judge, d->question, rule, d, arc_fits(d->answer, rule->effect));
        }
    }
    if (d->question == ARC_ASK_MOVE) {
        h->tried[d->thing] = d->answer->nothing ? d->rule : NULL;
    } else if (d->question == ARC_ASK_STOP && h->tried[d->thing] && !d->rule &&
               (d->unexplained || !speak_of_obstacles(&h->judge->book, d->facts))) {
        find(h->judge, ARC_ASK_MOVE, h->tried[d->thing], d, false);
    }
}

arcread_code arc_judge_by_rules(arc_rule_judge *judge, const arcread_reading_info *info,
                                const arcread_scene *scene, arcread_error *error) {
    arc_follower *run = &judge->run;
    run->playing &= !(scene && arc_thin_lexicon(&judge->book));
    memset(judge->rulings, 0, sizeof judge->rulings);
    arcread_buffer_clear(&judge->texts);
    judge->action = info->action;
    judge->outcome = arc_follow(run, &judge->book.lexicon, info, scene);
    judge->outcome = arc_is_beyond_rules(run, info->action) ? ARCREAD_OUTCOME_UNKNOWN : judge->outcome;
    if (judge->outcome) {
        hearing h = {.judge = judge};
        arc_step step = {.book = &judge->book,
                         .board = &judge->acted,
                         .action = info->action,
                         .witness = hear,
                         .user = &h,
                         .outcome = judge->outcome};
        arc_act_out(run, &step);
    }
    if (scene) {
        arc_find_footing(&judge->book, &run->board);
    }
    return judge->texts.failed || run->failed || arc_lexicon_has_failed(&judge->book.lexicon)
               ? arc_out_of_memory(error)
               : ARCREAD_OK;
}

void arc_expected_screen(arc_rule_judge *judge, arcread_grid *screen) {
    judge->acted = judge->run.before;
    arc_step step = {.book = &judge->book, .board = &judge->acted, .action = judge->action};
    arc_take_step(&step);
    arc_draw_pointer(&judge->run.pointer, &judge->acted, screen);
    ARC_EACH_SET_PIXEL(y, x, &judge->run.board.bands) {
        screen->pixels[y][x] = UINT8_MAX;
    }
}

void arc_rule_judge_release(arc_rule_judge *judge) {
    arc_lexicon_release(&judge->book.lexicon);
    arc_follower_release(&judge->run);
    arc_buffer_release(&judge->texts);
}
