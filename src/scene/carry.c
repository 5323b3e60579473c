/* The things that are found again: the movers at their new places, and the others where they were. They keep
 * their pictures, and so what is covered is remembered. */
#include "scene/step.h"

static void carry_mover(arc_step *step, arc_move *move) {
    const arc_suspect *suspect = move->to.suspect;
    arc_thing like = {.self = *suspect->self, .entry = ARC_UNNAMED};
    like = suspect->is_part ? like : *suspect->owner;
    like.pattern = *move->to.pattern;
    like.place = move->to.place;
    like.shown = move->pixels;
    like.untouched = false;
    like.fate =
        (arc_fate){.was = suspect->is_part ? NULL : suspect->owner,
                   .part_of = suspect->is_part && suspect->owner ? suspect->owner->self.id : ARC_NO_ID,
                   .by = move->to.by,
                   .turned = arc_candidate_turns(&move->to)};
    like.look = suspect->is_part || like.fate.turned ? arc_pattern_look(&like.pattern) : like.look;
    arc_thing *thing = move->thing = arc_view_add(step->after, &like);
    if (thing && thing->fate.was) {
        arc_legacy_of(step, thing->fate.was)->heir = thing;
    }
}

/* Whether a patch of changed pixels is mostly ground that has given way to other ground, well beyond the
 * thing's own outline. The new ground was then laid over the thing, rather than bared by its going. */
static bool is_laid_over(const arc_step *step, const arc_thing *thing, const arc_shape *patch) {
    arc_shape ground;
    arc_shape_select(&ground, patch, &step->before->bare);
    arc_shape_remove(&ground, &step->claimed.mask);
    return 2 * arc_shape_count_in(&ground, &step->parsed->bare) > arc_shape_size(patch) &&
           !arc_box_holds(arc_box_grown(arc_thing_box(thing), ARC_WIDEST_GAP), ground.box);
}

/* Takes from `misses` the pixels where ground has come to lie over a thing, and whatever of other colours
 * that ground has brought along. */
static void bury(arc_step *step, const arc_thing *thing, arc_shape *misses) {
    arc_shape ground;
    arc_shape rest = step->changed;
    arc_shape_select(&ground, misses, &step->parsed->bare);
    bool covered = false;
    for (arc_shape patch;
         !covered && arc_shape_meets(&ground, &rest.mask) && arc_shape_take_part(&rest, NULL, &patch);) {
        covered = arc_shape_meets(&ground, &patch.mask) && is_laid_over(step, thing, &patch);
    }
    ARC_EACH_ROW(y, covered ? misses->box : (arcread_box){0}) {
        step->after->buried.row[y] |= ground.mask.row[y];
        misses->mask.row[y] &= arc_row_of_colors(&step->after->screen, y, thing->look.colors);
    }
    arc_shape_remove(misses, &step->after->buried);
}

/* Takes from `misses` the pixels that other things have by right: those that stood still and agree with the
 * screen there. */
static void yield_to_still_things(arc_step *step, const arc_thing *thing, arc_shape *misses) {
    ARC_EACH_THING(old, step->before) {
        const arc_thing *heir = arc_legacy_of(step, old)->heir;
        if (old != thing->fate.was && !(heir && arc_has_moved(heir)) &&
            arc_boxes_overlap(arc_thing_box(old), misses->box)) {
            arc_shape right;
            arc_matching_pixels(&old->pattern, old->place, &step->after->screen, &right);
            arc_shape_remove(misses, &right.mask);
        }
    }
}

/* The thing takes the screen's colours where it differs, and loses the pixels that have become ground. */
static void repaint(arc_step *step, arc_thing *thing, const arc_shape *misses) {
    arc_shape painted = *misses;
    arc_shape_remove(&painted, &step->parsed->bare);
    yield_to_still_things(step, thing, &painted);
    if (arc_has_moved(thing) && arc_shape_is_empty(&painted)) {
        return; /* it has gone beneath something */
    }
    arc_sprite sprite;
    arc_pattern_place(&thing->pattern, thing->place.y, thing->place.x, &sprite);
    if (!arc_has_moved(thing)) {
        arc_shape_remove(&sprite.shape, &misses->mask);
    }
    arc_sprite_paint(&sprite, &painted, &step->after->screen);
    arc_shape_fit(&sprite.shape, sprite.shape.box);
    arc_shape_add(&thing->shown, &painted);
    thing->fate.changed = arc_has_moved(thing);
    arc_thing_redraw(step->after, thing, &sprite);
    if (arc_shape_count_in(&thing->shown, &step->parsed->bare) == arc_shape_size(&thing->shown)) {
        arc_thing_discard(thing);
    }
}

/* Takes from `misses` the pixels of known pieces that have come to lie over the thing: they reach beyond it,
 * and have neither its name nor any of its colours. */
static void yield_to_new_pieces(const arc_step *step, const arc_thing *thing, arc_shape *misses) {
    ARC_EACH_THING(piece, step->parsed) {
        if (arc_shows_in(piece, misses) && !(piece->look.colors & thing->look.colors) &&
            strcmp(piece->name, thing->name) != 0 && !arc_box_holds(arc_thing_box(thing), piece->shown.box) &&
            arc_is_sought(step, piece->entry) && !arc_find_same(step->before, piece)) {
            arc_shape_remove(misses, &piece->shown.mask);
        }
    }
}

static void explain_misses(arc_step *step, arc_thing *thing, arc_shape *misses) {
    if (!arc_shape_is_empty(misses) && !arc_find_same(step->parsed, thing)) {
        bury(step, thing, misses);
        yield_to_new_pieces(step, thing, misses);
        if (!arc_shape_is_empty(misses)) {
            repaint(step, thing, misses);
        }
    }
}

/* Gives the thing the screen's colours, if that makes a picture which has been met before. */
static bool recolor(arc_step *step, arc_thing *thing, const arc_shape *misses) {
    arc_pattern_row rows[ARCREAD_SIDE];
    arc_pattern pattern = {.rows = rows};
    arc_sprite sprite = {thing->shown, step->after->screen};
    arc_shape_add(&sprite.shape, misses);
    if (arc_shape_size(&sprite.shape) != thing->look.size ||
        (arc_shape_colors(misses, &sprite.colors) & step->ground_colors & ~thing->look.colors) ||
        arc_shape_count_in(misses, &step->changed.mask) < arc_shape_size(misses)) {
        return false;
    }
    arc_pattern_cut_out(&pattern, &sprite.shape, &sprite.colors);
    arc_look look = arc_pattern_look(&pattern);
    int entry = arc_sheet_naming(step->sheet, &pattern, &look, step->cell).entry;
    if (step->given_entries ? !arc_is_definite(step, entry) : !arc_known_kind(step->kinds, look.kind)->seen) {
        return false;
    }
    thing->shown = sprite.shape;
    thing->fate.changed = arc_has_moved(thing);
    thing->fate.turned |= look.kind == thing->look.kind;
    arc_thing_redraw(step->after, thing, &sprite);
    return true;
}

/* Whether a pixel in the box has changed, or a mover has left it or come to it. */
static bool is_stirred(const arc_step *step, arcread_box box) {
    box = arc_box_overlap(
        box, arc_box_union(arc_box_union(step->changed.box, step->vacated.box), step->claimed.box));
    uint64_t columns = arc_span(box.x, box.width);
    ARC_EACH_ROW(y, box) {
        if ((step->changed.mask.row[y] | step->vacated.mask.row[y] | step->claimed.mask.row[y]) & columns) {
            return true;
        }
    }
    return false;
}

/* Compares the thing with the screen, where `above` does not cover it, and adds what shows of it to that. */
static void check(arc_step *step, arc_thing *thing, arc_mask *above) {
    if (!thing->untouched) {
        arc_shape misses;
        arc_matching_pixels(&thing->pattern, thing->place, &step->after->screen, &thing->shown);
        arc_shape_clear(&misses);
        ARC_EACH_ROW(y, arc_box_overlap(arc_thing_box(thing), ARC_WHOLE_SCREEN)) {
            misses.mask.row[y] = arc_thing_row(thing, y) &
                                 ~(above->row[y] | thing->shown.mask.row[y] | step->after->buried.row[y]);
        }
        arc_shape_fit(&misses, arc_box_overlap(arc_thing_box(thing), ARC_WHOLE_SCREEN));
        arc_shape_remove(&thing->shown, above);
        if (step->parsed) {
            explain_misses(step, thing, &misses);
        } else if (!thing->fate.was || !(arc_shape_is_empty(&misses) || recolor(step, thing, &misses))) {
            arc_shape_add(&step->doubtful, &misses);
            arc_shape_add(&step->doubtful, &thing->shown);
        }
    }
    arc_mask_add(above, &thing->shown);
}

/* Takes from a thing the parts of it that have moved away. */
static void cut_off_parts(arc_step *step, arc_thing *thing) {
    for (const arc_move *move = step->moves; move < step->moves + step->move_count; move++) {
        if (!move->dropped && arc_shows_in(thing->fate.was, &move->to.suspect->from)) {
            arc_sprite rest;
            arc_pattern_place(&thing->pattern, thing->place.y, thing->place.x, &rest);
            arc_shape_remove(&rest.shape, &move->to.suspect->from.mask);
            arc_thing_redraw(step->after, thing, &rest);
            if (arc_is_discarded(thing) && thing->fate.was != move->to.suspect->owner) {
                arc_legacy_of(step, thing->fate.was)->whole = move->thing;
            }
        }
    }
}

static void carry(arc_step *step, const arc_thing *old) {
    arc_thing *thing = arc_view_add(step->after, old);
    if (!thing) {
        return;
    }
    thing->fate = (arc_fate){.was = old, .part_of = ARC_NO_ID};
    arc_legacy_of(step, old)->heir = thing;
    thing->untouched = !is_stirred(step, arc_thing_box(thing));
    if (!thing->untouched) {
        cut_off_parts(step, thing);
    }
}

void arc_check_things(arc_step *step) {
    arc_mask above = step->after->banded;
    ARC_EACH_THING(thing, step->after) {
        check(step, thing, &above);
    }
    for (int y = 0; !step->parsed && y < ARCREAD_SIDE; y++) {
        step->doubtful.mask.row[y] |=
            arc_row_differences(&step->before->ground, &step->after->screen, y) & ~above.row[y];
    }
    arc_shape_fit(&step->doubtful, ARC_WHOLE_SCREEN);
}

void arc_carry_things(arc_step *step) {
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        step->after->buried.row[y] =
            step->before->buried.row[y] & ~step->changed.mask.row[y] & ~step->claimed.mask.row[y];
    }
    for (int whole = 1; whole >= 0; whole--) {
        for (arc_move *move = step->moves; move < step->moves + step->move_count; move++) {
            if (!move->dropped && (move->to.missing == 0) == whole) {
                carry_mover(step, move);
            }
        }
    }
    ARC_EACH_THING(old, step->before) {
        if (!arc_legacy_of(step, old)->heir) {
            carry(step, old);
        }
    }
}
