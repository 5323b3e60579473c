/* Grids as text. */
#ifndef CLI_HEX_H
#define CLI_HEX_H

#include "cli.h"

/* 64 lines of 64 hex digits, after a blank line unless it is the first grid. */
arcread_code cli_put_hex(const arcread_grid *grid, bool first, arcread_buffer *out, arcread_error *error);

#endif
