#include "../input.h"
#include "../walk.h"

static arcread_code print_reading(cli_job *job, arcread_error *error) {
    CLI_TRY(cli_need_screen(job->reading, error));
    cli_job_found(job, cli_reading_status(job->reading));
    CLI_TRY(arcread_reading_to_json(job->reading, job->out, error));
    return cli_end_line(job, error);
}

static int run(const cli_arguments *arguments) {
    cli_walk walk = {.frames = cli_frames(arguments),
                     .track = arguments->text[OPTION_TRACK] != NULL,
                     .parallel = true,
                     .each_reading = print_reading};
    return cli_walk_inputs(arguments, &walk);
}

const cli_command parse_command = {
    .name = "parse",
    .summary = "Read screens into states, as JSON Lines",
    .operands = "INPUT...",
    .details = "A reading is \"exact\" only if drawing its state gives all 4,096 pixels back.\n"
               "The exit status is 1 if any is \"partial\" or \"unknown\".\n",
    .examples = "  arcread parse screenshot.png\n"
                "  arcread parse --track run.jsonl.gz > readings.jsonl\n"
                "  arcread parse --jobs 8 recordings/\n",
    .options = TAKES(FRAMES) | TAKES(TRACK) | TAKES(JOBS) | TAKES_OVERRIDES,
    .least_inputs = 1,
    .most_inputs = SIZE_MAX,
    .run = run,
};
