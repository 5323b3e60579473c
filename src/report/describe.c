/* Screens and steps in words: what holds for every game, around what each game says for itself. */
#include <arcread/report.h>

#include "core/action.h"
#include "engine/model.h"
#include "engine/reading.h"
#include "engine/words.h"
#include "report/map.h"
#include "report/regions.h"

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

static arcread_box bounds_of(const arc_mask *mask) {
    uint64_t columns = 0;
    arcread_box box = {0};
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        if (mask->row[y]) {
            box.y = columns ? box.y : y;
            box.height = y - box.y + 1;
            columns |= mask->row[y];
        }
    }
    if (columns) {
        box.x = __builtin_ctzll(columns);
        box.width = ARCREAD_SIDE - __builtin_clzll(columns) - box.x;
    }
    return box;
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
        arc_put_pixels(out, bounds_of(&reading->unexplained));
        arc_put(out, ".\n");
    } else if (info->status == ARCREAD_PARTIAL) {
        arc_put(out, "The screen is read only in part.\n");
    }
    arc_put(out, info->status != ARCREAD_EXACT && reading->state.game ? "What follows may be wrong.\n" : "");
}

static void put_pixel_map(const arcread_reading *reading, unsigned flags, arcread_buffer *out) {
    arcread_grid grid;
    if (flags & ARCREAD_DESCRIBE_MAP && arcread_reading_grid(reading, &grid)) {
        arc_put_pixel_map(&grid, out);
    }
}

static arcread_code say_screen(const arcread_reading *reading, unsigned flags, arcread_buffer *out,
                               arcread_error *error) {
    const arcread_reading_info *info = &reading->info;
    say_doubt(reading, out);
    if (reading->state.game) {
        say_state(&reading->state, info->level, flags, out);
        return ARCREAD_OK;
    }
    if (info->status == ARCREAD_EMPTY) {
        arc_put(out, "This step has no screen.\n");
    } else if (info->status == ARCREAD_UNKNOWN && !reading->has_grid) {
        arc_put(out, "No screen was found.\n");
    } else if (info->status == ARCREAD_UNKNOWN) {
        arc_put(out, "This screen is of no game that arcread can read.\n");
        if (info->level >= 0) {
            arc_printf(out, "The level is %d.\n", info->level);
        }
        ARC_TRY(arc_say_regions(&reading->canvas, flags & ARCREAD_DESCRIBE_FULL, out, error));
    }
    put_pixel_map(reading, flags, out);
    return ARCREAD_OK;
}

arcread_code arcread_describe(const arcread_reading *reading, unsigned flags, arcread_buffer *out,
                              arcread_error *error) {
    say_ending(reading->info.game_state, out);
    ARC_TRY(say_screen(reading, flags, out, error));
    return arc_buffer_status(out, error);
}

arcread_code arcread_describe_state(const arcread_state *state, unsigned flags, arcread_buffer *out,
                                    arcread_error *error) {
    ARC_TRY(arc_state_need_game(state, error));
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
    switch (t->mark) {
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
        return true;
    }
}

/* Whether it is another game's screen, and enough like the one before, which is stored, to tell by changes.
 */
static bool continues_other_game(const arcread_transition *t, arc_canvas *before) {
    arc_mask different;
    if (t->game || t->reading->info.status != ARCREAD_UNKNOWN || !t->reading->has_grid || !t->grid_prev ||
        t->level_next != t->level_prev || !arc_canvas_from_grid(before, t->grid_prev)) {
        return false;
    }
    arc_canvas_differences(before, &t->reading->canvas, &different);
    return arc_mask_count(&different) < ARCREAD_SIDE * ARCREAD_SIDE / 2;
}

/* In a sequence of files, each file's first step goes by its name. */
static void say_action(const arcread_transition *t, arcread_buffer *out) {
    const arcread_reading_info *info = &t->reading->info;
    if (info->index == 0 && *info->source) {
        arc_put(out, "File ");
        arc_put_plain(out, info->source);
    } else {
        arc_printf(out, "Step %lld", (long long)info->index);
    }
    arc_put(out, ": ");
    arc_put_action(out, t->action);
    arc_put(out, t->inferred ? ", as inferred.\n" : ".\n");
}

arcread_code arcread_describe_step(const arcread_transition *transition, unsigned flags, arcread_buffer *out,
                                   arcread_error *error) {
    const arcread_transition *t = transition;
    if (!t) {
        return arc_fail(error, ARCREAD_ERROR_USAGE, "the first step of a run has no transition to describe");
    }
    say_action(t, out);
    arc_canvas before;
    if (continues_other_game(t, &before)) {
        ARC_TRY(
            arc_say_region_changes(&before, &t->reading->canvas, flags & ARCREAD_DESCRIBE_FULL, out, error));
        put_pixel_map(t->reading, flags, out);
    } else if (say_news(t, out) || (flags & ARCREAD_DESCRIBE_FULL && t->mark != ARCREAD_MARK_ENDED)) {
        ARC_TRY(say_screen(t->reading, flags, out, error));
    } else if (flags & ARCREAD_DESCRIBE_MAP && t->mark != ARCREAD_MARK_ENDED) {
        arc_put_map(t->next, out);
    }
    if (t->state_next != t->state_prev) {
        say_ending(t->state_next, out);
    }
    return arc_buffer_status(out, error);
}
