#include "input/json_values.h"

#include <ctype.h>

#include "core/limits.h"
#include "input/json_fields.h"

enum {
    LONGEST_COMMENT = 4096, /* a longer line may be a damaged step, so it is not passed over */
    MOST_BLANKS = 4096,     /* among the brackets that open a list */
    MOST_TRIES = 8          /* at finding a whole record in a damaged line */
};

/* Gives the next byte that is not blank, or EOF. Files that were joined have byte-order marks inside. */
static arcread_code skip_blanks(arc_json_values *values, arc_stream *stream, int *next,
                                arcread_error *error) {
    static const char mark[] = "\xef\xbb\xbf";
    for (;;) {
        arc_bytes window;
        ARC_TRY(arc_stream_peek(stream, 1, &window, error));
        arc_cursor cursor = arc_cursor_on(window, NULL);
        *next = arc_cursor_peek(&cursor);
        const arc_bytes blanks = {window.data, (size_t)(cursor.at - window.data)};
        values->newlines += arc_count_newlines(blanks);
        arc_stream_skip(stream, blanks.size);
        if (*next == (uint8_t)mark[0]) {
            ARC_TRY(arc_stream_peek(stream, strlen(mark), &window, error));
            if (!arc_bytes_begin_with(window, mark)) {
                return ARCREAD_OK;
            }
            arc_stream_skip(stream, strlen(mark));
        } else if (*next != EOF || !window.size) {
            return ARCREAD_OK;
        }
    }
}

static arcread_code skip_comments(arc_json_values *values, const arc_input *input, int *next,
                                  arcread_error *error) {
    for (;;) {
        ARC_TRY(skip_blanks(values, input->stream, next, error));
        if (!arc_begins_comment(*next)) {
            return ARCREAD_OK;
        }
        arc_bytes window;
        size_t end;
        ARC_TRY(arc_stream_peek_line(input->stream, 0, arc_values_line(values, input), &window, &end, error));
        if (end > LONGEST_COMMENT) {
            return ARCREAD_OK;
        }
        arc_stream_skip(input->stream, end);
    }
}

/* A value begins at the margin. Among objects, a list there is a piece of one; "[INFO]" is no value at all.
 */
static bool may_begin_value(const arc_json_values *values, arc_bytes line) {
    bool is_list = arc_bytes_begin_with(line, "[") && (line.size < 2 || !isalnum(line.data[1]));
    return arc_bytes_begin_with(line, "{") || (is_list && !values->opening[0]);
}

static arcread_code seek_value(arc_json_values *values, const arc_input *input, arcread_error *error) {
    while (values->seeking) {
        arc_bytes window;
        size_t end;
        ARC_TRY(arc_stream_peek_line(input->stream, 0, arc_values_line(values, input), &window, &end, error));
        arc_cursor line = arc_cursor_on((arc_bytes){window.data, end}, NULL);
        bool is_whole = arc_cursor_peek(&line) == '{' && end > LONGEST_COMMENT && arc_cursor_skip(&line) &&
                        arc_cursor_peek(&line) == EOF;
        values->seeking = window.size && !may_begin_value(values, window) && !is_whole;
        if (values->seeking) {
            arc_stream_skip(input->stream, end + 1);
            values->newlines++;
        }
    }
    return ARCREAD_OK;
}

/* Whether the list that opens here holds steps or grids, as opposed to the rows of one grid. */
static arcread_code opens_long_list(arc_stream *stream, bool *opens, arcread_error *error) {
    arc_bytes window = {0};
    int first = EOF;
    int depth = 0;
    for (size_t wanted = 1; first == EOF && wanted <= MOST_BLANKS && window.size + 1 >= wanted;) {
        ARC_TRY(arc_stream_peek(stream, wanted, &window, error));
        depth = arc_cursor_list_depth(arc_cursor_on(window, NULL), &first);
        wanted = window.size < wanted ? SIZE_MAX : window.size + 1;
    }
    *opens = depth > 2 || first == '{';
    return ARCREAD_OK;
}

static void open_value(arc_json_values *values, arc_stream *stream, int first) {
    values->closers[values->open++] = first == '[' ? ']' : '}';
    values->lists += first == '[';
    values->after_item = values->by_lines = values->under_grid_key = false;
    arc_stream_skip(stream, 1);
}

/* Moves to the next item, through the punctuation of what is open. `first` is its first byte, or EOF. */
static arcread_code find_item(arc_json_values *values, const arc_input *input, int *first,
                              arcread_error *error) {
    for (;;) {
        ARC_TRY(skip_comments(values, input, first, error));
        bool opens = false;
        if (!values->open && *first == '[') {
            ARC_TRY(opens_long_list(input->stream, &opens, error));
        }
        if (opens) {
            open_value(values, input->stream, *first);
            continue;
        }
        if (!values->after_item || *first == EOF) {
            return ARCREAD_OK;
        }
        char closer = values->closers[values->open - 1];
        if (*first != ',' && *first != closer) {
            return arc_fail(error, ARCREAD_ERROR_FORMAT, "%s: line %zu: expected ',' or '%c' in %s",
                            input->name, arc_values_line(values, input), closer,
                            closer == ']' ? "a list" : "an object");
        }
        values->open -= *first == closer;
        values->after_item = *first == closer && values->open;
        values->too_long &= values->open > 0;
        arc_stream_skip(input->stream, 1);
    }
}

/* Follows brackets and strings as far as the end of a value. Faults are left for the parser to name. */
typedef struct brackets {
    size_t depth;
    bool in_string, escaped;
    int last; /* the last byte that was not blank */
} brackets;

static bool ends_value(brackets *state, int c) {
    if (state->in_string) {
        state->in_string = state->escaped || c != '"';
        state->escaped = !state->escaped && c == '\\';
        return c == '\n' || (!state->in_string && !state->depth);
    }
    if (arc_is_blank(c)) {
        return false;
    }
    bool misplaced =
        c == '{' && state->depth && state->last != ',' && state->last != ':' && state->last != '[';
    bool closes = c == ']' || c == '}';
    bool ends = state->depth ? closes && state->depth == 1 : closes || c == ',';
    state->last = c;
    state->in_string = c == '"';
    state->depth += (c == '[' || c == '{') - closes;
    return ends || misplaced || state->depth > ARC_MAX_NESTING;
}

/* Peeks at the whole of a value, or as much of it as the limit allows. */
static arcread_code peek_value(arc_json_values *values, arc_stream *stream, arcread_error *error) {
    brackets state = {0};
    bool ended = false;
    size_t size = 0;
    while (!ended && size <= ARC_MAX_LINE_BYTES) {
        ARC_TRY(arc_stream_peek(stream, size + 1, &values->window, error));
        const arc_bytes window = values->window;
        ended = window.size == size;
        while (!ended && size < window.size && size <= ARC_MAX_LINE_BYTES) {
            ended = ends_value(&state, window.data[size++]);
        }
    }
    values->text = (arc_bytes){values->window.data, size};
    return ARCREAD_OK;
}

/* Peeks at text that holds the next value. Looking for a newline is far quicker than following brackets. */
static arcread_code peek_text(arc_json_values *values, const arc_input *input, int first,
                              arcread_error *error) {
    bool nested = first == '{' || first == '[';
    if (!values->open && (values->by_lines || !nested)) {
        size_t end;
        arcread_code code = arc_stream_peek_line(input->stream, 0, arc_values_line(values, input),
                                                 &values->window, &end, error);
        if (code != ARCREAD_OK && (code != ARCREAD_ERROR_LIMIT || !nested)) {
            return code;
        }
        values->text = (arc_bytes){values->window.data, end};
        values->by_lines =
            code == ARCREAD_OK &&
            (!nested ||
             arc_cursor_peek(&(arc_cursor){values->text.data + 1, values->text.data + end, 0, NULL}) != EOF);
    }
    return values->by_lines ? ARCREAD_OK : peek_value(values, input->stream, error);
}

/* Moves past a key and its colon, and gives the first byte of its value. */
static arcread_code pass_key(arc_json_values *values, const arc_input *input, int *first,
                             arcread_error *error) {
    ARC_TRY(peek_value(values, input->stream, error));
    bool is_key = *first == '"' && values->text.size > 1 && values->text.data[values->text.size - 1] == '"';
    values->under_grid_key = is_key && arc_find_step_key(arc_value_text(values->text)) <= ARC_KEY_GRID;
    arc_stream_skip(input->stream, values->text.size);
    ARC_TRY(skip_blanks(values, input->stream, first, error));
    if (*first != EOF && (!is_key || *first != ':')) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "%s: line %zu: expected a key and ':'", input->name,
                        arc_values_line(values, input));
    }
    arc_stream_skip(input->stream, 1);
    return skip_blanks(values, input->stream, first, error);
}

/* The grids of one step must be held together. */
static bool can_open(const arc_json_values *values, int first) {
    int inner;
    bool is_step = values->under_grid_key &&
                   arc_cursor_list_depth(arc_cursor_on(values->text, NULL), &inner) && arc_is_digit(inner);
    return (first == '[' || first == '{') && values->open < ARC_MOST_OPEN_VALUES && !is_step;
}

arcread_code arc_values_peek(arc_json_values *values, const arc_input *input, arcread_error *error) {
    ARC_TRY(seek_value(values, input, error));
    for (;;) {
        int first;
        ARC_TRY(find_item(values, input, &first, error));
        values->under_grid_key = false;
        if (first != EOF && values->open && values->closers[values->open - 1] == '}') {
            ARC_TRY(pass_key(values, input, &first, error));
        }
        ARC_TRY(first == EOF ? ARCREAD_END : peek_text(values, input, first, error));
        if (values->text.size <= ARC_MAX_LINE_BYTES) {
            return ARCREAD_OK;
        }
        if (!can_open(values, first)) {
            return arc_fail(error, ARCREAD_ERROR_LIMIT,
                            "%s: line %zu: a JSON value is longer than the limit of %d MB", input->name,
                            arc_values_line(values, input), ARC_MAX_LINE_BYTES >> 20);
        }
        values->too_long = true;
        open_value(values, input->stream, first);
    }
}

/* How many bytes of an object come before its first colon, as in {"timestamp"; 0 if that is far off. */
static size_t opening_size(arc_bytes text) {
    size_t most = text.size < ARC_OPENING_BYTES ? text.size : ARC_OPENING_BYTES - 1;
    const uint8_t *colon = memchr(text.data, ':', most);
    return colon && text.data[0] == '{' ? (size_t)(colon - text.data) : 0;
}

static void note_opening(arc_json_values *values) {
    size_t size = opening_size(values->text);
    if (size) {
        memcpy(values->opening, values->text.data, size);
        values->opening[size] = '\0';
    }
}

void arc_values_pass(arc_json_values *values, const arc_input *input, size_t size) {
    const arc_bytes window = values->window;
    size_t inside = values->by_lines ? 0 : arc_count_newlines((arc_bytes){window.data, size});
    size_t after = size;
    while (after < window.size && window.data[after] != '\n' && arc_is_blank(window.data[after])) {
        after++;
    }
    note_opening(values);
    values->newlines += inside;
    values->after_item = values->open > 0;
    values->by_lines = !values->open && !inside && after < window.size && window.data[after] == '\n';
    arc_stream_skip(input->stream, size);
}

/* A writer that was killed leaves half a line, and the next one appends to it. Gives where that whole record
 * begins, or 0. */
static size_t find_appended_record(const arc_json_values *values, arc_bytes line) {
    const char *opening = values->opening[0] || line.data[0] == '{' ? values->opening : "{\"";
    int tries = 0;
    for (size_t at = 1; opening[0] && at < line.size && tries < MOST_TRIES; at++) {
        const arc_bytes rest = {line.data + at, line.size - at};
        if (line.data[at] == '{' && arc_bytes_begin_with(rest, opening)) {
            arc_cursor cursor = arc_cursor_on(rest, NULL);
            if (arc_cursor_skip(&cursor) && arc_cursor_peek(&cursor) == EOF) {
                return at;
            }
            tries++;
        }
    }
    return 0;
}

bool arc_values_runs_on(arc_json_values *values) {
    const arc_bytes text = values->text;
    const uint8_t *newline = memchr(text.data, '\n', text.size);
    size_t end = newline ? (size_t)(newline - text.data) : text.size;
    note_opening(values);
    return values->opening[0] &&
           (find_appended_record(values, (arc_bytes){text.data, end}) ||
            (newline &&
             arc_bytes_begin_with((arc_bytes){newline + 1, text.size - end - 1}, values->opening)));
}

static bool has_later_value(arc_bytes text) {
    for (size_t at = 1; at < text.size; at++) {
        if (text.data[at] == '{' && text.data[at - 1] == '\n') {
            return true;
        }
    }
    return false;
}

arcread_code arc_values_pass_damage(arc_json_values *values, const arc_input *input, bool *at_end,
                                    arcread_error *error) {
    size_t size = values->text.size;
    bool may_be_last = !has_later_value(values->text);
    if (!values->opening[0]) {
        note_opening(values);
    }
    arc_bytes window;
    size_t end;
    ARC_TRY(arc_stream_peek_line(input->stream, 0, arc_values_line(values, input), &window, &end, error));
    size_t appended = find_appended_record(values, (arc_bytes){window.data, end});
    values->by_lines = true;
    if (appended || !*at_end || !may_be_last) {
        *at_end = false;
        values->seeking = !appended;
        values->newlines += !appended;
        arc_stream_skip(input->stream, appended ? appended : end + 1);
        return ARCREAD_OK;
    }
    int next;
    values->newlines += arc_count_newlines((arc_bytes){window.data, size});
    arc_stream_skip(input->stream, size);
    ARC_TRY(skip_blanks(values, input->stream, &next, error));
    *at_end = next == EOF;
    values->seeking = true;
    return ARCREAD_OK;
}
