/* A reading has some 17 kB, of which a step changes a few hundred. So each is kept as the words in which it
 * differs from the one before it. */
#include "source/held_runs.h"

#include <stdlib.h>

enum {
    WORDS = sizeof(arcread_reading) / sizeof(uint64_t),
    END_OF_READING = UINT16_MAX
};
_Static_assert(sizeof(arcread_reading) % sizeof(uint64_t) == 0 && WORDS < END_OF_READING,
               "words can be numbered");

typedef struct held_run {
    int number;
    arcread_buffer changes; /* for each reading, pairs of a word's number and its value, and END_OF_READING */
    size_t taken;           /* of those bytes */
    uint64_t put[WORDS], given[WORDS]; /* the last reading that went in, and the last that came out */
} held_run;

static held_run **runs_of(const arc_held_runs *held) {
    return (held_run **)held->runs.data;
}

size_t arc_held_run_count(const arc_held_runs *held) {
    return held->runs.size / sizeof(held_run *);
}

static held_run *find_run(const arc_held_runs *held, int number) {
    for (size_t n = 0; n < arc_held_run_count(held); n++) {
        if (runs_of(held)[n]->number == number) {
            return runs_of(held)[n];
        }
    }
    return NULL;
}

bool arc_run_is_held(const arc_held_runs *held, int run) {
    return find_run(held, run) != NULL;
}

static held_run *add_run(arc_held_runs *held, int number) {
    held_run *run = calloc(1, sizeof *run);
    if (!run || arcread_buffer_append(&held->runs, &run, sizeof(held_run *), NULL) != ARCREAD_OK) {
        free(run);
        return NULL;
    }
    run->number = number;
    return run;
}

static void drop_run(arc_held_runs *held, size_t n) {
    held_run **runs = runs_of(held);
    held->bytes -= runs[n]->changes.size;
    arc_buffer_release(&runs[n]->changes);
    free(runs[n]);
    held->runs.size -= sizeof(held_run *);
    memmove(runs + n, runs + n + 1, held->runs.size - n * sizeof(held_run *));
}

arcread_code arc_hold_reading(arc_held_runs *held, const arcread_reading *reading, arcread_error *error) {
    held_run *run = find_run(held, reading->info.run);
    run = run ? run : add_run(held, reading->info.run);
    if (!run) {
        return arc_out_of_memory(error);
    }
    size_t before = run->changes.size;
    for (size_t n = 0; n < WORDS; n++) {
        uint64_t word;
        memcpy(&word, (const char *)reading + n * sizeof word, sizeof word);
        if (word != run->put[n]) {
            run->put[n] = word;
            arc_put_bytes(&run->changes, &(uint16_t){(uint16_t)n}, sizeof(uint16_t));
            arc_put_bytes(&run->changes, &word, sizeof word);
        }
    }
    arcread_code code =
        arcread_buffer_append(&run->changes, &(uint16_t){END_OF_READING}, sizeof(uint16_t), error);
    run->changes.size = code == ARCREAD_OK ? run->changes.size : before;
    held->bytes += run->changes.size - before;
    if (!run->changes.size) {
        drop_run(held, arc_held_run_count(held) - 1);
    }
    return code;
}

int arc_oldest_held_run(const arc_held_runs *held) {
    return runs_of(held)[0]->number;
}

static void take_bytes(held_run *run, void *into, size_t size) {
    memcpy(into, run->changes.data + run->taken, size);
    run->taken += size;
}

void arc_take_held_reading(arc_held_runs *held, arcread_reading *reading) {
    held_run *run = runs_of(held)[0];
    uint16_t n;
    for (take_bytes(run, &n, sizeof n); n != END_OF_READING; take_bytes(run, &n, sizeof n)) {
        take_bytes(run, &run->given[n], sizeof run->given[n]);
    }
    memcpy(reading, run->given, sizeof *reading);
    arcread_reading_copy(reading, reading); /* points it at its own strings */
    if (run->taken == run->changes.size) {
        drop_run(held, 0);
    }
}

void arc_held_runs_release(arc_held_runs *held) {
    while (arc_held_run_count(held)) {
        drop_run(held, arc_held_run_count(held) - 1);
    }
    arc_buffer_release(&held->runs);
}
