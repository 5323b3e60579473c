/* Random sprites move, turn and overlap on random scenery. Each step checks what holds of every scene. */
#include <string.h>

#include "support/board.h"

enum {
    SEEDS = 40,
    STEPS = 30,
    SPRITES = 5,
    LARGEST = 6,
    LANE = 12,     /* the rows that a sprite has to itself, where sprites keep apart */
    FIRST_INK = 6, /* scenery has the colours below the background, and sprites those above it */
    CLEAR = UINT8_MAX
};

typedef struct sprite {
    int y, x, side;
    uint8_t pixels[LARGEST][LARGEST];
} sprite;

typedef struct world {
    test_random random;
    arcread_grid scenery;
    sprite sprites[SPRITES];
} world;

static int between(world *w, int low, int high) {
    return test_between(&w->random, low, high);
}

/* A square of two colours, which no other sprite has, less one corner. */
static void make_sprite(world *w, sprite *s, int number) {
    *s = (sprite){.y = number * LANE + 3, .x = between(w, 8, 50), .side = between(w, 3, LARGEST)};
    for (int at = 0; at < s->side * s->side; at++) {
        s->pixels[at / s->side][at % s->side] = (uint8_t)(FIRST_INK + 2 * number + !between(w, 0, 3));
    }
    s->pixels[0][0] = CLEAR;
}

static void make_world(world *w, board *b, int seed) {
    w->random.seed = (uint64_t)seed;
    board_clear(b);
    for (int n = between(w, 0, 3); n > 0; n--) {
        int y = between(w, -8, 40);
        int x = between(w, -8, 40);
        int side = between(w, 20, 30);
        board_fill(b, (arcread_box){y, x, side, side + 4}, between(w, 0, BOARD_BACKGROUND - 1));
    }
    w->scenery = b->grid;
    for (int n = 0; n < SPRITES; n++) {
        make_sprite(w, &w->sprites[n], n);
    }
}

static void turn(sprite *s) {
    sprite old = *s;
    for (int at = 0; at < s->side * s->side; at++) {
        s->pixels[at % s->side][s->side - 1 - at / s->side] = old.pixels[at / s->side][at % s->side];
    }
}

static void draw_world(const world *w, board *b) {
    b->grid = w->scenery;
    for (const sprite *s = w->sprites; s < w->sprites + SPRITES; s++) {
        for (int at = 0; at < s->side * s->side; at++) {
            int color = s->pixels[at / s->side][at % s->side];
            board_fill(b, (arcread_box){s->y + at / s->side, s->x + at % s->side, color != CLEAR, 1}, color);
        }
    }
}

/* Returns the sum of what the games return. */
static int for_each_seed(int (*play)(world *w, board *b)) {
    int sum = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        void *b = NULL;
        world w;
        assert_int_equal(board_setup(&b), 0);
        make_world(&w, b, seed);
        sum += play(&w, b);
        board_teardown(&b);
    }
    return sum;
}

static int jostle(world *w, board *b) {
    for (int step = 0; step < STEPS; step++) {
        for (sprite *s = w->sprites; s < w->sprites + SPRITES; s++) {
            const sprite *other = &w->sprites[between(w, 0, SPRITES - 1)];
            int choice = between(w, 0, 9);
            if (choice < 4) {
                s->y = (choice ? s->y : other->y) + between(w, -3, 3);
                s->x = (choice ? s->x : other->x) + between(w, -3, 3);
            }
            if (choice == 3 || choice == 4) {
                turn(s);
            }
        }
        draw_world(w, b);
        if (!between(w, 0, 4)) {
            board_animate(b);
        }
        board_step(b, between(w, 0, 19) ? between(w, ARCREAD_ACTION_UP, ARCREAD_ACTION_RIGHT)
                                        : ARCREAD_ACTION_RESET);
    }
    return 0;
}

static void test_sprites_that_turn_and_overlap_keep_every_promise(void **unused) {
    (void)unused;
    for_each_seed(jostle);
}

static const arcread_scene_object *object_of(const board *b, const sprite *s) {
    return board_object(b, s->y + 1, s->x + 1);
}

static void slide(world *w, board *b, sprite *s, int by) {
    s->x += s->x + by < 1 || s->x + by + s->side >= ARCREAD_SIDE ? -by : by;
    draw_world(w, b);
    board_step(b, BOARD_NO_ACTION);
}

static bool is_whole(const board *b, const sprite *s) {
    const arcread_box box = {s->y, s->x, s->side, s->side};
    return memcmp(&object_of(b, s)->box, &box, sizeof box) == 0;
}

/* Once a sprite has moved, there is no doubt of what it is. */
static void introduce(world *w, board *b, int ids[SPRITES]) {
    slide(w, b, w->sprites, 0);
    for (int n = 0; n < 2 * SPRITES; n++) {
        slide(w, b, &w->sprites[n / 2], LARGEST + 1);
        ids[n / 2] = object_of(b, &w->sprites[n / 2])->id;
    }
}

static int keep_apart(world *w, board *b) {
    int ids[SPRITES];
    introduce(w, b, ids);
    for (int step = 0; step < STEPS; step++) {
        int n = between(w, 0, SPRITES - 1);
        sprite *s = &w->sprites[n];
        int x = s->x;
        slide(w, b, s, between(w, 1, 8) * (step % 2 ? 1 : -1));
        assert_events(b, "moved %d by 0 %d", ids[n], s->x - x);
        assert_true(object_of(b, s)->id == ids[n] && is_whole(b, s));
    }
    return 0;
}

static void test_sprites_that_keep_apart_are_whole_and_keep_their_ids(void **unused) {
    (void)unused;
    for_each_seed(keep_apart);
}

/* Returns how many turns were told as just that. */
static int turn_each(world *w, board *b) {
    int ids[SPRITES];
    int told = 0;
    introduce(w, b, ids);
    for (int n = 0; n < SPRITES; n++) {
        turn(&w->sprites[n]);
        slide(w, b, &w->sprites[n], 0);
        const arcread_scene *scene = b->view.scene;
        assert_non_null(test_object_of(scene, ids[n]));
        told += scene->event_count == 1 && scene->events[0].type == ARCREAD_EVENT_TURNED &&
                scene->events[0].id == ids[n] && is_whole(b, &w->sprites[n]);
    }
    return told;
}

/* A turn on the spot that alters few pixels may be told as a change. */
static void test_sprites_that_turn_keep_their_ids_and_their_turns_are_told(void **unused) {
    (void)unused;
    int told = for_each_seed(turn_each);
    assert_int_equal(told, SEEDS * SPRITES);
}

static void test_noise_keeps_every_promise(void **state) {
    board *b = *state;
    test_random random = {1};
    for (int step = 0; step < 2 * ARCREAD_COLORS; step++) {
        int rarity = step % 2 ? 8 : 0;
        for (int at = 0; at < ARCREAD_SIDE * ARCREAD_SIDE; at++) {
            if (!test_between(&random, 0, rarity)) {
                b->grid.pixels[at / ARCREAD_SIDE][at % ARCREAD_SIDE] =
                    (uint8_t)test_between(&random, 0, step / 2);
            }
        }
        board_step(b, ARCREAD_ACTION_UP);
    }
}

/* No two neighbours are alike, so there are as many regions as there can be. */
static void test_checkers_keep_every_promise(void **state) {
    board *b = *state;
    for (int step = 0; step < ARCREAD_COLORS; step++) {
        for (int at = 0; at < ARCREAD_SIDE * ARCREAD_SIDE; at++) {
            int y = at / ARCREAD_SIDE;
            int x = at % ARCREAD_SIDE;
            b->grid.pixels[y][x] = (uint8_t)((x + (1 + step % 2 * 2) * y + step) % (2 + step - step % 2));
        }
        board_step(b, ARCREAD_ACTION_UP);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_sprites_that_turn_and_overlap_keep_every_promise),
        cmocka_unit_test(test_sprites_that_keep_apart_are_whole_and_keep_their_ids),
        cmocka_unit_test(test_sprites_that_turn_keep_their_ids_and_their_turns_are_told),
        board_test(test_noise_keeps_every_promise),
        board_test(test_checkers_keep_every_promise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
