/* A thing that was not found again may yet have become one of the new ones. The surest tests come first. */
#include "scene/identity.h"

enum {
    NO_MATCH = INT32_MAX
};

/* How far apart two things are under one test, or NO_MATCH. */
typedef int (*likeness)(const arc_step *step, const arc_thing *gone, const arc_thing *fresh);

static arcread_box shifted(arcread_box box, arcread_shift by) {
    return (arcread_box){box.y + by.dy, box.x + by.dx, box.height, box.width};
}

static int distance(arcread_box a, arcread_box b) {
    arcread_shift by = arc_centre_shift(a, b);
    return abs(by.dy) + abs(by.dx);
}

static int went_with_the_view(const arc_step *step, const arc_thing *gone, const arc_thing *fresh) {
    bool there = arc_boxes_equal(shifted(arc_thing_box(gone), step->scroll), arc_thing_box(fresh));
    return there && arc_look_the_same(gone, fresh) ? 0 : NO_MATCH;
}

/* Whether a scroll accounts for either, though the other screen is not cut so. */
static bool is_scrolled(const arc_step *step, const arc_thing *gone, const arc_thing *fresh) {
    arcread_shift by = step->scroll;
    return arc_is_shift(by) &&
           (arc_matches_wholly(&gone->pattern, (arc_place){gone->place.y + by.dy, gone->place.x + by.dx},
                               &step->after->screen) ||
            arc_matches_wholly(&fresh->pattern, (arc_place){fresh->place.y - by.dy, fresh->place.x - by.dx},
                               &step->before->screen));
}

static int stayed(const arc_step *step, const arc_thing *gone, const arc_thing *fresh) {
    bool there = arc_boxes_equal(arc_thing_box(gone), arc_thing_box(fresh));
    return there && !is_scrolled(step, gone, fresh) &&
                   (arc_look_the_same(gone, fresh) || (step->carried && gone->look.size == fresh->look.size))
               ? 0
               : NO_MATCH;
}

/* Whether the one has left its place, and the other was not merely uncovered. In a scroll, most things that
 * are left over have gone off one edge, or come in at the other. */
static bool may_have_moved(const arc_step *step, const arc_thing *gone, const arc_thing *fresh) {
    if (arc_is_shift(step->scroll)) {
        arcread_shift back = {-step->scroll.dy, -step->scroll.dx};
        return gone->self.steering.score > 0 ||
               (gone->look.kind == fresh->look.kind && !is_scrolled(step, gone, fresh) &&
                arc_box_holds(ARC_WHOLE_SCREEN, shifted(arc_thing_box(gone), step->scroll)) &&
                arc_box_holds(ARC_WHOLE_SCREEN, shifted(arc_thing_box(fresh), back)));
    }
    if (step->carried && arc_is_repainted(step, gone, &fresh->pattern, fresh->place)) {
        return false;
    }
    return !step->carried ||
           ((gone->self.dives || arc_shows_in(gone, &step->changed)) && arc_has_appeared(step, fresh));
}

static int is_of_one_kind(const arc_step *step, const arc_thing *gone, const arc_thing *fresh) {
    return gone->look.kind == fresh->look.kind && may_have_moved(step, gone, fresh)
               ? distance(arc_thing_box(gone), arc_thing_box(fresh))
               : NO_MATCH;
}

static int has_its_place(const arc_step *step, const arc_thing *gone, const arc_thing *fresh) {
    arcread_box was = arc_box_overlap(shifted(arc_thing_box(gone), step->scroll), ARC_WHOLE_SCREEN);
    arcread_box now = arc_thing_box(fresh);
    int shared = arc_box_area(arc_box_overlap(was, now));
    int larger = arc_most(arc_box_area(was), arc_box_area(now));
    bool related = gone->look.colors & fresh->look.colors;
    bool nested = related && shared == arc_least(arc_box_area(was), arc_box_area(now)) && step->carried &&
                  arc_shows_in(gone, &fresh->shown);
    return 2 * shared < larger && !nested ? NO_MATCH : larger - shared + (related ? 0 : ARC_SCREEN_PIXELS);
}

static int resembles(const arc_step *step, const arc_thing *gone, const arc_thing *fresh) {
    const arc_look *a = &gone->look;
    const arc_look *b = &fresh->look;
    int far = distance(arc_thing_box(gone), arc_thing_box(fresh));
    int ratio = ARC_SIMILAR_RATIO + (gone->self.solos > 0);
    bool alike =
        a->main_color == b->main_color || (gone->given && gone->entry == fresh->entry &&
                                           (a->colors & b->colors) && far <= ARC_USUAL_STEP + ARC_WIDEST_GAP);
    bool similar = (gone->self.moves || !arc_is_one_color(a->colors)) && alike && a->size < ratio * b->size &&
                   b->size < ratio * a->size;
    return similar && a->size >= ARC_SPECK && far <= ARC_FARTHEST_LIKENESS &&
                   may_have_moved(step, gone, fresh)
               ? far
               : NO_MATCH;
}

static void inherit(arc_step *step, arc_thing *fresh, const arc_thing *gone, likeness test) {
    arcread_shift by = arc_centre_shift(arc_thing_box(gone), arc_thing_box(fresh));
    fresh->self = gone->self;
    fresh->fate =
        (arc_fate){.was = gone,
                   .part_of = ARC_NO_ID,
                   .by = test == has_its_place ? step->scroll : by,
                   .turned = gone->look.kind == fresh->look.kind && gone->look.exact != fresh->look.exact,
                   .changed = test == resembles};
    if (fresh->entry == ARC_UNNAMED && gone->given && (gone->look.colors & fresh->look.colors)) {
        fresh->entry = gone->entry;
        fresh->given = true;
    }
    arc_legacy_of(step, gone)->heir = fresh;
}

static bool is_unexplained(const arc_thing *thing) {
    return !thing->fate.was && thing->fate.part_of == ARC_NO_ID && !arc_has_moved(thing) &&
           !arc_is_discarded(thing);
}

static bool is_gone(arc_step *step, const arc_thing *old) {
    return !arc_legacy_of(step, old)->heir && !arc_legacy_of(step, old)->whole;
}

typedef struct leftovers {
    int count;
    arc_thing *things[ARC_MAX_THINGS];
} leftovers;

static void pair_by(arc_step *step, const arc_thing *gone, const leftovers *fresh, likeness test) {
    arc_thing *best = NULL;
    int nearest = NO_MATCH;
    for (int n = 0; nearest && n < fresh->count; n++) {
        int far = is_unexplained(fresh->things[n]) ? test(step, gone, fresh->things[n]) : NO_MATCH;
        best = far < nearest ? fresh->things[n] : best;
        nearest = arc_least(far, nearest);
    }
    if (best) {
        inherit(step, best, gone, test);
    }
}

/* Returns how many there are. */
static int list_unexplained(const arc_view *view, leftovers *fresh) {
    fresh->count = 0;
    ARC_EACH_THING(thing, view) {
        fresh->things[fresh->count] = thing;
        fresh->count += is_unexplained(thing);
    }
    return fresh->count;
}

/* A thing that went out of sight may have gone on unseen, and come out anywhere. */
static void give_up_if_seen_elsewhere(arc_step *step, arc_thing *hidden) {
    ARC_EACH_THING(fresh, step->after) {
        if (is_unexplained(fresh) && fresh->look.kind == hidden->look.kind && arc_has_appeared(step, fresh)) {
            arc_legacy_of(step, hidden->fate.was)->heir = NULL;
            arc_thing_discard(hidden);
            return;
        }
    }
}

void arc_pair_leftovers(arc_step *step) {
    ARC_EACH_THING(thing, step->after) {
        if (thing->self.dives && thing->fate.was && !arc_has_moved(thing) && !arc_is_discarded(thing) &&
            arc_shape_is_empty(&thing->shown)) {
            give_up_if_seen_elsewhere(step, thing);
        }
    }
    static const likeness tests[] = {went_with_the_view, stayed, is_of_one_kind, has_its_place, resembles};
    leftovers fresh;
    bool any = true;
    for (size_t n = 0; any && n < ARC_COUNT(tests) && list_unexplained(step->after, &fresh); n++) {
        any = false;
        ARC_EACH_THING(old, step->before) {
            if (is_gone(step, old)) {
                pair_by(step, old, &fresh, tests[n]);
                any = true;
            }
        }
    }
}

static void recall(arc_ids *ids, arc_thing *fresh) {
    arc_departed *best = NULL;
    int nearest = NO_MATCH;
    for (arc_departed *old = ids->departed; old < ids->departed + ids->count; old++) {
        if (old->kind != fresh->look.kind || old->self.id == ARC_NO_ID) {
            continue;
        }
        int far = distance(old->box, arc_thing_box(fresh));
        if ((!far || (old->self.moves && ids->step - old->step <= ARC_SHORT_ABSENCE)) && far < nearest) {
            best = old;
            nearest = far;
        }
    }
    if (best) {
        fresh->self = best->self;
        best->self.id = ARC_NO_ID;
    }
}

void arc_give_ids(arc_step *step, arc_ids *ids) {
    ids->step += ids->step < INT32_MAX;
    for (int n = step->after->count - 1; n >= 0; n--) {
        arc_thing *thing = step->after->things[n];
        if (thing->self.id == ARC_NO_ID && thing->fate.part_of == ARC_NO_ID) {
            recall(ids, thing);
        }
        thing->self.id = thing->self.id == ARC_NO_ID ? arc_new_id(ids) : thing->self.id;
    }
    ARC_EACH_THING(old, step->before) {
        if (is_gone(step, old)) {
            ids->departed[ids->next] =
                (arc_departed){old->self, old->look.kind, arc_thing_box(old), ids->step};
            ids->count = arc_most(ids->count, ids->next + 1);
            ids->next = (ids->next + 1) % ARC_MAX_DEPARTED;
        }
    }
}

void arc_name_things(arc_step *step) {
    ARC_EACH_THING(thing, step->after) {
        thing->kind = thing->name[0] ? thing->kind : 0;
        if (!thing->name[0]) {
            int entry = arc_sheet_naming(step->sheet, &thing->pattern, &thing->look, step->cell).entry;
            bool keeps = thing->given && (entry == ARC_UNNAMED || entry >= step->given_entries ||
                                          step->sheet->entries[entry].as_seen);
            thing->entry = keeps ? thing->entry : entry;
            thing->given = arc_is_given(step, thing->entry);
        }
        if (thing->entry != ARC_UNNAMED) {
            memcpy(thing->name, step->sheet->entries[thing->entry].name, sizeof thing->name);
        } else if (!thing->name[0]) {
            arc_name_piece(&thing->pattern, &thing->look, step->cell, thing->name);
        }
        thing->kind = thing->entry != ARC_UNNAMED ? step->sheet->entries[thing->entry].key
                      : thing->kind               ? thing->kind
                                                  : arc_name_key(thing->name);
    }
}
