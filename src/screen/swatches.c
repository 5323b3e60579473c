#include "screen/swatches.h"

#include <string.h>

static const char arc1_prefix[] = "arc1-";
/* How many times as far as the nearest colour a second one may be, and still be a likely reading. */
static const float nearly_as_close = 1.5F;

/* The transfer curve that sRGB and Display P3 share: a straight toe, then a power. */
static const float toe_end = 0.04045F, toe_light = 0.0031308F, toe_slope = 12.92F;
static const float curve_offset = 0.055F, curve_scale = 1.055F, curve_power = 2.4F;
/* The brightness that stands for an unknown colour: far from every real one. */
static const float nowhere_luma = 1e4F;

static float linear_light(int value) {
    float v = (float)value / UINT8_MAX;
    return v <= toe_end ? v / toe_slope : powf((v + curve_offset) / curve_scale, curve_power);
}

static int32_t encoded_light(float light) {
    float v =
        light <= toe_light ? light * toe_slope : curve_scale * powf(light, 1 / curve_power) - curve_offset;
    return (int32_t)lroundf(v * UINT8_MAX);
}

static int32_t in_display_p3(int32_t rgb) {
    /* Each row mixes one of P3's primaries from sRGB's, in linear light. */
    static const float from_srgb[ARC_CHANNELS][ARC_CHANNELS] = {
        {0.8225F, 0.1775F, 0}, {0.0332F, 0.9668F, 0}, {0.0171F, 0.0724F, 0.9105F}};
    const float light[] = {linear_light(rgb >> 16 & 255), linear_light(rgb >> 8 & 255),
                           linear_light(rgb & 255)};
    int32_t converted = 0;
    for (int c = 0; c < ARC_CHANNELS; c++) {
        const float *mix = from_srgb[c];
        converted = converted << 8 | encoded_light(mix[0] * light[0] + mix[1] * light[1] + mix[2] * light[2]);
    }
    return converted;
}

void arc_make_swatches(arc_swatch swatches[ARC_DISPLAYS], const arcread_palette *palette, bool expected) {
    const arc_shade nowhere = {{nowhere_luma, 0, 0}};
    for (int display = 0; display < ARC_DISPLAYS; display++) {
        arc_swatch *swatch = &swatches[display];
        memcpy(swatch->name, palette->name, sizeof swatch->name);
        swatch->name[sizeof swatch->name - 1] = '\0';
        swatch->expected = expected;
        swatch->extends_arc1 = !expected && strncmp(palette->name, arc1_prefix, strlen(arc1_prefix)) == 0;
        swatch->unknown_colors = 0;
        for (int color = 0; color < ARCREAD_COLORS; color++) {
            int32_t rgb = palette->rgb[color];
            swatch->unknown_colors |= (unsigned)(rgb < 0) << color;
            arc_shade shade = rgb < 0 ? nowhere : arc_shade_of(display ? in_display_p3(rgb) : rgb);
            for (int c = 0; c < ARC_CHANNELS; c++) {
                swatch->channels[c][color] = shade.of[c];
            }
        }
    }
}

arc_nearest arc_nearest_color(const arc_swatch *swatch, arc_shade shade, int except) {
    float squares[ARCREAD_COLORS];
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        squares[color] = arc_squared_distance(arc_swatch_shade(swatch, color), shade);
    }
    arc_nearest nearest = {0, INFINITY};
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        if (squares[color] < nearest.distance && color != except) {
            nearest = (arc_nearest){color, squares[color]};
        }
    }
    nearest.distance = sqrtf(nearest.distance);
    return nearest;
}

int arc_second_color(const arc_swatch *swatch, arc_shade shade, arc_nearest nearest) {
    arc_nearest second = arc_nearest_color(swatch, shade, nearest.color);
    return second.distance < nearly_as_close * nearest.distance ? second.color : -1;
}
