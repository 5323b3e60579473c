/* What the screens found in one JSON object mean: which are one step, and which the action led to. */
#include "input/json_action.h"
#include "input/json_search.h"
#include "input/pairs.h"

#include "core/limits.h"

void arc_members_add(arc_members *members, const arc_search *search, arc_member member, arc_bytes value) {
    if (member.field != ARC_KEY_COUNT) {
        members->fields.value[member.field] = value;
    }
    if (member.first == member.end) {
        members->lacks_screen |= search->screen_key && arc_bytes_hash(member.key) == search->screen_key;
        return;
    }
    if (member.field <= ARC_KEY_GRID && (!members->known.end || member.field < members->known.field)) {
        members->known = member;
    }
    if (members->count < ARC_COUNT(members->keys)) {
        members->keys[members->count] = member.key;
    }
    if (!members->count++ || arc_key_timing(member.key) > arc_key_timing(members->latest.key)) {
        members->latest = member;
    }
    members->has_timed_key |= arc_key_timing(member.key) != ARC_UNTIMED;
}

static arc_step *step_at(const arc_search *search, size_t n) {
    return &arc_queue_at(&search->found, n)->step;
}

/* Beside the grids under a known key, strings only show the same screen again, or quote earlier ones. */
static void drop_other_strings(arc_member *known, arc_step_queue *found, size_t first) {
    const arc_member was = *known;
    size_t kept = first;
    for (size_t n = first; n < arc_queue_end(found); n++) {
        const arc_queued_step *entry = arc_queue_at(found, n);
        known->first = n == was.first ? kept : known->first;
        if ((n >= was.first && n < was.end) || !entry->in_string || entry->step.recorded) {
            *arc_queue_at(found, kept++) = *entry;
        }
    }
    known->end = known->first + (was.end - was.first);
    arc_queue_remove(found, kept, arc_queue_end(found));
}

/* Makes one step, an animation, of a member's grids, if they are nothing but grids. */
static void join_grids(arc_member *member, arc_step_queue *found) {
    arc_queued_step *joined = arc_queue_at(found, member->first);
    size_t count = member->end - member->first;
    for (size_t n = 0; n < count; n++) {
        const arc_queued_step *entry = &joined[n];
        if (entry->kept != 1 || entry->step.recorded || n == ARC_MAX_STEP_GRIDS ||
            entry->offset != joined->offset + n * sizeof(arcread_grid)) {
            return;
        }
    }
    joined->kept = joined->step.grid_count = count;
    joined->step.solved =
        count > 1 ? joined->step.grids : NULL; /* the queue only asks whether there is one */
    joined->step.recorded = member->field == ARC_KEY_FRAME;
    arc_queue_remove(found, member->first + 1, member->end);
    member->end = member->first + 1;
}

typedef struct pairing {
    const arc_search *search; /* NULL while the actions are only counted */
    size_t next;
    int first_id;
} pairing;

static void pair_action(void *user, arcread_action action) {
    pairing *pairs = user;
    pairs->first_id = pairs->next ? pairs->first_id : action.id;
    arc_step *step = pairs->search ? step_at(pairs->search, pairs->next) : NULL;
    if (step && !step->recorded && action.id != ARCREAD_ACTION_UNKNOWN) {
        step->action = action;
        step->recorded = true;
    }
    pairs->next++;
}

/* A list of actions goes between the screens if it is one shorter, or with them if it opens with RESET.
 * Otherwise nothing says whether an action came before its screen or after it. */
static void pair_actions(arc_bytes actions, const arc_search *search, arc_member screens) {
    pairing counted = {0};
    arc_each_action(actions, pair_action, &counted);
    size_t count = screens.end - screens.first;
    if (counted.next + 1 == count || (counted.next == count && counted.first_id == ARCREAD_ACTION_RESET)) {
        arc_each_action(actions, pair_action, &(pairing){search, screens.end - counted.next, 0});
    }
}

/* Of two screens, the one that the object describes goes last. Sorted keys put "after" before "before". */
static void put_latest_last(arc_member *latest, arc_step_queue *found, size_t first) {
    if (arc_queue_end(found) == first + 2 && latest->end == first + 1) {
        arc_queued_step *pair = arc_queue_at(found, first);
        const arc_queued_step later = pair[0];
        pair[0] = pair[1];
        pair[1] = later;
        latest->first++;
        latest->end++;
    }
}

/* As with "frame" and "next_frame", where either may be an animation. */
static void join_both(arc_member *latest, arc_step_queue *found, size_t first) {
    bool leads = latest->first == first;
    arc_member one = {.field = ARC_KEY_COUNT, .first = first, .end = leads ? latest->end : latest->first};
    join_grids(&one, found);
    arc_member two = {.field = ARC_KEY_COUNT, .first = one.end, .end = arc_queue_end(found)};
    join_grids(&two, found);
    latest->first = leads ? one.first : two.first;
    latest->end = leads ? one.end : two.end;
}

/* Beside an action, a second screen may be the one that it led from, or to. A picture beside a grid is taken
 * for the same screen in another form. */
static void mark_pair(const arc_members *members, arc_member latest, arc_step_queue *found, size_t first) {
    if (members->count != 2 || latest.end != latest.first + 1 || arc_queue_end(found) != first + 2) {
        return;
    }
    const arc_step *own = &arc_queue_at(found, latest.first)->step;
    arc_step *other = &arc_queue_at(found, latest.first == first ? first + 1 : first)->step;
    if (!other->recorded && arc_step_has_screen(other) && arc_step_has_screen(own) &&
        !other->grid_count == !own->grid_count) {
        arc_mark_other(other, members->has_timed_key ? ARC_OTHER_BEFORE : ARC_OTHER_SCREEN,
                       members->keys[members->keys[0].data == latest.key.data]);
        put_latest_last(&latest, found, first);
    }
}

/* The member whose last screen the object describes. `about` is what the object says of its step. */
static arc_member settle_members(arc_members *members, arc_step_queue *found, size_t first,
                                 const arc_step *about) {
    bool acts = about->action.id != ARCREAD_ACTION_UNKNOWN;
    if (members->has_timed_key) {
        if (acts && members->known.end && members->count == 2) {
            join_both(&members->latest, found, first);
        }
        put_latest_last(&members->latest, found, first);
    } else if (members->known.end) {
        drop_other_strings(&members->known, found, first);
        members->latest = members->known;
    }
    arc_member *latest = &members->latest;
    bool is_step = acts || about->game_state != ARCREAD_GAME_STATE_UNKNOWN;
    if ((latest->field == ARC_KEY_FRAME || (latest->field <= ARC_KEY_GRID && is_step)) &&
        !arc_fields_are_columns(&members->fields, latest->field)) {
        join_grids(latest, found);
    }
    return *latest;
}

static void name_session(arc_search *search, size_t first, uint64_t session) {
    for (size_t n = first; session && n < arc_queue_end(&search->found); n++) {
        bool named = step_at(search, n)->session && !arc_queue_at(&search->found, n)->by_list;
        step_at(search, n)->session = named ? step_at(search, n)->session : session;
        arc_queue_at(&search->found, n)->by_list = false;
    }
}

bool arc_members_finish(arc_members *members, arc_search *search, size_t first) {
    const arc_fields *fields = &members->fields;
    bool lost_screen = members->lacks_screen && arc_fields_action(fields).id != ARCREAD_ACTION_UNKNOWN;
    bool is_empty_step = arc_fields_are_empty_step(fields);
    if (lost_screen && is_empty_step) {
        drop_other_strings(&(arc_member){0}, &search->found, first);
    }
    if (arc_queue_end(&search->found) == first || (lost_screen && is_empty_step)) {
        return !lost_screen && !is_empty_step;
    }
    if (arc_fields_are_analysis(fields)) {
        arc_queue_remove(&search->found, first, arc_queue_end(&search->found));
        return true;
    }
    arc_step about = arc_bare_step(NULL, 0);
    about.grid_count = 1;
    arc_fields_describe(fields, &about);
    const arc_member latest = settle_members(members, &search->found, first, &about);
    arc_step *step = step_at(search, latest.end - 1);
    bool acts = about.action.id != ARCREAD_ACTION_UNKNOWN && step->action.id == ARCREAD_ACTION_UNKNOWN;
    /* A score or a state beside a whole list of screens is a summary, and belongs to none of them. */
    if ((acts || latest.end - latest.first == 1) && arc_key_timing(latest.key) != ARC_BEFORE_ACTION) {
        arc_fields_describe(fields, step);
        search->screen_key = acts ? arc_bytes_hash(latest.key) : search->screen_key;
        if (acts) {
            mark_pair(members, latest, &search->found, first);
        }
    } else {
        pair_actions(arc_fields_action_column(fields), search, latest);
    }
    name_session(search, first, arc_fields_session(fields));
    return true;
}
