/* Rows drawn in a terminal with block characters and 24-bit colours. */
#ifndef ARC_INPUT_TERMINAL_H
#define ARC_INPUT_TERMINAL_H

#include "input/text_rows.h"

typedef struct arc_terminal {
    int32_t foreground, background;
} arc_terminal;

/* A line draws no row, one of whole blocks, or two of half blocks. */
arcread_code arc_terminal_rows(arc_terminal *terminal, arc_bytes line, arc_text_row rows[2], size_t *count,
                               arcread_error *error);

#endif
