#include "accuracy/tally.h"

#include <stdlib.h>

arcread_accuracy *arcread_accuracy_new(void) {
    return calloc(1, sizeof(arcread_accuracy));
}

static void release_tallies(arc_tallies *tallies) {
    for (size_t n = 0; n < arc_tally_count(tallies); n++) {
        free(arc_tally_at(tallies, n)->name);
    }
    arc_buffer_release(&tallies->rows);
}

static void release_miss(const arc_miss *miss) {
    free(miss->source);
    free(miss->fields);
}

void arcread_accuracy_free(arcread_accuracy *accuracy) {
    if (!accuracy) {
        return;
    }
    release_tallies(&accuracy->groups);
    release_tallies(&accuracy->fields);
    for (size_t n = 0; n < accuracy->miss_count; n++) {
        release_miss(&accuracy->misses[n]);
    }
    free(accuracy);
}

void arcread_accuracy_on_miss(arcread_accuracy *accuracy, arcread_miss_function miss, void *user) {
    accuracy->on_miss = miss;
    accuracy->user = user;
}

size_t arcread_accuracy_misses(const arcread_accuracy *accuracy) {
    return accuracy->wrong;
}

arc_tally *arc_tally_of(arc_tallies *tallies, const char *name) {
    for (size_t n = arc_tally_count(tallies); n--;) {
        if (strcmp(arc_tally_at(tallies, n)->name, name) == 0) {
            return arc_tally_at(tallies, n);
        }
    }
    arc_tally *row = (arc_tally *)arc_buffer_room(&tallies->rows, sizeof *row);
    char *copy = row ? strdup(name) : NULL;
    if (!copy) {
        return NULL;
    }
    *row = (arc_tally){.name = copy};
    tallies->rows.size += sizeof *row;
    return row;
}

/* A wrong state called exact is the worst kind of miss, so it takes the place of a lesser one. */
static void make_room(arcread_accuracy *accuracy) {
    for (size_t n = accuracy->miss_count; n-- && accuracy->miss_count == ARC_NAMED_MISSES;) {
        arc_miss *miss = &accuracy->misses[n];
        if (!miss->called_exact) {
            release_miss(miss);
            memmove(miss, miss + 1, (--accuracy->miss_count - n) * sizeof *miss);
        }
    }
}

arcread_code arc_tally_screen(arcread_accuracy *accuracy, const char *group, const char *source,
                              int64_t index, const char *fields, bool called_exact, arcread_error *error) {
    arc_tally *row = arc_tally_of(&accuracy->groups, group);
    if (!row) {
        return arc_out_of_memory(error);
    }
    if (!fields[0]) {
        row->right++;
        accuracy->right++;
        return ARCREAD_OK;
    }
    row->wrong++;
    accuracy->wrong++;
    if (called_exact) {
        accuracy->wrong_but_exact++;
        make_room(accuracy);
    }
    if (accuracy->miss_count < ARC_NAMED_MISSES) {
        const arc_miss miss = {strdup(source), strdup(fields), index, called_exact};
        if (!miss.source || !miss.fields) {
            release_miss(&miss);
            return arc_out_of_memory(error);
        }
        accuracy->misses[accuracy->miss_count++] = miss;
    }
    return ARCREAD_OK;
}
