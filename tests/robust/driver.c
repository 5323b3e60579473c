/* Runs one command line many times in one process, first unharmed, and prints a row for each run.
 *
 *     robust_driver starve WORD...          each allocation fails in turn: alone, then with all after it
 *     robust_driver cut FILE STEP WORD...   FILE is made STEP bytes shorter each time
 *
 * The words are the command's, or `library FILE` for pipeline.c. A row's fields, between tabs, are the
 * allocation's number or the file's size, the exit status, the blocks and descriptors leaked, whether stdout
 * is the "same" as unharmed or a "prefix" of that or "other", its size, and stderr. */
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "allocator.h"
#include "pipeline.h"

int __real_main(int count, char **words); // NOLINT(bugprone-reserved-identifier)
int __wrap_main(int count, char **words); // NOLINT(bugprone-reserved-identifier)

enum {
    MOST_WORDS = 32,
    MOST_OUTPUT = 4 << 20,
    NEVER = -1,
    BROKEN_TEST = 3
};

typedef struct capture {
    size_t size;
    char bytes[MOST_OUTPUT];
} capture;

static struct {
    int count;
    char **words; /* the first stands for the program's name */
    FILE *rows;
    capture unharmed, out, messages;
} driver;

static void insist(bool good) {
    if (!good) {
        perror("robust_driver");
        exit(BROKEN_TEST);
    }
}

/* A crash leaves its report in the file "stderr". */
static void redirect(int descriptor, const char *name) {
    int file = open(name, O_RDWR | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
    insist(file >= 0 && dup2(file, descriptor) >= 0 && close(file) == 0);
}

static void collect(int descriptor, capture *into) {
    off_t size = lseek(descriptor, 0, SEEK_CUR);
    insist(size >= 0 && size < MOST_OUTPUT && pread(descriptor, into->bytes, (size_t)size, 0) == size);
    insist(lseek(descriptor, 0, SEEK_SET) == 0);
    into->size = (size_t)size;
    into->bytes[size] = '\0';
}

static int run_library(const char *path) {
    arcread_error error = {ARCREAD_ERROR_MEMORY, "out of memory"};
    arcread_buffer *out = arcread_buffer_new();
    bool good = out && pipeline_run(path, out, &error) == ARCREAD_OK &&
                pipeline_scenes(path, NULL, out, &error) == ARCREAD_OK;
    if (good) {
        insist(write(STDOUT_FILENO, arcread_buffer_data(out), arcread_buffer_size(out)) >= 0);
    } else {
        (void)fputs(error.code == ARCREAD_ERROR_MEMORY ? error.message : "another code", stderr);
    }
    arcread_buffer_free(out);
    return good ? 0 : 2;
}

static int lowest_free_descriptor(void) {
    int descriptor = dup(STDOUT_FILENO);
    insist(descriptor >= 0 && close(descriptor) == 0);
    return descriptor;
}

static void run(long number, long first_refused, long last_refused) {
    char *words[MOST_WORDS] = {0};
    memcpy(words, driver.words, (size_t)driver.count * sizeof *words);
    int descriptors = lowest_free_descriptor();
    allocator_refuse(first_refused, last_refused);
    int status = strcmp(words[1], "library") == 0 ? run_library(words[2]) : __real_main(driver.count, words);
    long leaked = allocator_unfreed() + lowest_free_descriptor() - descriptors;

    capture *out = number == NEVER ? &driver.unharmed : &driver.out;
    collect(STDOUT_FILENO, out);
    collect(STDERR_FILENO, &driver.messages);
    for (char *at = driver.messages.bytes; (at = strpbrk(at, "\t\n"));) {
        *at = ' ';
    }
    bool prefix =
        out->size <= driver.unharmed.size && memcmp(out->bytes, driver.unharmed.bytes, out->size) == 0;
    const char *likeness = !prefix ? "other" : out->size < driver.unharmed.size ? "prefix" : "same";
    (void)fprintf(driver.rows, "%ld\t%d\t%ld\t%s\t%zu\t%s\n", number, status, leaked, likeness, out->size,
                  driver.messages.bytes);
    insist(fflush(driver.rows) == 0);
}

static void starve(long requests) {
    for (long n = 0; n < requests; n++) {
        run(n, n, n);
        run(n, n, LONG_MAX);
    }
}

static void cut(const char *path, long step) {
    struct stat file;
    insist(stat(path, &file) == 0 && step > 0);
    for (long size = (long)file.st_size - 1; size >= 0; size -= step) {
        insist(truncate(path, size) == 0);
        run(size, NEVER, NEVER);
    }
}

int __wrap_main(int count, char **words) { // NOLINT(bugprone-reserved-identifier)
    bool cutting = count > 1 && strcmp(words[1], "cut") == 0;
    int own_words = cutting ? 3 : 1;
    driver.count = count - own_words;
    driver.words = words + own_words;
    driver.rows = fdopen(dup(STDOUT_FILENO), "w");
    insist(driver.rows && driver.count > 1 && driver.count < MOST_WORDS);
    redirect(STDOUT_FILENO, "stdout");
    redirect(STDERR_FILENO, "stderr");
    run(NEVER, NEVER, NEVER);
    if (cutting) {
        cut(words[2], strtol(words[3], NULL, 10));
    } else {
        starve(allocator_requests());
    }
    return fclose(driver.rows);
}
