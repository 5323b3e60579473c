/* Reading a user's verdict lines, as `check --json` prints them or jq makes them. */
#ifndef ARC_REPORT_REPLAY_VERDICT_LINES_H
#define ARC_REPORT_REPLAY_VERDICT_LINES_H

#include "input/stream.h"
#include "report/replay/places.h"

/* All zero is empty. */
typedef struct arc_verdict_lines {
    arc_places
        places; /* for each line, the step that it names; `value` is its list of verdicts in the pool */
    json_t *sentences; /* by rule */
} arc_verdict_lines;

/* Reads the stream to its end, and pools the verdicts. */
arcread_code arc_read_verdict_lines(arc_stream *stream, arc_page_writer *writer, arc_verdict_lines *lines,
                                    arcread_error *error);
/* A list of pairs: a rule and its sentence. */
void arc_put_verdict_sentences(const arc_verdict_lines *lines, arcread_buffer *out);
void arc_verdict_lines_release(arc_verdict_lines *lines);

#endif
