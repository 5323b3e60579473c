#include "../input.h"

static arcread_code make_proof(const cli_arguments *arguments, arcread_source *source, arcread_buffer *out,
                               arcread_error *error) {
    return arcread_prove_run(source, arguments->text[OPTION_INFER_ACTIONS] != NULL, out, error);
}

static int run(const cli_arguments *arguments) {
    return cli_make_file(arguments, ARCREAD_FRAMES_STEPS, make_proof);
}

const cli_command lean_command = {
    .name = "lean",
    .summary = "Write a Lean 4 proof of a recording, from its pixels on",
    .operands = "RECORDING",
    .details =
        "One file, core Lean only: each state draws its grid, the rules fit every transition, and each\n"
        "level that the recording clears can be won. Checking it needs Lean; writing it does not.\n",
    .examples = "  arcread lean run.jsonl.gz -o Run.lean && lean Run.lean\n",
    .options = TAKES(OUTPUT) | TAKES(INFER_ACTIONS) | TAKES_OVERRIDES,
    .least_inputs = 1,
    .most_inputs = 1,
    .run = run,
};
