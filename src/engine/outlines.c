/* Counting equal pixels is not enough, since two games may share a background. An edge is a pair of
 * neighbouring pixels in different colours, and edges agree only where the pieces really are. */
#include "engine/outlines.h"

/* The least product of precision (the share of the drawn edges that the screen has) and recall (the share of
 * the screen's edges that were drawn). Other games stay below it however they are recoloured. A screen with
 * 300 stray pixels or a blot over a fifth of it is nearly always above. */
static const double least_agreement = 0.125;

typedef struct edge_counts {
    int drawn, seen, shared;
} edge_counts;

/* The pixels of row `y` whose colour is not that of the pixel `dy` below and `dx` to the right. */
static uint64_t edges(const arc_canvas *canvas, int y, int dy, int dx) {
    uint64_t found = 0;
    for (const arc_mask *plane = canvas->plane; plane < canvas->plane + ARC_PLANES; plane++) {
        found |= plane->row[y] ^ plane->row[y + dy] >> dx;
    }
    return found;
}

bool arc_outlines_agree(const arc_canvas *drawn, const arc_canvas *screen, const arc_mask *covered,
                        arcread_box band) {
    arc_mask wrong;
    uint64_t counted[ARCREAD_SIDE];
    arc_canvas_differences(drawn, screen, &wrong);
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        const bool in_band = y >= band.y && y < band.y + band.height;
        counted[y] = ~((covered ? covered->row[y] : 0) | (in_band ? arc_span(band.x, band.width) : 0));
    }
    edge_counts count = {0};
    for (int dy = 0, dx = 1; dy <= 1; dy++, dx--) {
        for (int y = 0; y + dy < ARCREAD_SIDE; y++) {
            const uint64_t pairs = counted[y] & counted[y + dy] >> dx;
            const uint64_t ours = edges(drawn, y, dy, dx) & pairs;
            count.drawn += __builtin_popcountll(ours);
            count.seen += __builtin_popcountll(edges(screen, y, dy, dx) & pairs);
            count.shared += __builtin_popcountll(ours & ~(wrong.row[y] | wrong.row[y + dy] >> dx));
        }
    }
    return count.shared > 0 && count.shared * count.shared >= least_agreement * count.drawn * count.seen;
}
