/* The parse has the last word on what the sheet knows, and the only word on what is new. Where it lumps a
 * thing that was carried over with something else, only the rest is taken from it. */
#include "scene/step.h"

static bool lies_within(const arc_thing *thing, const arc_shape *outline) {
    arc_shape own;
    arc_thing_outline(thing, &own);
    return arc_shape_count_in(&own, &outline->mask) == arc_shape_size(&own);
}

static bool is_repainted(const arc_thing *thing) {
    return thing->fate.was && !thing->fate.turned && !arc_look_the_same(thing, thing->fate.was);
}

static bool is_named_otherwise(const arc_step *step, const arc_thing *thing) {
    ARC_EACH_THING(piece, step->parsed) {
        bool named = piece->entry != ARC_UNNAMED && piece->entry < step->given_entries;
        if (!thing->given && named && arc_shows_in(thing, &piece->shown)) {
            return true;
        }
    }
    return false;
}

/* A sheet knows best how to cut what has not moved alone, unless that is a picture of its own that is being
 * covered, and a nameless mover where it has names. So a screen is cut the same way whether it is reached by
 * steps or read alone. */
static bool defers_to_sheet(const arc_step *step, const arc_thing *thing) {
    if (!step->given_entries || arc_shape_is_empty(&thing->shown) ||
        (arc_has_moved(thing) && thing->fate.was && !is_named_otherwise(step, thing))) {
        return false;
    }
    bool definite = arc_is_definite(step, thing->entry) && !is_repainted(thing);
    return (arc_shows_wholly(thing) || !(thing->self.solos || definite)) &&
           !arc_find_same(step->parsed, thing);
}

/* Whether the parse has other known pieces in its place. */
static bool is_contradicted(const arc_step *step, const arc_thing *thing, bool proven) {
    bool contradicted = false;
    ARC_EACH_THING(piece, step->parsed) {
        if (arc_is_sought(step, piece->entry) && (piece->given || !proven) &&
            arc_shows_in(thing, &piece->shown)) {
            if (arc_are_the_same(piece, thing)) {
                return false;
            }
            contradicted |= !arc_is_sought(step, thing->entry) || is_repainted(thing);
        }
    }
    return contradicted;
}

/* Only a move proves that a picture is one thing. Any other gives way to a piece that the sheet knows, and is
 * read anew when it changes. So is a mover that a key has changed instead of moving it. */
static bool gives_way(const arc_step *step, const arc_thing *thing) {
    bool proven = thing->self.moves || arc_has_moved(thing) || thing->fate.turned;
    bool changed_in_place = is_repainted(thing) && !arc_has_moved(thing);
    if (defers_to_sheet(step, thing) ||
        (changed_in_place && (!proven || (!thing->given && arc_is_shift(step->stride))))) {
        return true;
    }
    return (changed_in_place || !proven) && is_contradicted(step, thing, proven);
}

/* A known piece takes the place of the things that make it up, if they have moved alike. */
static bool replaces_parts(arc_step *step, const arc_thing *piece) {
    arc_shape outline;
    arc_thing_outline(piece, &outline);
    const arc_thing *first = NULL;
    int soloists = 0;
    ARC_EACH_THING(part, step->after) {
        if (!arc_shows_in(part, &piece->shown)) {
            continue;
        }
        first = first ? first : part;
        soloists += part->self.solos > 0;
        if (!lies_within(part, &outline) || !arc_shifts_equal(part->fate.by, first->fate.by) ||
            (soloists > 1 && !piece->given)) {
            return false;
        }
    }
    arc_thing *whole = arc_view_add(step->after, piece);
    ARC_EACH_THING(part, step->after) {
        if (whole && part != whole && arc_shows_in(part, &piece->shown)) {
            arc_absorb(step, whole, part);
        }
    }
    return true;
}

/* Whether a mover's pixels came into view only now: at its old place they were covered, or off the screen. */
static bool were_out_of_view(const arc_step *step, const arc_thing *mover, const arc_shape *pixels) {
    arcread_shift by = mover->fate.by;
    ARC_EACH_ROW(y, pixels->box) {
        if (arc_shifted(pixels->mask.row[y], -by.dx) & arc_row(&step->before->bare, y - by.dy)) {
            return false;
        }
    }
    return true;
}

/* How well a patch suits a thing that it touches, from 0. What was uncovered more likely belongs to something
 * that stood still, and anything else to a mover. */
static int claim_to(const arc_step *step, const arc_thing *thing, const arc_shape *patch,
                    const arc_shape *spill) {
    bool uncovered = 2 * arc_shape_count_in(patch, &step->vacated.mask) > arc_shape_size(patch);
    bool suits = arc_has_moved(thing) != uncovered;
    if (arc_has_moved(thing) && 2 * arc_shape_count_in(patch, &step->changed.mask) < arc_shape_size(patch)) {
        return 0;
    }
    if (arc_shows_in(thing, spill) ||
        (arc_is_sparse(thing) && !(arc_shape_colors(patch, &step->after->screen) & ~thing->look.colors))) {
        return 2 + suits;
    }
    return !uncovered &&
           (is_repainted(thing) || thing->fate.turned || arc_box_holds(arc_thing_box(thing), patch->box));
}

static void place_patch(arc_step *step, const arc_thing *piece, const arc_shape *patch) {
    arc_shape spill;
    arc_spill(patch, &step->after->screen, &spill);
    arc_thing *heir = NULL;
    int best = 0;
    ARC_EACH_THING(thing, step->after) {
        int claim = arc_shows_in(thing, &piece->shown) ? claim_to(step, thing, patch, &spill) : 0;
        heir = claim > best ? thing : heir;
        best = arc_most(claim, best);
    }
    if (heir) {
        heir->fate.changed |= arc_has_moved(heir) && !were_out_of_view(step, heir, patch);
        arc_thing_extend(step->after, heir, patch);
    } else {
        (void)arc_view_add_pixels(step->after, patch);
    }
}

/* A pocket of floor that a piece has cut off is still floor. */
static bool is_known_ground(const arc_step *step, const arc_shape *pixels) {
    ARC_EACH_ROW(y, pixels->box) {
        uint64_t same = ~arc_row_differences(&step->before->ground, &step->after->screen, y);
        if (pixels->mask.row[y] & ~(step->after->seen.row[y] & same)) {
            return false;
        }
    }
    return true;
}

static void adopt(arc_step *step, const arc_thing *piece, const arc_mask *taken) {
    arc_shape rest = piece->shown;
    arc_shape_remove(&rest, taken);
    int size = arc_shape_size(&piece->shown);
    int unexplained = arc_shape_size(&rest);
    if (arc_is_sought(step, piece->entry) && unexplained < size && replaces_parts(step, piece)) {
        return;
    }
    if (arc_is_sought(step, piece->entry) ? 2 * unexplained > size
                                          : unexplained == size && !is_known_ground(step, &rest)) {
        (void)arc_view_add(step->after, piece);
        return;
    }
    for (arc_shape patch; arc_shape_take_part(&rest, NULL, &patch);) {
        if (!is_known_ground(step, &patch)) {
            place_patch(step, piece, &patch);
        }
    }
}

void arc_adopt_parse(arc_step *step) {
    arc_mask taken = step->after->buried;
    ARC_EACH_THING(thing, step->after) {
        if (!arc_is_discarded(thing) &&
            (arc_shows_in(thing, &step->reread) || arc_shape_is_empty(&thing->shown)) &&
            gives_way(step, thing)) {
            arc_thing_discard(thing);
        }
        if (arc_is_discarded(thing) && thing->fate.was) {
            arc_legacy_of(step, thing->fate.was)->heir = NULL;
        }
        if (arc_boxes_overlap(thing->shown.box, step->reread.box)) {
            arc_mask_add(&taken, &thing->shown);
        }
    }
    bool carried = step->after->count > 0;
    ARC_EACH_THING(piece, step->parsed) {
        arc_thing *same = carried ? arc_find_same(step->after, piece) : NULL;
        if (!carried) {
            (void)arc_view_add(step->after, piece);
        } else if (!same) {
            adopt(step, piece, &taken);
        } else if (piece->entry != ARC_UNNAMED) {
            same->entry = piece->entry;
            same->given = piece->given;
        }
    }
}
