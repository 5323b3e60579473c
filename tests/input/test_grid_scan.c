/* The tuned scanner, the portable one and Jansson agree, on good grids and on damaged ones. */
#include <stdlib.h>

#include "input/grid_scan.h"
#include "support/recording.h"

static bool jansson_grid(const char *text, size_t size, arcread_grid *grid) {
    json_t *rows = json_loadb(text, size, JSON_DISABLE_EOF_CHECK, NULL);
    bool good = json_array_size(rows) == ARCREAD_SIDE;
    for (size_t y = 0; good && y < ARCREAD_SIDE; y++) {
        const json_t *row = json_array_get(rows, y);
        good = json_array_size(row) == ARCREAD_SIDE;
        for (size_t x = 0; good && x < ARCREAD_SIDE; x++) {
            const json_t *cell = json_array_get(row, x);
            double color = json_number_value(cell);
            good = json_is_number(cell) && color >= 0 && color < ARCREAD_COLORS && color == (int)color;
            grid->pixels[y][x] = good ? (uint8_t)color : 0;
        }
    }
    json_decref(rows);
    return good;
}

static bool all_agree(const arcread_buffer *json) {
    uint8_t *text = malloc(json->size);
    assert_non_null(text);
    memcpy(text, json->data, json->size);
    arc_cursor tuned = {text, text + json->size, 0, NULL};
    arc_cursor portable = tuned;
    arc_cursor following = tuned;
    static arc_grid_memory memory; /* of all earlier grids, good and damaged */
    arcread_grid grids[4];
    bool good = jansson_grid(json->data, json->size, &grids[0]);
    assert_int_equal(arc_scan_grid(&tuned, &grids[1]), good);
    assert_int_equal(arc_scan_grid_portable(&portable, &grids[2]), good);
    assert_int_equal(arc_scan_next_grid(&following, &grids[3], &memory), good);
    assert_ptr_equal(tuned.at, portable.at);
    assert_ptr_equal(tuned.at, following.at);
    for (size_t n = 1; good && n < ARC_COUNT(grids); n++) {
        assert_memory_equal(&grids[0], &grids[n], sizeof grids[0]);
    }
    free(text);
    return good;
}

static void write_grid(arcread_buffer *json, int number) {
    static const char *const commas[] = {", ", ",", ", ", ",", " , ", ",\n  "};
    const arcread_grid grid = test_numbered_grid(number);
    json->size = 0;
    test_put_json_grid(json, &grid, commas[(size_t)number % ARC_COUNT(commas)]);
}

static void good_grids_are_read_alike(void **state) {
    (void)state;
    arcread_buffer json = {0};
    for (int n = 0; n < 60; n++) {
        write_grid(&json, n);
        assert_true(all_agree(&json));
    }
    arc_buffer_release(&json);
}

static void damaged_grids_are_judged_alike(void **state) {
    (void)state;
    static const char bytes[] = "0111259,, []x:/\n\xb1";
    test_random random = {1};
    arcread_buffer json = {0};
    int refused = 0;
    for (int n = 0; n < 1500; n++) {
        write_grid(&json, n / 8); /* so that most rows repeat the last grid's */
        size_t at = (size_t)test_between(&random, 0, (int)json.size - 4);
        for (int change = test_between(&random, 1, 2); change--; at++) {
            int shift = test_between(&random, -1, 1); /* drop, replace or add a byte */
            assert_non_null(arc_buffer_room(&json, 1));
            memmove(json.data + at + (shift > 0), json.data + at + (shift < 0), json.size - at - (shift < 0));
            json.size += (size_t)shift;
            json.data[at] = shift < 0 ? json.data[at] : bytes[test_between(&random, 0, sizeof bytes - 2)];
        }
        refused += !all_agree(&json);
    }
    assert_in_range(refused, 500, 1450);
    arc_buffer_release(&json);
}

static void whole_numbers_may_be_spelt_in_any_way(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int number;
    } cases[] = {{"7", 7},
                 {"15.0", 15},
                 {"1.200000000000000000e+01", 12},
                 {"1e1", 10},
                 {"\"3\"", 3},
                 {"2.5", -1},
                 {"16", -1},
                 {"1e-1", -1},
                 {"-1", -1},
                 {"1e9", -1},
                 {"1.25e1", -1},
                 {"null", -1},
                 {"99999999999999999999", -1}};
    for (size_t n = 0; n < ARC_COUNT(cases); n++) {
        const arc_bytes text = {(const uint8_t *)cases[n].text, strlen(cases[n].text)};
        assert_int_equal(arc_value_number(text, 15), cases[n].number);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(good_grids_are_read_alike),
        cmocka_unit_test(damaged_grids_are_judged_alike),
        cmocka_unit_test(whole_numbers_may_be_spelt_in_any_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
