/* Regions, and the hash of a screen. */
#include "scene/segments.h"

#include "scene/segments_hash.h"

static inline uint64_t row_share(const arc_canvas *canvas, int y, uint64_t kept) {
    const arc_mask *plane = canvas->plane;
    return arc_hash_share(plane[0].row[y] & kept, plane[1].row[y] & kept, y) +
           3 * arc_hash_share(plane[2].row[y] & kept, plane[3].row[y] & kept, y);
}

/* A band has few rows, so it is quicker to correct their shares than to mask every row. */
uint64_t arc_canvas_hash(const arc_canvas *canvas, arcread_box leave_out) {
    uint64_t hash = 0;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        hash += row_share(canvas, y, UINT64_MAX);
    }
    for (uint64_t rows = arc_span(leave_out.y, leave_out.height); rows; rows &= rows - 1) {
        int y = __builtin_ctzll(rows);
        hash +=
            row_share(canvas, y, ~arc_span(leave_out.x, leave_out.width)) - row_share(canvas, y, UINT64_MAX);
    }
    return hash;
}

void arc_label_regions(arc_components *regions, const arc_canvas *canvas) {
    arc_shape screen = {0};
    arc_shape_add_box(&screen, ARC_WHOLE_SCREEN);
    arc_label_components(regions, canvas, &screen, &(arc_mask){0});
}

uint64_t arc_region_hash(const arc_components *regions, int n) {
    arc_shape pixels = {0};
    arc_add_component(&pixels, regions, n);
    uint64_t hash = 0;
    ARC_EACH_ROW(y, pixels.box) {
        hash += arc_hash_share(pixels.mask.row[y] >> pixels.box.x, 0, y - pixels.box.y);
    }
    return hash;
}
