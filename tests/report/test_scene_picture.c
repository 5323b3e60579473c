#include <png.h>
#include <string.h>

#include "support/test.h"

enum {
    SIDE = 752,
    MARGIN = 24,
    ZOOM = 11,
    OUTLINE = 0x5CFFE0,
    ALARM = 0xFF2D55
};

static uint8_t rgb[SIDE][SIDE][3];

static void draw(const arcread_scene *scene, const arcread_box *marks, size_t count) {
    arcread_error error;
    arcread_buffer *out = arcread_buffer_new();
    assert_ok(arcread_scene_to_png(scene, marks, count, out, &error));
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&image, arcread_buffer_data(out), arcread_buffer_size(out)));
    assert_true(image.width == SIDE && image.height == SIDE);
    image.format = PNG_FORMAT_RGB;
    assert_true(png_image_finish_read(&image, NULL, rgb, 0, NULL));
    arcread_buffer_free(out);
}

/* `left` picture pixels to the left of a screen pixel. */
static int color_at(int y, int x, int left) {
    const uint8_t *at = rgb[MARGIN + y * ZOOM + ZOOM / 2][MARGIN + x * ZOOM - left];
    return at[0] << 16 | at[1] << 8 | at[2];
}

static int count_outline_pixels(void) {
    int count = 0;
    for (int at = 0; at < SIDE * SIDE; at++) {
        count += memcmp(rgb[at / SIDE][at % SIDE], "\x5c\xff\xe0", 3) == 0;
    }
    return count;
}

static void test_pieces_are_drawn_outlined_and_named(void **unused) {
    (void)unused;
    arcread_palette palette;
    assert_int_equal(arcread_palette_builtin(0, &palette, NULL), ARCREAD_OK);
    arcread_scene_object wall = {
        .kind = "wall", .role = ARCREAD_ROLE_SCENERY, .box = {50, 5, 1, 2}, .pixels = "22"};
    arcread_scene_object piece = {.kind = "", .box = {20, 30, 2, 2}, .pixels = "c.99"};
    const arcread_scene_object *objects[] = {&wall, &piece};
    const arcread_scene scene = {.background = 4, .object_count = 2, .objects = objects};
    draw(&scene, (const arcread_box[]){{40, 40, 2, 2}, {-9, 99, 3, 3}}, 2);
    assert_int_equal(color_at(20, 30, -5), palette.rgb[12]);
    assert_int_equal(color_at(20, 31, -5), palette.rgb[4]);
    assert_int_equal(color_at(20, 30, 1), OUTLINE);
    assert_int_equal(color_at(50, 5, 1), palette.rgb[4]);
    assert_int_equal(color_at(40, 40, 3), ALARM);
    int without_name = count_outline_pixels();
    piece.kind = "player";
    draw(&scene, NULL, 0);
    assert_true(count_outline_pixels() > 2 * without_name);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_pieces_are_drawn_outlined_and_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
