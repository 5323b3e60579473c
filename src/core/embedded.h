/* Files that the build compiles in: palettes, sheets, and the HTML, CSS, JavaScript and Lean under src/. */
#ifndef ARC_CORE_EMBEDDED_H
#define ARC_CORE_EMBEDDED_H

#include <stddef.h>

typedef struct arc_embedded {
    const char *path; /* from the top of the project */
    const char *text; /* with a NUL after it */
    size_t size;
} arc_embedded;

/* Sorted by path, and ended by an entry whose path is NULL. */
extern const arc_embedded arc_embedded_files[];

/* The text of one file, or NULL. */
const char *arc_embedded_text(const char *path);

#endif
