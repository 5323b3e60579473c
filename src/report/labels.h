/* Outlines objects on an image and labels them, so that no label lies on another. */
#ifndef ARC_REPORT_LABELS_H
#define ARC_REPORT_LABELS_H

#include <arcread/scene.h>

#include "report/image.h"

enum {
    ARC_LABEL_SIZE = 40,
    ARC_MOST_OUTLINES = 512, /* of a scene; more would be a blur */
    ARC_MOST_NAMES = 48,
    ARC_PAPER = 0x20242A, /* around a picture */
    ARC_ALARM = 0xFF2D55,
    ARC_ALARM_EDGE = 0xFFFFFF
};

typedef struct arc_label {
    char text[ARC_LABEL_SIZE]; /* "" for an outline alone */
    arcread_box object;
    bool ground;     /* it is not marked, but tags avoid it */
    arcread_box tag; /* where the text goes; all 0 if there is no room, or a neighbour's text serves */
} arc_label;

/* The box that a line of text takes up, padding included, at the image's origin. */
arcread_box arc_tag_size(const char *text, int scale);
void arc_draw_tag(arc_image *image, arcread_box tag, const char *text, int scale, int32_t color);

/* Labels for a scene's pieces and bands, in the screen's pixels; one of each kind is named. Returns how many.
 */
size_t arc_label_scene(const arcread_scene *scene, arc_label labels[ARC_MOST_OUTLINES]);
/* Finds each tag a place inside `area`, near its object and off the others. */
void arc_place_labels(arc_label *labels, size_t count, arcread_box area, int scale);
void arc_draw_labels(arc_image *image, const arc_label *labels, size_t count, int scale);

#endif
