/* Lists of steps by file and index: the page's own, and those that verdict lines name. */
#ifndef ARC_REPORT_REPLAY_PLACES_H
#define ARC_REPORT_REPLAY_PLACES_H

#include "report/replay/writer.h"

typedef struct arc_place {
    int source; /* the file's number in its list */
    int64_t index;
    arcread_action action; /* as recorded */
    int value;             /* the owner's */
    int line;              /* of a verdict line, for messages */
} arc_place;

/* All zero is empty. */
typedef struct arc_places {
    arc_place *items;
    size_t count;
    json_t *sources; /* each file's number, by its path, in order */
    size_t source_bytes;
    arcread_buffer storage;
} arc_places;

/* Sets `place->source`. */
arcread_code arc_places_add(arc_places *places, const char *source, arc_place *place, arcread_error *error);
void arc_places_release(arc_places *places);

/* A list of the files' paths without the folder that they share, which is nobody's business but the author's.
 */
void arc_put_short_sources(const arc_places *places, arcread_buffer *out);

/* A list of pairs: the value of a step, and that of a line which names it. Lines about other files are passed
 * over. It is an error if none is left, or if one does not fit its step. `name` is the lines' file. Sorts
 * `steps`. */
arcread_code arc_put_matches(arc_places *steps, const arc_places *lines, const char *name,
                             arcread_buffer *out, arcread_error *error);

#endif
