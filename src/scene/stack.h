/* The things on the screen, from the lowest to the highest, each with the pixels that others cover. */
#ifndef ARC_SCENE_STACK_H
#define ARC_SCENE_STACK_H

#include "core/limits.h"
#include "scene/kinds.h"

enum {
    ARC_MAX_THINGS = 2048,
    ARC_NO_ID = -1,
    ARC_KEYS = ARCREAD_ACTION_RIGHT + 1 /* a table by action has room for the four arrow keys */
};

/* How a thing has answered the arrow keys. */
typedef struct arc_steering {
    int score;
    arcread_shift moves[ARC_KEYS];
} arc_steering;

/* What stays with a thing for as long as its id does. */
typedef struct arc_identity {
    int id;
    int moves; /* how many it has made */
    int solos; /* how many of them nothing that it touched made with it */
    arc_steering steering;
} arc_identity;

/* What the current step has done to a thing. */
typedef struct arc_fate {
    bool fresh;    /* it was not in the scene before */
    bool replaced; /* it is gone, but a fresh thing has taken its identity */
    bool turned, changed;
    bool accompanied; /* something that it touches has moved alike, or has changed */
    bool
        repainted; /* its pixels are not what they were, perhaps only because more of it has come into view */
    arcread_shift by;
    int part_of; /* see arcread_event */
    arcread_box was_at;
    bool touched;  /* some of the pixels that it showed have changed */
    arc_shape was; /* those pixels, if so */
} arc_fate;

typedef struct arc_thing {
    arc_identity self;
    arcread_role role;
    arc_look look; /* of scenery, only the colours are kept up */
    int entry;     /* of the sheet that names it, or ARC_UNNAMED */
    uint64_t kind; /* the key that things of one name share */
    bool point_is_stale, text_is_stale;
    arcread_scene_object view;
    char name[ARC_KIND_NAME_SIZE];
    arc_fate fate;
    arc_shape shown; /* its box is the sprite's */
    arc_sprite sprite;
    char text[ARC_SCREEN_PIXELS + sizeof(uint64_t)]; /* view.pixels; it is written eight at a time */
} arc_thing;

typedef struct arc_stack {
    int background;
    int next_id;
    bool out_of_memory;
    arc_mask covered; /* by the bands, which lie over everything */
    arc_mask bare;    /* where the background shows */
    arc_mask ground;  /* where the background or scenery shows */
    int count, gone_count, spare_count;
    arc_thing *things[ARC_MAX_THINGS];
    arc_thing *gone[ARC_MAX_THINGS]; /* taken off during the current step */
    arc_thing *spare[ARC_MAX_THINGS];
} arc_stack;

void arc_stack_init(arc_stack *stack);
void arc_stack_release(arc_stack *stack);
/* `to` is newly initialised. False when memory runs out. */
bool arc_stack_copy(arc_stack *to, const arc_stack *from);
/* Forgets what the last step did. */
void arc_stack_begin_step(arc_stack *stack);

/* A fresh thing with these pixels: a piece on top, or scenery at the bottom. NULL if there is no room. */
arc_thing *arc_stack_add(arc_stack *stack, arcread_role role, const arc_shape *pixels,
                         const arc_canvas *colors);
void arc_stack_remove(arc_stack *stack, arc_thing *thing);
void arc_stack_remove_all(arc_stack *stack);
/* Takes off the things that have no pixels left. */
void arc_stack_remove_empty(arc_stack *stack);
void arc_stack_raise(arc_stack *stack, arc_thing *thing);
/* NULL if there is none. */
arc_thing *arc_stack_find(const arc_stack *stack, int id);
/* The same, or else the thing that it has become a part of in this step. */
arc_thing *arc_stack_find_heir(const arc_stack *stack, int id);
arc_thing *arc_stack_thing_at(const arc_stack *stack, int y, int x);

/* The background's included. */
arc_color_set arc_stack_scenery_colors(const arc_stack *stack);

/* Works out what shows within a box, and gives the pixels there in which that is not `canvas`. */
void arc_stack_show(arc_stack *stack, arcread_box box, const arc_canvas *canvas, arc_shape *wrong);

void arc_thing_paint(arc_thing *thing, const arc_shape *pixels, const arc_canvas *colors);
void arc_thing_cut(arc_thing *thing, const arc_shape *pixels);
/* Puts the thing at a place, as the pattern. What shows of it is to be worked out again. */
void arc_thing_place(arc_thing *thing, const arc_pattern *pattern, int y, int x);
/* `part` becomes a part of `whole`, and is taken off. */
void arc_stack_merge(arc_stack *stack, arc_thing *whole, arc_thing *part);

static inline arcread_box arc_thing_box(const arc_thing *thing) {
    return thing->sprite.shape.box;
}

static inline bool arc_is_piece(const arc_thing *thing) {
    return thing->role == ARCREAD_ROLE_PIECE;
}

static inline bool arc_has_moved(const arc_thing *thing) {
    return arc_is_shift(thing->fate.by);
}

#endif
