#include "support/dc22_runs.h"

#include <stdio.h>

enum {
    MOST_STEPS = 6000 /* in all the fixtures together */
};

static void load(const char *name, dc22_recording *run, int room) {
    char path[512];
    (void)snprintf(path, sizeof path, FIXTURES "/runs/dc22/%s.recording.jsonl.gz", name);
    arcread_error error;
    arcread_source *source = arcread_source_new();
    arcread_reading *reading = arcread_reading_new();
    assert_ok(arcread_source_open(source, path, &error));
    while (arcread_source_next(source, reading, &error) == ARCREAD_OK) {
        assert_true(run->count < room);
        run->steps[run->count++] = (dc22_recorded){*dc22_shown(&reading->state), reading->info};
    }
    assert_true(run->count > 0);
    arcread_reading_free(reading);
    arcread_source_free(source);
}

const dc22_recording *dc22_fixture(const char *name) {
    static const char *const names[] = {"win", "explore-1", "explore-2", "novel-1"};
    static dc22_recording runs[ARC_COUNT(names)];
    static dc22_recorded store[MOST_STEPS];
    static int used;
    size_t n = 0;
    while (n + 1 < ARC_COUNT(names) && strcmp(names[n], name) != 0) {
        n++;
    }
    if (!runs[n].count) {
        runs[n].steps = store + used;
        load(name, &runs[n], MOST_STEPS - used);
        used += runs[n].count;
    }
    return &runs[n];
}

void dc22_umpire_begin(dc22_umpire *umpire) {
    umpire->tracker = arcread_tracker_new(false);
    umpire->checker = arcread_checker_new(ARCREAD_RULES_EXACT);
    umpire->transition = NULL;
    assert_true(umpire->tracker && umpire->checker);
}

void dc22_umpire_end(dc22_umpire *umpire) {
    arcread_tracker_free(umpire->tracker);
    arcread_checker_free(umpire->checker);
}

const char *dc22_umpire_feed(dc22_umpire *umpire, const dc22_recorded *step) {
    arcread_error error;
    const arcread_reading_info *info = &step->info;
    arc_reading_clear(&umpire->reading);
    if (info->status != ARCREAD_EMPTY) {
        dc22_draw(&step->scene, &umpire->reading.canvas);
        arc_read_canvas(&umpire->reading, &(arc_read_options){.settled = true});
    }
    arcread_reading_set_step(&umpire->reading, info->index, info->action, info->level, info->game_state);
    assert_ok(arcread_tracker_feed(umpire->tracker, &umpire->reading, &umpire->transition, &error));
    if (!umpire->transition) {
        return NULL;
    }
    assert_ok(arcread_checker_check(umpire->checker, umpire->transition, &error));
    const arcread_verdict *verdict = arcread_checker_verdict(umpire->checker, 0);
    for (size_t n = 1; verdict && verdict->truth != ARCREAD_FALSE; n++) {
        verdict = arcread_checker_verdict(umpire->checker, n);
    }
    return verdict ? verdict->rule : NULL;
}

arcread_truth dc22_umpire_truth(const dc22_umpire *umpire, const char *rule) {
    for (size_t n = 0; umpire->transition && arcread_checker_verdict(umpire->checker, n); n++) {
        const arcread_verdict *verdict = arcread_checker_verdict(umpire->checker, n);
        if (strcmp(verdict->rule, rule) == 0) {
            return verdict->truth;
        }
    }
    return ARCREAD_NA;
}

void dc22_umpire_lead_up_to(dc22_umpire *umpire, const dc22_recording *run, int end) {
    int first = end - 1;
    while (first > 0 &&
           (run->steps[first].info.status == ARCREAD_EMPTY || run->steps[first].scene.hud < DC22_FULL_HUD)) {
        first--;
    }
    dc22_umpire_begin(umpire);
    for (int n = first; n < end; n++) {
        assert_null(dc22_umpire_feed(umpire, &run->steps[n]));
    }
}
