/* Choosing rules by the shortest description of the evidence. Whatever happened and no rule explains must be
 * spelt out, and so must each exception to a rule. A rule is kept if it is shorter than what it saves. */
#include "learn/evidence.h"

enum {
    EVENT_BITS = 16, /* to spell out one event */
    EXCEPTION_BITS = 8,
    DEED_BITS = 8,    /* for a rule that makes something happen, since most pieces do nothing */
    OVERLAP_BITS = 3, /* for an event that another rule explains too: that rule may then be dropped */
    UNLESS_BITS = 2,  /* there are more facts that an example lacks than facts that it has */
    MOST_REGROWN = 3  /* rules tried in place of one that has failed */
};

typedef struct search {
    const arc_evidence *evidence;
    arc_laws *laws;
    int words; /* of a set, that are in use */
    arc_set explained;
    int seed;      /* the example that the new rule must explain */
    arc_terms own; /* the seed's */
} search;

/* The examples that a rule explains, and those that contradict it. */
typedef struct reach {
    arc_set right, wrong;
} reach;

typedef struct score {
    int fresh, overlaps, wrong;
} score;

static void narrow(const search *s, reach *r, arc_term term, bool unless) {
    const arc_set *with = term ? arc_examples_with(s->evidence, term) : NULL;
    for (int w = 0; with && w < s->words; w++) {
        uint64_t kept = unless ? ~with->words[w] : with->words[w];
        r->right.words[w] &= kept;
        r->wrong.words[w] &= kept;
    }
}

static void reach_of(const search *s, const arc_law *rule, reach *r) {
    const arc_set *fits = arc_examples_with(s->evidence, rule->effect);
    arc_parts effect = arc_parts_of(rule->effect);
    for (int w = 0; w < s->words; w++) {
        uint64_t excused = effect.word == ARC_MOVES ? s->evidence->blocked[effect.b].words[w] : 0;
        r->right.words[w] = fits->words[w] & ~s->evidence->nothing.words[w];
        r->wrong.words[w] = ~fits->words[w] & ~excused;
    }
    narrow(s, r, rule->subject, false);
    narrow(s, r, arc_presumed(rule->effect), false);
    for (int n = 0; n < ARC_MOST_CONDITIONS && (rule->ifs[n] || rule->unlesses[n]); n++) {
        narrow(s, r, rule->ifs[n], false);
        narrow(s, r, rule->unlesses[n], true);
    }
}

/* The score that the rule would have on the examples in a set, or else on those outside it. */
static score score_within(const search *s, const reach *r, const arc_set *set, bool outside) {
    score sum = {0};
    for (int w = 0; w < s->words; w++) {
        uint64_t kept = outside ? ~set->words[w] : set->words[w];
        uint64_t right = r->right.words[w] & kept;
        if (right) {
            sum.fresh += arc_bit_count(right & ~s->explained.words[w]);
            sum.overlaps += arc_bit_count(right & s->explained.words[w]);
        }
        sum.wrong += arc_bit_count(r->wrong.words[w] & kept);
    }
    return sum;
}

static score score_of(const search *s, const reach *r) {
    static const arc_set none;
    return score_within(s, r, &none, true);
}

static int earned(score sum) {
    return EVENT_BITS * sum.fresh + OVERLAP_BITS * sum.overlaps;
}

static int bits_saved(const arc_law *rule, score sum) {
    int cost = EXCEPTION_BITS * sum.wrong;
    arc_question question = arc_meanings[arc_word_of(rule->effect)].question;
    cost +=
        question == ARC_ASK_MOVE || question == ARC_ASK_CHANGE || question == ARC_ASK_MARK ? DEED_BITS : 0;
    return sum.fresh + sum.overlaps > sum.wrong ? earned(sum) - cost - arc_law_bits(rule) : 0;
}

/* What a half-made rule might come to save. Exceptions only discount it, since more conditions can remove
 * them. */
static int promise(const arc_law *rule, score sum) {
    int right = sum.fresh + sum.overlaps;
    return right ? 4 * earned(sum) * right / (right + sum.wrong) - arc_law_bits(rule) : INT32_MIN;
}

static int64_t n_log_n(int n) {
    return n > 1 ? (int64_t)n * arc_log2(n) : 0;
}

/* What it takes to say which of some examples are the exceptions. */
static int64_t disorder(int right, int wrong) {
    return n_log_n(right + wrong) - n_log_n(right) - n_log_n(wrong);
}

/* Whether a condition sorts the examples better than chance would: it must save its own length. */
static bool pays(score without, score with, int bits) {
    int right = with.fresh + with.overlaps;
    int all = without.fresh + without.overlaps;
    return right * without.wrong > all * with.wrong &&
           disorder(all, without.wrong) - disorder(right, with.wrong) -
                   disorder(all - right, without.wrong - with.wrong) >=
               (int64_t)ARC_LOG_UNIT * bits;
}

static bool add_condition(arc_law *rule, arc_term term, bool unless) {
    arc_term *list = unless ? rule->unlesses : rule->ifs;
    for (int n = 0; n < ARC_MOST_CONDITIONS && list[n] != term; n++) {
        if (!list[n]) {
            list[n] = term;
            return true;
        }
    }
    return false;
}

static bool is_fact(arc_term term) {
    return arc_word_of(term) >= ARC_FIRST_FACT && arc_word_of(term) < ARC_FIRST_EFFECT;
}

static int last_member(const search *s, const arc_set *set) {
    for (int w = s->words - 1; w >= 0; w--) {
        if (set->words[w]) {
            return w * 64 + 63 - __builtin_clzll(set->words[w]);
        }
    }
    return -1;
}

typedef struct candidate {
    arc_law rule;
    int value;
} candidate;

static void offer(candidate *best, const arc_law *rule, int value) {
    if (value > best->value) {
        *best = (candidate){*rule, value};
    }
}

/* What the player does is not known before it has moved, so the lack of it would only stand for "the player".
 */
static bool may_be_an_exception(const search *s, const arc_law *rule, arc_term fact,
                                const arc_set *examples) {
    bool is_players = arc_word_of(fact) >= ARC_PLAYER_MOVES && arc_word_of(fact) <= ARC_PLAYER_MEETS_KIND;
    return !arc_set_has(examples, s->seed) &&
           !(is_players && arc_meanings[arc_word_of(rule->effect)].question <= ARC_ASK_STOP);
}

/* Tries each of the terms as one more condition. */
static void try_conditions(const search *s, const arc_law *rule, const reach *r, const arc_terms *terms,
                           bool unless, candidate *next, candidate *best) {
    score without = score_of(s, r);
    for (int n = 0; n < terms->count; n++) {
        arc_term term = terms->terms[n];
        if (!is_fact(term) || (unless && !may_be_an_exception(s, rule, term, terms->examples[n]))) {
            continue;
        }
        score sum = score_within(s, r, terms->examples[n], unless);
        bool narrows = sum.wrong < without.wrong;
        arc_law longer = *rule;
        if ((!narrows && sum.wrong) || earned(sum) <= best->value || !add_condition(&longer, term, unless)) {
            continue;
        }
        int saved = bits_saved(&longer, sum);
        int hope = narrows ? promise(&longer, sum) : INT32_MIN;
        if ((saved > best->value || hope > next->value) &&
            (!narrows || pays(without, sum, arc_term_bits(term) + (unless ? UNLESS_BITS : 0)))) {
            offer(best, &longer, saved);
            offer(next, &longer, hope);
        }
    }
}

/* Adds the most promising condition, again and again: a fact of the seed, or one of a counterexample. */
static void specialise(const search *s, arc_law rule, candidate *best) {
    for (bool first = true;; first = false) {
        reach r;
        reach_of(s, &rule, &r);
        score sum = score_of(s, &r);
        if (earned(sum) - arc_term_bits(rule.effect) <= best->value || (!first && !sum.wrong)) {
            return;
        }
        offer(best, &rule, bits_saved(&rule, sum));
        candidate next = {.value = INT32_MIN};
        try_conditions(s, &rule, &r, &s->own, false, &next, best);
        if (sum.wrong && sum.fresh + sum.overlaps > 1) {
            arc_terms others;
            arc_terms_of_example(s->evidence, last_member(s, &r.wrong), &others);
            try_conditions(s, &rule, &r, &others, true, &next, best);
        }
        if (next.value == INT32_MIN) {
            return;
        }
        rule = next.rule;
    }
}

static void try_rule(const search *s, arc_law rule, candidate *best) {
    if (arc_meanings[arc_word_of(rule.effect)].question != ARC_ASK_PASS) {
        specialise(s, rule, best);
        return;
    }
    for (int n = 0; n < s->own.count; n++) { /* passing one thing says nothing about another */
        reach r;
        rule.ifs[0] = s->own.terms[n];
        if (is_fact(s->own.terms[n])) {
            reach_of(s, &rule, &r);
            offer(best, &rule, bits_saved(&rule, score_of(s, &r)));
        }
    }
}

static void find_explained(search *s, int but) {
    s->explained = (arc_set){0};
    for (int n = 0; n < s->laws->count; n++) {
        reach r;
        reach_of(s, &s->laws->rules[n], &r);
        for (int w = 0; n != but && w < s->words; w++) {
            s->explained.words[w] |= r.right.words[w];
        }
    }
}

/* Drops the rules that the newest has made not worth their length. */
static void drop_superseded(search *s, const reach *newest) {
    for (int n = s->laws->count - 2; n >= 0; n--) {
        reach r;
        uint64_t shared = 0;
        reach_of(s, &s->laws->rules[n], &r);
        for (int w = 0; w < s->words; w++) {
            shared |= r.right.words[w] & newest->right.words[w];
        }
        if (shared) {
            find_explained(s, n);
            score sum = score_of(s, &r);
            if (sum.fresh <= sum.wrong) {
                arc_remove_law(s->laws, n);
            }
        }
    }
}

static void adopt(search *s, arc_law rule, const arc_law *former) {
    arc_laws *laws = s->laws;
    reach r;
    reach_of(s, &rule, &r);
    score sum = score_of(s, &r);
    rule.name = 0;
    rule.usually = false;
    rule.held = sum.fresh + sum.overlaps;
    rule.failed = sum.wrong;
    if (laws->count == ARC_MOST_RULES) {
        int weakest = 0;
        for (int n = 1; n < laws->count; n++) {
            weakest = laws->rules[n].held < laws->rules[weakest].held ? n : weakest;
        }
        arc_remove_law(laws, weakest);
    }
    laws->rules[laws->count++] = former && arc_same_law(&rule, former) ? *former : rule;
    drop_superseded(s, &r);
}

static void try_variant(const search *s, const arc_law *rule, candidate *best) {
    reach r;
    reach_of(s, rule, &r);
    offer(best, rule, bits_saved(rule, score_of(s, &r)));
}

static void drop_condition(arc_term list[ARC_MOST_CONDITIONS], int n) {
    memmove(&list[n], &list[n + 1], (size_t)(ARC_MOST_CONDITIONS - 1 - n) * sizeof *list);
    list[ARC_MOST_CONDITIONS - 1] = 0;
}

/* A later condition may make an earlier one needless, or allow a plainer subject or effect. */
static void polish(const search *s, candidate *best) {
    for (int n = 2 * ARC_MOST_CONDITIONS - 1; n >= 0; n--) {
        arc_law rule = best->rule;
        arc_term *list = n % 2 ? rule.unlesses : rule.ifs;
        if (list[n / 2] && arc_meanings[arc_word_of(rule.effect)].question != ARC_ASK_PASS) {
            drop_condition(list, n / 2);
            try_variant(s, &rule, best);
        }
    }
    for (int n = 0; n < s->own.count; n++) {
        arc_law rule = best->rule;
        if (!is_fact(s->own.terms[n])) {
            *(arc_word_of(s->own.terms[n]) < ARC_FIRST_FACT ? &rule.subject : &rule.effect) = s->own.terms[n];
            try_variant(s, &rule, best);
        }
    }
}

/* Adds the best rule that explains the seed, if any is worth its length. It may be `former`, or narrower. */
static void grow(search *s, int seed, const arc_law *former) {
    candidate best = {.value = 0};
    s->seed = seed;
    arc_terms_of_example(s->evidence, seed, &s->own);
    if (former && former->name) {
        try_rule(s, *former, &best);
    }
    for (int e = 0; e < s->own.count; e++) {
        for (int n = 0; arc_word_of(s->own.terms[e]) >= ARC_FIRST_EFFECT && n < s->own.count; n++) {
            if (arc_word_of(s->own.terms[n]) < ARC_FIRST_FACT) {
                try_rule(s, (arc_law){.subject = s->own.terms[n], .effect = s->own.terms[e]}, &best);
            }
        }
    }
    if (best.value > 0) {
        polish(s, &best);
        adopt(s, best.rule, former);
        find_explained(s, -1);
    }
}

/* Takes a rule away, and explains anew what it explained. */
static void regrow(search *s, int n) {
    arc_law former = s->laws->rules[n];
    reach r = {0};
    reach_of(s, &former, &r);
    arc_remove_law(s->laws, n);
    find_explained(s, -1);
    for (int tries = 0; tries < MOST_REGROWN; tries++) {
        for (int w = 0; w < s->words; w++) {
            r.right.words[w] &= ~s->explained.words[w];
        }
        int seed = last_member(s, &r.right);
        if (seed < 0) {
            return;
        }
        r.right.words[seed / 64] &= ~((uint64_t)1 << seed % 64);
        grow(s, seed, &former);
    }
}

static search begin(arc_laws *laws, const arc_evidence *evidence) {
    return (search){.evidence = evidence, .laws = laws, .words = (evidence->count + 63) / 64};
}

void arc_mend_rules(arc_laws *laws, const arc_evidence *evidence, int example) {
    search s = begin(laws, evidence);
    for (int n = laws->count - 1; n >= 0; n--) {
        reach r;
        if (n < laws->count) {
            reach_of(&s, &laws->rules[n], &r);
            if (arc_set_has(&r.wrong, example)) {
                regrow(&s, n);
            }
        }
    }
    find_explained(&s, -1);
    if (!arc_set_has(&evidence->nothing, example) && !arc_set_has(&s.explained, example)) {
        grow(&s, example, NULL);
    }
}

void arc_review_rules(arc_laws *laws, const arc_evidence *evidence) {
    search s = begin(laws, evidence);
    for (int n = laws->count - 1; n >= 0; n--) {
        if (n < laws->count && !laws->rules[n].name) {
            regrow(&s, n);
        }
    }
}
