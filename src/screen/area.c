#include "screen/area.h"

#include "core/error.h"
#include "core/limits.h"
#include "screen/shade.h"

static bool lies_along(int from, int length, int size) {
    return length >= ARCREAD_SIDE && length <= ARC_MAX_PICTURE_SIDE && from > -length && from < size;
}

arcread_code arc_check_picture(const arcread_picture *picture, const arcread_box *box, arcread_error *error) {
    if (!picture->rgb || picture->width <= 0 || picture->height <= 0 ||
        picture->stride < (size_t)picture->width * ARC_CHANNELS) {
        return arc_fail(error, ARCREAD_ERROR_USAGE, "the picture has no pixels, or too short a stride");
    }
    if (picture->width > ARC_MAX_PICTURE_SIDE || picture->height > ARC_MAX_PICTURE_SIDE) {
        return arc_fail(error, ARCREAD_ERROR_LIMIT, "the picture is past the limit of %d pixels a side",
                        ARC_MAX_PICTURE_SIDE);
    }
    if (box && !(lies_along(box->x, box->width, picture->width) &&
                 lies_along(box->y, box->height, picture->height))) {
        return arc_fail(
            error, ARCREAD_ERROR_USAGE,
            "the box %d,%d,%d,%d (y, x, height, width) must be at least 64 pixels a side, and lie in "
            "the picture, which is %d high and %d wide",
            box->y, box->x, box->height, box->width, picture->height, picture->width);
    }
    return ARCREAD_OK;
}
