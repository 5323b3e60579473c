#include "allocator.h"

#include <errno.h>
#include <jansson.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_realloc(void *memory, size_t size);
void *__real_calloc(size_t count, size_t size);
void __real_free(void *memory);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);
char *__wrap_strdup(const char *text);
void __wrap_free(void *memory);

static atomic_long requests, unfreed;
static long first_refused = -1, last_refused = -1;

void allocator_refuse(long first, long last) {
    json_set_alloc_funcs(__wrap_malloc, __wrap_free);
    first_refused = first;
    last_refused = last;
    requests = unfreed = 0;
}

long allocator_requests(void) {
    return requests;
}

long allocator_unfreed(void) {
    return unfreed;
}

static bool grant(bool is_new) {
    long number = requests++;
    if (number >= first_refused && number <= last_refused) {
        errno = ENOMEM;
        return false;
    }
    unfreed += is_new;
    return true;
}

void *__wrap_realloc(void *memory, size_t size) {
    return grant(!memory) ? __real_realloc(memory, size) : NULL;
}

void *__wrap_malloc(size_t size) {
    return __wrap_realloc(NULL, size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return grant(true) ? __real_calloc(count, size) : NULL;
}

char *__wrap_strdup(const char *text) {
    char *copy = __wrap_malloc(strlen(text) + 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

void __wrap_free(void *memory) {
    unfreed -= memory != NULL;
    __real_free(memory);
}
// NOLINTEND(bugprone-reserved-identifier)
