/* Writing recordings and grids, and reading them back as steps. */
#ifndef TESTS_SUPPORT_RECORDING_H
#define TESTS_SUPPORT_RECORDING_H

#include "core/buffer.h"
#include "input/steps.h"
#include "support/test.h"

enum {
    TEST_MOST_STEPS = 320
};

/* A grid that has no symmetry, and differs for each number. */
arcread_grid test_numbered_grid(int number);
/* `comma` goes between cells and between rows. */
void test_put_json_grid(arcread_buffer *out, const arcread_grid *grid, const char *comma);
/* Appends `text` with each @N replaced by that numbered grid as JSON, and each ' by ". */
void test_put_json(arcread_buffer *out, const char *text);

/* All that an input gives. The steps' pointers only say whether there was anything. */
typedef struct test_steps {
    size_t count;
    arc_step steps[TEST_MOST_STEPS];
    arcread_grid last[TEST_MOST_STEPS], first[TEST_MOST_STEPS], solved[TEST_MOST_STEPS];
    arcread_code code; /* that ended it */
    arcread_error error;
    char warning[ARCREAD_MESSAGE_SIZE];
    int warnings;
} test_steps;

/* Each result is valid until the next call. The input is named "input". */
const test_steps *test_read_steps(const void *bytes, size_t size, bool all_grids);
const test_steps *test_read_json(const char *text);

#define assert_grid(grid, number) test_assert_grid(&(grid), (number), __FILE__, __LINE__)
/* The input was read to its end, and its steps' last grids are numbered 0, 1, ... */
#define assert_numbered_steps(read, count) test_assert_numbered_steps((read), (count), __FILE__, __LINE__)
#define assert_refused(read, part) test_assert_refused((read), (part), __FILE__, __LINE__)

void test_assert_grid(const arcread_grid *grid, int number, const char *file, int line);
void test_assert_numbered_steps(const test_steps *read, size_t count, const char *file, int line);
void test_assert_refused(const test_steps *read, const char *part, const char *file, int line);

#endif
