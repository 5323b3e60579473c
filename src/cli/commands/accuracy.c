#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

#include "../output.h"

enum {
    FOLDER_MODE = 0777,
    NAME_TAIL = 120
};

typedef struct overlays {
    const char *folder;
    arcread_buffer *png;
} overlays;

/* Names may come from a readings file, so only their letters and digits go into a path. */
static void flatten_name(const char *source, char name[NAME_TAIL + 1]) {
    size_t length = strlen(source);
    (void)snprintf(name, NAME_TAIL + 1, "%s", source + (length > NAME_TAIL ? length - NAME_TAIL : 0));
    for (char *at = name; *at; at++) {
        *at = isalnum((unsigned char)*at) ? *at : '_';
    }
}

static arcread_code write_overlay(void *user, const arcread_reading *reading, const arcread_picture *picture,
                                  const char *wrong, arcread_error *error) {
    (void)wrong;
    overlays *o = user;
    const arcread_reading_info *info = arcread_reading_about(reading);
    if (!picture && !arcread_reading_grid(reading, NULL)) {
        return ARCREAD_OK;
    }
    char name[NAME_TAIL + 1];
    char path[PATH_MAX];
    flatten_name(info->source, name);
    if (snprintf(path, sizeof path, "%s/%s-%lld.png", o->folder, name + strspn(name, "_"),
                 (long long)info->index) >= (int)sizeof path) {
        return cli_fail(error, ARCREAD_ERROR_IO, "the --overlays folder's name is too long");
    }
    CLI_TRY(arcread_overlay_png(&reading, 1, picture, o->png, error));
    return cli_save(path, o->png, error);
}

static int measure(const cli_arguments *arguments, arcread_accuracy *accuracy, arcread_buffer *out) {
    arcread_error fault;
    arcread_error error;
    overlays o = {arguments->text[OPTION_OVERLAYS], out};
    if (o.folder && mkdir(o.folder, FOLDER_MODE) != 0 && errno != EEXIST) {
        return cli_complain("%s: %s", o.folder, strerror(errno));
    }
    arcread_accuracy_on_miss(accuracy, o.folder ? write_overlay : NULL, &o);
    arcread_code measured =
        arcread_accuracy_run(accuracy, arguments->inputs[0], arguments->text[OPTION_READINGS], &fault);
    arcread_buffer_clear(out);
    bool json = arguments->text[OPTION_JSON] != NULL;
    if ((json ? arcread_accuracy_to_json : arcread_accuracy_report)(accuracy, out, &error) != ARCREAD_OK ||
        arcread_buffer_append(out, "\n", json, &error) != ARCREAD_OK) {
        return cli_complain("%s", error.message);
    }
    cli_emit(out);
    if (measured != ARCREAD_OK) {
        return cli_complain("%s", fault.message);
    }
    return arcread_accuracy_misses(accuracy) ? EXIT_FINDING : EXIT_WELL;
}

static int run(const cli_arguments *arguments) {
    arcread_accuracy *accuracy = arcread_accuracy_new();
    arcread_buffer *out = arcread_buffer_new();
    int status = accuracy && out ? measure(arguments, accuracy, out) : cli_complain("out of memory");
    arcread_accuracy_free(accuracy);
    arcread_buffer_free(out);
    return status;
}

const cli_command accuracy_command = {
    .name = "accuracy",
    .summary = "Measure this parser, or yours, on labelled fixtures",
    .operands = "DIR",
    .details =
        "It shows right and wrong by field and by group, precision and recall for each type of object,\n"
        "and the first misses. The exit status is 1 if anything is wrong.\n",
    .examples = "  arcread accuracy fixtures\n"
                "  arcread accuracy --readings my-parser.jsonl fixtures/runs\n"
                "  arcread accuracy --overlays misses fixtures/screens\n",
    .options = TAKES(READINGS) | TAKES(OVERLAYS) | TAKES(JSON),
    .least_inputs = 1,
    .most_inputs = 1,
    .run = run,
};
