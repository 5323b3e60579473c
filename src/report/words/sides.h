/* The screens on both sides of a step, pixel by pixel: the evidence that a tracker's events are held against.
 */
#ifndef ARC_REPORT_WORDS_SIDES_H
#define ARC_REPORT_WORDS_SIDES_H

#include <arcread/scene.h>

enum {
    ARC_NO_PIECE = -1
};

typedef struct arc_side {
    int top[ARCREAD_SIDE][ARCREAD_SIDE]; /* the id of the piece that shows, or ARC_NO_PIECE */
    arcread_grid colors;                 /* the background's in a band */
} arc_side;

typedef struct arc_sides {
    arc_side before, after;
    /* At each pixel of a patch that has changed, and is mostly ground on both sides, that patch's box. */
    arcread_box sweeps[ARCREAD_SIDE][ARCREAD_SIDE];
} arc_sides;

/* The pixels where a piece that has not moved shows, on either side. */
typedef struct arc_pixel_counts {
    int before, after;
    int changed;    /* in colour */
    int own;        /* those of them that no other piece's coming or going accounts for */
    int reassigned; /* the same in colour, yet the piece's on one side only */
} arc_pixel_counts;

void arc_compare_sides(const arcread_scene *before, const arcread_scene *after, arc_sides *sides);
arc_pixel_counts arc_count_pixels_of(const arc_sides *sides, int id, arcread_box area);
/* Whether the ground changes at the area and well beyond it, as when fog lifts or a flood rises. */
bool arc_is_swept(const arc_sides *sides, arcread_box area);
/* Whether the pixels that `whole` has and `part` lacks may be out of view: other pieces lie over most of
 * them, or it reaches the screen's edge. `part` is NULL where nothing of it is left. */
bool arc_may_hide_rest(const arc_side *side, const arcread_scene_object *whole,
                       const arcread_scene_object *part);

#endif
