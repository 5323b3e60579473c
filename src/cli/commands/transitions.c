#include "../input.h"
#include "../walk.h"

static arcread_code print_transition(cli_job *job, arcread_error *error) {
    cli_job_found(job, cli_reading_status(job->reading));
    if (!job->transition) {
        return ARCREAD_OK;
    }
    CLI_TRY(arcread_transition_to_json(job->transition, NULL, NULL, job->out, error));
    return cli_end_line(job, error);
}

static int run(const cli_arguments *arguments) {
    cli_walk walk = {
        .frames = ARCREAD_FRAMES_STEPS, .track = true, .parallel = true, .each_reading = print_transition};
    return cli_walk_inputs(arguments, &walk);
}

const cli_command transitions_command = {
    .name = "transitions",
    .summary = "Print each step with the states before and after it, for rules of your own",
    .operands = "RECORDING...",
    .details = "JSON Lines of {source, index, prev, action, next, ctx}, for each step but a run's first.\n"
               "`replay --verdicts` shows the verdicts that you make of them.\n",
    .examples = "  arcread transitions run.jsonl.gz | jq -c '[.index, .prev.player, .next.player]'\n",
    .options = TAKES(INFER_ACTIONS) | TAKES(JOBS) | TAKES_OVERRIDES,
    .least_inputs = 1,
    .most_inputs = SIZE_MAX,
    .run = run,
};
