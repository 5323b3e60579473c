/* Records that the caller pushes read as the same records in a file do. */
#include <arcread/arcread.h>

#include "support/recording.h"

static const char *const records[] = {
    "{'data': {'frame': [%s], 'action_input': {'id': 0}, 'state': 'NOT_STARTED', 'score': 0, 'guid': 'a'}}",
    "{'frame': [%s], 'action_input': {'id': 0}, 'state': 'NOT_FINISHED', 'score': 0, 'guid': 'b'}",
    "{'frame': [%s], 'action_input': {'id': 6, 'data': {'x': 99, 'y': 1}}, 'score': 1, 'guid': 'a'}",
    "{'frame': [%s], 'action_input': {'id': 0}, 'score': 0, 'guid': 'b'}",
    "{'frame': [], 'action_input': {'id': 1}, 'state': 'GAME_OVER', 'score': 0, 'guid': 'a'}",
};

/* Record n has the grids numbered n and n + 1, unless it has none. */
static void put_record(arcread_buffer *out, size_t n, bool with_grids) {
    char grids[32];
    char text[256];
    const char *gap = strstr(records[n], "%s");
    (void)snprintf(grids, sizeof grids, "@%zu, @%zu", n, n + 1);
    (void)snprintf(text, sizeof text, "%.*s%s%s\n", gap ? (int)(gap - records[n]) : 0, records[n],
                   gap && with_grids ? grids : "", gap ? gap + 2 : records[n]);
    test_put_json(out, text);
}

static void push(arcread_source *source, size_t n) {
    arcread_error error;
    arcread_buffer json = {0};
    const arcread_grid grids[] = {test_numbered_grid((int)n), test_numbered_grid((int)n + 1)};
    put_record(&json, n, false);
    assert_ok(
        arcread_source_push(source, json.data, json.size, grids, strstr(records[n], "%s") ? 2 : 0, &error));
    arc_buffer_release(&json);
}

/* Appends each reading that is ready, as JSON, and gives how many there were. */
static size_t drain(arcread_source *source, arcread_buffer *out) {
    arcread_error error;
    arcread_reading *reading = arcread_reading_new();
    size_t count = 0;
    for (arcread_code code; (code = arcread_source_next(source, reading, &error)) != ARCREAD_END; count++) {
        assert_ok(code);
        assert_ok(arcread_reading_to_json(reading, out, &error));
        arc_put(out, arcread_reading_about(reading)->begins_run ? " begins\n" : "\n");
    }
    arcread_reading_free(reading);
    return count;
}

static void assert_same_and_release(arcread_buffer *one, arcread_buffer *other) {
    assert_true(one->size > 0);
    assert_string_equal(arcread_buffer_data(one), arcread_buffer_data(other));
    arc_buffer_release(one);
    arc_buffer_release(other);
}

static void pushed_records_read_as_a_file_does(void **state) {
    (void)state;
    arcread_error error;
    arcread_source *source = arcread_source_new();
    arcread_buffer file = {0};
    for (size_t n = 0; n < ARC_COUNT(records); n++) {
        put_record(&file, n, true);
    }
    for (arcread_frames frames = ARCREAD_FRAMES_LAST; frames <= ARCREAD_FRAMES_ANIMATED; frames++) {
        arcread_buffer from_file = {0};
        arcread_buffer pushed = {0};
        arcread_source_set_frames(source, frames);
        assert_ok(arcread_source_open_memory(source, file.data, file.size, "run", &error));
        assert_true(drain(source, &from_file) >= ARC_COUNT(records));
        assert_ok(arcread_source_open_steps(source, "run", false, &error));
        for (size_t n = 0; n < ARC_COUNT(records); n++) {
            push(source, n);
            drain(source, &pushed);
        }
        assert_ok(arcread_source_push(source, NULL, 0, NULL, 0, &error));
        drain(source, &pushed);
        assert_same_and_release(&from_file, &pushed);
    }
    arc_buffer_release(&file);
    arcread_source_free(source);
}

static void a_live_source_answers_at_once_and_a_copy_goes_on_alike(void **state) {
    (void)state;
    arcread_error error;
    arcread_source *source = arcread_source_new();
    arcread_buffer outs[2] = {{0}};
    assert_null(arcread_source_copy(source));
    assert_ok(arcread_source_open_steps(source, "", true, &error));
    push(source, 0);
    assert_int_equal(drain(source, &outs[0]), 1);
    outs[0].size = 0;
    push(source, 1);
    arcread_source *sources[] = {source, arcread_source_copy(source)};
    for (size_t which = 0; which < ARC_COUNT(sources); which++) {
        for (size_t n = 2; n < ARC_COUNT(records); n++) {
            push(sources[which], n);
            assert_int_equal(drain(sources[which], &outs[which]), n == 2 ? 2 : 1);
        }
        arcread_source_free(sources[which]);
    }
    assert_same_and_release(&outs[0], &outs[1]);
}

static void a_damaged_record_ends_nothing(void **state) {
    (void)state;
    static const char damaged[] = "{\"frame\": [[[1]]]}";
    arcread_error error;
    arcread_source *source = arcread_source_new();
    arcread_reading *reading = arcread_reading_new();
    assert_int_equal(arcread_source_push(source, "{}", 2, NULL, 0, &error), ARCREAD_ERROR_USAGE);
    assert_ok(arcread_source_open_steps(source, "run", true, &error));
    push(source, 0);
    assert_ok(arcread_source_push(source, damaged, strlen(damaged), NULL, 0, &error));
    push(source, 2);
    assert_ok(arcread_source_next(source, reading, &error));
    assert_int_equal(arcread_source_next(source, reading, &error), ARCREAD_ERROR_FORMAT);
    assert_contains(error.message, "run: line 2: row 0 of a grid has 1 cells");
    assert_ok(arcread_source_next(source, reading, &error));
    assert_true(arcread_reading_about(reading)->after_gap && !arcread_reading_about(reading)->begins_run);
    arcread_reading_free(reading);
    arcread_source_free(source);
}

static void actions_without_screens_are_refused_as_in_a_file(void **state) {
    (void)state;
    arcread_error error;
    arcread_source *source = arcread_source_new();
    arcread_reading *reading = arcread_reading_new();
    assert_ok(arcread_source_open_steps(source, "run", false, &error));
    push(source, ARC_COUNT(records) - 1);
    assert_ok(arcread_source_push(source, NULL, 0, NULL, 0, &error));
    assert_int_equal(arcread_source_next(source, reading, &error), ARCREAD_ERROR_FORMAT);
    assert_contains(error.message, "run: no frames: it records actions (1)");
    assert_int_equal(arcread_source_next(source, reading, &error), ARCREAD_END);
    arcread_reading_free(reading);
    arcread_source_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pushed_records_read_as_a_file_does),
        cmocka_unit_test(a_live_source_answers_at_once_and_a_copy_goes_on_alike),
        cmocka_unit_test(actions_without_screens_are_refused_as_in_a_file),
        cmocka_unit_test(a_damaged_record_ends_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
