/* Grids are too large for a fuzzer to stumble on, so inputs are written in a shorthand:
 *
 *     01 N ... 02    what lies between, N times; these nest
 *     03 B           the byte B itself
 */
#include <stdlib.h>

#include "fuzz.h"

enum {
    REPEAT = 1,
    END_REPEAT,
    LITERAL,
    MOST_NESTING = 4,
    MOST_BYTES = 96 << 10
};

static void repeat_from(arcread_buffer *out, size_t start, int times) {
    size_t size = out->size - start;
    for (; times > 1 && out->size + size <= MOST_BYTES; times--) {
        char *room = arc_buffer_room(out, size);
        require(room);
        memcpy(room, out->data + start, size);
        out->size += size;
    }
}

arc_bytes fuzz_expand(arc_bytes input) {
    struct {
        size_t start;
        int times;
    } open[MOST_NESTING];
    size_t depth = 0;
    arcread_buffer out = {0};
    while (input.size) {
        int byte = fuzz_take(&input, 256);
        if (byte == REPEAT && depth < MOST_NESTING) {
            open[depth].start = out.size;
            open[depth++].times = fuzz_take(&input, 256);
        } else if (byte == END_REPEAT && depth) {
            depth--;
            repeat_from(&out, open[depth].start, open[depth].times);
        } else {
            arc_put_char(&out, (char)(byte == LITERAL ? fuzz_take(&input, 256) : byte));
        }
    }
    uint8_t *exact = malloc(out.size + !out.size);
    require(exact);
    memcpy(exact, arcread_buffer_data(&out), out.size);
    const arc_bytes expanded = {exact, out.size};
    arc_buffer_release(&out);
    return expanded;
}
