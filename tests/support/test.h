/* What every test program includes. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <arcread/arcread.h>

/* For a call that fills a local `error`. */
#define assert_ok(call) test_assert_ok((call), &error, __FILE__, __LINE__)
#define assert_contains(text, part) test_assert_contains((text), (part), __FILE__, __LINE__)

void test_assert_ok(arcread_code code, const arcread_error *error, const char *file, int line);
void test_assert_contains(const char *text, const char *part, const char *file, int line);

/* Seeded random numbers, the same on every machine. */
typedef struct test_random {
    uint64_t seed;
} test_random;

/* From `low` to `high`, both included. */
int test_between(test_random *random, int low, int high);

#endif
