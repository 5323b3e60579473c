/* Palette files. One that is accepted is written out and read back the same. */
#include "fuzz.h"
#include "screen/palette_text.h"

void fuzz_palette(arc_bytes input) {
    static const char name[] = "input.txt";
    arcread_error error = {0};
    arcread_palette first;
    arcread_code code = arc_palette_parse((const char *)input.data, input.size, name, &first, &error);
    fuzz_require_message(code, &error, name);
    if (code != ARCREAD_OK) {
        return;
    }
    arcread_palette second;
    arcread_buffer text = {0};
    require_ok(arcread_palette_to_text(&first, &text, &error));
    require_ok(arc_palette_parse(text.data, text.size, name, &second, &error));
    require(memcmp(first.rgb, second.rgb, sizeof first.rgb) == 0);
    arc_buffer_release(&text);
}
