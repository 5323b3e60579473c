/* Which components are scenery: the large, textures, chequered floors, and what a piece has cut off them. */
#include "world/blocks.h"

enum {
    LARGE_AREA = 300, /* pixels; the largest pieces seen in games have about 250 */
    LONG_SIDE = 40,   /* a frame or a wall spans this much, however thin it is */
    WALL_AREA = 60,   /* enough for something at the screen's rim, or in a colour that is scenery elsewhere */
    SPECK_AREA = 2,   /* a dot of a texture */
    TEXTURE_SPECKS = 24,        /* of one colour */
    CHEQUER_CONTACTS = 12,      /* between equal tiles of two colours */
    MOST_PIECE_COMPONENTS = 900 /* beyond this the screen is noise, and all of it is scenery */
};

void arc_join_groups(arc_grouping *grouping, int a, int b) {
    arc_group *whole = &grouping->groups[arc_group_root(grouping, a)];
    arc_group *part = &grouping->groups[arc_group_root(grouping, b)];
    if (whole == part) {
        return;
    }
    part->parent = whole->parent;
    whole->box = arc_box_union(whole->box, part->box);
    whole->size += part->size;
    whole->blocks &= part->blocks;
    whole->colors |= part->colors;
    if (part->ground_contact > whole->ground_contact) {
        whole->ground = part->ground;
        whole->ground_contact = part->ground_contact;
    }
}

static bool is_at_rim(arcread_box box) {
    return !box.y || !box.x || arc_box_bottom(box) == ARCREAD_SIDE || arc_box_right(box) == ARCREAD_SIDE;
}

/* A line one pixel wide, or a step of a slanting one. Blocks that meet at a corner are separate things. */
static bool is_stroke(const arc_component *component) {
    return component->size < component->box.height + component->box.width ||
           component->size * 2 < arc_box_area(component->box);
}

static void join_slanting_lines(arc_grouping *grouping) {
    const arc_components *all = &grouping->components;
    for (int n = 0; n < all->contact_count; n++) {
        arc_contact contact = all->contacts[n];
        const arc_component *a = &all->items[contact.a];
        const arc_component *b = &all->items[contact.b];
        if (contact.length) {
            continue;
        }
        if (!a->marked && a->color != grouping->background && is_stroke(a) && is_stroke(b) &&
            !grouping->groups[contact.a].apart && !grouping->groups[contact.b].apart) {
            arc_join_groups(grouping, contact.a, contact.b);
        }
    }
}

/* However large the cells are, one of them is no area. Nor is a colour that only pieces have, within reason.
 */
static bool is_surely_piece(const arc_grouping *grouping, const arc_group *group) {
    return group->apart || group->size <= grouping->lattice.cell * grouping->lattice.cell ||
           (!(group->colors & ~grouping->figures) && group->size < 2 * LARGE_AREA);
}

static void mark_large(arc_grouping *grouping) {
    const arc_components *all = &grouping->components;
    arc_color_set colors = 1U << grouping->background | grouping->given.areas;
    for (int n = 0; n < all->count; n++) {
        arc_group *group = &grouping->groups[n];
        bool spans = arc_box_length(group->box) >= LONG_SIDE && (group->colors & grouping->named_scenery);
        bool wall = is_at_rim(group->box) && arc_box_length(group->box) >= LONG_SIDE / 2 &&
                    group->size >= 2 * WALL_AREA;
        if (group->parent == n && !all->items[n].marked && !is_surely_piece(grouping, group) &&
            (group->size >= LARGE_AREA || spans || wall)) {
            group->scenery = true;
            colors |= group->size >= 2 * WALL_AREA ? group->colors : 0;
        }
    }
    for (int n = 0; n < all->count; n++) {
        arc_group *group = &grouping->groups[n];
        group->scenery |= !all->items[n].marked && (group->colors & colors) && group->size >= WALL_AREA &&
                          (group->colors == 1U << grouping->background || !is_surely_piece(grouping, group));
    }
    grouping->found.areas = colors;
}

static void mark_what_runs_on(arc_grouping *grouping) {
    const arc_components *all = &grouping->components;
    for (int n = 0; grouping->exits && n < all->count; n++) {
        grouping->groups[arc_group_root(grouping, n)].scenery |=
            !all->items[n].marked && arc_count_component(all, n, grouping->exits);
    }
}

/* `lumps` has, for each colour, the group that gathers its small bits of scenery, or -1. */
static void add_to_lump(arc_grouping *grouping, int lumps[ARCREAD_COLORS], int n) {
    int color = grouping->components.items[n].color;
    if (grouping->groups[arc_group_root(grouping, n)].scenery || grouping->groups[n].apart) {
        return;
    }
    lumps[color] = lumps[color] < 0 ? arc_group_root(grouping, n) : lumps[color];
    grouping->groups[lumps[color]].scenery = true;
    arc_join_groups(grouping, lumps[color], n);
}

static bool are_equal_tiles(const arc_component *a, const arc_component *b) {
    return a->box.height == a->box.width && b->box.height == b->box.width && a->size == b->size &&
           a->size == arc_box_area(a->box) && b->size == arc_box_area(b->box) && a->size > 1;
}

static void lump_chequers(arc_grouping *grouping, int lumps[ARCREAD_COLORS]) {
    const arc_components *all = &grouping->components;
    int shared[ARCREAD_COLORS][ARCREAD_COLORS] = {{0}}; /* in pixels of common side */
    for (int pass = 0, touching = 1; pass < 2 && touching; pass++) {
        touching = 0;
        for (int n = 0; n < all->contact_count; n++) {
            arc_contact contact = all->contacts[n];
            const arc_component *a = &all->items[contact.a];
            const arc_component *b = &all->items[contact.b];
            if (a->size != b->size || !are_equal_tiles(a, b) || a->marked || b->marked ||
                ((1U << a->color | 1U << b->color) & grouping->figures)) {
                continue;
            }
            int *length = &shared[arc_least(a->color, b->color)][arc_most(a->color, b->color)];
            if (pass == 0) {
                *length += contact.length;
                touching |= *length >= CHEQUER_CONTACTS * a->box.width;
            } else if (*length >= CHEQUER_CONTACTS * a->box.width) {
                add_to_lump(grouping, lumps, contact.a);
                add_to_lump(grouping, lumps, contact.b);
                grouping->found.chequers |= 1U << a->color | 1U << b->color;
            }
        }
    }
}

static void lump_floors(arc_grouping *grouping, int lumps[ARCREAD_COLORS]) {
    const arc_components *all = &grouping->components;
    for (int n = 0; grouping->floors && n < all->count; n++) {
        if (!all->items[n].marked && arc_has_color(grouping->floors, all->items[n].color)) {
            add_to_lump(grouping, lumps, n);
        }
    }
}

void arc_add_floors(arc_grouping *grouping) {
    int lumps[ARCREAD_COLORS];
    memset(lumps, -1, sizeof lumps);
    lump_floors(grouping, lumps);
}

/* A texture is many specks of one colour that touch nothing but scenery. */
static void lump_textures(arc_grouping *grouping, int lumps[ARCREAD_COLORS]) {
    const arc_components *all = &grouping->components;
    bool is_scenery[ARC_SCREEN_PIXELS];
    bool is_lone_speck[ARC_SCREEN_PIXELS];
    int specks[ARCREAD_COLORS] = {0};
    for (int n = 0; n < all->count; n++) {
        is_scenery[n] = grouping->groups[arc_group_root(grouping, n)].scenery;
        is_lone_speck[n] =
            all->items[n].size <= SPECK_AREA && arc_has_color(grouping->named_scenery, all->items[n].color);
        specks[all->items[n].color] += is_lone_speck[n];
    }
    if (specks[arc_commonest_color(specks)] < TEXTURE_SPECKS && !grouping->given.specks) {
        return;
    }
    for (const arc_contact *contact = all->contacts; contact < all->contacts + all->contact_count;
         contact++) {
        is_lone_speck[contact->a] &= is_scenery[contact->b];
        is_lone_speck[contact->b] &= is_scenery[contact->a];
    }
    memset(specks, 0, sizeof specks);
    for (int n = 0; n < all->count; n++) {
        specks[all->items[n].color] += is_lone_speck[n];
        grouping->found.specks |= (unsigned)(specks[all->items[n].color] >= TEXTURE_SPECKS)
                                  << all->items[n].color;
    }
    for (int n = 0; n < all->count; n++) {
        const arc_component *component = &all->items[n];
        if (!component->marked && component->size <= SPECK_AREA &&
            arc_has_color(grouping->found.specks | grouping->given.specks, component->color)) {
            add_to_lump(grouping, lumps, n);
        }
    }
}

static void lump_noise(arc_grouping *grouping, int lumps[ARCREAD_COLORS]) {
    const arc_components *all = &grouping->components;
    int pieces = 0;
    for (int n = 0; n < all->count; n++) {
        pieces += grouping->groups[n].parent == n && !grouping->groups[n].scenery;
    }
    for (int n = 0; pieces > MOST_PIECE_COMPONENTS && n < all->count; n++) {
        if (!all->items[n].marked) {
            add_to_lump(grouping, lumps, n);
        }
    }
}

static void drop_contacts_within_scenery(arc_grouping *grouping) {
    arc_components *all = &grouping->components;
    for (int n = 0; n < all->count; n++) {
        grouping->groups[n].scenery = grouping->groups[arc_group_root(grouping, n)].scenery;
    }
    int kept = 0;
    for (int n = 0; n < all->contact_count; n++) {
        arc_contact contact = all->contacts[n];
        all->contacts[kept] = contact;
        kept += !(grouping->groups[contact.a].scenery & grouping->groups[contact.b].scenery);
    }
    all->contact_count = kept;
}

/* A majority vote, which finds the scenery that has most of a group's outline if one has. */
static void touch_ground(arc_group *group, int ground, int length) {
    group->ground_contact += group->ground == ground ? length : -length;
    if (group->ground_contact < 0) {
        group->ground = ground;
        group->ground_contact = -group->ground_contact;
    }
}

static void find_grounds(arc_grouping *grouping) {
    const arc_components *all = &grouping->components;
    for (int n = 0; n < all->contact_count; n++) {
        int a = arc_group_root(grouping, all->contacts[n].a);
        int b = arc_group_root(grouping, all->contacts[n].b);
        if (grouping->groups[a].scenery != grouping->groups[b].scenery) {
            bool first = grouping->groups[a].scenery;
            touch_ground(&grouping->groups[first ? b : a], first ? a : b, all->contacts[n].length);
        }
    }
}

/* The ground shows through a ring, and goes on behind a piece that blocks a corridor. */
static void join_pocket(arc_grouping *grouping, int pocket, int piece) {
    const arc_group *candidate = &grouping->groups[arc_group_root(grouping, pocket)];
    const arc_group *neighbour = &grouping->groups[arc_group_root(grouping, piece)];
    if (!candidate->scenery && !candidate->apart && !neighbour->scenery && neighbour->ground >= 0 &&
        !grouping->components.items[pocket].marked &&
        grouping->groups[neighbour->ground].colors == candidate->colors) {
        arc_join_groups(grouping, neighbour->ground, pocket);
    }
}

void arc_find_scenery(arc_grouping *grouping) {
    const arc_components *all = &grouping->components;
    for (int n = 0; n < all->count; n++) {
        const arc_component *component = &all->items[n];
        grouping->groups[n] = (arc_group){.parent = n,
                                          .box = component->box,
                                          .size = component->size,
                                          .colors = 1U << component->color,
                                          .ground = -1};
    }
    int lumps[ARCREAD_COLORS];
    memset(lumps, -1, sizeof lumps);
    grouping->found = (arc_backdrop){0};
    arc_find_lights(grouping);
    join_slanting_lines(grouping);
    mark_large(grouping);
    mark_what_runs_on(grouping);
    lump_chequers(grouping, lumps);
    grouping->floors |= (grouping->found.chequers | grouping->given.chequers) & ~grouping->of_pieces;
    lump_textures(grouping, lumps);
    lump_floors(grouping, lumps);
    lump_noise(grouping, lumps);
    drop_contacts_within_scenery(grouping);
    find_grounds(grouping);
    arc_color_set colors = 0;
    for (int n = 0; n < all->count; n++) {
        colors |= grouping->groups[n].scenery ? grouping->groups[n].colors : 0;
    }
    for (int n = 0; n < all->contact_count; n++) {
        int a = all->contacts[n].a;
        int b = all->contacts[n].b;
        if (arc_has_color(colors, all->items[a].color) && !grouping->groups[a].scenery) {
            join_pocket(grouping, a, b);
        }
        if (arc_has_color(colors, all->items[b].color) && !grouping->groups[b].scenery) {
            join_pocket(grouping, b, a);
        }
    }
}

void arc_find_foreground(arc_grouping *grouping, arc_shape *foreground) {
    arc_shape_clear(foreground);
    for (int n = 0; n < grouping->components.count; n++) {
        if (!grouping->groups[arc_group_root(grouping, n)].scenery) {
            arc_add_component(foreground, &grouping->components, n);
        }
    }
}
