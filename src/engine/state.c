/* The public calls on a state, handed on to its game. */
#include <stdlib.h>

#include "core/action.h"
#include "engine/fields.h"
#include "engine/model.h"
#include "engine/reading.h"
#include "engine/unknown_keys.h"
#include "json/tree.h"

arcread_state *arcread_state_new(void) {
    return calloc(1, sizeof(arcread_state));
}

void arcread_state_free(arcread_state *state) {
    free(state);
}

void arcread_state_copy(arcread_state *to, const arcread_state *from) {
    to->game = from->game;
    if (!from->game || to == from) {
        return;
    }
    to->drawable = from->drawable;
    to->tracked = from->tracked;
    memcpy(to->shown, from->shown, from->game->reader->shown_size);
    if (from->tracked) {
        memcpy(to->hidden, from->hidden, from->game->model->hidden_size);
    }
}

arcread_code arc_state_need_game(const arcread_state *state, arcread_error *error) {
    return state && state->game ? ARCREAD_OK : arc_fail(error, ARCREAD_ERROR_USAGE, "there is no state");
}

arcread_code arc_game_needs(const arc_game *game, const void *part, const char *name, arcread_error *error) {
    return part ? ARCREAD_OK
                : arc_fail(error, ARCREAD_ERROR_USAGE, "the game %s has no %s", game->name, name);
}

void arc_state_copy_assumed(arcread_state *to, const arcread_state *from) {
    arcread_state_copy(to, from);
    if (!to->tracked && to->game->model) {
        to->game->model->assume(to);
        to->tracked = true;
    }
}

const char *arcread_state_game(const arcread_state *state) {
    return state->game ? state->game->name : NULL;
}

bool arcread_state_player(const arcread_state *state, arcread_cell *cell) {
    return state->game && state->game->reader->player && state->game->reader->player(state, cell);
}

int arcread_state_hud(const arcread_state *state) {
    return state->game && state->game->reader->hud ? state->game->reader->hud(state) : 0;
}

bool arc_band_is_full(const arcread_state *state) {
    const arcread_box band = state->game->reader->band;
    return arcread_state_hud(state) == (band.width > band.height ? band.width : band.height);
}

arcread_box arc_state_cell_box(const arcread_state *state, arcread_cell cell) {
    const arc_game_reader *reader = state->game->reader;
    return reader->cell_box ? reader->cell_box(state, cell) : (arcread_box){cell.row, cell.col, 1, 1};
}

size_t arcread_state_objects(const arcread_state *state, arcread_object *objects, size_t capacity) {
    arc_objects found = {objects, 0, capacity};
    if (state->game && state->game->reader->objects) {
        state->game->reader->objects(state, &found);
    }
    return found.count;
}

arcread_code arc_state_from_json(arcread_state *state, const json_t *json, arcread_error *error) {
    const json_t *inner = json_object_get(json, "state");
    const json_t *object = inner ? inner : json;
    const char *name = json_string_value(json_object_get(object, "game"));
    state->game = NULL;
    if (!name) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "a state must be an object that names its \"game\"");
    }
    ARC_TRY(arc_find_game(name, &state->game, error));
    state->tracked = false;
    arcread_code code = arc_take_state(object, state, error);
    if (code != ARCREAD_OK) {
        state->game = NULL;
    }
    return code;
}

arcread_code arcread_state_from_json(arcread_state *state, const char *json, size_t size,
                                     arcread_error *error) {
    return arcread_state_from_json_with_warnings(state, json, size, NULL, NULL, error);
}

arcread_code arcread_state_from_json_with_warnings(arcread_state *state, const char *json, size_t size,
                                                   void (*warn)(void *user, const char *message), void *user,
                                                   arcread_error *error) {
    if (size > ARC_MAX_LINE_BYTES) {
        return arc_fail(error, ARCREAD_ERROR_LIMIT, "a state's JSON is past the limit of %d bytes",
                        ARC_MAX_LINE_BYTES);
    }
    json_t *tree;
    ARC_TRY(arc_json_load(json, size, &tree, error));
    arc_warn_of_unknown_keys(tree, NULL, 0, &(arc_named_keys){""}, &(arc_warner){warn, user});
    arcread_code code = arc_state_from_json(state, tree, error);
    json_decref(tree);
    return code;
}

arcread_code arcread_state_to_json(const arcread_state *state, arcread_buffer *out, arcread_error *error) {
    ARC_TRY(arc_state_need_game(state, error));
    arc_put_state(state, out);
    return arc_buffer_status(out, error);
}

arcread_code arcread_state_hidden_to_json(const arcread_state *state, arcread_buffer *out,
                                          arcread_error *error) {
    ARC_TRY(arc_state_need_game(state, error));
    if (state->tracked) {
        state->game->model->write_hidden(state, out);
    } else {
        arc_put(out, "null");
    }
    return arc_buffer_status(out, error);
}

arcread_code arcread_state_draw(const arcread_state *state, arcread_grid *grid, arcread_error *error) {
    ARC_TRY(arc_state_need_game(state, error));
    if (!state->drawable) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT,
                        "this %s state lacks the keys that drawing needs, which `arcread parse` writes",
                        state->game->name);
    }
    arc_canvas canvas;
    state->game->reader->draw(state, &canvas);
    arc_canvas_to_grid(&canvas, grid);
    return ARCREAD_OK;
}

arcread_code arcread_state_step(const arcread_state *state, arcread_action action, arcread_state *next,
                                arcread_outcome *outcome, arcread_error *error) {
    ARC_TRY(arc_state_need_game(state, error));
    ARC_TRY(arc_game_needs(state->game, state->game->model, "forward model", error));
    if (action.id == ARCREAD_ACTION_RESET) {
        return arc_fail(error, ARCREAD_ERROR_USAGE,
                        "a state does not say where a reset leads; keep the level's first state");
    }
    if (!arc_action_is_known(action) || action.id > ARCREAD_ACTION_UNDO) {
        return arc_fail(error, ARCREAD_ERROR_USAGE,
                        "an action has an id from 1 to 7, and a click an x and a y");
    }
    arcread_state before;
    arc_state_copy_assumed(&before, state);
    arcread_state_copy(next, &before);
    arcread_outcome result = before.game->model->step(&before, action, next);
    if (outcome) {
        *outcome = result;
    }
    return ARCREAD_OK;
}

size_t arcread_state_actions(const arcread_state *state, arcread_action *actions, size_t capacity) {
    if (!state->game || !state->game->model) {
        return 0;
    }
    arcread_state assumed;
    arcread_action all[ARC_MAX_ACTIONS];
    arc_state_copy_assumed(&assumed, state);
    size_t count = state->game->model->actions(&assumed, all);
    for (size_t n = 0; n < count && n < capacity; n++) {
        actions[n] = all[n];
    }
    return count;
}
