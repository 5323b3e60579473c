#include "input/hints.h"

#include <ctype.h>

enum {
    CONVINCING = 8, /* fewer words or rows than this may be chance */
    LONGEST_LABEL = 3
};

/* 64 hex digits and dots in a row, with or without separators, perhaps after the row's number. */
static bool is_dotted_row(arc_bytes text) {
    size_t cells = 0;
    size_t dots = 0;
    for (size_t at = 0; at <= text.size; at++) {
        int c = at < text.size ? text.data[at] : '\n';
        if (c == '.' || isxdigit(c)) {
            /* With separators, 10 to 15 are one cell. */
            cells += !(at > 1 && text.data[at - 1] == '1' && strchr(" ,", text.data[at - 2]) && c != '.');
            dots += c == '.';
        } else if (c != ' ' && c != ',') {
            if (dots && cells >= ARCREAD_SIDE && cells <= ARCREAD_SIDE + LONGEST_LABEL) {
                return true;
            }
            cells = dots = 0;
        }
    }
    return false;
}

/* Counts where `mark` comes after a letter or a digit and before a digit, perhaps with spaces round it. */
static size_t count_between(arc_bytes text, const char *mark) {
    size_t length = strlen(mark);
    size_t count = 0;
    for (size_t at = 1; at + length < text.size; at++) {
        if (text.data[at] == (uint8_t)mark[0] && memcmp(text.data + at, mark, length) == 0) {
            size_t before = at - 1 - (at > 1 && text.data[at - 1] == ' ');
            size_t after = at + length + (at + length + 1 < text.size && text.data[at + length] == ' ');
            count += isalnum(text.data[before]) && isdigit(text.data[after]);
        }
    }
    return count;
}

void arc_hints_scan(arc_hints *hints, arc_bytes text) {
    hints->dotted_rows += text.size >= ARCREAD_SIDE && is_dotted_row(text);
    hints->run_lengths += count_between(text, "x") + count_between(text, "*") + count_between(text, "\u00d7");
    hints->changes +=
        memchr(text.data, ',', text.size) && (count_between(text, "->") || count_between(text, "\u2192"));
}

bool arc_key_has(arc_bytes key, const char *word) {
    size_t length = strlen(word);
    for (size_t at = 0; at + length <= key.size; at++) {
        size_t same = 0;
        while (same < length && tolower(key.data[at + same]) == word[same]) {
            same++;
        }
        if (same == length) {
            return true;
        }
    }
    return false;
}

bool arc_names_changes(arc_bytes key) {
    return arc_key_has(key, "diff") || arc_key_has(key, "delta") || arc_key_has(key, "change") ||
           arc_key_has(key, "patch");
}

const char *arc_hints_dots(const arc_hints *hints) {
    return hints->dotted_rows < CONVINCING ? NULL : ARC_DOTS_CAUSE;
}

const char *arc_hints_cause(const arc_hints *hints) {
    if (arc_hints_dots(hints)) {
        return arc_hints_dots(hints);
    }
    if (hints->run_lengths >= CONVINCING) {
        return "its rows are in run-length form (such as 5x15), which is not read; write each cell out";
    }
    return hints->near_miss[0] ? hints->near_miss : NULL;
}
