#include "sheet/head.h"

#include "core/action.h"

enum {
    THICKEST_BAND = 8
};

arcread_code arc_read_sheet_version(arc_sheet_words *words) {
    arc_bytes word;
    while (arc_next_sheet_line(words, &word)) {
        if (!arc_word_is(word, "arcread") || !arc_next_sheet_word(words, &word) ||
            !arc_word_is(word, "sheet")) {
            continue; /* a title */
        }
        ARC_TRY(arc_take_sheet_number(words, "the version", 1, INT16_MAX, &words->version));
        if (words->version > ARC_SHEET_VERSION) {
            return arc_sheet_fail(words, ARCREAD_ERROR_FORMAT,
                                  "this sheet is of version %d, and needs a newer arcread", words->version);
        }
        return arc_end_sheet_line(words);
    }
    words->line = 1;
    return arc_sheet_fail(words, ARCREAD_ERROR_FORMAT,
                          "this is no sheet: it lacks the line \"arcread sheet %d\"", ARC_SHEET_VERSION);
}

static arcread_code read_game(arc_sheet_words *words, arc_bytes keyword, arc_sheet_head *head) {
    return arc_take_sheet_name(words, keyword, head->name, sizeof head->name);
}

/* One or more, to the end of the line. */
static arcread_code take_colors(arc_sheet_words *words, arc_color_set *colors) {
    do {
        int color = 0;
        ARC_TRY(arc_take_sheet_color(words, &color));
        *colors |= 1U << color;
    } while (!arc_sheet_line_is_over(words));
    return ARCREAD_OK;
}

static arcread_code read_background(arc_sheet_words *words, arc_bytes keyword, arc_sheet_head *head) {
    (void)keyword;
    return take_colors(words, &head->backgrounds);
}

static arcread_code read_cell(arc_sheet_words *words, arc_bytes keyword, arc_sheet_head *head) {
    (void)keyword;
    do {
        int cell = 0;
        ARC_TRY(arc_take_sheet_number(words, "a cell's size", 1, ARC_LARGEST_CELL, &cell));
        head->cells |= 1U << cell;
    } while (!arc_sheet_line_is_over(words));
    return ARCREAD_OK;
}

const char *arc_sheet_action_word(int id) {
    static const char *const words[] = {"up", "down", "left", "right", "interact", "click", "undo"};
    return words[id - 1];
}

static arcread_code read_actions(arc_sheet_words *words, arc_bytes keyword, arc_sheet_head *head) {
    (void)keyword;
    do {
        arc_bytes word = {(const uint8_t *)"", 0};
        (void)arc_next_sheet_word(words, &word);
        int id = ARCREAD_ACTION_UNDO;
        while (id && !arc_word_is(word, arc_sheet_action_word(id))) {
            id--;
        }
        if (!id) {
            return arc_sheet_fail(words, ARCREAD_ERROR_FORMAT,
                                  "an action is up, down, left, right, interact, click or undo, not \"%.*s\"",
                                  ARC_QUOTE(word));
        }
        head->actions |= 1U << id;
    } while (!arc_sheet_line_is_over(words));
    return ARCREAD_OK;
}

static arcread_code read_origin(arc_sheet_words *words, arc_bytes keyword, arc_sheet_head *head) {
    (void)keyword;
    head->has_origin = true;
    ARC_TRY(arc_take_sheet_number(words, "the origin's y", 0, ARC_LAST_ROW, &head->origin.row));
    return arc_take_sheet_number(words, "the origin's x", 0, ARC_LAST_ROW, &head->origin.col);
}

static arcread_code read_scenery(arc_sheet_words *words, arc_bytes keyword, arc_sheet_head *head) {
    char name[ARC_KIND_NAME_SIZE];
    ARC_TRY(arc_take_sheet_name(words, keyword, name, sizeof name));
    do {
        int color = 0;
        ARC_TRY(arc_take_sheet_color(words, &color));
        memcpy(head->scenery[color], name, sizeof name);
    } while (!arc_sheet_line_is_over(words));
    return ARCREAD_OK;
}

bool arc_is_colors_keyword(arc_bytes word) {
    return arc_word_is(word, "colors") || arc_word_is(word, "colours");
}

static arcread_code read_band(arc_sheet_words *words, arc_bytes keyword, arc_sheet_head *head) {
    arc_budget_band band = {.trusted = true, .unordered = words->version == 1};
    arcread_box *box = &band.box;
    ARC_TRY(arc_take_sheet_number(words, "a band's y", 0, ARC_LAST_ROW, &box->y));
    ARC_TRY(arc_take_sheet_number(words, "a band's x", 0, ARC_LAST_ROW, &box->x));
    ARC_TRY(arc_take_sheet_number(words, "a band's height", 1, ARCREAD_SIDE - box->y, &box->height));
    int widest = box->height > THICKEST_BAND ? THICKEST_BAND : ARCREAD_SIDE;
    ARC_TRY(arc_take_sheet_number(words, "a band's width", 1, arc_least(widest, ARCREAD_SIDE - box->x),
                                  &box->width));
    bool good = arc_next_sheet_word(words, &keyword) && arc_is_colors_keyword(keyword);
    for (int color = 0; good && band.color_count < ARC_BAND_COLORS && !arc_sheet_line_is_over(words);) {
        ARC_TRY(arc_take_sheet_color(words, &color));
        band.colors[band.color_count++] = (uint8_t)color;
    }
    if (band.color_count < 2) {
        return arc_sheet_fail(
            words, ARCREAD_ERROR_FORMAT,
            "after a band's box come its colours from full to spent, such as \"colors b 3\"");
    }
    if (!arc_sheet_line_is_over(words)) {
        return arc_sheet_fail(words, ARCREAD_ERROR_LIMIT, "a band has a limit of %d colours",
                              ARC_BAND_COLORS);
    }
    if (head->bands.count == ARC_MAX_BANDS) {
        return arc_sheet_fail(words, ARCREAD_ERROR_LIMIT, "a sheet has a limit of %d bands", ARC_MAX_BANDS);
    }
    head->bands.items[head->bands.count++] = band;
    return ARCREAD_OK;
}

static bool takes_word(arc_sheet_words *words, const char *keyword) {
    arc_sheet_words ahead = *words;
    arc_bytes word;
    bool found = arc_next_sheet_word(&ahead, &word) && arc_word_is(word, keyword);
    *words = found ? ahead : *words;
    return found;
}

static arcread_code fail_counter(const arc_sheet_words *words) {
    return arc_sheet_fail(words, ARCREAD_ERROR_FORMAT,
                          "after the box of a counter's first mark come the way to the next, the number of "
                          "marks and their colour, such as \"right 3 of 5 color 8\"");
}

static arcread_code take_pitch(arc_sheet_words *words, arc_marks *marks) {
    for (int key = ARCREAD_ACTION_UP; key <= ARCREAD_ACTION_RIGHT; key++) {
        if (takes_word(words, arc_sheet_action_word(key))) {
            arcread_cell way = arc_toward((arcread_cell){0}, (arcread_facing)key);
            int length = 0;
            ARC_TRY(arc_take_sheet_number(words, "the distance from one mark to the next",
                                          way.row ? marks->first.height : marks->first.width, ARC_LAST_ROW,
                                          &length));
            marks->pitch = (arcread_shift){way.row * length, way.col * length};
            return ARCREAD_OK;
        }
    }
    return fail_counter(words);
}

static arcread_code read_counter(arc_sheet_words *words, arc_bytes keyword, arc_sheet_head *head) {
    (void)keyword;
    arc_marks marks = {0};
    arcread_box *box = &marks.first;
    ARC_TRY(arc_take_sheet_number(words, "a mark's y", 0, ARC_LAST_ROW, &box->y));
    ARC_TRY(arc_take_sheet_number(words, "a mark's x", 0, ARC_LAST_ROW, &box->x));
    ARC_TRY(arc_take_sheet_number(words, "a mark's height", 1, ARCREAD_SIDE - box->y, &box->height));
    ARC_TRY(arc_take_sheet_number(words, "a mark's width", 1, ARCREAD_SIDE - box->x, &box->width));
    ARC_TRY(take_pitch(words, &marks));
    ARC_TRY(takes_word(words, "of")
                ? arc_take_sheet_number(words, "the number of marks", 1, ARCREAD_SIDE, &marks.of)
                : fail_counter(words));
    ARC_TRY(takes_word(words, "color") || takes_word(words, "colour")
                ? arc_take_sheet_color(words, &marks.color)
                : fail_counter(words));
    marks.budget = takes_word(words, "budget");
    if (!arc_box_holds(ARC_WHOLE_SCREEN, arc_mark_box(&marks, marks.of - 1))) {
        return arc_sheet_fail(words, ARCREAD_ERROR_FORMAT, "this counter's last mark is off the screen");
    }
    if (head->counters.count == ARC_MAX_COUNTERS) {
        return arc_sheet_fail(words, ARCREAD_ERROR_LIMIT, "a sheet has a limit of %d counters",
                              ARC_MAX_COUNTERS);
    }
    head->counters.items[head->counters.count++] = marks;
    return ARCREAD_OK;
}

arc_head_reader arc_find_head_reader(arc_bytes keyword) {
    static const struct {
        const char *keyword;
        arc_head_reader read;
    } readers[] = {{"game", read_game},     {"background", read_background}, {"cell", read_cell},
                   {"origin", read_origin}, {"actions", read_actions},       {"scenery", read_scenery},
                   {"band", read_band},     {"counter", read_counter}};
    for (size_t n = 0; n < ARC_COUNT(readers); n++) {
        if (arc_word_is(keyword, readers[n].keyword)) {
            return readers[n].read;
        }
    }
    return NULL;
}

/* The flag that the word names, or NULL. */
static bool *find_trait(arc_sheet_entry *entry, arc_bytes word) {
    return arc_word_is(word, "steered")     ? &entry->steered
           : arc_word_is(word, "scenery")   ? &entry->scenery
           : arc_word_is(word, "stretches") ? &entry->stretches
           : arc_word_is(word, "any-shape") ? &entry->any_shape
           : arc_word_is(word, "as-seen")   ? &entry->as_seen
                                            : NULL;
}

bool arc_is_sheet_trait(const char *word, size_t size) {
    arc_sheet_entry any;
    return find_trait(&any, (arc_bytes){(const uint8_t *)word, size}) != NULL;
}

arcread_code arc_read_entry_line(arc_sheet_words *words, arc_bytes keyword, arc_sheet_entry *entry) {
    ARC_TRY(arc_take_sheet_name(words, keyword, entry->name, sizeof entry->name));
    if (arc_is_sheet_trait(entry->name, strlen(entry->name))) {
        return arc_sheet_fail(words, ARCREAD_ERROR_FORMAT, "a name must come before \"%s\", which is a trait",
                              entry->name);
    }
    for (arc_bytes word; !entry->tile && arc_next_sheet_word(words, &word);) {
        if (arc_word_is(word, "on")) {
            return take_colors(words, &entry->on);
        }
        bool *trait = find_trait(entry, word);
        if (!trait) {
            return arc_sheet_fail(
                words, ARCREAD_ERROR_FORMAT,
                "after a piece's name come steered, scenery, stretches, any-shape, as-seen or on, "
                "not \"%.*s\"; a name with spaces goes in double quotes",
                ARC_QUOTE(word));
        }
        *trait = true;
    }
    return ARCREAD_OK;
}
