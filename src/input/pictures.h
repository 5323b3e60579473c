/* Picture files, animations and videos, as a sequence of RGB pictures. */
#ifndef ARC_INPUT_PICTURES_H
#define ARC_INPUT_PICTURES_H

#include <arcread/source.h>

#include "input/stream.h"

typedef struct arc_pictures arc_pictures;

enum {
    ARC_PICTURE_SNIFF_BYTES = 64
};

/* Whether input that begins so is a picture or a video. */
bool arc_is_picture(arc_bytes head);

/* The stream stays the caller's. */
arcread_code arc_pictures_open(arc_stream *stream, arc_pictures **pictures, arcread_error *error);
/* ARCREAD_END after the last picture. Each is valid until the next is asked for. */
arcread_code arc_pictures_next(arc_pictures *pictures, arcread_picture *picture, arcread_error *error);
/* The last picture's alpha, a byte a pixel with no gap between rows, or NULL if all of it is opaque. The
 * colours beneath are as the file has them. */
const uint8_t *arc_pictures_alpha(const arc_pictures *pictures);
void arc_pictures_close(arc_pictures *pictures);

#endif
