/* Learning from a step: score the forecast, act the step out, and mend the rules that got it wrong. */
#include "learn/learner.h"

#include <stdlib.h>

#include "learn/text.h"

enum {
    MOST_MENDS = 3,      /* in one step */
    IDLE_EXAMPLES = 4,   /* kept of a kind to which nothing has ever happened, for each action */
    LIVELY_EXAMPLES = 2, /* kept in each step of other kinds' pieces that do nothing */
    BUFFERS = 2 * ARC_QUESTIONS + 1
};

static void list_buffers(arc_experience *past, arcread_buffer *buffers[BUFFERS]) {
    for (int q = 0; q < ARC_QUESTIONS; q++) {
        buffers[q] = &past->evidence[q].rows;
        buffers[ARC_QUESTIONS + q] = &past->evidence[q].lists;
    }
    buffers[BUFFERS - 1] = &past->recall.boards;
}

static void release_experience(arc_experience *past) {
    arcread_buffer *buffers[BUFFERS];
    list_buffers(past, buffers);
    for (int n = 0; n < BUFFERS; n++) {
        arc_buffer_release(buffers[n]);
    }
}

static bool has_run_out(arcread_learner *learner) {
    arcread_buffer *buffers[BUFFERS];
    bool failed = arc_lexicon_has_failed(&learner->book.lexicon) || learner->surprise.texts.failed ||
                  learner->run.failed;
    list_buffers(&learner->past, buffers);
    for (int n = 0; n < BUFFERS; n++) {
        failed |= buffers[n]->failed;
    }
    return failed;
}

/* What is true of most games is believed until it fails. */
static void add_hunches(arc_rulebook *book) {
    arc_laws *moves = &book->laws[ARC_ASK_MOVE];
    arc_laws *stops = &book->laws[ARC_ASK_STOP];
    moves->rules[moves->count++] = (arc_law){.subject = ARC_TERM(ARC_THE_PLAYER),
                                             .effect = ARC_TERM(ARC_MOVES, ARC_OWN_LENGTH, ARC_WAY_KEY)};
    stops->rules[stops->count++] = (arc_law){
        .subject = ARC_TERM(ARC_ANY_PIECE), .effect = ARC_TERM(ARC_STOPS), .ifs = {ARC_TERM(ARC_MEETS_EDGE)}};
}

arcread_code arcread_learner_new(const arcread_sheets *sheets, arcread_learner **learner,
                                 arcread_error *error) {
    arcread_learner *made = calloc(1, sizeof *made);
    arcread_code code = made ? arc_read_laws(&made->book, sheets, error) : arc_out_of_memory(error);
    if (code != ARCREAD_OK) {
        arcread_learner_free(made);
        made = NULL;
    } else if (!arc_count_laws(&made->book)) {
        add_hunches(&made->book);
    }
    if (made) {
        made->symbol_count = arc_symbol_count(&made->book.lexicon);
    }
    *learner = made;
    return code;
}

arcread_learner *arcread_learner_copy(const arcread_learner *learner) {
    arcread_learner *copy = malloc(sizeof *copy);
    if (!copy) {
        return NULL;
    }
    arcread_buffer *buffers[BUFFERS];
    memcpy(copy, learner, sizeof *copy);
    copy->forecast_of = (arcread_action){0}; /* its edits point into the original */
    list_buffers(&copy->past, buffers);
    bool whole = arc_lexicon_unshare(&copy->book.lexicon);
    copy->run.clean = learner->run.clean ? arcread_scene_tracker_copy(learner->run.clean) : NULL;
    whole &= !copy->run.clean == !learner->run.clean;
    whole &= arc_buffer_unshare(&copy->surprise.texts);
    for (int n = 0; n < BUFFERS; n++) {
        whole &= arc_buffer_unshare(buffers[n]);
    }
    if (!whole) {
        arcread_learner_free(copy);
        return NULL;
    }
    return copy;
}

void arcread_learner_free(arcread_learner *learner) {
    if (learner) {
        arc_lexicon_release(&learner->book.lexicon);
        arc_follower_release(&learner->run);
        release_experience(&learner->past);
        arc_buffer_release(&learner->surprise.texts);
        free(learner);
    }
}

typedef struct lesson {
    arcread_learner *learner;
    int action;
    arcread_box wrong; /* around what the forecast got wrong */
    bool wrong_end;
    int mend_count;
    struct {
        arc_question question;
        int example;
    } mends[MOST_MENDS];
    uint8_t idle[UINT8_MAX + 1]; /* examples kept in this step, by kind */
} lesson;

/* Most pieces do nothing most of the time, and a few examples of that are enough. */
static bool is_worth_keeping(lesson *l, const arc_decision *d) {
    if (d->thing == ARC_NO_THING) {
        return true;
    }
    arc_experience *past = &l->learner->past;
    size_t slot = arc_lively_slot(l->learner->acted.things[d->thing].kind, d->question);
    past->lively[slot] |= !d->answer->nothing;
    if (!d->answer->nothing || d->involved || d->rule) {
        return true;
    }
    uint8_t *ever = &past->idle_examples[arc_mix(slot, (uint64_t)l->action) % ARC_KIND_SLOTS];
    uint8_t *now = &l->idle[slot % sizeof l->idle];
    if (past->lively[slot] ? *now >= LIVELY_EXAMPLES : *now || *ever >= IDLE_EXAMPLES) {
        return false;
    }
    *ever += *ever < IDLE_EXAMPLES;
    ++*now;
    return true;
}

static void keep_record(arc_laws *laws, const arc_decision *d) {
    for (arc_law *rule = laws->rules; d->rule && rule < laws->rules + laws->count; rule++) {
        if (arc_law_applies(rule, d->facts) && !arc_is_excused(d->answer, rule->effect) &&
            !(d->answer->nothing && arc_fits(d->answer, rule->effect))) {
            int *count = arc_fits(d->answer, rule->effect) ? &rule->held : &rule->failed;
            *count += *count < INT32_MAX;
        }
    }
}

static void take_example(void *user, const arc_decision *d) {
    lesson *l = user;
    if (!d->answer || (d->question == ARC_ASK_IDLE && !l->learner->studies && !d->rule)) {
        return;
    }
    bool shows = d->question == ARC_ASK_END
                     ? l->wrong_end
                     : l->wrong.height && (d->thing == ARC_NO_THING ||
                                           arc_boxes_near(d->box, l->wrong, d->box.height + d->box.width));
    if (shows && !arc_was_right(d)) {
        arc_note_surprise(l->learner, d, d->box);
    }
    keep_record(&l->learner->book.laws[d->question], d);
    int example = is_worth_keeping(l, d) ? arc_add_example(&l->learner->past.evidence[d->question], d) : -1;
    if (example >= 0 && !arc_was_right(d) && l->mend_count < MOST_MENDS) {
        l->mends[l->mend_count].question = d->question;
        l->mends[l->mend_count++].example = example;
    }
}

/* Where the level ended there is no history, and only the ending is learnt. */
static void learn_rules(arcread_learner *learner, arcread_action action, arcread_outcome outcome,
                        arcread_box wrong) {
    lesson l = {.learner = learner,
                .action = action.id,
                .wrong = wrong,
                .wrong_end = learner->forecast.outcome != outcome};
    arc_step step = {.book = &learner->book,
                     .board = &learner->acted,
                     .action = action,
                     .witness = take_example,
                     .user = &l,
                     .outcome = outcome};
    arc_act_out(&learner->run, &step);
    for (int n = 0; n < l.mend_count; n++) {
        arc_question q = l.mends[n].question;
        arc_mend_rules(&learner->book.laws[q], &learner->past.evidence[q], l.mends[n].example);
    }
}

/* Returns the box around the pixels that the forecast got wrong. */
static arcread_box score_forecast(arcread_learner *learner) {
    arc_forecast *f = &learner->forecast;
    const arc_follower *run = &learner->run;
    arc_experience *past = &learner->past;
    arc_mask wrong;
    arc_canvas after;
    bool right = !arc_screens_differ(&learner->expected, &run->shown, &run->board.bands, &wrong);
    arc_canvas_without(&run->before.bands, &run->board.screen, &after);
    for (int y = 0; y < ARCREAD_SIDE; y++) { /* a band that has just been found is no edit */
        arc_copy_row(&after, &f->ballot.step.before, y, run->board.bands.row[y]);
    }
    arc_learn_trust(past, f, &after, right);
    arc_learn_from_ballot(&f->ballot, &after, &past->record);
    return arc_box_around(&wrong);
}

static void learn_step(arcread_learner *learner, arcread_action action, arcread_outcome outcome) {
    arc_follower *run = &learner->run;
    arcread_box wrong = {0};
    arc_remember_link(&learner->past.recall, run->key_before, action, run->key, outcome);
    if (outcome == ARCREAD_CONTINUES) {
        arc_extend_past(&run->before, run->key_before, action, run->key, &run->board);
        wrong = score_forecast(learner);
    } else if (outcome == ARCREAD_LOST) {
        arc_note_ending(&learner->past, &learner->forecast);
    }
    if (!arc_is_beyond_rules(run, action)) {
        learn_rules(learner, action, outcome, wrong);
    }
    if (!learner->surprise.count && (wrong.height || learner->forecast.outcome != outcome)) {
        arc_note_surprise(learner, NULL, wrong);
    }
}

/* Where the input does not list the game's actions, any may be one. Undo is in no shortest plan. */
static void list_moves(arcread_learner *learner, unsigned offered, const arcread_scene *scene) {
    offered = offered ? offered : ~0U;
    learner->move_count = 0;
    for (int id = ARCREAD_ACTION_UP; id < ARCREAD_ACTION_CLICK; id++) {
        learner->moves[learner->move_count] = (arcread_action){id, -1, -1};
        learner->move_count += offered >> id & 1;
    }
    for (size_t n = 0; offered >> ARCREAD_ACTION_CLICK & 1 && n < scene->click_count &&
                       learner->move_count < ARC_MOST_MOVES;
         n++) {
        learner->moves[learner->move_count++] =
            (arcread_action){ARCREAD_ACTION_CLICK, scene->clicks[n].x, scene->clicks[n].y};
    }
}

/* If the reading completes a step, this makes its forecast before anything is learnt, and returns true. */
static bool get_ready(arcread_learner *learner, const arcread_reading_info *info,
                      const arcread_scene *scene) {
    arc_follower *run = &learner->run;
    arc_keep_symbols(&learner->book.lexicon, learner->symbol_count);
    if (!scene) {
        return false;
    }
    if (arc_thin_lexicon(&learner->book)) {
        release_experience(&learner->past);
        memset(&learner->past, 0, sizeof learner->past);
        run->playing = false;
    }
    if (!arc_is_step(run, info)) {
        return false;
    }
    if (memcmp(&learner->forecast_of, &info->action, sizeof info->action) != 0) {
        arc_make_forecast(learner, &run->board, info->action, &learner->forecast);
        arc_keep_symbols(&learner->book.lexicon, learner->symbol_count);
    }
    arc_draw_pointer(&run->pointer, &learner->forecast.board, &learner->expected);
    return true;
}

arcread_code arcread_learner_feed(arcread_learner *learner, const arcread_reading *reading,
                                  const arcread_scene *scene, arcread_error *error) {
    const arcread_reading_info *info = arcread_reading_about(reading);
    arc_follower *run = &learner->run;
    if (scene && !scene->world) {
        return arc_fail(error, ARCREAD_ERROR_USAGE, "a learner needs scenes that have their worlds");
    }
    learner->surprise.count = 0;
    arcread_buffer_clear(&learner->surprise.texts);
    bool is_step = get_ready(learner, info, scene);
    arcread_outcome outcome = arc_follow(run, &learner->book.lexicon, info, scene);
    if (outcome) {
        learn_step(learner, info->action, outcome);
    } else if (is_step && !scene->start) { /* a pointer has just been found */
        arc_mask wrong;
        if (arc_screens_differ(&learner->expected, &run->shown, &run->board.bands, &wrong)) {
            arc_note_surprise(learner, NULL, arc_box_around(&wrong));
        }
    }
    if (scene) {
        arc_find_footing(&learner->book, &run->board);
        arc_remember_board(&learner->past.recall, &run->board, run->key);
        list_moves(learner, info->available_actions, scene);
        learner->forecast_of = (arcread_action){0};
    }
    learner->symbol_count = arc_symbol_count(&learner->book.lexicon);
    return has_run_out(learner) ? arc_out_of_memory(error) : ARCREAD_OK;
}
