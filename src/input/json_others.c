#include "input/json_others.h"

#include "core/limits.h"
#include "input/grid_scan.h"
#include "input/json_fields.h"
#include "input/pairs.h"

typedef struct walk {
    arc_other_member *member;
    arcread_grid *last;        /* may be NULL */
    const arcread_grid *shown; /* if not NULL, a repeat of it does not replace `last` */
} walk;

/* Its own frame keeps the grid out of the recursion. */
__attribute__((noinline)) static bool take_grid(walk *through, arc_cursor *cursor) {
    arcread_grid grid;
    arc_cursor trial = {cursor->at, cursor->end, ARC_MAX_NESTING, NULL}; /* it stops at a nested cell */
    if (!arc_scan_grid(&trial, &grid)) {
        return false;
    }
    through->member->last = (arc_bytes){cursor->at, (size_t)(trial.at - cursor->at)};
    cursor->at = trial.at;
    bool is_first = !through->member->grids++;
    if (through->last && (is_first || !through->shown || memcmp(&grid, through->shown, sizeof grid) != 0)) {
        *through->last = grid;
    }
    return true;
}

// NOLINTBEGIN(misc-no-recursion): the cursor bounds the depth
static bool walk_value(void *user, arc_cursor *cursor);

static bool walk_member(void *user, arc_bytes key, arc_cursor *cursor) {
    arc_other_member *member = ((walk *)user)->member;
    arc_step_key field = arc_find_step_key(key);
    member->has_keys = true;
    member->has_actions |= arc_is_action_key(field);
    return arc_is_action_key(field) ? arc_cursor_skip(cursor) : walk_value(user, cursor);
}

static bool walk_value(void *user, arc_cursor *cursor) {
    int first = arc_cursor_peek(cursor);
    if (first == '{') {
        return arc_cursor_members(cursor, walk_member, user);
    }
    int depth = first == '[' ? arc_cursor_list_depth(*cursor, &first) : 0;
    if (!depth || (depth == 1 && arc_is_digit(first))) {
        return arc_cursor_skip(cursor);
    }
    return (depth == 2 && take_grid(user, cursor)) || arc_cursor_items(cursor, walk_value, user);
}
// NOLINTEND(misc-no-recursion)

bool arc_others_pass(arc_others *others, arc_bytes key, arc_cursor *cursor, arc_bytes *value) {
    arc_other_member member = {.key = key};
    arc_cursor_peek(cursor);
    value->data = cursor->at;
    bool good = walk_value(&(walk){.member = &member}, cursor);
    value->size = (size_t)(cursor->at - value->data);
    member.value = *value;
    if (member.grids && others->count < ARC_MOST_OTHERS) {
        others->members[others->count++] = member;
    } else if (member.grids && arc_key_timing(key) == ARC_AFTER_ACTION) {
        others->members[ARC_MOST_OTHERS - 1] = member;
    }
    return good;
}

bool arc_others_have_steps(const arc_others *others) {
    for (size_t n = 0; n < others->count; n++) {
        if (others->members[n].has_actions) {
            return true;
        }
    }
    return false;
}

/* One grid, or what may be one step's animation. */
static bool is_one_screen(const arc_other_member *member) {
    return member->grids == 1 || !member->has_keys;
}

const arc_other_member *arc_others_later(const arc_others *others) {
    for (size_t n = 0; n < others->count; n++) {
        const arc_other_member *member = &others->members[n];
        if (is_one_screen(member) && arc_key_timing(member->key) == ARC_AFTER_ACTION) {
            return member;
        }
    }
    return NULL;
}

arc_bytes arc_other_grids(const arc_other_member *later) {
    return later->grids == 1 ? later->last : later->value;
}

/* Its last grid stands for a member. Of several screens, one that is not `shown` is preferred. */
static arcread_code queue_member(const arc_other_member *member, arc_other role, const arcread_grid *shown,
                                 arc_step_queue *queue, arcread_error *error) {
    arcread_grid grid;
    arc_cursor cursor = arc_cursor_on(member->value, NULL);
    arc_other_member again = {0};
    walk through = {&again, &grid, is_one_screen(member) ? NULL : shown};
    (void)walk_value(&through, &cursor);
    arc_step step = arc_bare_step(&grid, 0);
    arc_mark_other(&step, role, member->key);
    return arc_queue_put(queue, &step, true, error);
}

arcread_code arc_others_queue(const arc_others *others, const arc_other_member *except,
                              const arcread_grid *shown, bool may_pair, arc_step_queue *queue,
                              arcread_error *error) {
    const arc_other_member *spare = NULL;
    for (size_t n = 0; n < others->count; n++) {
        const arc_other_member *member = &others->members[n];
        if (may_pair && !spare && is_one_screen(member) && arc_key_timing(member->key) == ARC_UNTIMED &&
            !arc_names_prediction(member->key)) {
            spare = member;
        } else if (member != except) {
            ARC_TRY(queue_member(member, ARC_OTHER_QUOTE, shown, queue, error));
        }
    }
    return spare ? queue_member(spare, ARC_OTHER_SPARE, shown, queue, error) : ARCREAD_OK;
}
