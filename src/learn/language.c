#include "learn/language.h"

#include <stdlib.h>

/* The bits are the learner's only bias: what games usually depend on is short to say. */
const arc_meaning arc_meanings[ARC_WORDS] = {
    [ARC_ANY_PIECE] = {.text = "any piece", .bits = 4},
    [ARC_THE_PLAYER] = {.text = "the player", .bits = 0},
    [ARC_THE_CLICK] = {.text = "a click", .bits = 0},
    [ARC_THE_LEVEL] = {.text = "the level", .bits = 0},
    [ARC_OF_COLOR] = {.text = "a %c piece", .bits = 2},
    [ARC_OF_KIND] = {.text = "a %k", .bits = 1},

    [ARC_ON_ARROW] = {.text = "the action is an arrow key", .bits = 4},
    [ARC_ON_ACTION] = {.text = "the action is %a", .bits = 4},
    [ARC_AFTER_ACTION] = {.text = "the action before was %a", .bits = 9},
    [ARC_ON_BEAT] = {.text = "it is step %n of every %n", .bits = 10},
    [ARC_CLICK_ON_COLOR] = {.text = "the click is on %c", .bits = 4},
    [ARC_CLICK_ON_KIND] = {.text = "the click is on a %k", .bits = 3},
    [ARC_PLAYER_MOVES] = {.text = "the player moves", .bits = 4},
    [ARC_PLAYER_STOPPED] = {.text = "the player is stopped", .bits = 5},
    [ARC_PLAYER_MEETS_COLOR] = {.text = "the player meets %c", .bits = 4},
    [ARC_PLAYER_MEETS_KIND] = {.text = "the player meets a %k", .bits = 3},
    [ARC_PUSHED_MEETS_COLOR] = {.text = "a pushed piece meets %c", .bits = 3},
    [ARC_PUSHED_MEETS_KIND] = {.text = "a pushed piece meets a %k", .bits = 3},
    [ARC_HITS_PLAYER] = {.text = "a %k runs into the player", .bits = 2},
    [ARC_LAST_CHANGES] = {.text = "the last %c piece changes", .bits = 4},
    [ARC_LAST_VANISHES] = {.text = "the last %k vanishes", .bits = 4},
    [ARC_KIND_VANISHES] = {.text = "a %k vanishes", .bits = 5},

    [ARC_IS_CLICKED] = {.text = "it is clicked", .bits = 1},
    [ARC_IS_LIKE_CLICKED] = {.text = "it has the clicked colour", .bits = 6},
    [ARC_IS_NEXT_TO_CLICKED] = {.text = "it is next to the clicked piece", .bits = 5},
    [ARC_IS_HIT] = {.text = "something runs into it", .bits = 2},
    [ARC_IS_HIT_BY_PLAYER] = {.text = "the player runs into it", .bits = 1},
    [ARC_IS_HIT_BY_KIND] = {.text = "a %k runs into it", .bits = 3},
    [ARC_IS_LEFT] = {.text = "the player steps off it", .bits = 1},
    [ARC_TOUCHES_PLAYER] = {.text = "it touches the player", .bits = 4},
    [ARC_SEES_PLAYER] = {.text = "the player is straight %s from it", .bits = 7},
    [ARC_HAS_HEADING] = {.text = "it has moved before", .bits = 6},
    [ARC_HAS_RESTED] = {.text = "it has rested for %n steps", .bits = 7},
    [ARC_HAS_COLOR] = {.text = "it has %c in it", .bits = 5},
    [ARC_LOOKS_LIKE] = {.text = "it looks like %p", .bits = 6},
    [ARC_FACES_EDGE] = {.text = "it faces the edge", .bits = 4},
    [ARC_FACES_COLOR] = {.text = "it faces %c", .bits = 4},
    [ARC_IT_MOVES] = {.text = "it moves", .bits = 4},
    [ARC_IT_IS_STOPPED] = {.text = "it is stopped", .bits = 4},
    [ARC_IT_GOES] = {.text = "its way is %s", .bits = 6},
    [ARC_MEETS_EDGE] = {.text = "it meets the edge", .bits = 0},
    [ARC_MEETS_COLOR] = {.text = "it meets %c", .bits = 3},
    [ARC_MEETS_KIND] = {.text = "it meets a %k", .bits = 2},

    [ARC_FOLLOWS] = {"moves with the player", 5, ARC_ASK_MOVE, "follows"},
    [ARC_GOES_TO_CLICK] = {"moves to the click", 2, ARC_ASK_MOVE, "comes"},
    [ARC_MOVES] = {"moves %d %w", 1, ARC_ASK_MOVE, "moves"},
    [ARC_JUMPS] = {"jumps %n down and %n right", 8, ARC_ASK_MOVE, "jumps"},
    [ARC_STOPS] = {"stops", 1, ARC_ASK_STOP, "stops"},
    [ARC_PASSES_OVER] = {"passes over", 1, ARC_ASK_PASS, "over"},
    [ARC_PASSES_UNDER] = {"passes under", 1, ARC_ASK_PASS, "under"},
    [ARC_VANISHES] = {"vanishes", 3, ARC_ASK_CHANGE, "vanishes"},
    [ARC_TURNS] = {"turns %n quarters clockwise", 4, ARC_ASK_CHANGE, "turns"},
    [ARC_TURNS_IN_CORNER] = {"turns %n quarters clockwise in its corner", 5, ARC_ASK_CHANGE, "turns"},
    [ARC_RECOLORS] = {"changes from %c to %c", 3, ARC_ASK_CHANGE, "changes"},
    [ARC_GROWS] = {"grows %n pixels %s", 4, ARC_ASK_CHANGE, "grows"},
    [ARC_SHRINKS] = {"shrinks %n pixels %s", 4, ARC_ASK_CHANGE, "shrinks"},
    [ARC_BECOMES] = {"becomes %p", 4, ARC_ASK_CHANGE, "becomes"},
    [ARC_BECOMES_AT] = {"becomes %p at %n down and %n right", 5, ARC_ASK_CHANGE, "becomes"},
    [ARC_LEAVES] = {"leaves %c behind", 3, ARC_ASK_MARK, "leaves"},
    [ARC_PAINTS_CELL] = {"paints its cell %c", 4, ARC_ASK_MARK, "paints"},
    [ARC_FILLS] = {"fills its patch with %c", 3, ARC_ASK_MARK, "fills"},
    [ARC_MAKES] = {"makes a %k like %p at %n down and %n right", 7, ARC_ASK_MARK, "makes"},
    [ARC_STAYS] = {"stays as it is", 24, ARC_ASK_IDLE, "stays"},
    [ARC_IS_CLEARED] = {"is cleared", 3, ARC_ASK_END, "cleared"},
    [ARC_IS_LOST] = {"is lost", 5, ARC_ASK_END, "lost"},
};

const char *const arc_way_names[ARC_WAYS] = {"up",
                                             "down",
                                             "left",
                                             "right",
                                             "the key's way",
                                             "against the key",
                                             "the key's way with left and right swapped",
                                             "the key's way with up and down swapped",
                                             "the way it is pushed",
                                             "onward",
                                             "back",
                                             "to its left",
                                             "to its right",
                                             "towards the player",
                                             "towards the player's column first",
                                             "towards the player's row first"};

arc_term arc_presumed(arc_term effect) {
    arc_parts p = arc_parts_of(effect);
    switch (p.word) {
    case ARC_FOLLOWS:
        return ARC_TERM(ARC_PLAYER_MOVES);
    case ARC_GOES_TO_CLICK:
        return ARC_TERM(ARC_ON_ACTION, .a = ARCREAD_ACTION_CLICK);
    case ARC_RECOLORS:
        return ARC_TERM(ARC_HAS_COLOR, .a = p.a);
    case ARC_LEAVES:
        return ARC_TERM(ARC_IT_MOVES);
    case ARC_MOVES:
        return p.b < ARC_WAY_KEY || p.b >= ARC_WAY_CHASE ? 0
               : p.b < ARC_WAY_PUSHED                    ? ARC_TERM(ARC_ON_ARROW)
               : p.b == ARC_WAY_PUSHED                   ? ARC_TERM(ARC_IS_HIT)
                                                         : ARC_TERM(ARC_HAS_HEADING);
    default:
        return 0;
    }
}

int arc_term_bits(arc_term term) {
    static const int way_bits[ARC_WAYS] = {4, 4, 4, 4, 1, 3, 2, 4, 0, 3, 4, 6, 6, 5, 6, 6};
    arc_parts p = arc_parts_of(term);
    int distance_bits = p.a == ARC_OWN_LENGTH ? 0 : p.a == ARC_ONE_CELL ? 1 : 2;
    return arc_meanings[p.word].bits + (p.word == ARC_MOVES ? way_bits[p.b] + distance_bits : 0);
}

int arc_law_bits(const arc_law *rule) {
    enum {
        EXCEPTION_BITS = 4,
        ALWAYS_BITS = 5 /* few things happen at every step */
    };
    int bits = arc_term_bits(rule->subject) + arc_term_bits(rule->effect);
    bits += rule->ifs[0] || arc_presumed(rule->effect) ? 0 : ALWAYS_BITS;
    for (int n = 0; n < ARC_MOST_CONDITIONS && (rule->ifs[n] || rule->unlesses[n]); n++) {
        bits += arc_term_bits(rule->ifs[n]);
        bits += rule->unlesses[n] ? arc_term_bits(rule->unlesses[n]) + EXCEPTION_BITS : 0;
    }
    return bits;
}

bool arc_law_applies(const arc_law *rule, const arc_facts *facts) {
    if (!arc_holds(facts, rule->subject)) {
        return false;
    }
    for (int n = 0; n < ARC_MOST_CONDITIONS && (rule->ifs[n] || rule->unlesses[n]); n++) {
        if ((rule->ifs[n] && !arc_holds(facts, rule->ifs[n])) ||
            (rule->unlesses[n] && arc_holds(facts, rule->unlesses[n]))) {
            return false;
        }
    }
    arc_term presumed = arc_presumed(rule->effect);
    return !presumed || arc_holds(facts, presumed);
}

static uint64_t sum_of(const arc_term terms[ARC_MOST_CONDITIONS]) {
    uint64_t sum = 0;
    for (int n = 0; n < ARC_MOST_CONDITIONS; n++) {
        sum += arc_mix(0, terms[n]);
    }
    return sum;
}

bool arc_same_law(const arc_law *a, const arc_law *b) {
    return a->subject == b->subject && a->effect == b->effect && sum_of(a->ifs) == sum_of(b->ifs) &&
           sum_of(a->unlesses) == sum_of(b->unlesses);
}

/* By Laplace's rule of succession. */
static bool has_better_record(const arc_law *a, const arc_law *b) {
    return ((int64_t)a->held + 1) * ((int64_t)b->failed + 1) >
           ((int64_t)b->held + 1) * ((int64_t)a->failed + 1);
}

const arc_law *arc_ruling(const arc_laws *laws, const arc_facts *facts) {
    const arc_law *best = NULL;
    for (const arc_law *rule = laws->rules; rule < laws->rules + laws->count; rule++) {
        if (arc_law_applies(rule, facts) && (!best || has_better_record(rule, best))) {
            best = rule;
        }
    }
    return best;
}

static void carry_term(arc_term *term, arc_lexicon *to, const arc_lexicon *from) {
    arc_parts p = arc_parts_of(*term);
    p.kind = arc_carry_symbol(to, from, p.kind);
    p.look = arc_carry_symbol(to, from, p.look);
    *term = arc_term_of(p);
}

void arc_carry_law(arc_law *rule, arc_lexicon *to, const arc_lexicon *from) {
    carry_term(&rule->subject, to, from);
    carry_term(&rule->effect, to, from);
    for (int n = 0; n < ARC_MOST_CONDITIONS; n++) {
        carry_term(&rule->ifs[n], to, from);
        carry_term(&rule->unlesses[n], to, from);
    }
    rule->name = arc_carry_symbol(to, from, rule->name);
}

bool arc_thin_lexicon(arc_rulebook *book) {
    arc_lexicon *fresh = arc_lexicon_is_crowded(&book->lexicon) ? calloc(1, sizeof *fresh) : NULL;
    if (!fresh) {
        return false;
    }
    for (arc_laws *laws = book->laws; laws < book->laws + ARC_QUESTIONS; laws++) {
        for (int n = 0; n < laws->count; n++) {
            arc_carry_law(&laws->rules[n], fresh, &book->lexicon);
        }
    }
    arc_lexicon_release(&book->lexicon);
    book->lexicon = *fresh;
    free(fresh);
    return true;
}

void arc_remove_law(arc_laws *laws, int n) {
    memmove(&laws->rules[n], &laws->rules[n + 1], (size_t)(--laws->count - n) * sizeof(arc_law));
}

int arc_count_laws(const arc_rulebook *book) {
    int count = 0;
    for (int q = 0; q < ARC_QUESTIONS; q++) {
        count += book->laws[q].count;
    }
    return count;
}
