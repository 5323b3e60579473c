/* Writing results. A failed write is never passed over. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli.h"

/* Writes a buffer to stdout and clears it. If that fails, the program ends: quietly for a closed pipe. */
void cli_emit(arcread_buffer *buffer);
/* Writes a whole file, or leaves what was there. A NULL path, or "-", is stdout. */
arcread_code cli_save(const char *path, arcread_buffer *buffer, arcread_error *error);
/* Runs a command that makes one text, for stdout or for -o. */
typedef arcread_code (*cli_writer)(const cli_arguments *arguments, arcread_buffer *out, arcread_error *error);
int cli_print(const cli_arguments *arguments, cli_writer write);
/* Of the terminal on stdout, or a usual width if there is none. */
int cli_columns(void);
/* Only a terminal gets colour, and not under NO_COLOR. */
bool cli_wants_color(void);
/* Whether `path` ends in `ending`, in either case. */
bool cli_ends_with(const char *path, const char *ending);

#endif
