/* Bringing a board into line with a screen that memory has edited, so that the rules can go on from it. */
#include "learn/redraw.h"

enum {
    FARTHEST = 16 /* pixels that a piece is looked for */
};

typedef struct redrawing {
    arc_board *board;
    arc_lexicon *lexicon;
    const arc_board *from;
    const arcread_grid *screen;
} redrawing;

/* Whether the screen has only the thing's colours where it would lie, and something there is new. */
static bool has_arrived(const redrawing *r, const arc_thing *t, arcread_box box) {
    arc_figure look = arc_figure_of(r->lexicon, t->look);
    unsigned colors = 0;
    bool is_new = false;
    ARC_EACH_PIXEL(y, x, box) {
        if (arc_pixel_of(&look, box, y, x) != ARC_SEE_THROUGH) {
            colors |= 1U << r->screen->pixels[y][x];
            is_new |= r->screen->pixels[y][x] != r->from->screen.pixels[y][x];
        }
        if (colors & ~look.colors) {
            return false;
        }
    }
    return is_new && colors == look.colors;
}

static bool has_stayed(const redrawing *r, int thing) {
    ARC_EACH_PIXEL(y, x, arc_thing_box(&r->from->things[thing])) {
        if (r->from->owner[y][x] == thing && r->screen->pixels[y][x] != r->from->screen.pixels[y][x]) {
            return false;
        }
    }
    return true;
}

static void find_nearby(const redrawing *r, arc_thing *t) {
    for (int n = 4; n < 4 * (FARTHEST + 1); n++) {
        arcread_shift unit = arc_key_unit((arcread_action){.id = ARCREAD_ACTION_UP + n % 4});
        arcread_box box = {t->y + n / 4 * unit.dy, t->x + n / 4 * unit.dx, t->height, t->width};
        if (arc_box_holds(ARC_WHOLE_SCREEN, box) && has_arrived(r, t, box)) {
            t->y = (int16_t)box.y;
            t->x = (int16_t)box.x;
            t->heading = (int8_t)(n % 4);
            return;
        }
    }
}

/* It keeps its shape, and takes the colours of the screen. If those are the ground's, it is gone. */
static void take_look(const redrawing *r, arc_thing *t) {
    uint8_t pixels[ARC_SCREEN_PIXELS];
    arcread_box box = arc_thing_box(t);
    arc_figure look = arc_figure_of(r->lexicon, t->look);
    memcpy(pixels, look.pixels, (size_t)arc_box_area(box));
    t->gone = true;
    ARC_EACH_PIXEL(y, x, box) {
        uint8_t *pixel = &pixels[(y - box.y) * box.width + x - box.x];
        if (*pixel != ARC_SEE_THROUGH && !(t->under >> r->screen->pixels[y][x] & 1)) {
            *pixel = r->screen->pixels[y][x];
            t->gone &= *pixel == r->board->ground.pixels[y][x];
        }
    }
    arc_set_look(t, r->lexicon, arc_figure_symbol(r->lexicon, pixels, box.height, box.width));
    t->kind = arc_kind_of_look(r->lexicon, t->look, t->kind);
    t->gone |= !t->look;
}

/* `around` is the box around the mask. */
static bool shows_within(const arc_board *board, int thing, const arc_mask *mask, arcread_box around) {
    arcread_box box = thing < board->count ? arc_thing_box(&board->things[thing]) : (arcread_box){0};
    ARC_EACH_PIXEL(y, x, arc_box_overlap(box, around)) {
        if (board->owner[y][x] == thing && arc_mask_has(mask, y, x)) {
            return true;
        }
    }
    return false;
}

static void place_anew(const redrawing *r, int thing) {
    arc_thing *t = &r->board->things[thing];
    *t = r->from->things[thing];
    t->rest += t->rest < ARC_LONG_REST;
    if (!has_stayed(r, thing)) {
        t->rest = 0;
        find_nearby(r, t);
        take_look(r, t);
    }
    if (!t->gone) {
        arc_place(r->board, r->lexicon, thing);
    }
}

void arc_redraw_board(arc_board *board, arc_lexicon *lexicon, const arc_board *from,
                      const arcread_grid *screen) {
    arc_mask wrong;
    bool in_doubt[ARC_MOST_THINGS] = {0};
    arc_screens_differ(&board->screen, screen, &board->bands, &wrong);
    arcread_box around = arc_box_around(&wrong);
    for (int n = 0; n < board->count; n++) {
        in_doubt[n] = shows_within(board, n, &wrong, around) || shows_within(from, n, &wrong, around);
    }
    for (int n = 0; n < board->count; n++) {
        if (in_doubt[n]) {
            arc_lift(board, lexicon, n);
            board->things[n].gone = true;
        }
    }
    for (int n = 0; n < from->count; n++) {
        if (in_doubt[n]) {
            place_anew(&(redrawing){board, lexicon, from, screen}, n);
        }
    }
    board->player =
        from->player != ARC_NO_THING && !board->things[from->player].gone ? from->player : ARC_NO_THING;
    arc_paint_screen(board, screen);
}
