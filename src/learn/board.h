/* The state that rules work on: the ground, the pieces on it, and the screen that they draw. */
#ifndef ARC_LEARN_BOARD_H
#define ARC_LEARN_BOARD_H

#include <arcread/scene.h>
#include <arcread/state.h>
#include <arcread/world.h>

#include "core/shape.h"
#include "learn/lexicon.h"

enum {
    ARC_MOST_THINGS = 192, /* further pieces count as ground */
    ARC_GROUND = ARC_MOST_THINGS,
    ARC_MOST_GROUNDS = 60,
    ARC_NO_THING = -1,
    ARC_MOST_UNDONE = 16,
    ARC_STIRS = 4,
    ARC_LONG_REST = 8 /* rests are counted up to this */
};

/* A piece, with the little that rules may ask of its past. */
typedef struct arc_thing {
    int id; /* -1 for one that a rule has made */
    arc_symbol kind, look;
    int16_t y, x, height, width;
    uint16_t under; /* a bit for each colour that is drawn over it */
    int8_t heading; /* the arc_way, one of the first four, of its last move; or -1 */
    uint8_t rest;   /* steps since it last moved or changed */
    bool gone;
} arc_thing;

/* The last steps that changed the screen: the pixels that each changed, the latest first. */
typedef struct arc_stirs {
    arc_mask changed[ARC_STIRS];
    uint64_t count; /* of such steps in this level */
} arc_stirs;

/* It holds no pointer, so it is copied by assignment. */
typedef struct arc_board {
    arcread_grid screen, ground;
    /* What shows at each pixel: a thing's index, or else ARC_GROUND plus an index of `grounds`. */
    uint8_t owner[ARCREAD_SIDE][ARCREAD_SIDE];
    uint8_t ground_owner[ARCREAD_SIDE][ARCREAD_SIDE]; /* the same without the things */
    arc_symbol grounds[ARC_MOST_GROUNDS];             /* kinds of tile; 0, the first, is all the unnamed */
    arc_mask bands;                                   /* pixels about which nothing is claimed */
    int cell;
    arcread_cell origin;
    int clock;                      /* steps since the level was laid out; -1 if that is not known */
    arcread_action click;           /* the last in this level, if its id is that of a click */
    int click_age;                  /* steps since then */
    int arrows;                     /* arrow keys in a row */
    int last_action;                /* its id */
    uint64_t past[ARC_MOST_UNDONE]; /* keys of the screens that undo would give, the latest first; or 0 */
    arc_stirs stirs;
    int player; /* a thing's index, or ARC_NO_THING */
    int count;
    arc_thing things[ARC_MOST_THINGS];
} arc_board;

/* This is all that knows how screens are cut. `scene` is the world's, or NULL: the pieces then have no past.
 */
void arc_board_of_world(arc_board *board, arc_lexicon *lexicon, const arcread_world *world,
                        const arcread_scene *scene);
/* The thing that has an id, or ARC_NO_THING. The search starts at `likely`. */
int arc_thing_with_id(const arc_board *board, int id, int likely);

/* Whether any of it shows. */
bool arc_is_in_sight(const arc_board *board, int thing);

/* Takes a thing off the screen, and draws it where it now is. */
void arc_lift(arc_board *board, const arc_lexicon *lexicon, int thing);
void arc_place(arc_board *board, const arc_lexicon *lexicon, int thing);
/* A new thing, not yet placed; ARC_NO_THING if there is no room. */
int arc_add_thing(arc_board *board, const arc_lexicon *lexicon, arc_symbol kind, arc_symbol look, int y,
                  int x);
void arc_set_look(arc_thing *thing, const arc_lexicon *lexicon, arc_symbol look);
/* Colours a pixel of the ground, and shows it. */
void arc_paint_ground(arc_board *board, int y, int x, int color);
/* The same for each pixel that is not as `wanted`. */
void arc_paint_screen(arc_board *board, const arcread_grid *wanted);
/* Sets the clocks of a board, which may be `before` itself, one action on. */
void arc_pass_time(const arc_board *before, arcread_action action, arc_board *after);
arcread_box arc_cell_around(const arc_board *board, int y, int x);
/* The pixels of one colour that are joined to [y, x]. */
void arc_patch_at(const arcread_grid *screen, int y, int x, arc_mask *patch);
/* Of a screen without its bands. */
uint64_t arc_screen_key(const arcread_grid *screen, const arc_mask *bands);
/* Marks the pixels that differ outside `ignored`, and says whether there are any. */
bool arc_screens_differ(const arcread_grid *a, const arcread_grid *b, const arc_mask *ignored,
                        arc_mask *where);

static inline bool arc_on_screen(int y, int x) {
    return y >= 0 && x >= 0 && y < ARCREAD_SIDE && x < ARCREAD_SIDE;
}

/* For any action but an arrow key, the same again. */
static inline arcread_action arc_opposite(arcread_action action) {
    action.id = action.id <= ARCREAD_ACTION_RIGHT ? ((action.id - 1) ^ 1) + 1 : action.id;
    return action;
}

static inline uint64_t arc_board_key(const arc_board *board) {
    return arc_screen_key(&board->screen, &board->bands);
}

/* The thing that shows at a pixel, or ARC_NO_THING. */
static inline int arc_thing_at(const arc_board *board, int y, int x) {
    return board->owner[y][x] < ARC_GROUND ? board->owner[y][x] : ARC_NO_THING;
}

static inline arc_symbol arc_kind_of_owner(const arc_board *board, int owner) {
    return owner < ARC_GROUND ? board->things[owner].kind : board->grounds[owner - ARC_GROUND];
}

static inline arcread_box arc_thing_box(const arc_thing *thing) {
    return (arcread_box){thing->y, thing->x, thing->height, thing->width};
}

/* Empty if the board has no player. */
static inline arcread_box arc_player_box(const arc_board *board) {
    return board->player == ARC_NO_THING ? (arcread_box){0} : arc_thing_box(&board->things[board->player]);
}

/* Whether the boxes overlap once one is `margin` larger on each side. */
static inline bool arc_boxes_near(arcread_box a, arcread_box b, int margin) {
    return a.y - margin < b.y + b.height && b.y < a.y + a.height + margin && a.x - margin < b.x + b.width &&
           b.x < a.x + a.width + margin;
}

// NOLINTBEGIN(bugprone-macro-parentheses): they declare their first two arguments
/* Each pixel [y, x] of a box that is on the screen. */
#define ARC_EACH_PIXEL(row, col, box)                                                                        \
    for (int row = (box).y < 0 ? 0 : (box).y, row##_end = arc_box_end((box).y, (box).height);                \
         (row) < row##_end; (row)++)                                                                         \
        for (int col = (box).x < 0 ? 0 : (box).x, col##_end = arc_box_end((box).x, (box).width);             \
             (col) < col##_end; (col)++)

/* Each pixel [y, x] of a mask. */
#define ARC_EACH_SET_PIXEL(y, x, mask)                                                                       \
    for (int y = 0, x = 0; (y) < ARCREAD_SIDE; (y)++)                                                        \
        for (uint64_t x##_left = (mask)->row[y]; x##_left && ((x) = __builtin_ctzll(x##_left), true);        \
             x##_left &= x##_left - 1)
// NOLINTEND(bugprone-macro-parentheses)

static inline int arc_box_end(int from, int length) {
    return from + length < ARCREAD_SIDE ? from + length : ARCREAD_SIDE;
}

/* The colour that a picture at `box` has at a pixel of the screen within that box. */
static inline int arc_pixel_of(const arc_figure *look, arcread_box box, int y, int x) {
    return look->pixels[(y - box.y) * look->width + (x - box.x)];
}

#endif
