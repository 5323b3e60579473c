#include "support/test.h"

#include <string.h>

void test_assert_ok(arcread_code code, const arcread_error *error, const char *file, int line) {
    if (code != ARCREAD_OK) {
        print_error("%s\n", code == ARCREAD_END ? "ended early" : error->message);
        _fail(file, line);
    }
}

void test_assert_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("no \"%s\" in: %s\n", part, text);
        _fail(file, line);
    }
}

int test_between(test_random *random, int low, int high) {
    random->seed = random->seed * 6364136223846793005U + 1442695040888963407U;
    return low + (int)((random->seed >> 33) % (uint64_t)(high - low + 1));
}
