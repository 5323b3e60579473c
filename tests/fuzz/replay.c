/* Replays each input that once failed, kept as cases/TARGET/NAME, without libFuzzer. */
#include <glob.h>

#include "fuzz.h"
#include "support/test.h"

#define CASES TESTS "/fuzz/cases/"

static void replay(const char *path) {
    arcread_error error;
    arc_stream *stream = NULL;
    arc_bytes input;
    assert_ok(arc_stream_open(path, &stream, &error));
    assert_ok(arc_stream_peek(stream, SIZE_MAX, &input, &error));
    char target[64];
    const char *folder = path + strlen(CASES);
    (void)snprintf(target, sizeof target, "%.*s", (int)strcspn(folder, "/"), folder);
    (void)fprintf(stderr, "%s\n", folder);
    assert_true(fuzz_run(target, input));
    arc_stream_close(stream);
}

static void test_kept_cases_pass(void **unused) {
    (void)unused;
    glob_t cases;
    assert_int_equal(glob(CASES "*/*", 0, NULL, &cases), 0);
    for (size_t n = 0; n < cases.gl_pathc; n++) {
        replay(cases.gl_pathv[n]);
    }
    globfree(&cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_kept_cases_pass)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
