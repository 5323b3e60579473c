/* Where a stream's bytes come from: a file, or a filter that reads another stream. */
#ifndef ARC_INPUT_PRODUCER_H
#define ARC_INPUT_PRODUCER_H

#include "input/stream.h"

typedef struct arc_filter {
    /* Fills what it can of `room` without waiting for more input than it must; nothing only at the end.
     * What it filled before a failure is still delivered. */
    arcread_code (*produce)(void *state, arc_stream *from, arc_room *room, arcread_error *error);
    void (*release)(void *state); /* may be NULL */
    void *state;
} arc_filter;

/* From here on, the stream gives what `filter` makes of its bytes. The filter is released with the stream,
 * or at once if this fails. */
arcread_code arc_stream_add_filter(arc_stream *stream, arc_filter filter, arcread_error *error);

/* Passes over a byte-order mark, and turns UTF-16 into UTF-8. */
arcread_code arc_stream_decode_text(arc_stream *stream, arcread_error *error);

#endif
