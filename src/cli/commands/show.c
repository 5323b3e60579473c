#include <string.h>

#include "../input.h"
#include "../output.h"
#include "../walk.h"

enum {
    MOST_SCREENS = 64
};

/* The screens that go on one overlay. */
typedef struct overlay {
    arcread_reading *readings[MOST_SCREENS];
    arcread_scene *scenes[MOST_SCREENS];
    size_t count;
    arcread_buffer *png;
    bool shown;
} overlay;

/* A later screen of the same picture lies beside or below the one before; an animation's next frame does not.
 */
static bool joins_overlay(const overlay *s, const arcread_reading *reading) {
    const arcread_reading_info *last = arcread_reading_about(s->readings[s->count - 1]);
    const arcread_reading_info *info = arcread_reading_about(reading);
    return s->count < MOST_SCREENS && info->box.width && strcmp(info->source, last->source) == 0 &&
           (info->box.x > last->box.x + last->box.width / 2 ||
            info->box.y > last->box.y + last->box.height / 2);
}

/* The picture lasts only until the next reading, so the overlay is made anew as each screen joins it. */
static arcread_code add_to_overlay(cli_job *job, overlay *s, arcread_error *error) {
    s->readings[s->count] = arcread_reading_new();
    if (!s->readings[s->count]) {
        return cli_out_of_memory(error);
    }
    arcread_reading_copy(s->readings[s->count], job->reading);
    s->scenes[s->count] = job->scene ? arcread_scene_copy(job->scene) : NULL;
    s->count++;
    if (job->scene && !s->scenes[s->count - 1]) {
        return cli_out_of_memory(error);
    }
    arcread_buffer_clear(s->png);
    if (job->scene && !arcread_reading_state(job->reading) && !arcread_source_picture(job->source)) {
        return arcread_scene_to_png(job->scene, NULL, 0, s->png, error);
    }
    return arcread_overlay_scenes_png((const arcread_reading *const *)s->readings,
                                      (const arcread_scene *const *)s->scenes, s->count,
                                      arcread_source_picture(job->source), s->png, error);
}

static arcread_code show_reading(cli_job *job, arcread_error *error) {
    overlay *s = job->shared;
    const cli_arguments *arguments = job->arguments;
    if (arcread_reading_about(job->reading)->step_continues) {
        return ARCREAD_OK;
    }
    if (s->shown && (!s->count || arguments->text[OPTION_INDEX] || !joins_overlay(s, job->reading))) {
        return ARCREAD_END;
    }
    if (arguments->text[OPTION_INDEX] &&
        arcread_reading_about(job->reading)->index != arguments->number[OPTION_INDEX]) {
        return ARCREAD_OK;
    }
    s->shown = true;
    cli_job_found(job, cli_reading_status(job->reading));
    if (arguments->text[OPTION_OUTPUT]) {
        return add_to_overlay(job, s, error);
    }
    unsigned flags = cli_describe_flags(arguments) | (cli_wants_color() ? ARCREAD_DESCRIBE_COLOR : 0U);
    return arcread_show_scene(job->reading, job->scene, flags, cli_columns(), job->out, error);
}

static int finish(const cli_arguments *arguments, overlay *s, int status) {
    arcread_error error;
    if (status == EXIT_ERROR) {
        return status;
    }
    if (!s->shown) {
        return cli_complain("%s: there is no step or screen %ld", arguments->inputs[0],
                            arguments->number[OPTION_INDEX]);
    }
    if (s->count && cli_save(arguments->text[OPTION_OUTPUT], s->png, &error) != ARCREAD_OK) {
        return cli_complain("%s", error.message);
    }
    return status;
}

static int run(const cli_arguments *arguments) {
    overlay s = {.png = arcread_buffer_new()};
    cli_walk walk = {.frames = ARCREAD_FRAMES_ALL,
                     .track = true,
                     .scenes = true,
                     .shared = &s,
                     .each_reading = show_reading};
    int status =
        s.png ? finish(arguments, &s, cli_walk_inputs(arguments, &walk)) : cli_complain("out of memory");
    for (size_t n = 0; n < s.count; n++) {
        arcread_reading_free(s.readings[n]);
        arcread_scene_free(s.scenes[n]);
    }
    arcread_buffer_free(s.png);
    return status;
}

const cli_command show_command = {
    .name = "show",
    .summary = "Draw a screen beside its description, or mark up its picture",
    .operands = "INPUT",
    .details = "With -o it writes the input picture with the screen's box, each object and any unexplained\n"
               "pixels marked: the thing to look at when a reading is doubted. Colour is used only on a\n"
               "terminal, and not under NO_COLOR.\n",
    .examples = "  arcread show screenshot.png\n"
                "  arcread show --index 115 run.jsonl.gz\n"
                "  arcread show screenshot.png -o overlay.png\n",
    .options = TAKES(OUTPUT) | TAKES(INDEX) | TAKES(FULL) | TAKES(MAP) | TAKES(SHEET) | TAKES_OVERRIDES,
    .least_inputs = 1,
    .most_inputs = 1,
    .run = run,
};
