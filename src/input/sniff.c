#include "input/sniff.h"

#include <ctype.h>

#include "input/producer.h"
#include "json/cursor.h"

enum {
    MARK_BYTES = 48,
    LOOK_BYTES = 4096
};

static const struct {
    const char *mark, *cause;
} foreign[] = {
    {"PK\x03\x04", "a zip or .npz archive; unpack it first"},
    {"\x1f\x8b", "gzipped twice; unpack it first"},
    {"\xfd"
     "7zXZ",
     "compressed with xz; unpack it first"},
    {"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it first"},
    {"BZh", "compressed with bzip2; unpack it first"},
    {"%PDF-", "a PDF document; save the screen as a picture"},
    {"PAR1", "a Parquet table; export it as JSON Lines"},
    {"version https://git-lfs", "a Git LFS pointer; fetch the real file with git lfs pull"},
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
    arc_cursor cursor = {head.data, head.data + head.size, 0, NULL};
    *commented = skip_comments(&cursor);
    int depth = 0;
    while (arc_cursor_take(&cursor, '[')) {
        depth++;
    }
    int first = arc_cursor_peek(&cursor);
    if (first == '{' || first == ']') {
        return first == '{' || depth > 0;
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

static arcread_code refuse_foreign(const char *name, arc_bytes head, arcread_error *error) {
    for (size_t n = 0; n < ARC_COUNT(foreign); n++) {
        if (arc_bytes_begin_with(head, foreign[n].mark)) {
            return arc_fail(error, ARCREAD_ERROR_FORMAT, "%s: it is %s", name, foreign[n].cause);
        }
    }
    if (memchr(head.data, '\0', head.size < LOOK_BYTES ? head.size : LOOK_BYTES)) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT,
                        "%s: it is binary, and no kind of picture, recording or array that can be read",
                        name);
    }
    return ARCREAD_OK;
}

arcread_code arc_sniff_format(arc_stream *stream, const arc_format **format, arcread_error *error) {
    const char *name = arc_stream_name(stream);
    arc_bytes head;
    ARC_TRY(arc_stream_decode_text(stream, error));
    ARC_TRY(arc_stream_peek(stream, MARK_BYTES, &head, error));
    if (arc_bytes_begin_with(head, ARC_NPY_MARK)) {
        *format = &arc_npy_format;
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
    json = json == true && has_hex_row(head) ? false : json;
    *format = json ? &arc_json_format : &arc_text_format;
    return json == true ? ARCREAD_OK : refuse_foreign(name, head, error);
}
