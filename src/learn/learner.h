/* What a learner knows, and one step's forecast from it. */
#ifndef ARC_LEARN_LEARNER_H
#define ARC_LEARN_LEARNER_H

#include <arcread/learn.h>

#include "learn/ballot.h"
#include "learn/evidence.h"
#include "learn/follow.h"
#include "learn/recall.h"

enum {
    ARC_MOST_REMARKS = 8,
    ARC_STEP_SETTINGS = 12,
    ARC_MOST_MOVES = 256,
    ARC_KIND_SLOTS = 1 << 14
};

typedef struct arc_forecast {
    arc_board board;
    arcread_outcome outcome;
    arc_ballot ballot;
    int phase;     /* of the pointer */
    uint64_t plot; /* the action, with all that the rules say happens */

    /* What trust.c makes of it. */
    uint64_t settings[ARC_STEP_SETTINGS];
    arc_signs signs;
    int odds;
    bool may_be_sure; /* nothing but the odds stands in the way */
    bool sure;
    const arc_reason *doubt; /* NULL if it is the step as a whole */
} arc_forecast;

/* What is learnt besides the rules. All zero is nothing. */
typedef struct arc_experience {
    arc_evidence evidence[ARC_QUESTIONS];
    uint8_t idle_examples[ARC_KIND_SLOTS]; /* by kind and action */
    bool lively[ARC_KIND_SLOTS];           /* by kind and question: something has happened to it */
    arc_recall recall;
    arc_track_record record;
} arc_experience;

/* What the last step did that its forecast did not. */
typedef struct arc_surprise {
    int count;
    arcread_remark remarks[ARC_MOST_REMARKS]; /* without their texts, which are in `texts` */
    size_t text_at[ARC_MOST_REMARKS];
    arcread_buffer texts; /* a kind and then the words, for each */
} arc_surprise;

struct arcread_learner {
    arc_rulebook book;
    arc_experience past;
    arc_follower run;
    bool studies; /* it also learns which actions do nothing, which helps readers but not forecasts */
    arc_surprise surprise;
    size_t move_count;
    arcread_action moves[ARC_MOST_MOVES]; /* that are worth trying on the last screen */

    /* Room to work in. */
    size_t symbol_count;        /* those after them were only thought of, and are forgotten */
    arcread_action forecast_of; /* if `forecast` is of that action on the last screen; otherwise a reset */
    arcread_grid expected;
    arc_board acted;
    arc_forecast forecast;
};

static inline size_t arc_lively_slot(arc_symbol kind, arc_question question) {
    return ((size_t)kind * ARC_QUESTIONS + question) % ARC_KIND_SLOTS;
}

/* predict.c: checks the actions, and puts the world or else the last screen into `acted`. */
arcread_code arc_begin_thinking(arcread_learner *learner, const arcread_world *from,
                                const arcread_action *actions, size_t count, arcread_error *error);

/* forecast.c */
void arc_make_forecast(arcread_learner *learner, const arc_board *from, arcread_action action,
                       arc_forecast *forecast);

/* remarks.c */
/* Adds a decision that was wrong or, with NULL, a place that no decision accounts for. */
void arc_note_surprise(arcread_learner *learner, const arc_decision *decision, arcread_box box);
/* What really happened, as in "moves 4 pixels up". */
void arc_put_answer(arcread_buffer *out, const arc_lexicon *lexicon, const arc_decision *decision);
/* Appends a kind, a NUL, the words and a NUL, and returns the rest of the remark. */
arcread_remark arc_put_doubt(const arcread_learner *learner, const arc_board *from,
                             const arc_forecast *forecast, arcread_buffer *out);

/* trust.c */
void arc_weigh_forecast(const arc_experience *past, arc_forecast *forecast);
bool arc_is_new_case(const arc_forecast *forecast);
/* For a step that lost the game, so that its screen is not known. */
void arc_note_ending(arc_experience *past, const arc_forecast *forecast);
/* `after` is the true screen, and `right` says how the forecast did, with its pointer. */
void arc_learn_trust(arc_experience *past, const arc_forecast *forecast, const arc_canvas *after, bool right);

#endif
