/* A game's reader, with tracking and rules. The input is a list of moves that edit a fixture's screen or
 * play on from it, so that most screens are exact, or nearly so, and few have been seen before. */
#include "core/action.h"
#include "core/limits.h"
#include "fuzz.h"

enum {
    MOST_MOVES = 24,
    FIXTURE_FRAMES = 1 << 16,
    LARGEST_PATCH = 16,
    LEVELS = 4
};

typedef struct play {
    size_t game, step;
    arc_bytes input;
    fuzz_frame frame;
    int64_t index;
    arcread_reading *reading;
    fuzz_stages stages;
} play;

static int take(play *p, size_t count) {
    return fuzz_take(&p->input, count);
}

static void submit(play *p, const arcread_grid *grid) {
    arcread_error error;
    require_ok(arcread_read_grid(p->reading, grid, p->index % 2 ? arcread_game_name(p->game) : NULL, &error));
    if (p->frame.game_state != ARCREAD_GAME_STATE_UNKNOWN) {
        arcread_reading_set_step(p->reading, p->index, p->frame.action, p->frame.level, p->frame.game_state);
    }
    p->index++;
    fuzz_stages_feed(&p->stages, p->reading);
}

static void show(play *p) {
    submit(p, &p->frame.grid);
}

static void show_nothing(play *p) {
    submit(p, NULL);
}

static void jump(play *p) {
    p->step = (size_t)take(p, FIXTURE_FRAMES);
    p->frame = *fuzz_fixture(p->game, p->step, false);
}

static void jump_into_animation(play *p) {
    p->frame = *fuzz_fixture(p->game, (size_t)take(p, FIXTURE_FRAMES), true);
}

static void show_next_step(play *p) {
    p->frame = *fuzz_fixture(p->game, ++p->step, false);
    show(p);
}

static void play_by_the_model(play *p) {
    const arcread_state *state = arcread_reading_state(p->reading);
    arcread_action actions[ARC_MAX_ACTIONS];
    size_t count = state ? arcread_state_actions(state, actions, ARC_COUNT(actions)) : 0;
    if (count) {
        arcread_error error;
        p->frame.action = actions[take(p, count)];
        require_ok(arcread_state_step(state, p->frame.action, p->stages.state, NULL, &error));
        require_ok(arcread_state_draw(p->stages.state, &p->frame.grid, &error));
    }
    show(p);
}

static void misreport_step(play *p) {
    p->frame.action = arc_key(take(p, ARCREAD_ACTION_UNDO + 2) - 1);
    if (p->frame.action.id == ARCREAD_ACTION_CLICK) {
        p->frame.action.x = take(p, 2 * ARCREAD_SIDE) - 1;
        p->frame.action.y = take(p, 2 * ARCREAD_SIDE) - 1;
    }
    p->frame.level = take(p, LEVELS) - 1;
    p->frame.game_state = (arcread_game_state)take(p, ARCREAD_GAME_OVER + 1);
}

/* Wraps around the screen's edges. */
static void copy_patch(arcread_grid *to, int y, int x, const arcread_grid *from, arcread_box patch) {
    for (int dy = 0; dy < patch.height; dy++) {
        for (int dx = 0; dx < patch.width; dx++) {
            to->pixels[(y + dy) % ARCREAD_SIDE][(x + dx) % ARCREAD_SIDE] =
                from->pixels[(patch.y + dy) % ARCREAD_SIDE][(patch.x + dx) % ARCREAD_SIDE];
        }
    }
}

static arcread_box take_box(play *p) {
    arcread_box box;
    box.y = take(p, ARCREAD_SIDE);
    box.x = take(p, ARCREAD_SIDE);
    box.height = 1 + take(p, LARGEST_PATCH);
    box.width = 1 + take(p, LARGEST_PATCH);
    return box;
}

static void paint(play *p) {
    arcread_grid plain;
    memset(&plain, take(p, ARCREAD_COLORS), sizeof plain);
    arcread_box box = take_box(p);
    copy_patch(&p->frame.grid, box.y, box.x, &plain, box);
}

static void shift_screen(play *p) {
    const arcread_grid before = p->frame.grid;
    arcread_box to = take_box(p);
    copy_patch(&p->frame.grid, to.y, to.x, &before, (arcread_box){0, 0, ARCREAD_SIDE, ARCREAD_SIDE});
    const arcread_box last_row = {ARCREAD_SIDE - 1, 0, 1, ARCREAD_SIDE};
    copy_patch(&p->frame.grid, last_row.y, 0, &before, last_row);
}

/* The box of one of a screen's objects, or any box if it has none. */
static arcread_box take_object(play *p, const arcread_grid *grid) {
    static arcread_object objects[ARC_MAX_OBJECTS];
    arcread_error error;
    require_ok(arcread_read_grid(p->reading, grid, NULL, &error));
    const arcread_state *state = arcread_reading_state(p->reading);
    size_t count = state ? arcread_state_objects(state, objects, ARC_COUNT(objects)) : 0;
    require(count <= ARC_COUNT(objects));
    arcread_box box = count ? objects[count - 1 - take(p, count)].box : take_box(p);
    box.y += ARCREAD_SIDE; /* an object may hang over the edge */
    box.x += ARCREAD_SIDE;
    return box;
}

static void borrow_object(play *p) {
    const arcread_grid *from = &fuzz_fixture(p->game, (size_t)take(p, FIXTURE_FRAMES), false)->grid;
    arcread_box object = take_object(p, from);
    arcread_box to = take(p, 4) ? take_object(p, &p->frame.grid) : take_box(p);
    copy_patch(&p->frame.grid, to.y, to.x, from, object);
}

/* Makes a damaged screen whole again, as whatever the reader made of it. */
static void redraw(play *p) {
    arcread_error error;
    require_ok(arcread_read_grid(p->reading, &p->frame.grid, NULL, &error));
    (void)arcread_state_draw(arcread_reading_state(p->reading), &p->frame.grid, NULL);
}

void fuzz_game(size_t game, arc_bytes input) {
    static void (*const moves[])(play *) = {
        show,           show_nothing, show_next_step, play_by_the_model, jump,  jump_into_animation,
        misreport_step, paint,        shift_screen,   borrow_object,     redraw};
    play p = {.game = game, .input = input, .reading = arcread_reading_new()};
    require(p.reading);
    fuzz_stages_begin(&p.stages, take(&p, 2));
    jump(&p);
    for (int n = 0; n < MOST_MOVES && p.input.size; n++) {
        moves[take(&p, ARC_COUNT(moves))](&p);
    }
    show(&p);
    fuzz_stages_end(&p.stages);
    arcread_reading_free(p.reading);
}
