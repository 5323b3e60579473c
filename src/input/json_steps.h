/* A look at what some JSON holds, without reading it. */
#ifndef ARC_INPUT_JSON_STEPS_H
#define ARC_INPUT_JSON_STEPS_H

#include "input/format.h"

typedef enum arc_json_content {
    ARC_JSON_NO_SCREENS,
    ARC_JSON_SCREENS_BY_SHAPE,
    ARC_JSON_KNOWN_DIALECT
} arc_json_content;

/* Looks at the first few values from `from` bytes ahead in the stream. A pipe is not waited for. */
arcread_code arc_look_at_json(arc_stream *stream, size_t from, arc_json_content *content,
                              arcread_error *error);

#endif
