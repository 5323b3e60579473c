/* The rule language. A rule says that a subject does something, if some facts hold and unless others do. */
#ifndef ARC_LEARN_LANGUAGE_H
#define ARC_LEARN_LANGUAGE_H

#include "learn/lexicon.h"

/* The questions that a step asks about a piece. Each rule answers one, and without a rule nothing happens. */
typedef enum arc_question {
    ARC_ASK_MOVE,   /* where does it try to go? */
    ARC_ASK_STOP,   /* is it stopped? */
    ARC_ASK_PASS,   /* does it go over or under what it meets? */
    ARC_ASK_CHANGE, /* does it change or vanish? */
    ARC_ASK_MARK,   /* what does it, or a click, leave on the board? */
    ARC_ASK_END,    /* does the level end? */
    ARC_ASK_IDLE,   /* does the action do nothing at all? */
    ARC_QUESTIONS
} arc_question;

/* language.c gives each word's text and cost. */
typedef enum arc_word {
    ARC_NO_WORD,
    /* Subjects */
    ARC_ANY_PIECE,
    ARC_THE_PLAYER,
    ARC_THE_CLICK,
    ARC_THE_LEVEL,
    ARC_OF_COLOR,
    ARC_OF_KIND,
    /* Facts about the step */
    ARC_ON_ARROW,
    ARC_ON_ACTION,
    ARC_AFTER_ACTION,
    ARC_ON_BEAT,
    ARC_CLICK_ON_COLOR,
    ARC_CLICK_ON_KIND,
    ARC_PLAYER_MOVES,
    ARC_PLAYER_STOPPED,
    ARC_PLAYER_MEETS_COLOR,
    ARC_PLAYER_MEETS_KIND,
    ARC_PUSHED_MEETS_COLOR,
    ARC_PUSHED_MEETS_KIND,
    ARC_HITS_PLAYER,
    ARC_LAST_CHANGES,
    ARC_LAST_VANISHES,
    ARC_KIND_VANISHES,
    /* Facts about the subject */
    ARC_IS_CLICKED,
    ARC_IS_LIKE_CLICKED,
    ARC_IS_NEXT_TO_CLICKED,
    ARC_IS_HIT,
    ARC_IS_HIT_BY_PLAYER,
    ARC_IS_HIT_BY_KIND,
    ARC_IS_LEFT,
    ARC_TOUCHES_PLAYER,
    ARC_SEES_PLAYER,
    ARC_HAS_HEADING,
    ARC_HAS_RESTED,
    ARC_HAS_COLOR,
    ARC_LOOKS_LIKE,
    ARC_FACES_EDGE,
    ARC_FACES_COLOR,
    ARC_IT_MOVES,
    ARC_IT_IS_STOPPED,
    ARC_IT_GOES,
    ARC_MEETS_EDGE,
    ARC_MEETS_COLOR,
    ARC_MEETS_KIND,
    /* Effects */
    ARC_FOLLOWS,
    ARC_GOES_TO_CLICK,
    ARC_MOVES,
    ARC_JUMPS,
    ARC_STOPS,
    ARC_PASSES_OVER,
    ARC_PASSES_UNDER,
    ARC_VANISHES,
    ARC_TURNS,
    ARC_TURNS_IN_CORNER,
    ARC_RECOLORS,
    ARC_GROWS,
    ARC_SHRINKS,
    ARC_BECOMES,
    ARC_BECOMES_AT,
    ARC_LEAVES,
    ARC_PAINTS_CELL,
    ARC_FILLS,
    ARC_MAKES,
    ARC_STAYS,
    ARC_IS_CLEARED,
    ARC_IS_LOST,
    ARC_WORDS,
    ARC_FIRST_FACT = ARC_ON_ARROW,
    ARC_FIRST_EFFECT = ARC_FOLLOWS
} arc_word;

/* Directions. The first four are in the order of the arrow keys. */
typedef enum arc_way {
    ARC_WAY_UP,
    ARC_WAY_DOWN,
    ARC_WAY_LEFT,
    ARC_WAY_RIGHT,
    ARC_WAY_KEY,
    ARC_WAY_AGAINST_KEY,
    ARC_WAY_KEY_MIRRORED,
    ARC_WAY_KEY_FLIPPED,
    ARC_WAY_PUSHED,
    ARC_WAY_ONWARD,
    ARC_WAY_BACK,
    ARC_WAY_ITS_LEFT,
    ARC_WAY_ITS_RIGHT,
    ARC_WAY_CHASE,
    ARC_WAY_CHASE_ACROSS,
    ARC_WAY_CHASE_ALONG,
    ARC_WAYS
} arc_way;

/* A move's distance is in pixels, or one of these. */
enum {
    ARC_OWN_LENGTH = 0,
    ARC_ALL_THE_WAY = -1,
    ARC_ONE_CELL = -2
};

/* A subject, a fact or an effect: a word with up to two small numbers, a kind and a picture. 0 is none. */
typedef uint64_t arc_term;

typedef struct arc_parts {
    arc_word word;
    int a, b;
    arc_symbol kind, look;
} arc_parts;

static inline arc_term arc_term_of(arc_parts p) {
    return (uint64_t)p.word | (uint64_t)(uint8_t)p.a << 8 | (uint64_t)(uint8_t)p.b << 16 |
           (uint64_t)p.kind << 24 | (uint64_t)p.look << 40;
}

static inline arc_parts arc_parts_of(arc_term term) {
    return (arc_parts){(arc_word)(term & 0xff), (int)((term >> 8 & 0xff) ^ 0x80) - 0x80,
                       (int)((term >> 16 & 0xff) ^ 0x80) - 0x80, (arc_symbol)(term >> 24),
                       (arc_symbol)(term >> 40)};
}

#define ARC_TERM(...) arc_term_of((arc_parts){.word = __VA_ARGS__})

static inline arc_word arc_word_of(arc_term term) {
    return (arc_word)(term & 0xff);
}

/* A word's text has a slot for each part: %k a kind, %p a picture, and for the numbers, in their order, %n
 * any, %c a colour, %a an action, %s a side, %w a way and %d a distance. */
typedef struct arc_meaning {
    const char *text;
    int bits;              /* what it adds to a rule's description */
    arc_question question; /* that an effect answers */
    const char *verb;      /* of an effect, for a rule's name */
} arc_meaning;

extern const arc_meaning arc_meanings[ARC_WORDS];
extern const char *const arc_way_names[ARC_WAYS];

enum {
    ARC_MOST_CONDITIONS = 4, /* after "if", and as many after "unless" */
    ARC_MOST_RULES = 96,     /* for one question */
    ARC_MOST_FACTS = 56
};

typedef struct arc_law {
    arc_term subject, effect;
    arc_term ifs[ARC_MOST_CONDITIONS], unlesses[ARC_MOST_CONDITIONS]; /* the unused are 0, and last */
    arc_symbol name;                                                  /* if it was read from a text */
    bool usually; /* it has exceptions, so it predicts but is not judged */
    int held, failed;
} arc_law;

typedef struct arc_laws {
    int count;
    arc_law rules[ARC_MOST_RULES];
} arc_laws;

/* The rules of a game, by question, and the words that they use. */
typedef struct arc_rulebook {
    arc_lexicon lexicon;
    arc_laws laws[ARC_QUESTIONS];
} arc_rulebook;

/* All that is true of one subject at one moment. */
typedef struct arc_facts {
    int count;
    uint64_t sieve[4]; /* a bit for each term, to tell quickly that one is missing */
    arc_term terms[ARC_MOST_FACTS];
} arc_facts;

static inline unsigned arc_sieve_bit(arc_term term) {
    return (unsigned)(term * 0x9e3779b97f4a7c15 >> 56);
}

static inline bool arc_holds(const arc_facts *facts, arc_term term) {
    unsigned bit = arc_sieve_bit(term);
    for (int n = facts->sieve[bit / 64] >> bit % 64 & 1 ? facts->count : 0; n-- > 0;) {
        if (facts->terms[n] == term) {
            return true;
        }
    }
    return false;
}

static inline void arc_state_fact(arc_facts *facts, arc_term term) {
    if (facts->count < ARC_MOST_FACTS && !arc_holds(facts, term)) {
        unsigned bit = arc_sieve_bit(term);
        facts->sieve[bit / 64] |= (uint64_t)1 << bit % 64;
        facts->terms[facts->count++] = term;
    }
}

/* The fact without which an effect has no meaning, as "the key's way" needs an arrow key; or 0. */
arc_term arc_presumed(arc_term effect);
int arc_term_bits(arc_term term);
/* The length of a rule's description. */
int arc_law_bits(const arc_law *rule);
bool arc_law_applies(const arc_law *rule, const arc_facts *facts);
/* Whether they say the same, in any order. */
bool arc_same_law(const arc_law *a, const arc_law *b);
/* Of the rules that apply, the one with the best record, and of those the first; or NULL. */
const arc_law *arc_ruling(const arc_laws *laws, const arc_facts *facts);
/* A game that shows ever new pictures fills the lexicon. If it is crowded, this keeps only the rules' own
 * symbols, and returns true: all others are then void. */
bool arc_thin_lexicon(arc_rulebook *book);
int arc_count_laws(const arc_rulebook *book);
void arc_remove_law(arc_laws *laws, int n);
/* Puts a rule's symbols, which are of `from`, into those of `to`. */
void arc_carry_law(arc_law *rule, arc_lexicon *to, const arc_lexicon *from);

#endif
