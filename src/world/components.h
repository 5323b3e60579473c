/* Connected components: the regions of one colour, and which of them touch. */
#ifndef ARC_WORLD_COMPONENTS_H
#define ARC_WORLD_COMPONENTS_H

#include "core/shape.h"

enum {
    ARC_NO_RUN = UINT16_MAX,
    ARC_MAX_CONTACTS = 4 * ARC_SCREEN_PIXELS
};

/* Pixels of one colour side by side, over as many rows as have just those. */
typedef struct arc_run {
    uint8_t y, x, height, width, color;
    bool marked;
    uint16_t component; /* while labelling, an earlier run of the same component */
    uint16_t next;      /* of the same component, or ARC_NO_RUN */
} arc_run;

typedef struct arc_component {
    arcread_box box;
    int size, color;
    bool marked;
    int first_run;
} arc_component;

/* Two components that touch. One pair may have many of these. */
typedef struct arc_contact {
    uint16_t a, b;
    uint16_t length; /* of the shared side in pixels; 0 for two of one colour that meet at a corner */
} arc_contact;

typedef struct arc_components {
    int count, run_count, contact_count;
    arc_component items[ARC_SCREEN_PIXELS]; /* in the reading order of their first pixels */
    arc_run runs[ARC_SCREEN_PIXELS];
    arc_contact contacts[ARC_MAX_CONTACTS];
} arc_components;

/* Labels the pixels of `area`, joined by their sides. Pixels in `marked` never join those that are not. */
void arc_label_components(arc_components *components, const arc_canvas *canvas, const arc_shape *area,
                          const arc_mask *marked);
void arc_add_component(arc_shape *shape, const arc_components *components, int n);
/* How many of its pixels are in `within`. */
int arc_count_component(const arc_components *components, int n, const arc_mask *within);

#endif
