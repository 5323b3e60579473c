#include "screen/gutters.h"

#include "screen/cells.h"

enum {
    PROBES = 97,   /* along each line of pixels; a prime, so as not to fall into step with the screens */
    MAX_COLORS = 8 /* that are tried as the gutters' */
};

/* Of the picture's area. With less, the squares may be panels within one screen. */
static const float min_filled_share = 0.6F;

static int size_along(const arcread_picture *picture, int axis) {
    return axis == ARC_X ? picture->width : picture->height;
}

/* The colour of the column (ARC_X) or row of pixels at `at`, or -1 if it has several. */
static int32_t line_color(const arcread_picture *picture, int axis, int at) {
    int length = size_along(picture, arc_other_axis(axis));
    int32_t first = -1;
    for (int i = 0; i < PROBES; i++) {
        int along = (2 * i + 1) * length / (2 * PROBES);
        int32_t rgb =
            arc_rgb_at(axis == ARC_X ? arc_pixel_at(picture, along, at) : arc_pixel_at(picture, at, along));
        if (i && rgb != first) {
            return -1;
        }
        first = rgb;
    }
    return first;
}

/* The stretches between lines of that colour that are long enough for a screen. */
static void cut_into_lanes(const arcread_picture *picture, int axis, int32_t gutter, arc_lanes *lanes) {
    int size = size_along(picture, axis);
    lanes->count = 0;
    for (int at = 0, start = 0; at <= size; at++) {
        if (at == size || line_color(picture, axis, at) == gutter) {
            if (at - start >= ARCREAD_SIDE) {
                lanes->of[lanes->count++] = (struct arc_lane){{start, at}, 0};
            }
            start = at + 1;
        }
    }
}

static void keep_lanes_of_length(arc_lanes *lanes, float length) {
    int kept = 0;
    for (int i = 0; i < lanes->count; i++) {
        if (arc_length(lanes->of[i].span) == length) {
            lanes->of[kept++] = lanes->of[i];
        }
    }
    lanes->count = kept;
}

static bool cut_into_squares(const arcread_picture *picture, int32_t gutter, arc_lanes lanes[ARC_AXES]) {
    cut_into_lanes(picture, ARC_X, gutter, &lanes[ARC_X]);
    cut_into_lanes(picture, ARC_Y, gutter, &lanes[ARC_Y]);
    /* A lane is short where its screens' rims have the gutters' colour; a row is long where captions touch
     * it. */
    float side = 0;
    for (int i = 0; i < lanes[ARC_X].count; i++) {
        side = arc_max(side, arc_length(lanes[ARC_X].of[i].span));
    }
    int squares = lanes[ARC_X].count * lanes[ARC_Y].count;
    keep_lanes_of_length(&lanes[ARC_X], side);
    keep_lanes_of_length(&lanes[ARC_Y], side);
    return squares > 1 && lanes[ARC_Y].count &&
           squares * side * side >= min_filled_share * picture->width * picture->height;
}

bool arc_find_gutters(const arcread_picture *picture, arc_lanes lanes[ARC_AXES]) {
    int32_t tried[MAX_COLORS];
    int count = 0;
    for (int axis = 0; axis < ARC_AXES; axis++) {
        for (int at = 0; at < size_along(picture, axis) && count < MAX_COLORS; at++) {
            int32_t rgb = line_color(picture, axis, at);
            bool is_new = rgb >= 0;
            for (int i = 0; i < count && is_new; i++) {
                is_new = tried[i] != rgb;
            }
            if (is_new && cut_into_squares(picture, rgb, lanes)) {
                return true;
            }
            tried[count] = rgb;
            count += is_new;
        }
    }
    lanes[ARC_X].count = lanes[ARC_Y].count = 0;
    return false;
}
