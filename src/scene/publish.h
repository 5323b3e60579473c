/* From a view to the scene that callers see. */
#ifndef ARC_SCENE_PUBLISH_H
#define ARC_SCENE_PUBLISH_H

#include "scene/counters.h"
#include "scene/identity.h"

enum {
    ARC_MAX_SCENE_OBJECTS = ARC_MAX_THINGS + ARCREAD_COLORS + ARC_MAX_BANDS,
    ARC_MAX_EVENTS = 5 * ARC_MAX_SCENE_OBJECTS,
    ARC_MAX_CLICKS = 256,
    ARC_PICTURE_BITS = 8,      /* of a hash, by which a picture or its parts are found again */
    ARC_KEPT_DIGITS = 1 << 16, /* past these, all pictures are written anew */
    ARC_KEPT_PARTS = 27
};

/* The ground of one colour is one object. */
typedef struct arc_scenery {
    int id; /* 0 until the level has shown it */
    int size;
    bool named;
    char name[ARC_KIND_NAME_SIZE];
} arc_scenery;

/* Pictures whose digits are in the text already, at the offset `digits`. */
typedef struct arc_picture {
    uint64_t look; /* arc_look.exact */
    arcread_box box;
    size_t digits;
} arc_picture;

typedef struct arc_ground_picture {
    arc_shape pixels;
    int size;
    size_t digits;
} arc_ground_picture;

typedef struct arc_written {
    arc_picture pictures[1 << ARC_PICTURE_BITS];
    arc_color_set colors;        /* of the grounds that are set */
    arc_color_set ground_colors; /* of `ground`, or none until that is set */
    arc_ground_picture grounds[ARCREAD_COLORS];
    arc_canvas ground;
} arc_written;

/* The parts of a thing that may be clicked, from the corner of what shows of it. */
typedef struct arc_parts {
    uint64_t hash; /* of what shows */
    uint8_t count, ys[ARC_KEPT_PARTS], xs[ARC_KEPT_PARTS];
} arc_parts;

/* A scene, and the memory that it points to. Only what comes before `scene` lasts from step to step. */
typedef struct arc_published {
    arc_scenery scenery[ARCREAD_COLORS];
    int region_count;
    arcread_cell regions[ARC_GROUND_CLICKS]; /* a pixel of each of the ground's largest */
    arcread_scene scene;
    arcread_buffer text;
    arc_written written;
    arc_parts parts[1 << ARC_PICTURE_BITS];
    arcread_world *world;
    arcread_band bands[ARC_MAX_BANDS];
    arcread_counter counters[ARC_MAX_COUNTERS];
    arcread_click clicks[ARC_MAX_CLICKS];
    arcread_transient transients[ARC_MAX_TRANSIENTS];
    arcread_scene_object objects[ARC_MAX_SCENE_OBJECTS];
    const arcread_scene_object *list[ARC_MAX_SCENE_OBJECTS];
    size_t digits[ARC_MAX_SCENE_OBJECTS];
    int world_ids[ARC_MAX_SCENE_OBJECTS];
    arcread_event events[ARC_MAX_EVENTS];
    arcread_event missing[ARC_MAX_THINGS];
} arc_published;

/* publish.c: sets the scene's background, objects and bands, and the view's `scenery`. False when memory runs
 * out. */
bool arc_publish_objects(arc_published *out, arc_view *view, const arc_sheet *sheet, arc_bands *bands,
                         arc_ids *ids);
/* Turns the parse of the view's screen into the view's own layout, and gives its world. False likewise. */
bool arc_publish_world(arc_published *out, const arc_view *view, const arc_sheet *sheet, arc_layout *layout);
/* The pixel that is nearest to the middle row, and in that row nearest to the middle; -1, -1 if there is
 * none. */
arcread_cell arc_middle_pixel(const arc_shape *pixels);

/* events.c: after the objects, lists the events, and leaves in each thing's fate only what has been told. */
void arc_publish_events(arc_published *out, arc_step *step);

/* clicks.c */
void arc_publish_clicks(arc_published *out, const arc_step *step);
/* What lies under a click. All 0 for a band. */
typedef struct arc_click_target {
    uint64_t kind;
    uint64_t place; /* a number for where that thing is; 0 for the ground */
    int id, color;
} arc_click_target;

arc_click_target arc_find_click_target(const arc_view *view, arcread_action click);
/* Notes what the click did, in the view that followed it. */
void arc_note_click(arc_view *view, arc_kinds *kinds, arc_click_target target, bool worked);

#endif
