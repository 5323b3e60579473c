#include "scene/identity.h"

enum {
    NO_MATCH = INT32_MAX,
    FARTHEST_LIKENESS = 24, /* pixels that a thing may go while it changes its shape */
    LEAST_LIKENESS = 4,     /* pixels of a thing that is known by its colours and size alone */
    EDGE_MARGIN = 2,        /* pixels */
    SIMILAR_RATIO = 2,      /* between the sizes of one thing before and after */
    COVERED_RATIO = 3, /* the same for a proven mover, which may have slid beneath the background's colour */
    SHORT_ABSENCE = 4  /* steps after which a thing that comes back must be where it left */
};

/* How far apart two things are under one test, or NO_MATCH. */
typedef int (*likeness)(const arc_scene_step *step, const arc_thing *gone, const arc_thing *fresh);

static arcread_box shifted(arcread_box box, arcread_shift by) {
    return (arcread_box){box.y + by.dy, box.x + by.dx, box.height, box.width};
}

static int distance(arcread_box a, arcread_box b) {
    arcread_shift by = arc_centre_shift(a, b);
    return abs(by.dy) + abs(by.dx);
}

static bool look_alike(const arc_thing *gone, const arc_thing *fresh) {
    return gone->look.exact == fresh->look.exact && gone->look.colors == fresh->look.colors &&
           gone->look.size == fresh->look.size;
}

static int went_with_the_view(const arc_scene_step *step, const arc_thing *gone, const arc_thing *fresh) {
    bool there = arc_boxes_equal(shifted(gone->fate.was_at, step->scroll), arc_thing_box(fresh));
    return there && look_alike(gone, fresh) ? 0 : NO_MATCH;
}

static int stayed(const arc_scene_step *step, const arc_thing *gone, const arc_thing *fresh) {
    (void)step;
    return arc_boxes_equal(gone->fate.was_at, arc_thing_box(fresh)) && look_alike(gone, fresh) ? 0 : NO_MATCH;
}

/* Whether a scroll may have cut some of it off, at the screen's edge or beneath a band there. */
static bool is_at_edge_of_views(arcread_box box, arcread_shift to_other_view) {
    return !arc_box_holds(ARC_WHOLE_SCREEN,
                          arc_box_grown(arc_box_union(box, shifted(box, to_other_view)), EDGE_MARGIN));
}

/* In a scroll, most twins that are left over have gone off one edge, or come in at the other. */
static int is_of_one_kind(const arc_scene_step *step, const arc_thing *gone, const arc_thing *fresh) {
    if (!arc_is_piece(gone) || !arc_is_piece(fresh) || gone->look.kind != fresh->look.kind) {
        return NO_MATCH;
    }
    arcread_shift back = {-step->scroll.dy, -step->scroll.dx};
    bool at_edge = arc_is_shift(back) && (is_at_edge_of_views(gone->fate.was_at, step->scroll) ||
                                          is_at_edge_of_views(arc_thing_box(fresh), back));
    return at_edge && gone->self.steering.score <= 0 ? NO_MATCH
                                                     : distance(gone->fate.was_at, arc_thing_box(fresh));
}

static int has_its_place(const arc_scene_step *step, const arc_thing *gone, const arc_thing *fresh) {
    arcread_box was = arc_box_overlap(shifted(gone->fate.was_at, step->scroll), ARC_WHOLE_SCREEN);
    arcread_box now = arc_thing_box(fresh);
    int shared = arc_box_area(arc_box_overlap(was, now));
    int larger = arc_most(arc_box_area(was), arc_box_area(now));
    bool scenery = !arc_is_piece(gone) || !arc_is_piece(fresh);
    bool related = gone->look.colors & fresh->look.colors;
    if (scenery ? !related || 4 * shared < larger : 2 * shared < larger) {
        return NO_MATCH;
    }
    return larger - shared + (related ? 0 : ARC_SCREEN_PIXELS);
}

static int resembles(const arc_scene_step *step, const arc_thing *gone, const arc_thing *fresh) {
    const arc_look *a = &gone->look;
    const arc_look *b = &fresh->look;
    int far = distance(gone->fate.was_at, arc_thing_box(fresh));
    int ratio = gone->self.solos ? COVERED_RATIO : SIMILAR_RATIO;
    bool similar = (gone->self.moves || !arc_is_one_color(a->colors)) && a->main_color == b->main_color &&
                   a->size < ratio * b->size && b->size < ratio * a->size;
    bool recolored = a->size == b->size && gone->self.moves && 2 * far <= FARTHEST_LIKENESS &&
                     arc_box_area(gone->fate.was_at) == arc_box_area(arc_thing_box(fresh));
    bool uncovered = 2 * arc_shape_count_in(&fresh->shown, &step->vacated.mask) > b->size;
    if (!arc_is_piece(gone) || !arc_is_piece(fresh) || !(similar || recolored) || uncovered ||
        a->size < LEAST_LIKENESS || far > FARTHEST_LIKENESS ||
        (arc_is_shift(step->scroll) && gone->self.steering.score <= 0)) {
        return NO_MATCH;
    }
    return far;
}

static void inherit(const arc_scene_step *step, arc_thing *fresh, arc_thing *gone, likeness test) {
    arc_fate *fate = &fresh->fate;
    fresh->self = gone->self;
    gone->fate.replaced = true;
    fate->fresh = false;
    fate->was_at = gone->fate.was_at;
    fate->touched = gone->fate.touched;
    if (fate->touched) {
        fate->was = gone->fate.was;
    }
    fate->by = test == has_its_place ? step->scroll : arc_centre_shift(fate->was_at, arc_thing_box(fresh));
    fate->turned = test == is_of_one_kind && gone->look.exact != fresh->look.exact;
    fate->changed = test == resembles || (test == has_its_place && !arc_is_shift(step->scroll));
    if (fresh->entry == ARC_UNNAMED && gone->entry != ARC_UNNAMED && arc_is_piece(fresh)) {
        fresh->entry = gone->entry;
        fresh->kind = gone->kind;
        fresh->view.named = gone->view.named;
        memcpy(fresh->name, gone->name, sizeof fresh->name);
    }
}

static bool needs_identity(const arc_thing *thing) {
    return thing->fate.fresh && thing->fate.part_of == ARC_NO_ID;
}

static bool has_identity_to_give(const arc_thing *gone) {
    return !gone->fate.fresh && !gone->fate.replaced && gone->fate.part_of == ARC_NO_ID;
}

static void pair_by(arc_scene_step *step, likeness test) {
    const arc_stack *stack = step->stack;
    for (int n = 0; n < stack->gone_count; n++) {
        arc_thing *gone = stack->gone[n];
        arc_thing *best = NULL;
        int nearest = NO_MATCH;
        for (int k = 0; has_identity_to_give(gone) && nearest && k < stack->count; k++) {
            int far = needs_identity(stack->things[k]) ? test(step, gone, stack->things[k]) : NO_MATCH;
            best = far < nearest ? stack->things[k] : best;
            nearest = arc_least(far, nearest);
        }
        if (best) {
            inherit(step, best, gone, test);
        }
    }
}

static void recall_departed(arc_departed *departed, arc_thing *fresh) {
    arc_departed_thing *best = NULL;
    int nearest = NO_MATCH;
    for (arc_departed_thing *old = departed->items; old < &departed->items[departed->count]; old++) {
        if (old->kind != fresh->kind || old->self.id == ARC_NO_ID) {
            continue;
        }
        int far = distance(old->box, arc_thing_box(fresh));
        bool lately = old->self.moves && departed->step - old->step <= SHORT_ABSENCE;
        if ((!far || lately) && far < nearest) {
            best = old;
            nearest = far;
        }
    }
    if (best) {
        fresh->self = best->self;
        best->self.id = ARC_NO_ID;
    }
}

static void note_departure(arc_departed *departed, const arc_thing *gone) {
    departed->items[departed->next] =
        (arc_departed_thing){gone->self, gone->kind, gone->look.exact, gone->fate.was_at, departed->step};
    departed->count = arc_most(departed->count, departed->next + 1);
    departed->next = (departed->next + 1) % ARC_MAX_DEPARTED;
}

void arc_departed_clear(arc_departed *departed) {
    departed->step = 0;
    departed->count = departed->next = 0;
}

void arc_settle_identities(arc_scene_step *step, arc_departed *departed) {
    static const likeness tests[] = {went_with_the_view, stayed, is_of_one_kind, has_its_place, resembles};
    arc_stack *stack = step->stack;
    departed->step++;
    for (size_t n = 0; stack->gone_count && n < ARC_COUNT(tests); n++) {
        pair_by(step, tests[n]);
    }
    for (int n = 0; n < stack->count; n++) {
        arc_thing *thing = stack->things[n];
        if (needs_identity(thing)) {
            recall_departed(departed, thing);
        }
        if (thing->self.id == ARC_NO_ID) {
            thing->self.id = stack->next_id;
            stack->next_id = stack->next_id % (INT32_MAX - 1) + 1;
        }
    }
    for (int n = 0; n < stack->gone_count; n++) {
        if (has_identity_to_give(stack->gone[n])) {
            note_departure(departed, stack->gone[n]);
        }
    }
}
