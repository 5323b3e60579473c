#include "support/test.h"

#include <jansson.h>

#include "json/out.h"

static void assert_string_becomes(const char *text, const char *json) {
    arcread_buffer out = {0};
    arc_json_string(&out, text);
    assert_string_equal(arcread_buffer_data(&out), json);
    arc_buffer_release(&out);
}

static void text_stays_text(void **unused) {
    (void)unused;
    assert_string_becomes("a\"b\\c\n\t", "\"a\\\"b\\\\c\\n\\u0009\"");
    assert_string_becomes("</script>", "\"\\u003c/script>\"");
    assert_string_becomes("caf\xc3\xa9 \xf0\x9f\x8e\xb2", "\"caf\xc3\xa9 \xf0\x9f\x8e\xb2\"");
    assert_string_becomes("caf\xe9", "\"caf\\ufffd\"");
    assert_string_becomes("\xed\xa0\x80", "\"\\ufffd\\ufffd\\ufffd\"");
}

static void any_bytes_make_a_valid_string(void **unused) {
    (void)unused;
    test_random random = {3};
    for (int round = 0; round < 5000; round++) {
        char text[48] = {0};
        int length = test_between(&random, 0, (int)sizeof text - 1);
        for (int n = 0; n < length; n++) {
            text[n] = (char)(test_between(&random, 0, 2) ? test_between(&random, 'a', 'z')
                                                         : test_between(&random, 1, UINT8_MAX));
        }
        arcread_buffer out = {0};
        arc_json_string(&out, text);
        json_t *parsed = json_loadb(out.data, out.size, JSON_DECODE_ANY, NULL);
        json_t *original = json_string(text); /* NULL unless it is UTF-8 */
        assert_true(json_is_string(parsed));
        assert_true(!original || json_equal(parsed, original));
        assert_null(memchr(out.data, '<', out.size));
        json_decref(parsed);
        json_decref(original);
        arc_buffer_release(&out);
    }
}

static void numbers_and_cells_are_written_in_full(void **unused) {
    (void)unused;
    arcread_buffer out = {0};
    uint64_t rows[ARCREAD_SIDE] = {0};
    arc_json_bits(&out, rows, ARCREAD_SIDE);
    rows[0] = 1U | 1U << 10;
    rows[63] = 1U << 9 | (uint64_t)1 << 63;
    arc_json_bits(&out, rows, ARCREAD_SIDE);
    arc_json_pair(&out, 0, -10);
    arc_json_pair(&out, 99, 100);
    arc_put_int(&out, INT64_MIN);
    assert_string_equal(arcread_buffer_data(&out),
                        "[][[0,0],[0,10],[63,9],[63,63]][0,-10][99,100]-9223372036854775808");
    arc_buffer_release(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(any_bytes_make_a_valid_string),
        cmocka_unit_test(numbers_and_cells_are_written_in_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
