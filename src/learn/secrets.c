#include "learn/secrets.h"

typedef struct keeper {
    arc_secrets *secrets;
    const arc_step *step;
    arc_witness witness;
    void *user;
    bool ruled[ARC_MOST_THINGS]; /* a rule changes it in this step, and may undo the hidden change */
} keeper;

static bool is_secret(const arc_secrets *secrets, int id) {
    bool found = false;
    for (int n = 0; n < secrets->count; n++) {
        found |= secrets->items[n].was.id == id;
    }
    return found;
}

static void overhear(void *user, const arc_decision *d) {
    keeper *k = user;
    if (d->question == ARC_ASK_CHANGE) {
        const arc_thing *t = &k->step->board->things[d->thing];
        k->ruled[d->thing] = d->rule;
        if (!d->answer && k->secrets->count < ARC_MOST_SECRETS && !is_secret(k->secrets, t->id)) {
            k->secrets->items[k->secrets->count++] = (arc_secret){*t, *d->facts, d->setting, d->involved};
        }
    }
    k->witness(k->user, d);
}

/* Unlike arc_thing_with_id, it finds one that is presumed gone. */
static int index_of(const arc_board *board, int id) {
    for (int n = 0; n < board->count; n++) {
        if (board->things[n].id == id) {
            return n;
        }
    }
    return ARC_NO_THING;
}

static void answer(const keeper *k, const arc_secret *secret, int thing, const arc_deed *deed) {
    arc_rulebook *book = k->step->book;
    arc_answer seen = {0};
    arc_fit_change(&book->lexicon, secret->was.look, deed, &seen);
    k->witness(k->user, &(arc_decision){.question = ARC_ASK_CHANGE,
                                        .thing = thing,
                                        .box = arc_thing_box(&secret->was),
                                        .setting = secret->setting,
                                        .involved = secret->involved,
                                        .facts = &secret->facts,
                                        .rule = arc_ruling(&book->laws[ARC_ASK_CHANGE], &secret->facts),
                                        .answer = &seen});
}

static bool shows_only_ground(const arc_board *board, const arc_lexicon *lexicon, const arc_thing *t) {
    arc_figure look = arc_figure_of(lexicon, t->look);
    bool same = true;
    ARC_EACH_PIXEL(y, x, arc_thing_box(t)) {
        int pixel = arc_pixel_of(&look, arc_thing_box(t), y, x);
        if (pixel != ARC_SEE_THROUGH && arc_thing_at(board, y, x) != ARC_NO_THING) {
            return false;
        }
        same &= pixel == ARC_SEE_THROUGH || pixel == board->screen.pixels[y][x];
    }
    return !same;
}

/* Returns false once the piece is hidden no more. */
static bool keep(const keeper *k, arc_secret *secret, const arc_board *before, arc_board *after) {
    int old = index_of(before, secret->was.id);
    int now = index_of(after, secret->was.id);
    if (old == ARC_NO_THING) {
        return false;
    }
    if (now != ARC_NO_THING && !arc_is_in_sight(after, now)) {
        const arc_thing *acted = &k->step->board->things[old];
        after->things[now].gone = acted->gone;
        after->things[now].kind = acted->kind;
        arc_set_look(&after->things[now], &k->step->book->lexicon, acted->look);
        return true;
    }
    if (k->ruled[old]) {
        return false;
    }
    if (now != ARC_NO_THING) {
        answer(k, secret, old, &(arc_deed){.look = after->things[now].look});
    } else if (shows_only_ground(after, &k->step->book->lexicon, &secret->was)) {
        answer(k, secret, old, &(arc_deed){.vanished = true});
    }
    return false;
}

void arc_take_step_with_secrets(arc_step *step, arc_secrets *secrets, const arc_board *before,
                                arc_board *after) {
    keeper k = {secrets, step, step->witness, step->user, {0}};
    step->witness = overhear;
    step->user = &k;
    arc_take_step(step);
    step->witness = k.witness;
    step->user = k.user;
    for (int n = secrets->count - 1; n >= 0; n--) {
        if (!keep(&k, &secrets->items[n], before, after)) {
            secrets->items[n] = secrets->items[--secrets->count];
        }
    }
}
