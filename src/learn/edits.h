/* An edit is what a step does to one part of the screen: the pixels in a box that differ between two
 * screens. Laid somewhere else, it is a guess that the same will happen there. */
#ifndef ARC_LEARN_EDITS_H
#define ARC_LEARN_EDITS_H

#include "learn/board.h"

enum {
    ARC_MOST_EDITS = 16, /* in one step; the last takes all that is left */
    ARC_EDIT_REACH = 3   /* pixels; changes that are no further apart are one edit */
};

typedef struct arc_edit {
    const arc_canvas *before, *after;
    arcread_box seen; /* on those two */
    arcread_box box;  /* where it is laid */
    uint32_t look;    /* a hash, which is the same wherever it lies */
} arc_edit;

/* A screen as edits see it, with nothing in the bands. */
void arc_canvas_without(const arc_mask *bands, const arcread_grid *screen, arc_canvas *canvas);
/* Cuts the difference into boxes that lie apart, and returns how many. */
int arc_cut_edits(const arc_canvas *before, const arc_canvas *after, arc_edit edits[ARC_MOST_EDITS]);
arc_edit arc_reversed_edit(arc_edit edit);
/* Turns an edit clockwise into its box, which is already turned. False unless it then fits the
 * screen. The edit comes to refer to `screen` and to `after`. */
bool arc_turn_edit(arc_edit *edit, int quarters, const arc_canvas *screen, arc_canvas *after);

/* Whether the pixels that it changes are on the screen, in the colours that it changes them from. */
bool arc_edit_fits(const arc_edit *edit, const arc_canvas *screen);
/* Whether any of those pixels differs between two screens. */
bool arc_edit_is_stirred(const arc_edit *edit, const arc_canvas *a, const arc_canvas *b);
void arc_apply_edit(const arc_edit *edit, arc_canvas *screen);

/* The rim of an edit is the pixels that touch those that it changes. */
typedef struct arc_surroundings {
    uint32_t rim_look, wide_look; /* hashes of the rim, and of a wider frame around the box */
    int size, rim;                /* in pixels */
    int unlike;                   /* pixels of the rim that are not as where the edit was seen */
} arc_surroundings;

arc_surroundings arc_surroundings_of(const arc_edit *edit, const arc_canvas *screen);

static inline bool arc_edits_equal(const arc_edit *a, const arc_edit *b) {
    return a->look == b->look && a->box.y == b->box.y && a->box.x == b->box.x;
}

/* The pixels that it changes in a row of the screens that it was seen on. */
static inline uint64_t arc_edited_in(const arc_edit *edit, int y) {
    return arc_row_differences(edit->before, edit->after, y) & arc_span(edit->seen.x, edit->seen.width);
}

/* Where a pixel, counted from the corner of a box, lies once that is turned clockwise. */
static inline arcread_cell arc_turned_cell(arcread_cell at, arcread_box box, int quarters) {
    int up = box.height - 1 - at.row;
    int left = box.width - 1 - at.col;
    return quarters == 1   ? (arcread_cell){at.col, up}
           : quarters == 2 ? (arcread_cell){up, left}
                           : (arcread_cell){left, at.row};
}

#endif
