/* An action that shuffles the colours among some pixels, as when a ring of tiles turns. Each pixel takes its
 * colour from the nearest that had the right colour each time that the action was taken lately. Another
 * action that proves to be its reverse counts too. */
#include "learn/cases.h"

enum {
    MOST_PIXELS = 768,
    MOST_TIMES = 8,
    SETTLED_TIMES = 3,
    LOOK_BACK = 32 /* steps */
};

typedef struct spot {
    int y, x;
    uint32_t before, after; /* a colour for each time */
} spot;

typedef struct shuffle {
    int times;
    const arc_canvas *before[MOST_TIMES], *after[MOST_TIMES];
    arc_mask area; /* that it has changed */
} shuffle;

static spot spot_at(const shuffle *s, int y, int x) {
    spot found = {.y = y, .x = x};
    for (int n = 0; n < s->times; n++) {
        found.before = found.before * ARCREAD_COLORS + (uint32_t)arc_canvas_at(s->before[n], y, x);
        found.after = found.after * ARCREAD_COLORS + (uint32_t)arc_canvas_at(s->after[n], y, x);
    }
    return found;
}

/* Whether each pixel can have a source of its own. Two colours that swap say too little. */
static bool is_balanced(const shuffle *s) {
    uint64_t balance = 0;
    unsigned colors = 0;
    ARC_EACH_SET_PIXEL(y, x, &s->area) {
        spot at = spot_at(s, y, x);
        balance += arc_mix(0, arc_mix(0, at.before)) - arc_mix(0, arc_mix(0, at.after));
        colors |= 1U << at.before % ARCREAD_COLORS;
    }
    return !balance && arc_bit_count(colors) > 2;
}

/* Adds a step, if one shuffle can explain it with the others. */
static bool add_time(shuffle *s, const arc_canvas *before, const arc_canvas *after) {
    shuffle more = *s;
    int size = 0;
    int shared = 0;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        uint64_t changed = arc_row_differences(before, after, y);
        more.area.row[y] |= changed;
        size += arc_bit_count(more.area.row[y]);
        shared += arc_bit_count(changed & s->area.row[y]);
    }
    more.before[more.times] = before;
    more.after[more.times++] = after;
    if (size > MOST_PIXELS || (s->times && 3 * shared < size) || !is_balanced(&more)) {
        return false;
    }
    *s = more;
    return true;
}

static bool find_shuffle(const arc_cases *cases, uint32_t action, shuffle *s) {
    for (int age = 0; age < LOOK_BACK && arc_step_ago(cases, age) && s->times < MOST_TIMES; age++) {
        const arc_past_step *then = arc_step_ago(cases, age);
        if (then->cues.keys[ARC_CUE_ACTION] == action && !add_time(s, &then->before, &then->after) &&
            !s->times) {
            return false;
        }
    }
    for (int age = 0; age < LOOK_BACK && arc_step_ago(cases, age) && s->times && s->times < MOST_TIMES;
         age++) {
        const arc_past_step *then = arc_step_ago(cases, age);
        if (then->cues.keys[ARC_CUE_ACTION] != action) {
            add_time(s, &then->after, &then->before);
        }
    }
    return s->times > 0;
}

bool arc_shuffle(const arc_cases *cases, const arc_past_step *now, arc_canvas *screen, bool *wavers) {
    spot spots[MOST_PIXELS];
    shuffle s = {0};
    int count = 0;
    if (!find_shuffle(cases, now->cues.keys[ARC_CUE_ACTION], &s)) {
        return false;
    }
    ARC_EACH_SET_PIXEL(y, x, &s.area) {
        spots[count++] = spot_at(&s, y, x);
    }
    *screen = now->before;
    *wavers = s.times < SETTLED_TIMES;
    for (const spot *to = spots; to < spots + count; to++) {
        const spot *nearest = to;
        int least = INT32_MAX;
        for (const spot *from = spots; from < spots + count; from++) {
            if (from->before == to->after && abs(from->y - to->y) + abs(from->x - to->x) < least) {
                least = abs(from->y - to->y) + abs(from->x - to->x);
                nearest = from;
            }
        }
        arc_paint_row(screen, to->y, (uint64_t)1 << to->x,
                      arc_canvas_at(&now->before, nearest->y, nearest->x));
    }
    return true;
}
