#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "cli.h"
#include "progress.h"

enum {
    LONGEST_TEXT = 8192
};

void cli_defuse(char *text) {
    for (; *text; text++) {
        if (*text == '\xc2' && ((unsigned char)text[1] & 0xe0) == 0x80) { /* U+0080 to U+009F */
            text[0] = text[1] = '?';
        } else if ((unsigned char)*text < ' ' || *text == '\x7f') {
            *text = '?';
        }
    }
}

int cli_complain(const char *format, ...) {
    char line[LONGEST_TEXT];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    cli_defuse(line);
    cli_progress_hide();
    (void)fprintf(stderr, "arcread: %s\n", line);
    return EXIT_ERROR;
}

arcread_code cli_fail(arcread_error *error, arcread_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->code = code;
    return code;
}

arcread_code cli_out_of_memory(arcread_error *error) {
    (void)cli_fail(error, ARCREAD_ERROR_MEMORY, "out of memory");
    return ARCREAD_ERROR_MEMORY;
}

arcread_code cli_printf(arcread_buffer *out, arcread_error *error, const char *format, ...) {
    char text[LONGEST_TEXT];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return arcread_buffer_append(out, text, strlen(text), error);
}
