/* Each way of writing a recording as JSON gives the same steps. */
#include "support/recording.h"

static void assert_click(arcread_action action) {
    assert_int_equal(action.id, ARCREAD_ACTION_CLICK);
    assert_int_equal(action.x, 3);
    assert_int_equal(action.y, 40);
}

static void every_dialect_gives_the_click_at_x_3_y_40(void **state) {
    (void)state;
    static const char *const lines[] = {
        "{'timestamp': 't', 'data': {'state': 'NOT_FINISHED', 'levels_completed': 2, 'action_input': "
        "{'id': 'ACTION6', 'data': {'x': 3, 'y': 40}, 'reasoning': null}, 'frame': [@9, @0]}}",
        "{'data': {'frame': [@0], 'score': 2, 'action_input': {'data': {'y': 40, 'x': 3}, 'id': 6}, "
        "'state': 'NOT_FINISHED'}, 'timestamp': 't'}",
        "{'frame':[@0],'state':'IN_PROGRESS','levels_completed':2,'action_input':{'id':6,'data':{'x':3,'y':"
        "40}}}",
        "{'board': @0, 'score': 2, 'level': 3, 'state': 'NOT_FINISHED', 'type': 'action', "
        "'action_name': 'ACTION6', 'action_display': 'MOUSE(row=40, col=3)'}",
        "{'action': {'data': {'x': 3, 'y': 40}, 'id': 6}, 'frame': [@0], 'levels_completed': 2, "
        "'state': 'NOT_FINISHED'}",
        "{'action': 'GameAction.ACTION6', 'data': {'x': 3.0, 'y': '40'}, 'grid': @0, 'levels_completed': 2, "
        "'state': 'GameState.NOT_FINISHED', 'cost': NaN}",
        "{\n  'action': 'click',\n  'x': 3,\n  'y': 40,\n  'frame': [\n@0\n  ],\n  'score': 2,\n"
        "  'game_state': 'NOT_FINISHED'\n}\n",
    };
    for (size_t n = 0; n < ARC_COUNT(lines); n++) {
        const test_steps *read = test_read_json(lines[n]);
        assert_numbered_steps(read, 1);
        assert_click(read->steps[0].action);
        assert_int_equal(read->steps[0].level, 2);
        assert_int_equal(read->steps[0].game_state, ARCREAD_NOT_FINISHED);
        assert_true(read->steps[0].recorded);
    }
}

static void keys_are_matched_by_depth(void **state) {
    (void)state;
    const test_steps *read = test_read_json(
        "{'data': {'action_input': {'reasoning': {'x': 9, 'id': 1, 'frame': [@7], 'data': {'x': 1, 'y': 1}, "
        "'say': '\\'frame\\': [[['}, 'id': 6, 'data': {'x': 3, 'y': 40}}, 'frame': [@0], 'notes': {'score': "
        "5}}}\n"
        "{'data': {'cards': {'frame': [@7]}}}\n");
    assert_numbered_steps(read, 1);
    assert_click(read->steps[0].action);
    assert_int_equal(read->steps[0].level, -1);
}

static void a_click_may_lack_its_pixel_and_a_step_its_action(void **state) {
    (void)state;
    const test_steps *read = test_read_json("{'frame': [@0], 'action_input': {'id': 6, 'data': {'x': 3}}}\n"
                                            "{'frame': [@1], 'action_input': null}\n");
    assert_numbered_steps(read, 2);
    assert_int_equal(read->steps[0].action.id, ARCREAD_ACTION_CLICK);
    assert_int_equal(read->steps[0].action.x, -1);
    assert_int_equal(read->steps[1].action.id, ARCREAD_ACTION_UNKNOWN);
}

static void lines_that_are_no_steps_are_passed_over(void **state) {
    (void)state;
    const test_steps *read = test_read_json("{'game': 'any', 'agent': 'mine'}\n"
                                            "{'board': @0, 'type': 'initial', 'action_display': 'RESET'}\n"
                                            "{'board': @0, 'type': 'analysis'}\n"
                                            "{'data': {'tokens': 5, 'assistant': 'up'}}\n"
                                            "{'error': 'BAD', 'message': 'no'}\n"
                                            "{'status': 'ok', 'state': {'plan': []}}\n"
                                            "null\n"
                                            "{'board': @1, 'type': 'action', 'action_name': 'ACTION1'}\n"
                                            "{'data': {}}\n");
    assert_numbered_steps(read, 2);
    assert_int_equal(read->steps[0].action.id, ARCREAD_ACTION_RESET);
    assert_int_equal(read->steps[1].line, 8);
}

static void layout_changes_nothing(void **state) {
    (void)state;
    static const char *const layouts[] = {
        "\xef\xbb\xbf{'frame': [@0]}\r\n\r\n\r\n  {\t'frame' : [ @1 ] }  \r\n\xef\xbb\xbf{'frame':[@2]}",
        "{'frame': [@0]}{'frame': [@1]} {'frame': [@2]}",
        "{'frame': [@0]}\r{'frame': [@1]}\r{'frame': [@2]}\r",
        "{'frame': [@0]}\n{\n 'frame': [@1]\n}\n{\n 'frame': [@2]\n}\n",
        "[\n {\n  'frame': [@0]\n },\n {'frame': [@1]},\n {'frame': [@2]}\n]\n",
        "[@0, @1, @2]",
        "# a run\n```json\n{'frame': [@7, @0]}\n// more\n{'frame': [@1]}\n{'frame': [@2]}\n```\n",
        "[\n\n @0,\n @1\n]\n@2",
        "[[@8, @0], [@1], [@9, @2]]",
    };
    for (size_t n = 0; n < ARC_COUNT(layouts); n++) {
        const test_steps *read = test_read_json(layouts[n]);
        assert_numbered_steps(read, 3);
        assert_int_equal(read->warnings, 0);
    }
}

static void an_indented_grid_is_a_bare_grid(void **state) {
    (void)state;
    arcread_buffer json = {0};
    const arcread_grid grid = test_numbered_grid(0);
    test_put_json_grid(&json, &grid, " ,\r\n        ");
    const test_steps *read = test_read_steps(json.data, json.size, false);
    assert_numbered_steps(read, 1);
    assert_false(read->steps[0].recorded);
    arc_buffer_release(&json);
}

static void utf16_is_read_in_both_byte_orders(void **state) {
    (void)state;
    arcread_buffer json = {0};
    test_put_json(&json, "{'frame': [@0]}\r\n{'frame': [@1]}\r\n");
    for (int big = 0; big < 2; big++) {
        arcread_buffer wide = {0};
        arc_put(&wide, big ? "\xfe\xff" : "\xff\xfe");
        for (size_t n = 0; n < json.size; n++) {
            arc_put_bytes(&wide, (const char[]){0, json.data[n], 0} + !big, 2);
        }
        assert_numbered_steps(test_read_steps(wide.data, wide.size, false), 2);
        arc_buffer_release(&wide);
    }
    arc_buffer_release(&json);
}

static void readings_states_and_labels_are_handed_on(void **state) {
    (void)state;
    const test_steps *read = test_read_json("{'index': 0, 'frame': 3, 'status': 'moving'}\n"
                                            "{'state': {'game': 'any'}}\n"
                                            "{'file': 'a.png', 'grid': ['00'], 'state': null}\n"
                                            "{'game': 'any', 'cells': [[0, 0]]}\n");
    assert_int_equal(read->code, ARCREAD_END);
    assert_int_equal(read->count, 4);
    for (size_t n = 0; n < read->count; n++) {
        assert_non_null(read->steps[n].reading);
        assert_int_equal(read->steps[n].grid_count, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dialect_gives_the_click_at_x_3_y_40),
        cmocka_unit_test(keys_are_matched_by_depth),
        cmocka_unit_test(a_click_may_lack_its_pixel_and_a_step_its_action),
        cmocka_unit_test(lines_that_are_no_steps_are_passed_over),
        cmocka_unit_test(layout_changes_nothing),
        cmocka_unit_test(an_indented_grid_is_a_bare_grid),
        cmocka_unit_test(utf16_is_read_in_both_byte_orders),
        cmocka_unit_test(readings_states_and_labels_are_handed_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
