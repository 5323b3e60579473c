/* Which components that touch are one piece. The surest signs are tried first, on the whole screen. */
#include "scene/grouping.h"

enum {
    FRAME_SIDE = 12,  /* the longest side of a piece that holds others of its colours inside its box */
    SPRITE_SIDE = 8,  /* the longest side of a piece that is told only by being small */
    DETAIL_SHARE = 8, /* a detail has at most this fraction of its piece's pixels */
    MOST_PASSES = 4
};

typedef bool (*join_rule)(const arc_group *a, const arc_group *b);

static bool is_solid(const arc_group *group) {
    return group->size == arc_box_area(group->box);
}

/* A filled square looks complete as it is. */
static bool is_block(const arc_group *group) {
    return group->box.height == group->box.width && group->box.width > 1 && is_solid(group);
}

static bool frames(const arc_group *outer, const arc_group *inner) {
    return arc_box_holds(outer->box, inner->box) && (arc_box_length(outer->box) <= FRAME_SIDE ||
                                                     outer->size + inner->size == arc_box_area(outer->box));
}

static bool one_frames_other(const arc_group *a, const arc_group *b) {
    return frames(a, b) || frames(b, a);
}

/* Stripes of one square, or a bar and the thin cap at its end. */
static bool make_rectangle(const arc_group *a, const arc_group *b) {
    arcread_box both = arc_box_union(a->box, b->box);
    if (a->size + b->size != arc_box_area(both)) {
        return false;
    }
    const arc_group *smaller = a->size < b->size ? a : b;
    bool cap = arc_box_thickness(smaller->box) == 1 && smaller->size == arc_box_thickness(both);
    return (both.height == both.width && both.width <= FRAME_SIDE) || cap;
}

static bool make_small_sprite(const arc_group *a, const arc_group *b) {
    arcread_box both = arc_box_union(a->box, b->box);
    const arc_group *larger = a->size < b->size ? b : a;
    return arc_box_length(both) <= SPRITE_SIDE && !(is_block(a) && is_block(b)) &&
           !(is_block(larger) && larger->box.width > 2);
}

/* Leaves only the contacts between pieces. */
static void drop_other_contacts(arc_grouping *grouping) {
    arc_components *all = &grouping->components;
    int kept = 0;
    for (int n = 0; n < all->contact_count; n++) {
        arc_contact contact = all->contacts[n];
        int a = arc_group_root(grouping, contact.a);
        int b = arc_group_root(grouping, contact.b);
        if (a != b && contact.length && !grouping->groups[a].scenery && !grouping->groups[b].scenery &&
            !all->items[a].marked && !all->items[b].marked) {
            all->contacts[kept++] = contact;
        }
    }
    all->contact_count = kept;
}

static bool apply(arc_grouping *grouping, join_rule rule) {
    const arc_components *all = &grouping->components;
    bool joined = false;
    for (int n = 0; n < all->contact_count; n++) {
        int a = arc_group_root(grouping, all->contacts[n].a);
        int b = arc_group_root(grouping, all->contacts[n].b);
        if (a != b && rule(&grouping->groups[a], &grouping->groups[b])) {
            arc_join_groups(grouping, arc_least(a, b), arc_most(a, b));
            joined = true;
        }
    }
    return joined;
}

static bool is_piece(const arc_grouping *grouping, int n) {
    const arc_group *group = &grouping->groups[n];
    return group->parent == n && !group->scenery && !grouping->components.items[n].marked;
}

/* A dot at the very centre of an outline belongs to it, though they do not touch. */
static void join_centres(arc_grouping *grouping) {
    int count = grouping->components.count;
    for (int outer = 0; outer < count; outer++) {
        const arc_group *outline = &grouping->groups[outer];
        if (!is_piece(grouping, outer) || outline->size * 3 > arc_box_area(outline->box) * 2) {
            continue;
        }
        for (int inner = 0; inner < count; inner++) {
            const arc_group *dot = &grouping->groups[inner];
            if (dot->size * DETAIL_SHARE <= outline->size && arc_boxes_concentric(outline->box, dot->box) &&
                is_piece(grouping, inner)) {
                arc_join_groups(grouping, outer, inner);
            }
        }
    }
}

static void join_blending_colors(arc_grouping *grouping) {
    const arc_components *all = &grouping->components;
    for (int n = 0; grouping->blends && n < all->contact_count; n++) {
        arc_contact contact = all->contacts[n];
        if (arc_has_color(grouping->blends[all->items[contact.a].color], all->items[contact.b].color)) {
            arc_join_groups(grouping, contact.a, contact.b);
        }
    }
}

void arc_group_pieces(arc_grouping *grouping) {
    drop_other_contacts(grouping);
    join_blending_colors(grouping);
    bool joined = true;
    for (int pass = 0; joined && pass < MOST_PASSES; pass++) {
        joined = apply(grouping, one_frames_other);
        joined |= apply(grouping, make_rectangle);
    }
    for (int pass = 0; pass < MOST_PASSES && apply(grouping, make_small_sprite); pass++) {
        (void)apply(grouping, one_frames_other);
    }
    join_centres(grouping);
}
