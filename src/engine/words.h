/* How a game is put into words. Sentences are short and plain, each on a line of its own. */
#ifndef ARC_ENGINE_WORDS_H
#define ARC_ENGINE_WORDS_H

#include <arcread/track.h>

#include "engine/budget.h"
#include "engine/game.h"

/* A text map with a character at each spot; NUL where there is nothing. */
typedef struct arc_map {
    char at[ARCREAD_SIDE][ARCREAD_SIDE];
} arc_map;

typedef struct arc_map_symbol {
    char symbol;
    const char *meaning;
} arc_map_symbol;

/* Every state that these functions get is tracked. */
typedef struct arc_game_words {
    /* The screen, the most useful first. Unless `full`, in about 140 words at most. */
    void (*describe)(const arcread_state *state, bool full, arcread_buffer *out);
    /* What changed within a level, and why; the action may be unknown. Where the action does not explain it,
     * the changes go without reasons. */
    void (*tell)(const arcread_transition *transition, arcread_buffer *out);
    /* An object with its looks and without its place, such as "sleeping chaser facing left". */
    void (*name)(const arcread_object *object, arcread_buffer *out);
    const char *cleared; /* the sentence for the move that clears a level */

    /* `map` comes empty. Cell [r,c] is at [r * map_pitch.row][c * map_pitch.col]. */
    void (*map)(const arcread_state *state, arc_map *map);
    arcread_cell map_pitch;
    const arc_map_symbol *legend; /* ended by a NUL symbol */
} arc_game_words;

/* Parts of sentences, for every game. */

/* "row 2, column 5" */
void arc_put_cell(arcread_buffer *out, arcread_cell cell);
/* "3 up and 1 right" */
void arc_put_offset(arcread_buffer *out, arcread_cell from, arcread_cell to);
/* "1 cell", "2 cells" */
void arc_put_count(arcread_buffer *out, int count, const char *noun);
/* "row 2" or "rows 2 to 4", for the axis "row" */
void arc_put_range(arcread_buffer *out, const char *axis, int first, int length);
/* What goes before item `n` of `count`: nothing, a comma, or `last` between spaces. */
void arc_put_separator(arcread_buffer *out, size_t n, size_t count, const char *last);
/* Capitalises the text from `start` on, and ends its line with a full stop. */
void arc_end_sentence(arcread_buffer *out, size_t start);

/* Whole sentences. */

/* `open` is indexed by facing. */
void arc_say_open_ways(const bool open[ARCREAD_FACING_RIGHT + 1], arcread_buffer *out);
/* What is left, in `unit`s if that is not NULL, where that is known; otherwise the band. */
void arc_say_budget(const arcread_state *state, const arc_budget *budget, const char *unit,
                    arcread_buffer *out);
/* Drops sentences from the end, but none before `keep`, until the text from `start` on is brief. */
void arc_keep_brief(arcread_buffer *out, size_t start, size_t keep);

enum {
    ARC_LOW_BAND = 8 /* pixels; from here down, a budget of unknown size may be at its last move */
};

/* What an action means for the level. */
typedef struct arc_prospect {
    arcread_outcome outcome;
    const char *reason; /* why it loses, or may; otherwise "" */
} arc_prospect;

/* Tries every action on the game's model, and says which would clear the level, lose, or may. `judge` gets
 * each state and outcome that the model gives. */
void arc_say_outcomes(const arcread_state *state,
                      arc_prospect (*judge)(const arcread_state *next, arcread_outcome outcome),
                      arcread_buffer *out);

#endif
