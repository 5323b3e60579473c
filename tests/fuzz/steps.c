/* Recordings, text grids and arrays. Each input is read whole, and again a few bytes at a time with all its
 * frames, as from a slow pipe; the steps must be the same. */
#include <stdlib.h>

#include "core/canvas.h"
#include "fuzz.h"
#include "input/grid_scan.h"
#include "input/producer.h"
#include "input/sniff.h"

enum {
    MOST_STEPS = 64
};

static const char name[] = "input";

typedef struct summary {
    arcread_action action;
    int level, game_state, grid_count, has_solved;
    arcread_grid last;
} summary;

static arcread_code dribble(void *state, arc_stream *from, arc_room *room, arcread_error *error) {
    size_t *turn = state;
    size_t most = (size_t)1 << (++*turn % 11);
    arc_bytes ahead;
    ARC_TRY(arc_stream_peek(from, 1, &ahead, error));
    room->filled = ahead.size < most ? ahead.size : most;
    memcpy(room->data, ahead.data, room->filled);
    arc_stream_skip(from, room->filled);
    return ARCREAD_OK;
}

static void sum_up(const arc_step *step, bool all_grids, arcread_buffer *out) {
    summary sum = {step->action,          step->level,          step->game_state,
                   (int)step->grid_count, step->solved != NULL, {{{0}}}};
    if (step->grid_count) {
        sum.last = step->grids[all_grids ? step->grid_count - 1 : 0];
    }
    arc_canvas canvas;
    require(arc_canvas_from_grid(&canvas, &sum.last));
    require(step->action.id >= ARCREAD_ACTION_UNKNOWN && step->action.id <= ARCREAD_ACTION_UNDO);
    sum.action.id = sum.action.id == ARCREAD_ACTION_RESET ? ARCREAD_ACTION_UNKNOWN : sum.action.id;
    arc_put_bytes(out, &sum, sizeof sum);
}

static void read_steps(arc_bytes bytes, bool slowly, arcread_buffer *out) {
    arcread_error error = {0};
    arc_stream *stream = NULL;
    arc_steps *steps = NULL;
    size_t turn = bytes.size;
    require_ok(arc_stream_open_memory(bytes.data, bytes.size, name, &stream, &error));
    if (slowly) {
        require_ok(arc_stream_add_filter(stream, (arc_filter){dribble, NULL, &turn}, &error));
    }
    arcread_code code = arc_steps_open(stream, slowly, (arc_warner){0}, &steps, &error);
    arc_step step;
    bool damaged = false;
    fuzz_require_message(code, &error, name);
    for (int n = 0; steps && n < MOST_STEPS && (!n || arc_steps_go_on(steps)); n++) {
        code = arc_steps_next(steps, &step, &error);
        fuzz_require_message(code, &error, name);
        damaged |= code != ARCREAD_OK; /* where reading goes on may depend on how much was in view */
        if (!damaged) {
            sum_up(&step, slowly, out);
        }
    }
    arc_steps_close(steps);
    arc_stream_close(stream);
}

static bool belongs_elsewhere(arc_bytes bytes, const arc_format *wanted) {
    arcread_error error;
    arc_stream *stream = NULL;
    const arc_format *format = wanted;
    require_ok(arc_stream_open_memory(bytes.data, bytes.size, name, &stream, &error));
    (void)arc_sniff_format(stream, &format, &error);
    arc_stream_close(stream);
    return format != wanted;
}

/* The vector code and the portable code must agree on the first thing that opens like a grid. */
static void compare_scanners(arc_bytes bytes) {
    for (size_t at = 0; at + 2 < bytes.size; at++) {
        if (memcmp(bytes.data + at, "[[", 2) == 0 && bytes.data[at + 2] != '[') {
            arc_cursor one = {bytes.data + at, bytes.data + bytes.size, 0, NULL};
            arc_cursor other = one;
            arcread_grid grids[2];
            bool good = arc_scan_grid(&one, &grids[0]);
            require(good == arc_scan_grid_portable(&other, &grids[1]) && one.at == other.at);
            require(!good || memcmp(&grids[0], &grids[1], sizeof grids[0]) == 0);
            return;
        }
    }
}

static void fuzz_format(arc_bytes input, const arc_format *format) {
    arc_bytes bytes = fuzz_expand(input);
    if (!belongs_elsewhere(bytes, format)) {
        arcread_buffer whole = {0};
        arcread_buffer slow = {0};
        read_steps(bytes, false, &whole);
        read_steps(bytes, true, &slow);
        /* Damage may be noticed sooner in one than in the other. */
        size_t both = whole.size < slow.size ? whole.size : slow.size;
        require(memcmp(arcread_buffer_data(&whole), arcread_buffer_data(&slow), both) == 0);
        compare_scanners(bytes);
        arc_buffer_release(&whole);
        arc_buffer_release(&slow);
    }
    free((void *)bytes.data);
}

void fuzz_recording(arc_bytes input) {
    fuzz_format(input, &arc_json_format);
}

void fuzz_npz(arc_bytes input) {
    fuzz_format(input, &arc_npz_format);
}

/* Through a source, which also decodes pictures and holds runs back. The pushed record must be survived too.
 */
static void read_readings(arc_bytes json) {
    arcread_error error = {0};
    arcread_source *source = arcread_source_new();
    arcread_reading *reading = arcread_reading_new();
    require(source && reading);
    arcread_source_set_frames(source, ARCREAD_FRAMES_STEPS);
    for (int pushed = 0; pushed < 2; pushed++) {
        arcread_code code = pushed ? arcread_source_open_steps(source, name, true, &error)
                                   : arcread_source_open_memory(source, json.data, json.size, name, &error);
        code = pushed && code == ARCREAD_OK
                   ? arcread_source_push(source, (const char *)json.data, json.size, NULL, 0, &error)
                   : code;
        for (int n = 0; code != ARCREAD_END && n < MOST_STEPS; n++) {
            fuzz_require_message(code, &error, name);
            code = arcread_source_next(source, reading, &error);
        }
    }
    arcread_reading_free(reading);
    arcread_source_free(source);
}

/* The input as a value under a key that no dialect has. */
void fuzz_nested(arc_bytes input) {
    arcread_buffer json = {0};
    arc_put(&json, "{\"log\":");
    arc_put_bytes(&json, input.data, input.size);
    arc_put(&json, "}");
    const arc_bytes wrapped = {(const uint8_t *)json.data, json.size};
    fuzz_format(wrapped, &arc_json_format);
    arc_bytes bytes = fuzz_expand(wrapped);
    read_readings(bytes);
    free((void *)bytes.data);
    arc_buffer_release(&json);
}

/* The input as the text of a string, which is escaped only as far as it must be to stay one. */
void fuzz_strings(arc_bytes input) {
    arc_bytes text = fuzz_expand(input);
    arcread_buffer json = {0};
    arc_put(&json, "{\"action\":1,\"text\":\"");
    for (size_t n = 0; n < text.size; n++) {
        if (text.data[n] == '"' || text.data[n] == '\n') {
            arc_put_char(&json, '\\');
        }
        arc_put_char(&json, (char)(text.data[n] == '\n' ? 'n' : text.data[n]));
    }
    arc_put(&json, "\"}");
    read_readings((arc_bytes){(const uint8_t *)json.data, json.size});
    arc_buffer_release(&json);
    free((void *)text.data);
}

void fuzz_text(arc_bytes input) {
    fuzz_format(input, &arc_text_format);
}

void fuzz_npy(arc_bytes input) {
    fuzz_format(input, &arc_npy_format);
}
