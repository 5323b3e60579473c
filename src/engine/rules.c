#include "engine/rules.h"

#include "core/action.h"
#include "engine/model.h"

void arc_expected(arc_case *c, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    arcread_buffer_clear(&c->expected);
    arc_vprintf(&c->expected, format, arguments);
    va_end(arguments);
}

bool arc_seen(arc_case *c, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    arcread_buffer_clear(&c->seen);
    arc_vprintf(&c->seen, format, arguments);
    va_end(arguments);
    return false;
}

static bool comes_before(arcread_cell a, arcread_cell b) {
    return a.row != b.row ? a.row < b.row : a.col < b.col;
}

void arc_blame(arc_case *c, arcread_cell cell) {
    size_t at = 0;
    while (at < c->cell_count && comes_before(c->cells[at], cell)) {
        at++;
    }
    bool known = at < c->cell_count && arc_same_cell(c->cells[at], cell);
    if (!known && c->cell_count < ARCREAD_FINDING_CELLS) {
        memmove(&c->cells[at + 1], &c->cells[at], (c->cell_count++ - at) * sizeof cell);
        c->cells[at] = cell;
    }
}

/* ---- The rules for a new level, a reset and the end ---- */

/* After a new level or a reset, the game is in play, at a level that could come next. */
static bool play_begins(arc_case *c) {
    const arcread_transition *t = c->step;
    if (t->state_next == ARCREAD_GAME_OVER || t->state_next == ARCREAD_WIN) {
        arc_expected(c, "a game in play");
        return arc_seen(c, "%s", arc_game_state_names[t->state_next]);
    }
    bool reset = t->mark == ARCREAD_MARK_RESET;
    int level = reset ? t->level_prev : t->level_prev + 1;
    bool counted = arcread_reading_about(t->reading)->level < 0;
    if (counted || t->level_next == level || (reset && t->level_next == 0)) {
        return true;
    }
    arc_expected(c, "level %d", level);
    return arc_seen(c, "level %d", t->level_next);
}

bool arc_was_cleared(const arcread_transition *step) {
    return step->mark == ARCREAD_MARK_LEVEL || step->state_next == ARCREAD_WIN;
}

bool arc_cleared_iff(arc_case *c, bool wanted) {
    if (wanted == arc_was_cleared(c->step)) {
        return true;
    }
    arc_expected(c, "the level %s", wanted ? "cleared" : "not cleared");
    return arc_seen(c, "the level %s", wanted ? "not cleared" : "cleared");
}

bool arc_level_ends_iff(arc_case *c, bool wanted) {
    const arcread_transition *t = c->step;
    arcread_cell player;
    if (arcread_state_player(t->expected, &player)) {
        arc_blame(c, player);
    }
    if (!arc_cleared_iff(c, wanted)) {
        return false;
    }
    if (t->solved && !t->expected->game->model->agrees(t->expected, t->solved)) {
        arc_expected(c, "the cleared level to show the result of this move");
        return arc_seen(c, "another screen before the next level");
    }
    return t->mark != ARCREAD_MARK_LEVEL || play_begins(c);
}

const char *arc_scope_band_refills(const arc_case *c) {
    if (c->step->mark == ARCREAD_MARK_LEVEL && c->step->state_next == ARCREAD_WIN) {
        return "the game is won";
    }
    bool recorded = arcread_reading_about(c->step->reading)->recorded;
    return recorded || arc_band_is_full(c->step->next) ? NULL : "the pictures may skip the level's start";
}

bool arc_band_refills(arc_case *c) {
    if (arc_band_is_full(c->step->next)) {
        return true;
    }
    arc_expected(c, "a full band");
    return arc_seen(c, "a band of %d pixels", arcread_state_hud(c->step->next));
}

/* In pictures, the last screen of a won game cannot be told from a cleared level's, and is merged away. */
const char *arc_scope_reset(const arc_case *c) {
    if (!arcread_reading_about(c->step->reading)->recorded && c->step->level_next != c->step->level_prev) {
        return "pictures do not say whether the game had been won";
    }
    return c->step->start ? NULL : "the level's first screen has not been seen";
}

bool arc_reset_to_start(arc_case *c) {
    const arc_screen_check *check = c->context;
    return play_begins(c) && check->shows(c, c->step->start);
}

bool arc_ended_stays(arc_case *c) {
    const arcread_transition *t = c->step;
    const arc_screen_check *check = c->context;
    if (t->state_next == t->state_prev && arcread_state_hud(t->next) == arcread_state_hud(t->prev)) {
        return check->shows(c, t->prev);
    }
    arc_expected(c, "%s with a band of %d pixels", arc_game_state_names[t->state_prev],
                 arcread_state_hud(t->prev));
    return arc_seen(c, "%s with a band of %d", arc_game_state_names[t->state_next],
                    arcread_state_hud(t->next));
}
