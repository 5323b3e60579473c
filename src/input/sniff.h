/* Telling a format from its first bytes. */
#ifndef ARC_INPUT_SNIFF_H
#define ARC_INPUT_SNIFF_H

#include "input/format.h"

/* Leaves the stream at the first byte of the content, as UTF-8 if it is text. Input that is empty, or of a
 * kind that is not read, is an error that says so. */
arcread_code arc_sniff_format(arc_stream *stream, const arc_format **format, arcread_error *error);

#endif
