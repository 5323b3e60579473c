/* Predictions: forecasts in a row, with what they rest on. */
#include <stdlib.h>

#include "learn/prediction.h"
#include "learn/text.h"

typedef struct draft {
    arc_prediction *made;
    const arc_law *rules[ARC_MOST_RULES_USED];
} draft;

static void note_rules(draft *d, const arc_forecast *f) {
    size_t *count = &d->made->shown.rule_count;
    for (const arc_reason *reason = f->ballot.reasons; reason < f->ballot.reasons + f->ballot.reason_count;
         reason++) {
        size_t n = 0;
        while (n < *count && d->rules[n] != reason->rule) {
            n++;
        }
        if (reason->rule && n == *count && n < ARC_MOST_RULES_USED && f->ballot.agreed >> ARC_BY_RULES & 1) {
            d->rules[(*count)++] = reason->rule;
        }
    }
}

/* A thing that shows whole is drawn after one that is partly covered. */
static bool is_covered(const arc_board *board, const arc_lexicon *lexicon, int thing) {
    arcread_box box = arc_thing_box(&board->things[thing]);
    arc_figure look = arc_figure_of(lexicon, board->things[thing].look);
    ARC_EACH_PIXEL(y, x, box) {
        if (board->owner[y][x] != thing && arc_pixel_of(&look, box, y, x) != ARC_SEE_THROUGH) {
            return true;
        }
    }
    return false;
}

static void put_pieces(arc_prediction *p, const arc_board *board, const arc_lexicon *lexicon) {
    bool covered[ARC_MOST_THINGS];
    for (int n = 0; n < 2 * board->count; n++) {
        int thing = n % board->count;
        const arc_thing *t = &board->things[thing];
        covered[thing] = n == thing ? is_covered(board, lexicon, thing) : covered[thing];
        if (t->gone || covered[thing] != (n == thing)) {
            continue;
        }
        arc_figure look = arc_figure_of(lexicon, t->look);
        const char *kind = arc_spelling_of(lexicon, t->kind);
        size_t size = (size_t)look.height * (size_t)look.width;
        arc_put_bytes(&p->texts, kind, strlen(kind) + 1);
        char *room = arc_buffer_room(&p->texts, size);
        for (size_t at = 0; room && at < size; at++) {
            room[at] = arc_digit_of(look.pixels[at]);
        }
        p->texts.size += room ? size : 0;
        p->pieces[p->piece_count++] =
            (arcread_piece){.box = arc_thing_box(t), .steered = thing == board->player};
    }
}

static const char *next_text(const char **at) {
    const char *text = *at;
    *at += strlen(text) + 1;
    return text;
}

/* The texts are those of the doubt, the rules and the pieces, in that order. */
static void point_at_texts(arc_prediction *p) {
    const char *at = p->texts.data;
    if (!p->shown.sure) {
        p->doubt.kind = next_text(&at);
        p->doubt.words = next_text(&at);
        p->shown.doubt = &p->doubt;
    }
    for (size_t n = 0; n < p->shown.rule_count; n++) {
        p->rules[n] = next_text(&at);
    }
    p->shown.rules = p->rules;
    for (arcread_piece *piece = p->pieces; piece < p->pieces + p->piece_count; piece++) {
        piece->kind = next_text(&at);
        piece->pixels = at;
        at += piece->box.height * piece->box.width;
    }
}

static void look_ahead(arcread_learner *learner, const arcread_action *actions, size_t count, draft *d) {
    arcread_prediction *shown = &d->made->shown;
    arc_forecast *f = &learner->forecast;
    for (size_t n = 0; n < count && shown->outcome == ARCREAD_CONTINUES; n++) {
        arc_make_forecast(learner, &learner->acted, actions[n], f);
        if (shown->sure && !f->sure) {
            shown->sure = false;
            d->made->doubt = arc_put_doubt(learner, &learner->acted, f, &d->made->texts);
        }
        note_rules(d, f);
        shown->outcome = f->outcome;
        learner->acted = f->board;
    }
}

arcread_code arc_begin_thinking(arcread_learner *learner, const arcread_world *from,
                                const arcread_action *actions, size_t count, arcread_error *error) {
    for (size_t n = 0; n < count; n++) {
        if (!arc_is_playable(actions[n])) {
            return arc_fail(error, ARCREAD_ERROR_USAGE, "rules know nothing of %s",
                            actions[n].id == ARCREAD_ACTION_RESET   ? "a reset"
                            : actions[n].id == ARCREAD_ACTION_CLICK ? "a click without a pixel on the screen"
                                                                    : "an unknown action");
        }
    }
    learner->forecast_of = (arcread_action){0};
    arc_keep_symbols(&learner->book.lexicon, learner->symbol_count);
    if (from) {
        arc_board_of_world(&learner->acted, &learner->book.lexicon, from, NULL);
        arc_find_footing(&learner->book, &learner->acted);
    } else if (learner->run.has_board) {
        learner->acted = learner->run.board;
    } else {
        return arc_fail(error, ARCREAD_ERROR_USAGE, "no screen has been fed yet");
    }
    return ARCREAD_OK;
}

arcread_code arcread_learner_predict(arcread_learner *learner, const arcread_world *from,
                                     const arcread_action *actions, size_t count,
                                     arcread_prediction **prediction, arcread_error *error) {
    const arc_lexicon *lexicon = &learner->book.lexicon;
    *prediction = NULL;
    ARC_TRY(arc_begin_thinking(learner, from, actions, count, error));
    draft d = {.made = calloc(1, sizeof *d.made)};
    if (!d.made) {
        return arc_out_of_memory(error);
    }
    d.made->shown.sure = true;
    d.made->shown.outcome = ARCREAD_CONTINUES;
    look_ahead(learner, actions, count, &d);
    arc_draw_pointer(&learner->run.pointer, &learner->acted, &d.made->shown.grid);
    learner->forecast_of = !from && count == 1 ? actions[0] : (arcread_action){0};
    d.made->ground = learner->acted.ground;
    for (size_t n = 0; n < d.made->shown.rule_count; n++) {
        arc_put_law(&d.made->texts, lexicon, d.rules[n]);
        arc_put_char(&d.made->texts, '\0');
    }
    put_pieces(d.made, &learner->acted, lexicon);
    if (d.made->texts.failed || arc_lexicon_has_failed(lexicon)) {
        arcread_prediction_free(&d.made->shown);
        return arc_out_of_memory(error);
    }
    point_at_texts(d.made);
    *prediction = &d.made->shown;
    return ARCREAD_OK;
}

void arcread_prediction_free(arcread_prediction *prediction) {
    if (prediction) {
        arc_buffer_release(&((arc_prediction *)prediction)->texts);
        free(prediction);
    }
}

arcread_code arcread_learner_rules(const arcread_learner *learner, arcread_buffer *out,
                                   arcread_error *error) {
    for (const arc_laws *laws = learner->book.laws; laws < learner->book.laws + ARC_QUESTIONS; laws++) {
        for (const arc_law *rule = laws->rules; rule < laws->rules + laws->count; rule++) {
            arc_put_law(out, &learner->book.lexicon, rule);
            arc_put_law_counts(out, rule);
            arc_put_char(out, '\n');
        }
    }
    return arc_buffer_status(out, error);
}
