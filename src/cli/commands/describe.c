#include "../input.h"
#include "../walk.h"

/* With several inputs, or several runs in one, each run is headed by its file's name. */
static arcread_code put_heading(cli_job *job, size_t earlier_runs, arcread_error *error) {
    char name[CLI_NAME_SIZE];
    (void)snprintf(name, sizeof name, "%s", arcread_reading_about(job->reading)->source);
    cli_defuse(name);
    bool needed = earlier_runs || job->arguments->input_count > 1;
    return needed ? cli_printf(job->out, error, "%sFile %s.\n", earlier_runs ? "\n" : "", name) : ARCREAD_OK;
}

/* A run's own value is its last scene, which the next step is told against. */
static arcread_code forget_scene(cli_job *job, arcread_error *error) {
    (void)error;
    arcread_scene_free(job->run);
    return ARCREAD_OK;
}

static arcread_code describe_reading(cli_job *job, arcread_error *error) {
    size_t *runs = job->shared;
    unsigned flags = cli_describe_flags(job->arguments);
    if (arcread_reading_about(job->reading)->step_continues) {
        return ARCREAD_OK;
    }
    cli_job_found(job, cli_reading_status(job->reading));
    if (job->transition) {
        CLI_TRY(arcread_describe_scene_step(job->transition, job->run, job->scene, flags, job->out, error));
    } else {
        CLI_TRY(put_heading(job, (*runs)++, error));
        CLI_TRY(arcread_describe_scene(job->reading, job->scene, flags, job->out, error));
    }
    if (!job->scene) {
        return ARCREAD_OK;
    }
    arcread_scene_free(job->run);
    job->run = arcread_scene_copy(job->scene);
    return job->run ? ARCREAD_OK : cli_out_of_memory(error);
}

static int run(const cli_arguments *arguments) {
    size_t runs = 0;
    cli_walk walk = {.frames = ARCREAD_FRAMES_ANIMATED,
                     .track = true,
                     .scenes = true,
                     .shared = &runs,
                     .each_reading = describe_reading,
                     .end_run = forget_scene};
    return cli_walk_inputs(arguments, &walk);
}

const cli_command describe_command = {
    .name = "describe",
    .summary = "Say a screen, and what each step changed, in plain words",
    .operands = "INPUT...",
    .details = "The most useful comes first, in a stable order, for a listener or for a model's prompt.\n"
               "A game without a reader is told from its scenes, with the names that its sheet gives.\n",
    .examples = "  arcread describe screenshot.png\n"
                "  arcread describe --full --map screenshot.png\n"
                "  arcread describe run.jsonl.gz | less\n",
    .options = TAKES(FULL) | TAKES(MAP) | TAKES(SHEET) | TAKES(INFER_ACTIONS) | TAKES_OVERRIDES,
    .least_inputs = 1,
    .most_inputs = SIZE_MAX,
    .run = run,
};
