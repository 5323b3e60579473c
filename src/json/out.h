/* Writing JSON by appending, which is many times faster than building a tree. */
#ifndef ARC_JSON_OUT_H
#define ARC_JSON_OUT_H

#include "core/buffer.h"

/* The length of the well-formed UTF-8 character of several bytes at `at`, in a string, or 0. */
size_t arc_multibyte_length(const unsigned char *at);

/* A quoted string. Bytes that are not UTF-8 become U+FFFD, and '<' is escaped, so it is safe in a <script>.
 */
void arc_json_string(arcread_buffer *out, const char *text);
/* [first,second] */
void arc_json_pair(arcread_buffer *out, int first, int second);
void arc_json_box(arcread_buffer *out, arcread_box box);
/* Sixteen hex digits, in quotes. */
void arc_json_hash(arcread_buffer *out, uint64_t hash);
/* {"id":6,"x":48,"y":21} */
void arc_json_action(arcread_buffer *out, arcread_action action);
/* [[row,col],...] for each set bit, in order; bit `col` of rows[row]. At most 64 rows. */
void arc_json_bits(arcread_buffer *out, const uint64_t *rows, int row_count);

static inline void arc_json_bool(arcread_buffer *out, bool value) {
    if (value) {
        arc_put(out, "true");
    } else {
        arc_put(out, "false");
    }
}

/* Call before each item of a list or an object: it writes the comma, unless the item is the first. */
static inline void arc_json_item(arcread_buffer *out) {
    if (out->size && out->data[out->size - 1] != '[' && out->data[out->size - 1] != '{') {
        arc_put_char(out, ',');
    }
}

#endif
