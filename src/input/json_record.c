#include "input/json_record.h"

#include "core/limits.h"
#include "input/json_fields.h"

typedef struct record {
    arc_fields top, envelope;
    arc_fields *filling;
    bool has_list;
    const arc_fields *with_grids; /* NULL until grids have been read */
    arc_step_key grids_key;
    size_t grid_count;
    bool all_grids;
    arcread_buffer *store;
    arc_grid_memory *rows;
} record;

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
    found->store->size = grid_offset(found, found->grid_count);
    arcread_grid *grid = (arcread_grid *)arc_buffer_room(found->store, sizeof *grid);
    if (!grid) {
        (void)arc_out_of_memory(cursor->fault);
        return false;
    }
    bool good = arc_scan_next_grid(cursor, grid, found->rows);
    found->grid_count += good;
    return good;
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
static bool holds_better_grids(const record *found, arc_step_key name, arc_cursor cursor) {
    if (name > ARC_KEY_GRID || (found->with_grids && name > found->grids_key)) {
        return false;
    }
    int first;
    int depth = arc_cursor_list_depth(cursor, &first);
    return first != ']' && depth >= (name == ARC_KEY_FRAME ? 1 : 2);
}

static bool read_member(void *user, arc_bytes key, arc_cursor *cursor) {
    record *found = user;
    arc_fields *into = found->filling;
    arc_step_key field = arc_find_step_key(key);
    int first = arc_cursor_peek(cursor);
    found->has_list |= first == '[' && into == &found->top;
    if (field == ARC_KEY_DATA && first == '{' && into == &found->top) {
        const uint8_t *opening = cursor->at;
        found->filling = &found->envelope;
        bool good = arc_cursor_members(cursor, read_member, found);
        found->filling = into;
        into->value[field] = (arc_bytes){opening, (size_t)(cursor->at - opening)};
        return good;
    }
    if (holds_better_grids(found, field, *cursor)) {
        found->with_grids = into;
        found->grids_key = field;
        return read_grids(found, cursor);
    }
    return field == ARC_KEY_COUNT ? arc_cursor_skip(cursor) : arc_cursor_span(cursor, &into->value[field]);
}

static bool has_status(const arc_fields *fields) {
    static const char *const statuses[] = {"exact", "moving", "partial", "unknown", "empty"};
    for (size_t n = 0; n < ARC_COUNT(statuses); n++) {
        if (arc_bytes_equal(arc_value_text(fields->value[ARC_KEY_STATUS]), statuses[n])) {
            return true;
        }
    }
    return false;
}

static bool may_be_reading(const record *found) {
    arc_bytes state = found->top.value[ARC_KEY_STATE];
    bool has_state = arc_value_is(state, '{') || arc_value_is(state, 'n');
    bool is_state = arc_value_is(found->top.value[ARC_KEY_GAME], '"') && found->has_list;
    return (has_state || is_state) && !arc_fields_are_empty_step(&found->top);
}

static arc_record_kind classify(const record *found, arc_step *step) {
    const arc_fields *in = found->with_grids;
    if (in && arc_fields_are_analysis(in)) {
        return ARC_RECORD_ANALYSIS;
    }
    if (!in && (has_status(&found->top) || may_be_reading(found))) {
        return has_status(&found->top) ? ARC_RECORD_READING : ARC_RECORD_MAYBE_READING;
    }
    in = in ? in : arc_fields_are_empty_step(&found->envelope) ? &found->envelope : &found->top;
    if (!found->with_grids && !arc_fields_are_empty_step(in)) {
        return in->value[ARC_KEY_ACTION].size ? ARC_RECORD_ACTION : ARC_RECORD_OTHER;
    }
    step->recorded = found->grids_key == ARC_KEY_FRAME;
    arc_fields_describe(in, step);
    step->session = arc_fields_session(in->value[ARC_KEY_GUID].size ? in : &found->top);
    return ARC_RECORD_STEP;
}

bool arc_read_record(arc_cursor *cursor, const arc_input *input, arcread_buffer *store, arc_grid_memory *rows,
                     arc_record_kind *kind, arc_step *step) {
    record found = {.filling = &found.top, .all_grids = input->all_grids, .store = store, .rows = rows};
    int first;
    bool is_object = arc_cursor_peek(cursor) == '{';
    bool good = is_object ? arc_cursor_members(cursor, read_member, &found)
                : arc_cursor_list_depth(*cursor, &first) >= 2 ? read_grids(&found, cursor)
                                                              : arc_cursor_skip(cursor);
    size_t count = found.grid_count ? found.grid_count : input->given_count;
    *step = arc_bare_step(NULL, 0);
    step->grid_count = count;
    *kind = !good       ? ARC_RECORD_OTHER
            : is_object ? classify(&found, step)
            : count     ? ARC_RECORD_STEP
                        : ARC_RECORD_OTHER;
    if (*kind == ARC_RECORD_STEP && count) {
        size_t given = input->all_grids ? 0 : count - 1;
        step->grids = found.grid_count ? grid_at(&found, given) : &input->given[given];
        if (count > 1) {
            step->solved = found.grid_count ? grid_at(&found, count - 2) : &input->given[count - 2];
        }
    }
    return good;
}
