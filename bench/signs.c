/* Plays a recording to a learner, and writes what fit_odds.py learns from: a row of 16-bit numbers for each
 * bet. A row has the step, what was bet on, how it came out, the odds that it had, and then its signs. */
#include <stdio.h>

#include <arcread/arcread.h>

#include "learn/learner.h"

enum {
    ON_AN_EDIT,
    ON_THE_STEP
};

static void put_row(int64_t step, int subject, int result, int odds, const arc_signs *signs) {
    const int16_t head[] = {(int16_t)step, (int16_t)subject, (int16_t)result, (int16_t)odds};
    fwrite(head, sizeof head, 1, stdout);
    fwrite(signs->values, sizeof signs->values, 1, stdout);
}

static void put_rows(const arcread_learner *learner, int64_t step) {
    const arc_forecast *f = &learner->forecast;
    for (const arc_proposal *p = f->ballot.proposals; p < f->ballot.proposals + f->ballot.count; p++) {
        put_row(step, ON_AN_EDIT, (int)p->fate, p->odds[ARC_HAPPENS], &p->signs);
    }
    arc_mask wrong;
    bool right =
        !arc_screens_differ(&learner->expected, &learner->run.shown, &learner->run.board.bands, &wrong);
    if (f->may_be_sure) {
        put_row(step, ON_THE_STEP, right, f->odds, &f->signs);
    }
}

static arcread_code play(arcread_source *source, arcread_scene_tracker *tracker, arcread_learner *learner,
                         arcread_reading *reading, arcread_error *error) {
    for (;;) {
        const arcread_scene *scene = NULL;
        int64_t step = learner->past.record.cases.step_count;
        ARC_TRY(arcread_source_next(source, reading, error));
        ARC_TRY(arcread_scene_tracker_feed(tracker, reading, ARCREAD_RECALL_RUN, &scene, error));
        ARC_TRY(arcread_learner_feed(learner, reading, scene, error));
        if (learner->past.record.cases.step_count > step) {
            put_rows(learner, step);
        }
    }
}

int main(int count, char **words) {
    arcread_error error = {.message = "usage: bench_signs RECORDING > ROWS"};
    arcread_source *source = arcread_source_new();
    arcread_scene_tracker *tracker = arcread_scene_tracker_new(NULL);
    arcread_reading *reading = arcread_reading_new();
    arcread_learner *learner = NULL;
    bool done = count == 2 && source && tracker && reading;
    if (done) {
        arcread_source_set_frames(source, ARCREAD_FRAMES_ANIMATED);
        done = arcread_learner_new(NULL, &learner, &error) == ARCREAD_OK &&
               arcread_source_open(source, words[1], &error) == ARCREAD_OK &&
               play(source, tracker, learner, reading, &error) == ARCREAD_END;
    }
    if (!done) {
        fprintf(stderr, "%s\n", error.message);
    }
    arcread_learner_free(learner);
    arcread_reading_free(reading);
    arcread_scene_tracker_free(tracker);
    arcread_source_free(source);
    return !done;
}
