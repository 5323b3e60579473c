#include "engine/words.h"

#include <stdlib.h>

#include "core/action.h"
#include "engine/model.h"

enum {
    BRIEF_WORDS = 138 /* which leaves room for the heading and the budget */
};

void arc_put_cell(arcread_buffer *out, arcread_cell cell) {
    arc_printf(out, "row %d, column %d", cell.row, cell.col);
}

void arc_put_offset(arcread_buffer *out, arcread_cell from, arcread_cell to) {
    int down = to.row - from.row;
    int right = to.col - from.col;
    if (down) {
        arc_printf(out, "%d %s%s", abs(down), down < 0 ? "up" : "down", right ? " and " : "");
    }
    if (right) {
        arc_printf(out, "%d %s", abs(right), right < 0 ? "left" : "right");
    }
    if (!down && !right) {
        arc_put(out, "the same place");
    }
}

void arc_put_count(arcread_buffer *out, int count, const char *noun) {
    arc_printf(out, "%d %s%s", count, noun, count == 1 ? "" : "s");
}

void arc_put_range(arcread_buffer *out, const char *axis, int first, int length) {
    if (length > 1) {
        bool letter = !axis[1]; /* "x 3 to 5" */
        arc_printf(out, "%s%s %d to %d", axis, letter ? "" : "s", first, first + length - 1);
    } else {
        arc_printf(out, "%s %d", axis, first);
    }
}

void arc_put_separator(arcread_buffer *out, size_t n, size_t count, const char *last) {
    if (n && n + 1 == count) {
        arc_printf(out, " %s ", last);
    } else if (n) {
        arc_put(out, ", ");
    }
}

void arc_end_sentence(arcread_buffer *out, size_t start) {
    if (start < out->size && out->data[start] >= 'a' && out->data[start] <= 'z') {
        out->data[start] += 'A' - 'a';
    }
    arc_put(out, ".\n");
}

void arc_say_open_ways(const bool open[ARCREAD_FACING_RIGHT + 1], arcread_buffer *out) {
    size_t count = 0;
    for (arcread_facing way = ARCREAD_FACING_UP; way <= ARCREAD_FACING_RIGHT; way++) {
        count += open[way];
    }
    arc_put(out, count == 0 ? "No way is open" : count == 1 ? "The only open way is " : "The open ways are ");
    size_t said = 0;
    for (arcread_facing way = ARCREAD_FACING_UP; way <= ARCREAD_FACING_RIGHT; way++) {
        if (open[way]) {
            arc_put_separator(out, said++, count, "and");
            arc_put(out, arc_facing_names[way]);
        }
    }
    arc_put(out, ".\n");
}

void arc_say_budget(const arcread_state *state, const arc_budget *budget, const char *unit,
                    arcread_buffer *out) {
    if (!arc_budget_is_bounded(budget) || budget->left.low != budget->left.high) {
        arc_printf(out, "The budget band is at %d of %d.\n", arcread_state_hud(state), budget->scale.length);
        return;
    }
    arc_put(out, "The budget has ");
    if (unit) {
        arc_put_count(out, budget->left.low, unit);
    } else {
        arc_put_int(out, budget->left.low);
    }
    arc_put(out, " left.\n");
}

void arc_keep_brief(arcread_buffer *out, size_t start, size_t keep) {
    int words = 0;
    for (size_t at = start; at < out->size && words < BRIEF_WORDS; at++) {
        words += out->data[at] == ' ' || out->data[at] == '\n';
        keep = out->data[at] == '\n' && at >= keep ? at + 1 : keep;
    }
    out->size = keep;
}

typedef struct trials {
    size_t count;
    arcread_action actions[ARC_MAX_ACTIONS];
    arc_prospect prospects[ARC_MAX_ACTIONS];
} trials;

static bool are_alike(arc_prospect a, arc_prospect b) {
    return a.outcome == b.outcome && strcmp(a.reason, b.reason) == 0;
}

/* Keys are named. Clicks are many and long to say, so more than one are only counted. */
static void put_actions(const arcread_action *actions, size_t count, arcread_buffer *out) {
    size_t clicks = 0;
    for (size_t n = 0; n < count; n++) {
        clicks += actions[n].id == ARCREAD_ACTION_CLICK;
    }
    size_t named = clicks > 1 ? count - clicks : count;
    for (size_t n = 0, said = 0; n < count; n++) {
        bool click = actions[n].id == ARCREAD_ACTION_CLICK;
        if (!click || clicks == 1) {
            arc_put_separator(out, said, named, "or");
            arc_put(out, click ? "a " : said ? "" : "pressing ");
            arc_put_action(out, actions[n]);
            said++;
        }
    }
    if (clicks > 1) {
        arc_printf(out, "%sany of %zu clicks", named ? ", or " : "", clicks);
    }
}

/* Says nothing unless `first` is the first action that ends as it does. */
static void say_alike(const trials *t, size_t first, arcread_buffer *out) {
    static const char *const endings[] = {[ARCREAD_CLEARED] = " would clear the level",
                                          [ARCREAD_LOST] = " would lose: ",
                                          [ARCREAD_OUTCOME_UNKNOWN] = " may lose: "};
    arcread_action alike[ARC_MAX_ACTIONS];
    size_t count = 0;
    for (size_t n = 0; n < t->count; n++) {
        if (are_alike(t->prospects[n], t->prospects[first])) {
            if (n < first) {
                return;
            }
            alike[count++] = t->actions[n];
        }
    }
    size_t start = out->size;
    if (count == t->count) {
        arc_put(out, "any move");
    } else {
        put_actions(alike, count, out);
    }
    arc_printf(out, "%s%s", endings[t->prospects[first].outcome], t->prospects[first].reason);
    arc_end_sentence(out, start);
}

void arc_say_outcomes(const arcread_state *state,
                      arc_prospect (*judge)(const arcread_state *next, arcread_outcome outcome),
                      arcread_buffer *out) {
    static const arcread_outcome order[] = {ARCREAD_CLEARED, ARCREAD_LOST, ARCREAD_OUTCOME_UNKNOWN};
    trials t;
    t.count = state->game->model->actions(state, t.actions);
    bool safe = true;
    for (size_t n = 0; n < t.count; n++) {
        arcread_state next;
        arcread_state_copy(&next, state);
        t.prospects[n] = judge(&next, state->game->model->step(state, t.actions[n], &next));
        safe &= t.prospects[n].outcome == ARCREAD_CONTINUES || t.prospects[n].outcome == ARCREAD_CLEARED;
    }
    for (size_t rank = 0; rank < ARC_COUNT(order); rank++) {
        for (size_t n = 0; n < t.count; n++) {
            if (t.prospects[n].outcome == order[rank]) {
                say_alike(&t, n, out);
            }
        }
    }
    arc_put(out, safe ? "No move would lose at once.\n" : "");
}
