/* Bytes from a file, memory or a stdio stream, unzipped if need be, seen through a sliding window. */
#ifndef ARC_INPUT_STREAM_H
#define ARC_INPUT_STREAM_H

#include <stdio.h>

#include "core/bytes.h"
#include "core/error.h"

typedef struct arc_stream arc_stream;

arcread_code arc_stream_open(const char *path, arc_stream **stream, arcread_error *error);
arcread_code arc_stream_open_memory(const void *bytes, size_t size, const char *name, arc_stream **stream,
                                    arcread_error *error);
arcread_code arc_stream_open_stdio(FILE *file, const char *name, arc_stream **stream, arcread_error *error);
void arc_stream_close(arc_stream *stream);

/* The bytes ahead: at least `wanted`, unless the input ends first; often more. Valid until the next peek.
 * Where the input is damaged before `wanted` bytes, it fails, and `window` still holds what came before. */
arcread_code arc_stream_peek(arc_stream *stream, size_t wanted, arc_bytes *window, arcread_error *error);
/* Passes over bytes that have been peeked at. */
void arc_stream_skip(arc_stream *stream, size_t count);
/* Says that the next step or picture takes up to `size` bytes; negative for any number. Peeking fails once
 * the limit on gaps has been passed over besides, so that a gzip bomb of blanks comes to an end. */
void arc_stream_expect(arc_stream *stream, int64_t size);

/* Peeks as far as the first newline at or after `from`, and gives its offset: the window's size if the input
 * ends first. A line past the limit is an error. `line` is for that message. */
arcread_code arc_stream_peek_line(arc_stream *stream, size_t from, size_t line, arc_bytes *window,
                                  size_t *end, arcread_error *error);
/* Whether a pipe has nothing but blanks to give for a moment, so that looking ahead would hold its writer up.
 * It counts as a peek. */
bool arc_stream_is_idle(arc_stream *stream);

const char *arc_stream_name(const arc_stream *stream);
/* The path of a regular file that is not zipped, which another program can read; otherwise NULL. */
const char *arc_stream_path(const arc_stream *stream);
/* From 0 to 1; negative where the size is not known. */
double arc_stream_progress(const arc_stream *stream);

#endif
