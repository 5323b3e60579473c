#include "input/json_record.h"

#include "core/limits.h"
#include "input/json_fields.h"
#include "input/json_others.h"
#include "input/pairs.h"

typedef struct record {
    arc_fields top, envelope;
    arc_fields *filling;
    bool has_list;
    const arc_fields *with_grids; /* NULL until grids have been read */
    arc_step_key grids_key;
    arc_other_member own; /* the key and the text of those grids */
    arc_others others;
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

/* Grids under a less trusted key that came first become others. */
static bool read_own_grids(record *found, arc_bytes key, arc_cursor *cursor) {
    if (found->own.value.size) {
        arc_cursor again = arc_cursor_on(found->own.value, NULL);
        (void)arc_others_pass(&found->others, found->own.key, &again, &(arc_bytes){0});
    }
    const uint8_t *opening = cursor->at;
    bool good = read_grids(found, cursor);
    found->own = (arc_other_member){.key = key, .value = {opening, (size_t)(cursor->at - opening)}};
    return good;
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
        return read_own_grids(found, key, cursor);
    }
    arc_bytes unwanted;
    arc_bytes *value = field == ARC_KEY_COUNT ? &unwanted : &into->value[field];
    /* An action's reasoning may quote any screen. */
    return (first == '[' || first == '{') && !arc_is_action_key(field)
               ? arc_others_pass(&found->others, key, cursor, value)
               : arc_cursor_span(cursor, value);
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

/* The record's own grids, or else those that were pushed with it. */
static void give_grids(const record *found, const arc_input *input, arc_step *step) {
    size_t count = found->grid_count ? found->grid_count : input->given_count;
    size_t given = input->all_grids ? 0 : count - 1;
    step->grid_count = count;
    step->grids = !count ? NULL : found->grid_count ? grid_at(found, given) : &input->given[given];
    step->solved = count < 2           ? NULL
                   : found->grid_count ? grid_at(found, count - 2)
                                       : &input->given[count - 2];
}

static const arc_fields *step_fields(const record *found) {
    bool is_enveloped =
        found->envelope.value[ARC_KEY_ACTION].size || arc_fields_are_empty_step(&found->envelope);
    return found->with_grids ? found->with_grids : is_enveloped ? &found->envelope : &found->top;
}

/* Whether the value is a whole run, and is better searched. A dialect that has been shown is kept to. */
static bool holds_run(const record *found, const arc_input *input, const arc_step *step) {
    return found->grid_count && !input->in_dialect && step->action.id == ARCREAD_ACTION_UNKNOWN &&
           (arc_others_have_steps(&found->others) ||
            (found->grid_count > 1 && arc_fields_are_columns(step_fields(found), found->grids_key)));
}

/* Makes the step of the later screen. The grid under the known key is then the one before the action. */
static bool read_later(record *found, const arc_input *input, const arc_other_member *later,
                       arc_step_queue *others, arc_step *step, arcread_error *error) {
    if (step->grid_count) {
        arc_step before = arc_bare_step(arc_last_grid(input, step), 0);
        arc_mark_other(&before, ARC_OTHER_BEFORE, found->own.key);
        if (arc_queue_put(others, &before, true, error) != ARCREAD_OK) {
            return false;
        }
    }
    arc_cursor cursor = arc_cursor_on(arc_other_grids(later), error);
    if (!read_grids(found, &cursor)) {
        return false;
    }
    arc_fields_describe(step_fields(found), step);
    step->session = step->session ? step->session : arc_fields_session(step_fields(found));
    give_grids(found, input, step);
    return true;
}

/* The toolkit's "action_input" always led to the record's own grids. Any other action may lead from them. */
static bool read_others(record *found, const arc_input *input, arc_step_queue *others, arc_record_kind *kind,
                        arc_step *step, arcread_error *error) {
    const arc_fields *in = step_fields(found);
    bool may_pair = !in->value[ARC_KEY_ACTION_INPUT].size &&
                    arc_fields_action(in).id != ARCREAD_ACTION_UNKNOWN &&
                    (step->grid_count || input->in_dialect);
    const arc_other_member *later = may_pair ? arc_others_later(&found->others) : NULL;
    if (arc_others_queue(&found->others, later, arc_last_grid(input, step),
                         may_pair && step->grid_count && !later, others, error) != ARCREAD_OK) {
        return false;
    }
    *kind = later ? ARC_RECORD_STEP : *kind;
    return !later || read_later(found, input, later, others, step, error);
}

bool arc_read_record(arc_cursor *cursor, const arc_input *input, arc_record_store *store,
                     arc_grid_memory *rows, arc_record_kind *kind, arc_step *step) {
    record found = {
        .filling = &found.top, .all_grids = input->all_grids, .store = &store->grids, .rows = rows};
    int first;
    bool is_object = arc_cursor_peek(cursor) == '{';
    bool good = is_object ? arc_cursor_members(cursor, read_member, &found)
                : arc_cursor_list_depth(*cursor, &first) >= 2 ? read_grids(&found, cursor)
                                                              : arc_cursor_skip(cursor);
    arc_queue_remove(&store->others, 0, arc_queue_end(&store->others));
    *step = arc_bare_step(NULL, 0);
    give_grids(&found, input, step);
    *kind = !good              ? ARC_RECORD_OTHER
            : is_object        ? classify(&found, step)
            : step->grid_count ? ARC_RECORD_STEP
                               : ARC_RECORD_OTHER;
    if (!good || *kind == ARC_RECORD_ANALYSIS || *kind > ARC_RECORD_STEP) {
        return good;
    }
    if (holds_run(&found, input, step)) {
        *step = arc_bare_step(NULL, 0);
        *kind = ARC_RECORD_OTHER;
        return true;
    }
    return !found.others.count || read_others(&found, input, &store->others, kind, step, cursor->fault);
}

void arc_record_store_release(arc_record_store *store) {
    arc_buffer_release(&store->grids);
    arc_queue_release(&store->others);
}
