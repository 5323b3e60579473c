/* The straight edges of a picture, upright and level. A screen's cells are found from these. */
#ifndef ARC_SCREEN_EDGES_H
#define ARC_SCREEN_EDGES_H

#include "core/buffer.h"
#include "screen/area.h"

enum {
    ARC_EDGE_BATCH = 64,
    ARC_MAX_EDGES = 1 << 18 /* of each axis; any more are left out */
};

/* An edge of the X axis is upright: it lies `at` some x, and its `reach` is in y. */
typedef struct arc_edge {
    float at;
    arc_extent reach;
    float step;    /* how much it parts two colours, from 0 to 1, on average along its reach */
    float stroke;  /* how much it is one side of a thin line with the same colour on both sides, likewise */
    float middle;  /* of that thin line */
    bool unbroken; /* every scan line along its reach shows it; the foot of a line of text has gaps */
    bool bounding; /* the border of the picture itself */
} arc_edge;

/* All zero is empty. The memory is reused from picture to picture. */
typedef struct arc_edges {
    arcread_buffer lists[ARC_AXES]; /* of arc_edge, sorted by `at` */
    arcread_buffer tracks, crossings, columns;
    bool skimmed; /* the picture is a page full of text, and was scanned at a wider spacing than usual */
} arc_edges;

typedef struct arc_edge_range {
    const arc_edge *begin, *end;
} arc_edge_range;

arcread_code arc_find_edges(arc_edges *edges, const arcread_picture *picture, bool may_skim,
                            arcread_error *error);
void arc_edges_release(arc_edges *edges);

/* The edges of an axis that lie at `within`. */
arc_edge_range arc_edges_at(const arc_edges *edges, int axis, arc_extent within);
/* A bit for each of the next 64 edges of a range that runs through `strip`. On a page of text that is a
 * random few, so testing them one by one would mostly cost mispredicted branches. */
static inline uint64_t arc_edges_through(const arc_edge *first, const arc_edge *end, arc_extent strip) {
    uint64_t through = 0;
    for (ptrdiff_t i = (end - first < ARC_EDGE_BATCH ? end - first : ARC_EDGE_BATCH) - 1; i >= 0; i--) {
        through = through << 1 | ((first[i].reach.from < strip.to) & (first[i].reach.to > strip.from));
    }
    return through;
}

/* Drops the edges that lie inside an area, and perhaps those of its sides, which a neighbour may share. */
void arc_edges_drop_inside(arc_edges *edges, const arc_area *area, bool sides_too);

#endif
