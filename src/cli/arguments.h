/* The options: one table serves parsing, checking and help. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli.h"

/* Positions among an option's choices; the first is the default. */
enum {
    FRAMES_LAST,
    FRAMES_ALL
};
enum {
    FORMAT_HEX,
    FORMAT_PNG
};

/* Reorders `words` so that the operands come first. Gives EXIT_WELL, or complains. */
int cli_parse_arguments(const cli_command *command, int count, char **words, cli_arguments *arguments);
arcread_code cli_put_options(const cli_command *command, arcread_buffer *out, arcread_error *error);

#endif
