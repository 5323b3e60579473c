/* A sheet's text, line by line. */
#include "sheet/head.h"

enum {
    MOST_SIDE_BY_SIDE = 32,
    MOST_SIZES = 32,
    LARGEST_SCALE = ARC_LARGEST_CELL,
    MOST_PIXELS = 4 << 20 /* of all pictures, in all their colours and scales: it bounds the time to load */
};

typedef struct picture {
    int line; /* of its first row */
    arc_pattern pattern;
    arc_pattern_row rows[ARCREAD_SIDE];
} picture;

typedef struct parser {
    arc_sheet_words words;
    arc_sheet *sheet;
    int entry;
    int usual_gap;  /* empty lines before the first row of the pictures that are being read */
    int entry_line; /* where the entry that is being read began; 0 outside one */
    bool is_tile, entry_has_picture;
    arc_sheet_variants variants;
    int variants_line;                /* of the last "colors" or "scales" above the pictures; otherwise 0 */
    arc_color_set recolored, painted; /* the colours that "colors" names, and those that the pictures have */
    int size_count;
    arcread_box sizes[MOST_SIZES]; /* only their heights and widths */
    int64_t pixels;
    int picture_count; /* side by side, and not yet complete */
    picture pictures[MOST_SIDE_BY_SIDE];
} parser;

/* Dots all along a picture's edge are no part of it. */
static void trim(picture *p) {
    arc_sprite sprite;
    arc_pattern_place(&p->pattern, 0, 0, &sprite);
    arc_pattern_cut_out(&p->pattern, &sprite.shape, &sprite.colors);
}

static int64_t count_pixels(const arc_pattern *pattern, const arc_sheet_variants *variants) {
    int64_t pixels = 0;
    for (unsigned scales = variants->scales; scales; scales &= scales - 1) {
        pixels += (int64_t)arc_first_bit(scales) * arc_first_bit(scales) * pattern->height * pattern->width;
    }
    return pixels * variants->coloring_count;
}

static bool is_full_square(arc_pattern *pattern) {
    arc_pattern_prepare(pattern);
    return pattern->height == pattern->width && pattern->size == pattern->height * pattern->width;
}

static arcread_code add_picture(parser *p, picture *done) {
    arc_sheet_words at = p->words;
    at.line = done->line;
    if (arc_last_bit(p->variants.scales) * arc_most(done->pattern.height, done->pattern.width) >
        ARCREAD_SIDE) {
        return arc_sheet_fail(&at, ARCREAD_ERROR_FORMAT,
                              "at its largest scale, this picture is larger than the screen");
    }
    if (p->is_tile && !is_full_square(&done->pattern)) {
        return arc_sheet_fail(&at, ARCREAD_ERROR_FORMAT, "a tile's picture must be square, and have no dots");
    }
    p->pixels += count_pixels(&done->pattern, &p->variants);
    if (p->pixels > MOST_PIXELS) {
        return arc_sheet_fail(
            &at, ARCREAD_ERROR_LIMIT,
            "the pictures, in all their colours and scales, are past the limit of %d pixels", MOST_PIXELS);
    }
    if (!arc_add_sheet_picture(p->sheet, p->entry, &done->pattern, &p->variants)) {
        return arc_sheet_fail(
            &at, ARCREAD_ERROR_LIMIT,
            "the pictures, in all their turns, colours and scales, are more than the limit of %d",
            ARC_MAX_SHEET_LOOKS);
    }
    p->entry_has_picture = true;
    return ARCREAD_OK;
}

static arcread_code add_sizes(parser *p, picture *written) {
    arc_sheet_words at = p->words;
    at.line = written->line;
    trim(written);
    if (!written->pattern.height) {
        return arc_sheet_fail(&at, ARCREAD_ERROR_FORMAT, "this picture has nothing but dots");
    }
    for (int n = 0; n < p->size_count; n++) {
        picture longer = {.line = written->line};
        longer.pattern.rows = longer.rows;
        if (!arc_pattern_stretch(&longer.pattern, &written->pattern, p->sizes[n].height, p->sizes[n].width)) {
            return arc_sheet_fail(
                &at, ARCREAD_ERROR_FORMAT,
                "this picture cannot grow evenly to %dx%d; it grows where a row or a column is doubled",
                p->sizes[n].height, p->sizes[n].width);
        }
        ARC_TRY(add_picture(p, &longer));
    }
    return p->size_count ? ARCREAD_OK : add_picture(p, written);
}

/* Several pictures side by side, all one pixel wide and equally tall, are likelier one with spaces in it. */
static bool is_spaced_out(const parser *p) {
    bool spaced = p->picture_count > 1;
    for (int n = 0; n < p->picture_count; n++) {
        spaced &= p->pictures[n].pattern.width == 1 &&
                  p->pictures[n].pattern.height == p->pictures[0].pattern.height;
    }
    return spaced;
}

static arcread_code end_pictures(parser *p) {
    arc_sheet_words at = p->words;
    at.line = p->variants_line;
    if (at.line && !p->picture_count) {
        return arc_sheet_fail(&at, ARCREAD_ERROR_FORMAT, "no picture follows this line");
    }
    if (p->recolored && !(p->recolored & p->painted)) {
        return arc_sheet_fail(
            &at, ARCREAD_ERROR_FORMAT,
            "the pictures below have none of the colours in the first word after \"colors\"");
    }
    if (is_spaced_out(p)) {
        at.line = p->pictures[0].line;
        return arc_sheet_fail(&at, ARCREAD_ERROR_FORMAT,
                              "a row's digits go without spaces or commas; pictures one pixel wide go below "
                              "each other, with \"or\" between them");
    }
    for (int n = 0; n < p->picture_count; n++) {
        ARC_TRY(add_sizes(p, &p->pictures[n]));
    }
    p->picture_count = p->variants_line = p->size_count = 0;
    p->recolored = p->painted = 0;
    return ARCREAD_OK;
}

static arcread_code end_entry(parser *p) {
    ARC_TRY(end_pictures(p));
    arc_sheet_words at = p->words;
    at.line = p->entry_line;
    p->entry_line = 0;
    if (at.line && !p->entry_has_picture) {
        return arc_sheet_fail(&at, ARCREAD_ERROR_FORMAT, "this %s has no picture",
                              p->is_tile ? "tile" : "piece");
    }
    return ARCREAD_OK;
}

static arcread_code read_entry(parser *p, arc_bytes keyword) {
    arc_sheet_entry entry = {.tile = arc_word_is(keyword, "tile")};
    ARC_TRY(arc_read_entry_line(&p->words, keyword, &entry));
    p->entry = arc_add_sheet_entry(p->sheet, &entry);
    if (p->entry == ARC_UNNAMED) {
        return arc_sheet_fail(&p->words, ARCREAD_ERROR_LIMIT, "a sheet has a limit of %d pieces and tiles",
                              ARC_MAX_SHEET_ENTRIES);
    }
    p->entry_line = p->words.line;
    p->is_tile = entry.tile;
    p->entry_has_picture = false;
    arc_reset_variants(&p->variants);
    return ARCREAD_OK;
}

static arcread_code read_digits(parser *p, arc_bytes word, size_t count, arc_color_set *colors) {
    *colors = 0;
    for (size_t n = 0; n < word.size || n < count; n++) {
        if (word.size != count || arc_color_of_digit(word.data[n]) < 0) {
            return arc_sheet_fail(&p->words, ARCREAD_ERROR_FORMAT,
                                  "each word after \"colors\" must have %zu hex digits, and \"%.*s\" has not",
                                  count, ARC_QUOTE(word));
        }
        *colors |= 1U << (arc_color_of_digit(word.data[n]) & 0xf);
    }
    return ARCREAD_OK;
}

/* The first word has some of the pictures' colours, and each further word what those may be instead. */
static arcread_code read_colorings(parser *p) {
    arc_bytes own;
    arc_color_set colors = 0;
    arc_sheet_variants *variants = &p->variants;
    if (!arc_next_sheet_word(&p->words, &own) || arc_sheet_line_is_over(&p->words)) {
        return arc_sheet_fail(
            &p->words, ARCREAD_ERROR_FORMAT,
            "after \"colors\" come the picture's colours, and then what they may be instead");
    }
    ARC_TRY(read_digits(p, own, own.size, &colors));
    if ((size_t)arc_bit_count(colors) != own.size) {
        return arc_sheet_fail(&p->words, ARCREAD_ERROR_FORMAT, "\"%.*s\" names a colour twice",
                              ARC_QUOTE(own));
    }
    p->recolored |= colors;
    for (arc_bytes word; arc_next_sheet_word(&p->words, &word);) {
        if (variants->coloring_count == ARC_MAX_COLORINGS) {
            return arc_sheet_fail(&p->words, ARCREAD_ERROR_LIMIT,
                                  "a picture has a limit of %d further colourings", ARC_MAX_COLORINGS - 1);
        }
        ARC_TRY(read_digits(p, word, own.size, &colors));
        arc_coloring *coloring = &variants->colorings[variants->coloring_count++];
        *coloring = variants->colorings[0];
        for (size_t n = 0; n < word.size; n++) {
            coloring->of[arc_color_of_digit(own.data[n]) & 0xf] = (uint8_t)arc_color_of_digit(word.data[n]);
        }
    }
    return ARCREAD_OK;
}

static arcread_code read_scales(parser *p) {
    p->variants.scales = 0;
    do {
        int scale = 0;
        ARC_TRY(arc_take_sheet_number(&p->words, "a scale", 1, LARGEST_SCALE, &scale));
        p->variants.scales |= 1U << scale;
    } while (!arc_sheet_line_is_over(&p->words));
    return ARCREAD_OK;
}

static arcread_code read_sizes(parser *p) {
    do {
        if (p->size_count == MOST_SIZES) {
            return arc_sheet_fail(&p->words, ARCREAD_ERROR_LIMIT, "a picture has a limit of %d sizes",
                                  MOST_SIZES);
        }
        ARC_TRY(arc_take_sheet_size(&p->words, &p->sizes[p->size_count++]));
    } while (!arc_sheet_line_is_over(&p->words));
    return ARCREAD_OK;
}

static arcread_code check_row(parser *p, arc_bytes word) {
    for (size_t x = 0; x < word.size; x++) {
        if (arc_color_of_digit(word.data[x]) < 0 && word.data[x] != '.') {
            return arc_sheet_fail(&p->words, ARCREAD_ERROR_FORMAT,
                                  "\"%.*s\" is neither a keyword nor a row of hex digits and dots",
                                  ARC_QUOTE(word));
        }
    }
    return ARCREAD_OK;
}

static arcread_code add_row(parser *p, picture *to, arc_bytes word) {
    arc_pattern *pattern = &to->pattern;
    ARC_TRY(check_row(p, word));
    if (word.size > ARCREAD_SIDE || pattern->height == ARCREAD_SIDE) {
        return arc_sheet_fail(&p->words, ARCREAD_ERROR_FORMAT, "a picture may be at most %d pixels each way",
                              ARCREAD_SIDE);
    }
    arc_pattern_row *row = &to->rows[pattern->height];
    *row = (arc_pattern_row){0};
    for (size_t x = 0; x < word.size; x++) {
        int color = arc_color_of_digit(word.data[x]);
        arc_pattern_row_paint(row, (uint64_t)(color >= 0) << x, color & 0xf);
        p->painted |= (unsigned)(color >= 0) << (color & 0xf);
    }
    if (pattern->height++ && word.size != (size_t)pattern->width) {
        return arc_sheet_fail(
            &p->words, ARCREAD_ERROR_FORMAT,
            "this row has %zu pixels, and the one above it %d; a line \"or\" begins another picture",
            word.size, pattern->width);
    }
    pattern->width = (int)word.size;
    return ARCREAD_OK;
}

/* Pictures stand side by side, the tallest first, so a row with fewer words has left the last ones behind. */
static arcread_code read_rows(parser *p, arc_bytes word) {
    bool first = !p->picture_count;
    p->usual_gap = first ? p->words.gap : p->usual_gap;
    if (p->words.gap > p->usual_gap) {
        ARC_TRY(check_row(p, word));
        return arc_sheet_fail(
            &p->words, ARCREAD_ERROR_FORMAT,
            "an empty line parts this row from the picture above; put a line \"piece NAME\" or "
            "\"or\" there, or take the empty line out");
    }
    int n = 0;
    do {
        if (n == (first ? MOST_SIDE_BY_SIDE : p->picture_count) ||
            (!first && n && p->pictures[n].pattern.height + 1 != p->pictures[0].pattern.height)) {
            return arc_sheet_fail(&p->words, ARCREAD_ERROR_FORMAT,
                                  "there are more pictures side by side than in the row above, or than %d",
                                  MOST_SIDE_BY_SIDE);
        }
        if (first) {
            p->pictures[n].line = p->words.line;
            p->pictures[n].pattern = (arc_pattern){.rows = p->pictures[n].rows};
            p->picture_count++;
        }
        ARC_TRY(add_row(p, &p->pictures[n++], word));
    } while (arc_next_sheet_word(&p->words, &word));
    return ARCREAD_OK;
}

static arcread_code read_line(parser *p, arc_bytes first) {
    arc_head_reader read_head = arc_find_head_reader(first);
    if (read_head || arc_word_is(first, "piece") || arc_word_is(first, "tile")) {
        ARC_TRY(end_entry(p));
        return read_head ? read_head(&p->words, first, &p->sheet->head) : read_entry(p, first);
    }
    if (!p->entry_line) {
        return arc_sheet_fail(&p->words, ARCREAD_ERROR_FORMAT,
                              "a line here begins with game, actions, background, cell, origin, band, "
                              "counter, scenery, tile, piece or rule, not \"%.*s\"",
                              ARC_QUOTE(first));
    }
    bool varies = arc_is_colors_keyword(first) || arc_word_is(first, "scales") || arc_word_is(first, "sizes");
    if (varies && p->picture_count) {
        return arc_sheet_fail(&p->words, ARCREAD_ERROR_FORMAT,
                              "\"%.*s\" goes above the pictures that it is for", ARC_QUOTE(first));
    }
    if (varies) {
        p->variants_line = p->words.line;
        return arc_is_colors_keyword(first)  ? read_colorings(p)
               : arc_word_is(first, "sizes") ? read_sizes(p)
                                             : read_scales(p);
    }
    if (!arc_word_is(first, "or")) {
        return read_rows(p, first);
    }
    ARC_TRY(end_pictures(p));
    arc_reset_variants(&p->variants);
    return ARCREAD_OK;
}

static arc_sheet_words words_of(const char *text, size_t size, const char *file, arcread_error *error) {
    return (arc_sheet_words){.file = file, .error = error, .rest_of_text = {(const uint8_t *)text, size}};
}

arcread_code arc_parse_sheet_head(arc_sheet_head *head, const char *text, size_t size, const char *file,
                                  arcread_error *error) {
    arc_sheet_words words = words_of(text, size, file, error);
    memset(head, 0, sizeof *head);
    ARC_TRY(arc_read_sheet_version(&words));
    for (arc_bytes first; arc_next_sheet_line(&words, &first) && arc_find_head_reader(first);) {
        ARC_TRY(arc_find_head_reader(first)(&words, first, head));
    }
    return ARCREAD_OK;
}

static arcread_code read_lines(parser *p) {
    ARC_TRY(arc_read_sheet_version(&p->words));
    int version_line = p->words.line;
    for (arc_bytes first; arc_next_sheet_line(&p->words, &first);) {
        if (arc_word_is(first, "rule")) {
            p->sheet->rules_at = (size_t)((const char *)p->words.start_of_line - p->sheet->text);
            p->sheet->rules_line = p->words.line;
            break;
        }
        ARC_TRY(read_line(p, first));
        ARC_TRY(arc_end_sheet_line(&p->words));
    }
    ARC_TRY(end_entry(p));
    p->words.line = version_line;
    return p->sheet->head.name[0]
               ? ARCREAD_OK
               : arc_sheet_fail(&p->words, ARCREAD_ERROR_FORMAT, "a line \"game NAME\" must follow");
}

arcread_code arc_parse_sheet(arc_sheet **sheet, const char *text, size_t size, const char *file,
                             arcread_error *error) {
    parser *p = malloc(sizeof *p);
    arc_sheet *made = arc_sheet_new();
    arcread_code code = p && made ? ARCREAD_OK : arc_out_of_memory(error);
    if (code == ARCREAD_OK) {
        memset(p, 0, offsetof(parser, pictures));
        p->words = words_of(text, size, file, error);
        p->sheet = made;
        made->text = text;
        made->text_size = made->rules_at = size;
        code = read_lines(p);
        code = code == ARCREAD_OK ? arc_settle_sheet(made, error) : code;
        made->text_head = made->head;
        made->text_entry_count = made->entry_count;
    }
    free(p);
    if (code != ARCREAD_OK) {
        arc_sheet_free(made);
        made = NULL;
    }
    *sheet = made;
    return code;
}
