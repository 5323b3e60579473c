/* An action that shuffles the colours among some pixels, as when a ring of tiles turns. Each pixel takes its
 * colour from the nearest that had the right colour each time that the action was taken lately. */
#include <stdlib.h>

#include "learn/cases.h"

enum {
    MOST_PIXELS = 512,
    MOST_TIMES = 8,
    LOOK_BACK = 32 /* steps */
};

typedef struct spot {
    int y, x;
    uint32_t before, after; /* a colour for each time */
} spot;

static bool is_a_shuffle(const arc_canvas *before, const arc_canvas *after, const arc_mask *changed) {
    int balance[ARCREAD_COLORS] = {0};
    unsigned colors = 0;
    ARC_EACH_SET_PIXEL(y, x, changed) {
        balance[arc_canvas_at(before, y, x)]++;
        balance[arc_canvas_at(after, y, x)]--;
        colors |= 1U << arc_canvas_at(before, y, x);
    }
    return arc_bit_count(colors) > 2 && memcmp(balance, (int[ARCREAD_COLORS]){0}, sizeof balance) == 0;
}

/* The pixels that the action has changed; none unless it has always shuffled them. */
static int find_spots(const arc_cases *cases, uint32_t action, spot spots[MOST_PIXELS]) {
    const arc_past_step *times[MOST_TIMES];
    int time_count = 0;
    int count = 0;
    arc_mask all = {0};
    for (int n = 0; n < LOOK_BACK && arc_step_ago(cases, n) && time_count < MOST_TIMES; n++) {
        const arc_past_step *then = arc_step_ago(cases, n);
        arc_mask changed;
        if (then->cues.keys[ARC_CUE_ACTION] != action) {
            continue;
        }
        arc_canvas_differences(&then->before, &then->after, &changed);
        if (!is_a_shuffle(&then->before, &then->after, &changed)) {
            return 0;
        }
        for (int y = 0; y < ARCREAD_SIDE; y++) {
            all.row[y] |= changed.row[y];
        }
        times[time_count++] = then;
    }
    ARC_EACH_SET_PIXEL(y, x, &all) {
        if (count == MOST_PIXELS) {
            return 0;
        }
        spot *s = &spots[count++];
        *s = (spot){.y = y, .x = x};
        for (int n = 0; n < time_count; n++) {
            s->before = s->before * ARCREAD_COLORS + arc_canvas_at(&times[n]->before, y, x);
            s->after = s->after * ARCREAD_COLORS + arc_canvas_at(&times[n]->after, y, x);
        }
    }
    return count;
}

bool arc_shuffle(const arc_cases *cases, const arc_cues *cues, const arc_canvas *from, arc_canvas *screen) {
    spot spots[MOST_PIXELS];
    int count = find_spots(cases, cues->keys[ARC_CUE_ACTION], spots);
    *screen = *from;
    for (const spot *to = spots; to < spots + count; to++) {
        int least = INT32_MAX;
        for (const spot *s = spots; s < spots + count; s++) {
            int distance = abs(s->y - to->y) + abs(s->x - to->x);
            if (s->before == to->after && distance < least) {
                least = distance;
                arc_paint_row(screen, to->y, (uint64_t)1 << to->x, arc_canvas_at(from, s->y, s->x));
            }
        }
    }
    return count > 0;
}
