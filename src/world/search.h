/* Finding a pattern on a screen, partly covered too. The pattern's corners vote for the places that would
 * put them on like corners of the screen, and the places with enough votes are compared pixel by pixel. */
#ifndef ARC_WORLD_SEARCH_H
#define ARC_WORLD_SEARCH_H

#include "core/pattern.h"

enum {
    ARC_CORNERS_PER_CLASS = 240, /* more are a texture, and are passed over */
    ARC_MAX_PLACES = 128,
    ARC_VOTE_SIDE = 2 * ARCREAD_SIDE
};

typedef struct arc_place {
    int y, x; /* of a pattern's top left pixel, which may be off the screen */
} arc_place;

/* The corners of some part of a screen. */
typedef struct arc_corner_index {
    arc_color_set colors;
    uint8_t counts[ARC_CORNER_CLASSES];
    uint16_t corners[ARC_CORNER_CLASSES][ARC_CORNERS_PER_CLASS]; /* y * ARC_VOTE_SIDE + x */
    int highest; /* of the votes; UINT8_MAX if they are not set yet */
    uint8_t votes[ARC_VOTE_SIDE * ARC_VOTE_SIDE];
} arc_corner_index;

void arc_index_corners(arc_corner_index *index, const arc_shape *area, const arc_canvas *canvas);
/* The places that have `least_votes`, and half the votes of the best. Returns how many there are. */
int arc_propose_places(arc_corner_index *index, const arc_pattern *pattern, int least_votes,
                       arc_place places[ARC_MAX_PLACES]);

/* The same for a pattern that is mostly in view, and quicker: only a few of its rarest corners vote, and
 * those with a colour in `shunned` only for want of others. */
int arc_propose_few_places(arc_corner_index *index, const arc_pattern *pattern, arc_color_set shunned,
                           arc_place places[ARC_MAX_PLACES]);

/* The pixels where the pattern, at that place, agrees with the screen. */
void arc_matching_pixels(const arc_pattern *pattern, arc_place place, const arc_canvas *canvas,
                         arc_shape *matching);
/* Adds all its pixels at that place that are on the screen. */
void arc_add_outline(arc_shape *shape, const arc_pattern *pattern, arc_place place);
/* Whether all of it is on the screen and agrees. */
bool arc_matches_wholly(const arc_pattern *pattern, arc_place place, const arc_canvas *canvas);
/* The pixels outside the shape that continue one of its pixels in the same colour. A thing that is found
 * with many of these may be only a part of a larger one. */
void arc_spill(const arc_shape *shape, const arc_canvas *canvas, arc_shape *spill);

/* How many pixels of `within` are such a spill of the pixels where the pattern agrees with the screen. */
int arc_count_spill(const arc_pattern *pattern, arc_place place, const arc_canvas *canvas,
                    const arc_mask *within);

#endif
