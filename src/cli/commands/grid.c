#include "../hex.h"
#include "../input.h"
#include "../walk.h"

static arcread_code print_grid(cli_job *job, arcread_error *error) {
    size_t *printed = job->shared;
    const arcread_reading_info *info = arcread_reading_about(job->reading);
    arcread_grid grid;
    CLI_TRY(cli_need_screen(job->reading, error));
    if (!arcread_reading_grid(job->reading, &grid)) {
        cli_job_found(job, cli_reading_status(job->reading));
        return ARCREAD_OK;
    }
    /* The source has warned of any doubt. */
    if (info->doubtful) {
        cli_job_found(job, EXIT_FINDING);
    }
    if (info->status == ARCREAD_PARTIAL && info->unexplained > info->doubtful) {
        cli_job_say(job, EXIT_FINDING,
                    "warning: %s: screen %lld has %d pixels that are covered or damaged; `parse` lists them",
                    info->source, (long long)info->index, info->unexplained);
    }
    return cli_put_hex(&grid, (*printed)++ == 0, job->out, error);
}

static int run(const cli_arguments *arguments) {
    size_t printed = 0;
    cli_walk walk = {.frames = cli_frames(arguments), .shared = &printed, .each_reading = print_grid};
    return cli_walk_inputs(arguments, &walk);
}

const cli_command grid_command = {
    .name = "grid",
    .summary = "Print each screen as 64 lines of 64 hex digits",
    .operands = "INPUT...",
    .details = "It works for any game. A blank line stands between grids.\n",
    .examples = "  arcread grid screenshot.jpg\n"
                "  arcread grid --box 40,120,640,640 --palette cga figure.png\n",
    .options = TAKES(FRAMES) | TAKES_OVERRIDES,
    .least_inputs = 1,
    .most_inputs = SIZE_MAX,
    .run = run,
};
