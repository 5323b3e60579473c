/* How a game behaves: its step function, what tracking carries, and what the search needs. */
#ifndef ARC_ENGINE_MODEL_H
#define ARC_ENGINE_MODEL_H

#include <arcread/solve.h>
#include <arcread/track.h>

#include "engine/game.h"

enum {
    ARC_MAX_NODE_BYTES = 512,
    ARC_MAX_UNKNOWNS = 64,
    ARC_NO_BUDGET = 1 << 30
};

/* A level as a graph to search. A node is the part of a state that changes, budget aside, in few bytes;
 * nodes are compared as bytes. */
typedef struct arc_problem {
    const arcread_cell *to; /* given: where the player is to go, or NULL for the goal */
    size_t node_size;
    alignas(16) unsigned char start[ARC_MAX_NODE_BYTES];
    int budget;         /* what is certainly left, or ARC_NO_BUDGET */
    int budget_at_most; /* what may be left, or ARC_NO_BUDGET */
    bool arrived;       /* no search is needed: the player is on the goal */
    bool hopeless;      /* no search is needed: the player is gone, or the budget spent; `note` says which */
    size_t cut_size;    /* if not 0, no search is needed either */
    arcread_cell cut[ARC_MAX_OBJECTS];
    size_t unknown_count;                       /* if not 0, a failed search proves nothing */
    arcread_unknown unknowns[ARC_MAX_UNKNOWNS]; /* without their actions */
    arcread_buffer note;                        /* sentences on what is assumed or not known */
} arc_problem;

/* Begins a sentence of the note with `text`. */
void arc_note(arc_problem *problem, const char *text);
void arc_add_unknown(arc_problem *problem, const char *what, arcread_cell cell);
/* A bit for each of the problem's unknowns that is a `what` and, unless `cell` is NULL, lies there. */
uint64_t arc_unknowns_like(const arc_problem *problem, const char *what, const arcread_cell *cell);

/* An action that the player is sure to survive. The search keeps the budget: after an edge that continues,
 * some must be left; one that clears the level may spend the last of it. */
typedef struct arc_edge {
    arcread_action action;
    int cost;
    bool clears;
    bool unforeseen;     /* what it leads to is not known, so no plan may use it */
    uint64_t reveals;    /* a bit for each of the problem's unknowns that it shows more of */
    arcread_cell player; /* afterwards */
    alignas(16) unsigned char node[ARC_MAX_NODE_BYTES];
} arc_edge;

typedef struct arc_game_model {
    size_t hidden_size;

    /* Fills `hidden` from this screen alone. `at_start` says that the level has just been laid out;
     * otherwise whatever could be covered is not known yet. */
    void (*begin)(arcread_state *state, bool at_start);
    /* Fills `hidden` by taking the screen at face value, for the forward model and the search. */
    void (*assume)(arcread_state *state);
    /* The step function, for any known action but RESET. `next` is a copy of `state`, to be changed.
     * Where the outcome is unknown, `next` is still the best guess. */
    arcread_outcome (*step)(const arcread_state *state, arcread_action action, arcread_state *next);
    /* Whether the player fell in the step that gave `stepped`. NULL in a game without falls. */
    bool (*fell)(const arcread_state *stepped);
    /* The actions worth trying; returns how many. */
    size_t (*actions)(const arcread_state *state, arcread_action actions[ARC_MAX_ACTIONS]);

    /* Fills `hidden` for a screen that follows `prev` in the same level. `action` is as the input has it.
     * `expected` is what `step` gave for it, or for one that fits if it was lost, or for a reset the level's
     * start; it is NULL if no action fits. What shows always wins: `shown` may only be settled where the
     * screen is ambiguous, and draws as it did. */
    void (*follow)(const arcread_state *prev, arcread_action action, const arcread_state *expected,
                   arcread_state *seen);
    /* Adds to `state`, a first screen of a level, what `later` has learnt that holds all through that level.
     */
    void (*recall)(arcread_state *state, const arcread_state *later);
    /* The whole `hidden` JSON object. Equal text, with equal `shown`, means that the states step alike. */
    void (*write_hidden)(const arcread_state *state, arcread_buffer *out);

    /* The next four serve input that has lost its actions or levels. `seen` is not tracked yet. */

    /* Whether `seen` could be `expected`, given what is not known. */
    bool (*agrees)(const arcread_state *expected, const arcread_state *seen);
    /* Whether two screens show the same level, however far it has been played. */
    bool (*same_level)(const arcread_state *a, const arcread_state *b);
    /* Whether the screen shows a lost game. */
    bool (*is_lost)(const arcread_state *seen);
    /* In a sequence of pictures: whether `frame`, which looks settled, is only part of the way from the step
     * `before` to `after`, the next different picture that looks settled. None of the three is tracked. */
    bool (*is_midway)(const arcread_state *before, const arcread_state *frame, const arcread_state *after);

    /* `problem` comes zeroed, but for `to`. */
    void (*pose)(const arcread_state *state, arc_problem *problem);
    /* The edges from one node of the level that `state` posed; returns how many. */
    size_t (*expand)(const arcread_state *state, const arc_problem *problem, const void *node,
                     arc_edge edges[ARC_MAX_ACTIONS]);
} arc_game_model;

#endif
