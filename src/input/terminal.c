#include "input/terminal.h"

#include <string.h>

#include "json/cursor.h"

enum {
    ESCAPE = 0x1b,
    MOST_PARAMETERS = 16,
    SET_FOREGROUND = 38,
    SET_BACKGROUND = 48,
    TRUE_COLOR = 2,
    COLOR_PARAMETERS = 5, /* 38;2;R;G;B */
    BLOCK_BYTES = 3,
    MOST_BLOCKS = 2 * ARCREAD_SIDE,
    FARTHEST = 38 * 38 /* squared: just under half the way between the two closest colours */
};

static const struct {
    const char *character;
    bool inked[2]; /* its upper and lower halves */
} blocks[] = {
    {"\xe2\x96\x88", {true, true}},
    {"\xe2\x96\x80", {true, false}},
    {"\xe2\x96\x84", {false, true}},
};

/* The toolkit draws in these, which are palettes/standard.txt. */
static const int32_t toolkit_colors[ARCREAD_COLORS] = {
    0xFFFFFF, 0xCCCCCC, 0x999999, 0x666666, 0x333333, 0x000000, 0xE53AA3, 0xFF7BCC,
    0xF93C31, 0x1E93FF, 0x88D8F1, 0xFFDC00, 0xFF851B, 0x921231, 0x4FCC30, 0xA356D6};

/* The colours of a line's blocks, upper and lower. */
typedef struct drawn {
    int32_t rgb[2][MOST_BLOCKS];
    size_t count;
    bool halves;
} drawn;

static void set_colors(arc_terminal *terminal, const int *parameters, size_t count) {
    for (size_t n = 0; n + COLOR_PARAMETERS <= count; n++) {
        const int *set = parameters + n;
        if ((set[0] == SET_FOREGROUND || set[0] == SET_BACKGROUND) && set[1] == TRUE_COLOR) {
            *(set[0] == SET_FOREGROUND ? &terminal->foreground : &terminal->background) =
                set[2] << 16 | set[3] << 8 | set[4];
            n += COLOR_PARAMETERS - 1;
        }
    }
}

/* Obeys the sequence whose parameters begin at `at`, and gives the offset of its last byte. */
static size_t obey(arc_terminal *terminal, arc_bytes line, size_t at) {
    int parameters[MOST_PARAMETERS] = {0};
    size_t count = 1;
    for (; at < line.size && line.data[at] >= '0' && line.data[at] <= '?'; at++) {
        if (arc_is_digit(line.data[at])) {
            parameters[count - 1] = (parameters[count - 1] * 10 + line.data[at] - '0') & UINT8_MAX;
        } else if (count < MOST_PARAMETERS) {
            count++;
        }
    }
    if (at < line.size && line.data[at] == 'm') {
        set_colors(terminal, parameters, count);
    }
    return at;
}

static void draw_block(const arc_terminal *terminal, const uint8_t *at, drawn *line) {
    for (size_t n = 0; n < ARC_COUNT(blocks); n++) {
        if (memcmp(at, blocks[n].character, BLOCK_BYTES) == 0) {
            for (int half = 0; half < 2; half++) {
                line->rgb[half][line->count % MOST_BLOCKS] =
                    blocks[n].inked[half] ? terminal->foreground : terminal->background;
            }
            line->halves |= blocks[n].inked[0] != blocks[n].inked[1];
            line->count++;
        }
    }
}

static int nearest_color(int32_t rgb) {
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        int distance = 0;
        for (int shift = 0; shift <= 16; shift += 8) {
            int difference = (rgb >> shift & UINT8_MAX) - (toolkit_colors[color] >> shift & UINT8_MAX);
            distance += difference * difference;
        }
        if (distance <= FARTHEST) {
            return color;
        }
    }
    return -1;
}

static arcread_code make_row(const int32_t *rgb, size_t stride, arc_text_row *row, arcread_error *error) {
    *row = (arc_text_row){.alphabets = ARC_HEX_ALPHABET, .label = -1};
    for (size_t x = 0; x < ARCREAD_SIDE; x++) {
        int color = nearest_color(rgb[x * stride]);
        if (color < 0) {
            return arc_fail(error, ARCREAD_ERROR_FORMAT,
                            "the terminal colour %06X is not in the standard palette",
                            (unsigned)rgb[x * stride]);
        }
        row->cells[x] = arc_hex_digit(color);
    }
    return ARCREAD_OK;
}

arcread_code arc_terminal_rows(arc_terminal *terminal, arc_bytes line, arc_text_row rows[2], size_t *count,
                               arcread_error *error) {
    *count = 0;
    if (!memchr(line.data, ESCAPE, line.size)) {
        return ARCREAD_OK;
    }
    drawn found = {0};
    for (size_t at = 0; at + BLOCK_BYTES <= line.size; at++) {
        if (line.data[at] == ESCAPE && line.data[at + 1] == '[') {
            at = obey(terminal, line, at + 2);
        } else {
            draw_block(terminal, line.data + at, &found);
        }
    }
    if (found.halves && found.count == ARCREAD_SIDE / 2) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT,
                        "the screen was drawn 32 blocks wide, which loses cells");
    }
    if (found.count != ARCREAD_SIDE && found.count != MOST_BLOCKS) {
        return ARCREAD_OK;
    }
    for (; *count < (found.halves ? 2 : 1); ++*count) {
        ARC_TRY(make_row(found.rgb[*count], found.count / ARCREAD_SIDE, &rows[*count], error));
    }
    return ARCREAD_OK;
}
