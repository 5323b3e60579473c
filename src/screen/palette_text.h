/* The parts of reading a palette file that others use. */
#ifndef ARC_SCREEN_PALETTE_TEXT_H
#define ARC_SCREEN_PALETTE_TEXT_H

#include <arcread/palette.h>

/* The palette is named after `path`, which messages name too. */
arcread_code arc_palette_parse(const char *bytes, size_t size, const char *path, arcread_palette *palette,
                               arcread_error *error);
/* Refuses a palette that has no colours, or the same one twice. */
arcread_code arc_palette_check(const arcread_palette *palette, const char *place, arcread_error *error);

#endif
