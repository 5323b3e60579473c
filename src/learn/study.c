/* Writing down the rules of some runs. They are learnt in one pass, and then judged on the same runs, as
 * `check` would, until only those are left that never fail, or that are marked as holding usually. */
#include <stdlib.h>

#include "core/sort.h"
#include "engine/reading.h"
#include "learn/judge.h"
#include "learn/learner.h"
#include "learn/text.h"
#include "sheet/words.h"

enum {
    MOST_STEPS = 100000,
    MOST_WRITTEN = 24,
    LEAST_HELD = 3,       /* for a rule to be more than a coincidence; more for each bit of its conditions */
    LARGEST_PICTURE = 64, /* pixels, in a rule that people are to read */
    USUAL_ODDS = 3,       /* times that a rule with exceptions must hold for each */
    MOST_ALIKE = 4,       /* rules with one subject and one verb */
    MOST_HEARINGS = 8
};

typedef struct held_step {
    arcread_reading_info info;
    bool has_grid;
    arc_canvas canvas;
} held_step;

struct arcread_study {
    arcread_buffer steps;
};

/* Steps, in the last hearing. */
typedef struct tally {
    int held, failed, decided;
} tally;

typedef struct work {
    const arcread_study *study;
    const arcread_sheets *sheets;
    const arc_sheet *sheet;
    arcread_reading *reading;
    arcread_learner *learner;
    arc_rule_judge judge;
    tally tallies[ARC_QUESTIONS][ARC_MOST_RULES];
} work;

arcread_study *arcread_study_new(void) {
    return calloc(1, sizeof(arcread_study));
}

void arcread_study_free(arcread_study *study) {
    if (study) {
        arc_buffer_release(&study->steps);
        free(study);
    }
}

arcread_code arcread_study_add(arcread_study *study, const arcread_reading *reading, arcread_error *error) {
    held_step step = {reading->info, reading->has_grid, reading->canvas};
    if (study->steps.size / sizeof step >= MOST_STEPS) {
        return arc_fail(error, ARCREAD_ERROR_LIMIT, "%s: rules are learnt from at most %d steps",
                        reading->info.source, MOST_STEPS);
    }
    if (!reading->info.step_continues) {
        arc_put_bytes(&study->steps, &step, sizeof step);
    }
    return arc_buffer_status(&study->steps, error);
}

static arcread_code hear_step(work *w, const arcread_scene *scene, arcread_error *error) {
    ARC_TRY(arc_judge_by_rules(&w->judge, &w->reading->info, scene, error));
    for (int q = 0; q < ARC_QUESTIONS; q++) {
        for (int n = 0; n < w->judge.book.laws[q].count; n++) {
            w->tallies[q][n].held += w->judge.rulings[q][n].held;
            w->tallies[q][n].decided += w->judge.rulings[q][n].decided;
            w->tallies[q][n].failed += w->judge.rulings[q][n].failed;
        }
    }
    return ARCREAD_OK;
}

static arcread_code learn_step(work *w, const arcread_scene *scene, arcread_error *error) {
    return arcread_learner_feed(w->learner, w->reading, scene, error);
}

static arcread_code replay(work *w, arcread_code (*visit)(work *, const arcread_scene *, arcread_error *),
                           arcread_error *error) {
    const held_step *steps = (const held_step *)(const void *)w->study->steps.data;
    arcread_scene_tracker *tracker = arcread_scene_tracker_new(w->sheets);
    arcread_code code = tracker ? ARCREAD_OK : arc_out_of_memory(error);
    for (size_t n = 0; code == ARCREAD_OK && n < w->study->steps.size / sizeof *steps; n++) {
        const arcread_scene *scene = NULL;
        w->reading->info = steps[n].info;
        w->reading->info.source = w->reading->info.palette = "";
        w->reading->has_grid = steps[n].has_grid;
        w->reading->canvas = steps[n].canvas;
        code = arcread_scene_tracker_feed(tracker, w->reading, ARCREAD_RECALL_RUN, &scene, error);
        code = code == ARCREAD_OK ? visit(w, scene, error) : code;
    }
    arcread_scene_tracker_free(tracker);
    return code;
}

/* A long rule needs more to speak for it. So does one that is a detail, or that has exceptions. */
static int least_held(const arc_law *rule, int failed) {
    enum {
        PLAIN_BITS = 6
    };
    arc_word effect = arc_word_of(rule->effect);
    int excess = arc_law_bits(rule) - arc_meanings[effect].bits - PLAIN_BITS;
    if (effect == ARC_STOPS && excess <= 0 && !failed) {
        return 1; /* one bump is enough to keep plans out of a wall */
    }
    bool is_detail =
        effect == ARC_STAYS || effect == ARC_LEAVES || arc_meanings[effect].question == ARC_ASK_PASS;
    return (is_detail || failed ? 4 * LEAST_HELD : LEAST_HELD) + (excess > 0 ? 2 * excess : 0) +
           USUAL_ODDS * failed;
}

static bool is_readable(const work *w, const arc_law *rule) {
    const arc_lexicon *lexicon = &w->learner->book.lexicon;
    for (int n = 0; n <= 2 * ARC_MOST_CONDITIONS; n++) {
        arc_term term = !n ? rule->effect : n % 2 ? rule->ifs[n / 2] : rule->unlesses[n / 2 - 1];
        arc_figure look = arc_figure_of(lexicon, arc_parts_of(term).look);
        if (look.height * look.width > LARGEST_PICTURE) {
            return false;
        }
    }
    return arc_sheet_knows_law(w->sheet, lexicon, rule);
}

/* A piece with a hole may both pass a wall and be stopped by one, which would only puzzle a reader. */
static bool passes_an_obstacle(const arc_rulebook *book, const arc_law *rule) {
    const arc_laws *stops = &book->laws[ARC_ASK_STOP];
    bool found = false;
    for (int n = 0; arc_word_of(rule->effect) == ARC_PASSES_OVER && n < stops->count * ARC_MOST_CONDITIONS;
         n++) {
        found |= stops->rules[n / ARC_MOST_CONDITIONS].ifs[n % ARC_MOST_CONDITIONS] == rule->ifs[0];
    }
    return found;
}

/* Adds the learner's rules to the sheet's own, which have names. */
static void propose(work *w) {
    for (int q = 0; q < ARC_QUESTIONS; q++) {
        arc_laws *learnt = &w->learner->book.laws[q];
        arc_laws *laws = &w->judge.book.laws[q];
        for (int n = 0; n < learnt->count && laws->count < ARC_MOST_RULES; n++) {
            arc_law rule = learnt->rules[n];
            bool wanted = is_readable(w, &rule) && !passes_an_obstacle(&w->learner->book, &rule);
            arc_carry_law(&rule, &w->judge.book.lexicon, &w->learner->book.lexicon);
            for (int other = 0; other < laws->count; other++) {
                wanted &= !arc_same_law(&rule, &laws->rules[other]);
            }
            rule.name = 0;
            laws->rules[laws->count] = rule;
            laws->count += wanted;
        }
    }
}

static int count_better(const work *w, const arc_law *rule, bool alike) {
    int count = 0;
    for (const arc_laws *laws = w->judge.book.laws; laws < w->judge.book.laws + ARC_QUESTIONS; laws++) {
        for (const arc_law *other = laws->rules; other < laws->rules + laws->count; other++) {
            count += (other->held > rule->held || (other->held == rule->held && other < rule)) &&
                     (!alike || (other->subject == rule->subject &&
                                 arc_word_of(other->effect) == arc_word_of(rule->effect)));
        }
    }
    return count;
}

static bool is_weak(const work *w, const arc_law *rule) {
    (void)w;
    return !rule->name && rule->held < least_held(rule, 0);
}

static bool is_unsound(const work *w, const arc_law *rule) {
    arc_question question = arc_meanings[arc_word_of(rule->effect)].question;
    if (rule->name) {
        return rule->failed && !rule->usually;
    }
    return rule->held < least_held(rule, rule->failed) ||
           ((question == ARC_ASK_PASS || question == ARC_ASK_IDLE) && rule->failed) ||
           w->tallies[question][rule - w->judge.book.laws[question].rules].decided <
               arc_least(rule->held, LEAST_HELD);
}

/* A wrong move runs into things, and so makes the rules for pushing them fail too. */
static bool is_worst_move(const work *w, const arc_law *rule) {
    bool worst = arc_meanings[arc_word_of(rule->effect)].question == ARC_ASK_MOVE && rule->failed;
    for (int n = 0; worst && n < ARC_MOST_RULES; n++) {
        worst = w->tallies[ARC_ASK_MOVE][n].failed <= rule->failed;
    }
    return worst && is_unsound(w, rule);
}

static bool has_all(const arc_term list[ARC_MOST_CONDITIONS], const arc_term wanted[ARC_MOST_CONDITIONS]) {
    int missing = 0;
    for (int n = 0; n < ARC_MOST_CONDITIONS; n++) {
        bool found = !wanted[n];
        for (int other = 0; other < ARC_MOST_CONDITIONS; other++) {
            found |= list[other] == wanted[n];
        }
        missing += !found;
    }
    return !missing;
}

/* Another rule says the same with fewer conditions, and is judged if this one would be. */
static bool is_implied(const work *w, const arc_law *rule) {
    const arc_laws *laws = &w->judge.book.laws[arc_meanings[arc_word_of(rule->effect)].question];
    bool implied = false;
    for (const arc_law *other = laws->rules; other < laws->rules + laws->count; other++) {
        implied |= other != rule && other->subject == rule->subject && other->effect == rule->effect &&
                   has_all(rule->ifs, other->ifs) && has_all(rule->unlesses, other->unlesses) &&
                   (rule->usually || !other->usually);
    }
    return implied;
}

static bool is_surplus(const work *w, const arc_law *rule) {
    return !rule->name && (is_implied(w, rule) || count_better(w, rule, false) >= MOST_WRITTEN ||
                           count_better(w, rule, true) >= MOST_ALIKE);
}

static void drop_rules(work *w, bool (*is_unwanted)(const work *, const arc_law *)) {
    for (arc_laws *laws = w->judge.book.laws; laws < w->judge.book.laws + ARC_QUESTIONS; laws++) {
        for (int n = laws->count - 1; n >= 0; n--) {
            if (is_unwanted(w, &laws->rules[n])) {
                arc_remove_law(laws, n);
            }
        }
    }
}

/* Takes the counts of a hearing, which decide between rules in the next. True if none has changed. */
static bool take_counts(work *w) {
    bool same = true;
    for (int q = 0; q < ARC_QUESTIONS; q++) {
        for (int n = 0; n < w->judge.book.laws[q].count; n++) {
            arc_law *rule = &w->judge.book.laws[q].rules[n];
            same &= rule->held == w->tallies[q][n].held && rule->failed == w->tallies[q][n].failed;
            rule->held = w->tallies[q][n].held;
            rule->failed = w->tallies[q][n].failed;
            rule->usually = rule->name ? rule->usually : rule->failed > 0;
        }
    }
    return same;
}

/* The sheet's lines stay, with new counts. One whose rule has failed becomes a comment. */
static void put_old_lines(work *w, arcread_buffer *out) {
    arc_rulebook *book = &w->judge.book;
    for (arc_bytes rest = arc_sheet_rules_text(w->sheet); rest.size;) {
        arc_bytes line = arc_take_sheet_line(&rest);
        arc_bytes comment;
        arc_symbol name = arc_name_on_line(&book->lexicon, line, &comment);
        if (arc_law_named(book, name)) {
            arc_put_law_line(out, &book->lexicon, arc_law_named(book, name));
            arc_put(out, comment.size ? " " : "");
            line = comment;
        } else if (name) {
            arc_put(out, "# failed: ");
        }
        arc_put_bytes(out, line.data, line.size);
        arc_put_char(out, '\n');
    }
}

static int by_standing(const void *a, const void *b) {
    const arc_law *x = a;
    const arc_law *y = b;
    return (x->held < y->held) - (x->held > y->held);
}

static void put_rules(work *w, arcread_buffer *out) {
    arc_rulebook *book = &w->judge.book;
    bool is_new[ARC_QUESTIONS][ARC_MOST_RULES];
    arc_put_bytes(out, w->sheet->text, w->sheet->rules_at);
    arc_put(out, w->sheet->text[w->sheet->rules_at - 1] == '\n' ? "" : "\n");
    arc_put(out, w->sheet->rules_line ? "" : "\n");
    put_old_lines(w, out);
    for (int q = 0; q < ARC_QUESTIONS; q++) {
        arc_sort(book->laws[q].rules, (size_t)book->laws[q].count, sizeof(arc_law), by_standing);
        for (int n = 0; n < book->laws[q].count; n++) {
            is_new[q][n] = !book->laws[q].rules[n].name;
        }
    }
    arc_name_laws(book);
    for (int q = 0; q < ARC_QUESTIONS; q++) {
        for (int n = 0; n < book->laws[q].count; n++) {
            if (is_new[q][n]) {
                arc_put_law_line(out, &book->lexicon, &book->laws[q].rules[n]);
                arc_put_char(out, '\n');
            }
        }
    }
}

static arcread_code study_all(work *w, arcread_buffer *out, arcread_error *error) {
    ARC_TRY(arc_chosen_sheet(w->sheets, &w->sheet, error));
    if (!w->sheet) {
        return arc_fail(error, ARCREAD_ERROR_USAGE,
                        "rules are written at the end of a sheet, and none was given");
    }
    ARC_TRY(arc_read_laws(&w->judge.book, w->sheets, error));
    ARC_TRY(arcread_learner_new(w->sheets, &w->learner, error));
    w->learner->studies = true;
    ARC_TRY(replay(w, learn_step, error));
    propose(w);
    for (int q = 0; q < ARC_QUESTIONS; q++) {
        arc_review_rules(&w->learner->book.laws[q], &w->learner->past.evidence[q]);
    }
    propose(w);
    for (int hearings = 1, settled = false; !settled; hearings++) {
        int before = arc_count_laws(&w->judge.book);
        memset(w->tallies, 0, sizeof w->tallies);
        arc_follower_release(&w->judge.run);
        ARC_TRY(replay(w, hear_step, error));
        settled = take_counts(w) || hearings > MOST_HEARINGS;
        drop_rules(w, is_weak);
        if (arc_count_laws(&w->judge.book) == before && hearings <= MOST_HEARINGS) {
            drop_rules(w, is_worst_move);
        }
        if (arc_count_laws(&w->judge.book) == before) { /* a weak rule may have made a good one fail */
            drop_rules(w, is_unsound);
            drop_rules(w, is_surplus);
        }
        settled &= arc_count_laws(&w->judge.book) == before;
    }
    put_rules(w, out);
    return arc_lexicon_has_failed(&w->judge.book.lexicon) ? arc_out_of_memory(error)
                                                          : arc_buffer_status(out, error);
}

arcread_code arcread_study_write(const arcread_study *study, const arcread_sheets *sheets,
                                 arcread_buffer *out, arcread_error *error) {
    work *w = calloc(1, sizeof *w);
    if (!w) {
        return arc_out_of_memory(error);
    }
    w->study = study;
    w->sheets = sheets;
    w->reading = arcread_reading_new();
    arcread_code code = w->reading ? study_all(w, out, error) : arc_out_of_memory(error);
    arcread_reading_free(w->reading);
    arcread_learner_free(w->learner);
    arc_rule_judge_release(&w->judge);
    free(w);
    return code;
}
