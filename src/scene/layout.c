/* Cuts pixels up into fresh things: known pieces first, and the rest by their looks. */
#include "scene/sightings.h"
#include "scene/step.h"

enum {
    LARGEST_GAP = 2 /* pixels in the background's colour that are a hole rather than a thing */
};

static void sort_out(arc_scene_step *step, const arc_shape *area, const arc_mask *claimed,
                     arc_color_set floors) {
    arc_grouping *grouping = &step->workspace->grouping;
    grouping->background = step->stack->background;
    grouping->floors = floors;
    grouping->attachments = step->kinds->attachments;
    grouping->blends = step->sheet ? step->sheet->blends : NULL;
    arc_label_components(&grouping->components, step->after, area, claimed);
    arc_find_scenery(grouping);
}

static void find_known_pieces(arc_scene_step *step, arc_sightings *sightings) {
    const arc_kinds *kinds = step->kinds;
    for (int n = 0; step->sheet && n < step->sheet->template_count; n++) {
        arc_look_for(sightings, &step->sheet->templates[n]);
    }
    for (int n = 0; n < kinds->sought_count; n++) {
        const arc_template *template = &kinds->templates[kinds->sought[n]];
        if (arc_has_color(sightings->corners->colors, template->look.main_color) &&
            !arc_known_kind(kinds, template->look.kind)->compound) {
            arc_look_for(sightings, template);
        }
    }
    arc_choose_sightings(sightings);
}

/* A piece lies over what is there already, but loses the pixels that nothing higher covers. */
static void add_sighting(arc_scene_step *step, const arc_sighting_of *sighting, const arc_shape *area) {
    arc_sprite sprite;
    arc_shape pixels;
    arc_pattern_place(&sighting->template->pattern, sighting->place.y, sighting->place.x, &sprite);
    arc_shape_select(&pixels, &sprite.shape, &area->mask);
    arc_thing *thing = arc_stack_add(step->stack, ARCREAD_ROLE_PIECE, &pixels, &sprite.colors);
    if (thing) {
        thing->entry = sighting->template->entry;
    }
}

/* Scenery lies beneath everything, so nothing else may keep its pixels. */
static void add_scenery(arc_scene_step *step, const arc_shape *pixels, int color, int older_things) {
    arc_stack *stack = step->stack;
    for (int n = 0; older_things && n < stack->count; n++) {
        if (arc_shape_meets(pixels, &stack->things[n]->sprite.shape.mask)) {
            arc_thing_cut(stack->things[n], pixels);
        }
    }
    if (color != stack->background) {
        (void)arc_stack_add(stack, ARCREAD_ROLE_SCENERY, pixels, step->after);
    }
}

/* Links the components of each group, from its root on. */
static void link_groups(arc_grouping *grouping, int16_t next[ARC_SCREEN_PIXELS]) {
    memset(next, -1, (size_t)grouping->components.count * sizeof *next);
    for (int n = 0; n < grouping->components.count; n++) {
        int root = arc_group_root(grouping, n);
        if (root != n) {
            next[n] = next[root];
            next[root] = (int16_t)n;
        }
    }
}

/* A known piece may have gained a dot, such as the mark of a selection. */
static arc_thing *piece_around(const arc_stack *stack, const arc_shape *dot) {
    for (int n = stack->count - 1; n >= 0 && stack->things[n]->fate.fresh; n--) {
        arc_thing *thing = stack->things[n];
        if (arc_is_piece(thing) && arc_box_holds(arc_thing_box(thing), dot->box) &&
            arc_shape_is_enclosed(dot, &thing->sprite.shape.mask)) {
            return thing;
        }
    }
    return NULL;
}

static void add_groups(arc_scene_step *step, int older_things) {
    arc_grouping *grouping = &step->workspace->grouping;
    const arc_components *components = &grouping->components;
    int16_t next[ARC_SCREEN_PIXELS];
    link_groups(grouping, next);
    for (int root = 0; root < components->count; root++) {
        const arc_group *group = &grouping->groups[root];
        if (group->parent != root || components->items[root].marked) {
            continue;
        }
        arc_shape pixels;
        arc_shape_clear(&pixels);
        for (int n = root; n >= 0; n = next[n]) {
            arc_add_component(&pixels, components, n);
        }
        bool gap = group->size <= LARGEST_GAP && group->colors == 1U << step->stack->background;
        arc_thing *dotted =
            group->size == 1 && !group->scenery && !gap ? piece_around(step->stack, &pixels) : NULL;
        if (group->scenery || gap) {
            add_scenery(step, &pixels, components->items[root].color, older_things);
        } else if (dotted) {
            arc_thing_paint(dotted, &pixels, step->after);
        } else {
            (void)arc_stack_add(step->stack, ARCREAD_ROLE_PIECE, &pixels, step->after);
        }
    }
}

void arc_lay_out(arc_scene_step *step, const arc_shape *area) {
    arc_grouping *grouping = &step->workspace->grouping;
    arc_color_set floors = step->sheet ? step->sheet->floors : 0;
    int older_things = step->stack->count;
    arc_color_set grounds = step->sheet ? step->sheet->grounds : 0;
 arc_color_set also_floors = ((older_things ? arc_stack_scenery_colors(step->stack) : 0) | grounds) & ~floors & ~(1U << step->stack->background);
    arc_shape foreground;
    arc_sightings sightings;
    sightings.count = 0;
    arc_shape_clear(&sightings.claimed);
    sort_out(step, area, &sightings.claimed.mask, floors);
    if ((step->sheet || step->kinds->sought_count) && arc_box_area(area->box) > 1) {
        arc_find_foreground(grouping, &foreground);
        arc_begin_sightings(&sightings, step->after, area, &foreground, &step->workspace->corners);
 sightings.grounds = grounds;
        find_known_pieces(step, &sightings);
    }
    if (sightings.count || also_floors) {
        sort_out(step, area, &sightings.claimed.mask, floors | also_floors);
    }
    arc_group_pieces(grouping);
    for (int n = sightings.count - 1; n >= 0; n--) {
        add_sighting(step, &sightings.items[n], area);
    }
    add_groups(step, older_things);
}
