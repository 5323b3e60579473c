#include "input/embedded_picture.h"

enum {
    LONGEST_MEDIA_TYPE = 64,
    DIGIT_BITS = 6,
    BYTE_BITS = 8,
    SHORTEST_FILE = 24 /* anything shorter is a placeholder, as in "base64,..." */
};

static const char address_mark[] = "data:image/", base64_mark[] = ";base64,";

static arc_bytes after(arc_bytes text, size_t count) {
    return (arc_bytes){text.data + count, text.size - count};
}

/* Python's str() of bytes leaves b' before them. */
static arc_bytes without_bytes_mark(arc_bytes text) {
    static const char mark[] = "b'";
    return after(text, arc_bytes_begin_with(text, mark) ? strlen(mark) : 0);
}

static bool begins_bare_picture(arc_bytes text) {
    static const char *const marks[] = {"iVBORw0K", "/9j/", "R0lGOD", "UklGR"};
    for (size_t n = 0; n < ARC_COUNT(marks); n++) {
        if (arc_bytes_begin_with(without_bytes_mark(text), marks[n])) {
            return true;
        }
    }
    return false;
}

bool arc_begins_embedded_picture(arc_bytes text) {
    return begins_bare_picture(text) || arc_bytes_begin_with(text, address_mark);
}

/* Of either alphabet, the standard or the one for URLs; -1 for anything else. */
static int digit_value(int c) {
    if (c >= 'A' && c <= 'Z') {
        return c - 'A';
    }
    if (c >= 'a' && c <= 'z') {
        return c - 'a' + 26;
    }
    if (c >= '0' && c <= '9') {
        return c - '0' + 52;
    }
    return c == '+' || c == '-' ? 62 : c == '/' || c == '_' ? 63 : -1;
}

/* Line breaks are passed over, since some encoders wrap at 76 characters. */
static void decode(arc_bytes *text, arcread_buffer *file) {
    unsigned bits = 0;
    int held = 0;
    file->size = 0;
    for (; text->size; *text = after(*text, 1)) {
        int value = digit_value(text->data[0]);
        if (value >= 0) {
            bits = bits << DIGIT_BITS | (unsigned)value;
            held += DIGIT_BITS;
        } else if (text->data[0] != '\n' && text->data[0] != '\r') {
            return;
        }
        if (held >= BYTE_BITS) {
            held -= BYTE_BITS;
            arc_put_char(file, (char)(bits >> held));
        }
    }
}

/* Moves to the base64 of the next data: address. */
static bool find_address(arc_bytes *text) {
    for (const uint8_t *at; (at = memchr(text->data, address_mark[0], text->size));) {
        *text = after(*text, (size_t)(at - text->data));
        bool is_address =
            arc_bytes_begin_with(*text, address_mark) && !arc_bytes_begin_with(*text, "data:image/svg");
        for (size_t n = 0; is_address && n < LONGEST_MEDIA_TYPE && n < text->size; n++) {
            if (arc_bytes_begin_with(after(*text, n), base64_mark)) {
                *text = after(*text, n + strlen(base64_mark));
                return true;
            }
        }
        *text = after(*text, 1);
    }
    return false;
}

bool arc_take_embedded_picture(arc_bytes *text, arcread_buffer *file) {
    while (begins_bare_picture(*text) || find_address(text)) {
        *text = without_bytes_mark(*text);
        decode(text, file);
        if (file->size >= SHORTEST_FILE) {
            return true;
        }
    }
    return false;
}
