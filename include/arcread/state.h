/* World states: what is in them, JSON, drawing, and the forward model. */
#ifndef ARCREAD_STATE_H
#define ARCREAD_STATE_H

#include <arcread/base.h>

ARCREAD_BEGIN_DECLS

/* The objects on one screen and, once tracked or stepped, what that screen hides. */
typedef struct arcread_state arcread_state;

typedef enum arcread_facing {
    ARCREAD_FACING_NONE,
    ARCREAD_FACING_UP, /* the four have the values of their actions */
    ARCREAD_FACING_DOWN,
    ARCREAD_FACING_LEFT,
    ARCREAD_FACING_RIGHT
} arcread_facing;

/* One thing that shows. docs/states.md lists each game's types, kinds and values. */
typedef struct arcread_object {
    const char *type;  /* such as "player", "goal", "sentry" or "card"; static text */
    const char *kind;  /* such as a card's "hat"; "" where the type has no kinds */
    arcread_cell cell; /* its first cell; -1, -1 for what lies off the board */
    arcread_box box;   /* in screen pixels */
    arcread_facing facing;
    int color;   /* -1 where it has several */
    int value;   /* the type's one number or flag: alert, pair, notch, solid, closed */
    bool ground; /* part of the board's fabric (cells, floor), not worth a label of its own */
} arcread_object;

typedef enum arcread_outcome {
    ARCREAD_OUTCOME_UNKNOWN, /* it turns on something that has not been seen yet */
    ARCREAD_CONTINUES,
    ARCREAD_CLEARED,
    ARCREAD_LOST
} arcread_outcome;

/* A new state belongs to no game until something is copied, parsed or stepped into it. */
ARCREAD_API arcread_state *arcread_state_new(void);
ARCREAD_API void arcread_state_free(arcread_state *state);
ARCREAD_API void arcread_state_copy(arcread_state *to, const arcread_state *from);

/* The game's name, or NULL. */
ARCREAD_API const char *arcread_state_game(const arcread_state *state);
/* The player's cell; false where there is no player to be seen. */
ARCREAD_API bool arcread_state_player(const arcread_state *state, arcread_cell *cell);
/* Pixels left in the budget band, 0-64. */
ARCREAD_API int arcread_state_hud(const arcread_state *state);
/* Stores up to `capacity` objects, lowest layer first, and returns how many there are. */
ARCREAD_API size_t arcread_state_objects(const arcread_state *state, arcread_object *objects,
                                         size_t capacity);

/* Takes a bare state, or a reading that has one. Keys that the game does not have are ignored. */
ARCREAD_API arcread_code arcread_state_from_json(arcread_state *state, const char *json, size_t size,
                                                 arcread_error *error);
/* The same, and calls `warn` for each key that the game does not have, such as a misspelt one. */
ARCREAD_API arcread_code arcread_state_from_json_with_warnings(arcread_state *state, const char *json,
                                                               size_t size,
                                                               void (*warn)(void *user, const char *message),
                                                               void *user, arcread_error *error);
ARCREAD_API arcread_code arcread_state_to_json(const arcread_state *state, arcread_buffer *out,
                                               arcread_error *error);
/* What the screen hides, as a JSON object; `null` for a state that was neither tracked nor stepped. */
ARCREAD_API arcread_code arcread_state_hidden_to_json(const arcread_state *state, arcread_buffer *out,
                                                      arcread_error *error);

/* Fails for a state from another parser that lacks the keys which drawing needs. */
ARCREAD_API arcread_code arcread_state_draw(const arcread_state *state, arcread_grid *grid,
                                            arcread_error *error);

/* The forward model: what a key or a click leads to. `next` may be `state`. An untracked state is taken
 * at face value, with nothing covered. After ARCREAD_CLEARED, `next` is the solved level. */
ARCREAD_API arcread_code arcread_state_step(const arcread_state *state, arcread_action action,
                                            arcread_state *next, arcread_outcome *outcome,
                                            arcread_error *error);
/* The actions worth trying, a click being on a pixel that hits its card. Counts as arcread_state_objects
 * does. */
ARCREAD_API size_t arcread_state_actions(const arcread_state *state, arcread_action *actions,
                                         size_t capacity);

ARCREAD_END_DECLS

#endif
