/* What the writers of the page's data share. run.js describes the keys that they write. */
#ifndef ARC_REPORT_REPLAY_WRITER_H
#define ARC_REPORT_REPLAY_WRITER_H

#include <jansson.h>

#include "core/buffer.h"

/* A run repeats itself, so the page holds each JSON value once, in a pool, and refers to it by number. */
typedef struct arc_page_writer {
    arcread_buffer *out;
    json_t *numbers;      /* by each pooled value's text */
    arcread_buffer pool;  /* the values, with commas between them; it remembers any failed allocation */
    arcread_buffer draft; /* a value on its way to the pool */
    arcread_buffer list;  /* a list of such values' numbers, on its way there too */
    arcread_buffer text;  /* words on their way into a value */
} arc_page_writer;

void arc_page_writer_release(arc_page_writer *writer);

/* Gives the number of the JSON value in `value`, and empties `value`. */
int arc_page_pool(arc_page_writer *writer, arcread_buffer *value);
/* Pools the draft, and adds its number to a list whose "[" has been written. */
void arc_page_add_draft(arc_page_writer *writer, arcread_buffer *list);

/* A member of an object whose "{" has been written. */
void arc_page_put_string(arcread_buffer *out, const char *key, const char *text);
/* The quoted patch that turns `count` colours into others. */
void arc_page_put_patch(arcread_buffer *out, const uint8_t *before, const uint8_t *after, int count);

#endif
