/* Small numbers that stand for the names and pictures of which rules speak. */
#ifndef ARC_LEARN_LEXICON_H
#define ARC_LEARN_LEXICON_H

#include "core/buffer.h"

/* 0 is no name, and a picture without pixels. */
typedef uint16_t arc_symbol;

enum {
    ARC_SEE_THROUGH = ARCREAD_COLORS, /* a picture's pixel where it is clear */
    ARC_LEXICON_SLOTS = 1 << 15
};

typedef struct arc_figure {
    int height, width;
    int color;       /* the commonest */
    unsigned colors; /* a bit for each that it has */
    bool solid;      /* a rectangle of one colour */
    const uint8_t *pixels;
} arc_figure;

/* All zero is empty. When it is full, or memory runs out, anything new gets the symbol 0. */
typedef struct arc_lexicon {
    arcread_buffer entries, bytes;
    arc_symbol slots[ARC_LEXICON_SLOTS];
} arc_lexicon;

void arc_lexicon_release(arc_lexicon *lexicon);
bool arc_lexicon_unshare(arc_lexicon *lexicon);
bool arc_lexicon_is_crowded(const arc_lexicon *lexicon);
size_t arc_symbol_count(const arc_lexicon *lexicon);
/* Forgets all but the first `count`. */
void arc_keep_symbols(arc_lexicon *lexicon, size_t count);

static inline bool arc_lexicon_has_failed(const arc_lexicon *lexicon) {
    return lexicon->entries.failed || lexicon->bytes.failed;
}

arc_symbol arc_name_symbol(arc_lexicon *lexicon, const char *name);
/* A picture of colours and ARC_SEE_THROUGH, at most a screen in size. */
arc_symbol arc_figure_symbol(arc_lexicon *lexicon, const uint8_t *pixels, int height, int width);
/* The same from hex digits and '.'. */
arc_symbol arc_digits_symbol(arc_lexicon *lexicon, const char *digits, int height, int width);
/* The symbol in `to` for what `symbol` stands for in `from`. */
arc_symbol arc_carry_symbol(arc_lexicon *to, const arc_lexicon *from, arc_symbol symbol);

/* A piece that takes a picture takes the kind that last had it. */
void arc_note_kind(arc_lexicon *lexicon, arc_symbol look, arc_symbol kind);
arc_symbol arc_kind_of_look(const arc_lexicon *lexicon, arc_symbol look, arc_symbol otherwise);

/* What these point to lasts until the next new symbol is made. */
const char *arc_spelling_of(const arc_lexicon *lexicon, arc_symbol name);
arc_figure arc_figure_of(const arc_lexicon *lexicon, arc_symbol look);

static inline uint8_t arc_ink_of(char digit) {
    return (uint8_t)(digit == '.' ? ARC_SEE_THROUGH : digit <= '9' ? digit - '0' : digit - 'a' + 10);
}

static inline char arc_digit_of(int color) {
    return "0123456789abcdef."[color];
}

/* Folds a value into a hash. */
static inline uint64_t arc_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value ^ (value >> 29)) * 0x9e3779b97f4a7c15 + 1;
    return hash ^ (hash >> 32);
}

#endif
