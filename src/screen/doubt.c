#include "screen/doubt.h"

/* Pixels a cell. JPEG keeps hue at half size, so the hue of a smaller cell is mixed with its neighbours'. */
static const float min_unmixed_pitch = 4;
/* Pixels a cell. A smaller one can lose its hue altogether, and then look much like one of the greys. */
static const float min_trusted_pitch = 3;
/* A shade with less hue than this is a grey. Video keeps greys only to within rounding. */
static const float min_hue = 1.5F;

static bool has_hue(arc_shade shade) {
    return hypotf(shade.of[ARC_BLUENESS], shade.of[ARC_REDNESS]) >= min_hue;
}

static bool palette_has_hue(const arc_swatch *swatch) {
    bool any = false;
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        any |= has_hue(arc_swatch_shade(swatch, color));
    }
    return any;
}

static bool is_blank(const arcread_grid *grid) {
    return memcmp(grid, (const uint8_t *)grid + 1, sizeof *grid - 1) == 0;
}

/* Most colours lose their hue to become nearly one of the palette's greys; yellow misses by one level. So a
 * screen without any hue is believed only if it is blank, or has exactly those greys. */
static bool is_greyscale(const arc_matcher *m, const arc_match *match) {
    for (const struct arc_shade_use *use = m->shades; use < m->shades + m->shade_count; use++) {
        if (use->cells && has_hue(arc_shade_of(use->rgb))) {
            return false;
        }
    }
    return match->error > 0 && !is_blank(&match->screen.grid) && palette_has_hue(&m->swatches[match->swatch]);
}

/* Keeps the commonest of the colours that the palette lacks, and one value for those that look alike. */
static void name_unknown_colors(const arc_matcher *m, const uint8_t *causes, arc_match *match) {
    float alike = arc_matcher_is_flat(m) ? 0 : ARC_SAME_COLOR;
    for (match->unknown_count = 0; match->unknown_count < ARC_NAMED_COLORS;) {
        const struct arc_shade_use *commonest = NULL;
        for (const struct arc_shade_use *use = m->shades; use < m->shades + m->shade_count; use++) {
            bool is_new = causes[use - m->shades] == ARCREAD_DOUBT_COLORS &&
                          use->cells > (commonest ? commonest->cells : 0);
            for (int i = 0; is_new && i < match->unknown_count; i++) {
                is_new = arc_distance(arc_shade_of(use->rgb), arc_shade_of(match->unknown[i])) > alike;
            }
            commonest = is_new ? use : commonest;
        }
        if (!commonest) {
            return;
        }
        match->unknown[match->unknown_count++] = commonest->rgb;
    }
}

/* The arcread_doubt that a cell of this colour is under, or 0. */
static uint8_t doubt_shade(const arc_matcher *m, const arc_match *match, arc_shade shade, float pitch) {
    const arc_swatch *swatch = &m->swatches[match->swatch];
    arc_nearest nearest = arc_nearest_color(swatch, shade, -1);
    if (nearest.distance <= (match->greyscale ? 0 : ARC_CLOSE)) {
        return 0;
    }
    if (match->flat || match->greyscale || match->fit == ARC_FITS_NOT ||
        (nearest.distance > ARC_FAR && pitch >= min_unmixed_pitch)) {
        return ARCREAD_DOUBT_COLORS;
    }
    return nearest.distance > ARC_FAR || pitch < min_trusted_pitch ||
                   arc_second_color(swatch, shade, nearest) >= 0
               ? ARCREAD_DOUBT_BLURRED
               : 0;
}

/* Whether sharpening has turned a large cell that was plainly of one colour into another. */
static bool is_oversharpened(const arc_matcher *m, const arc_cells *cells, const arc_match *match, int i) {
    if (!match->sharpened || arc_least_pitch(&cells->area) < min_unmixed_pitch) {
        return false;
    }
    arc_nearest before = arc_nearest_color(&m->swatches[match->swatch], arc_shade_of(cells->middle[i]), -1);
    return before.distance <= ARC_SAME_COLOR &&
           before.color != match->screen.grid.pixels[i / ARCREAD_SIDE][i % ARCREAD_SIDE];
}

void arc_doubt_cells(const arc_matcher *matcher, const arc_cells *cells, arc_match *match) {
    arc_screen *screen = &match->screen;
    uint8_t causes[ARC_CELLS];
    /* An exact redraw vouches for every cell but those that the matcher has covered, and doubted, since. */
    if (match->judgement.status == ARCREAD_EXACT || screen->doubt) {
        return;
    }
    match->greyscale = is_greyscale(matcher, match);
    for (int i = 0; i < matcher->shade_count; i++) {
        causes[i] =
            doubt_shade(matcher, match, arc_shade_of(matcher->shades[i].rgb), arc_least_pitch(&cells->area));
    }
    for (int i = 0; i < ARC_CELLS; i++) {
        unsigned cause = cells->hidden[i] ? cells->hidden[i] : causes[matcher->shade_of_cell[i]];
        cause = !cause && arc_mask_has(&cells->marked, i / ARCREAD_SIDE, i % ARCREAD_SIDE)
                    ? ARCREAD_DOUBT_COVERED
                    : cause;
        cause = !cause && is_oversharpened(matcher, cells, match, i) ? ARCREAD_DOUBT_BLURRED : cause;
        screen->doubt |= cause;
        screen->doubtful.row[i / ARCREAD_SIDE] |= (uint64_t)(cause != 0) << i % ARCREAD_SIDE;
    }
    name_unknown_colors(matcher, causes, match);
}
