/* A blurred cell is a known mix of itself and its two neighbours along each axis, so each row, and then
 * each column, is a tridiagonal system. */
#include "screen/sharpen.h"

typedef struct blur {
    enum {
        GAUSSIAN,
        BILINEAR, /* these two: 64x64 pixels, enlarged smoothly */
        BICUBIC
    } kind;
    float deviation; /* in pixels */
} blur;

/* Each Gaussian is about a third wider than the last, so that one is near enough to any true blur. */
static const blur blurs[] = {{BILINEAR, 0},    {BICUBIC, 0},     {GAUSSIAN, 0.3F}, {GAUSSIAN, 0.45F},
                             {GAUSSIAN, 0.6F}, {GAUSSIAN, 0.8F}, {GAUSSIAN, 1},    {GAUSSIAN, 1.25F},
                             {GAUSSIAN, 1.6F}, {GAUSSIAN, 2},    {GAUSSIAN, 2.6F}};

/* Shares of a cell's colour that come from its neighbours: too little to matter, and so much that undoing it
 * would mostly amplify noise. */
static const float min_leak = 0.01F, max_leak = 0.45F;
/* Colour distances: between cells that are of different colours, and beyond which a cell is no worse a fit.
 */
static const float other_color = 16, max_misfit = 30;
/* The share of the misfit that may be left for sharpening to count as a help; noise alone gains a little. */
static const float helpful = 0.9F;
/* The parameter of Keys's cubic that Pillow and browsers use (Catmull-Rom). */
static const float keys_a = -0.5F;

typedef struct leaks {
    float before[ARCREAD_SIDE], after[ARCREAD_SIDE];
    const struct arc_surround *surround;
} leaks;

/* The share of a pixel's colour that comes from beyond an edge at that distance. */
static float leak(blur model, float distance, float pitch) {
    float t = distance / pitch + ARC_HALF; /* in cells, from the middle of the neighbour */
    if (model.kind == BILINEAR) {
        return arc_max(0, 1 - t);
    }
    if (model.kind == BICUBIC) {
        return t < 1 ? ((keys_a + 2) * t - (keys_a + 3)) * t * t + 1 : keys_a * (((t - 5) * t + 8) * t - 4);
    }
    return erfcf(distance / model.deviation / sqrtf(2)) / 2;
}

/* False if the blur is too slight to matter, or too heavy to undo. */
static bool measure_leaks(leaks *out, const arc_cells *cells, int axis, bool central, blur model) {
    float pitch = arc_pitch(cells->area.along[axis]);
    float most = 0;
    *out = (leaks){.surround = cells->surround[axis]};
    for (int cell = 0; cell < ARCREAD_SIDE; cell++) {
        const arc_taps *taps = &cells->taps[axis][cell];
        const int *at = central ? &taps->at[taps->central] : taps->at;
        int count = central && taps->count ? 1 : taps->count;
        for (int i = 0; i < count; i++) {
            float into = arc_pixel_middle(at[i]) - (cells->area.along[axis].from + cell * pitch);
            out->before[cell] += cell > 0 || out->surround[0].seen ? leak(model, into, pitch) / count : 0;
            out->after[cell] += cell < ARCREAD_SIDE - 1 || out->surround[1].seen
                                    ? leak(model, pitch - into, pitch) / count
                                    : 0;
        }
        most = arc_max(most, fabsf(out->before[cell]) + fabsf(out->after[cell]));
    }
    return most > min_leak && most < max_leak;
}

/* Solves all 64 lines of an axis side by side, once the page is taken out of their ends. */
static void unmix_axis(arc_shade *shades, int axis, int channel, const leaks *mix) {
    int step = axis == ARC_X ? 1 : ARCREAD_SIDE;
    int line_step = ARCREAD_SIDE / step;
    for (int end = 0; end < 2; end++) {
        float share = end ? mix->after[ARCREAD_SIDE - 1] : mix->before[0];
        for (int line = 0; line < ARCREAD_SIDE && mix->surround[end].seen; line++) {
            shades[end * (ARCREAD_SIDE - 1) * step + line * line_step].of[channel] -=
                share * arc_shade_of(mix->surround[end].rgb[line]).of[channel];
        }
    }
    float carried[ARCREAD_SIDE];
    for (int i = 0; i < ARCREAD_SIDE; i++) {
        float scale = 1 / (1 - mix->before[i] - mix->after[i] - (i ? mix->before[i] * carried[i - 1] : 0));
        carried[i] = mix->after[i] * scale;
        for (int line = 0; line < ARCREAD_SIDE; line++) {
            arc_shade *cell = &shades[i * step + line * line_step];
            cell->of[channel] =
                (cell->of[channel] - (i ? mix->before[i] * cell[-step].of[channel] : 0)) * scale;
        }
    }
    for (int i = ARCREAD_SIDE - 2; i >= 0; i--) {
        for (int line = 0; line < ARCREAD_SIDE; line++) {
            arc_shade *cell = &shades[i * step + line * line_step];
            cell->of[channel] -= carried[i] * cell[step].of[channel];
        }
    }
}

static void unmix(arc_sharpener *s, int channel, const leaks mix[ARC_AXES]) {
    for (int i = 0; i < ARC_CELLS; i++) {
        s->tried[i].of[channel] = s->blurred[i].of[channel];
    }
    unmix_axis(s->tried, ARC_X, channel, &mix[ARC_X]);
    unmix_axis(s->tried, ARC_Y, channel, &mix[ARC_Y]);
}

static void find_rims(arc_sharpener *s, const arc_cells *cells) {
    const int steps[] = {-1, 1, -ARCREAD_SIDE, ARCREAD_SIDE};
    s->rim_count = 0;
    for (int i = 0; i < ARC_CELLS; i++) {
        bool rim = i / ARCREAD_SIDE % (ARCREAD_SIDE - 1) == 0 || i % ARCREAD_SIDE % (ARCREAD_SIDE - 1) == 0;
        for (size_t k = 0; k < ARC_COUNT(steps); k++) {
            int other = i + steps[k];
            rim |= other >= 0 && other < ARC_CELLS &&
                   arc_distance(s->blurred[i], s->blurred[other]) > other_color;
        }
        if (rim && !cells->hidden[i]) {
            s->rims[s->rim_count++] = (uint16_t)i;
        }
    }
}

static float misfit(const arc_sharpener *s, const arc_shade *shades, const arc_swatch *swatch) {
    float sum = 0;
    for (int i = 0; i < s->rim_count; i++) {
        float distance = arc_min(max_misfit, arc_nearest_color(swatch, shades[s->rims[i]], -1).distance);
        sum += distance * distance;
    }
    return sum;
}

/* Tries each blur on the channels from `first` to `last`, and returns the least misfit so far. */
static float try_blurs(arc_sharpener *s, const arc_cells *cells, const arc_swatch *swatch, int first,
                       int last, float least) {
    memcpy(s->tried, s->best, sizeof s->tried);
    for (size_t i = 0; i < ARC_COUNT(blurs); i++) {
        leaks mix[ARC_AXES];
        if (!measure_leaks(&mix[ARC_X], cells, ARC_X, s->central, blurs[i]) ||
            !measure_leaks(&mix[ARC_Y], cells, ARC_Y, s->central, blurs[i])) {
            continue;
        }
        for (int channel = first; channel <= last; channel++) {
            unmix(s, channel, mix);
        }
        float found = misfit(s, s->tried, swatch);
        if (found < least) {
            least = found;
            memcpy(s->best, s->tried, sizeof s->best);
        }
    }
    return least;
}

static void start_from(arc_sharpener *s, const int32_t *rgb) {
    for (int i = 0; i < ARC_CELLS; i++) {
        s->best[i] = s->blurred[i] = arc_shade_of(rgb[i]);
    }
}

bool arc_sharpen_cells(arc_sharpener *sharpener, arc_cells *cells, const arc_swatch *swatch) {
    start_from(sharpener, cells->rgb);
    find_rims(sharpener, cells);
    float to_beat = helpful * misfit(sharpener, sharpener->blurred, swatch);
    bool helped = false;
    /* The mean of a cell has the least noise, and its middle the least blur. */
    int starts = memcmp(cells->mean, cells->middle, sizeof cells->mean) != 0 ? 2 : 1;
    for (int start = 0; start < starts; start++) {
        sharpener->central = start == 1;
        start_from(sharpener, sharpener->central ? cells->middle : cells->mean);
        float least = misfit(sharpener, sharpener->blurred, swatch);
        least = try_blurs(sharpener, cells, swatch, ARC_LUMA, ARC_REDNESS, least);
        /* JPEG and video blur hue more than brightness. */
        least = try_blurs(sharpener, cells, swatch, ARC_BLUENESS, ARC_REDNESS, least);
        least = try_blurs(sharpener, cells, swatch, ARC_LUMA, ARC_LUMA, least);
        for (int i = 0; i < ARC_CELLS && least < to_beat; i++) {
            cells->rgb[i] = arc_rgb_of(sharpener->best[i]);
        }
        helped |= least < to_beat;
        to_beat = arc_min(to_beat, least);
    }
    return helped;
}
