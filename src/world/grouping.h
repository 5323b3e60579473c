/* Sorting components into scenery and pieces by their looks alone, before any motion has been seen. */
#ifndef ARC_WORLD_GROUPING_H
#define ARC_WORLD_GROUPING_H

#include "world/components.h"
#include "world/lattice.h"

/* Components that are taken for one thing. Entry n belongs to component n; the figures hold at a root. */
typedef struct arc_group {
    int parent; /* itself for a root */
    arcread_box box;
    int size;
    arc_color_set colors;
    bool scenery;
    bool apart;         /* a light that is no scenery, whatever its colour and length */
    bool blocks, light; /* see world/blocks.h */
    int ground;         /* the scenery that it touches most, or -1 */
    int ground_contact;
} arc_group;

/* The colours that only a whole screen shows to be scenery. */
typedef struct arc_backdrop {
    arc_color_set areas, specks, chequers;
} arc_backdrop;

typedef struct arc_grouping {
    arc_components components;
    arc_group groups[ARC_SCREEN_PIXELS];
    int background;
    arc_cell_lattice lattice;
    arc_shape lights;
    arc_backdrop found;
    arc_backdrop given;          /* where only a window is read, what the whole screen showed, */
    const arc_mask *exits;       /* and the pixels at which regions leave the window; otherwise NULL */
    arc_color_set figures;       /* colours that are known to be those of pieces */
    arc_color_set of_pieces;     /* all the colours of known pieces */
    arc_color_set floors;        /* colours that are known to be scenery wherever they lie */
    arc_color_set grain;         /* those of them that are drawn thinly all over the ground */
    arc_color_set named_scenery; /* the colours that being long, or speckled, is enough to make scenery */
    const uint16_t
        *blends; /* by colour, those that make one piece with it wherever they touch; may be NULL */
} arc_grouping;

/* Makes a group of each component, and marks those that are scenery. Marked components are left alone. */
void arc_find_scenery(arc_grouping *grouping);
/* Makes scenery of the unmarked components in the colours of `floors`, when those have been added to. */
void arc_add_floors(arc_grouping *grouping);
/* After that, the pixels that are no scenery. */
void arc_find_foreground(arc_grouping *grouping, arc_shape *foreground);
/* After that, joins the other components that look like parts of one piece. */
void arc_group_pieces(arc_grouping *grouping);

static inline int arc_group_root(arc_grouping *grouping, int n) {
    arc_group *groups = grouping->groups;
    while (groups[n].parent != n) {
        n = groups[n].parent = groups[groups[n].parent].parent;
    }
    return n;
}
/* The group of `b` becomes a part of the group of `a`. */
void arc_join_groups(arc_grouping *grouping, int a, int b);

#endif
