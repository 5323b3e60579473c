/* The text that a JSON string stands for. */
#ifndef ARC_JSON_UNESCAPE_H
#define ARC_JSON_UNESCAPE_H

#include "core/buffer.h"
#include "core/bytes.h"

/* Appends it as UTF-8; `string` is without its quotes. \u0000 and half a surrogate pair become U+FFFD, so
 * that the result is a whole C string. False if an escape is not one of JSON's; the rest is still appended.
 */
bool arc_json_unescape(arc_bytes string, arcread_buffer *out);

#endif
