/* Random screenshots, some spoilt past reading: whatever is called exact must be the screen that was drawn.
 * A number on the command line asks for that many. */
#include <stdlib.h>

#include "support/mockup.h"

static int pictures = 48;

static int32_t random_color(test_random *random) {
    static const int32_t treacherous[] = {0x000000, 0x000000, 0xFFFFFF, 0x333333, 0x666666, 0xE53AA3};
    int choice = test_between(random, 0, 2 * ARC_COUNT(treacherous) - 1);
    return choice < (int)ARC_COUNT(treacherous) ? treacherous[choice] : test_between(random, 0, 0xFFFFFF);
}

static bool one_in(test_random *random, int chances) {
    return test_between(random, 1, chances) == 1;
}

static void round_corners(mockup *picture, arcread_box box, int radius, int32_t rgb) {
    for (int i = 0; i < 4 * radius * radius; i++) {
        int corner = i % 4;
        int y = i / 4 / radius;
        int x = i / 4 % radius;
        if ((radius - y) * (radius - y) + (radius - x) * (radius - x) > radius * (radius + 1)) {
            arcread_box dot = {box.y + (corner / 2 ? box.height - 1 - y : y),
                               box.x + (corner % 2 ? box.width - 1 - x : x), 1, 1};
            mockup_fill(picture, dot, rgb);
        }
    }
}

static mockup make_page(test_random *random, arcread_box *box) {
    box->y = test_between(random, 0, 50);
    box->x = test_between(random, 0, 50);
    box->height = test_between(random, 130, 420);
    box->width = one_in(random, 6) ? box->height * test_between(random, 90, 130) / 100 : box->height;
    int width = box->x + box->width + test_between(random, 0, 50);
    int height = box->y + box->height + test_between(random, 0, 50);
    mockup picture = mockup_new(width, height, random_color(random));
    for (int panels = test_between(random, 0, 4); panels > 0; panels--) {
        arcread_box panel;
        panel.y = test_between(random, 0, height);
        panel.x = test_between(random, 0, width);
        panel.height = test_between(random, 2, 80);
        panel.width = test_between(random, 2, 200);
        mockup_fill(&picture, panel, random_color(random));
    }
    return picture;
}

static mockup make_screenshot(test_random *random, const arcread_grid *grid) {
    arcread_box box;
    mockup picture = make_page(random, &box);
    int frame = one_in(random, 2) ? test_between(random, 1, 9) : 0;
    int32_t frame_color = random_color(random);
    mockup_fill(&picture,
                (arcread_box){box.y - frame, box.x - frame, box.height + 2 * frame, box.width + 2 * frame},
                frame_color);
    arcread_palette palette = mockup_palette(one_in(random, 5) ? "arc1-openworld" : "standard");
    mockup_draw(&picture, box, grid, &palette, one_in(random, 6) ? MOCKUP_BILINEAR : MOCKUP_NEAREST);
    if (box.height >= 5 * ARCREAD_SIDE && one_in(random, 2)) {
        mockup_rule(&picture, box, 0, 1, random_color(random));
    }
    round_corners(&picture, box, frame ? test_between(random, 0, box.height / 40) : 0, frame_color);
    for (int passes = test_between(random, -2, 2); passes > 0; passes--) {
        mockup_blur(&picture);
    }
    if (one_in(random, 3)) {
        mockup_add_noise(&picture, random, test_between(random, 1, 14));
    }
    return picture;
}

static void no_wrong_state_is_called_exact(void **state) {
    (void)state;
    int exact = 0;
    int wrong = 0;
    for (int seed = 0; seed < pictures; seed++) {
        test_random random = {seed + 1};
        arcread_grid grid = mockup_game_grid(seed % 2 ? "tu93" : "dc22", seed / 2);
        mockup picture = make_screenshot(&random, &grid);
        const mockup_result *result = mockup_read(&picture, NULL, NULL);
        assert_int_equal(result->code, ARCREAD_END);
        for (int i = 0; i < result->count; i++) {
            bool is_exact = result->readings[i].info.status == ARCREAD_EXACT;
            exact += is_exact;
            if (is_exact && memcmp(&result->readings[i].grid, &grid, sizeof grid) != 0) {
                print_error("seed %d: a wrong grid is called exact\n", seed);
                wrong++;
            }
        }
        mockup_free(&picture);
    }
    print_message("%d of %d exact\n", exact, pictures);
    assert_int_equal(wrong, 0);
    assert_true(exact >= pictures * 2 / 3);
}

int main(int argc, char **argv) {
    pictures = argc > 1 ? (int)strtol(argv[1], NULL, 10) : pictures;
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_wrong_state_is_called_exact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
