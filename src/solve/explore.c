/* Breadth-first search over what a learner expects. Where the rules alone decide, states are packed.
 * Otherwise a board that waits its turn is kept as the words in which it differs from the first. */
#include <stdlib.h>

#include "learn/learner.h"
#include "solve/packed.h"
#include "solve/search.h"

enum {
    USUAL_STATES = 200000,
    MOST_STATES = 1000000,
    MOST_WAITING_BYTES = 8 << 20,
    BOARD_WORDS = sizeof(arc_board) / sizeof(uint64_t),
    STRIDE = 32, /* words compared at once */
    BEATS = 60   /* after this many steps, every beat is where it was */
};

typedef struct node {
    uint32_t parent, move;
} node;

typedef struct explorer {
    arcread_learner *learner; /* the next board is its forecast's */
    arcread_quest quest;
    arcread_buffer nodes;   /* in the order of their finding */
    arcread_buffer waiting; /* the states of the nodes to come */
    size_t waiting_at;
    uint64_t *seen;
    size_t slots; /* a power of two */
    arc_board first, from;
    bool packs;
    arc_packed packed_from, packed_next;
    arc_packer packer;
} explorer;

static size_t node_count(const explorer *e) {
    return e->nodes.size / sizeof(node);
}

/* The screen, and as much of the past as patrols depend on. */
static uint64_t key_of_board(const explorer *e, const arc_board *board) {
    uint64_t key = e->packer.counts_beats ? (uint64_t)(board->clock % BEATS) : 0;
    for (int n = 0; n < board->count && e->packer.has_headings; n++) {
        const arc_thing *t = &board->things[n];
        if (n != board->player && t->heading >= 0) {
            key += arc_mix(arc_mix((uint64_t)t->y, (uint64_t)t->x), (uint64_t)t->heading);
        }
    }
    return arc_mix(arc_board_key(board), key);
}

static bool is_fresh(explorer *e) {
    uint64_t key =
        e->packs ? arc_packed_key(&e->packer, &e->packed_next) : key_of_board(e, &e->learner->forecast.board);
    size_t slot = (key >> 1) & (e->slots - 1);
    key |= 1;
    while (e->seen[slot] && e->seen[slot] != key) {
        slot = (slot + 1) & (e->slots - 1);
    }
    bool fresh = !e->seen[slot];
    e->seen[slot] = key;
    return fresh;
}

static size_t packed_size(const explorer *e) {
    return (size_t)(1 + e->packer.count) * sizeof(uint64_t);
}

/* Many moves are blocked, and this is quicker to tell than that a state has been seen. */
static bool is_unmoved(const explorer *e) {
    return e->packs && memcmp(&e->packed_from, &e->packed_next, packed_size(e)) == 0;
}

/* A board is pairs of a place and a word, and then a place past its end. */
static void put_waiting(explorer *e) {
    if (e->packs) {
        arc_put_bytes(&e->waiting, &e->packed_next, packed_size(e));
        return;
    }
    const char *now = (const char *)&e->learner->forecast.board;
    const char *first = (const char *)&e->first;
    for (size_t block = 0; block < BOARD_WORDS; block += STRIDE) {
        size_t end = block + STRIDE < BOARD_WORDS ? block + STRIDE : BOARD_WORDS;
        bool differs = memcmp(now + 8 * block, first + 8 * block, 8 * (end - block)) != 0;
        for (size_t word = block; differs && word < end; word++) {
            if (memcmp(now + 8 * word, first + 8 * word, 8) != 0) {
                arc_put_bytes(&e->waiting, &(uint16_t){(uint16_t)word}, sizeof(uint16_t));
                arc_put_bytes(&e->waiting, now + 8 * word, 8);
            }
        }
    }
    arc_put_bytes(&e->waiting, &(uint16_t){BOARD_WORDS}, sizeof(uint16_t));
}

static void take_bytes(explorer *e, void *to, size_t size) {
    memcpy(to, e->waiting.data + e->waiting_at, size);
    e->waiting_at += size;
}

static void take_waiting(explorer *e) {
    if (e->packs) {
        take_bytes(e, &e->packed_from, packed_size(e));
    } else {
        uint16_t word = 0;
        e->from = e->first;
        while (take_bytes(e, &word, sizeof word), word < BOARD_WORDS) {
            take_bytes(e, (char *)&e->from + 8 * (size_t)word, 8);
        }
    }
    if (e->waiting_at > e->waiting.size / 2) {
        e->waiting.size -= e->waiting_at;
        memmove(e->waiting.data, e->waiting.data + e->waiting_at, e->waiting.size);
        e->waiting_at = 0;
    }
}

static bool is_by_rules_alone(arcread_aim aim) {
    return aim == ARCREAD_AIM_PLACE || aim == ARCREAD_AIM_CLEAR;
}

static bool is_achieved(const explorer *e, arcread_outcome outcome, arcread_box player) {
    arcread_box middle = {player.y + player.height / 2, player.x + player.width / 2, 1, 1};
    return e->quest.aim == ARCREAD_AIM_PLACE
               ? outcome != ARCREAD_LOST && player.height && arc_boxes_near(middle, e->quest.place, 0)
               : outcome == ARCREAD_CLEARED;
}

static arcread_outcome take_step(explorer *e, arc_board *board, arcread_action action) {
    arc_step step = {.book = &e->learner->book, .board = board, .action = action};
    arc_take_step(&step);
    return step.outcome;
}

static bool is_worth_trying(const explorer *e) {
    const arc_experience *past = &e->learner->past;
    const arc_forecast *f = &e->learner->forecast;
    if (f->ballot.voters >> ARC_BY_MEMORY & 1 ||
        (f->outcome == ARCREAD_LOST && e->quest.aim != ARCREAD_AIM_DOUBT)) {
        return false;
    }
    return e->quest.aim == ARCREAD_AIM_NEW_CASE ? arc_is_new_case(f)
           : e->quest.aim == ARCREAD_AIM_DOUBT
               ? !f->sure
               : f->outcome == ARCREAD_CLEARED || !arc_has_shown(&past->recall, arc_board_key(&f->board));
}

/* Makes the next state, and says whether that is the goal. */
static bool try_move(explorer *e, arcread_action action, arcread_outcome *outcome) {
    arc_forecast *f = &e->learner->forecast;
    if (e->packs) {
        *outcome = arc_packed_step(&e->packer, &e->packed_from, action, &e->packed_next);
        return *outcome && is_achieved(e, *outcome, arc_packed_player(&e->packer, &e->packed_next));
    }
    if (is_by_rules_alone(e->quest.aim)) {
        f->board = e->from;
        *outcome = take_step(e, &f->board, action);
        return is_achieved(e, *outcome, arc_player_box(&f->board));
    }
    arc_make_forecast(e->learner, &e->from, action, f);
    *outcome = f->outcome;
    return is_worth_trying(e);
}

static bool is_hopeless(const explorer *e) {
    const arc_laws *endings = &e->learner->book.laws[ARC_ASK_END];
    bool hopeless = e->quest.aim == ARCREAD_AIM_CLEAR;
    for (int n = 0; n < endings->count; n++) {
        hopeless &= arc_word_of(endings->rules[n].effect) != ARC_IS_CLEARED;
    }
    return hopeless;
}

/* On ARCREAD_SOLVED, the last node is the goal. */
static arcread_plan_status search(explorer *e) {
    e->learner->forecast.board = e->first;
    e->packed_next = e->packer.first;
    arc_put_bytes(&e->nodes, &(node){0}, sizeof(node));
    put_waiting(e);
    is_fresh(e);
    if (is_achieved(e, ARCREAD_CONTINUES, arc_player_box(&e->first))) {
        return ARCREAD_SOLVED;
    }
    for (uint32_t n = 0; n < node_count(e) && !e->waiting.failed && !e->nodes.failed; n++) {
        take_waiting(e);
        for (uint32_t move = 0; move < e->quest.action_count; move++) {
            arcread_outcome outcome = ARCREAD_OUTCOME_UNKNOWN;
            bool found = try_move(e, e->quest.actions[move], &outcome);
            if (!found && (outcome != ARCREAD_CONTINUES || is_unmoved(e) || !is_fresh(e))) {
                continue;
            }
            arc_put_bytes(&e->nodes, &(node){n, move}, sizeof(node));
            if (found) {
                return ARCREAD_SOLVED;
            }
            if (node_count(e) >= e->quest.max_states ||
                e->waiting.size - e->waiting_at > MOST_WAITING_BYTES) {
                return ARCREAD_GAVE_UP;
            }
            put_waiting(e);
        }
    }
    return ARCREAD_EXHAUSTED;
}

/* NULL when memory runs out. */
static arcread_plan *find_plan(explorer *e) {
    arcread_plan_status status = is_hopeless(e) ? ARCREAD_EXHAUSTED : search(e);
    if (e->nodes.failed || e->waiting.failed || e->packer.steps.failed) {
        return NULL;
    }
    const node *nodes = (const node *)(const void *)e->nodes.data;
    size_t last = status == ARCREAD_SOLVED ? node_count(e) - 1 : 0;
    size_t length = 0;
    for (size_t n = last; n; n = nodes[n].parent) {
        length++;
    }
    arcread_action *actions = NULL;
    arcread_plan *plan = arc_new_plan(length, &actions);
    if (!plan) {
        return NULL;
    }
    const char *why = status == ARCREAD_SOLVED    ? ""
                      : status == ARCREAD_GAVE_UP ? "The search reached its limit."
                      : is_hopeless(e)            ? "No rule says yet how a level is cleared."
                                                  : "By the rules learnt so far, no actions lead there.";
    *plan = (arcread_plan){.status = status,
                           .length = length,
                           .actions = actions,
                           .states = node_count(e),
                           .why = why,
                           .note = "It holds as far as the rules do."};
    for (size_t n = last; n; n = nodes[n].parent) {
        actions[--length] = e->quest.actions[nodes[n].move];
    }
    return plan;
}

/* A packed state does not say which of two pieces lies on top, so its plan is tried on the board. */
static bool holds_on_board(explorer *e, const arcread_plan *plan) {
    arcread_outcome outcome = ARCREAD_CONTINUES;
    size_t taken = 0;
    e->from = e->first;
    while (taken < plan->length && outcome == ARCREAD_CONTINUES) {
        outcome = take_step(e, &e->from, plan->actions[taken++]);
    }
    return taken == plan->length && is_achieved(e, outcome, arc_player_box(&e->from));
}

static arcread_plan *explore(explorer *e) {
    e->packs = arc_begin_packing(&e->packer, &e->learner->book, &e->first) && is_by_rules_alone(e->quest.aim);
    arcread_plan *plan = find_plan(e);
    if (!plan || !e->packs || plan->status != ARCREAD_SOLVED || holds_on_board(e, plan)) {
        return plan;
    }
    arcread_plan_free(plan);
    memset(e->seen, 0, e->slots * sizeof *e->seen);
    e->nodes.size = e->waiting.size = e->waiting_at = 0;
    e->packs = false;
    return find_plan(e);
}

arcread_code arcread_learner_solve(arcread_learner *learner, const arcread_world *from,
                                   const arcread_quest *quest, arcread_plan **plan, arcread_error *error) {
    *plan = NULL;
    if (quest->action_count > ARC_MOST_MOVES) {
        return arc_fail(error, ARCREAD_ERROR_LIMIT, "a search tries at most %d actions in a state",
                        ARC_MOST_MOVES);
    }
    ARC_TRY(arc_begin_thinking(learner, from, quest->actions, quest->action_count, error));
    explorer *e = calloc(1, sizeof *e);
    if (!e) {
        return arc_out_of_memory(error);
    }
    e->learner = learner;
    e->first = learner->acted;
    e->quest = *quest;
    e->quest.max_states = !quest->max_states                ? USUAL_STATES
                          : quest->max_states < MOST_STATES ? quest->max_states
                                                            : MOST_STATES;
    if (!quest->action_count) {
        e->quest.actions = learner->moves;
        e->quest.action_count = learner->move_count;
    }
    e->slots = (size_t)2 << (32 - __builtin_clz((unsigned)e->quest.max_states));
    e->seen = calloc(e->slots, sizeof *e->seen);
    *plan = e->seen ? explore(e) : NULL;
    arc_buffer_release(&e->nodes);
    arc_buffer_release(&e->waiting);
    arc_buffer_release(&e->packer.steps);
    free(e->seen);
    free(e);
    return *plan ? ARCREAD_OK : arc_out_of_memory(error);
}
