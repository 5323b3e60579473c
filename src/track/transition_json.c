/* A transition as a line of JSON, for rules in any language. */
#include <arcread/track.h>

#include "core/action.h"
#include "engine/reading.h"
#include "json/cursor.h"
#include "json/out.h"

static void put_state(const char *key, const arcread_state *state, arcread_buffer *out) {
    arc_printf(out, ",\"%s\":", key);
    if (state) {
        (void)arcread_state_to_json(state, out, NULL); /* `out` remembers a failure */
    } else {
        arc_put(out, "null");
    }
}

static void put_side(const char *key, const char *scene, const arcread_state *state, arcread_buffer *out) {
    if (scene) {
        arc_printf(out, ",\"%s\":", key);
        arc_put(out, scene);
    } else {
        put_state(key, state, out);
    }
}

static void put_game_state(const char *key, arcread_game_state state, arcread_buffer *out) {
    arc_printf(out, state ? ",\"%s\":\"%s\"" : ",\"%s\":null", key, arc_game_state_names[state]);
}

static void put_hidden(const arcread_state *state, arcread_buffer *out) {
    if (state) {
        (void)arcread_state_hidden_to_json(state, out, NULL);
    } else {
        arc_put(out, "null");
    }
}

/* `under` repeats a key of what the screen before hides, since the published rules look for it here. */
static void put_tracking(const arcread_transition *t, arcread_buffer *out) {
    static const char *const under_key = "under";
    arcread_buffer hidden = {0};
    arc_bytes under = {0};
    put_hidden(t->prev, &hidden);
    if (!hidden.failed) {
        arc_value_members((arc_bytes){(const uint8_t *)hidden.data, hidden.size}, &under_key, &under, 1);
    }
    put_state("start", t->start, out);
    arc_put(out, under.size ? ",\"under\":" : ",\"under\":null");
    arc_put_bytes(out, under.data, under.size);
    arc_put(out, ",\"hidden_prev\":");
    arc_put_bytes(out, hidden.data, hidden.size);
    arc_put(out, ",\"hidden_next\":");
    put_hidden(t->next, out);
    out->failed |= hidden.failed;
    arc_buffer_release(&hidden);
}

static void begin_with_place(const arcread_transition *t, arcread_buffer *out) {
    arc_put(out, "{\"source\":");
    arc_json_string(out, t->reading->source);
    arc_put(out, ",\"index\":");
    arc_put_int(out, t->reading->info.index);
}

static void put_context(const arcread_transition *t, arcread_buffer *out) {
    static const char *const marks[] = {[ARCREAD_MARK_WALK] = "walk",
                                        [ARCREAD_MARK_LEVEL] = "level",
                                        [ARCREAD_MARK_RESET] = "reset",
                                        [ARCREAD_MARK_ENDED] = "ended",
                                        [ARCREAD_MARK_UNREADABLE] = "unreadable"};
    /* The published rules count the last level as passed. */
    bool wins = t->state_next == ARCREAD_WIN && t->state_prev != ARCREAD_WIN;
    begin_with_place(t, out);
    arc_printf(out, ",\"mark\":\"%s\",\"level_prev\":%d,\"level_next\":%d", marks[t->mark], t->level_prev,
               wins ? t->level_prev + 1 : t->level_next);
    put_game_state("state_prev", t->state_prev, out);
    put_game_state("state_next", t->state_next, out);
    if (t->game) {
        put_tracking(t, out);
    }
    arc_put(out, "}");
}

arcread_code arcread_transition_to_json(const arcread_transition *transition, const char *prev,
                                        const char *next, arcread_buffer *out, arcread_error *error) {
    const arcread_transition *t = transition;
    if (!t) {
        return arc_fail(error, ARCREAD_ERROR_USAGE, "the first step of a run has no transition to write");
    }
    size_t sound = out->sound; /* the writers of states move it, but half a line is not sound */
    begin_with_place(t, out);
    put_side("prev", prev, t->prev, out);
    arc_put(out, ",\"action\":");
    if (t->action.id >= 0) {
        arc_json_action(out, t->action);
    } else {
        arc_put(out, "null");
    }
    arc_put(out, t->inferred ? ",\"inferred\":true" : "");
    put_side("next", next, t->next, out);
    arc_put(out, ",\"ctx\":");
    put_context(t, out);
    arc_put(out, "}");
    out->sound = sound;
    return arc_buffer_status(out, error);
}
