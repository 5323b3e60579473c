/* The EXIF orientation, which says how a viewer is to turn or mirror the pixels as they are stored. */
#ifndef ARC_INPUT_PICTURE_ORIENTATION_H
#define ARC_INPUT_PICTURE_ORIENTATION_H

#include "input/picture/raster.h"

/* Whether rows and columns change places, and which of the stored axes are reversed. All zero is upright. */
typedef struct arc_orientation {
    bool transposed, from_right, from_bottom;
} arc_orientation;

static inline bool arc_is_upright(arc_orientation turn) {
    return !turn.transposed && !turn.from_right && !turn.from_bottom;
}

arcread_code arc_jpeg_orientation(arc_bytes file, arc_orientation *turn, arcread_error *error);
/* `exif` is the data of a PNG's or a WebP's chunk. */
arcread_code arc_exif_orientation(arc_bytes exif, arc_orientation *turn, arcread_error *error);
/* Leaves the position of the file's descriptor as it is. */
arcread_code arc_webp_orientation(int file, arc_orientation *turn, arcread_error *error);

arcread_code arc_raster_turn(arc_raster *shown, const arc_raster *stored, arc_orientation turn,
                             arcread_error *error);
/* The same, in place. */
arcread_code arc_raster_orient(arc_raster *raster, arc_orientation turn, arcread_error *error);

#endif
