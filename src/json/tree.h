/* JSON text as a Jansson tree. */
#ifndef ARC_JSON_TREE_H
#define ARC_JSON_TREE_H

#include <jansson.h>

#include "core/error.h"

/* The whole text must be one value. NaN and Infinity become null. An error names no file or line. */
arcread_code arc_json_load(const void *text, size_t size, json_t **tree, arcread_error *error);

#endif
