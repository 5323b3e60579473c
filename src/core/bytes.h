/* A view of bytes that belong to someone else. */
#ifndef ARC_CORE_BYTES_H
#define ARC_CORE_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct arc_bytes {
    const uint8_t *data;
    size_t size;
} arc_bytes;

static inline bool arc_bytes_begin_with(arc_bytes bytes, const char *mark) {
    size_t size = strlen(mark);
    return bytes.size >= size && (!size || memcmp(bytes.data, mark, size) == 0);
}

static inline bool arc_bytes_equal(arc_bytes bytes, const char *text) {
    return bytes.size == strlen(text) && arc_bytes_begin_with(bytes, text);
}

#endif
