#include "input/json_record.h"

#include "core/action.h"
#include "core/limits.h"
#include "input/grid_scan.h"
#include "input/json_action.h"

/* The keys that matter, at the top of a record or in its "data" envelope, and at no other depth. */
typedef enum key {
    /* Those that hold grids, the most trusted first. */
    FRAME,
    FRAMES,
    FRAME_GRIDS,
    BOARD,
    GRID,
    /* Likewise for the action. */
    ACTION_INPUT,
    ACTION,
    ACTION_NAME,
    ACTION_ID,
    ACTION_DISPLAY,

    ACTION_DATA,
    DATA,
    STATE,
    GAME_STATE,
    LEVELS_COMPLETED,
    SCORE,
    LEVEL,
    TYPE,
    STATUS,
    GAME,
    KEY_COUNT
} key;

#define NAME(text)                                                                                           \
    { text, sizeof(text) - 1 }
static const struct {
    const char *text;
    size_t length;
} key_names[KEY_COUNT] = {
    NAME("frame"),        NAME("frames"), NAME("frame_grids"), NAME("board"),      NAME("grid"),
    NAME("action_input"), NAME("action"), NAME("action_name"), NAME("action_id"),  NAME("action_display"),
    NAME("action_data"),  NAME("data"),   NAME("state"),       NAME("game_state"), NAME("levels_completed"),
    NAME("score"),        NAME("level"),  NAME("type"),        NAME("status"),     NAME("game"),
};

typedef struct fields {
    arc_bytes text; /* the whole object */
    arc_bytes value[KEY_COUNT];
    bool has_list;
} fields;

typedef struct record {
    fields top, envelope;
    fields *filling;
    const fields *with_grids; /* NULL until grids have been read */
    key grids_key;
    size_t grid_count;
    bool all_grids;
    arcread_buffer *store;
} record;

static key find_key(arc_bytes name) {
#pragma GCC unroll 32 /* so that each comparison is with a constant */
    for (key known = 0; known < KEY_COUNT; known++) {
        if (name.size == key_names[known].length &&
            memcmp(name.data, key_names[known].text, key_names[known].length) == 0) {
            return known;
        }
    }
    return KEY_COUNT;
}

/* Unless all grids are kept, two places take turns: the last grid and the one before it. */
static size_t grid_offset(const record *found, size_t n) {
    return (found->all_grids ? n : n % 2) * sizeof(arcread_grid);
}

static const arcread_grid *grid_at(const record *found, size_t n) {
    return (const arcread_grid *)(found->store->data + grid_offset(found, n));
}

static bool read_grid(record *found, arc_cursor *cursor) {
    if (found->grid_count == ARC_MAX_STEP_GRIDS) {
        arc_set_error(cursor->fault, ARCREAD_ERROR_LIMIT, "a step has more than the limit of %d grids",
                      ARC_MAX_STEP_GRIDS);
        return false;
    }
    found->store->size = grid_offset(found, found->grid_count++);
    arcread_grid *grid = (arcread_grid *)arc_buffer_room(found->store, sizeof *grid);
    if (!grid) {
        (void)arc_out_of_memory(cursor->fault);
        return false;
    }
    return arc_scan_grid(cursor, grid);
}

/* One grid, or a list of them. */
static bool read_grids(record *found, arc_cursor *cursor) {
    int first;
    found->grid_count = 0;
    if (arc_cursor_list_depth(*cursor, &first) == 2) {
        return read_grid(found, cursor);
    }
    cursor->at++;
    for (bool more = arc_cursor_peek(cursor) != ']'; more; more = arc_cursor_take(cursor, ',')) {
        if (!read_grid(found, cursor)) {
            return false;
        }
    }
    return arc_cursor_take(cursor, ']') || arc_cursor_expected(cursor, "',' or ']' after a grid");
}

/* Any list under "frame" must be grids. The other names have further uses, so they count if it looks so. */
static bool holds_better_grids(const record *found, key name, arc_cursor cursor) {
    if (name > GRID || (found->with_grids && name > found->grids_key)) {
        return false;
    }
    int first;
    int depth = arc_cursor_list_depth(cursor, &first);
    return first != ']' && depth >= (name == FRAME ? 1 : 2);
}

static bool read_member(void *user, arc_bytes name, arc_cursor *cursor);

static bool read_fields(record *found, fields *into, arc_cursor *cursor) {
    fields *outer = found->filling;
    found->filling = into;
    into->text.data = cursor->at;
    bool good = arc_cursor_members(cursor, read_member, found);
    into->text.size = (size_t)(cursor->at - into->text.data);
    found->filling = outer;
    return good;
}

static bool read_member(void *user, arc_bytes name, arc_cursor *cursor) {
    record *found = user;
    fields *into = found->filling;
    key known = find_key(name);
    int first = arc_cursor_peek(cursor);
    into->has_list |= first == '[';
    if (known == DATA && first == '{' && into == &found->top) {
        return read_fields(found, &found->envelope, cursor);
    }
    if (holds_better_grids(found, known, *cursor)) {
        found->with_grids = into;
        found->grids_key = known;
        return read_grids(found, cursor);
    }
    return known == KEY_COUNT ? arc_cursor_skip(cursor) : arc_cursor_span(cursor, &into->value[known]);
}

static bool is_step_without_grids(const fields *in) {
    arc_bytes frame = in->value[FRAME];
    return in->value[ACTION_INPUT].size || arc_value_is(frame, '[') ||
           (arc_value_is(frame, 'n') && in->value[ACTION].size);
}

static bool is_reading(const fields *in) {
    static const char *const statuses[] = {"exact", "moving", "partial", "unknown", "empty"};
    for (size_t n = 0; n < ARC_COUNT(statuses); n++) {
        if (arc_bytes_equal(arc_value_text(in->value[STATUS]), statuses[n])) {
            return true;
        }
    }
    arc_bytes state = in->value[STATE];
    bool has_state = arc_value_is(state, '{') || arc_value_is(state, 'n');
    bool is_state = arc_value_is(in->value[GAME], '"') && in->has_list;
    return (has_state || is_state) && !is_step_without_grids(in);
}

static arcread_action action_of(const record *found, const fields *in) {
    arcread_action action = arc_key(ARCREAD_ACTION_UNKNOWN);
    for (key name = ACTION_INPUT; name <= ACTION_DISPLAY && action.id == ARCREAD_ACTION_UNKNOWN; name++) {
        action = in->value[name].size ? arc_action_from_value(in->value[name]) : action;
    }
    arc_click_from_object(&action, in->value[ACTION_DATA]);
    arc_click_from_display(&action, in->value[ACTION_DISPLAY]);
    if (in == &found->top) {
        arc_click_from_object(&action, found->envelope.text);
        arc_click_from_object(&action, in->text);
    }
    return action;
}

static arcread_game_state game_state_of(const fields *in) {
    arc_bytes name = in->value[arc_value_is(in->value[STATE], '"') ? STATE : GAME_STATE];
    for (arcread_game_state state = ARCREAD_NOT_PLAYED; state <= ARCREAD_GAME_OVER; state++) {
        if (arc_value_names(name, arc_game_state_names[state])) {
            return state;
        }
    }
    if (arc_value_names(name, "IN_PROGRESS")) {
        return ARCREAD_NOT_FINISHED;
    }
    return arc_value_names(name, "NOT_STARTED") ? ARCREAD_NOT_PLAYED : ARCREAD_GAME_STATE_UNKNOWN;
}

/* A win completes the last level, and stays on it. */
static int level_of(const fields *in, arcread_game_state game_state) {
    int level = arc_value_number(in->value[LEVELS_COMPLETED], ARC_MAX_LEVELS - 1);
    level = level >= 0 ? level : arc_value_number(in->value[SCORE], ARC_MAX_LEVELS - 1);
    if (level >= 0 || !in->value[TYPE].size) {
        return level - (level > 0 && game_state == ARCREAD_WIN);
    }
    int from_one = arc_value_number(in->value[LEVEL], ARC_MAX_LEVELS); /* as event logs count */
    return from_one > 0 ? from_one - 1 : -1;
}

static void describe_step(const record *found, const fields *in, arc_step *step) {
    step->action = action_of(found, in);
    step->game_state = game_state_of(in);
    step->level = level_of(in, step->game_state);
    step->recorded = step->action.id != ARCREAD_ACTION_UNKNOWN || step->level >= 0 ||
                     step->game_state != ARCREAD_GAME_STATE_UNKNOWN || found->grids_key == FRAME;
    if (!found->grid_count && step->game_state == ARCREAD_NOT_PLAYED) {
        /* An error reply, logged with default values. */
        step->action = arc_key(ARCREAD_ACTION_UNKNOWN);
        step->game_state = ARCREAD_GAME_STATE_UNKNOWN;
    }
}

static arc_record_kind classify(const record *found, arc_step *step) {
    const fields *in = found->with_grids;
    if (in && arc_value_names(in->value[TYPE], "ANALYSIS")) {
        return ARC_RECORD_OTHER; /* an event log repeats the board there */
    }
    if (!in && is_reading(&found->top)) {
        return ARC_RECORD_READING;
    }
    in = in ? in : is_step_without_grids(&found->envelope) ? &found->envelope : &found->top;
    if (!found->with_grids && !is_step_without_grids(in)) {
        return in->value[ACTION].size ? ARC_RECORD_ACTION : ARC_RECORD_OTHER;
    }
    describe_step(found, in, step);
    return ARC_RECORD_STEP;
}

bool arc_read_record(arc_cursor *cursor, bool all_grids, arcread_buffer *store, arc_record_kind *kind,
                     arc_step *step) {
    record found = {.all_grids = all_grids, .store = store};
    *step = arc_bare_step(NULL, 0);
    *kind = ARC_RECORD_OTHER;
    int first;
    if (arc_cursor_peek(cursor) == '{') {
        if (!read_fields(&found, &found.top, cursor)) {
            return false;
        }
        *kind = classify(&found, step);
    } else if (arc_cursor_list_depth(*cursor, &first) >= 2) {
        if (!read_grids(&found, cursor)) {
            return false;
        }
        *kind = ARC_RECORD_STEP;
    } else {
        return arc_cursor_skip(cursor);
    }
    if (*kind == ARC_RECORD_STEP && found.grid_count) {
        step->grid_count = found.grid_count;
        step->grids = grid_at(&found, all_grids ? 0 : found.grid_count - 1);
        step->solved = found.grid_count > 1 ? grid_at(&found, found.grid_count - 2) : NULL;
    }
    return true;
}
