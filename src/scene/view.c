#include "scene/view.h"

static const arc_thing blank = {.self.id = ARC_NO_ID, .entry = ARC_UNNAMED, .fate.part_of = ARC_NO_ID};

void arc_view_begin(arc_view *to, const arc_view *from) {
    memcpy(to, from, offsetof(arc_view, count));
    to->count = to->used = to->row_count = 0;
}

void arc_view_copy(arc_view *to, const arc_view *from) {
    arc_view_begin(to, from);
    ARC_EACH_THING(thing, from) {
        (void)arc_view_add(to, thing);
    }
}

static arc_pattern_row *take_rows(arc_view *view, int count) {
    if (view->row_count + count > ARC_VIEW_ROWS) {
        return NULL;
    }
    view->row_count += count;
    return &view->rows[view->row_count - count];
}

arc_thing *arc_view_add(arc_view *view, const arc_thing *like) {
    arc_pattern_row *rows = view->used < ARC_MAX_THINGS ? take_rows(view, like->pattern.height) : NULL;
    if (!rows) {
        return NULL;
    }
    arc_thing *thing = view->things[view->count++] = &view->store[view->used++];
    *thing = *like;
    thing->pattern.rows = rows;
    for (int y = 0; y < like->pattern.height; y++) {
        rows[y] = like->pattern.rows[y];
    }
    return thing;
}

arc_thing *arc_view_add_pixels(arc_view *view, const arc_shape *pixels) {
    arc_thing *thing = arc_view_add(view, &blank);
    if (thing) {
        arc_thing_extend(view, thing, pixels);
    }
    return thing;
}

static void set_look(arc_thing *thing, arc_look look) {
    thing->look = look;
    thing->pattern.size = look.size;
    thing->pattern.colors = look.colors;
    thing->pattern.anchor_count = 0;
}

void arc_thing_redraw(arc_view *view, arc_thing *thing, const arc_sprite *sprite) {
    arcread_box box = sprite->shape.box;
    thing->pattern.rows =
        box.height > thing->pattern.height ? take_rows(view, box.height) : thing->pattern.rows;
    if (!box.height || !thing->pattern.rows) {
        arc_thing_discard(thing);
        return;
    }
    arc_pattern_cut_out(&thing->pattern, &sprite->shape, &sprite->colors);
    thing->place = (arc_place){box.y, box.x};
    set_look(thing, arc_pattern_look(&thing->pattern));
    thing->name[0] = '\0';
    thing->untouched = false;
}

void arc_thing_extend(arc_view *view, arc_thing *thing, const arc_shape *pixels) {
    arc_sprite sprite;
    arc_pattern_place(&thing->pattern, thing->place.y, thing->place.x, &sprite);
    arc_sprite_paint(&sprite, pixels, &view->screen);
    arc_shape_add(&thing->shown, pixels);
    arc_shape_fit(&sprite.shape, sprite.shape.box);
    arc_thing_redraw(view, thing, &sprite);
}

void arc_thing_outline(const arc_thing *thing, arc_shape *outline) {
    arc_shape_clear(outline);
    arc_add_outline(outline, &thing->pattern, thing->place);
}

/* Whether all its pixels that are not `covered` agree with the screen. */
static bool fits(const arc_view *view, const arc_thing *thing, const arc_mask *covered) {
    ARC_EACH_ROW(y, arc_box_overlap(arc_thing_box(thing), ARC_WHOLE_SCREEN)) {
        const arc_pattern_row *row = &thing->pattern.rows[y - thing->place.y];
        if (arc_shifted(row->mask, thing->place.x) & ~covered->row[y] &
            ~arc_pattern_row_matches(row, &view->screen, y, thing->place.x)) {
            return false;
        }
    }
    return true;
}

static void cut_to_fit(arc_view *view, arc_thing *thing, const arc_mask *covered) {
    arc_sprite sprite;
    arc_pattern_place(&thing->pattern, thing->place.y, thing->place.x, &sprite);
    ARC_EACH_ROW(y, sprite.shape.box) {
        sprite.shape.mask.row[y] &= covered->row[y] | ~arc_row_differences(&sprite.colors, &view->screen, y);
    }
    arc_shape_fit(&sprite.shape, sprite.shape.box);
    arc_thing_redraw(view, thing, &sprite);
}

static void lay_down(arc_thing *thing, arc_mask *covered) {
    arc_thing_outline(thing, &thing->shown);
    ARC_EACH_ROW(y, thing->shown.box) {
        thing->shown.mask.row[y] &= ~covered->row[y];
        covered->row[y] |= thing->shown.mask.row[y];
    }
    arc_shape_fit(&thing->shown, thing->shown.box);
}

/* Whether just the pixels that it showed are not `covered`. */
static bool shows_as_before(const arc_thing *thing, const arc_mask *covered) {
    uint64_t differs = !thing->untouched;
    ARC_EACH_ROW(y, arc_box_overlap(arc_thing_box(thing), ARC_WHOLE_SCREEN)) {
        differs |= (arc_thing_row(thing, y) & ~covered->row[y]) ^ thing->shown.mask.row[y];
    }
    return !differs;
}

/* The first of the waiting things that may lie highest among them. */
static int find_highest(arc_view *view, int waiting, const arc_mask *covered) {
    for (int n = waiting; n < view->count; n++) {
        if (fits(view, view->things[n], covered)) {
            return n;
        }
    }
    cut_to_fit(view, view->things[waiting], covered);
    return waiting;
}

void arc_view_stack(arc_view *view) {
    arc_mask covered;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        view->buried.row[y] &= ~view->banded.row[y];
        covered.row[y] = view->banded.row[y] | view->buried.row[y];
    }
    int kept = 0;
    for (int n = 0; n < view->count; n++) {
        if (!arc_is_discarded(view->things[n]) && shows_as_before(view->things[n], &covered)) {
            arc_mask_add(&covered, &view->things[n]->shown);
            view->things[kept++] = view->things[n];
            continue;
        }
        int highest = find_highest(view, n, &covered);
        arc_thing *thing = view->things[highest];
        for (; highest > n; highest--) {
            view->things[highest] = view->things[highest - 1];
        }
        if (!arc_is_discarded(thing)) {
            lay_down(thing, &covered);
            view->things[kept++] = thing;
        }
    }
    view->count = kept;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        view->bare.row[y] = ~covered.row[y] | view->buried.row[y];
        view->seen.row[y] |= view->bare.row[y];
        arc_copy_row(&view->ground, &view->screen, y, view->bare.row[y]);
    }
}

void arc_view_of_layout(arc_view *view, const arc_layout *layout, const arc_mask *banded) {
    arc_mask covered = view->banded = *banded;
    view->screen = layout->screen;
    view->ground = layout->ground;
    view->background = layout->background;
    view->scenery = 0;
    view->count = view->used = view->row_count = 0;
    for (int n = layout->piece_count - 1; n >= 0; n--) {
        const arc_laid_piece *piece = &layout->pieces[n];
        arc_thing *thing = view->things[view->count] = &view->store[view->count];
        *thing = blank;
        thing->pattern = piece->pattern;
        thing->place = piece->place;
        set_look(thing, piece->look);
        thing->entry = piece->naming.entry;
        memcpy(thing->name, piece->kind, sizeof thing->name);
        lay_down(thing, &covered);
        view->count += !arc_shape_is_empty(&thing->shown);
    }
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        view->bare.row[y] = ~covered.row[y];
        view->seen.row[y] = view->buried.row[y] = 0;
    }
}

void arc_view_set_bands(arc_view *view, const arc_mask *banded) {
    if (memcmp(&view->banded, banded, sizeof *banded) == 0) {
        return;
    }
    ARC_EACH_THING(thing, view) {
        arc_sprite sprite;
        arc_pattern_place(&thing->pattern, thing->place.y, thing->place.x, &sprite);
        if (arc_shape_meets(&sprite.shape, banded)) {
            arc_shape_remove(&sprite.shape, banded);
            arc_thing_redraw(view, thing, &sprite);
        }
    }
    view->banded = *banded;
    arc_view_stack(view);
}

arc_thing *arc_view_find(const arc_view *view, int id) {
    if (id == ARC_NO_ID) {
        return NULL;
    }
    ARC_EACH_THING(thing, view) {
        if (thing->self.id == id) {
            return thing;
        }
    }
    return NULL;
}

arc_thing *arc_find_same(const arc_view *view, const arc_thing *like) {
    ARC_EACH_THING(thing, view) {
        if (arc_are_the_same(thing, like) && !arc_is_discarded(thing)) {
            return thing;
        }
    }
    return NULL;
}

arc_thing *arc_view_thing_at(const arc_view *view, int y, int x) {
    ARC_EACH_THING(thing, view) {
        if (arc_mask_has(&thing->shown.mask, y, x)) {
            return thing;
        }
    }
    return NULL;
}
