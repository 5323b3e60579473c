#include "fuzz.h"
#include "input/steps.h"

enum {
    MOST_GAMES = 32
};

typedef struct run {
    arcread_buffer frames, step_ends; /* of fuzz_frame, and of indexes into those */
} run;

static void load(run *into, const char *game) {
    char path[sizeof FIXTURES + 64];
    (void)snprintf(path, sizeof path, FIXTURES "/runs/%s/win.recording.jsonl.gz", game);
    arcread_error error;
    arc_stream *stream = NULL;
    arc_steps *steps = NULL;
    require_ok(arc_stream_open(path, &stream, &error));
    require_ok(arc_steps_open(stream, true, (arc_warner){0}, &steps, &error));
    size_t count = 0;
    for (arc_step step; arc_steps_next(steps, &step, &error) == ARCREAD_OK && step.grid_count;) {
        for (size_t n = 0; n < step.grid_count; n++, count++) {
            const fuzz_frame frame = {step.grids[n], step.action, step.level, step.game_state};
            arc_put_bytes(&into->frames, &frame, sizeof frame);
        }
        arc_put_bytes(&into->step_ends, &(size_t){count - 1}, sizeof count);
    }
    require(!into->frames.failed && !into->step_ends.failed);
    arc_steps_close(steps);
    arc_stream_close(stream);
}

const fuzz_frame *fuzz_fixture(size_t game, size_t n, bool animation) {
    static run runs[MOST_GAMES];
    size_t games = 1;
    while (games < MOST_GAMES && arcread_game_name(games)) {
        games++;
    }
    run *chosen = &runs[game % games];
    if (!chosen->frames.size) {
        load(chosen, arcread_game_name(game % games));
    }
    const fuzz_frame *frames = (const void *)chosen->frames.data;
    const size_t *ends = (const void *)chosen->step_ends.data;
    size_t count = animation ? chosen->frames.size / sizeof *frames : chosen->step_ends.size / sizeof *ends;
    require(count);
    return &frames[animation ? n % count : ends[n % count]];
}
