#include "support/recording.h"

#include <stdlib.h>

arcread_grid test_numbered_grid(int number) {
    test_random random = {(uint64_t)number};
    arcread_grid grid;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        bool repeats = y && test_between(&random, 0, 1);
        int most = test_between(&random, 0, 1) ? 9 : 15; /* rows of single digits have a path of their own */
        for (int x = 0; x < ARCREAD_SIDE; x++) {
            grid.pixels[y][x] = repeats ? grid.pixels[y - 1][x] : (uint8_t)test_between(&random, 0, most);
        }
    }
    return grid;
}

void test_put_json_grid(arcread_buffer *out, const arcread_grid *grid, const char *comma) {
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        arc_put(out, y ? comma : "[");
        for (int x = 0; x < ARCREAD_SIDE; x++) {
            arc_put(out, x ? comma : "[");
            arc_put_int(out, grid->pixels[y][x]);
        }
        arc_put_char(out, ']');
    }
    arc_put_char(out, ']');
}

void test_put_json(arcread_buffer *out, const char *text) {
    while (*text) {
        if (*text == '@') {
            char *after;
            const arcread_grid grid = test_numbered_grid((int)strtol(text + 1, &after, 10));
            test_put_json_grid(out, &grid, ", ");
            text = after;
        } else {
            arc_put_char(out, *text == '\'' ? '"' : *text);
            text++;
        }
    }
}

static void keep_warning(void *user, const char *message) {
    test_steps *read = user;
    (void)snprintf(read->warning, sizeof read->warning, "%s", message);
    read->warnings++;
}

static void keep_step(test_steps *read, const arc_step *step, bool all_grids) {
    assert_true(read->count < TEST_MOST_STEPS);
    size_t n = read->count++;
    read->steps[n] = *step;
    if (step->grid_count) {
        read->first[n] = step->grids[0];
        read->last[n] = step->grids[all_grids ? step->grid_count - 1 : 0];
    }
    if (step->solved) {
        read->solved[n] = *step->solved;
    }
}

const test_steps *test_read_steps(const void *bytes, size_t size, bool all_grids) {
    static test_steps read;
    read.count = read.warnings = 0;
    read.warning[0] = '\0';
    void *exact = malloc(size + !size); /* so that the sanitizer sees a read past the end */
    assert_non_null(exact);
    memcpy(exact, size ? bytes : "", size);
    arc_stream *stream;
    arc_steps *steps = NULL;
    read.code = arc_stream_open_memory(exact, size, "input", &stream, &read.error);
    if (read.code == ARCREAD_OK) {
        read.code = arc_steps_open(stream, all_grids, (arc_warner){keep_warning, &read}, &steps, &read.error);
    }
    for (arc_step step;
         read.code == ARCREAD_OK && !(read.code = arc_steps_next(steps, &step, &read.error));) {
        keep_step(&read, &step, all_grids);
    }
    arc_steps_close(steps);
    arc_stream_close(stream);
    free(exact);
    return &read;
}

const test_steps *test_read_json(const char *text) {
    arcread_buffer json = {0};
    test_put_json(&json, text);
    const test_steps *read = test_read_steps(json.data, json.size, false);
    arc_buffer_release(&json);
    return read;
}

void test_assert_grid(const arcread_grid *grid, int number, const char *file, int line) {
    const arcread_grid expected = test_numbered_grid(number);
    _assert_true(memcmp(grid, &expected, sizeof expected) == 0, "it is the numbered grid", file, line);
}

void test_assert_numbered_steps(const test_steps *read, size_t count, const char *file, int line) {
    test_assert_ok(read->code == ARCREAD_END ? ARCREAD_OK : read->code, &read->error, file, line);
    _assert_int_equal(read->count, count, file, line);
    for (size_t n = 0; n < count; n++) {
        test_assert_grid(&read->last[n], (int)n, file, line);
    }
}

void test_assert_refused(const test_steps *read, const char *part, const char *file, int line) {
    _assert_true(read->code > ARCREAD_END, "it is an error", file, line);
    test_assert_contains(read->error.message, "input: ", file, line);
    test_assert_contains(read->error.message, part, file, line);
}
