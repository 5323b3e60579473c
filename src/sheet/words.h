/* A sheet's text as lines of words. */
#ifndef ARC_SHEET_WORDS_H
#define ARC_SHEET_WORDS_H

#include "core/bytes.h"
#include "core/error.h"

typedef struct arc_sheet_words {
    const char *file; /* for messages */
    arcread_error *error;
    int version; /* of the format */
    int line;
    int gap; /* empty lines just above this one */
    const uint8_t *start_of_line;
    arc_bytes rest_of_line, rest_of_text;
} arc_sheet_words;

/* Takes the first line off the text, and gives it without its LF, CRLF or CR. */
arc_bytes arc_take_sheet_line(arc_bytes *text);

/* "FILE: line N: " and the cause. */
#define arc_sheet_fail(words, code, ...)                                                                     \
    (arc_set_error((words)->error, (code), __VA_ARGS__),                                                     \
     arc_locate_error((words)->error, "%s: line %d", (words)->file, (words)->line), (code))
/* The arguments for a "%.*s" that quotes a word. */
#define ARC_QUOTE(word) (int)((word).size < 40 ? (word).size : 40), (const char *)(word).data

/* Goes to the next line that has a word, and takes that word. False at the end of the text. */
bool arc_next_sheet_line(arc_sheet_words *words, arc_bytes *first);
/* Words are parted by blanks or commas, and end at a '#' that begins one. A word may be in double quotes. */
bool arc_next_sheet_word(arc_sheet_words *words, arc_bytes *word);
/* In either letter case. */
bool arc_word_is(arc_bytes word, const char *keyword);
/* -1 for anything else. */
int arc_color_of_digit(uint8_t character);
/* Why a string of `size` bytes cannot be a name, or NULL if it can. */
const char *arc_sheet_name_fault(const char *name, size_t size);

/* These take the next word; `what` names it in a message. */
arcread_code arc_take_sheet_number(arc_sheet_words *words, const char *what, int least, int most,
                                   int *number);
/* A name keeps its letter case, unless the `keyword` before it shows that the line was put into capitals. */
arcread_code arc_take_sheet_name(arc_sheet_words *words, arc_bytes keyword, char *name, size_t size);
/* HEIGHTxWIDTH. */
arcread_code arc_take_sheet_size(arc_sheet_words *words, arcread_box *size);
arcread_code arc_take_sheet_color(arc_sheet_words *words, int *color);
bool arc_sheet_line_is_over(const arc_sheet_words *words);
arcread_code arc_end_sheet_line(arc_sheet_words *words);

#endif
