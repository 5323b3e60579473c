#include "input/text_rows.h"

#include <string.h>

#include "json/cursor.h"

enum {
    MOST_LABEL = 999,
    MOST_FAULTS = 8, /* cells that a line may lack, or have over, and still be nearly a row */
    QUOTED_BYTES = 12
};

/* Colours 0 to 15 in hex, in a letter code, and in a shading ramp. */
static const char *const spellings[ARC_ALPHABET_COUNT][2] = {
    {"0123456789abcdef", "0123456789ABCDEF"},
    {"WwgGcBMPRbSYOrNp"},
    {"$8#hqOCznf(G->I\""},
};

void arc_alphabets_fill(arc_alphabets *alphabets) {
    memset(alphabets->color, -1, sizeof alphabets->color);
    memset(alphabets->having, 0, sizeof alphabets->having);
    for (int n = 0; n < ARC_ALPHABET_COUNT; n++) {
        for (size_t way = 0; way < ARC_COUNT(spellings[n]) && spellings[n][way]; way++) {
            for (int color = 0; color < ARCREAD_COLORS; color++) {
                uint8_t c = (uint8_t)spellings[n][way][color];
                alphabets->color[n][c] = (int8_t)color;
                alphabets->having[c] |= 1U << n;
            }
        }
    }
}

uint8_t arc_hex_digit(int color) {
    return (uint8_t)spellings[0][0][color];
}

static bool is_word_byte(int c) {
    return arc_is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* A carriage return on its own ends a row. */
static bool is_separator(arc_bytes line, size_t at) {
    int c = line.data[at];
    if (c == '\r') {
        return at + 1 < line.size && line.data[at + 1] == '\n';
    }
    return arc_is_blank(c) || c == ',' || c == ';' || c == '"' || c == '\'';
}

static unsigned alphabets_of(const arc_alphabets *alphabets, const uint8_t cells[ARCREAD_SIDE]) {
    unsigned common = ~0U;
    for (int x = 0; x < ARCREAD_SIDE && common; x++) {
        common &= alphabets->having[cells[x]];
    }
    return common;
}

static bool is_edge(const arc_alphabets *alphabets, unsigned common, int c) {
    return !is_word_byte(c) && (common & ~alphabets->having[c]);
}

/* 64 characters of one alphabet with nothing between them. */
static bool take_packed_row(const arc_alphabets *alphabets, arc_bytes line, size_t *at, arc_text_row *row) {
    size_t end = *at + ARCREAD_SIDE;
    int before = *at ? line.data[*at - 1] : ' ';
    if (end > line.size || !is_edge(alphabets, ~0U, before)) {
        return false;
    }
    unsigned common = alphabets_of(alphabets, line.data + *at);
    if (!is_edge(alphabets, common, before) ||
        !is_edge(alphabets, common, end < line.size ? line.data[end] : ' ')) {
        return false;
    }
    memcpy(row->cells, line.data + *at, ARCREAD_SIDE);
    row->alphabets = common;
    row->label = -1;
    *at = end;
    return true;
}

/* A word or a number; a sign, point or slash belongs to it, so that -1, 2.5 and n/a are not taken for
 * colours. */
static arc_bytes take_token(arc_bytes line, size_t *at) {
    size_t first = *at;
    while (*at < line.size && (is_word_byte(line.data[*at]) || line.data[*at] == '.' ||
                               line.data[*at] == '+' || line.data[*at] == '-' || line.data[*at] == '/')) {
        ++*at;
    }
    return (arc_bytes){line.data + first, *at - first};
}

/* A cell's character, or 0. */
static uint8_t cell_of(arc_bytes token) {
    if (token.size == 1) {
        return is_word_byte(token.data[0]) ? token.data[0] : 0;
    }
    int color = arc_value_number(token, ARCREAD_COLORS - 1);
    return color < 0 ? 0 : arc_hex_digit(color);
}

/* 64 numbers or letters with separators between them, perhaps after the row's number. Moves past all that
 * could be cells, so that the end of a longer list is not taken for a row. */
static bool take_spaced_row(const arc_alphabets *alphabets, arc_bytes line, size_t *at, arc_text_row *row) {
    uint8_t cells[ARCREAD_SIDE + 1];
    arc_bytes first = take_token(line, at);
    int label = arc_value_number(first, MOST_LABEL);
    cells[0] = cell_of(first);
    size_t count = cells[0] || label >= 0;
    for (size_t next = *at; count; *at = next, count++) {
        while (next < line.size && is_separator(line, next)) {
            next++;
        }
        uint8_t cell = cell_of(take_token(line, &next));
        if (!cell) {
            break;
        }
        cells[count < ARCREAD_SIDE ? count : ARCREAD_SIDE] = cell;
    }
    bool labelled = count == ARCREAD_SIDE + 1 && label >= 0;
    if (count != ARCREAD_SIDE && !labelled) {
        return false;
    }
    memcpy(row->cells, cells + labelled, ARCREAD_SIDE);
    row->alphabets = alphabets_of(alphabets, row->cells);
    row->label = labelled ? label : -1;
    return row->alphabets != 0;
}

bool arc_find_text_row(const arc_alphabets *alphabets, arc_bytes line, size_t *at, arc_text_row *row) {
    for (size_t from = *at; from + ARCREAD_SIDE <= line.size; from++) {
        size_t end = from;
        row->margin = from;
        /* Either kind may begin within a token that the other has passed over: "r07-0f3a...". */
        bool found = take_packed_row(alphabets, line, &end, row) ||
                     (from >= *at && take_spaced_row(alphabets, line, &end, row));
        *at = end > *at ? end : *at;
        if (found) {
            *at = end;
            return true;
        }
    }
    *at = line.size;
    return false;
}

typedef struct row_survey {
    size_t cells, good;
    bool any_bad;
    arc_bytes bad; /* the first cell that is no colour */
} row_survey;

static void survey_cell(row_survey *row, arc_bytes cell, bool good) {
    row->bad = good || row->any_bad ? row->bad : cell;
    row->any_bad |= !good;
    row->cells++;
    row->good += good;
}

static bool is_delimiter(int c) {
    return c == ',' || c == ';' || c == '\t';
}

static row_survey survey_spaced(const arc_alphabets *alphabets, arc_bytes line) {
    row_survey row = {0};
    bool awaits_cell = true;
    bool delimited = false;
    for (size_t at = 0; at < line.size;) {
        const arc_bytes token = take_token(line, &at);
        bool ends_field = !token.size && is_delimiter(line.data[at]);
        if (token.size || (ends_field && awaits_cell)) {
            survey_cell(&row, token, token.size && alphabets->having[cell_of(token)]);
        }
        awaits_cell = ends_field || (awaits_cell && !token.size);
        delimited |= ends_field;
        at += !token.size;
    }
    if (delimited && awaits_cell && row.cells < ARCREAD_SIDE) {
        survey_cell(&row, (arc_bytes){line.data, 0}, false);
    }
    return row;
}

static row_survey survey_packed(const arc_alphabets *alphabets, arc_bytes line) {
    row_survey row = {0};
    for (size_t at = 0; at < line.size; at++) {
        if (!arc_is_blank(line.data[at])) {
            survey_cell(&row, (arc_bytes){line.data + at, 1},
                        alphabets->having[line.data[at]] & ARC_HEX_ALPHABET);
        }
    }
    return row;
}

static bool is_nearly_row(row_survey row) {
    return row.good + MOST_FAULTS >= ARCREAD_SIDE && row.cells <= ARCREAD_SIDE + MOST_FAULTS &&
           (row.any_bad || row.cells != ARCREAD_SIDE);
}

bool arc_explain_bad_row(const arc_alphabets *alphabets, arc_bytes line, char *cause, size_t size) {
    row_survey row = survey_spaced(alphabets, line);
    row = is_nearly_row(row) ? row : survey_packed(alphabets, line);
    if (!is_nearly_row(row)) {
        return false;
    }
    if (!row.any_bad) {
        (void)snprintf(cause, size, "a row has %zu cells, not 64", row.cells);
    } else if (!row.bad.size) {
        (void)snprintf(cause, size, "a row has an empty cell");
    } else if (row.bad.data[0] < ' ' || row.bad.data[0] > '~') {
        (void)snprintf(cause, size, "a row has the byte 0x%02x, which is no colour", row.bad.data[0]);
    } else {
        (void)snprintf(cause, size, "a row has '%.*s', which is no colour from 0 to 15",
                       row.bad.size < QUOTED_BYTES ? (int)row.bad.size : QUOTED_BYTES, row.bad.data);
    }
    return true;
}
