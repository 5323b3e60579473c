/* Files of labels or readings, and looking up another parser's reading of a labelled screen. */
#ifndef ARC_ACCURACY_READINGS_H
#define ARC_ACCURACY_READINGS_H

#include <jansson.h>

#include "core/buffer.h"

/* Calls `visit` with each line of a file of labels or readings; "-" is standard input. */
typedef arcread_code (*arc_line_function)(void *user, json_t *json, size_t line, arcread_error *error);
arcread_code arc_visit_readings(const char *path, arc_line_function visit, void *user, arcread_error *error);

/* All zero is empty. */
typedef struct arc_readings {
    arcread_buffer entries;
} arc_readings;

arcread_code arc_readings_load(arc_readings *readings, const char *path, arcread_error *error);
void arc_readings_release(arc_readings *readings);

typedef struct arc_labelled {
    const char *path;     /* of the recording or picture */
    const char *relative; /* the end of that path, below the folder that is being scored */
    int64_t index;
    const char *game; /* may be NULL */
} arc_labelled;

/* Gives a new reference, or NULL where the parser has said nothing of this screen. */
arcread_code arc_readings_find(const arc_readings *readings, const arc_labelled *screen, json_t **json,
                               arcread_error *error);

#endif
