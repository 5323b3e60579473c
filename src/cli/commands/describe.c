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

static arcread_code describe_reading(cli_job *job, arcread_error *error) {
    size_t *runs = job->shared;
    unsigned flags = cli_describe_flags(job->arguments);
    cli_job_found(job, cli_reading_status(job->reading));
    if (job->transition) {
        return arcread_describe_step(job->transition, flags, job->out, error);
    }
    CLI_TRY(put_heading(job, (*runs)++, error));
    return arcread_describe(job->reading, flags, job->out, error);
}

static int run(const cli_arguments *arguments) {
    size_t runs = 0;
    cli_walk walk = {
        .frames = ARCREAD_FRAMES_STEPS, .track = true, .shared = &runs, .each_reading = describe_reading};
    return cli_walk_inputs(arguments, &walk);
}

const cli_command describe_command = {
    .name = "describe",
    .summary = "Say a screen, and what each step changed, in plain words",
    .operands = "INPUT...",
    .details = "The most useful comes first, in a stable order, for a listener or for a model's prompt.\n",
    .examples = "  arcread describe screenshot.png\n"
                "  arcread describe --full --map screenshot.png\n"
                "  arcread describe run.jsonl.gz | less\n",
    .options = TAKES(FULL) | TAKES(MAP) | TAKES(INFER_ACTIONS) | TAKES_OVERRIDES,
    .least_inputs = 1,
    .most_inputs = SIZE_MAX,
    .run = run,
};
