/* JSON: values one after another, or in one long list, each on a line or indented. */
#include "core/limits.h"
#include "input/json_record.h"
#include "json/tree.h"

enum {
    LONGEST_COMMENT = 4096, /* a longer line may be a damaged step, so it is not passed over */
    OPENING_BYTES = 4096    /* the most blanks that may lie among the brackets that open a list */
};

typedef enum place {
    OUTSIDE_LIST,
    BEFORE_ITEM,
    AFTER_ITEM
} place;

typedef struct json_steps {
    size_t newlines; /* passed so far */
    place place;
    bool by_lines; /* the last value had a line to itself, so the next is expected to */
    size_t actions;
    bool any_grid, any_reading;
    arcread_buffer grids;
    json_t *reading;
} json_steps;

static size_t count_newlines(const uint8_t *from, const uint8_t *to) {
    size_t count = 0;
    for (; from < to; from++) {
        count += *from == '\n';
    }
    return count;
}

/* Gives the next byte that is not blank, or EOF. Files that were joined have byte-order marks inside. */
static arcread_code skip_blanks(json_steps *json, arc_stream *stream, int *next, arcread_error *error) {
    static const char mark[] = "\xef\xbb\xbf";
    for (;;) {
        arc_bytes window;
        ARC_TRY(arc_stream_peek(stream, 1, &window, error));
        arc_cursor cursor = {window.data, window.data + window.size, 0, NULL};
        *next = arc_cursor_peek(&cursor);
        json->newlines += count_newlines(window.data, cursor.at);
        arc_stream_skip(stream, (size_t)(cursor.at - window.data));
        if (*next == (uint8_t)mark[0]) {
            ARC_TRY(arc_stream_peek(stream, strlen(mark), &window, error));
            if (window.size < strlen(mark) || memcmp(window.data, mark, strlen(mark)) != 0) {
                return ARCREAD_OK;
            }
            arc_stream_skip(stream, strlen(mark));
        } else if (*next != EOF || !window.size) {
            return ARCREAD_OK;
        }
    }
}

/* Whether the list that opens here holds steps or grids, as opposed to the rows of one grid. */
static arcread_code opens_long_list(arc_stream *stream, bool *opens, arcread_error *error) {
    arc_bytes window = {0};
    int first = EOF;
    int depth = 0;
    for (size_t wanted = 1; first == EOF && wanted <= OPENING_BYTES && window.size + 1 >= wanted;) {
        ARC_TRY(arc_stream_peek(stream, wanted, &window, error));
        depth = arc_cursor_list_depth((arc_cursor){window.data, window.data + window.size, 0, NULL}, &first);
        wanted = window.size < wanted ? SIZE_MAX : window.size + 1;
    }
    *opens = depth > 2 || first == '{';
    return ARCREAD_OK;
}

static arcread_code skip_comments(json_steps *json, arc_stream *stream, int *next, arcread_error *error) {
    for (;;) {
        ARC_TRY(skip_blanks(json, stream, next, error));
        if (!arc_begins_comment(*next)) {
            return ARCREAD_OK;
        }
        arc_bytes window;
        size_t end;
        ARC_TRY(arc_stream_peek_line(stream, 0, json->newlines + 1, &window, &end, error));
        if (end > LONGEST_COMMENT) {
            return ARCREAD_OK;
        }
        arc_stream_skip(stream, end);
    }
}

/* Moves to the next value, through the punctuation of a long list. `first` is its first byte, or EOF. */
static arcread_code find_value(json_steps *json, const arc_input *input, int *first, arcread_error *error) {
    for (;; arc_stream_skip(input->stream, 1)) {
        ARC_TRY(skip_comments(json, input->stream, first, error));
        bool opens = false;
        if (json->place == OUTSIDE_LIST && *first == '[') {
            ARC_TRY(opens_long_list(input->stream, &opens, error));
        }
        if (opens || (json->place == AFTER_ITEM && *first == ',')) {
            json->place = BEFORE_ITEM;
            json->by_lines = false;
        } else if (json->place == AFTER_ITEM && *first == ']') {
            json->place = OUTSIDE_LIST;
        } else if (json->place == AFTER_ITEM && *first != EOF) {
            return arc_fail(error, ARCREAD_ERROR_FORMAT, "%s: line %zu: expected ',' or ']' in a list",
                            input->name, json->newlines + 1);
        } else {
            return ARCREAD_OK;
        }
    }
}

/* Follows brackets and strings as far as the end of a value. Faults are left for the parser to name. */
typedef struct brackets {
    size_t depth;
    bool in_string, escaped;
} brackets;

static bool ends_value(brackets *state, int c) {
    if (state->in_string) {
        state->in_string = state->escaped || c != '"';
        state->escaped = !state->escaped && c == '\\';
        return c == '\n';
    }
    state->in_string = c == '"';
    state->depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    return state->depth == 0 || state->depth > ARC_MAX_NESTING;
}

/* Peeks at the whole of a list or an object, or as much of it as the limit allows. */
static arcread_code peek_value(arc_stream *stream, arc_bytes *window, size_t *end, arcread_error *error) {
    brackets state = {0};
    for (*end = 0; *end <= ARC_MAX_LINE_BYTES;) {
        ARC_TRY(arc_stream_peek(stream, *end + 1, window, error));
        if (window->size == *end) {
            break;
        }
        while (*end < window->size && *end <= ARC_MAX_LINE_BYTES) {
            if (ends_value(&state, window->data[(*end)++])) {
                return ARCREAD_OK;
            }
        }
    }
    return ARCREAD_OK;
}

/* Peeks at text that holds the next value. Looking for a newline is far quicker than following brackets. */
static arcread_code peek_text(json_steps *json, arc_stream *stream, int first, arc_bytes *window, size_t *end,
                              arcread_error *error) {
    bool nested = first == '{' || first == '[';
    if (json->by_lines || !nested) {
        ARC_TRY(arc_stream_peek_line(stream, 0, json->newlines + 1, window, end, error));
        arc_cursor rest = {window->data + 1, window->data + *end, 0, NULL};
        json->by_lines = !nested || arc_cursor_peek(&rest) != EOF;
    }
    return json->by_lines ? ARCREAD_OK : peek_value(stream, window, end, error);
}

/* For input that ends within the value that began on `line`. */
static arcread_code cut_off(const json_steps *json, const arc_input *input, size_t line,
                            arcread_error *error) {
    if (!json->any_grid && !json->any_reading) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "%s: line %zu: cut off before the first whole frame",
                        input->name, line);
    }
    arc_warn(&input->warner, "%s: line %zu: the end is cut off; all before it was read", input->name, line);
    return ARCREAD_END;
}

static arcread_code explain_fault(json_steps *json, const arc_input *input, arc_bytes text, const uint8_t *at,
                                  arcread_error *error) {
    size_t line = json->newlines + 1;
    if (at < text.data + text.size) {
        size_t further = count_newlines(text.data, at);
        if (further) {
            arc_locate_error(error, "%s: line %zu, in the value from line %zu", input->name, line + further,
                             line);
        } else {
            arc_locate_error(error, "%s: line %zu", input->name, line);
        }
        return error->code;
    }
    if (text.size > ARC_MAX_LINE_BYTES) {
        return arc_fail(error, ARCREAD_ERROR_LIMIT,
                        "%s: line %zu: a JSON value is longer than the limit of %d MB", input->name, line,
                        ARC_MAX_LINE_BYTES >> 20);
    }
    int next;
    arc_stream_skip(input->stream, text.size);
    ARC_TRY(skip_blanks(json, input->stream, &next, error));
    return next == EOF ? cut_off(json, input, line, error)
                       : arc_fail(error, ARCREAD_ERROR_FORMAT,
                                  "%s: line %zu: the line ends before its JSON does", input->name, line);
}

static arcread_code load_reading(json_steps *json, const arc_input *input, arc_bytes text, arc_step *step,
                                 arcread_error *error) {
    arcread_code code = arc_json_load(text.data, text.size, &json->reading, error);
    if (code != ARCREAD_OK) {
        arc_locate_error(error, "%s: line %zu", input->name, step->line);
    }
    step->reading = json->reading;
    return code;
}

/* Moves past a value of `size` bytes, and notes whether it had a line to itself. */
static void pass_value(json_steps *json, arc_stream *stream, arc_bytes window, size_t size) {
    size_t inside = json->by_lines ? 0 : count_newlines(window.data, window.data + size);
    size_t after = size;
    while (after < window.size && window.data[after] != '\n' && arc_is_blank(window.data[after])) {
        after++;
    }
    json->newlines += inside;
    json->place = json->place == OUTSIDE_LIST ? OUTSIDE_LIST : AFTER_ITEM;
    json->by_lines =
        json->place == OUTSIDE_LIST && !inside && after < window.size && window.data[after] == '\n';
    arc_stream_skip(stream, size);
}

static arcread_code read_value(json_steps *json, const arc_input *input, int first, arc_record_kind *kind,
                               arc_step *step, arcread_error *error) {
    arc_bytes window;
    size_t end;
    ARC_TRY(peek_text(json, input->stream, first, &window, &end, error));
    arc_cursor cursor = {window.data, window.data + end, 0, error};
    bool good = arc_read_record(&cursor, input->all_grids, &json->grids, kind, step);
    if (good && first != '{' && first != '[' && arc_cursor_peek(&cursor) != EOF) {
        good = arc_cursor_fail(&cursor, "this is no JSON object");
    }
    if (!good) {
        return explain_fault(json, input, (arc_bytes){window.data, end}, cursor.at, error);
    }
    step->line = json->newlines + 1;
    const arc_bytes text = {window.data, (size_t)(cursor.at - window.data)};
    if (*kind == ARC_RECORD_READING && json->any_grid) {
        *kind = ARC_RECORD_OTHER; /* an agent's notes between the frames */
    } else if (*kind == ARC_RECORD_READING) {
        ARC_TRY(load_reading(json, input, text, step, error));
    }
    pass_value(json, input->stream, window, text.size);
    return ARCREAD_OK;
}

static arcread_code finish(const json_steps *json, const arc_input *input, arcread_error *error) {
    if (json->place != OUTSIDE_LIST) {
        return cut_off(json, input, json->newlines + 1, error);
    }
    if (json->any_grid || json->any_reading) {
        return ARCREAD_END;
    }
    if (json->actions) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT,
                        "%s: no frames: it records actions (%zu) but not their screens", input->name,
                        json->actions);
    }
    return arc_fail(error, ARCREAD_ERROR_FORMAT,
                    "%s: no frames: it is JSON, but has no grid of numbers under \"frame\", \"board\" or "
                    "\"grid\", and no reading",
                    input->name);
}

static arcread_code next(void *state, const arc_input *input, arc_step *step, arcread_error *error) {
    json_steps *json = state;
    json_decref(json->reading);
    json->reading = NULL;
    for (arc_record_kind kind = ARC_RECORD_OTHER; kind != ARC_RECORD_STEP && kind != ARC_RECORD_READING;) {
        int first;
        ARC_TRY(find_value(json, input, &first, error));
        if (first == EOF) {
            return finish(json, input, error);
        }
        ARC_TRY(read_value(json, input, first, &kind, step, error));
        json->actions += kind == ARC_RECORD_ACTION || kind == ARC_RECORD_STEP;
    }
    json->any_grid |= step->grid_count > 0;
    json->any_reading |= step->reading != NULL;
    return ARCREAD_OK;
}

static void release(void *state) {
    json_steps *json = state;
    json_decref(json->reading);
    arc_buffer_release(&json->grids);
}

const arc_format arc_json_format = {sizeof(json_steps), next, release};
