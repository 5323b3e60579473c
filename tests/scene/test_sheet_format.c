/* Each mistake in a sheet is refused with its line and its cause. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/buffer.h"
#include "support/test.h"

#define HEAD "arcread sheet 1\ngame g\n"
#define PIECE HEAD "piece p\n"
#define EIGHT(text) text text text text text text text text

static arcread_code load(const char *text, arcread_buffer *drawing, arcread_error *error) {
    char path[] = "/tmp/arcread-sheet-XXXXXX";
    int file = mkstemp(path);
    assert_int_equal(write(file, text, strlen(text)), strlen(text));
    assert_int_equal(close(file), 0);
    arcread_sheets *sheets = NULL;
    arcread_code code = arcread_sheets_load(path, &sheets, error);
    assert_int_equal(unlink(path), 0);
    if (code == ARCREAD_OK) {
        code = arcread_sheets_show(sheets, 0, ARCREAD_SHEET_PLAIN, 80, drawing, error);
    } else {
        assert_null(sheets);
        assert_memory_equal(error->message, path, strlen(path));
    }
    arcread_sheets_free(sheets);
    return code;
}

static void assert_refused(const char *text, arcread_code code, int line, const char *cause) {
    arcread_error error = {0};
    arcread_buffer drawing = {0};
    char place[32];
    (void)snprintf(place, sizeof place, ": line %d: ", line);
    if (load(text, &drawing, &error) != code) {
        fail_msg("not refused as \"%s\": %.200s (%s)", cause, text, error.message);
    }
    assert_contains(error.message, cause);
    assert_contains(error.message, place);
}

static const struct {
    const char *text;
    int line;
    const char *cause;
} mistakes[] = {
    {"", 1, "no sheet"},
    {"game g\npiece p\n1\n", 1, "lacks the line \"arcread sheet 1\""},
    {"A title\narcread sheet\n", 2, "the version must be"},
    {"arcread sheet 2\nnew keyword\n", 1, "needs a newer arcread"},
    {"arcread sheet 1 2\n", 1, "one word too many"},
    {"\n\narcread sheet 1\npiece p\n1\n", 3, "\"game NAME\" must follow"},
    {HEAD "game\n", 3, "a name must follow \"game\""},
    {HEAD "game two words\n", 3, "goes in double quotes"},
    {HEAD "peice p\n", 3, "not \"peice\""},
    {HEAD "123\n", 3, "begins with game, background"},
    {HEAD "background\n", 3, "one hex digit"},
    {HEAD "background 1 10\n", 3, "not \"10\""},
    {HEAD "cell 1\n", 3, "from 2 to"},
    {HEAD "cell 99999999999999999999\n", 3, "a cell's size"},
    {HEAD "scenery wall\n", 3, "one hex digit"},
    {HEAD "band 64 0 1 1 colors 1 2\n", 3, "a band's y"},
    {HEAD "band 0 -1 1 1 colors 1 2\n", 3, "a band's x"},
    {HEAD "band 63 0 2 64 colors 1 2\n", 3, "a band's height"},
    {HEAD "band 0 1 1 64 colors 1 2\n", 3, "a band's width"},
    {HEAD "band 0 0 9 9 colors 1 2\n", 3, "a band's width"},
    {HEAD "band 0 0 1 64 1 2\n", 3, "from full to spent"},
    {HEAD "band 0 0 1 64 colors 1\n", 3, "from full to spent"},
    {HEAD "piece\n1\n", 3, "a name must follow \"piece\""},
    {HEAD "piece \"\"\n1\n", 3, "a name must follow"},
    {HEAD "piece \"red key\n1\n", 3, "double quote"},
    {HEAD "piece red key\n1\n", 3, "not \"key\""},
    {HEAD "piece a\x01z\n1\n", 3, "control character"},
    {HEAD "piece cl\xe9\n1\n", 3, "UTF-8"},
    {PIECE "\npiece q\n1\n", 3, "no picture"},
    {PIECE, 3, "no picture"},
    {HEAD "piece Steered\n1\n", 3, "a name must come before"},
    {PIECE "1 2 1\n3,3,3\n", 4, "without spaces or commas"},
    {PIECE "12\n1g\n", 5, "\"1g\" is neither"},
    {PIECE "12\r\n\r\n123\r\n", 6, "has 3 pixels, and the one above it 2"},
    {PIECE "1\ror\r..\r..\r", 6, "nothing but dots"},
    {PIECE EIGHT("11111111") "1\n", 4, "at most 64 pixels"},
    {PIECE EIGHT(EIGHT("1\n")) "1\n", 68, "at most 64 pixels"},
    {PIECE "1\n1 2\n", 5, "more pictures side by side"},
    {PIECE "1 2\n1\n1 2\n", 6, "more pictures side by side"},
    {PIECE EIGHT("1 1 1 1 ") "1\n", 4, "or than 32"},
    {PIECE "1\ncolors 1 2\n", 5, "goes above the pictures"},
    {PIECE "colors 12 3\n12\n", 4, "must have 2 hex digits"},
    {PIECE "colors 1 x\n1\n", 4, "\"x\" has not"},
    {PIECE "colors 1\n1\n", 4, "and then what they may be"},
    {PIECE "colors 11 23\n1\n", 4, "a colour twice"},
    {PIECE "colors 2 3\n\n11\n", 4, "none of the colours"},
    {PIECE "1\nor\nscales 2\npiece q\n1\n", 6, "no picture follows"},
    {PIECE "scales 0\n1\n", 4, "a scale must be"},
    {PIECE "scales 1 16\n12345\n", 5, "larger than the screen"},
    {PIECE "1\nor 2\n", 5, "one word too many"},
    {PIECE "1\ncell 2\n1\n", 6, "begins with game, background"},
};

static void test_a_mistake_gets_its_line_and_cause(void **unused) {
    (void)unused;
    for (size_t n = 0; n < ARC_COUNT(mistakes); n++) {
        assert_refused(mistakes[n].text, ARCREAD_ERROR_FORMAT, mistakes[n].line, mistakes[n].cause);
    }
}

static void assert_limit(const char *head, const char *part, int count, int line, const char *cause) {
    arcread_error error;
    arcread_buffer text = {0};
    arcread_buffer drawing = {0};
    arc_put(&text, head);
    for (int n = 0; n < count; n++) {
        arc_put(&text, part);
    }
    size_t size = text.size;
    arc_put(&text, strstr(head, "piece") && !strchr(part, '\n') ? "\n1\n" : "");
    assert_ok(load(arcread_buffer_data(&text), &drawing, &error));
    text.size = size;
    arc_put(&text, part);
    assert_refused(arcread_buffer_data(&text), ARCREAD_ERROR_LIMIT, line, cause);
    arc_buffer_release(&text);
    arc_buffer_release(&drawing);
}

static void test_a_sheet_may_reach_each_limit_and_not_pass_it(void **unused) {
    (void)unused;
    assert_limit(HEAD "piece ", "n", 47, 3, "47 bytes");
    assert_limit(HEAD, "piece p\n1\n", 1024, 2051, "1024 pieces");
    assert_limit(PIECE "colors 1", " 2", 63, 4, "63 further colourings");
    assert_limit(HEAD, "band 0 0 1 64 colors 1 2\n", 12, 15, "12 bands");
    assert_limit(HEAD "band 0 0 1 64 colors", " 1", 8, 3, "8 colours");
    assert_limit(PIECE, EIGHT("12 12 ") "\nor\n", 256, 516, "limit of 16384");
}

static void assert_pictures(const char *text, const char *pictures) {
    arcread_error error;
    arcread_buffer drawing = {0};
    assert_ok(load(text, &drawing, &error));
    assert_string_equal(arcread_buffer_data(&drawing) + strlen("g\n\np\n"), pictures);
    arc_buffer_release(&drawing);
}

static void test_pictures_mean_what_the_manual_says(void **unused) {
    (void)unused;
    assert_pictures(PIECE "....\n.1A.\n..3.\n", "1a\n.3\n");
    assert_pictures(PIECE "12 3 # note\n\n45\n", "12 3\n45\n");
    assert_pictures(PIECE "colors 12 21 32\n124\n", "124 214 324\n");
    assert_pictures(PIECE "scales 2\ncolors 1 3\n12\nor\n14\n", "1122 3322 14\n1122 3322\n");
}

static void test_sheets_are_chosen_by_name(void **unused) {
    (void)unused;
    arcread_error error;
    arcread_sheets *sheets = NULL;
    assert_ok(arcread_sheets_load("None", &sheets, &error));
    assert_null(arcread_sheets_name(sheets, 0));
    arcread_sheets_free(sheets);
    assert_int_equal(arcread_sheets_load("no-such-game", &sheets, &error), ARCREAD_ERROR_IO);
    assert_contains(error.message, "no-such-game: no such file or built-in sheet");
    assert_int_equal(arcread_sheets_load(FIXTURES "/tu93.png", &sheets, &error), ARCREAD_ERROR_FORMAT);
    assert_int_not_equal(arcread_sheets_load(FIXTURES, &sheets, &error), ARCREAD_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_mistake_gets_its_line_and_cause),
        cmocka_unit_test(test_a_sheet_may_reach_each_limit_and_not_pass_it),
        cmocka_unit_test(test_pictures_mean_what_the_manual_says),
        cmocka_unit_test(test_sheets_are_chosen_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
