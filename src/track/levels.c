#include "track/levels.h"

#include <stdlib.h>

void arc_levels_forget(arc_levels *levels) {
    while (levels->count) {
        free(levels->levels[--levels->count]);
    }
}

bool arc_levels_copy(arc_levels *to, const arc_levels *from) {
    for (to->count = 0; to->count < from->count; to->count++) {
        to->levels[to->count] = malloc(sizeof(arc_level));
        if (!to->levels[to->count]) {
            return false;
        }
        *to->levels[to->count] = *from->levels[to->count];
    }
    return true;
}

arc_level *arc_levels_find(const arc_levels *levels, int number) {
    for (size_t n = 0; n < levels->count; n++) {
        if (levels->levels[n]->number == number) {
            return levels->levels[n];
        }
    }
    return NULL;
}

arc_level *arc_levels_recognise(const arc_levels *levels, const arcread_state *seen) {
    for (size_t n = 0; n < levels->count; n++) {
        if (seen->game->model->same_level(&levels->levels[n]->first, seen)) {
            return levels->levels[n];
        }
    }
    return NULL;
}

void arc_levels_learn(arc_levels *levels, int number, const arcread_state *state) {
    arc_level *level = arc_levels_find(levels, number);
    if (level && state->game->model->same_level(&level->first, state)) {
        state->game->model->recall(&level->first, state);
    }
}

static arcread_code add_level(arc_levels *levels, int number, bool at_start, const arcread_state *first,
                              arcread_error *error) {
    if (levels->count == ARC_MAX_LEVELS) {
        return arc_fail(error, ARCREAD_ERROR_LIMIT, "the run is past the limit of %d levels", ARC_MAX_LEVELS);
    }
    arc_level *level = calloc(1, sizeof *level);
    if (!level) {
        return arc_out_of_memory(error);
    }
    level->number = number;
    level->from_start = at_start;
    arcread_state_copy(&level->first, first);
    levels->levels[levels->count++] = level;
    return ARCREAD_OK;
}

arcread_code arc_levels_enter(arc_levels *levels, int number, bool at_start, arcread_state *seen,
                              arcread_error *error) {
    const arc_game_model *model = seen->game->model;
    arc_level *level = arc_levels_find(levels, number);
    if (!model) {
        return level ? ARCREAD_OK : add_level(levels, number, at_start, seen, error);
    }
    if (level && level->from_start && at_start && model->agrees(&level->first, seen)) {
        model->follow(&level->first, (arcread_action){ARCREAD_ACTION_RESET, -1, -1}, &level->first, seen);
        seen->tracked = true;
        return ARCREAD_OK;
    }
    model->begin(seen, at_start);
    seen->tracked = true;
    if (!level) {
        return add_level(levels, number, at_start, seen, error);
    }
    /* A start that is already known stands, so that one wrong screen does not make every later reset wrong.
     */
    if (at_start && !level->from_start) {
        if (model->same_level(&level->first, seen)) {
            model->recall(seen, &level->first);
        }
        arcread_state_copy(&level->first, seen);
        level->from_start = true;
    }
    return ARCREAD_OK;
}
