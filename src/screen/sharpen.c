/* A blurred cell is a known mix of itself and its two neighbours along each axis, so each row, and then
 * each column, is a tridiagonal system. */
#include "screen/sharpen.h"

typedef struct blur {
    float deviation; /* of a Gaussian, in pixels */
    bool ramp;       /* instead, 64x64 pixels enlarged bilinearly */
} blur;

static const blur blurs[] = {{0, true},     {0.3F, false}, {0.45F, false}, {0.6F, false}, {0.8F, false},
                             {1.0F, false}, {1.25F, false}, {1.6F, false},  {2.0F, false}, {2.6F, false}};

/* Beyond this share of its neighbours, undoing a cell's blur would mostly amplify noise. */
static const float max_leak = 0.45F;

typedef struct leaks {
    float before[ARCREAD_SIDE], after[ARCREAD_SIDE];
} leaks;

/* The share of a pixel's colour that comes from beyond an edge at that distance. */
static float leak(blur kind, float distance, float pitch) {
    return kind.ramp ? arc_most(0, 0.5F - distance / pitch) : erfcf(distance / kind.deviation / sqrtf(2)) / 2;
}

/* False if the blur is too slight to matter, or too heavy to undo. */
static bool measure_leaks(leaks *out, const arc_cells *cells, int axis, blur kind) {
    float pitch = arc_pitch(cells->area.along[axis]);
    float most = 0;
    *out = (leaks){{0}, {0}};
    for (int cell = 0; cell < ARCREAD_SIDE; cell++) {
        const arc_taps *taps = &cells->taps[axis][cell];
        for (int i = 0; i < taps->count; i++) {
            float into = taps->at[i] + 0.5F - (cells->area.along[axis].from + cell * pitch);
            out->before[cell] += cell > 0 ? leak(kind, into, pitch) / taps->count : 0;
            out->after[cell] += cell < ARCREAD_SIDE - 1 ? leak(kind, pitch - into, pitch) / taps->count : 0;
        }
        most = arc_most(most, out->before[cell] + out->after[cell]);
    }
    return most > 0.01F && most < max_leak;
}

/* Solves all 64 lines of an axis side by side. */
static void unmix_axis(arc_shade *shades, int axis, int channel, const leaks *mix) {
    int step = axis == ARC_X ? 1 : ARCREAD_SIDE;
    int line_step = ARCREAD_SIDE / step;
    float carried[ARCREAD_SIDE];
    for (int i = 0; i < ARCREAD_SIDE; i++) {
        float scale = 1 / (1 - mix->before[i] - mix->after[i] - (i ? mix->before[i] * carried[i - 1] : 0));
        carried[i] = mix->after[i] * scale;
        for (int line = 0; line < ARCREAD_SIDE; line++) {
            arc_shade *cell = &shades[i * step + line * line_step];
            cell->of[channel] = (cell->of[channel] - (i ? mix->before[i] * cell[-step].of[channel] : 0)) * scale;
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
    const float other_color = 16;
    const int steps[] = {-1, 1, -ARCREAD_SIDE, ARCREAD_SIDE};
    s->rim_count = 0;
    for (int i = 0; i < ARC_CELLS; i++) {
        bool rim = false;
        for (size_t k = 0; k < ARC_COUNT(steps); k++) {
            int other = i + steps[k];
            rim |= other >= 0 && other < ARC_CELLS && arc_distance(s->blurred[i], s->blurred[other]) > other_color;
        }
        if (rim && !cells->hidden[i]) {
            s->rims[s->rim_count++] = (uint16_t)i;
        }
    }
}

static float misfit(const arc_sharpener *s, const arc_shade *shades, const arc_swatch *swatch) {
    const float foreign = 30;
    float sum = 0;
    for (int i = 0; i < s->rim_count; i++) {
        float distance = arc_least(foreign, arc_nearest_color(swatch, shades[s->rims[i]], -1).distance);
        sum += distance * distance;
    }
    return sum;
}

/* Tries each blur on the channels from `first` to `last`, and returns the least misfit so far. */
static float try_blurs(arc_sharpener *s, const arc_cells *cells, const arc_swatch *swatch, int first, int last,
                       float least) {
    memcpy(s->tried, s->best, sizeof s->tried);
    for (size_t i = 0; i < ARC_COUNT(blurs); i++) {
        leaks mix[ARC_AXES];
        if (!measure_leaks(&mix[ARC_X], cells, ARC_X, blurs[i]) ||
            !measure_leaks(&mix[ARC_Y], cells, ARC_Y, blurs[i])) {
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

bool arc_sharpen_cells(arc_sharpener *sharpener, arc_cells *cells, const arc_swatch *swatch) {
    for (int i = 0; i < ARC_CELLS; i++) {
        sharpener->best[i] = sharpener->blurred[i] = arc_shade_of(cells->rgb[i]);
    }
    find_rims(sharpener, cells);
    float before = misfit(sharpener, sharpener->blurred, swatch);
    float after = try_blurs(sharpener, cells, swatch, ARC_LUMA, ARC_REDNESS, before);
    /* JPEG and video blur hue more than brightness. */
    after = try_blurs(sharpener, cells, swatch, ARC_BLUENESS, ARC_REDNESS, after);
    after = try_blurs(sharpener, cells, swatch, ARC_LUMA, ARC_LUMA, after);
    if (after >= 0.9F * before) {
        return false;
    }
    for (int i = 0; i < ARC_CELLS; i++) {
        cells->rgb[i] = arc_rgb_of(sharpener->best[i]);
    }
    return true;
}
