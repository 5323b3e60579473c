/* The proof of a run: its steps, and the theorems about them. */
#include <arcread/report.h>

#include "proof/file.h"
#include "proof/record.h"

enum {
    PART_STEPS = 64, /* what the kernel checks in one go */
    NAMES_A_LINE = 8
};

static const char *status_of(const arc_lean_step *step) {
    return step->game_state == ARCREAD_WIN         ? ".won"
           : step->game_state == ARCREAD_GAME_OVER ? ".lost"
                                                   : ".playing";
}

static void put_grid(arcread_buffer *out, const arc_canvas *canvas) {
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        arc_put(out, y ? "_" : "some 0x");
        for (int x = 0; x < ARCREAD_SIDE; x++) {
            arc_put_char(out, "0123456789abcdef"[arc_canvas_at(canvas, y, x)]);
        }
    }
}

static void put_step(arc_lean_file *file, const arc_lean_record *record, size_t n) {
    const arc_lean_step *step = &record->steps[n];
    const char *world = arc_lean_world(file, &step->state);
    arcread_buffer *out = &file->text;
    arc_printf(out, "def step%lld : Step World Look := ⟨%lld, ", (long long)step->index,
               (long long)step->index);
    if (n == 0) {
        arc_put(out, ".reset");
    } else if (step->mark == ARCREAD_MARK_RESET && step->level != step[-1].level) {
        arc_put(out, ".restart");
    } else {
        arc_put_lean_action(out, step->action);
    }
    arc_printf(out, ", ⟨%d, %s, %s⟩, ", step->level, status_of(step), world);
    file->proofs->write_look(&step->state, out);
    if (step->has_grid) {
        arc_put(out, ",\n  ");
        put_grid(out, &step->canvas);
    } else {
        arc_put(out, ", none");
    }
    arc_put(out, "⟩\n");
}

/* The nth item of a list. */
static void put_name(arcread_buffer *out, size_t n, const char *name, long long number) {
    arc_printf(out, "%s%s%lld", n == 0 ? "" : n % NAMES_A_LINE ? ", " : ",\n  ", name, number);
}

static void put_steps(arcread_buffer *out, const arc_lean_record *record, size_t from, size_t to) {
    arc_put_char(out, '[');
    for (size_t n = from; n < to; n++) {
        put_name(out, n - from, "step", record->steps[n].index);
    }
    arc_put_char(out, ']');
}

static void put_starts(arcread_buffer *out, const arc_lean_record *record) {
    arcread_buffer list = {0};
    for (size_t n = 0; n < record->count; n = arc_lean_attempt_end(record, n)) {
        const int level = record->steps[n].level;
        if (arc_lean_find_start(record, level) == n) {
            arc_printf(out, "def L%d_start : World := step%lld.moment.world\n", level,
                       (long long)record->steps[n].index);
            arc_printf(&list, "%s(%d, L%d_start)", list.size ? ", " : "", level, level);
        }
    }
    arc_printf(out, "def starts : Starts World := [%s]\n", arcread_buffer_data(&list));
    out->failed |= list.failed;
    arc_buffer_release(&list);
}

static size_t count_parts(const arc_lean_record *record) {
    return (record->count - 1 + PART_STEPS - 1) / PART_STEPS;
}

static void put_parts(arcread_buffer *out, const arc_lean_record *record) {
    for (size_t part = 0; part < count_parts(record); part++) {
        const size_t from = 1 + part * PART_STEPS;
        arc_printf(out, "def part%zu := ", part);
        put_steps(out, record, from, from + PART_STEPS < record->count ? from + PART_STEPS : record->count);
        arc_put_char(out, '\n');
    }
    arc_put(out, "def parts : List (List (Step World Look)) := [");
    for (size_t part = 0; part < count_parts(record); part++) {
        put_name(out, part, "part", (long long)part);
    }
    arc_printf(out, "]\ndef first := step%lld\n", (long long)record->steps[0].index);
    const arc_lean_step *last = &record->steps[record->count - 1];
    arc_printf(out, "def recordedEnding : Nat × Status := (%d, %s)\n\n", last->level, status_of(last));
}

/* The kernel's check of each part, and all of them as one term. */
static void put_checks(arcread_buffer *out, const arc_lean_record *record, const char *name, const char *test,
                       bool of_transitions) {
    for (size_t part = 0; part < count_parts(record); part++) {
        arc_printf(out, "theorem %s%zu : ", name, part);
        if (of_transitions) {
            arc_printf(out, "(transitions step%lld.moment part%zu)",
                       (long long)record->steps[part * PART_STEPS].index, part);
        } else {
            arc_printf(out, "part%zu", part);
        }
        arc_printf(out, ".all %s := by decide +kernel\n", test);
    }
    arc_printf(out, "theorem %s : %s %s%s parts :=\n  ", name,
               of_transitions ? "EveryTransition" : "EveryStep", test, of_transitions ? " first.moment" : "");
    for (size_t part = 0; part < count_parts(record); part++) {
        arc_printf(out, "%s.intro %s%zu <| ", part && part % (NAMES_A_LINE / 2) == 0 ? "\n  " : "", name,
                   part);
    }
    arc_put(out, "trivial\n\n");
}

static bool is_cleared(const arc_lean_record *record, size_t first) {
    const size_t end = arc_lean_attempt_end(record, first);
    const arc_lean_step *steps = record->steps;
    return (end < record->count && steps[end].mark == ARCREAD_MARK_LEVEL) ||
           (steps[first].game_state != ARCREAD_WIN && steps[end - 1].game_state == ARCREAD_WIN);
}

/* The first attempt from the start that clears a level; failing that, one from mid-level; or the count. */
static size_t find_best_attempt(const arc_lean_record *record, int level) {
    size_t best = record->count;
    for (size_t n = 0; n < record->count; n = arc_lean_attempt_end(record, n)) {
        if (record->steps[n].level == level && is_cleared(record, n)) {
            if (arc_lean_is_start(record, n)) {
                return n;
            }
            best = n;
        }
    }
    return best;
}

static void put_winnable(arcread_buffer *out, const arc_lean_record *record, size_t first) {
    const int level = record->steps[first].level;
    if (arc_lean_is_start(record, first)) {
        arc_printf(out, "\ntheorem L%d_winnable : Winnable game L%d_start :=\n", level, level);
    } else {
        arc_printf(out,
                   "\n/-- From where the recording begins, which is in mid-level. -/\n"
                   "theorem L%d_winnable : Winnable game first.moment.world :=\n",
                   level);
    }
    arc_printf(out, "  winnable_as_recorded explained.all %zu (by decide +kernel)\n", first);
}

static void put_run(arc_lean_file *file, const arc_lean_record *record) {
    arcread_buffer *out = &file->text;
    arc_lean_put_file(file, "src/proof/lean/steps.lean");
    arc_put_lean_remark(out, "Recording: ", record->source);
    for (size_t n = 0; n < record->count; n++) {
        put_step(file, record, n);
    }
    arc_put_char(out, '\n');
    put_starts(out, record);
    put_parts(out, record);
    arc_lean_put_file(file, "src/proof/lean/report.lean");
    put_checks(out, record, "drawn", "game.draws", false);
    put_checks(out, record, "obeyed", "(obeys rules)", true);
    put_checks(out, record, "explained", "(game.explains starts)", true);
    arc_lean_put_file(file, "src/proof/lean/theorems.lean");
    for (size_t n = 0; n < record->count; n = arc_lean_attempt_end(record, n)) {
        if (find_best_attempt(record, record->steps[n].level) == n) {
            put_winnable(out, record, n);
        }
    }
}

arcread_code arcread_prove_run(arcread_source *source, bool infer_actions, arcread_buffer *out,
                               arcread_error *error) {
    arc_lean_record record = {0};
    const arcread_code code = arc_lean_record_read(&record, source, infer_actions, error);
    arc_lean_file file;
    if (code == ARCREAD_OK) {
        arc_lean_record_settle(&record);
        arc_lean_begin(&file, record.steps[0].state.game, "src/proof/lean/run_preface.lean");
        put_run(&file, &record);
    }
    arc_lean_record_release(&record); /* before the text is copied, so that the two peaks do not add up */
    return code == ARCREAD_OK ? arc_lean_finish(&file, out, error) : code;
}
