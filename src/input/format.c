#include "input/format.h"

#include <stdlib.h>

arcread_code arc_read_part(const arc_format *format, arc_input part, arc_bytes bytes,
                           arcread_code (*take)(void *user, arc_step *step, arcread_error *error), void *user,
                           arcread_error *error) {
    part.is_part = true;
    ARC_TRY(arc_stream_open_memory(bytes.data, bytes.size, part.name, &part.stream, error));
    void *state = calloc(1, format->state_size);
    arcread_code code = state ? ARCREAD_OK : arc_out_of_memory(error);
    for (bool more = true; code == ARCREAD_OK && more;) {
        arc_step step = {0};
        arcread_error fault;
        code = format->next(state, &part, &step, &fault);
        if (code == ARCREAD_ERROR_FORMAT) {
            more = step.damage != NULL;
            (void)arc_step_damaged(&step, &fault);
        } else if (code != ARCREAD_OK) {
            code = code == ARCREAD_END ? code : arc_fail(error, code, "%s", fault.message);
            break;
        }
        code = take(user, &step, error);
    }
    if (state && format->release) {
        format->release(state);
    }
    free(state);
    arc_stream_close(part.stream);
    return code == ARCREAD_END ? ARCREAD_OK : code;
}
