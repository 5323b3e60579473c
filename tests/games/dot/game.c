/* The smallest game: a yellow dot on a purple field, and a budget band down the left edge. It has only a
 * reader. */
#include "engine/fields.h"

enum {
    FIELD = ARC_PURPLE,
    DOT = ARC_YELLOW,
    BAND = ARC_WHITE,
    CELL = 8, /* pixels a side */
    CELLS = ARCREAD_SIDE / CELL,
    BAND_LENGTH = 40
};

typedef struct dot_screen {
    arcread_cell dot;
    int hud;
} dot_screen;

static const dot_screen *shown(const arcread_state *state) {
    return (const dot_screen *)state->shown;
}

static void draw(const arcread_state *state, arc_canvas *canvas) {
    const arcread_cell dot = shown(state)->dot;
    arc_canvas_fill(canvas, FIELD);
    arc_paint_box(canvas, (arcread_box){dot.row * CELL, dot.col * CELL, CELL, CELL}, DOT);
    arc_paint_box(canvas, (arcread_box){0, 0, shown(state)->hud, 1}, BAND);
}

/* It need only find the likeliest state: the engine redraws that to see whether it is right. */
static arc_sighting read_screen(const arc_colors *colors, arcread_state *state) {
    dot_screen screen = {.dot = {-1, -1}};
    for (int n = 0; n < CELLS * CELLS; n++) {
        if (arc_mask_has(&colors->of[DOT], n / CELLS * CELL, n % CELLS * CELL + 1)) {
            screen.dot = (arcread_cell){n / CELLS, n % CELLS};
        }
    }
    while (screen.hud < BAND_LENGTH && arc_mask_has(&colors->of[BAND], screen.hud, 0)) {
        screen.hud++;
    }
    *(dot_screen *)state->shown = screen;
    return screen.dot.row < 0 ? ARC_OTHER_GAME : ARC_STATE_READ;
}

static int hud(const arcread_state *state) {
    return shown(state)->hud;
}

static const arc_field fields[] = {
    {ARC_KEY("dot", arc_pair_field), ARC_MEMBER(dot_screen, dot), .high = CELLS - 1},
    {ARC_KEY("hud", arc_int_field), ARC_MEMBER(dot_screen, hud), .high = BAND_LENGTH},
    {0}};

static const arc_game_reader reader = {.shown_size = sizeof(dot_screen),
                                       .read = read_screen,
                                       .draw = draw,
                                       .fields = fields,
                                       .band = {0, 0, BAND_LENGTH, 1},
                                       .hud = hud};

const arc_game dot_game = {.name = "dot", .reader = &reader};
