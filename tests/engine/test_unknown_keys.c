/* A key that a game does not have is named, once, wherever a state comes in. */
#include "core/buffer.h"
#include "support/test.h"

#define BOARD "\"game\":\"tu93\",\"origin\":[2,2],\"cells\":[[0,0],[0,1]],\"bridges\":[],\"hud\":9"
#define GUARDS "[{\"cell\":[0,1],\"facing\":\"up\",\"alert\":false}]"

static void keep_warning(void *warnings, const char *message) {
    arc_printf(warnings, "%s\n", message);
}

static void assert_warns(const char *json, arcread_code code, const char *wanted) {
    arcread_buffer warnings = {0};
    arcread_state *state = arcread_state_new();
    assert_int_equal(
        arcread_state_from_json_with_warnings(state, json, strlen(json), keep_warning, &warnings, NULL),
        code);
    if (wanted) {
        assert_contains(arcread_buffer_data(&warnings), wanted);
    } else {
        assert_string_equal(arcread_buffer_data(&warnings), "");
    }
    arcread_state_free(state);
    arc_buffer_release(&warnings);
}

static void misspelt_keys_are_named(void **unused) {
    (void)unused;
    assert_warns("{" BOARD ",\"sentry\":" GUARDS "}", ARCREAD_OK,
                 "the unknown key \"sentry\" in a tu93 state is ignored; the keys there are origin, cells,");
    assert_warns("{\"state\":{" BOARD ",\"Player\":[0,0]}}", ARCREAD_OK, "\"Player\"");
    assert_warns("{" BOARD ",\"lookalikes\":" GUARDS "}", ARCREAD_OK,
                 "\"alert\" in lookalikes of a tu93 state");
    assert_warns("{\"game\":\"dc22\",\"claw\":{\"shut\":true}}", ARCREAD_ERROR_FORMAT,
                 "\"shut\" in claw of a dc22 state");
}

static void a_readings_own_keys_are_quiet(void **unused) {
    (void)unused;
    assert_warns("{" BOARD ",\"sentries\":" GUARDS ",\"level\":1,\"action\":{\"id\":1}}", ARCREAD_OK, NULL);
    assert_warns("{\"agent\":\"mine\",\"state\":{" BOARD "}}", ARCREAD_OK, NULL);
}

static void a_file_names_each_key_once_with_its_line(void **unused) {
    (void)unused;
    static const char lines[] =
        "{" BOARD "}\n{" BOARD ",\"a\":1}\n{" BOARD ",\"a\":1}\n{" BOARD ",\"a\":1,\"b\":1}\n";
    arcread_error error;
    arcread_buffer warnings = {0};
    arcread_source *source = arcread_source_new();
    arcread_reading *reading = arcread_reading_new();
    arcread_source_on_warning(source, keep_warning, &warnings);
    assert_ok(arcread_source_open_memory(source, lines, strlen(lines), "states", &error));
    for (int n = 0; n < 4; n++) {
        assert_ok(arcread_source_next(source, reading, &error));
    }
    assert_contains(arcread_buffer_data(&warnings), "states: line 2: the unknown key \"a\"");
    assert_contains(arcread_buffer_data(&warnings), "states: line 4: the unknown key \"b\"");
    assert_null(strstr(arcread_buffer_data(&warnings), "line 3"));
    arcread_reading_free(reading);
    arcread_source_free(source);
    arc_buffer_release(&warnings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(misspelt_keys_are_named),
        cmocka_unit_test(a_readings_own_keys_are_quiet),
        cmocka_unit_test(a_file_names_each_key_once_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
