#include <stdlib.h>

#include "../input.h"
#include "../walk.h"

static arcread_code print_line(cli_job *job, const arcread_transition *transition, const char *prev,
                               const char *next, arcread_error *error) {
    if (!transition) {
        return ARCREAD_OK;
    }
    CLI_TRY(arcread_transition_to_json(transition, prev, next, job->out, error));
    return cli_end_line(job, error);
}

static arcread_code print_on_states(cli_job *job, arcread_error *error) {
    const arcread_transition *t = job->transition;
    cli_job_found(job, cli_reading_status(job->reading));
    if (t && !t->game && !job->run) {
        cli_job_say(job, EXIT_WELL,
                    "warning: %s: this is no game that has states; --on scenes reads any game",
                    job->run_name);
        job->run = job; /* once is enough */
    }
    return print_line(job, t, NULL, NULL, error);
}

/* A run's plain tracker, and the JSON of its last scene and of this step's. */
typedef struct scene_run {
    arcread_tracker *tracker;
    arcread_buffer *prev, *next;
} scene_run;

static arcread_code end_scene_run(cli_job *job, arcread_error *error) {
    (void)error;
    scene_run *run = job->run;
    if (run) {
        arcread_tracker_free(run->tracker);
        arcread_buffer_free(run->prev);
        arcread_buffer_free(run->next);
        free(run);
    }
    return ARCREAD_OK;
}

static arcread_code begin_scene_run(cli_job *job, arcread_error *error) {
    scene_run *run = job->run = malloc(sizeof *run);
    if (run) {
        *run = (scene_run){arcread_tracker_new_plain(), arcread_buffer_new(), arcread_buffer_new()};
    }
    return run && run->tracker && run->prev && run->next ? ARCREAD_OK : cli_out_of_memory(error);
}

static arcread_code print_on_scenes(cli_job *job, arcread_error *error) {
    CLI_TRY(cli_need_screen(job->reading, error));
    CLI_TRY(job->run ? ARCREAD_OK : begin_scene_run(job, error));
    scene_run *run = job->run;
    const arcread_transition *t = NULL;
    CLI_TRY(arcread_tracker_feed(run->tracker, job->reading, &t, error));
    const char *prev = arcread_buffer_size(run->prev) ? arcread_buffer_data(run->prev) : NULL;
    if (!job->scene) {
        cli_job_found(job, cli_reading_status(job->reading));
        return print_line(job, t, prev, t && t->mark == ARCREAD_MARK_ENDED ? prev : NULL, error);
    }
    arcread_buffer *next = run->next;
    arcread_buffer_clear(next);
    CLI_TRY(arcread_scene_to_json(job->scene, job->reading, next, error));
    run->next = run->prev;
    run->prev = next;
    return print_line(job, t, prev, arcread_buffer_data(next), error);
}

static int run(const cli_arguments *arguments) {
    static const cli_walk on_states = {
        .frames = ARCREAD_FRAMES_STEPS, .track = true, .parallel = true, .each_reading = print_on_states};
    static const cli_walk on_scenes = {.frames = ARCREAD_FRAMES_ANIMATED,
                                       .scenes = true,
                                       .parallel = true,
                                       .each_reading = print_on_scenes,
                                       .end_run = end_scene_run};
    bool scenes = arguments->number[OPTION_ON] != 0;
    if (!scenes && arguments->text[OPTION_LEAVE_OUT]) {
        return cli_complain("--leave-out is for --on scenes");
    }
    if (scenes && arguments->text[OPTION_INFER_ACTIONS]) {
        return cli_complain("--infer-actions needs a game's model, so it does not go with --on scenes");
    }
    return cli_walk_inputs(arguments, scenes ? &on_scenes : &on_states);
}

const cli_command transitions_command = {
    .name = "transitions",
    .summary = "Print each step with the states or scenes around it, for your own rules",
    .operands = "RECORDING...",
    .details = "JSON Lines of {source, index, prev, action, next, ctx}, for each step but a run's first.\n"
               "`replay --verdicts` shows the verdicts that you make of them.\n",
    .examples = "  arcread transitions run.jsonl.gz | jq -c '[.index, .prev.player, .next.player]'\n"
                "  arcread transitions --on scenes run.jsonl.gz | jq -c .next.events\n",
    .options =
        TAKES(ON) | TAKES(SHEET) | TAKES(LEAVE_OUT) | TAKES(INFER_ACTIONS) | TAKES(JOBS) | TAKES_OVERRIDES,
    .least_inputs = 1,
    .most_inputs = SIZE_MAX,
    .run = run,
};
