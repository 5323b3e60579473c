/* Warning of the keys of a state that mean nothing, since a misspelt one loses its objects. */
#ifndef ARC_ENGINE_UNKNOWN_KEYS_H
#define ARC_ENGINE_UNKNOWN_KEYS_H

#include <jansson.h>

#include "core/error.h"

/* The keys that have been named, so that a file is not warned of on every line. All zero is none. */
typedef struct arc_named_keys {
    char list[ARCREAD_MESSAGE_SIZE / 2];
} arc_named_keys;

/* `json` is a bare state, or a reading. `file` is NULL for text that comes from none. */
void arc_warn_of_unknown_keys(const json_t *json, const char *file, size_t line, arc_named_keys *named,
                              const arc_warner *warner);

#endif
