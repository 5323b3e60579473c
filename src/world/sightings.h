/* Finding known pieces on a screen. */
#ifndef ARC_WORLD_SIGHTINGS_H
#define ARC_WORLD_SIGHTINGS_H

#include "sheet/sheet.h"
#include "world/search.h"

enum {
    ARC_MAX_SIGHTINGS = 512
};

typedef struct arc_sighting_of {
    const arc_template *template;
    arc_place place;
    int matched, hidden; /* pixels */
    int doubted;         /* those hidden that nothing is known to cover */
    int spill;           /* pixels outside it that continue it */
    int order;           /* in which it was found, to settle ties */
    bool outgrown;       /* it is only a part of a piece of any shape */
    bool kept;
} arc_sighting_of;

typedef struct arc_sightings {
    const arc_canvas *canvas;
    const arc_shape *area;       /* the pixels that are being read; all others count as covered */
    const arc_shape *foreground; /* those of them that are not scenery */
    const arc_mask *lights;      /* those that may lie on anything */
    arc_corner_index *corners;   /* of the foreground */

    arc_color_set grounds;           /* colours in which a picture of several may run on into scenery */
    arc_mask covers;                 /* the pixels that may be something lying over a piece */
    int color_sizes[ARCREAD_COLORS]; /* pixels of the foreground */
    int count;
    arc_shape wholes;  /* the sightings that are whole and stand alone, kept or not */
    arc_shape claimed; /* what shows of the sightings that are kept */
    arc_sighting_of items[ARC_MAX_SIGHTINGS];
} arc_sightings;

void arc_begin_sightings(arc_sightings *sightings, const arc_canvas *canvas, const arc_shape *area,
                         const arc_shape *foreground, arc_color_set grounds, arc_corner_index *corners);
/* A quick test, by its commonest colour. That need not stand out if it is a colour of scenery, or just one
 * half. */
static inline bool arc_may_be_there(const arc_sightings *sightings, const arc_template *template) {
    if (arc_has_color(sightings->grounds, template->look.main_color) ||
        2 * template->look.main_size == template->look.size) {
        return (template->look.colors & sightings->corners->colors) != 0;
    }
    return 2 * sightings->color_sizes[template->look.main_color] >= template->look.main_size;
}

/* Adds the places where the template is, whole or partly covered. */
void arc_look_for(arc_sightings *sightings, const arc_template *template);
/* Keeps the best that do not overlap. They are left in the order in which they lie, the highest first. */
void arc_choose_sightings(arc_sightings *sightings);

#endif
