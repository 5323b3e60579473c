#include "learn/cases.h"

enum {
    MOST_CORNERS = 1024,
    MOST_PLACES = 4,    /* a case that fits at more says too little */
    FRESH_STEPS = 2,    /* for so long, a case may come up anywhere whatever the action */
    TURNING_STEPS = 64, /* and for so long, turned */
    BUCKETS = 256,
    TRIED_SLOTS = 2048
};

/* The top left pixels of the squares of four in which edges meet or bend. */
static uint64_t corners_in(const arc_canvas *screen, int y) {
    return ((arc_row_edges(screen, y) | arc_row_edges(screen, y + 1)) >> 1) &
           (arc_row_changes(screen, y + 1) | arc_row_changes(screen, y + 1) >> 1);
}

static uint16_t corner_colors(const arc_canvas *screen, int y, int x) {
    uint64_t colors = 0;
    for (int p = 0; p < ARC_PLANES; p++) {
        colors =
            colors << 4 | (screen->plane[p].row[y] >> x & 3) << 2 | (screen->plane[p].row[y + 1] >> x & 3);
    }
    return (uint16_t)colors;
}

/* Of the corners that the edit changes, the one of which it changes most. */
static void choose_corner(const arc_edit *edit, arc_case *c) {
    uint64_t columns = arc_span(edit->seen.x, edit->seen.width);
    int most = 0;
    for (int y = arc_most(edit->seen.y - 1, 0); y < arc_least(arc_box_bottom(edit->seen), ARC_LAST_ROW);
         y++) {
        uint64_t upper = arc_row_differences(edit->before, edit->after, y) & columns;
        uint64_t lower = arc_row_differences(edit->before, edit->after, y + 1) & columns;
        for (uint64_t left = corners_in(edit->before, y) & (columns | columns >> 1); left; left &= left - 1) {
            int x = arc_first_bit(left);
            int changed = arc_bit_count((upper >> x & 3) << 2 | (lower >> x & 3));
            if (changed > most) {
                most = changed;
                c->corner = corner_colors(edit->before, y, x);
                c->corner_at = (arcread_cell){y - edit->seen.y, x - edit->seen.x};
            }
        }
    }
}

static void add_case(arc_cases *cases, arc_edit edit, bool reversed) {
    arc_case *c = &cases->cases[cases->count++ % ARC_MOST_CASES];
    *c = (arc_case){.step = cases->step_count, .box = edit.box, .look = edit.look, .reversed = reversed};
    choose_corner(&edit, c);
}

void arc_add_cases(arc_cases *cases, const arc_past_step *step, const arc_edit *edits, int count) {
    for (int n = 0; n < count; n++) {
        add_case(cases, arc_reversed_edit(edits[n]), true);
        add_case(cases, edits[n], false);
    }
    cases->steps[cases->step_count++ % ARC_RECENT_STEPS] = *step;
}

typedef struct corner {
    uint16_t colors, next;
    uint8_t y, x;
} corner;

typedef struct search {
    const arc_canvas *screen;
    const arc_cues *cues;
    arc_on_precedent found;
    void *user;
    arc_canvas *room;
    int turned_count;
    uint32_t tried[TRIED_SLOTS];
    uint16_t first[BUCKETS]; /* of the screen's corners, which count from 1 */
    corner corners[MOST_CORNERS];
} search;

static size_t bucket_of(unsigned colors) {
    return arc_mix(0, colors) % BUCKETS;
}

static void index_corners(search *s) {
    uint16_t count = 1;
    for (int y = 0; y < ARC_LAST_ROW; y++) {
        for (uint64_t left = corners_in(s->screen, y); left && count < MOST_CORNERS; left &= left - 1) {
            uint16_t colors = corner_colors(s->screen, y, arc_first_bit(left));
            uint16_t *first = &s->first[bucket_of(colors)];
            s->corners[count] = (corner){colors, *first, (uint8_t)y, (uint8_t)arc_first_bit(left)};
            *first = count++;
        }
    }
}

/* Many cases are alike, and the latest speaks for them all. */
static bool is_untried(search *s, uint32_t look, int how) {
    uint32_t key = look + (uint32_t)how * 2654435761U;
    uint32_t *slot = &s->tried[(key ^ key >> 16) % TRIED_SLOTS];
    bool untried = *slot != key;
    *slot = key;
    return untried;
}

static void try_at(search *s, arc_precedent *p, int y, int x) {
    p->edit.box.y = y;
    p->edit.box.x = x;
    if (is_untried(s, p->look, y * ARCREAD_SIDE + x) && arc_edit_fits(&p->edit, s->screen)) {
        s->found(s->user, p);
    }
}

static void try_anywhere(search *s, const arc_case *c, arc_precedent p) {
    arcread_box places[MOST_PLACES + 1];
    for (int n = s->first[bucket_of(c->corner)]; n && p.places <= MOST_PLACES; n = s->corners[n].next) {
        p.edit.box.y = s->corners[n].y - c->corner_at.row;
        p.edit.box.x = s->corners[n].x - c->corner_at.col;
        places[p.places] = p.edit.box;
        p.places += s->corners[n].colors == c->corner && arc_edit_fits(&p.edit, s->screen);
    }
    for (int n = 0; n < p.places && p.places <= MOST_PLACES; n++) {
        try_at(s, &p, places[n].y, places[n].x);
    }
}

/* Each plane has four bits, of which the higher two are the upper row. */
static unsigned turned_colors(unsigned colors, int quarters) {
    while (quarters--) {
        colors =
            (colors & 0x4444) << 1 | (colors & 0x8888) >> 2 | (colors & 0x2222) >> 1 | (colors & 0x1111) << 2;
    }
    return colors;
}

static void try_turned(search *s, const arc_case *c, arc_precedent p, int quarters) {
    const arc_edit seen = p.edit;
    arcread_box inner = {.height = c->box.height - 1, .width = c->box.width - 1};
    arcread_cell corner_at = arc_turned_cell(c->corner_at, inner, quarters);
    unsigned colors = turned_colors(c->corner, quarters);
    p.turned = true;
    for (int n = s->first[bucket_of(colors)];
         n && s->turned_count < ARC_MOST_TURNED && p.places < MOST_PLACES; n = s->corners[n].next) {
        p.edit = seen;
        p.edit.box = (arcread_box){s->corners[n].y - corner_at.row, s->corners[n].x - corner_at.col,
                                   quarters % 2 ? c->box.width : c->box.height,
                                   quarters % 2 ? c->box.height : c->box.width};
        if (s->corners[n].colors == colors &&
            arc_turn_edit(&p.edit, quarters, s->screen, &s->room[s->turned_count]) &&
            is_untried(s, ~p.edit.look, p.edit.box.y * ARCREAD_SIDE + p.edit.box.x)) {
            s->turned_count++;
            p.places++;
            s->found(s->user, &p);
        }
    }
}

static void try_by_corner(search *s, const arc_case *c, const arc_cues *then, arc_precedent p) {
    if ((p.same_action || p.age < FRESH_STEPS) && is_untried(s, c->look + c->corner, -1)) {
        try_anywhere(s, c, p);
    }
    for (int quarters = 1; quarters < 4 && p.age < TURNING_STEPS && !c->reversed; quarters++) {
        p.turned_action = !p.same_action && then->turned[quarters] == s->cues->turned[0];
        if ((p.same_action || p.turned_action || !p.age) &&
            is_untried(s, c->look + c->corner, -1 - quarters)) {
            try_turned(s, c, p, quarters);
        }
    }
}

static bool shares_a_cue(const arc_cues *a, const arc_cues *b) {
    bool shares = false;
    for (int cue = ARC_CUE_ACTION; cue < ARC_FIRST_MOVING_CUE; cue++) {
        shares |= a->keys[cue] && a->keys[cue] == b->keys[cue];
    }
    return shares;
}

static void try_case(search *s, const arc_case *c, const arc_past_step *then, int age) {
    const arc_cues *now = s->cues;
    arc_precedent p = {.edit = {c->reversed ? &then->after : &then->before,
                                c->reversed ? &then->before : &then->after, c->box, c->box, c->look},
                       .age = age,
                       .reversed = c->reversed,
                       .look = c->look,
                       .action = then->cues.turned[c->reversed ? 2 : 0]};
    p.same_action = p.action == now->turned[0];
    if (c->corner) {
        try_by_corner(s, c, &then->cues, p);
    }
    if (age < 2 * FRESH_STEPS || p.same_action || (!c->reversed && shares_a_cue(now, &then->cues))) {
        try_at(s, &p, c->box.y, c->box.x);
    }
    for (int cue = ARC_FIRST_MOVING_CUE; cue < ARC_CUES && !c->reversed; cue++) {
        if (now->keys[cue] && now->keys[cue] == then->cues.keys[cue]) {
            try_at(s, &p, c->box.y + now->y[cue] - then->cues.y[cue],
                   c->box.x + now->x[cue] - then->cues.x[cue]);
        }
    }
}

void arc_find_precedents(const arc_cases *cases, const arc_past_step *now, arc_canvas room[ARC_MOST_TURNED],
                         arc_on_precedent found, void *user) {
    search s = {.screen = &now->before, .cues = &now->cues, .found = found, .user = user, .room = room};
    index_corners(&s);
    for (int64_t n = cases->count - 1; n >= 0 && n >= cases->count - ARC_MOST_CASES; n--) {
        const arc_case *c = &cases->cases[n % ARC_MOST_CASES];
        int64_t age = cases->step_count - 1 - c->step;
        if (age >= ARC_RECENT_STEPS) {
            return;
        }
        try_case(&s, c, arc_step_ago(cases, age), (int)age);
    }
}
