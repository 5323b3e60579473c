/* A sheet: what is known of one game. docs/sheets.md describes its text. */
#ifndef ARC_SHEET_SHEET_H
#define ARC_SHEET_SHEET_H

#include <arcread/world.h>

#include "core/buffer.h"
#include "core/bytes.h"
#include "sheet/bands.h"
#include "sheet/names.h"

enum {
    ARC_SHEET_VERSION = 2,
    ARC_MAX_SHEET_BYTES = 1 << 20,
    ARC_MAX_SHEET_ENTRIES = 4096,
    ARC_MAX_SHEET_LOOKS =
        16384, /* the pictures that are looked for, in all their poses, colours and scales */
    ARC_MAX_COLORINGS = 64,
    ARC_MAX_COUNTERS = 8, /* in a tracker, those under watch included */
    ARC_LARGEST_CELL = 24,
    ARC_UNNAMED = -1 /* in place of an entry's number */
};

/* A row of equal marks, such as lives, that go out or light up at its far end. */
typedef struct arc_marks {
    arcread_box first;
    arcread_shift pitch; /* from one place to the next */
    int color;
    int of;      /* places */
    bool budget; /* it runs down whatever the action */
} arc_marks;

typedef struct arc_rows_of_marks {
    int count;
    arc_marks items[ARC_MAX_COUNTERS];
} arc_rows_of_marks;

static inline arcread_box arc_mark_box(const arc_marks *marks, int n) {
    arcread_box box = marks->first;
    return (arcread_box){box.y + n * marks->pitch.dy, box.x + n * marks->pitch.dx, box.height, box.width};
}

/* The row that begins with that mark, or else `count`. */
static inline int arc_find_marks(const arc_rows_of_marks *rows, arcread_box first) {
    int at = 0;
    while (at < rows->count && !arc_boxes_equal(rows->items[at].first, first)) {
        at++;
    }
    return at;
}

/* The lines before the pieces. They are enough to rule most games out. */
typedef struct arc_sheet_head {
    char name[ARC_KIND_NAME_SIZE];
    arc_color_set backgrounds; /* the colours that have been the commonest on a screen */
    unsigned cells;            /* bit n is set if it is drawn on cells of n pixels; 1 is no lattice */
    unsigned actions;          /* bit n is set if the game has the action with the id n; 0 if unknown */
    bool has_origin;
    arcread_cell origin; /* the y and x of a cell's corner, for screens whose edges do not settle it */
    arc_bands bands;
    arc_rows_of_marks counters;
    char scenery[ARCREAD_COLORS][ARC_KIND_NAME_SIZE]; /* by colour; "" for a colour that is no scenery */
} arc_sheet_head;

/* One name, and how the things that bear it are told. Entries of one name are one kind. */
typedef struct arc_sheet_entry {
    char name[ARC_KIND_NAME_SIZE];
    bool tile; /* its pictures fill cells of the map; it has none of the traits below */
    bool steered;
    bool scenery;
    bool stretches;   /* its rows and columns may repeat any number of times */
    bool any_shape;   /* whatever is joined and has only its colours */
    bool as_seen;     /* it names what the screen is cut into anyway, and is not looked for */
    arc_color_set on; /* the colours of the ground beneath it, if they are known */

    /* These are worked out. */
    uint64_t key;         /* equal for entries of one name */
    bool from_looks;      /* nobody has chosen its name */
    arc_color_set colors; /* of all its pictures */
} arc_sheet_entry;

/* What each colour becomes. */
typedef struct arc_coloring {
    uint8_t of[ARCREAD_COLORS];
} arc_coloring;

/* The ways in which a picture varies. The first colouring is the picture's own. */
typedef struct arc_sheet_variants {
    int coloring_count;
    arc_coloring colorings[ARC_MAX_COLORINGS];
    unsigned scales; /* bit n is set for n pixels to each of a picture's */
} arc_sheet_variants;

/* A picture as it is written. */
typedef struct arc_sheet_picture {
    int entry;
    int shape; /* its number among the pictures of its kind */
    arc_pattern pattern;
    unsigned scales;
    int first_coloring, coloring_count;
    bool retired; /* it was learnt and proved wrong, so it is neither used nor written */
    int first_row;
} arc_sheet_picture;

/* A picture in one pose, colouring and scale, to be looked for on a screen. */
typedef struct arc_template {
    arc_pattern pattern;
    arc_look look; /* `exact` is that of the unturned picture */
    int entry, picture;
    arcread_pose pose;
    bool stretches; /* its entry has longer things too */
    bool any_shape; /* it is only an example of its entry's colours */
    char symbol;    /* a tile's character in a map */
    int first_row;
} arc_template;

/* What a look is, by the sheet. */
typedef struct arc_naming {
    int entry, picture; /* ARC_UNNAMED where there is none */
    arcread_pose pose;
} arc_naming;

typedef struct arc_sheet {
    arc_sheet_head head;

    /* The text that it was read from, which its owner keeps; all 0 for a sheet that began empty. */
    const char *text;
    size_t text_size;
    size_t rules_at; /* where the lines of rules begin, which the sheet itself does not read; or text_size */
    int rules_line;
    arc_sheet_head text_head;
    int text_entry_count;

    /* All that follows is brought up to date by arc_settle_sheet. */
    int entry_count, picture_count, template_count, tile_count;
    arc_sheet_entry *entries;
    arc_sheet_picture *pictures;
    const arc_coloring *colorings;
    arc_template *templates; /* of the pieces that are looked for */
    arc_template *tiles;
    arc_color_set scenery;           /* the colours that it names as scenery */
    arc_color_set floors;            /* the colours of scenery that no piece has */
    arc_color_set grounds;           /* those that are scenery wherever no picture is found */
    arc_color_set loose;             /* the colours of pieces that need not look like their pictures */
    arc_color_set figures;           /* colours of pieces, and of no scenery */
    uint16_t blends[ARCREAD_COLORS]; /* by colour, those that it joins in a piece of any shape */
    const char *ground_names[ARCREAD_COLORS]; /* by colour, its scenery's name, a plain tile's, or NULL */
    char symbols[ARCREAD_COLORS];             /* by colour, the character of a plain tile in a map */

    struct {
        arcread_buffer entries, pictures, colorings, templates, tiles, clues, rows;
    } store;
} arc_sheet;

static inline arc_bytes arc_sheet_rules_text(const arc_sheet *sheet) {
    return (arc_bytes){(const uint8_t *)sheet->text + sheet->rules_at, sheet->text_size - sheet->rules_at};
}

static inline arc_color_set arc_piece_colors(const arc_sheet *sheet) {
    return sheet->figures | (sheet->scenery & ~sheet->floors);
}

/* These two give NULL when memory runs out. With a NULL sheet, a copy is an empty sheet. */
arc_sheet *arc_sheet_new(void);
arc_sheet *arc_sheet_copy(const arc_sheet *sheet);
void arc_sheet_free(arc_sheet *sheet);

/* A sheet grows by these calls, and by changes to its head, its entries' traits and its pictures' `retired`.
 * It must then be settled before it is used. Growing moves its arrays, but not the numbers of entries or of
 * pictures. A lack of memory is remembered until it is settled. */

/* The new entry's number, or ARC_UNNAMED past the limit. */
int arc_add_sheet_entry(arc_sheet *sheet, const arc_sheet_entry *entry);
/* With NULL for `variants`, it has its own colours and size only. False past the limit, which retires it. */
bool arc_add_sheet_picture(arc_sheet *sheet, int entry, const arc_pattern *picture,
                           const arc_sheet_variants *variants);
arcread_code arc_settle_sheet(arc_sheet *sheet, arcread_error *error);
/* Its own colours, at its own size. */
void arc_reset_variants(arc_sheet_variants *variants);

/* What the sheet calls a piece, on a lattice of `cell` pixels. `sheet` may be NULL. */
arc_naming arc_sheet_naming(const arc_sheet *sheet, const arc_pattern *pattern, const arc_look *look,
                            int cell);

/* The word for an action in a sheet, by its id from 1 to ARCREAD_ACTION_UNDO. */
const char *arc_sheet_action_word(int id);
/* `file` is for messages. */
arcread_code arc_parse_sheet_head(arc_sheet_head *head, const char *text, size_t size, const char *file,
                                  arcread_error *error);
arcread_code arc_parse_sheet(arc_sheet **sheet, const char *text, size_t size, const char *file,
                             arcread_error *error);
/* The text that it was read from, unchanged, with all that has been added since before its rules. */
void arc_put_sheet(const arc_sheet *sheet, arcread_buffer *out);
/* In double quotes if it needs them. */
void arc_put_sheet_name(const char *name, arcread_buffer *out);
void arc_put_sheet_json(const arc_sheet *sheet, arcread_buffer *out);

#endif
