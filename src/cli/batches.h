/* Cuts a command line's inputs into batches that can be read apart from each other. */
#ifndef CLI_BATCHES_H
#define CLI_BATCHES_H

#include "cli.h"

typedef struct cli_batch {
    const char *const *paths;
    size_t count;
} cli_batch;

typedef struct cli_batches {
    cli_batch *batches;
    size_t count;
    arcread_buffer *names;
    const char **paths;
} cli_batches;

/* One batch for each file; but with `keep_runs`, pictures that follow each other stay together. */
arcread_code cli_make_batches(const cli_arguments *arguments, bool keep_runs, cli_batches *batches,
                              arcread_error *error);
void cli_release_batches(cli_batches *batches);

#endif
