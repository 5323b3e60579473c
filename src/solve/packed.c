#include "solve/packed.h"

enum {
    BEATS = 60 /* after this many steps, every beat is where it was */
};

/* A word of a state. One that is gone has the height 0. */
typedef struct piece {
    int8_t y, x;
    uint8_t height, width;
    arc_symbol look;
    int8_t heading;
    uint8_t rest;
} piece;

/* The words of the clocks and of the pieces that take part, afterwards, follow it. */
typedef struct known_step {
    uint64_t key;
    arcread_box reach; /* a piece that is outside it makes no difference */
    uint64_t outcome;
} known_step;

static piece piece_of(uint64_t word) {
    piece p;
    memcpy(&p, &word, sizeof p);
    return p;
}

static arcread_box box_of(piece p) {
    return (arcread_box){p.y, p.x, p.height, p.width};
}

/* What no rule depends on is left out, so that fewer states differ. */
static void pack(const arc_packer *packer, const arc_board *board, arc_packed *state) {
    int clock = packer->counts_beats && board->clock >= 0 ? board->clock % BEATS : -1;
    state->words[0] = (uint64_t)(clock + 1) << 8 | (uint8_t)(packer->looks_back ? board->last_action : 0);
    for (int n = 0; n < packer->count; n++) {
        const arc_thing *t = &board->things[packer->things[n]];
        piece p = {(int8_t)t->y,
                   (int8_t)t->x,
                   (uint8_t)t->height,
                   (uint8_t)t->width,
                   t->look,
                   (int8_t)(packer->has_headings ? t->heading : -1),
                   packer->counts_rests ? t->rest : ARC_LONG_REST};
        memcpy(&state->words[1 + n], t->gone ? &(piece){0} : &p, sizeof p);
    }
}

/* Pieces that have moved are drawn over those that have not. */
static void unpack(arc_packer *packer, const arc_packed *state, uint32_t cast) {
    arc_board *board = &packer->board;
    *board = packer->bare;
    board->clock = (int)(state->words[0] >> 8) - 1;
    board->last_action = (int)(state->words[0] & UINT8_MAX);
    for (int turn = 0; turn < 2 * packer->count; turn++) {
        int n = turn % packer->count;
        piece p = piece_of(state->words[1 + n]);
        arc_thing *t = &board->things[packer->things[n]];
        bool has_moved = n == packer->player || state->words[1 + n] != packer->first.words[1 + n];
        if (cast >> n & 1 && p.height && has_moved == (turn != n)) {
            arc_symbol kind =
                p.look == t->look ? t->kind : arc_kind_of_look(&packer->book->lexicon, p.look, t->kind);
            *t = (arc_thing){t->id,   kind,     p.look,    p.y,    p.x,  p.height,
                             p.width, t->under, p.heading, p.rest, false};
            arc_place(board, &packer->book->lexicon, packer->things[n]);
        }
    }
    board->player =
        board->player != ARC_NO_THING && board->things[board->player].gone ? ARC_NO_THING : board->player;
}

static bool has_fact(const arc_law *rule, arc_word first, arc_word last, bool also_unless) {
    bool found =
        arc_word_of(arc_presumed(rule->effect)) >= first && arc_word_of(arc_presumed(rule->effect)) <= last;
    for (int n = 0; n < (also_unless ? 2 : 1) * ARC_MOST_CONDITIONS; n++) {
        arc_word word =
            arc_word_of(n < ARC_MOST_CONDITIONS ? rule->ifs[n] : rule->unlesses[n - ARC_MOST_CONDITIONS]);
        found |= word >= first && word <= last;
    }
    return found;
}

static bool rules_mention(const arc_rulebook *book, arc_word first, arc_word last) {
    bool found = false;
    for (const arc_laws *laws = book->laws; laws < book->laws + ARC_QUESTIONS; laws++) {
        for (int n = 0; n < laws->count; n++) {
            found |= has_fact(&laws->rules[n], first, last, true);
        }
    }
    return found;
}

static bool needs_a_touch(const arc_law *rule) {
    return has_fact(rule, ARC_IS_HIT, ARC_TOUCHES_PLAYER, false) ||
           has_fact(rule, ARC_IS_CLICKED, ARC_IS_CLICKED, false) ||
           has_fact(rule, ARC_IT_MOVES, ARC_IT_GOES, false);
}

typedef enum temper {
    FIXED,
    PASSIVE,
    ACTIVE
} temper;

/* A piece that can change its look may come under the rules for any kind or colour. */
static temper temper_of(const arc_rulebook *book, const arc_board *board, int thing, bool any_look) {
    const arc_thing *t = &board->things[thing];
    temper found = thing == board->player ? ACTIVE : FIXED;
    for (int q = ARC_ASK_MOVE; q <= ARC_ASK_CHANGE; q += ARC_ASK_CHANGE - ARC_ASK_MOVE) {
        for (const arc_law *rule = book->laws[q].rules; rule < book->laws[q].rules + book->laws[q].count;
             rule++) {
            arc_parts subject = arc_parts_of(rule->subject);
            if (found != ACTIVE &&
                (subject.word == ARC_ANY_PIECE ||
                 (subject.word == ARC_OF_KIND && (any_look || subject.kind == t->kind)) ||
                 (subject.word == ARC_OF_COLOR &&
                  (any_look || subject.a == arc_figure_of(&book->lexicon, t->look).color)))) {
                found = needs_a_touch(rule) ? PASSIVE : ACTIVE;
            }
        }
    }
    return found;
}

bool arc_begin_packing(arc_packer *packer, arc_rulebook *book, const arc_board *board) {
    packer->book = book;
    packer->counts_beats = rules_mention(book, ARC_ON_BEAT, ARC_ON_BEAT);
    packer->counts_rests = rules_mention(book, ARC_HAS_RESTED, ARC_HAS_RESTED);
    packer->has_headings = rules_mention(book, ARC_HAS_HEADING, ARC_HAS_HEADING) ||
                           rules_mention(book, ARC_FACES_EDGE, ARC_FACES_COLOR);
    packer->looks_back = rules_mention(book, ARC_AFTER_ACTION, ARC_AFTER_ACTION);
    packer->looks_beside = rules_mention(book, ARC_TOUCHES_PLAYER, ARC_TOUCHES_PLAYER) ||
                           rules_mention(book, ARC_FACES_COLOR, ARC_FACES_COLOR);
    packer->player = -1;
    packer->bare = *board;
    for (int thing = 0; thing < board->count; thing++) {
        if (board->things[thing].gone || temper_of(book, board, thing, false) == FIXED) {
            continue;
        }
        if (packer->count == ARC_MOST_PACKED) {
            return false;
        }
        bool is_active = temper_of(book, board, thing, book->laws[ARC_ASK_CHANGE].count > 0) == ACTIVE;
        packer->active |= (uint32_t)is_active << packer->count;
        packer->player = thing == board->player ? packer->count : packer->player;
        packer->things[packer->count++] = thing;
        arc_lift(&packer->bare, &book->lexicon, thing);
        packer->bare.things[thing].gone = true;
    }
    pack(packer, board, &packer->first);
    return !book->laws[ARC_ASK_MARK].count;
}

/* A change may be the last of its kind, which depends on all the pieces. */
static void work_out(arc_packer *packer, const arc_packed *from, arcread_action action, uint32_t cast,
                     uint64_t key) {
    const arcread_box everywhere = {INT8_MIN, INT8_MIN, 2 * UINT8_MAX, 2 * UINT8_MAX};
    arc_step step = {.book = packer->book, .board = &packer->board, .action = action};
    arc_packed to;
    unpack(packer, from, cast);
    arc_take_step(&step);
    pack(packer, &packer->board, &to);
    known_step known = {key, arc_box_union(step.reach, step.clicked_box), step.outcome};
    for (uint32_t left = cast; left; left &= left - 1) {
        piece was = piece_of(from->words[1 + __builtin_ctz(left)]);
        bool same = was.look == piece_of(to.words[1 + __builtin_ctz(left)]).look;
        known.reach = same ? arc_box_union(known.reach, box_of(was)) : everywhere;
    }
    arc_put_bytes(&packer->steps, &known, sizeof known);
    for (uint32_t left = cast << 1 | 1; left; left &= left - 1) {
        arc_put_bytes(&packer->steps, &to.words[__builtin_ctz(left)], sizeof(uint64_t));
    }
}

static const known_step *look_up(arc_packer *packer, const arc_packed *from, arcread_action action,
                                 uint32_t cast) {
    uint64_t key = arc_mix((uint64_t)cast << 32 | (uint64_t)action.id << 16,
                           (uint64_t)(uint8_t)action.y << 8 | (uint8_t)action.x);
    for (uint32_t left = cast << 1 | 1; left; left &= left - 1) {
        key = arc_mix(key, from->words[__builtin_ctz(left)]);
    }
    uint32_t *slot = &packer->slots[key % ARC_COUNT(packer->slots)];
    if (!*slot || ((const known_step *)(const void *)(packer->steps.data + *slot - 1))->key != key) {
        if (packer->steps.size > 2 * ARC_MOST_STEPS_KEPT * sizeof(known_step)) {
            packer->steps.size = 0;
            memset(packer->slots, 0, sizeof packer->slots);
        }
        *slot = (uint32_t)packer->steps.size + 1;
        work_out(packer, from, action, cast, key);
    }
    return packer->steps.failed ? NULL : (const known_step *)(const void *)(packer->steps.data + *slot - 1);
}

arcread_outcome arc_packed_step(arc_packer *packer, const arc_packed *from, arcread_action action,
                                arc_packed *to) {
    const uint32_t all = ((uint32_t)1 << packer->count) - 1;
    const known_step *known = NULL;
    uint32_t cast = packer->active;
    for (uint32_t joining = 1; joining; cast |= joining) {
        known = packer->steps.failed ? NULL : look_up(packer, from, action, cast);
        if (!known) {
            return ARCREAD_OUTCOME_UNKNOWN;
        }
        joining = 0;
        for (uint32_t left = all & ~cast; left; left &= left - 1) {
            piece p = piece_of(from->words[1 + __builtin_ctz(left)]);
            joining |= p.height && arc_boxes_near(box_of(p), known->reach, packer->looks_beside)
                           ? left & (~left + 1)
                           : 0;
        }
    }
    const uint64_t *after = (const uint64_t *)(const void *)(known + 1);
    for (int n = 0; n <= packer->count; n++) {
        to->words[n] = (cast << 1 | 1) >> n & 1 ? *after++ : from->words[n];
    }
    return (arcread_outcome)known->outcome;
}

uint64_t arc_packed_key(const arc_packer *packer, const arc_packed *state) {
    uint64_t key = arc_mix(0, state->words[0]);
    for (int n = 0; n < packer->count; n++) {
        uint64_t who = n == packer->player ? 0 : packer->bare.things[packer->things[n]].kind;
        key += arc_mix(arc_mix(who, state->words[1 + n]), 0);
    }
    return key;
}

arcread_box arc_packed_player(const arc_packer *packer, const arc_packed *state) {
    return packer->player < 0 ? (arcread_box){0} : box_of(piece_of(state->words[1 + packer->player]));
}
