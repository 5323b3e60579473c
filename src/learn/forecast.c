/* One step ahead: the rules take it, memory adds its proposals, and a ballot chooses among them all. */
#include "core/action.h"
#include "learn/learner.h"
#include "learn/redraw.h"

typedef struct listener {
    const arc_experience *past;
    const arc_board *from;
    arc_forecast *forecast;
    uint64_t meetings; /* of the player */
} listener;

static void note_reason(void *user, const arc_decision *d) {
    listener *l = user;
    arc_ballot *b = &l->forecast->ballot;
    bool lively = d->thing != ARC_NO_THING && d->thing < l->from->count &&
                  l->past->lively[arc_lively_slot(l->from->things[d->thing].kind, d->question)];
    if ((!d->rule && !d->involved && !lively) || (d->question == ARC_ASK_END && !d->rule)) {
        return;
    }
    arc_term effect = d->rule ? d->rule->effect : 0;
    bool by_action = d->question != ARC_ASK_STOP && d->question != ARC_ASK_PASS;
    uint64_t setting = arc_mix(arc_mix(d->setting, effect), by_action ? b->action_setting : 0);
    if (d->question == ARC_ASK_STOP && d->thing == l->from->player) {
        l->meetings = arc_mix(l->meetings, setting);
    }
    for (int n = 0; n < b->reason_count; n++) {
        if (b->reasons[n].setting == setting && b->reasons[n].rule == d->rule) {
            return;
        }
    }
    if (d->rule && d->question != ARC_ASK_PASS) {
        l->forecast->plot |= (uint64_t)1 << arc_mix(arc_word_of(effect), d->rule->subject) % 64;
    }
    if (b->reason_count < ARC_MOST_REASONS) {
        b->reasons[b->reason_count++] =
            (arc_reason){setting, d->question, d->thing,
                         d->box,  d->rule,     arc_standing_in(&l->past->record.steps, setting)};
    }
}

static void open_ballot(const arc_board *from, arcread_action action, arc_ballot *b) {
    arc_canvas_without(&from->bands, &from->screen, &b->step.before);
    b->stirs = from->stirs;
    b->sort = arc_is_move(action) ? ARCREAD_ACTION_UP : action.id;
    b->action_setting = (uint64_t)b->sort;
    b->player = arc_player_box(from);
    b->click = (arcread_box){0};
    b->voters = 0;
    b->reason_count = 0;
    if (action.id == ARCREAD_ACTION_CLICK) {
        arc_symbol kind = arc_kind_of_owner(from, from->owner[action.y][action.x]);
        b->action_setting =
            arc_mix(arc_mix(ARCREAD_ACTION_CLICK, kind), from->screen.pixels[action.y][action.x]);
        b->click = (arcread_box){action.y, action.x, 1, 1};
    }
}

static void add_voter(arc_ballot *b, arc_voter voter, const arc_board *from, const arc_board *proposed) {
    if (proposed) {
        b->voters |= 1U << voter;
        arc_canvas_without(&from->bands, &proposed->screen, &b->screens[voter]);
    }
}

static void consult_rules(arcread_learner *learner, const arc_board *from, arcread_action action,
                          arc_forecast *f) {
    listener l = {.past = &learner->past, .from = from, .forecast = f};
    arc_step step = {
        .book = &learner->book, .board = &f->board, .action = action, .witness = note_reason, .user = &l};
    f->board = *from;
    f->plot = 0;
    arc_take_step(&step);
    f->plot = arc_mix(f->plot, f->ballot.action_setting);
    f->outcome = step.outcome;
    arc_find_cues(from, action, &f->board, l.meetings, &f->ballot.step.cues);
    add_voter(&f->ballot, ARC_BY_RULES, from, &f->board);
}

static void consult_memory(const arc_experience *past, const arc_board *from, const arc_link *link,
                           arc_ballot *b) {
    bool hides_player = from->player != ARC_NO_THING && !arc_is_in_sight(from, from->player);
    b->memory_wavers = link && (link->varies || hides_player);
    if (b->sort == ARCREAD_ACTION_UNDO) {
        add_voter(b, ARC_BY_UNDO, from,
                  from->past[0] ? arc_recall_board(&past->recall, from->past[0]) : from);
    } else if (link) {
        add_voter(b, link->guessed ? ARC_BY_REVERSAL : ARC_BY_MEMORY, from,
                  arc_recall_board(&past->recall, link->to));
    }
    if (b->sort != ARCREAD_ACTION_UP && !(b->voters & (1U << ARC_BY_MEMORY | 1U << ARC_BY_UNDO)) &&
        arc_shuffle(&past->record.cases, &b->step, &b->screens[ARC_BY_SHUFFLE], &b->memory_wavers)) {
        b->voters |= 1U << ARC_BY_SHUFFLE;
    }
}

/* A screen that has been seen has its own board, but for the bands and the clocks. */
static void overrule(arcread_learner *learner, const arc_board *from, arcread_action action,
                     arc_forecast *f) {
    arcread_grid screen;
    arc_canvas_to_grid(&f->ballot.step.after, &screen);
    ARC_EACH_SET_PIXEL(y, x, &from->bands) {
        screen.pixels[y][x] = from->screen.pixels[y][x];
    }
    const arc_board *seen = arc_recall_board(&learner->past.recall, arc_screen_key(&screen, &from->bands));
    if (seen) {
        f->board = *seen;
        f->board.bands = from->bands;
        f->board.screen = screen;
        arc_pass_time(from, action, &f->board);
    } else {
        arc_redraw_board(&f->board, &learner->book.lexicon, from, &screen);
    }
}

void arc_make_forecast(arcread_learner *learner, const arc_board *from, arcread_action action,
                       arc_forecast *f) {
    arc_ballot *b = &f->ballot;
    uint64_t key = arc_board_key(from);
    const arc_link *link = arc_recall_link(&learner->past.recall, key, action);
    open_ballot(from, action, b);
    consult_rules(learner, from, action, f);
    consult_memory(&learner->past, from, link, b);
    arc_hold_ballot(b, &learner->past.record);
    if (!(b->agreed >> ARC_BY_RULES & 1)) {
        overrule(learner, from, action, f);
    }
    if (link && !link->guessed && (!link->varies || b->agreed >> ARC_BY_MEMORY & 1)) {
        f->outcome = link->outcome;
    }
    f->phase = arc_pointer_phase(&learner->run.pointer, &f->board);
    arc_extend_past(from, key, action, arc_board_key(&f->board), &f->board);
    arc_weigh_forecast(&learner->past, f);
}
