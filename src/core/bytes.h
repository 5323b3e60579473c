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

/* Free space, and how much of it has been filled. */
typedef struct arc_room {
    uint8_t *data;
    size_t size, filled;
} arc_room;

static inline bool arc_bytes_begin_with(arc_bytes bytes, const char *mark) {
    size_t size = strlen(mark);
    return bytes.size >= size && (!size || memcmp(bytes.data, mark, size) == 0);
}

static inline bool arc_bytes_equal(arc_bytes bytes, const char *text) {
    return bytes.size == strlen(text) && arc_bytes_begin_with(bytes, text);
}

static inline size_t arc_count_newlines(arc_bytes bytes) {
    size_t count = 0;
    const uint8_t *end = bytes.data + bytes.size;
    for (const uint8_t *at = bytes.data; at < end && (at = memchr(at, '\n', (size_t)(end - at))); at++) {
        count++;
    }
    return count;
}

/* For telling contents apart within one process; not stable between machines. */
static inline uint64_t arc_bytes_hash(arc_bytes bytes) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    uint64_t hash = bytes.size;
    for (size_t at = 0; at < bytes.size; at += sizeof hash) {
        uint64_t word = 0;
        if (bytes.size - at >= sizeof word) {
            memcpy(&word, bytes.data + at, sizeof word);
        } else {
            memcpy(&word, bytes.data + at, bytes.size - at);
        }
        hash = (hash ^ word) * golden_ratio;
        hash ^= hash >> 32;
    }
    return hash;
}

#endif
