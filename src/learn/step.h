/* One step on a board. It is either predicted by the rules, or acted out as it really went so that the rules
 * can be learnt and judged. Both ask the same questions in the same order. */
#ifndef ARC_LEARN_STEP_H
#define ARC_LEARN_STEP_H

#include <arcread/state.h>

#include "learn/board.h"
#include "learn/language.h"

enum {
    ARC_MOST_FITS = 32,
    ARC_MOST_CONTACTS = 10
};

/* What a thing really did. */
typedef struct arc_deed {
    bool known, vanished;
    bool hidden; /* afterwards, so that its look is not known */
    arcread_shift by;
    arc_symbol look;      /* afterwards */
    arcread_shift offset; /* of that picture's corner, besides the move */
    int after;            /* its index on the next board, or ARC_NO_THING */
} arc_deed;

typedef struct arc_history {
    const arc_board *after;
    bool changed; /* the screen did, outside the bands */
    arc_deed deeds[ARC_MOST_THINGS];
    bool appeared[ARC_MOST_THINGS]; /* by index on the next board */
} arc_history;

/* The true answer to a question. */
typedef struct arc_answer {
    bool nothing;     /* it is the one that needs no rule */
    unsigned blocked; /* a bit for each way in which a move would have come to nothing too */
    int count;
    arc_term fits[ARC_MOST_FITS]; /* the effects that say what happened */
} arc_answer;

typedef struct arc_decision {
    arc_question question;
    int thing;        /* or ARC_NO_THING, for the click and the level */
    arcread_box box;  /* where it shows */
    uint64_t setting; /* equal for decisions that are alike in what usually matters */
    bool involved;    /* the subject is steered, clicked, run into or moving */
    bool unexplained; /* it was really stopped, by nothing that it is not known to pass */
    const arc_facts *facts;
    const arc_law *rule;      /* or NULL */
    const arc_answer *answer; /* NULL in a prediction, and where it cannot be seen */
} arc_decision;

typedef void (*arc_witness)(void *user, const arc_decision *decision);

/* What a moving thing meets. */
typedef struct arc_contacts {
    bool edge;
    int count;
    struct {
        uint8_t owner, color;
    } met[ARC_MOST_CONTACTS];
} arc_contacts;

typedef struct arc_step {
    /* The caller sets these, and leaves the rest 0. */
    arc_rulebook *book;
    arc_board *board;
    arcread_action action;
    const arc_history *history; /* NULL to predict */
    arc_witness witness;        /* is told of each decision; may be NULL */
    void *user;
    arcread_outcome outcome; /* if it is known; a prediction fills it in */

    arc_facts common; /* what has happened so far */
    int clicked;      /* a thing, or ARC_NO_THING */
    int clicked_color;
    arcread_box clicked_box;
    arcread_box player_was;
    arcread_shift player_by;
    arcread_box reach; /* around all that moves have looked at */
    int first_count;
    struct {
        bool done, moved;
        int16_t y, x;
        arc_symbol look;
    } was[ARC_MOST_THINGS];
} arc_step;

/* One thing's turn within a step. */
typedef struct arc_turn {
    int thing;
    int pusher;         /* what ran into it, or ARC_NO_THING */
    arcread_shift push; /* that one's move */
    arc_facts facts;
    uint64_t setting;
    bool involved;
    bool leaps; /* no rule explains its move, so it may never have crossed what lies between */
} arc_turn;

/* step.c */
void arc_take_step(arc_step *step);

/* situation.c: the facts */
void arc_begin_facts(arc_step *step);
void arc_turn_facts(const arc_step *step, arc_turn *turn);
void arc_look_ahead(const arc_step *step, const arc_turn *turn, arcread_shift by, arc_contacts *contacts);
/* What a move would meet first, whatever its length. */
void arc_look_beside(const arc_step *step, int thing, arcread_shift unit, arc_contacts *contacts);
/* Who the subject is, and what it meets there: all that decides whether it passes over or under. */
void arc_passing_facts(const arc_step *step, int thing, int owner, int color, arc_facts *facts);

/* footing.c: the ground beneath a piece is a guess until it has been seen. Where the rules move a piece, and
 * say that its ground would stop it, this puts in its place what lies beside it and would not. */
void arc_find_footing(arc_rulebook *book, arc_board *board);

/* effects.c: what they do, and which of them say what happened */
arcread_shift arc_key_unit(arcread_action action);
/* One pixel that way; 0, 0 where the way has no meaning now. */
arcread_shift arc_unit_of(const arc_step *step, const arc_turn *turn, arc_way way);
/* The first four ways, or -1 for a shift that is along no axis. */
int arc_way_of(arcread_shift by);
/* For a slide, one stage of it. */
arcread_shift arc_shift_of(const arc_step *step, const arc_turn *turn, arc_term effect);
void arc_fit_move(const arc_step *step, const arc_turn *turn, arcread_shift by, bool then_blocked,
                  arc_answer *answer);
/* The picture that a change gives, and how far its corner moves. */
arc_symbol arc_changed_look(arc_lexicon *lexicon, arc_symbol look, arc_term effect, arcread_shift *offset);
void arc_fit_change(arc_lexicon *lexicon, arc_symbol look, const arc_deed *deed, arc_answer *answer);

/* marks.c: trails, paint, and pieces that appear. `thing` is ARC_NO_THING for the click. */
void arc_fit_mark(const arc_step *step, int thing, arc_answer *answer);
void arc_make_mark(arc_step *step, int thing, arc_term effect);

/* history.c */
/* Works out what each thing did, and gives those of `after` their past. */
void arc_study_step(const arc_lexicon *lexicon, const arc_board *before, arc_board *after,
                    arc_history *history);

static inline void arc_add_fit(arc_answer *answer, arc_term effect) {
    if (answer->count < ARC_MOST_FITS) {
        answer->fits[answer->count++] = effect;
    }
}

static inline bool arc_fits(const arc_answer *answer, arc_term effect) {
    for (int n = 0; n < answer->count; n++) {
        if (answer->fits[n] == effect) {
            return true;
        }
    }
    return false;
}

/* Whether the effect is a move that something stood in the way of. */
static inline bool arc_is_excused(const arc_answer *answer, arc_term effect) {
    return arc_word_of(effect) == ARC_MOVES && answer->blocked >> arc_parts_of(effect).b & 1;
}

static inline bool arc_was_right(const arc_decision *d) {
    return d->rule ? arc_fits(d->answer, d->rule->effect) || arc_is_excused(d->answer, d->rule->effect)
                   : d->answer->nothing;
}

/* Whether rules can speak of the action: it is known, and no reset. */
static inline bool arc_is_playable(arcread_action action) {
    return action.id == ARCREAD_ACTION_CLICK
               ? arc_on_screen(action.y, action.x)
               : action.id > ARCREAD_ACTION_RESET && action.id <= ARCREAD_ACTION_UNDO;
}

static inline bool arc_is_still(arcread_shift by) {
    return !by.dy && !by.dx;
}

#endif
