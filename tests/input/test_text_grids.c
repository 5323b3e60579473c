/* Grids as programs print them. */
#include "support/recording.h"

static const char hex[] = "0123456789abcdef";
static const char letters[] = "WwgGcBMPRbSYOrNp";

typedef struct style {
    const char *before_grid, *before_row;
    int label_width; /* 0 for no row numbers */
    const char *after_label;
    const char *alphabet; /* NULL for decimal numbers */
    const char *between, *after_row, *after_grid;
} style;

static void put_rows(arcread_buffer *out, const style *way, int number, int rows) {
    const arcread_grid grid = test_numbered_grid(number);
    arc_put(out, way->before_grid);
    for (int y = 0; y < rows; y++) {
        arc_put(out, way->before_row);
        if (way->label_width) {
            arc_printf(out, "%*d%s", way->label_width, y, way->after_label);
        }
        for (int x = 0; x < ARCREAD_SIDE; x++) {
            arc_put(out, x ? way->between : "");
            if (way->alphabet) {
                arc_put_char(out, way->alphabet[grid.pixels[y][x]]);
            } else {
                arc_put_int(out, grid.pixels[y][x]);
            }
        }
        arc_put(out, way->after_row);
    }
    arc_put(out, way->after_grid);
}

static const test_steps *read_and_release(arcread_buffer *text) {
    const test_steps *read = test_read_steps(text->data, text->size, false);
    arc_buffer_release(text);
    return read;
}

#define CHECKSUM "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"
#define RULER "0123456789012345678901234567890123456789012345678901234567890123"
#define DASHES "----------------------------------------------------------------"

static const style plain_hex = {"", "", 0, "", hex, "", "\n", "\n"};

static void every_style_gives_its_grids(void **state) {
    (void)state;
    const style styles[] = {
        plain_hex,
        {"", "", 0, "", "0123456789ABCDEF", "", "\r\n", ""},
        {"", "", 0, "", hex, "", "\r", "\r"},
        {"Grid 0:\n", "  ", 0, "", hex, "", "\n\n", ""},
        {"[INFO] sha256 " CHECKSUM "\n", "", 0, "", hex, "", "\n", "saved " CHECKSUM "\ndone\n"},
        {"   " RULER "\n", "", 2, " ", hex, "", "\n", "\n"},
        {DASHES "\n", "12:00:01 INFO r", 1, "|", hex, "", "|\n", DASHES "\n"},
        {"", "", 2, ": ", hex, " ", "\n", "\n"},
        {"", "", 0, "", letters, "", "\n", "\n"},
        {"", "", 0, "", "$8#hqOCznf(G->I\"", "", "\n", "\n"},
        {"State: WIN\nFrame 0:\n", "  [", 0, "", NULL, ", ", "]\n", "New Level:\n"},
        {"", "", 0, "", NULL, ",", "\n", ""},
        {"# a title\n", "", 0, "", NULL, ",", "\r", ""},
        {"", "", 1, ";", NULL, ";", "\n", ""},
        {"", "", 0, "", NULL, ".0\t", "\n", "\n"},
        {"[", "[ ", 0, "", NULL, "\n  ", "]\n ", "]\n"},
        {"frame = [", "[", 0, "", NULL, ", ", "], ", "]\n"},
    };
    for (size_t n = 0; n < ARC_COUNT(styles); n++) {
        arcread_buffer text = {0};
        for (int number = 0; number < 4; number++) {
            put_rows(&text, &styles[n], number, ARCREAD_SIDE);
        }
        const test_steps *read = read_and_release(&text);
        assert_numbered_steps(read, 4);
        assert_int_equal(read->warnings, 0);
    }
}

static void letters_that_are_also_hex_are_told_by_their_case(void **state) {
    (void)state;
    arcread_buffer text = {0};
    put_rows(&text, &(style){"", "", 0, "", "BBBBBBBBcccccccc", "", "\n", ""}, 0, ARCREAD_SIDE);
    const test_steps *read = read_and_release(&text);
    assert_int_equal(read->count, 1);
    assert_int_equal(read->last[0].pixels[0][0], test_numbered_grid(0).pixels[0][0] < 8 ? 5 : 4);
}

static void a_missing_row_is_an_error_and_a_cut_end_a_warning(void **state) {
    (void)state;
    for (int at_end = 0; at_end < 2; at_end++) {
        arcread_buffer text = {0};
        put_rows(&text, &plain_hex, 0, ARCREAD_SIDE);
        put_rows(&text, &plain_hex, 1, ARCREAD_SIDE - 1);
        put_rows(&text, &plain_hex, 2, at_end ? 0 : ARCREAD_SIDE);
        const test_steps *read = read_and_release(&text);
        assert_int_equal(read->count, 1);
        if (at_end) {
            assert_contains(read->warning, "input: line 66: the last grid is cut off");
        } else {
            assert_refused(read, "lines 66 to 128: a grid has 63 rows");
        }
    }
}

static void a_cut_anywhere_gives_only_whole_grids(void **state) {
    (void)state;
    arcread_buffer text = {0};
    put_rows(&text, &plain_hex, 0, ARCREAD_SIDE);
    size_t first_size = text.size;
    put_rows(&text, &plain_hex, 1, ARCREAD_SIDE);
    for (size_t size = first_size; size < text.size - strlen("\n\n"); size += 11) {
        assert_numbered_steps(test_read_steps(text.data, size, false), 1);
    }
    arc_buffer_release(&text);
}

static void a_value_that_is_no_colour_is_never_passed_over(void **state) {
    (void)state;
    static const char *const values[] = {"16", "-1", "2.5", "n/a", "1,1"};
    const style csv = {"", "", 0, "", NULL, ",", "\n", ""};
    for (size_t n = 0; n < ARC_COUNT(values); n++) {
        arcread_buffer text = {0};
        put_rows(&text, &csv, 0, 30);
        arc_put(&text, values[n]);
        for (int x = 1; x < ARCREAD_SIDE; x++) {
            arc_put(&text, x + 1 < ARCREAD_SIDE ? ",0" : ",0\n");
        }
        put_rows(&text, &csv, 0, 33);
        assert_refused(read_and_release(&text), "lines 1 to 30");
    }
}

static void json_among_text_gives_its_grids_and_a_warning(void **state) {
    (void)state;
    const test_steps *read = test_read_json("INFO {'frame': [@0], 'action': 1}\nINFO {'frame': [@1]}\n");
    assert_numbered_steps(read, 2);
    assert_int_equal(read->warnings, 1);
    assert_contains(read->warning, "line 1: JSON among other text");
}

static void put_color(arcread_buffer *out, int layer, int color) {
    arcread_palette palette;
    arcread_error error;
    assert_ok(arcread_palette_builtin(0, &palette, &error));
    int32_t rgb = palette.rgb[color];
    arc_printf(out, "\x1b[%d;2;%d;%d;%dm", layer, rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff);
}

static void put_terminal(arcread_buffer *out, int number, bool halves, int width) {
    const arcread_grid grid = test_numbered_grid(number);
    arc_put(out, "\x1b[?25l\x1b[H\x1b[2JStep: 1 - State: NOT_FINISHED\n");
    for (int y = 0; y < ARCREAD_SIDE; y += 1 + halves) {
        arc_put_char(out, '\n');
        for (int x = 0; x < width; x++) {
            put_color(out, 48, grid.pixels[y][x]);
            put_color(out, 38, grid.pixels[y + halves][x]);
            arc_put(out, halves ? "\u2584\x1b[0m" : "\u2588\u2588\x1b[0m");
        }
    }
}

static void terminal_output_is_read(void **state) {
    (void)state;
    arcread_buffer text = {0};
    put_terminal(&text, 0, false, ARCREAD_SIDE);
    put_terminal(&text, 1, true, ARCREAD_SIDE);
    assert_numbered_steps(read_and_release(&text), 2);
    put_terminal(&text, 0, true, ARCREAD_SIDE / 2);
    assert_refused(read_and_release(&text), "line 3: the screen was drawn 32 blocks wide");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_style_gives_its_grids),
        cmocka_unit_test(letters_that_are_also_hex_are_told_by_their_case),
        cmocka_unit_test(a_missing_row_is_an_error_and_a_cut_end_a_warning),
        cmocka_unit_test(a_cut_anywhere_gives_only_whole_grids),
        cmocka_unit_test(a_value_that_is_no_colour_is_never_passed_over),
        cmocka_unit_test(json_among_text_gives_its_grids_and_a_warning),
        cmocka_unit_test(terminal_output_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
