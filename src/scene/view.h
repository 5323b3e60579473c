/* A view: one screen as the tracker knows it. It is a layout whose pieces have identities and a past. */
#ifndef ARC_SCENE_VIEW_H
#define ARC_SCENE_VIEW_H

#include "scene/thresholds.h"
#include "world/layout.h"
#include "world/search.h"

enum {
    ARC_MAX_THINGS = 1024, /* the pixels of any more are left to the ground */
    ARC_VIEW_ROWS = 16384,
    ARC_NO_ID = -1,
    ARC_KEYS = ARCREAD_ACTION_RIGHT + 1 /* a table by action has room for the four arrow keys */
};

/* How a thing has answered the arrow keys. */
typedef struct arc_steering {
    int score;
    int waywardness; /* it rises with each move that is not the key's way, and sinks with the others */
    bool strays;     /* it has moved unasked, or against a key */
    arcread_shift moves[ARC_KEYS];
} arc_steering;

/* The colours of the pixels that have been clicked, and of those where that changed something. */
typedef struct arc_click_record {
    arc_color_set tried, worked;
} arc_click_record;

/* What stays with a thing for as long as its id does. */
typedef struct arc_identity {
    int id;
    int moves; /* how many it has made */
    int pace;  /* the length of the last */
    int solos; /* how many of them nothing that it touched made with it */
    int dives; /* how many of the last have ended out of sight */
    arc_steering steering;
    arc_click_record clicks;
} arc_identity;

/* What the last step did to a thing. */
typedef struct arc_fate {
    const struct arc_thing *was; /* itself in the view before; NULL for a new thing */
    int part_of;                 /* the id of the thing that it has split from, or ARC_NO_ID */
    arcread_shift by;
    bool turned, changed;
    bool appeared;
} arc_fate;

typedef struct arc_thing {
    arc_identity self;
    arc_pattern pattern; /* all of it, covered or not. It has no rows once the thing is discarded, and no
                            anchors until it is looked for */
    arc_place place;
    arc_look look;
    int entry;                     /* of the sheet, or ARC_UNNAMED */
    bool given;                    /* that entry was in the sheet before the tracker learnt anything */
    bool untouched;                /* this step has left it as it was, so what shows agrees with the screen */
    bool disputed;                 /* the last parse that read it cut it otherwise */
    uint64_t kind;                 /* equal for things of one name */
    char name[ARC_KIND_NAME_SIZE]; /* "" from a change of its picture until it is named again */
    arc_fate fate;
    arcread_cell point; /* near the middle of what shows, once it is published */
    arc_shape shown;
} arc_thing;

typedef struct arc_view {
    arc_canvas screen;
    arc_canvas ground; /* beneath the things too */
    arc_mask seen;     /* where the ground has shown, and so is no guess */
    arc_mask banded;   /* the bands, which lie over everything */
    arc_mask bare;     /* where the ground shows */
    arc_mask buried;   /* where it lies over things, as fog or a flood does */
    int background;
    arc_color_set scenery; /* the colours of ground that are objects of its scene */
    int count, used, row_count;
    arc_thing *things[ARC_MAX_THINGS]; /* the highest first */
    arc_thing store[ARC_MAX_THINGS];
    arc_pattern_row rows[ARC_VIEW_ROWS];
} arc_view;

/* Things that are added on the way are visited too. */
#define ARC_EACH_THING(thing, view)                                                                          \
    for (arc_thing *const *at_##thing = (view)->things, *(thing) = NULL;                                     \
         at_##thing < (view)->things + (view)->count && ((thing) = *at_##thing); at_##thing++)

/* Gives `to` the screen and ground of `from`, and no things. */
void arc_view_begin(arc_view *to, const arc_view *from);
/* The layout's pieces, as things that have no identity yet. */
void arc_view_of_layout(arc_view *view, const arc_layout *layout, const arc_mask *banded);
/* Takes the pixels of newly learnt bands from the things. */
void arc_view_set_bands(arc_view *view, const arc_mask *banded);
void arc_view_copy(arc_view *to, const arc_view *from);
/* Adds a copy of a thing beneath the others. NULL if there is no room. */
arc_thing *arc_view_add(arc_view *view, const arc_thing *like);
/* Adds a new thing that is these pixels of the screen. NULL if there is no room. */
arc_thing *arc_view_add_pixels(arc_view *view, const arc_shape *pixels);
/* Orders the things so that they draw the screen, and works out what shows of each. Pixels of theirs that
 * cannot be right are cut off, and what no thing draws is left to the ground. */
void arc_view_stack(arc_view *view);
/* NULL if there is none. */
arc_thing *arc_view_find(const arc_view *view, int id);
/* The view's thing that has the same picture at the same place, or NULL. */
arc_thing *arc_find_same(const arc_view *view, const arc_thing *like);
arc_thing *arc_view_thing_at(const arc_view *view, int y, int x);

/* Gives the thing this picture and place. It is discarded if the sprite is empty, or there is no room. */
void arc_thing_redraw(arc_view *view, arc_thing *thing, const arc_sprite *sprite);
/* These pixels of the screen become the thing's. */
void arc_thing_extend(arc_view *view, arc_thing *thing, const arc_shape *pixels);
/* Its pixels that are on the screen. */
void arc_thing_outline(const arc_thing *thing, arc_shape *outline);

static inline void arc_thing_discard(arc_thing *thing) {
    thing->pattern.height = 0;
    arc_shape_clear(&thing->shown);
}

static inline bool arc_is_discarded(const arc_thing *thing) {
    return thing->pattern.height == 0;
}

/* It may reach off the screen. */
static inline arcread_box arc_thing_box(const arc_thing *thing) {
    return arc_pattern_box(&thing->pattern, thing->place.y, thing->place.x);
}

/* Its pixels in row `y` of the screen, which must be within its box. */
static inline uint64_t arc_thing_row(const arc_thing *thing, int y) {
    return arc_shifted(thing->pattern.rows[y - thing->place.y].mask, thing->place.x);
}

static inline bool arc_shows_in(const arc_thing *thing, const arc_shape *pixels) {
    return arc_boxes_overlap(thing->shown.box, pixels->box) && arc_shape_meets(&thing->shown, &pixels->mask);
}

static inline bool arc_look_the_same(const arc_thing *a, const arc_thing *b) {
    return a->look.exact == b->look.exact && a->look.colors == b->look.colors && a->look.size == b->look.size;
}

static inline bool arc_are_the_same(const arc_thing *a, const arc_thing *b) {
    return a->place.y == b->place.y && a->place.x == b->place.x && arc_look_the_same(a, b);
}

static inline bool arc_shows_wholly(const arc_thing *thing) {
    return arc_shape_size(&thing->shown) == thing->look.size;
}

static inline bool arc_has_moved(const arc_thing *thing) {
    return arc_is_shift(thing->fate.by);
}

/* Mostly air within its box, as a line drawing is. */
static inline bool arc_is_sparse(const arc_thing *thing) {
    return 2 * thing->look.size < arc_box_area(arc_thing_box(thing));
}

/* Whether more than one part in `share` of its box is air. */
static inline bool arc_has_air(const arc_thing *thing, int share) {
    int area = arc_box_area(arc_thing_box(thing));
    return share * (area - thing->look.size) > area;
}

static inline bool arc_is_solid(const arc_thing *thing) {
    return thing->look.size == arc_box_area(arc_thing_box(thing)) &&
           arc_box_thickness(arc_thing_box(thing)) > 1;
}

/* A square, with or without its corners: the commonest shape of a whole piece. */
static inline bool arc_is_squarish(const arc_thing *thing) {
    int side = thing->pattern.width;
    return thing->pattern.height == side && side >= ARC_LEAST_SQUARE &&
           !arc_has_air(thing, ARC_CORNERS_SHARE);
}

#endif
