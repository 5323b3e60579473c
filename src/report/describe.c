/* Screens and steps in words: what holds for every game, around what each game says for itself. */
#include <arcread/report.h>

#include "core/action.h"
#include "core/shape.h"
#include "engine/model.h"
#include "engine/reading.h"
#include "engine/words.h"
#include "report/map.h"
#include "report/words/names.h"
#include "report/words/scene.h"
#include "track/infer.h"

static bool has_words(const arcread_reading *reading) {
    return reading->state.game && reading->state.game->words;
}

/* Whether the reading is told from its scene. */
static bool needs_scene(const arcread_reading *reading) {
    return reading->has_grid && !has_words(reading) &&
           (reading->state.game || reading->info.status == ARCREAD_UNKNOWN);
}

static void say_state(const arcread_state *state, int level, unsigned flags, arcread_buffer *out) {
    arcread_state tracked;
    arc_state_copy_assumed(&tracked, state);
    arc_printf(out, level >= 0 ? "Game %s, level %d.\n" : "Game %s.\n", state->game->name, level);
    state->game->words->describe(&tracked, flags & ARCREAD_DESCRIBE_FULL, out);
    if (flags & ARCREAD_DESCRIBE_FULL) {
        arc_put(out, "Rows, columns, x and y count from 0 at the top left.\n");
    }
    if (flags & ARCREAD_DESCRIBE_MAP) {
        arc_put_map(&tracked, out);
    }
}

static void say_ending(arcread_game_state state, arcread_buffer *out) {
    arc_put(out, state == ARCREAD_WIN         ? "The game is won.\n"
                 : state == ARCREAD_GAME_OVER ? "The game is lost.\n"
                                              : "");
}

/* What can be pressed, where the input says. RESET always can. */
static void say_available(unsigned available, arcread_buffer *out) {
    static const char *const names[] = {NULL, "up", "down", "left", "right", "interact", "click", "undo"};
    const char *before = "Actions: ";
    for (size_t id = ARCREAD_ACTION_UP; id < ARC_COUNT(names); id++) {
        if (available >> id & 1U) {
            arc_printf(out, "%s%s", before, names[id]);
            before = ", ";
        }
    }
    arc_put(out, available >> ARCREAD_ACTION_UP ? ".\n" : "");
}

/* Why what follows cannot be relied on. */
static void say_doubt(const arcread_reading *reading, arcread_buffer *out) {
    const arcread_reading_info *info = &reading->info;
    if (info->status == ARCREAD_MOVING) {
        arc_put(out, "The screen is caught in the middle of a move.\n");
    } else if (info->status == ARCREAD_PARTIAL && info->unexplained) {
        arc_put(out, "The screen is read only in part, with ");
        arc_put_count(out, info->unexplained, "unexplained pixel");
        arc_put(out, " in ");
        arc_put_pixels(out, arc_box_around(&reading->unexplained));
        arc_put(out, ".\n");
    } else if (info->status == ARCREAD_PARTIAL) {
        arc_put(out, "The screen is read only in part.\n");
    }
    const bool in_doubt =
        reading->state.game ? info->status != ARCREAD_EXACT : info->doubt && needs_scene(reading);
    arc_put(out, in_doubt && !reading->state.game ? "The picture does not show the screen clearly.\n" : "");
    arc_put(out, in_doubt ? "What follows may be wrong.\n" : "");
}

static arcread_code need_world(const arcread_scene *scene, arcread_error *error) {
    return !scene || scene->world
               ? ARCREAD_OK
               : arc_fail(error, ARCREAD_ERROR_USAGE, "a scene cannot be described without its world");
}

/* For a caller that has no scenes: they are made from the grids at hand, without sheets. */
typedef struct own_scenes {
    arcread_scene_tracker *tracker;
    arcread_scene *before;
    const arcread_scene *scene;
} own_scenes;

/* `t`, the step into the reading, may be NULL. */
static arcread_code make_scenes(const arcread_reading *reading, const arcread_transition *t, own_scenes *own,
                                arcread_error *error) {
    own->tracker = arcread_scene_tracker_new(NULL);
    if (!own->tracker) {
        return arc_out_of_memory(error);
    }
    if (t && t->grid_prev) {
        arcread_reading earlier;
        ARC_TRY(arcread_read_grid(&earlier, t->grid_prev, NULL, error));
        arcread_reading_set_step(&earlier, 0, arc_key(ARCREAD_ACTION_UNKNOWN), t->level_prev, t->state_prev);
        earlier.info.recorded = reading->info.recorded;
        ARC_TRY(arcread_scene_tracker_feed(own->tracker, &earlier, ARCREAD_RECALL_RUN, &own->scene, error));
        own->before = arcread_scene_copy(own->scene);
        if (!own->before) {
            return arc_out_of_memory(error);
        }
    }
    return arcread_scene_tracker_feed(own->tracker, reading, ARCREAD_RECALL_RUN, &own->scene, error);
}

static arcread_code release_scenes(own_scenes *own, arcread_code code) {
    arcread_scene_tracker_free(own->tracker);
    arcread_scene_free(own->before);
    return code;
}

static arcread_code say_screen(const arcread_reading *reading, const arcread_scene *scene, unsigned flags,
                               arcread_buffer *out, arcread_error *error) {
    const arcread_reading_info *info = &reading->info;
    arcread_grid grid;
    say_doubt(reading, out);
    if (has_words(reading)) {
        say_state(&reading->state, info->level, flags, out);
    } else if (scene && needs_scene(reading)) {
        return arc_say_scene(scene, info->level, flags, out, error);
    } else if (reading->state.game) {
        return arc_game_needs(reading->state.game, NULL, "words", error);
    } else if (info->status == ARCREAD_EMPTY) {
        arc_put(out, "This step has no screen.\n");
    } else if (info->status == ARCREAD_UNKNOWN) {
        arc_put(out, info->doubt ? "The picture does not show the screen clearly enough to describe it.\n"
                                 : "No screen was found.\n");
    } else if (flags & ARCREAD_DESCRIBE_MAP && arcread_reading_grid(reading, &grid)) {
        arc_put_pixel_map(&grid, out);
    }
    return ARCREAD_OK;
}

arcread_code arcread_describe_scene(const arcread_reading *reading, const arcread_scene *scene,
                                    unsigned flags, arcread_buffer *out, arcread_error *error) {
    ARC_TRY(need_world(scene, error));
    if (!reading) {
        ARC_TRY(scene ? arc_say_scene(scene, -1, flags, out, error)
                      : arc_fail(error, ARCREAD_ERROR_USAGE, "there is no reading or scene to describe"));
        return arc_buffer_status(out, error);
    }
    own_scenes own = {.scene = scene};
    arcread_code code = !scene && needs_scene(reading) ? make_scenes(reading, NULL, &own, error) : ARCREAD_OK;
    if (code == ARCREAD_OK) {
        say_ending(reading->info.game_state, out);
        code = say_screen(reading, own.scene, flags, out, error);
        say_available(reading->info.available_actions, out);
    }
    ARC_TRY(release_scenes(&own, code));
    return arc_buffer_status(out, error);
}

arcread_code arcread_describe_state(const arcread_state *state, unsigned flags, arcread_buffer *out,
                                    arcread_error *error) {
    ARC_TRY(arc_state_need_game(state, error));
    ARC_TRY(arc_game_needs(state->game, state->game->words, "words", error));
    say_state(state, -1, flags, out);
    return arc_buffer_status(out, error);
}

/* Each of these says a step's news, and gives true if the screen must then be described whole. */

static bool say_walk(const arcread_transition *t, arcread_buffer *out) {
    const arc_game *game = t->next->game;
    if (t->no_action_fits) {
        arc_put(out, "No single action leads here from the screen before.\n");
        return true;
    }
    game->words->tell(t, out);
    if (t->expected && t->outcome != ARCREAD_OUTCOME_UNKNOWN && !game->model->agrees(t->expected, t->next)) {
        arc_put(out, "That is not what the game's rules lead to.\n");
    }
    arc_put(out, t->state_next == ARCREAD_WIN && t->outcome == ARCREAD_CLEARED ? game->words->cleared : "");
    return false;
}

static bool say_new_level(const arcread_transition *t, arcread_buffer *out) {
    arc_put(out, t->outcome == ARCREAD_CLEARED ? t->next->game->words->cleared : "");
    if (t->outcome == ARCREAD_CLEARED || (t->reading->info.level > t->level_prev)) {
        arc_printf(out, "Level %d is cleared.\n", t->level_prev);
    } else {
        arc_put(out, "Another level is laid out.\n");
    }
    return true;
}

static bool say_reset(const arcread_transition *t, arcread_buffer *out) {
    bool same_level = t->level_next == t->level_prev;
    arc_put(out, same_level ? "The level begins again.\n" : "The game begins again.\n");
    return !same_level || !t->start || !t->next->game->model->agrees(t->start, t->next);
}

static bool say_news(const arcread_transition *t, arcread_buffer *out) {
    switch (t->next ? t->mark : ARCREAD_MARK_UNREADABLE) { /* a plain tracker has marks without states */
    case ARCREAD_MARK_WALK:
        return say_walk(t, out);
    case ARCREAD_MARK_LEVEL:
        return say_new_level(t, out);
    case ARCREAD_MARK_RESET:
        return say_reset(t, out);
    case ARCREAD_MARK_ENDED:
        if (t->level_next != t->level_prev ||
            memcmp(t->prev->shown, t->next->shown, t->next->game->reader->shown_size) != 0) {
            arc_put(out, "The screen changes, though the game has ended.\n");
            return true;
        }
        arc_put(out, "Nothing happens: the game has ended.\n");
        return false;
    default:
        if (t->level_next > t->level_prev && t->action.id != ARCREAD_ACTION_RESET) {
            arc_printf(out, "Level %d is cleared.\n", t->level_prev);
        }
        return true;
    }
}

/* In a sequence of files, each file's first step goes by its name. */
static void put_heading(const arcread_reading_info *info, arcread_buffer *out) {
    if (info->index == 0 && *info->source) {
        arc_put(out, "File ");
        arc_put_plain(out, info->source);
    } else {
        arc_printf(out, "Step %lld", (long long)info->index);
    }
}

static void say_action(const arcread_transition *t, arcread_buffer *out) {
    arcread_action fitting[ARC_MAX_CANDIDATES] = {t->action};
    const size_t count = t->inferred ? arc_actions_that_fit(t, fitting) : 1;
    put_heading(&t->reading->info, out);
    arc_put(out, ": ");
    for (size_t n = 0; n < count; n++) {
        arc_put_separator(out, n, count, "or");
        arc_put_action(out, fitting[n]);
    }
    arc_put(out, t->inferred ? ", as inferred.\n" : ".\n");
}

static arcread_code say_step(const arcread_transition *t, const arcread_scene *scene, unsigned flags,
                             arcread_buffer *out, arcread_error *error) {
    say_action(t, out);
    if (t->next && !t->next->game->words) {
        return arc_game_needs(t->next->game, NULL, "words", error);
    }
    if (say_news(t, out) || (flags & ARCREAD_DESCRIBE_FULL && t->mark != ARCREAD_MARK_ENDED)) {
        return say_screen(t->reading, scene, flags, out, error);
    }
    if (flags & ARCREAD_DESCRIBE_MAP && t->mark != ARCREAD_MARK_ENDED) {
        arc_put_map(t->next, out);
    }
    return ARCREAD_OK;
}

/* "Step 3. Left:" */
static void begin_scene_step(const arcread_transition *t, arcread_buffer *out) {
    put_heading(&t->reading->info, out);
    if (t->action.id != ARCREAD_ACTION_UNKNOWN) {
        arc_put(out, ". ");
        const size_t start = out->size;
        arc_put_action(out, t->action);
        arc_capitalize(out, start);
    }
    arc_put_char(out, ':');
}

/* One line, and then the whole screen if that is a new one. `scene` is NULL for a step without a grid. */
static arcread_code say_scene_step(const arcread_transition *t, const arcread_scene *before,
                                   const arcread_scene *scene, unsigned flags, arcread_buffer *out,
                                   arcread_error *error) {
    const bool reset = t->action.id == ARCREAD_ACTION_RESET;
    const bool full = flags & ARCREAD_DESCRIBE_FULL;
    const bool won = t->state_next == ARCREAD_WIN && t->state_prev != ARCREAD_WIN;
    bool is_new = scene != NULL;
    begin_scene_step(t, out);
    if (!scene) {
        const bool ended = t->state_prev == ARCREAD_WIN || t->state_prev == ARCREAD_GAME_OVER;
        arc_put(out, ended ? " nothing happens; the game has ended." : " there is no screen.");
    } else if (won || (t->level_next > t->level_prev && !reset)) {
        arc_printf(out, " level %d is cleared.", t->level_prev);
        is_new = !won;
    } else if (t->level_next != t->level_prev || scene->start == ARCREAD_START_LEVEL) {
        arc_put(out,
                t->level_next < t->level_prev ? " the game begins again." : " another level is laid out.");
    } else if (scene->start == ARCREAD_START_RUN) {
        arc_put(out, " the screen before is not known.");
    } else {
        ARC_TRY(arc_say_events(before, scene, t->action, full, out, error));
        is_new = false;
    }
    arc_put_char(out, '\n');
    if (scene && (is_new || full)) {
        return say_screen(t->reading, scene, is_new ? flags : flags | ARCREAD_DESCRIBE_NO_MAP, out, error);
    }
    say_doubt(t->reading, out);
    if (scene && flags & ARCREAD_DESCRIBE_MAP) {
        arc_put_world_map(scene->world, false, out);
    }
    return ARCREAD_OK;
}

static bool is_told_by_scenes(const arcread_transition *t, const arcread_scene *scene) {
    if (scene && !t->next && t->mark != ARCREAD_MARK_UNREADABLE) {
        return true; /* a plain tracker's step has no states, whatever its game */
    }
    const arc_game *game = NULL;
    const bool other_game = !t->game || (arc_find_game(t->game, &game, NULL) == ARCREAD_OK && !game->words);
    return other_game && (needs_scene(t->reading) || t->reading->info.status == ARCREAD_EMPTY);
}

arcread_code arcread_describe_scene_step(const arcread_transition *transition, const arcread_scene *before,
                                         const arcread_scene *scene, unsigned flags, arcread_buffer *out,
                                         arcread_error *error) {
    const arcread_transition *t = transition;
    ARC_TRY(need_world(before, error));
    ARC_TRY(need_world(scene, error));
    if (!t) {
        return arc_fail(error, ARCREAD_ERROR_USAGE, "the first step of a run has no transition to describe");
    }
    own_scenes own = {.scene = scene};
    arcread_code code =
        !scene && needs_scene(t->reading) ? make_scenes(t->reading, t, &own, error) : ARCREAD_OK;
    if (code == ARCREAD_OK) {
        code = is_told_by_scenes(t, scene)
                   ? say_scene_step(t, own.tracker ? own.before : before, own.scene, flags, out, error)
                   : say_step(t, own.scene, flags, out, error);
    }
    ARC_TRY(release_scenes(&own, code));
    if (t->state_next != t->state_prev) {
        say_ending(t->state_next, out);
    }
    return arc_buffer_status(out, error);
}
