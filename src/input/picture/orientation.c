/* The EXIF orientation, which says how a viewer is to turn or mirror the pixels as they are stored. */
#include <errno.h>
#include <libexif/exif-data.h>
#include <string.h>

#include "input/picture/raster.h"

enum {
    UPRIGHT = 1
};

/* By the tag's value: whether rows and columns change places, and then which of the stored axes are reversed.
 */
static const struct turn {
    bool transposed, from_right, from_bottom;
} turns[] = {[2] = {false, true, false}, [3] = {false, true, true}, [4] = {false, false, true},
             [5] = {true, false, false}, [6] = {true, false, true}, [7] = {true, true, true},
             [8] = {true, true, false}};

/* libexif leaves out what it has no memory for, so only errno tells that from a file without the tag. */
static arcread_code read_orientation(arc_bytes exif, size_t *orientation, arcread_error *error) {
    errno = 0;
    ExifData *data = exif_data_new_from_data(exif.data, (unsigned)exif.size);
    const ExifEntry *tag = data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : NULL;
    bool given = tag && tag->format == EXIF_FORMAT_SHORT && tag->data && tag->size >= sizeof(ExifShort);
    bool starved = !data || (!given && errno == ENOMEM);
    *orientation = given ? exif_get_short(tag->data, exif_data_get_byte_order(data)) : UPRIGHT;
    exif_data_unref(data);
    return starved ? arc_out_of_memory(error) : ARCREAD_OK;
}

static arcread_code turn_into(arc_raster *shown, const arc_raster *stored, struct turn turn,
                              arcread_error *error) {
    ARC_TRY(arc_raster_resize(shown, turn.transposed ? stored->height : stored->width,
                              turn.transposed ? stored->width : stored->height, ARC_RGB_BYTES, error));
    ARC_TRY(stored->alpha ? arc_raster_fill_alpha(shown, ARC_OPAQUE, error) : ARCREAD_OK);
    for (int y = 0; y < stored->height; y++) {
        for (int x = 0; x < stored->width; x++) {
            size_t row = (size_t)(turn.from_bottom ? stored->height - 1 - y : y);
            size_t column = (size_t)(turn.from_right ? stored->width - 1 - x : x);
            size_t from = row * stored->width + column;
            size_t to = turn.transposed ? (size_t)x * shown->width + y : (size_t)y * shown->width + x;
            memcpy(shown->rgb + to * ARC_RGB_BYTES, stored->rgb + from * ARC_RGB_BYTES, ARC_RGB_BYTES);
            if (stored->alpha) {
                shown->alpha[to] = stored->alpha[from];
            }
        }
    }
    return ARCREAD_OK;
}

arcread_code arc_raster_orient(arc_raster *raster, arc_bytes exif, arcread_error *error) {
    size_t orientation;
    ARC_TRY(read_orientation(exif, &orientation, error));
    if (orientation <= UPRIGHT || orientation >= ARC_COUNT(turns)) {
        return ARCREAD_OK;
    }
    arc_raster shown = {0};
    arcread_code code = turn_into(&shown, raster, turns[orientation], error);
    arc_raster_release(raster);
    *raster = shown;
    return code;
}
