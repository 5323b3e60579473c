/* Colours as a picture shows them, and how far apart they are. */
#ifndef ARC_SCREEN_SHADE_H
#define ARC_SCREEN_SHADE_H

#include <math.h>
#include <stdint.h>

enum {
    ARC_LUMA,
    ARC_BLUENESS,
    ARC_REDNESS,
    ARC_CHANNELS
};

/* Distances between shades. */
enum {
    ARC_CLOSE = 10,      /* rounding, a display's profile and mild compression stay within it */
    ARC_SAME_COLOR = 24, /* noise stays within it, and two game colours never do */
    ARC_FAR = 32         /* farther than this from every colour of the palette, a shade is none of them */
};

/* Brightness and hue apart, as JPEG and video keep them. They blur hue more, so it is scaled down: a
 * distance of 1 is one level of grey, or nearly two of hue. */
typedef struct arc_shade {
    float of[ARC_CHANNELS];
} arc_shade;

static inline int32_t arc_rgb_at(const uint8_t *pixel) {
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

static inline arc_shade arc_shade_of(int32_t rgb) {
    float red = rgb >> 16 & 255;
    float green = rgb >> 8 & 255;
    float blue = rgb & 255;
    float luma = 0.299F * red + 0.587F * green + 0.114F * blue;
    return (arc_shade){{luma, (blue - luma) / 3, (red - luma) / 2.5F}};
}

static inline int32_t arc_rgb_of(arc_shade shade) {
    float red = shade.of[ARC_LUMA] + shade.of[ARC_REDNESS] * 2.5F;
    float blue = shade.of[ARC_LUMA] + shade.of[ARC_BLUENESS] * 3;
    const float values[] = {red, (shade.of[ARC_LUMA] - 0.299F * red - 0.114F * blue) / 0.587F, blue};
    int32_t rgb = 0;
    for (int c = 0; c < ARC_CHANNELS; c++) {
        rgb = rgb << 8 | (values[c] < 0 ? 0 : values[c] > 255 ? 255 : (int32_t)(values[c] + 0.499F));
    }
    return rgb;
}

static inline float arc_squared_distance(arc_shade a, arc_shade b) {
    float sum = 0;
    for (int c = 0; c < ARC_CHANNELS; c++) {
        sum += (a.of[c] - b.of[c]) * (a.of[c] - b.of[c]);
    }
    return sum;
}

static inline float arc_distance(arc_shade a, arc_shade b) {
    return sqrtf(arc_squared_distance(a, b));
}

/* The lowest level at which a histogram's running total reaches `rank`, which its whole total must. */
static inline int arc_histogram_level(const int *histogram, int rank) {
    int level = 0;
    for (int seen = histogram[0]; seen < rank; seen += histogram[level]) {
        level++;
    }
    return level;
}

#endif
