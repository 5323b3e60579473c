#include "input/sniff.h"

#include <ctype.h>

#include "input/json_steps.h"
#include "input/npy_header.h"
#include "input/producer.h"
#include "json/cursor.h"

enum {
    MARK_BYTES = 48,
    LOOK_BYTES = 4096,
    TAR_MARK_AT = 257,
    MOST_LINES_BEFORE_JSON = 32 /* fewer than a text grid has */
};

static const struct {
    size_t at;
    const char *mark, *cause;
} unread_kinds[] = {
    {TAR_MARK_AT, "ustar", "a tar archive; unpack it first"},
    {0, "PK\x05\x06", "an empty zip archive"},
    {0, "7z\xbc\xaf", "a 7z archive; unpack it first"},
    {0, "Rar!\x1a", "a RAR archive; unpack it first"},
    {0, "\x1f\x8b", "gzipped twice; unpack it first"},
    {0, "\3757zXZ", "compressed with xz; unpack it first"},
    {0, "\x28\xb5\x2f\xfd", "compressed with zstd; unpack it first"},
    {0, "\x04\x22\x4d\x18", "compressed with LZ4; unpack it first"},
    {0, "BZh", "compressed with bzip2; unpack it first"},
    {0, "%PDF-", "a PDF document; save the screen as a picture"},
    {0, "PAR1", "a Parquet table; export it as JSON Lines"},
    {0, "\x89HDF", "an HDF5 file; save its grids with numpy.save"},
    {0, "\x80\x04\x95", "a Python pickle; save its grids with numpy.save or as JSON"},
    {0, "\x80\x05\x95", "a Python pickle; save its grids with numpy.save or as JSON"},
    {0, "version https://git-lfs", "a Git LFS pointer; fetch the real file with git lfs pull"},
};

static bool skip_comments(arc_cursor *cursor) {
    bool any = false;
    for (; arc_begins_comment(arc_cursor_peek(cursor)); any = true) {
        const uint8_t *newline = memchr(cursor->at, '\n', (size_t)(cursor->end - cursor->at));
        cursor->at = newline ? newline : cursor->end;
    }
    return any;
}

/* EOF stands for "more is needed". Lists of numbers without commas are what NumPy prints, which is text. */
static int looks_like_json(arc_bytes head, bool *commented) {
    arc_cursor cursor = arc_cursor_on(head, NULL);
    *commented = skip_comments(&cursor);
    int depth = 0;
    while (arc_cursor_take(&cursor, '[')) {
        depth++;
    }
    int first = arc_cursor_peek(&cursor);
    if (first == '{' || first == ']') {
        return first == '{' || depth > 0;
    }
    if (first == '"' && depth > 0) {
        int after = arc_cursor_skip(&cursor) || cursor.at < cursor.end ? arc_cursor_peek(&cursor) : EOF;
        return after == EOF ? EOF : after == ',' || after == ']';
    }
    if (first != EOF && depth < 2) {
        return false;
    }
    while (cursor.at < cursor.end && !arc_is_blank(*cursor.at) && *cursor.at != ',' && *cursor.at != ']') {
        cursor.at++;
    }
    int after = arc_cursor_peek(&cursor);
    return after == EOF ? EOF : after == ',' || after == ']';
}

/* No JSON has a line that is nothing but a row of hex digits, so lines of JSON around one are a log's. */
static bool has_hex_row(arc_bytes head) {
    size_t digits = 0;
    bool only_digits = true;
    for (size_t n = 0; n < head.size && n < LOOK_BYTES; n++) {
        if (head.data[n] == '\n') {
            if (only_digits && digits == ARCREAD_SIDE) {
                return true;
            }
            digits = 0;
            only_digits = true;
        } else if (!arc_is_blank(head.data[n])) {
            digits++;
            only_digits &= isxdigit(head.data[n]) != 0;
        }
    }
    return false;
}

static arcread_code refuse_unread_kinds(const char *name, arc_bytes head, arcread_error *error) {
    for (size_t n = 0; n < ARC_COUNT(unread_kinds); n++) {
        size_t at = unread_kinds[n].at;
        bool plausible = !at || (head.size > at && head.data[at - 1] == '\0');
        if (plausible &&
            arc_bytes_begin_with((arc_bytes){head.data + at, head.size - at}, unread_kinds[n].mark)) {
            return arc_fail(error, ARCREAD_ERROR_FORMAT, "%s: it is %s", name, unread_kinds[n].cause);
        }
    }
    if (memchr(head.data, '\0', head.size < LOOK_BYTES ? head.size : LOOK_BYTES)) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT,
                        "%s: it is binary, and no kind of picture, recording or array that can be read",
                        name);
    }
    return ARCREAD_OK;
}

/* Whether a recording in JSON follows a title, a log's first lines, or the end of a line that was cut. */
static arcread_code has_json_further_on(arc_stream *stream, bool *has, arcread_error *error) {
    arc_json_content content = ARC_JSON_NO_SCREENS;
    size_t from = 0;
    for (int line = 1; line <= MOST_LINES_BEFORE_JSON && !content; line++) {
        arc_bytes window;
        size_t end;
        if (arc_stream_peek_line(stream, from, 0, &window, &end, NULL) != ARCREAD_OK || from >= window.size) {
            break;
        }
        arc_cursor cursor = {window.data + from, window.data + window.size, 0, NULL};
        bool at_margin = *cursor.at == '{' || arc_cursor_take(&cursor, '[');
        /* A long line may be a whole grid, whose writer waits for an answer. */
        bool may_wait = end - from >= LOOK_BYTES && end + 1 >= window.size && arc_stream_progress(stream) < 0;
        if (at_margin && arc_cursor_peek(&cursor) == '{') {
            ARC_TRY(arc_look_at_json(stream, (size_t)(cursor.at - window.data), &content, error));
        }
        if (may_wait) {
            break;
        }
        from = end + 1;
    }
    *has = content != ARC_JSON_NO_SCREENS;
    return ARCREAD_OK;
}

arcread_code arc_sniff_format(arc_stream *stream, const arc_format **format, arcread_error *error) {
    const char *name = arc_stream_name(stream);
    arc_bytes head;
    ARC_TRY(arc_stream_decode_text(stream, error));
    ARC_TRY(arc_stream_peek(stream, MARK_BYTES, &head, error));
    if (arc_bytes_begin_with(head, ARC_NPY_MARK) || arc_bytes_begin_with(head, "PK\x03\x04")) {
        *format = head.data[0] == 'P' ? &arc_npz_format : &arc_npy_format;
        return ARCREAD_OK;
    }
    bool commented;
    int json = looks_like_json(head, &commented);
    if (json == EOF) {
        ARC_TRY(arc_stream_peek(stream, LOOK_BYTES, &head, error));
        json = looks_like_json(head, &commented);
        json = json == EOF && commented ? false : json;
    }
    if (head.size < LOOK_BYTES &&
        arc_cursor_peek(&(arc_cursor){head.data, head.data + head.size, 0, NULL}) == EOF) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "%s: it is empty", name);
    }
    *format = &arc_json_format;
    if (json == true && !has_hex_row(head)) {
        return ARCREAD_OK;
    }
    ARC_TRY(refuse_unread_kinds(name, head, error));
    bool is_json = json == EOF;
    ARC_TRY(json ? ARCREAD_OK : has_json_further_on(stream, &is_json, error));
    *format = is_json ? &arc_json_format : &arc_text_format;
    return ARCREAD_OK;
}
