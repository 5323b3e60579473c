/* Learning a palette: of the places where the screen may be, one shows each colour of the grid as one shade.
 */
#include <stdio.h>
#include <stdlib.h>

#include "core/canvas.h"
#include "screen/candidates.h"
#include "screen/cells.h"
#include "screen/palette_text.h"

enum {
    MAX_PLACES = 256,
    LEVELS = 256
};

/* Room for a badge or a cursor, but not for another screen's grid. */
static const float min_agreement = 0.9F;

typedef struct learner {
    const arcread_grid *grid;
    int32_t best[ARCREAD_COLORS];
    float best_agreement;
    arc_edges edges;
    arc_candidates candidates;
    arc_cells cells;
} learner;

static int color_of_cell(const learner *l, int cell) {
    return l->grid->pixels[cell / ARCREAD_SIDE][cell % ARCREAD_SIDE];
}

/* Channel by channel, over the cells that have that colour in the grid. */
static int32_t median_rgb(const learner *l, int color) {
    int32_t rgb = 0;
    for (int shift = 16; shift >= 0; shift -= 8) {
        int histogram[LEVELS] = {0};
        int count = 0;
        for (int i = 0; i < ARC_CELLS; i++) {
            int counts = color_of_cell(l, i) == color && !l->cells.hidden[i];
            histogram[l->cells.rgb[i] >> shift & (LEVELS - 1)] += counts;
            count += counts;
        }
        if (count == 0) {
            return ARCREAD_RGB_UNKNOWN;
        }
        rgb |= arc_histogram_level(histogram, (count + 1) / 2) << shift;
    }
    return rgb;
}

/* The share of cells that show their colour's shade. Only those that differ from the cell before or above
 * them count, since the backgrounds of two different screens agree as well. */
static float agreement(const learner *l, const int32_t rgb[ARCREAD_COLORS]) {
    int counted = 0;
    int agreeing = 0;
    for (int i = 0; i < ARC_CELLS; i++) {
        int color = color_of_cell(l, i);
        bool agrees = !l->cells.hidden[i] &&
                      arc_distance(arc_shade_of(l->cells.rgb[i]), arc_shade_of(rgb[color])) <= ARC_SAME_COLOR;
        if (!agrees || i < ARCREAD_SIDE || color != color_of_cell(l, i - 1) ||
            color != color_of_cell(l, i - ARCREAD_SIDE)) {
            counted++;
            agreeing += agrees;
        }
    }
    return (float)agreeing / counted;
}

static void try_place(learner *l, const arcread_picture *picture, arc_area area) {
    arc_sample_cells(&l->cells, picture, &l->edges, &area);
    arcread_palette palette;
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        palette.rgb[color] = median_rgb(l, color);
    }
    /* A blank area agrees with any grid, but gives all colours one shade. */
    float found = arc_palette_check(&palette, "", NULL) == ARCREAD_OK ? agreement(l, palette.rgb) : 0;
    if (found > l->best_agreement) {
        l->best_agreement = found;
        memcpy(l->best, palette.rgb, sizeof l->best);
    }
}

static arcread_code learn(learner *l, const arcread_picture *picture, const arcread_box *box,
                          arcread_error *error) {
    ARC_TRY(arc_find_edges(&l->edges, picture, false, error));
    try_place(l, picture, box ? arc_area_of_box(*box) : arc_whole_picture(picture));
    if (!box && l->best_agreement < 1) {
        ARC_TRY(arc_propose_candidates(&l->candidates, &l->edges, ARC_MAX_SIDES, true, error));
        const arc_candidate *places = (const arc_candidate *)l->candidates.list.data;
        size_t count = l->candidates.list.size / sizeof *places;
        for (size_t i = 0; i < count && i < MAX_PLACES && l->best_agreement < 1; i++) {
            try_place(l, picture, places[i].area);
        }
    }
    if (l->best_agreement < min_agreement) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT,
                        "the picture does not show that grid%s, or draws two of its colours alike",
                        box ? " in that box" : "");
    }
    return ARCREAD_OK;
}

arcread_code arcread_palette_learn(const arcread_picture *picture, const arcread_box *box,
                                   const arcread_grid *grid, const char *name, arcread_palette *palette,
                                   arcread_error *error) {
    ARC_TRY(arc_check_picture(picture, box, error));
    arc_canvas canvas;
    if (!arc_canvas_from_grid(&canvas, grid)) {
        return arc_fail(error, ARCREAD_ERROR_USAGE, "the grid has a value that is no colour from 0 to 15");
    }
    learner *l = calloc(1, sizeof *l);
    if (!l) {
        return arc_out_of_memory(error);
    }
    l->grid = grid;
    arcread_code code = learn(l, picture, box, error);
    if (code == ARCREAD_OK) {
        (void)snprintf(palette->name, sizeof palette->name, "%s", name);
        memcpy(palette->rgb, l->best, sizeof palette->rgb);
    }
    arc_edges_release(&l->edges);
    arc_candidates_release(&l->candidates);
    free(l);
    return code;
}
