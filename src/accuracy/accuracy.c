/* Finds the labels under a folder, gets a reading for each, and scores it. */
#include <stdlib.h>
#include <unistd.h>

#include "accuracy/compare.h"
#include "accuracy/readings.h"
#include "engine/reading.h"
#include "input/folder.h"
#include "json/in.h"
#include "json/tree.h"

/* X.labels.jsonl labels the steps of X.recording.jsonl; a plain labels.jsonl names a file on each line. */
static const char *const label_endings[] = {"labels.jsonl.gz", "labels.jsonl"};
static const char *const recording_endings[] = {"recording.jsonl.gz", "recording.jsonl"};

typedef struct scorer {
    arcread_accuracy *accuracy;
    const char *folder, *labels;
    arc_readings readings;
    arcread_error fault; /* the first input that could not be read */
    bool foreign;        /* the readings are another parser's */
    bool stopped;        /* by the miss function */

    bool source_ended;
    arcread_source *source;
    arcread_buffer path, open_path; /* of the label's input, and of what `source` has open */
    int64_t read_up_to;
    arcread_reading reading;
    arcread_state state;
    arcread_buffer group, text, wrong;
} scorer;

/* The length of what comes before the ending of a file of labels, or -1 for any other file. */
static ptrdiff_t label_stem(const char *path) {
    for (size_t n = 0; n < ARC_COUNT(label_endings); n++) {
        ptrdiff_t stem = (ptrdiff_t)strlen(path) - (ptrdiff_t)strlen(label_endings[n]);
        if (stem >= 0 && strcmp(path + stem, label_endings[n]) == 0 &&
            (!stem || strchr("./", path[stem - 1]))) {
            return stem;
        }
    }
    return -1;
}

static bool is_label_file(const char *name) {
    return label_stem(name) >= 0;
}

static const char *set_text(arcread_buffer *buffer, const char *start, size_t length, const char *rest) {
    buffer->size = 0;
    arc_put_bytes(buffer, start, length);
    arc_put(buffer, rest);
    return arcread_buffer_data(buffer);
}

static void note_fault(scorer *run, const arcread_error *error) {
    run->fault = run->fault.code == ARCREAD_OK ? *error : run->fault;
}

/* Says which screen a label is about, and puts its group in `run->group`. */
static arcread_code locate(scorer *run, const json_t *label, arc_labelled *screen, arcread_error *error) {
    size_t stem = (size_t)label_stem(run->labels);
    bool picture = run->labels[stem - 1] == '/';
    const char *file = json_string_value(json_object_get(label, "file"));
    const json_t *index = json_object_get(label, "index");
    int number = 0;
    if (picture && !file) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "\"file\" must name the picture");
    }
    if (index || !picture) {
        ARC_TRY(arc_json_get_int(index, "index", 0, INT32_MAX, &number, error));
    }
    const char *path = set_text(&run->path, run->labels, stem, picture ? file : recording_endings[1]);
    if (!picture && access(path, F_OK) != 0) {
        path = set_text(&run->path, run->labels, stem, recording_endings[0]);
    }
    ARC_TRY(arc_buffer_status(&run->path, error));
    const char *relative = path + strlen(run->folder);
    relative += *relative == '/';
    const char *slash = strrchr(relative, '/');
    size_t group = !picture ? strlen(relative) : slash ? (size_t)(slash - relative) : 0;
    set_text(&run->group, relative, group, group ? "" : ".");
    const char *game = json_string_value(json_object_get(json_object_get(label, "state"), "game"));
    *screen = (arc_labelled){path, relative, number, game};
    return arc_buffer_status(&run->group, error);
}

/* Reads on to the screen. An input that fails is noted, and its labels count as missed. */
static bool read_up_to(scorer *run, const arc_labelled *screen) {
    arcread_error error;
    arcread_code code = ARCREAD_OK;
    if (strcmp(arcread_buffer_data(&run->open_path), screen->path) != 0 || screen->index < run->read_up_to) {
        set_text(&run->open_path, "", 0, screen->path);
        code = arcread_source_open(run->source, screen->path, &error);
        run->read_up_to = -1;
        run->source_ended = false;
    }
    while (code == ARCREAD_OK && !run->source_ended && run->read_up_to < screen->index) {
        code = arcread_source_next(run->source, &run->reading, &error);
        run->read_up_to++;
    }
    run->source_ended |= code != ARCREAD_OK;
    if (code != ARCREAD_OK && code != ARCREAD_END) {
        note_fault(run, &error);
    }
    return !run->source_ended;
}

static void forget_reading(scorer *run, const arc_labelled *screen) {
    arc_reading_clear(&run->reading);
    arc_reading_set_source(&run->reading, screen->path);
    run->reading.info.index = screen->index;
}

/* Gives the reading as JSON, or NULL if there is none, and leaves it in `run->reading` too. */
static arcread_code get_reading(scorer *run, const arc_labelled *screen, json_t **json,
                                arcread_error *error) {
    *json = NULL;
    if (run->foreign) {
        ARC_TRY(arc_readings_find(&run->readings, screen, json, error));
        forget_reading(run, screen);
        if (*json && run->accuracy->on_miss &&
            arc_reading_from_json(&run->reading, *json, NULL) != ARCREAD_OK) {
            forget_reading(run, screen);
        }
        return ARCREAD_OK;
    }
    if (!read_up_to(run, screen)) {
        forget_reading(run, screen);
        return ARCREAD_OK;
    }
    run->text.size = 0;
    ARC_TRY(arcread_reading_to_json(&run->reading, &run->text, error));
    return arc_json_load(run->text.data, run->text.size, json, error);
}

/* A reading without a status is taken at its writer's word. */
static const char *status_of(const json_t *reading, const char *without_state) {
    const char *status = json_string_value(json_object_get(reading, "status"));
    return status ? status : json_is_object(json_object_get(reading, "state")) ? "exact" : without_state;
}

/* A picture with no state is `unknown`; in a group called "moving" it may be anything but `exact`. */
static bool status_is_right(scorer *run, const json_t *reading, const json_t *label) {
    bool picture = json_object_get(label, "file") != NULL;
    const char *stateless = picture ? "unknown" : "empty";
    const char *status = status_of(reading, stateless);
    if (json_is_object(json_object_get(label, "state"))) {
        return strcmp(status, "exact") == 0;
    }
    const char *group = arcread_buffer_data(&run->group);
    const char *slash = strrchr(group, '/');
    bool moving = picture && strcmp(slash ? slash + 1 : group, "moving") == 0;
    return strcmp(status, stateless) == 0 ||
           (moving && (strcmp(status, "moving") == 0 || strcmp(status, "partial") == 0));
}

static bool grid_is_right(const arcread_reading *reading, const json_t *rows) {
    bool same = reading->has_grid && json_array_size(rows) == ARCREAD_SIDE;
    for (int y = 0; same && y < ARCREAD_SIDE; y++) {
        const json_t *row = json_array_get(rows, (size_t)y);
        same = json_string_length(row) == ARCREAD_SIDE;
        for (int x = 0; same && x < ARCREAD_SIDE; x++) {
            same = (json_string_value(row)[x] | ' ') ==
                   "0123456789abcdef"[arc_canvas_at(&reading->canvas, y, x)];
        }
    }
    return same;
}

/* Whether the state still draws its screen after it has been written as JSON and read again. */
static bool redraws(scorer *run, const json_t *state) {
    arcread_grid seen;
    arcread_grid drawn;
    return arcread_reading_grid(&run->reading, &seen) && json_is_object(state) &&
           arc_state_from_json(&run->state, state, NULL) == ARCREAD_OK &&
           arcread_state_draw(&run->state, &drawn, NULL) == ARCREAD_OK &&
           memcmp(&seen, &drawn, sizeof seen) == 0;
}

/* Lists the wrong fields in `run->wrong`. False if memory ran out. */
static bool compare(scorer *run, const json_t *reading, const json_t *label, bool *state_is_wrong) {
    arc_tallies *fields = &run->accuracy->fields;
    json_t *state = json_object_get(reading, "state");
    json_t *wanted = json_object_get(label, "state");
    const json_t *grid = json_object_get(label, "grid");
    bool good =
        arc_score_field(fields, "", "status", reading && status_is_right(run, reading, label), &run->wrong);
    if (good && !run->foreign && json_is_array(grid)) {
        good = arc_score_field(fields, "", "grid", grid_is_right(&run->reading, grid), &run->wrong);
    }
    if (good && !run->foreign && json_is_object(wanted)) {
        good = arc_score_field(fields, "", "redraw", redraws(run, state), &run->wrong);
    }
    size_t before = run->wrong.size;
    good = good && (!json_is_object(wanted) || arc_score_state(fields, state, wanted, &run->wrong));
    *state_is_wrong = !json_is_object(wanted) || run->wrong.size > before;
    return good;
}

static arcread_code score_label(void *user, json_t *label, size_t line, arcread_error *error) {
    scorer *run = user;
    arc_labelled screen;
    json_t *reading;
    if (locate(run, label, &screen, error) != ARCREAD_OK) {
        arc_locate_error(error, "%s: line %zu", run->labels, line);
        return error->code;
    }
    ARC_TRY(get_reading(run, &screen, &reading, error));
    bool state_is_wrong;
    run->wrong.size = 0;
    bool good = compare(run, reading, label, &state_is_wrong);
    bool called_exact = state_is_wrong && strcmp(status_of(reading, ""), "exact") == 0;
    const char *wrong = !reading ? "no reading" : arcread_buffer_data(&run->wrong);
    json_decref(reading);
    ARC_TRY(good ? ARCREAD_OK : arc_out_of_memory(error));
    arcread_accuracy *accuracy = run->accuracy;
    ARC_TRY(arc_tally_screen(accuracy, arcread_buffer_data(&run->group), screen.path, screen.index, wrong,
                             called_exact, error));
    if (!wrong[0] || !accuracy->on_miss) {
        return ARCREAD_OK;
    }
    const arcread_picture *picture = run->source_ended ? NULL : arcread_source_picture(run->source);
    arcread_code code = accuracy->on_miss(accuracy->user, &run->reading, picture, wrong, error);
    run->stopped = code != ARCREAD_OK;
    return code;
}

static arcread_code score_folder(scorer *run, const char *readings, arcread_buffer *files,
                                 arcread_error *error) {
    ARC_TRY(arc_find_files(run->folder, is_label_file, files, error));
    if (!files->size) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT,
                        "%s: no labels: expected labels.jsonl, or X.labels.jsonl beside X.recording.jsonl, "
                        "gzipped or not",
                        run->folder);
    }
    ARC_TRY(readings ? arc_readings_load(&run->readings, readings, error) : ARCREAD_OK);
    for (size_t at = 0; at < files->size && !run->stopped; at += strlen(run->labels) + 1) {
        arcread_error fault = {0};
        run->labels = files->data + at;
        fault.code = arc_visit_readings(run->labels, score_label, run, &fault);
        note_fault(run, &fault);
    }
    return run->fault.code == ARCREAD_OK ? ARCREAD_OK
                                         : arc_fail(error, run->fault.code, "%s", run->fault.message);
}

arcread_code arcread_accuracy_run(arcread_accuracy *accuracy, const char *folder, const char *readings,
                                  arcread_error *error) {
    scorer *run = calloc(1, sizeof *run);
    if (!run) {
        return arc_out_of_memory(error);
    }
    run->accuracy = accuracy;
    run->folder = folder;
    run->foreign = readings != NULL;
    run->source = arcread_source_new();
    arcread_buffer files = {0};
    arcread_code code = run->source ? score_folder(run, readings, &files, error) : arc_out_of_memory(error);
    arcread_buffer *const buffers[] = {&files,      &run->path, &run->open_path,
                                       &run->group, &run->text, &run->wrong};
    for (size_t n = 0; n < ARC_COUNT(buffers); n++) {
        arc_buffer_release(buffers[n]);
    }
    arc_readings_release(&run->readings);
    arcread_source_free(run->source);
    free(run);
    return code;
}
