#include "accuracy/readings.h"

#include <stdlib.h>

#include "input/steps.h"
#include "json/tree.h"

/* Readings are kept as text, which takes a fraction of the memory of their trees. */
typedef struct entry {
    char *source, *game, *text;
    int64_t index;
    size_t line;
} entry;

typedef struct path_part {
    const char *text;
    size_t length;
} path_part;

static arcread_code visit_steps(arc_steps *steps, const char *path, arc_line_function visit, void *user,
                                arcread_error *error) {
    arc_step step;
    arcread_code code;
    while ((code = arc_steps_next(steps, &step, error)) == ARCREAD_OK) {
        if (!step.reading) {
            return arc_fail(error, ARCREAD_ERROR_FORMAT,
                            "%s: line %zu: expected a \"state\", found a grid or a step", path, step.line);
        }
        ARC_TRY(visit(user, step.reading, step.line, error));
    }
    return code == ARCREAD_END ? ARCREAD_OK : code;
}

static void remember_warning(void *user, const char *message) {
    arc_set_error(user, ARCREAD_ERROR_FORMAT, "%s", message);
}

arcread_code arc_visit_readings(const char *path, arc_line_function visit, void *user, arcread_error *error) {
    arc_stream *stream;
    arc_steps *steps;
    arcread_error cut = {0}; /* a score must not quietly lose its last line */
    ARC_TRY(strcmp(path, "-") == 0 ? arc_stream_open_stdio(stdin, path, &stream, error)
                                   : arc_stream_open(path, &stream, error));
    arcread_code code = arc_steps_open(stream, false, (arc_warner){remember_warning, &cut}, &steps, error);
    code = code == ARCREAD_OK ? visit_steps(steps, path, visit, user, error) : code;
    arc_steps_close(steps);
    arc_stream_close(stream);
    return code == ARCREAD_OK && cut.code != ARCREAD_OK ? arc_fail(error, cut.code, "%s", cut.message) : code;
}

static entry *entries_of(const arc_readings *readings, size_t *count) {
    *count = readings->entries.size / sizeof(entry);
    return (entry *)readings->entries.data;
}

/* The part before `before`, or the last if that is empty. Either slash divides, and ".gz" is dropped. */
static path_part part_before(const char *path, path_part before) {
    const char *end = before.text ? before.text : path + strlen(path);
    if (!before.text && end - path >= (ptrdiff_t)strlen(".gz") && strcmp(end - strlen(".gz"), ".gz") == 0) {
        end -= strlen(".gz");
    }
    while (end > path && (end[-1] == '/' || end[-1] == '\\')) {
        end--;
    }
    const char *first = end;
    while (first > path && first[-1] != '/' && first[-1] != '\\') {
        first--;
    }
    return (path_part){first, (size_t)(end - first) * (end - first != 1 || *first != '.')};
}

static int compare_parts(path_part a, path_part b) {
    return a.length == b.length ? memcmp(a.text, b.text, a.length) : a.length < b.length ? -1 : 1;
}

static size_t common_parts(const char *a, const char *b) {
    size_t count = 0;
    for (path_part x = {0}, y = {0};; count++) {
        x = part_before(a, x);
        y = part_before(b, y);
        if (!x.length || compare_parts(x, y) != 0) {
            return count;
        }
    }
}

static int compare_screens(const char *source, int64_t index, const entry *other) {
    int order = (index > other->index) - (index < other->index);
    return order ? order
                 : compare_parts(part_before(source, (path_part){0}),
                                 part_before(other->source, (path_part){0}));
}

static int compare_entries(const void *first, const void *second) {
    const entry *a = first;
    const entry *b = second;
    int order = compare_screens(a->source, a->index, b);
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

static char *copy_string(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return strdup(text ? text : "");
}

static int append_text(const char *bytes, size_t size, void *buffer) {
    return arcread_buffer_append(buffer, bytes, size, NULL) == ARCREAD_OK ? 0 : -1;
}

static char *copy_as_text(const json_t *json) {
    arcread_buffer text = {0};
    bool good = json_dump_callback(json, append_text, &text, JSON_COMPACT) == 0 && !text.failed;
    char *copy = good ? strdup(arcread_buffer_data(&text)) : NULL;
    arc_buffer_release(&text);
    return copy;
}

static arcread_code add_entry(void *user, json_t *json, size_t line, arcread_error *error) {
    arc_readings *readings = user;
    entry *added = (entry *)arc_buffer_room(&readings->entries, sizeof *added);
    if (!added) {
        return arc_out_of_memory(error);
    }
    *added = (entry){copy_string(json, "source"), copy_string(json_object_get(json, "state"), "game"),
                     copy_as_text(json), 0, line};
    bool first = !readings->entries.size;
    readings->entries.size += sizeof *added;
    if (!added->source || !added->game || !added->text) {
        return arc_out_of_memory(error);
    }
    double index = json_number_value(json_object_get(json, "index"));
    if (json_is_number(json_object_get(json, "index"))) {
        added->index = index >= 0 && index <= INT32_MAX ? (int64_t)index : -1;
    } else if (!first && strcmp(added[-1].source, added->source) == 0) {
        added->index = added[-1].index + 1;
    }
    return ARCREAD_OK;
}

arcread_code arc_readings_load(arc_readings *readings, const char *path, arcread_error *error) {
    ARC_TRY(arc_visit_readings(path, add_entry, readings, error));
    size_t count;
    entry *entries = entries_of(readings, &count);
    qsort(entries, count, sizeof *entries, compare_entries);
    return ARCREAD_OK;
}

void arc_readings_release(arc_readings *readings) {
    size_t count;
    const entry *entries = entries_of(readings, &count);
    for (size_t n = 0; n < count; n++) {
        free(entries[n].source);
        free(entries[n].game);
        free(entries[n].text);
    }
    arc_buffer_release(&readings->entries);
}

/* The longer the paths' common end, the better; then the same game. 0 if both name a folder, and not the
 * same one. */
static size_t fitness(const entry *candidate, const arc_labelled *screen) {
    size_t common = common_parts(candidate->source, screen->path);
    if (common < 2 && common_parts(candidate->source, candidate->source) > 1 &&
        common_parts(screen->relative, screen->relative) > 1) {
        return 0;
    }
    return 1 + 2 * common + (screen->game && strcmp(screen->game, candidate->game) == 0);
}

/* Among equals the last wins, since that is a step's last frame. */
static const entry *best_entry(const arc_readings *readings, const char *source, const arc_labelled *screen) {
    size_t count;
    const entry *entries = entries_of(readings, &count);
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_screens(source, screen->index, &entries[middle]) > 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const entry *best = NULL;
    for (size_t most = 1; low < count && compare_screens(source, screen->index, &entries[low]) == 0; low++) {
        size_t fit = fitness(&entries[low], screen);
        best = fit >= most ? &entries[low] : best;
        most = fit >= most ? fit : most;
    }
    return best;
}

arcread_code arc_readings_find(const arc_readings *readings, const arc_labelled *screen, json_t **json,
                               arcread_error *error) {
    const char *const sources[] = {screen->path, "", "-"}; /* a parser that was fed a pipe knows no name */
    const entry *found = NULL;
    for (size_t n = 0; n < ARC_COUNT(sources) && !found; n++) {
        found = best_entry(readings, sources[n], screen);
    }
    *json = NULL;
    return found ? arc_json_load(found->text, strlen(found->text), json, error) : ARCREAD_OK;
}
