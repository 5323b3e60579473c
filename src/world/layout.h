/* A layout is a world as bits: what the parser finds on one screen, and what the matcher compares. */
#ifndef ARC_WORLD_LAYOUT_H
#define ARC_WORLD_LAYOUT_H

#include "world/grouping.h"
#include "world/search.h"

enum {
    ARC_MAX_LAID_PIECES = 1024, /* past this, or the next, the rest of a screen is left to the ground */
    ARC_MAX_LAID_ROWS = 6144,
    ARC_MAX_NEW_TEXTURES = 20,                   /* that the sheet lacks */
    ARC_MAX_TEXTURES = 50 + ARC_MAX_NEW_TEXTURES /* a sheet has characters for 50 */
};

typedef struct arc_laid_piece {
    arc_pattern pattern; /* all of it, covered parts too. It is not prepared for searches */
    arc_place place;
    arc_look look;
    arc_naming naming;
    int hidden; /* how many of its pixels are off the screen, or have another colour on it */
    char kind[ARC_KIND_NAME_SIZE];
} arc_laid_piece;

/* A tile of several colours that the sheet or the screen has. */
typedef struct arc_texture {
    arc_pattern_row rows[ARC_LARGEST_CELL];
    int entry; /* or ARC_UNNAMED */
    int main_color;
    char symbol;
} arc_texture;

/* Drawing the ground and then the pieces in order gives the screen back, outside the bands. */
typedef struct arc_layout {
    arc_canvas screen;
    int background; /* the commonest colour */
    arc_color_set grain;
    arc_backdrop backdrop;
    arc_cell_lattice lattice;
    unsigned windows;  /* that have been parsed since the lattice was found */
    arc_canvas ground; /* with the likeliest colours wherever it is covered */
    arc_mask covered;  /* by a piece or a band */
    arc_mask band_mask;
    int band_count;
    arcread_band bands[ARC_MAX_BANDS];
    int texture_count, piece_count, row_count;
    arc_texture textures[ARC_MAX_TEXTURES];
    arc_laid_piece pieces[ARC_MAX_LAID_PIECES];
    arc_pattern_row rows[ARC_MAX_LAID_ROWS];
} arc_layout;

/* It copies only what is in use. */
void arc_layout_copy(arc_layout *to, const arc_layout *from);
/* Puts a copy of the pattern on top of the pieces, and names it. NULL if there is no room. `sheet` may be
 * NULL, here and below. */
arc_laid_piece *arc_layout_add(arc_layout *layout, const arc_pattern *pattern, arc_place place,
                               const arc_sheet *sheet);

/* A bit of a scenery's colour that was cut as a piece. It goes by that scenery's name. */
static inline bool arc_laid_is_stray_ground(const arc_laid_piece *piece, const arc_sheet *sheet) {
    return sheet && piece->naming.entry == ARC_UNNAMED && arc_is_one_color(piece->look.colors) &&
           (piece->look.colors & sheet->scenery);
}

static inline arcread_box arc_laid_box(const arc_laid_piece *piece) {
    return arc_pattern_box(&piece->pattern, piece->place.y, piece->place.x);
}

/* The piece's pixels in row `y` of the screen, which must be within its box. */
static inline uint64_t arc_laid_row(const arc_laid_piece *piece, int y) {
    return arc_shifted(piece->pattern.rows[y - piece->place.y].mask, piece->place.x);
}

/* Memory to work in. It remembers nothing from one screen to the next. */
typedef struct arc_parser arc_parser;

arc_parser *arc_parser_new(void);
void arc_parser_free(arc_parser *parser);
/* The sheet that was chosen, or else the built-in one of the screen's game, or else NULL. */
arcread_code arc_choose_sheet(arc_parser *parser, const arcread_sheets *sheets, const arc_canvas *screen,
                              const arc_sheet **sheet, arcread_error *error);
/* The layout depends on the screen and the sheet alone. */
void arc_parse(arc_parser *parser, const arc_canvas *screen, const arc_sheet *sheet, arc_layout *layout);

/* The part of a screen that must be read again after a step. Whatever runs on beyond it is ground. */
typedef struct arc_window {
    arc_shape pixels;
    const arc_mask *bands;
    arc_mask cover; /* those, and the pieces that are not read again */
} arc_window;

/* Replaces the pieces of a layout by those in a window on a later screen. The background stays,
 * and the ground is not worked out. */
void arc_parse_window(arc_parser *parser, const arc_canvas *screen, const arc_sheet *sheet,
                      const arc_window *window, arc_layout *layout);

/* Each cell gets the tile that is most like its ground. The ground that then differs from the map becomes a
 * piece of scenery for each colour. Those come first, so the layout's pieces are the world's last. NULL when
 * memory runs out. */
arcread_world *arc_layout_to_world(const arc_layout *layout, const arc_sheet *sheet);

#endif
