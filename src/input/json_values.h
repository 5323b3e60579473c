/* Cuts a stream into JSON values: one after another or in one long list, each on a line or indented. A list
 * or an object that is too long to hold is opened, and its items are given one by one. */
#ifndef ARC_INPUT_JSON_VALUES_H
#define ARC_INPUT_JSON_VALUES_H

#include "input/format.h"

enum {
    ARC_MOST_OPEN_VALUES = 8,
    ARC_OPENING_BYTES = 24
};

/* All zero is the start of a stream. */
typedef struct arc_json_values {
    size_t newlines;                 /* passed so far */
    bool by_lines;                   /* the last value had a line to itself, so the next is expected to */
    bool seeking;                    /* after damage: lines are passed over until one can begin a value */
    char opening[ARC_OPENING_BYTES]; /* how the last whole object began, up to its first key's end */

    char closers[ARC_MOST_OPEN_VALUES]; /* of the lists and objects that are open */
    int open;
    bool after_item;
    bool too_long;       /* one of them was opened for its size */
    bool under_grid_key; /* the next value is a member under "frame" or the like */
    uint64_t lists;      /* how many have been opened */

    arc_bytes window; /* begins with the value */
    arc_bytes text;   /* holds the value, and perhaps more of its line */
} arc_json_values;

/* Moves to the next value and sets `text`; ARCREAD_END if there is none. */
arcread_code arc_values_peek(arc_json_values *values, const arc_input *input, arcread_error *error);
/* Moves past the value, which has `size` bytes. Its text is valid until the stream is next peeked at. */
void arc_values_pass(arc_json_values *values, const arc_input *input, size_t size);
/* Whether a broken value is half a line that runs on into the next record, which opens with the same key. */
bool arc_values_runs_on(arc_json_values *values);
/* Moves past a value that is not well formed, to where the next one may begin. Not within a list,
 * where nothing shows that. `*at_end` comes in true if the value ran out of text, and stays so if the input
 * has ended too. */
arcread_code arc_values_pass_damage(arc_json_values *values, const arc_input *input, bool *at_end,
                                    arcread_error *error);

static inline size_t arc_values_line(const arc_json_values *values, const arc_input *input) {
    return input->lines_before + values->newlines + 1;
}

#endif
