/* The counts that an accuracy run gathers. */
#ifndef ARC_ACCURACY_TALLY_H
#define ARC_ACCURACY_TALLY_H

#include <arcread/accuracy.h>

#include "core/buffer.h"

enum {
    ARC_NAMED_MISSES = 20
};

/* Of a group, or of one field of one game. */
typedef struct arc_tally {
    char *name;
    size_t right, wrong;
    size_t found, false_found, missed; /* a field's objects: in both, only in readings, only in labels */
} arc_tally;

typedef struct arc_tallies {
    arcread_buffer rows; /* of arc_tally, in the order first met */
} arc_tallies;

typedef struct arc_miss {
    char *source, *fields;
    int64_t index;
    bool called_exact;
} arc_miss;

struct arcread_accuracy {
    arc_tallies groups, fields;
    size_t right, wrong, wrong_but_exact;
    arc_miss misses[ARC_NAMED_MISSES];
    size_t miss_count;
    arcread_miss_function on_miss;
    void *user;
};

/* The row of that name, made if need be; valid until the next is made. NULL if memory ran out. */
arc_tally *arc_tally_of(arc_tallies *tallies, const char *name);

static inline size_t arc_tally_count(const arc_tallies *tallies) {
    return tallies->rows.size / sizeof(arc_tally);
}

static inline arc_tally *arc_tally_at(const arc_tallies *tallies, size_t n) {
    return (arc_tally *)tallies->rows.data + n;
}

/* Counts one labelled screen. `fields` names what is wrong with its reading, and is "" if nothing is. */
arcread_code arc_tally_screen(arcread_accuracy *accuracy, const char *group, const char *source,
                              int64_t index, const char *fields, bool called_exact, arcread_error *error);

#endif
