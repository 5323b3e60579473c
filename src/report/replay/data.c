#include "report/replay/data.h"

#include <stdlib.h>

#include <arcread/check.h>
#include <arcread/report.h>

#include "core/action.h"
#include "engine/model.h"
#include "engine/reading.h"
#include "engine/words.h"
#include "report/replay/pool.h"
#include "report/screen_of.h"
#include "track/walk.h"
#include "json/out.h"

static const char *const set_names[] = {
    [ARCREAD_RULES_EXACT] = "exact", [ARCREAD_RULES_PUBLISHED] = "published"};

enum {
    SETS = ARC_COUNT(set_names),
    PIXELS = ARCREAD_SIDE * ARCREAD_SIDE
};

typedef struct number_list {
    size_t count;
    int at[ARC_MAX_OBJECTS];
} number_list;

typedef struct writer {
    const arcread_reading *reading;
    const arcread_transition *transition;
    arcread_checker *checkers[SETS];
    arc_pool pool;
    arcread_buffer draft, list, text; /* scratch: a value, a list of values' numbers, and words */
    arcread_buffer *out;
    arcread_grid grid; /* the latest screen */
    arcread_object objects[ARC_MAX_OBJECTS];
    number_list numbers, earlier_numbers; /* of this step's objects, and of the last one's */
} writer;

static void put_pooled(writer *w, arcread_buffer *draft, arcread_buffer *out) {
    arc_put_int(out, arc_pool_add(&w->pool, draft));
}

static void put_field(arcread_buffer *out, const char *key, const char *text) {
    arc_json_item(out);
    arc_printf(out, "\"%s\":", key);
    arc_json_string(out, text);
}

/* Writes and empties the scratch words. */
static void put_text_field(writer *w, const char *key) {
    w->draft.failed |= w->text.failed;
    put_field(&w->draft, key, arcread_buffer_data(&w->text));
    arcread_buffer_clear(&w->text);
}

static char patch_symbol(const uint8_t *from, const uint8_t *to, int at) {
    return from[at] == to[at] ? '.' : (char)('a' + to[at]);
}

static void put_patch(arcread_buffer *out, const char *key, const arcread_grid *before,
                      const arcread_grid *after) {
    const uint8_t *from = (const uint8_t *)before;
    const uint8_t *to = (const uint8_t *)after;
    arc_printf(out, ",\"%s\":\"", key);
    for (int first = 0, end = 0; first < PIXELS; first = end) {
        char symbol = patch_symbol(from, to, first);
        while (end < PIXELS && patch_symbol(from, to, end) == symbol) {
            end++;
        }
        if (symbol != '.' || end < PIXELS) {
            arc_printf(out, end - first > 1 ? "%c%d" : "%c", symbol, end - first);
        }
    }
    arc_put_char(out, '"');
}

static void put_about(writer *w) {
    const arcread_reading_info *info = &w->reading->info;
    const arcread_transition *t = w->transition;
    arcread_game_state state = t ? t->state_next : info->game_state;
    bool ends = state == ARCREAD_WIN || state == ARCREAD_GAME_OVER;
    bool counted = t && t->game; /* the tracker counts a known game's levels */
    arc_printf(&w->draft, "{\"level\":%d", counted ? t->level_next : info->level < 0 ? 0 : info->level);
    put_field(&w->draft, "source", info->source);
    put_field(&w->draft, "game",
              counted                  ? t->game
              : w->reading->state.game ? w->reading->state.game->name
                                       : "");
    put_field(&w->draft, "status", arc_status_names[info->status]);
    put_field(&w->draft, "ending", ends && (!t || t->state_prev != state) ? arc_game_state_names[state] : "");
    arc_put(&w->draft, "}");
    arc_put(w->out, ",\"about\":");
    put_pooled(w, &w->draft, w->out);
    arcread_action action = t ? t->action : info->action;
    if (action.id == ARCREAD_ACTION_CLICK && arc_action_is_known(action)) {
        arc_put(w->out, ",\"click\":");
        arc_json_pair(w->out, action.y, action.x);
    }
}

static void put_screen(writer *w) {
    arcread_grid grid;
    if (arc_reading_screen(w->reading, &grid)) {
        put_patch(w->out, "grid", &w->grid, &grid);
        w->grid = grid;
    }
    if (w->reading->info.unexplained && w->reading->state.game) {
        arc_put(w->out, ",\"unexplained\":");
        arc_json_bits(w->out, w->reading->unexplained.row, ARCREAD_SIDE);
    }
}

static int pool_object(writer *w, const arcread_object *object) {
    w->reading->state.game->words->name(object, &w->text);
    if (object->cell.row >= 0) {
        arc_put(&w->text, ", ");
        arc_put_cell(&w->text, object->cell);
    }
    arc_put(&w->draft, object->ground ? "{\"ground\":true,\"box\":" : "{\"box\":");
    arc_json_box(&w->draft, object->box);
    put_text_field(w, "name");
    arc_put(&w->draft, "}");
    return arc_pool_add(&w->pool, &w->draft);
}

/* Most objects stay from step to step, so only the stretch of the list that differs is written. */
static void put_objects(writer *w) {
    number_list *now = &w->numbers;
    const number_list *old = &w->earlier_numbers;
    size_t count = arcread_state_objects(&w->reading->state, w->objects, ARC_MAX_OBJECTS);
    now->count = count < ARC_MAX_OBJECTS ? count : ARC_MAX_OBJECTS;
    for (size_t n = 0; n < now->count; n++) {
        now->at[n] = pool_object(w, &w->objects[n]);
    }
    size_t shorter = now->count < old->count ? now->count : old->count;
    size_t head = 0;
    size_t tail = 0;
    while (head < shorter && now->at[head] == old->at[head]) {
        head++;
    }
    while (head + tail < shorter && now->at[now->count - 1 - tail] == old->at[old->count - 1 - tail]) {
        tail++;
    }
    arc_printf(w->out, ",\"objects\":[%zu,%zu", head, old->count - head - tail);
    for (size_t n = head; n < now->count - tail; n++) {
        arc_printf(w->out, ",%d", now->at[n]);
    }
    arc_put(w->out, "]");
    w->earlier_numbers = *now;
}

/* Writes and empties the scratch words, line by line. */
static void put_lines(writer *w, const char *key) {
    arc_printf(w->out, ",\"%s\":[", key);
    for (size_t first = 0, end = 0; end < w->text.size; end++) {
        if (w->text.data[end] == '\n') {
            w->text.data[end] = '\0';
            arc_json_string(&w->draft, w->text.data + first);
            arc_json_item(w->out);
            put_pooled(w, &w->draft, w->out);
            first = end + 1;
        }
    }
    arc_put(w->out, "]");
    arcread_buffer_clear(&w->text);
}

static arcread_code put_words(writer *w, arcread_error *error) {
    if (w->transition) {
        ARC_TRY(arcread_describe_step(w->transition, 0, &w->text, error));
        put_lines(w, "news");
    }
    ARC_TRY(arcread_describe(w->reading, 0, &w->text, error));
    put_lines(w, "screen");
    return ARCREAD_OK;
}

static void put_finding(writer *w, const arcread_finding *finding) {
    const arcread_state *state = w->transition->prev;
    put_field(&w->draft, "expected", finding->expected);
    put_field(&w->draft, "seen", finding->seen);
    arc_put(&w->draft, ",\"boxes\":[");
    for (size_t n = 0; state && n < finding->cell_count; n++) {
        arc_json_item(&w->draft);
        arc_json_box(&w->draft, state->game->reader->cell_box(state, finding->cells[n]));
    }
    arc_put(&w->draft, "]");
}

static void put_verdicts(writer *w, arcread_rule_set set) {
    static const char *const truths[] = {
        [ARCREAD_NA] = "NA", [ARCREAD_TRUE] = "TRUE", [ARCREAD_FALSE] = "FALSE"};
    static const arcread_verdict unjudged = {.reason = "there is no screen before this one"};
    const char *game = w->transition ? w->transition->game : arcread_state_game(&w->reading->state);
    const char *name = NULL;
    const char *sentence = NULL;
    arc_put(&w->list, "[");
    for (size_t n = 0; game && arcread_rule_at(game, set, n, &name, &sentence); n++) {
        const arcread_verdict *verdict =
            w->transition ? arcread_checker_verdict(w->checkers[set], n) : &unjudged;
        arc_put(&w->draft, "{");
        put_field(&w->draft, "rule", name);
        put_field(&w->draft, "sentence", sentence);
        put_field(&w->draft, "truth", truths[verdict->truth]);
        if (verdict->reason) {
            put_field(&w->draft, "reason", verdict->reason);
        }
        if (verdict->finding) {
            put_finding(w, verdict->finding);
        }
        arc_put(&w->draft, "}");
        arc_json_item(&w->list);
        put_pooled(w, &w->draft, &w->list);
    }
    arc_put(&w->list, "]");
    arc_printf(w->out, ",\"%s\":", set_names[set]);
    put_pooled(w, &w->list, w->out);
}

/* The screen that the game's model gives, where the run strays from it. */
static void put_expected(writer *w) {
    const arcread_transition *t = w->transition;
    arcread_grid grid;
    if (t && t->expected && t->next && t->outcome != ARCREAD_OUTCOME_UNKNOWN &&
        (t->mark == ARCREAD_MARK_WALK || t->mark == ARCREAD_MARK_RESET) &&
        !t->next->game->model->agrees(t->expected, t->next) &&
        arcread_state_draw(t->expected, &grid, NULL) == ARCREAD_OK) {
        put_patch(w->out, "expected", &w->grid, &grid);
    }
}

static arcread_code put_step(void *user, const arcread_reading *reading, const arcread_transition *transition,
                             arcread_error *error) {
    writer *w = user;
    w->reading = reading;
    w->transition = transition;
    arc_json_item(w->out);
    arc_printf(w->out, "\n{\"index\":%lld", (long long)w->reading->info.index);
    put_about(w);
    put_screen(w);
    put_expected(w);
    put_objects(w);
    ARC_TRY(put_words(w, error));
    for (arcread_rule_set set = 0; set < (arcread_rule_set)SETS; set++) {
        if (w->transition) {
            ARC_TRY(arcread_checker_check(w->checkers[set], w->transition, error));
        }
        put_verdicts(w, set);
    }
    arc_put(w->out, "}");
    ARC_TRY(arc_buffer_status(&w->pool.values, error));
    return arc_buffer_status(w->out, error);
}

static arcread_code put_run(writer *w, arcread_source *source, bool infer_actions, arcread_error *error) {
    arcread_palette palette;
    ARC_TRY(arcread_palette_builtin(0, &palette, error));
    arc_put(w->out, "{\"palette\":[");
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        arc_json_item(w->out);
        arc_printf(w->out, "\"#%06x\"", (unsigned)palette.rgb[color]);
    }
    arc_put(w->out, "],\"steps\":[");
    ARC_TRY(arc_walk_source(source, infer_actions, put_step, w, error));
    if (!w->pool.values.size) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "there are no steps to replay");
    }
    arc_put(w->out, "],\"pool\":[\n");
    arc_put_bytes(w->out, w->pool.values.data, w->pool.values.size);
    arc_put(w->out, "]}");
    return arc_buffer_status(w->out, error);
}

arcread_code arc_replay_data(arcread_source *source, bool infer_actions, arcread_buffer *out,
                             arcread_error *error) {
    writer *w = calloc(1, sizeof *w);
    if (!w) {
        return arc_out_of_memory(error);
    }
    w->out = out;
    bool ready = true;
    for (int set = 0; set < SETS; set++) {
        w->checkers[set] = arcread_checker_new((arcread_rule_set)set);
        ready &= w->checkers[set] != NULL;
    }
    arcread_code code = ready ? put_run(w, source, infer_actions, error) : arc_out_of_memory(error);
    for (int set = 0; set < SETS; set++) {
        arcread_checker_free(w->checkers[set]);
    }
    arc_pool_release(&w->pool);
    arc_buffer_release(&w->draft);
    arc_buffer_release(&w->list);
    arc_buffer_release(&w->text);
    free(w);
    return code;
}
