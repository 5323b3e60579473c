/* Making error values and warnings. */
#ifndef ARC_CORE_ERROR_H
#define ARC_CORE_ERROR_H

#include <arcread/base.h>

#define ARC_PRINTF(format_at) __attribute__((format(printf, (format_at), (format_at) + 1)))
#define ARC_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Returns from the caller with any code but ARCREAD_OK. */
#define ARC_TRY(call)                                                                                        \
    do {                                                                                                     \
        arcread_code tried_ = (call);                                                                        \
        if (tried_ != ARCREAD_OK) {                                                                          \
            return tried_;                                                                                   \
        }                                                                                                    \
    } while (0)

/* Fills `error`, if there is one, and gives `code`. A macro, so that analysers see which code comes back.
 * Messages read "FILE: PLACE: cause", in lower case, with no full stop. */
#define arc_fail(error, code, ...) (arc_set_error((error), (code), __VA_ARGS__), (code))
#define arc_out_of_memory(error) arc_fail((error), ARCREAD_ERROR_MEMORY, "out of memory")
/* "NAME: " and the text of errno. */
#define arc_fail_errno(error, name) (arc_set_errno((error), (name)), ARCREAD_ERROR_IO)

void arc_set_error(arcread_error *error, arcread_code code, const char *format, ...) ARC_PRINTF(3);
void arc_set_errno(arcread_error *error, const char *name);
/* Puts the place, and ": ", before a message from a stage that did not know it. */
void arc_locate_error(arcread_error *error, const char *format, ...) ARC_PRINTF(2);

/* Where warnings go; all zero drops them. */
typedef struct arc_warner {
    void (*warn)(void *user, const char *message);
    void *user;
} arc_warner;

void arc_warn(const arc_warner *warner, const char *format, ...) ARC_PRINTF(2);

#endif
