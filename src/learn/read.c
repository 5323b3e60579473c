/* Reading rules. Each part is matched against the texts of the language's words, and the longest match wins.
 * Articles, commas, plurals and letter case make no difference. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/canvas.h"
#include "learn/text.h"
#include "sheet/library.h"
#include "sheet/words.h"

enum {
    LONGEST_NAME = 3 * ARC_KIND_NAME_SIZE,
    LONGEST_QUOTED = 40, /* of a line's text, in a message */
    MOST_NUMBER = 127
};

/* What is left of a line. */
typedef struct cursor {
    const char *at, *end;
} cursor;

typedef struct reader {
    arc_lexicon *lexicon;
    const arc_sheet *sheet;
    cursor line;
    arc_bytes stranger; /* the furthest word that stood where a kind may, and is none */
    const char *furthest;
    arc_bytes kind_word;      /* the last that was tried as a kind */
    arcread_buffer *mentions; /* or NULL */
} reader;

static bool is_among(char c, const char *set) {
    return c && strchr(set, c);
}

static bool is_word(arc_bytes token, const char *word, size_t size) {
    size_t own = token.size;
    own -= own == size + 1 && tolower(token.data[size]) == 's';
    size -= size == own + 1 && word[own] == 's';
    for (size_t n = 0; own == size && n < size; n++) {
        own = tolower(token.data[n]) == tolower((unsigned char)word[n]) ? own : SIZE_MAX;
    }
    return own == size;
}

static bool is_article(arc_bytes token) {
    return (token.size == 1 && is_word(token, "a", 1)) || (token.size == 2 && is_word(token, "an", 2)) ||
           (token.size == 3 && is_word(token, "the", 3));
}

/* A word, a quoted name or a picture; empty at the end of the line, and at a comment. */
static arc_bytes next_token(cursor *c) {
    while (c->at < c->end && is_among(*c->at, " \t\r,.:()")) {
        c->at++;
    }
    const char *start = c->at;
    if (c->at < c->end && is_among(*start, "\"[")) {
        const char *close = memchr(start + 1, *start == '"' ? '"' : ']', (size_t)(c->end - start - 1));
        c->at = close ? close + 1 : c->end;
    } else {
        while (c->at < c->end && !is_among(*c->at, " \t\r,.:()#")) {
            c->at++;
        }
    }
    return (arc_bytes){(const uint8_t *)start, (size_t)(c->at - start)};
}

static arc_bytes next_word(cursor *c) {
    arc_bytes token = next_token(c);
    while (is_article(token)) {
        token = next_token(c);
    }
    return token;
}

/* Takes the words of `text`, if they come next. */
static bool take(cursor *c, const char *text) {
    cursor wanted = {text, text + strlen(text)};
    cursor ahead = *c;
    for (arc_bytes word; (word = next_word(&wanted)).size;) {
        if (!is_word(next_word(&ahead), (const char *)word.data, word.size)) {
            return false;
        }
    }
    *c = ahead;
    return true;
}

static bool take_integer(cursor *c, long long most, int *number) {
    char digits[16];
    char *rest = NULL;
    arc_bytes token = next_word(c);
    (void)snprintf(digits, sizeof digits, "%.*s", token.size < sizeof digits ? (int)token.size : 0,
                   (const char *)token.data);
    long long value = strtoll(digits, &rest, 10);
    *number = value >= -most && value <= most ? (int)value : 0;
    return *digits && !*rest && *number == value;
}

static bool take_number(cursor *c, char slot, int *number) {
    if (slot == 'n') {
        return take_integer(c, MOST_NUMBER, number);
    }
    if (slot == 'd') {
        *number = take(c, "as far as it can")                ? ARC_ALL_THE_WAY
                  : take(c, "one cell") || take(c, "1 cell") ? ARC_ONE_CELL
                                                             : ARC_OWN_LENGTH;
        return *number || take(c, "its own length") ||
               (take_integer(c, ARCREAD_SIDE, number) && *number > 0 && take(c, "pixels"));
    }
    cursor longest = *c;
    for (int n = 0; arc_slot_word(slot, n); n++) {
        cursor ahead = *c;
        if (take(&ahead, arc_slot_word(slot, n)) && ahead.at > longest.at) {
            longest = ahead;
            *number = n;
        }
    }
    bool found = longest.at > c->at;
    *c = longest;
    return found;
}

static const char *kind_in_sheet(const arc_sheet *sheet, arc_bytes name) {
    for (int exact = 1; exact >= 0; exact--) {
        for (int n = 0; n < sheet->entry_count + ARCREAD_COLORS; n++) {
            const char *own =
                n < sheet->entry_count ? sheet->entries[n].name : sheet->head.scenery[n - sheet->entry_count];
            if (*own && (exact ? arc_bytes_equal(name, own) : is_word(name, own, strlen(own)))) {
                return own;
            }
        }
    }
    return NULL;
}

static bool take_kind(reader *r, cursor *c, arc_symbol *kind) {
    arc_bytes token = next_word(c);
    bool quoted = token.size >= 2 && token.data[0] == '"' && token.data[token.size - 1] == '"';
    arc_bytes name = quoted ? (arc_bytes){token.data + 1, token.size - 2} : token;
    const char *known = kind_in_sheet(r->sheet, name);
    r->kind_word = token;
    *kind = known ? arc_name_symbol(r->lexicon, known) : 0;
    if (!known && (const char *)token.data >= r->furthest) {
        r->stranger = name;
    }
    return *kind != 0;
}

static bool take_picture(reader *r, cursor *c, arc_symbol *look) {
    char digits[ARCREAD_SIDE * ARCREAD_SIDE];
    arc_bytes token = next_word(c);
    int count = 0;
    int height = 0;
    int width = 0;
    if (token.size < 2 || token.data[0] != '[' || token.data[token.size - 1] != ']') {
        return false;
    }
    for (size_t n = 1; n < token.size; n++) {
        char digit = (char)tolower(token.data[n]);
        if (is_among(digit, "0123456789abcdef.") && count < (int)sizeof digits) {
            digits[count++] = digit;
        } else if (!is_among(digit, " \t]")) {
            return false;
        } else if (count > height * width) {
            width = height++ ? width : count;
            if (count != height * width) {
                return false;
            }
        }
    }
    *look = arc_digits_symbol(r->lexicon, digits, height, width);
    return *look != 0;
}

static bool match(reader *r, cursor *c, arc_parts *p) {
    const char *text = arc_meanings[p->word].text;
    cursor wanted = {text, text + strlen(text)};
    int numbers = 0;
    for (arc_bytes word; (word = next_word(&wanted)).size;) {
        char slot = word.data[0] == '%' ? (char)word.data[1] : '\0';
        bool found = slot == 'k'   ? take_kind(r, c, &p->kind)
                     : slot == 'p' ? take_picture(r, c, &p->look)
                     : slot        ? take_number(c, slot, numbers++ ? &p->b : &p->a)
                                   : is_word(next_word(c), (const char *)word.data, word.size);
        if (!found) {
            return false;
        }
        r->furthest = c->at > r->furthest ? c->at : r->furthest;
    }
    return true;
}

/* The longest of the words from `first` to before `last` that comes next; or 0. */
static arc_term take_term(reader *r, arc_word first, arc_word last) {
    arc_term found = 0;
    arc_mention mention = {0};
    cursor longest = r->line;
    r->furthest = r->line.at;
    r->stranger = (arc_bytes){0};
    for (arc_word word = first; word < last; word++) {
        cursor c = r->line;
        arc_parts p = {.word = word};
        if (match(r, &c, &p) && c.at > longest.at) {
            longest = c;
            found = arc_term_of(p);
            mention = (arc_mention){r->kind_word, p.kind};
        }
    }
    if (r->mentions && mention.kind) {
        arc_put_bytes(r->mentions, &mention, sizeof mention);
    }
    r->line = longest;
    return found;
}

static arcread_code complain(const reader *r, const char *wanted, arcread_error *error) {
    cursor rest = r->line;
    const char *at = (const char *)next_token(&rest).data;
    int size = rest.end - at < LONGEST_QUOTED ? (int)(rest.end - at) : LONGEST_QUOTED;
    cursor after = {r->furthest, rest.end};
    bool misnamed = r->stranger.size && r->stranger.size <= LONGEST_QUOTED &&
                    next_word(&after).data + 1 >= r->stranger.data &&
                    after.at <= (const char *)r->stranger.data + r->stranger.size + 1;
    if (misnamed) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT,
                        "expected %s at \"%.*s\"; the sheet has no kind \"%.*s\"", wanted, size, at,
                        (int)r->stranger.size, (const char *)r->stranger.data);
    }
    return rest.at == at ? arc_fail(error, ARCREAD_ERROR_FORMAT, "expected %s at the end of the line", wanted)
                         : arc_fail(error, ARCREAD_ERROR_FORMAT, "expected %s at \"%.*s\"", wanted, size, at);
}

static arcread_code take_conditions(reader *r, const char *opening, const char *joint, arc_term *terms,
                                    arcread_error *error) {
    for (int n = 0; take(&r->line, n ? joint : opening); n++) {
        if (n == ARC_MOST_CONDITIONS) {
            return arc_fail(error, ARCREAD_ERROR_LIMIT, "a rule has at most %d conditions after \"%s\"", n,
                            opening);
        }
        terms[n] = take_term(r, ARC_FIRST_FACT, ARC_FIRST_EFFECT);
        if (!terms[n]) {
            return complain(r, "a condition such as \"it meets a wall\"", error);
        }
    }
    return ARCREAD_OK;
}

/* A rule that could never apply is a mistake too. */
static arcread_code check_sense(const arc_law *rule, arcread_error *error) {
    arc_word effect = arc_word_of(rule->effect);
    arc_word subject = arc_word_of(rule->subject);
    arc_question question = arc_meanings[effect].question;
    bool of_level = question == ARC_ASK_IDLE || question == ARC_ASK_END;
    bool of_click =
        effect == ARC_PAINTS_CELL || effect == ARC_FILLS || (effect == ARC_MAKES && subject == ARC_THE_CLICK);
    if (of_level != (subject == ARC_THE_LEVEL) || of_click != (subject == ARC_THE_CLICK)) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "that effect is for %s",
                        of_level   ? "\"the level\""
                        : of_click ? "\"a click\""
                                   : "a piece");
    }
    for (int n = 0; n < 2 * ARC_MOST_CONDITIONS; n++) {
        arc_word fact = arc_word_of(n % 2 ? rule->unlesses[n / 2] : rule->ifs[n / 2]);
        bool meets = fact >= ARC_MEETS_EDGE;
        if (fact && meets && question != ARC_ASK_STOP && question != ARC_ASK_PASS) {
            return arc_fail(error, ARCREAD_ERROR_FORMAT,
                            "\"it meets\" goes with \"stops\" and \"passes\"; give it a rule of its own");
        }
        if (fact && (question == ARC_ASK_PASS ? !meets : (of_level || of_click) && fact >= ARC_IS_CLICKED)) {
            return arc_fail(error, ARCREAD_ERROR_FORMAT, "%s",
                            of_level || of_click ? "a condition about \"it\" needs a piece as the subject"
                                                 : "\"passes\" depends only on what it meets");
        }
    }
    return ARCREAD_OK;
}

static arc_symbol take_name(arc_lexicon *lexicon, cursor *c) {
    char name[LONGEST_NAME];
    arc_bytes token = is_word(next_token(c), "rule", strlen("rule")) ? next_token(c) : (arc_bytes){0};
    while (c->at < c->end && *c->at == ' ') {
        c->at++;
    }
    if (!token.size || token.size >= sizeof name || c->at == c->end || *c->at != ':' ||
        memchr(token.data, 0, token.size)) {
        return 0;
    }
    (void)snprintf(name, sizeof name, "%.*s", (int)token.size, (const char *)token.data);
    return arc_name_symbol(lexicon, name);
}

static void take_count(cursor *c, const char *verb, int *count) {
    cursor ahead = *c;
    int number = 0;
    if (take(&ahead, verb) && take_integer(&ahead, INT32_MAX, &number) && number >= 0) {
        take(&ahead, "times");
        *count = number;
        *c = ahead;
    }
}

static arcread_code read_rule(reader *r, arc_rulebook *book, arcread_error *error) {
    arc_law rule = {.name = take_name(r->lexicon, &r->line)};
    if (!rule.name) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT,
                        "after the first rule, each line is a comment or \"rule NAME: ...\"");
    }
    if (arc_law_named(book, rule.name)) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "there is a rule \"%s\" already",
                        arc_spelling_of(r->lexicon, rule.name));
    }
    rule.usually = take(&r->line, "usually");
    rule.subject = take_term(r, ARC_ANY_PIECE, ARC_FIRST_FACT);
    ARC_TRY(rule.subject ? ARCREAD_OK : complain(r, "a subject such as \"the player\"", error));
    rule.effect = take_term(r, ARC_FIRST_EFFECT, ARC_WORDS);
    ARC_TRY(rule.effect ? ARCREAD_OK
                        : complain(r, "an effect such as \"moves 4 pixels up\" or \"vanishes\"", error));
    ARC_TRY(take_conditions(r, "if", "and", rule.ifs, error));
    ARC_TRY(take_conditions(r, "unless", "or", rule.unlesses, error));
    take_count(&r->line, "held", &rule.held);
    take_count(&r->line, "failed", &rule.failed);
    cursor rest = r->line;
    r->stranger = (arc_bytes){0};
    ARC_TRY(next_token(&rest).size
                ? complain(r, "\"if ... and ...\", then \"unless ... or ...\", or nothing", error)
                : ARCREAD_OK);
    ARC_TRY(check_sense(&rule, error));
    arc_laws *laws = &book->laws[arc_meanings[arc_word_of(rule.effect)].question];
    if (laws->count == ARC_MOST_RULES) {
        return arc_fail(error, ARCREAD_ERROR_LIMIT, "there are more than %d rules with this sort of effect",
                        ARC_MOST_RULES);
    }
    laws->rules[laws->count++] = rule;
    return ARCREAD_OK;
}

arcread_code arc_chosen_sheet(const arcread_sheets *sheets, const arc_sheet **sheet, arcread_error *error) {
    *sheet = NULL;
    return sheets && sheets->chosen && sheets->count ? arc_open_sheet(sheets, 0, sheet, error) : ARCREAD_OK;
}

/* A rule may give a piece the picture of another kind. */
static void note_picture(arc_lexicon *lexicon, const arc_pattern *pattern, const char *kind) {
    uint8_t pixels[ARC_SCREEN_PIXELS];
    for (int n = 0; n < pattern->height * pattern->width; n++) {
        const arc_pattern_row *row = &pattern->rows[n / pattern->width];
        int x = n % pattern->width;
        pixels[n] = row->mask >> x & 1 ? (uint8_t)arc_pattern_row_at(row, x) : ARC_SEE_THROUGH;
    }
    arc_symbol look = arc_figure_symbol(lexicon, pixels, pattern->height, pattern->width);
    arc_note_kind(lexicon, look, arc_name_symbol(lexicon, kind));
}

arcread_code arc_read_laws(arc_rulebook *book, const arcread_sheets *sheets, arcread_error *error) {
    return arc_read_laws_with_mentions(book, sheets, NULL, error);
}

arcread_code arc_read_laws_with_mentions(arc_rulebook *book, const arcread_sheets *sheets,
                                         arcread_buffer *mentions, arcread_error *error) {
    const arc_sheet *sheet = NULL;
    ARC_TRY(arc_chosen_sheet(sheets, &sheet, error));
    if (!sheet) {
        return ARCREAD_OK;
    }
    int number = sheet->rules_line;
    for (arc_bytes rest = arc_sheet_rules_text(sheet); rest.size; number++) {
        arc_bytes line = arc_take_sheet_line(&rest);
        reader r = {.lexicon = &book->lexicon,
                    .sheet = sheet,
                    .line = {(const char *)line.data, (const char *)line.data + line.size},
                    .mentions = mentions};
        cursor first = r.line;
        arcread_code code = next_token(&first).size ? read_rule(&r, book, error) : ARCREAD_OK;
        if (arc_lexicon_has_failed(&book->lexicon)) {
            return arc_out_of_memory(error);
        }
        if (code != ARCREAD_OK) {
            arc_locate_error(error, "%s: line %d", sheets->items[0].file, number);
            return code;
        }
    }
    for (int n = 0; book->laws[ARC_ASK_CHANGE].count && n < sheet->template_count &&
                    !arc_lexicon_is_crowded(&book->lexicon);
         n++) {
        const arc_template *known = &sheet->templates[n];
        note_picture(&book->lexicon, &known->pattern, sheet->entries[known->entry].name);
    }
    return arc_lexicon_has_failed(&book->lexicon) ? arc_out_of_memory(error) : ARCREAD_OK;
}

arc_symbol arc_name_on_line(arc_lexicon *lexicon, arc_bytes line, arc_bytes *comment) {
    cursor c = {(const char *)line.data, (const char *)line.data + line.size};
    arc_symbol name = take_name(lexicon, &c);
    while (next_token(&c).size) {
    }
    *comment = (arc_bytes){(const uint8_t *)c.at, (size_t)(c.end - c.at)};
    return name;
}

bool arc_sheet_knows_law(const arc_sheet *sheet, const arc_lexicon *lexicon, const arc_law *rule) {
    for (int n = 0; n < 2 * ARC_MOST_CONDITIONS + 2; n++) {
        arc_term term = n < 2   ? (n ? rule->effect : rule->subject)
                        : n % 2 ? rule->unlesses[n / 2 - 1]
                                : rule->ifs[n / 2 - 1];
        arc_symbol kind = arc_parts_of(term).kind;
        const char *name = arc_spelling_of(lexicon, kind);
        if (kind && !kind_in_sheet(sheet, (arc_bytes){(const uint8_t *)name, strlen(name)})) {
            return false;
        }
    }
    return true;
}
