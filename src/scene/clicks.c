/* The clicks that are worth trying: every piece, each distinct part of one, and the larger regions of ground.
 * What a click does is remembered by the colour under it, for the object and for its kind. */
#include "scene/publish.h"

/* The best first. */
typedef enum promise {
    WORKED_HERE,
    WORKED_ON_KIND,
    UNTRIED,
    FAILED_ON_KIND,
    FAILED_HERE
} promise;

/* Within one promise. */
typedef enum precedence {
    FIRST_OF_KIND,
    TWIN,
    PRECEDENCES
} precedence;

enum {
    RANKS = (FAILED_HERE + 1) * PRECEDENCES
};

typedef struct offers {
    const arc_view *view;
    const arc_kinds *kinds;
    int count;
    arcread_click clicks[ARC_MAX_CLICKS];
    uint64_t sorts[ARC_MAX_CLICKS]; /* equal for clicks on one colour of one kind */
    uint64_t met;                   /* a bit for each of those, by its remainder */
    uint8_t ranks[ARC_MAX_CLICKS];
    size_t totals[RANKS];
} offers;

/* The ground is all of one kind, whose parts are its colours. */
static const uint64_t ground_kind = 1;

static void note(arc_click_record *record, int color, bool worked) {
    record->tried |= 1U << color;
    record->worked |= (unsigned)worked << color;
}

arc_click_target arc_find_click_target(const arc_view *view, arcread_action click) {
    const arc_thing *thing = arc_view_thing_at(view, click.y, click.x);
    int color = arc_canvas_at(&view->screen, click.y, click.x);
    if (thing) {
        int place = thing->shown.box.y * ARCREAD_SIDE + thing->shown.box.x + 1;
        return (arc_click_target){thing->kind, (uint64_t)place, thing->self.id, color};
    }
    return (arc_click_target){arc_mask_has(&view->bare, click.y, click.x) ? ground_kind : 0, 0, ARC_NO_ID,
                              color};
}

void arc_note_click(arc_view *view, arc_kinds *kinds, arc_click_target target, bool worked) {
    arc_thing *thing = arc_view_find(view, target.id);
    if (thing) {
        note(&thing->self.clicks, target.color, worked);
    }
    note(&arc_kind_of(kinds, target.kind)->clicks, target.color, worked);
}

static promise promise_of(arc_click_record own, arc_click_record kind, int color) {
    if (arc_has_color(own.tried, color)) {
        return arc_has_color(own.worked, color) ? WORKED_HERE : FAILED_HERE;
    }
    if (arc_has_color(kind.tried, color)) {
        return arc_has_color(kind.worked, color) ? WORKED_ON_KIND : FAILED_ON_KIND;
    }
    /* A piece that has only changed its colours is likely to work as it did. */
    return own.worked ? WORKED_ON_KIND : UNTRIED;
}

static void offer(offers *all, arcread_cell at, const arc_identity *self, uint64_t kind) {
    static const arcread_click_status statuses[] = {ARCREAD_CLICK_WORKS, ARCREAD_CLICK_WORKS,
                                                    ARCREAD_CLICK_UNTRIED, ARCREAD_CLICK_INERT,
                                                    ARCREAD_CLICK_INERT};
    if (all->count == ARC_MAX_CLICKS) {
        return;
    }
    int color = arc_canvas_at(&all->view->screen, at.row, at.col);
    promise rank = promise_of(self->clicks, arc_known_kind(all->kinds, kind)->clicks, color);
    uint64_t sort = kind + (uint64_t)color;
    precedence place = FIRST_OF_KIND;
    uint64_t bit = (uint64_t)1 << sort % 64;
    for (int n = all->met & bit ? all->count - 1 : -1; n >= 0 && place == FIRST_OF_KIND; n--) {
        place = all->sorts[n] == sort && all->ranks[n] / PRECEDENCES == rank ? TWIN : place;
    }
    all->met |= bit;
    all->sorts[all->count] = sort;
    all->ranks[all->count] = (uint8_t)(rank * PRECEDENCES + place);
    all->totals[all->ranks[all->count]]++;
    all->clicks[all->count++] = (arcread_click){at.col, at.row, self->id, statuses[rank]};
}

/* Equal for equal pixels of equal pictures, wherever they are. */
static uint64_t hash_shown(const arc_thing *thing) {
    arcread_box box = thing->shown.box;
    uint64_t hash =
        thing->look.exact + (uint64_t)((box.y - thing->place.y) * ARCREAD_SIDE + box.x - thing->place.x);
    ARC_EACH_ROW(y, box) {
        hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15U + (thing->shown.mask.row[y] >> box.x);
    }
    return (hash ^ hash >> 29) * 0x9e3779b97f4a7c15U;
}

/* Finding them is slow, so they are kept for the next steps, unless there are too many. */
static void offer_parts(offers *all, arc_published *out, const arc_thing *thing) {
    arcread_box box = thing->shown.box;
    uint64_t hash = hash_shown(thing) | 1;
    arc_parts *kept = &out->parts[hash >> (64 - ARC_PICTURE_BITS)];
    if (kept->hash == hash) {
        for (int n = 0; n < kept->count; n++) {
            offer(all, (arcread_cell){box.y + kept->ys[n], box.x + kept->xs[n]}, &thing->self, thing->kind);
        }
        return;
    }
    *kept = (arc_parts){.hash = hash};
    arc_shape rest = thing->shown;
    for (arc_shape part; arc_shape_take_part(&rest, &all->view->screen, &part);) {
        if (arc_box_thickness(part.box) < ARC_THINNEST_PART ||
            arc_mask_has(&part.mask, thing->point.row, thing->point.col)) {
            continue;
        }
        arcread_cell at = arc_middle_pixel(&part);
        offer(all, at, &thing->self, thing->kind);
        if (kept->count == ARC_KEPT_PARTS) {
            kept->hash = 0;
        } else {
            kept->ys[kept->count] = (uint8_t)(at.row - box.y);
            kept->xs[kept->count++] = (uint8_t)(at.col - box.x);
        }
    }
}

static void find_regions(arc_published *out, const arc_view *view) {
    int sizes[ARC_GROUND_CLICKS];
    arc_shape rest = {ARC_WHOLE_SCREEN, view->bare};
    arc_shape part;
    arc_shape_fit(&rest, rest.box);
    out->region_count = 0;
    for (int tried = 0; tried < ARC_MAX_CLICKS && arc_shape_take_part(&rest, &view->screen, &part); tried++) {
        int size = arc_shape_size(&part);
        if (out->region_count == ARC_GROUND_CLICKS && size <= sizes[ARC_GROUND_CLICKS - 1]) {
            continue;
        }
        int at = out->region_count < ARC_GROUND_CLICKS ? out->region_count++ : ARC_GROUND_CLICKS - 1;
        for (; at > 0 && sizes[at - 1] < size; at--) {
            sizes[at] = sizes[at - 1];
            out->regions[at] = out->regions[at - 1];
        }
        sizes[at] = size;
        out->regions[at] = arc_middle_pixel(&part);
    }
}

/* The regions are kept for as long as the ground is as it was, and their pixels show. */
static bool have_regions_changed(const arc_published *out, const arc_step *step) {
    bool changed = !step->carried || !out->region_count;
    for (int n = 0; n < out->region_count; n++) {
        changed |= !arc_mask_has(&step->after->bare, out->regions[n].row, out->regions[n].col);
    }
    ARC_EACH_ROW(y, step->changed.box) {
        changed |= (arc_row_differences(&step->before->ground, &step->after->ground, y) &
                    step->changed.mask.row[y]) != 0;
    }
    return changed;
}

static void offer_ground(offers *all, const arc_published *out) {
    for (const arcread_cell *at = out->regions; at < out->regions + out->region_count; at++) {
        int color = arc_canvas_at(&all->view->screen, at->row, at->col);
        int id = arc_has_color(all->view->scenery, color) ? out->scenery[color].id : ARC_NO_ID;
        offer(all, *at, &(arc_identity){.id = id}, ground_kind);
    }
}

void arc_publish_clicks(arc_published *out, const arc_step *step) {
    const arc_view *view = step->after;
    offers all;
    all.view = view;
    all.kinds = step->kinds;
    all.count = 0;
    all.met = 0;
    memset(all.totals, 0, sizeof all.totals);
    ARC_EACH_THING(thing, view) {
        if (!arc_shape_is_empty(&thing->shown)) {
            offer(&all, thing->point, &thing->self, thing->kind);
        }
    }
    ARC_EACH_THING(thing, view) {
        if (!arc_is_one_color(thing->look.colors) && thing->look.size > ARC_SPECK) {
            offer_parts(&all, out, thing);
        }
    }
    if (have_regions_changed(out, step)) {
        find_regions(out, view);
    }
    offer_ground(&all, out);
    size_t next[RANKS];
    for (int rank = 0; rank < RANKS; rank++) {
        next[rank] = out->scene.click_count;
        out->scene.click_count += all.totals[rank];
    }
    for (int n = 0; n < all.count; n++) {
        out->clicks[next[all.ranks[n]]++] = all.clicks[n];
    }
}
