/* The scene tracker. The input is a list of moves that paint, shift and turn parts of a screen, and take
 * steps. */
#include "core/limits.h"
#include "fuzz.h"

enum {
    MOST_MOVES = 48,
    FIXTURE_FRAMES = 1 << 16,
    LONGEST_SHIFT = 8,
    LEVELS = 3
};

typedef struct play {
    arc_bytes input;
    arcread_box box; /* what the moves work on */
    int floor;       /* the colour that they leave behind */
    fuzz_scenes scenes;
} play;

static int take(play *p, size_t count) {
    return fuzz_take(&p->input, count);
}

static uint8_t *pixel(arcread_grid *grid, int y, int x) {
    return &grid->pixels[(y + ARCREAD_SIDE) % ARCREAD_SIDE][(x + ARCREAD_SIDE) % ARCREAD_SIDE];
}

static uint8_t *pixel_in(arcread_grid *grid, arcread_box box, int at) {
    return pixel(grid, box.y + at / box.width, box.x + at % box.width);
}

static void choose_box(play *p) {
    size_t longest = take(p, 4) ? LONGEST_SHIFT : ARCREAD_SIDE;
    p->box.y = take(p, ARCREAD_SIDE);
    p->box.x = take(p, ARCREAD_SIDE);
    p->box.height = 1 + take(p, longest);
    p->box.width = 1 + take(p, longest);
    p->floor = *pixel(&p->scenes.grid, p->box.y - 1, p->box.x - 1);
}

static void paint(play *p) {
    unsigned color = (unsigned)take(p, ARCREAD_COLORS);
    unsigned colors = take(p, 2) ? 1 : 1 + (unsigned)take(p, ARCREAD_COLORS);
    uint32_t random = (uint32_t)take(p, UINT8_MAX);
    for (int at = 0; at < p->box.height * p->box.width; at++) {
        random = random * 1664525U + 1013904223U;
        *pixel_in(&p->scenes.grid, p->box, at) =
            (uint8_t)((color + (random >> 16) % colors) % ARCREAD_COLORS);
    }
}

static void add_piece(play *p) {
    choose_box(p);
    paint(p);
}

/* The box's pixels go elsewhere, perhaps mirrored, turned, or leaving a twin behind. */
static void shift(play *p) {
    arcread_grid old = p->scenes.grid;
    arcread_box from = p->box;
    int manner = take(p, 8);
    p->box.y = (from.y + ARCREAD_SIDE + take(p, 2 * LONGEST_SHIFT) - LONGEST_SHIFT) % ARCREAD_SIDE;
    p->box.x = (from.x + ARCREAD_SIDE + take(p, 2 * LONGEST_SHIFT) - LONGEST_SHIFT) % ARCREAD_SIDE;
    for (int at = 0; manner != 1 && at < from.height * from.width; at++) {
        *pixel_in(&p->scenes.grid, from, at) = (uint8_t)p->floor;
    }
    for (int at = 0; at < from.height * from.width; at++) {
        int y = at / from.width;
        int x = manner == 2 ? from.width - 1 - at % from.width : at % from.width;
        uint8_t *to =
            pixel(&p->scenes.grid, p->box.y + (manner == 3 ? x : y), p->box.x + (manner == 3 ? y : x));
        *to = *pixel_in(&old, from, at) == p->floor ? *to : *pixel_in(&old, from, at);
    }
}

/* As a band does, if the box is a strip. */
static void drain(play *p) {
    arcread_box bite = p->box;
    bool upright = bite.height > bite.width;
    *(upright ? &bite.height : &bite.width) = 1;
    *(upright ? &p->box.y : &p->box.x) += 1;
    *(upright ? &p->box.height : &p->box.width) -= p->box.height > 1 || p->box.width > 1;
    p->box.width += !p->box.width;
    for (int at = 0; at < bite.height * bite.width; at++) {
        *pixel_in(&p->scenes.grid, bite, at) = (uint8_t)p->floor;
    }
}

static void scroll(play *p) {
    p->box = (arcread_box){0, 0, ARCREAD_SIDE, ARCREAD_SIDE};
    shift(p);
}

static void load_fixture(play *p) {
    size_t choice = (size_t)take(p, FIXTURE_FRAMES);
    p->scenes.grid = fuzz_fixture(choice, choice / 2, true)->grid;
}

static void animate(play *p) {
    require(arcread_scene_tracker_animate(p->scenes.tracker, &p->scenes.grid, 1, NULL) == ARCREAD_OK);
}

static void change_level(play *p) {
    p->scenes.level = take(p, LEVELS);
}

static void leave_out(play *p) {
    (void)arcread_scene_tracker_leave_out(p->scenes.tracker, p->box, NULL);
}

static void go_on_with_a_copy(play *p) {
    arcread_scene_tracker *copy = arcread_scene_tracker_copy(p->scenes.tracker);
    require(copy);
    arcread_scene_tracker_free(p->scenes.tracker);
    p->scenes.tracker = copy;
}

static void go_on_with_what_was_learnt(play *p) {
    fuzz_scenes_relearn(&p->scenes);
}

void fuzz_scene(arc_bytes input) {
    static void (*const moves[])(play *) = {add_piece,
                                            add_piece,
                                            choose_box,
                                            paint,
                                            shift,
                                            shift,
                                            shift,
                                            drain,
                                            scroll,
                                            load_fixture,
                                            animate,
                                            change_level,
                                            leave_out,
                                            go_on_with_a_copy,
                                            go_on_with_what_was_learnt};
    play p = {.input = input, .box = {0, 0, 1, 1}};
    arcread_sheets *sheets = NULL;
    require(arcread_sheets_load(take(&p, 8) ? "none" : NULL, &sheets, NULL) == ARCREAD_OK);
    fuzz_scenes_begin(&p.scenes, sheets);
    for (int n = 0; n < MOST_MOVES && p.input.size; n++) {
        moves[take(&p, ARC_COUNT(moves))](&p);
        int action = take(&p, 2 * (ARCREAD_ACTION_UNDO + 1)) - 1;
        if (action <= ARCREAD_ACTION_UNDO) {
            fuzz_scenes_step(&p.scenes, (arcread_action){.id = action, .x = p.box.x, .y = p.box.y});
        }
    }
    fuzz_scenes_end(&p.scenes);
}
