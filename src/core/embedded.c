#include "core/embedded.h"

#include <string.h>

const char *arc_embedded_text(const char *path) {
    const arc_embedded *file = arc_embedded_files;
    while (file->path && strcmp(file->path, path) != 0) {
        file++;
    }
    return file->text;
}
