/* JPEG, BMP, TGA and PNM. */
#include "support/mockup.h"

#define STBI_WRITE_NO_STDIO
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

static void append(void *out, void *bytes, int size) {
    arc_put_bytes(out, bytes, (size_t)size);
}

static void put_pnm(arcread_buffer *out, const mockup *picture, bool plain, int maximum) {
    arc_printf(out, "P%d\n# a comment\n%d %d\n%d\n", plain ? 3 : 6, picture->width, picture->height, maximum);
    for (int i = 0; i < picture->width * picture->height * 3; i++) {
        int value = picture->rgb[i] * maximum / UINT8_MAX;
        const uint8_t bytes[] = {value >> 8, value & UINT8_MAX};
        if (plain) {
            arc_printf(out, "%d ", value);
        } else {
            arc_put_bytes(out, bytes + (maximum <= UINT8_MAX), 1 + (maximum > UINT8_MAX));
        }
    }
}

/* Cuts at each of the first and last bytes, and here and there between. */
static void assert_whole_or_refused(arcread_buffer *file, const arcread_grid *grid) {
    assert_shows(mockup_read_file(file->data, file->size), grid);
    for (size_t size = 1; size < file->size; size += size < 80 || size + 120 > file->size ? 1 : 101) {
        const mockup_result *result = mockup_read_file(file->data, size);
        assert_int_equal(result->code, ARCREAD_ERROR_FORMAT);
        assert_int_equal(result->count, 0);
    }
    arc_buffer_release(file);
}

static void bmp_tga_and_ppm_are_read_whole_or_refused(void **state) {
    (void)state;
    arcread_grid grid = mockup_game_grid("dc22", 9);
    arcread_palette palette = mockup_palette("standard");
    mockup picture = mockup_of(&grid, &palette, 1);
    arcread_buffer file = {0};
    assert_true(stbi_write_bmp_to_func(append, &file, picture.width, picture.height, 3, picture.rgb));
    assert_whole_or_refused(&file, &grid);
    for (stbi_write_tga_with_rle = 0; stbi_write_tga_with_rle < 2; stbi_write_tga_with_rle++) {
        assert_true(stbi_write_tga_to_func(append, &file, picture.width, picture.height, 3, picture.rgb));
        assert_whole_or_refused(&file, &grid);
    }
    put_pnm(&file, &picture, false, UINT8_MAX);
    assert_whole_or_refused(&file, &grid);
    mockup_free(&picture);
}

static void a_jpeg_is_read_whole_or_refused(void **state) {
    (void)state;
    static char bytes[1 << 16];
    FILE *file = fopen(FIXTURES "/screens/jpeg/03.jpg", "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    (void)fclose(file);
    const mockup_result *result = mockup_read_file(bytes, size);
    assert_int_equal(result->readings[0].info.status, ARCREAD_EXACT);
    arcread_grid grid = result->readings[0].grid;
    arcread_buffer copy = {0};
    arc_put_bytes(&copy, bytes, size);
    assert_whole_or_refused(&copy, &grid);
}

static void ppm_pictures_of_any_depth_and_size_follow_one_another(void **state) {
    (void)state;
    static const int maxima[] = {255, 65535, 1023, 127, 255};
    arcread_palette palette = mockup_palette("standard");
    arcread_buffer file = {0};
    for (int i = 0; i < (int)ARC_COUNT(maxima); i++) {
        arcread_grid grid = mockup_other_grid(i);
        mockup picture = mockup_of(&grid, &palette, 1 + i % 2);
        put_pnm(&file, &picture, i == 2, maxima[i]);
        mockup_free(&picture);
    }
    const mockup_result *result = mockup_read_file(file.data, file.size);
    assert_int_equal(result->code, ARCREAD_END);
    assert_int_equal(result->count, ARC_COUNT(maxima));
    for (int i = 0; i < result->count; i++) {
        arcread_grid grid = mockup_other_grid(i);
        assert_memory_equal(&result->readings[i].grid, &grid, sizeof grid);
    }
    arc_buffer_release(&file);
}

static void a_bad_pnm_header_is_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"P6 20000 1 255\n", "past the limit"},
                                           {"P6 0 1 255\n", "no pixels"},
                                           {"P6 1 1 0\n", "maximum value"},
                                           {"P6 99999999999999 1 255\n", "too large"},
                                           {"P2 1 1 15 16\n", "above the maximum"}};
    for (size_t i = 0; i < ARC_COUNT(cases); i++) {
        assert_contains(mockup_read_file(cases[i][0], strlen(cases[i][0]))->error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bmp_tga_and_ppm_are_read_whole_or_refused),
        cmocka_unit_test(a_jpeg_is_read_whole_or_refused),
        cmocka_unit_test(ppm_pictures_of_any_depth_and_size_follow_one_another),
        cmocka_unit_test(a_bad_pnm_header_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
