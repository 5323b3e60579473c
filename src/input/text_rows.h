/* Finding rows of 64 cells in a line of text. */
#ifndef ARC_INPUT_TEXT_ROWS_H
#define ARC_INPUT_TEXT_ROWS_H

#include "input/stream.h"

enum {
    ARC_ALPHABET_COUNT = 3,
    ARC_HEX_ALPHABET = 1 << 0
};

/* Which alphabet a row is in can only be told from its whole grid, so it keeps its characters. */
typedef struct arc_text_row {
    uint8_t cells[ARCREAD_SIDE];
    unsigned alphabets; /* a bit for each that has all of them */
    int label;          /* a 65th number before the cells, or -1 */
    size_t margin;      /* how many bytes of the line come before it */
} arc_text_row;

/* Each character's colour in each alphabet, or -1, and the alphabets that have it. */
typedef struct arc_alphabets {
    int8_t color[ARC_ALPHABET_COUNT][UINT8_MAX + 1];
    uint8_t having[UINT8_MAX + 1];
} arc_alphabets;

void arc_alphabets_fill(arc_alphabets *alphabets);
uint8_t arc_hex_digit(int color);

/* Finds the first row at or after `*at`, and moves past it. */
bool arc_find_text_row(const arc_alphabets *alphabets, arc_bytes line, size_t *at, arc_text_row *row);
/* For a line without a row: whether it is nearly one, and if so why it is none. */
bool arc_explain_bad_row(const arc_alphabets *alphabets, arc_bytes line, char *cause, size_t size);

#endif
