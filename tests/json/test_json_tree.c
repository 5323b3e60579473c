/* arc_json_load builds what Jansson's parser builds. */
#include <string.h>

#include "support/test.h"
#include "json/tree.h"

static void test_trees_equal_janssons(void **unused) {
    (void)unused;
    static const char *const texts[] = {
        " {\"a\": [1, -2, 0, 9007199254740991], \"b\": {\"c\": {}, \"d\": []}, \"e\": null, \"a\\n\": true} ",
        "[3.0, -0.25, 1.500000000000000000e+01, 2E2, 25e-1, false]",
        "[\"\", \"\\\"\\\\\\/\\b\\f\\n\\r\\t\", \"\\u0041\\u00e9\\u20AC\\ud83d\\ude00\", \"\xc3\xa9\"]",
        "{\"twice\": 1, \"twice\": 2}"};
    for (size_t n = 0; n < ARC_COUNT(texts); n++) {
        arcread_error error;
        json_t *ours;
        json_t *theirs = json_loads(texts[n], 0, NULL);
        assert_ok(arc_json_load(texts[n], strlen(texts[n]), &ours, &error));
        assert_true(json_equal(ours, theirs));
        json_decref(ours);
        json_decref(theirs);
    }
}

static void test_characters_that_c_strings_lack_are_replaced(void **unused) {
    (void)unused;
    static const char text[] = "{\"a\\u0000\": \"tu93\\u0000 \\ud83d\\u0041 \\ude00\"}";
    arcread_error error;
    json_t *tree;
    assert_ok(arc_json_load(text, strlen(text), &tree, &error));
    assert_string_equal(json_string_value(json_object_get(tree, "a\ufffd")), "tu93\ufffd \ufffdA \ufffd");
    json_decref(tree);
}

static void test_bad_text_is_refused(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"", "cut off"},         {"{\"a\":[1", "cut off"},  {"[1 2]", "byte 4"},      {"{} x", "the end"},
        {"[\"\\x\"]", "escape"}, {"[\"\\u12\"]", "escape"}, {"{\"\xff\":1}", "UTF-8"}};
    for (size_t n = 0; n < ARC_COUNT(cases); n++) {
        arcread_error error;
        json_t *tree;
        assert_int_equal(arc_json_load(cases[n][0], strlen(cases[n][0]), &tree, &error),
                         ARCREAD_ERROR_FORMAT);
        assert_null(tree);
        assert_contains(error.message, cases[n][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_trees_equal_janssons),
                                       cmocka_unit_test(test_characters_that_c_strings_lack_are_replaced),
                                       cmocka_unit_test(test_bad_text_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
