/* Bad input names its cause, and loses nothing that came before. */
#include "core/limits.h"
#include "support/recording.h"

static void a_cut_at_any_byte_warns_or_refuses(void **state) {
    (void)state;
    arcread_buffer json = {0};
    test_put_json(&json, "{'frame': [@0], 'action': 1}\n");
    size_t whole_line = json.size;
    test_put_json(&json, "{'data': {'a': [true, null, -1.5e+3, 'q\\'x'], 'frame': [@1], 'b': false}}");
    for (size_t size = 0; size < json.size;
         size += size % whole_line < 120 || json.size - size < 60 ? 1 : 37) {
        const test_steps *read = test_read_steps(json.data, size, false);
        if (size < whole_line - 1) {
            assert_refused(read, size ? "line 1: cut off" : "empty");
        } else {
            assert_numbered_steps(read, 1);
            assert_int_equal(read->warnings, size > whole_line);
        }
    }
    arc_buffer_release(&json);
}

static void a_list_that_is_cut_off_gives_its_steps(void **state) {
    (void)state;
    const test_steps *read = test_read_json("[{'frame': [@0]},\n{'frame': [@1]},\n{'fra");
    assert_numbered_steps(read, 2);
    assert_contains(read->warning, "input: line 3: the end is cut off");
    assert_int_equal(test_read_json("[@0, @1")->warnings, 1);
}

static void a_damaged_middle_line_is_an_error_after_the_steps_before_it(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'frame': [[[1, 2", "line 2: the line ends before its JSON does"},
        {"{'frame': [[[1, 2]]]}", "line 2: row 0 of a grid has 2 cells, not 64"},
        {"{'frame': [[[1, 16]], @1]}", "line 2: row 0 of a grid has 16, which is no colour"},
        {"{'frame': [[[1, -1]], @1]}", "has -1"},
        {"{'frame': [@1, null]}", "line 2: expected a grid"},
        {"{'frame': [@1] 'a': 1}", "line 2: expected ',' or '}'"},
        {"{'a': tru}", "line 2: expected a JSON value, found 't'"},
        {"Traceback (most recent call last):", "line 2: expected a JSON value"},
        {"12 monkeys", "line 2: this is no JSON object"},
    };
    for (size_t n = 0; n < ARC_COUNT(cases); n++) {
        char text[256];
        (void)snprintf(text, sizeof text, "{'frame': [@0], 'action': 0}\n%s\n{'frame': [@2]}\n", cases[n][0]);
        const test_steps *read = test_read_json(text);
        assert_refused(read, cases[n][1]);
        assert_int_equal(read->count, 1);
    }
}

static void damage_in_a_grid_that_is_not_kept_is_reported(void **state) {
    (void)state;
    arcread_buffer json = {0};
    test_put_json(&json, "{'frame': [@5, @6, @7, @0]}");
    strchr(json.data + 5000, ',')[-1] = 'x';
    assert_refused(test_read_steps(json.data, json.size, false), "line 1");
    arc_buffer_release(&json);
}

static void input_without_frames_says_what_it_holds(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "it is empty"},
        {"\xef\xbb\xbf \r\n", "it is empty"},
        {"{'data': {'action_input': {'id': 4}}}\n{'data': {'action_input': {'id': 2}}}\n",
         "records actions (2)"},
        {"{'name': 'package'}", "no frames: it is JSON"},
        {"[]", "no frames"},
        {"Dear reader,\nno grid here.\n", "holds no grid"},
        {"PK\x03\x04 and more", "zip"},
        {"version https://git-lfs.example/spec/v1\n", "git lfs pull"},
    };
    for (size_t n = 0; n < ARC_COUNT(cases); n++) {
        const test_steps *read = test_read_json(cases[n][0]);
        assert_refused(read, cases[n][1]);
        assert_int_equal(read->count, 0);
    }
    assert_refused(test_read_steps("\x7f"
                                   "ELF\0\0",
                                   6, false),
                   "binary");
}

static void assert_past_limit(arcread_buffer *json, const char *part) {
    const test_steps *read = test_read_steps(json->data, json->size, false);
    assert_refused(read, part);
    assert_int_equal(read->code, ARCREAD_ERROR_LIMIT);
    arc_buffer_release(json);
}

static void nesting_and_length_are_limited(void **state) {
    (void)state;
    arcread_buffer json = {0};
    for (int n = 0; n <= ARC_MAX_NESTING; n++) {
        arc_put(&json, "{\"a\":");
    }
    assert_past_limit(&json, "nested past the limit");
    for (int first_line = 0; first_line < 2; first_line++) {
        test_put_json(&json, first_line ? "{'a': '" : "{'frame': [@0]}\n{'a': '");
        memset(arc_buffer_room(&json, ARC_MAX_LINE_BYTES), 'x', ARC_MAX_LINE_BYTES);
        json.size += ARC_MAX_LINE_BYTES;
        assert_past_limit(&json, "limit of 48 MB");
    }
}

static void a_step_may_have_grids_up_to_the_limit(void **state) {
    (void)state;
    arcread_buffer grid = {0};
    arcread_buffer json = {0};
    test_put_json_grid(&grid, &(arcread_grid){{{0}}}, ",");
    test_put_json(&json, "{'frame': [@0]}\n{'frame': [");
    for (int n = 0; n < ARC_MAX_STEP_GRIDS - 1; n++) {
        arc_put_bytes(&json, grid.data, grid.size);
        arc_put_char(&json, ',');
    }
    test_put_json(&json, "@1]}");
    assert_numbered_steps(test_read_steps(json.data, json.size, true), 2);
    json.size -= strlen("]}");
    test_put_json(&json, ",@2]}");
    assert_past_limit(&json, "limit of 4096 grids");
    arc_buffer_release(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_at_any_byte_warns_or_refuses),
        cmocka_unit_test(a_list_that_is_cut_off_gives_its_steps),
        cmocka_unit_test(a_damaged_middle_line_is_an_error_after_the_steps_before_it),
        cmocka_unit_test(damage_in_a_grid_that_is_not_kept_is_reported),
        cmocka_unit_test(input_without_frames_says_what_it_holds),
        cmocka_unit_test(nesting_and_length_are_limited),
        cmocka_unit_test(a_step_may_have_grids_up_to_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
