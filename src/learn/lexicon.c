#include "learn/lexicon.h"

#include "core/bytes.h"

enum {
    MOST_SYMBOLS = ARC_LEXICON_SLOTS / 2,
    MOST_BYTES = 8 << 20
};

/* A name has the width 0. */
typedef struct entry {
    uint32_t at, size;
    uint16_t slot, colors;
    arc_symbol kind;
    uint8_t height, width, color;
    bool solid;
} entry;

size_t arc_symbol_count(const arc_lexicon *lexicon) {
    return lexicon->entries.size / sizeof(entry);
}

static const entry *entry_of(const arc_lexicon *lexicon, arc_symbol symbol) {
    return (const entry *)(const void *)lexicon->entries.data + (symbol - 1);
}

void arc_lexicon_release(arc_lexicon *lexicon) {
    arc_buffer_release(&lexicon->entries);
    arc_buffer_release(&lexicon->bytes);
}

bool arc_lexicon_unshare(arc_lexicon *lexicon) {
    bool entries = arc_buffer_unshare(&lexicon->entries);
    return arc_buffer_unshare(&lexicon->bytes) && entries;
}

bool arc_lexicon_is_crowded(const arc_lexicon *lexicon) {
    return arc_symbol_count(lexicon) > MOST_SYMBOLS * 3 / 4 || lexicon->bytes.size > MOST_BYTES * 3 / 4;
}

void arc_keep_symbols(arc_lexicon *lexicon, size_t count) {
    while (arc_symbol_count(lexicon) > count) {
        const entry *last = entry_of(lexicon, (arc_symbol)arc_symbol_count(lexicon));
        lexicon->slots[last->slot] = 0;
        lexicon->bytes.size = last->at;
        lexicon->entries.size -= sizeof(entry);
    }
}

void arc_note_kind(arc_lexicon *lexicon, arc_symbol look, arc_symbol kind) {
    if (look) {
        ((entry *)(void *)lexicon->entries.data)[look - 1].kind = kind;
    }
}

arc_symbol arc_kind_of_look(const arc_lexicon *lexicon, arc_symbol look, arc_symbol otherwise) {
    arc_symbol kind = look ? entry_of(lexicon, look)->kind : 0;
    return kind ? kind : otherwise;
}

static entry describe(arc_bytes bytes, int width) {
    entry made = {.size = (uint32_t)bytes.size, .width = (uint8_t)width};
    if (!width) {
        return made;
    }
    size_t counts[ARC_SEE_THROUGH + 1] = {0};
    for (size_t n = 0; n < bytes.size; n++) {
        counts[bytes.data[n]]++;
    }
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        made.colors |= (uint16_t)((counts[color] > 0) << color);
        made.color = counts[color] > counts[made.color] ? (uint8_t)color : made.color;
    }
    made.height = (uint8_t)(bytes.size / (size_t)width);
    made.solid = counts[made.color] == bytes.size;
    return made;
}

static arc_symbol intern(arc_lexicon *lexicon, arc_bytes bytes, int width) {
    size_t slot = arc_mix(arc_bytes_hash(bytes), (uint64_t)width) % ARC_LEXICON_SLOTS;
    for (; lexicon->slots[slot]; slot = (slot + 1) % ARC_LEXICON_SLOTS) {
        const entry *known = entry_of(lexicon, lexicon->slots[slot]);
        if (known->size == bytes.size && known->width == width &&
            memcmp(lexicon->bytes.data + known->at, bytes.data, bytes.size) == 0) {
            return lexicon->slots[slot];
        }
    }
    if (arc_symbol_count(lexicon) >= MOST_SYMBOLS || lexicon->bytes.size > MOST_BYTES ||
        !arc_buffer_room(&lexicon->entries, sizeof(entry)) || !arc_buffer_room(&lexicon->bytes, bytes.size)) {
        return 0;
    }
    entry made = describe(bytes, width);
    made.at = (uint32_t)lexicon->bytes.size;
    made.slot = (uint16_t)slot;
    arc_put_bytes(&lexicon->bytes, bytes.data, bytes.size);
    arc_put_bytes(&lexicon->entries, &made, sizeof made);
    lexicon->slots[slot] = (arc_symbol)arc_symbol_count(lexicon);
    return lexicon->slots[slot];
}

arc_symbol arc_name_symbol(arc_lexicon *lexicon, const char *name) {
    return intern(lexicon, (arc_bytes){(const uint8_t *)name, strlen(name) + 1}, 0);
}

static bool fits_screen(int height, int width) {
    return height > 0 && width > 0 && height <= ARCREAD_SIDE && width <= ARCREAD_SIDE;
}

arc_symbol arc_figure_symbol(arc_lexicon *lexicon, const uint8_t *pixels, int height, int width) {
    return fits_screen(height, width) ? intern(lexicon, (arc_bytes){pixels, (size_t)(height * width)}, width)
                                      : 0;
}

arc_symbol arc_digits_symbol(arc_lexicon *lexicon, const char *digits, int height, int width) {
    uint8_t pixels[ARCREAD_SIDE * ARCREAD_SIDE];
    if (!fits_screen(height, width)) {
        return 0;
    }
    for (int n = 0; n < height * width; n++) {
        pixels[n] = arc_ink_of(digits[n]);
    }
    return arc_figure_symbol(lexicon, pixels, height, width);
}

arc_symbol arc_carry_symbol(arc_lexicon *to, const arc_lexicon *from, arc_symbol symbol) {
    if (!symbol) {
        return 0;
    }
    const entry *old = entry_of(from, symbol);
    return intern(to, (arc_bytes){(const uint8_t *)from->bytes.data + old->at, old->size}, old->width);
}

const char *arc_spelling_of(const arc_lexicon *lexicon, arc_symbol name) {
    return name ? lexicon->bytes.data + entry_of(lexicon, name)->at : "";
}

arc_figure arc_figure_of(const arc_lexicon *lexicon, arc_symbol look) {
    if (!look) {
        return (arc_figure){.pixels = (const uint8_t *)""};
    }
    const entry *e = entry_of(lexicon, look);
    const uint8_t *pixels = (const uint8_t *)lexicon->bytes.data + e->at;
    return (arc_figure){e->height, e->width, e->color, e->colors, e->solid, pixels};
}
