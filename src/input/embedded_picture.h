/* Pictures written as base64 inside text. */
#ifndef ARC_INPUT_EMBEDDED_PICTURE_H
#define ARC_INPUT_EMBEDDED_PICTURE_H

#include "core/buffer.h"
#include "core/bytes.h"

/* Whether the text begins as the base64 of a PNG, JPEG, GIF or WebP file does, or as a data: address. */
bool arc_begins_embedded_picture(arc_bytes text);
/* Finds the next picture in `*text`, puts its file's bytes in `file`, and moves `*text` past it. A picture is
 * a data: address anywhere, or base64 alone at the start. */
bool arc_take_embedded_picture(arc_bytes *text, arcread_buffer *file);

#endif
