/* A sheet: what is known of one game. docs/sheet-format.md describes its text. */
#ifndef ARC_SCENE_SHEET_SHEET_H
#define ARC_SCENE_SHEET_SHEET_H

#include "core/buffer.h"
#include "scene/bands.h"
#include "scene/stack.h"

enum {
    ARC_SHEET_VERSION = 1,
    ARC_MAX_SHEET_BYTES = 1 << 20,
    ARC_MAX_SHEET_ENTRIES = 1024,
    ARC_MAX_SHEET_LOOKS = 16384 /* all pictures, in all their poses, colours and scales */
};

/* One name, and how the things that bear it are told. */
typedef struct arc_sheet_entry {
    char name[ARC_KIND_NAME_SIZE];
    uint64_t key; /* equal for entries of one name */
    arcread_role role;
    bool steered;
    bool stretches;       /* its rows and columns may repeat any number of times */
    bool any_shape;       /* whatever is joined and has only its colours */
    arc_color_set colors; /* of all its pictures */
} arc_sheet_entry;

/* The lines before the pieces. They are enough to rule most games out. */
typedef struct arc_sheet_head {
    char name[ARC_KIND_NAME_SIZE];
    arc_color_set backgrounds; /* the colours that have been the commonest on a screen */
    unsigned cells;            /* bit n is set if it is drawn on cells of n pixels */
    arc_bands bands;
    char scenery[ARCREAD_COLORS][ARC_KIND_NAME_SIZE]; /* by colour; "" for a colour that is no scenery */
} arc_sheet_head;

/* A way to tell an entry from a hash. */
typedef struct arc_sheet_clue {
    uint64_t hash;
    int entry;
} arc_sheet_clue;

typedef struct arc_sheet {
    arc_sheet_head head;
    const char *text; /* the owner's */
    size_t text_size;
    arc_color_set scenery; /* the colours that it names as scenery */
    arc_color_set floors;  /* the colours of scenery that no piece has */
    arc_color_set grounds; /* those that are scenery wherever no picture is found */
    arc_color_set loose;   /* the colours of pieces that need not look like their pictures */
    int entry_count, template_count, clue_count;
    arc_sheet_entry *entries;
    arc_template *templates;
    arc_sheet_clue *clues; /* sorted by hash */
    arc_pattern_row *rows;
    uint16_t blends[ARCREAD_COLORS]; /* by colour, those that it joins in a piece of any shape */
} arc_sheet;

/* `file` is for messages. */
arcread_code arc_parse_sheet_head(arc_sheet_head *head, const char *text, size_t size, const char *file,
                                  arcread_error *error);
arcread_code arc_parse_sheet(arc_sheet **sheet, const char *text, size_t size, const char *file,
                             arcread_error *error);
void arc_sheet_free(arc_sheet *sheet);

/* The entry that a piece belongs to, or ARC_UNNAMED. */
int arc_sheet_entry_of(const arc_sheet *sheet, const arc_pattern *pattern, const arc_look *look);

#endif
