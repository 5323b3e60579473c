/* A small bitmap font for labels: lower-case letters, digits and a little punctuation. */
#ifndef ARC_REPORT_FONT_H
#define ARC_REPORT_FONT_H

#include <stdbool.h>

enum {
    ARC_GLYPH_HEIGHT = 9,
    ARC_GLYPH_ADVANCE = 6 /* five columns and a gap */
};

/* Whether a pixel of a character is ink. Capitals look like small letters, and what the font lacks like '?'.
 */
bool arc_glyph_has(char character, int y, int x);

#endif
