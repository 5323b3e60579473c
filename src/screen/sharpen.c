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

static void unmix_line(arc_shade *line, int stride, int channel, const leaks *mix) {
    float carried[ARCREAD_SIDE];
    float value = 0;
    for (int i = 0; i < ARCREAD_SIDE; i++) {
        float own = 1 - mix->before[i] - mix->after[i] - (i ? mix->before[i] * carried[i - 1] : 0);
        carried[i] = mix->after[i] / own;
        value = line[i * stride].of[channel] = (line[i * stride].of[channel] - mix->before[i] * value) / own;
    }
    for (int i = ARCREAD_SIDE - 2; i >= 0; i--) {
        value = line[i * stride].of[channel] -= carried[i] * value;
    }
}

static void unmix(arc_sharpener *s, int channel, const leaks mix[ARC_AXES]) {
    for (int i = 0; i < ARC_CELLS; i++) {
        s->tried[i].of[channel] = s->blurred[i].of[channel];
    }
    for (int row = 0; row < ARCREAD_SIDE; row++) {
        unmix_line(&s->tried[row * ARCREAD_SIDE], 1, channel, &mix[ARC_X]);
    }
    for (int col = 0; col < ARCREAD_SIDE; col++) {
        unmix_line(&s->tried[col], ARCREAD_SIDE, channel, &mix[ARC_Y]);
    }
}

static float misfit(const arc_shade *shades, const arc_cells *cells, const arc_swatch *swatch) {
    const float foreign = 30;
    float sum = 0;
    for (int i = 0; i < ARC_CELLS; i++) {
        float distance = cells->hidden[i] ? 0 : arc_least(foreign, arc_nearest_color(swatch, shades[i], -1).distance);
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
        float found = misfit(s->tried, cells, swatch);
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
    float before = misfit(sharpener->blurred, cells, swatch);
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
