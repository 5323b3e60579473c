#include "../input.h"

static int run(const cli_arguments *arguments) {
    return cli_make_file(arguments, arcread_replay_html);
}

const cli_command replay_command = {
    .name = "replay",
    .summary = "Make a page that replays a recording with its verdicts",
    .operands = "RECORDING",
    .details = "One HTML file that needs no network: play, step, and see which rules explain each step.\n",
    .examples = "  arcread replay run.jsonl.gz -o run.html\n"
                "  arcread replay --infer-actions run.gif -o run.html\n",
    .options = TAKES(OUTPUT) | TAKES(INFER_ACTIONS) | TAKES_OVERRIDES,
    .least_inputs = 1,
    .most_inputs = 1,
    .run = run,
};
