/* A game for the scene tracker's tests: draw on its grid, then take a step. Each step checks what holds of
 * every scene. */
#ifndef TESTS_SUPPORT_BOARD_H
#define TESTS_SUPPORT_BOARD_H

#include "support/scene_promises.h"
#include "support/test.h"

enum {
    BOARD_BACKGROUND = 5,
    BOARD_NO_ACTION = ARCREAD_ACTION_UNKNOWN
};

typedef struct board {
    arcread_grid grid;
    arcread_scene_tracker *tracker;
    arcread_reading *reading;
    arcread_recall recall;
    int index, level;
    test_view view;
} board;

/* As cmocka's setup and teardown. The tracker knows no sheet. */
int board_setup(void **state);
int board_teardown(void **state);
#define board_test(test) cmocka_unit_test_setup_teardown(test, board_setup, board_teardown)

/* Fills the grid with the background. */
void board_clear(board *b);
void board_fill(board *b, arcread_box box, int color);
/* Rows of hex digits and dots, with blanks between them: "9c9 ccc 9.9". */
void board_draw(board *b, int y, int x, const char *rows);

/* Feeds the grid as one of the next step's animation. */
void board_animate(board *b);
const arcread_scene *board_step(board *b, int action);
const arcread_scene *board_click(board *b, int y, int x);

/* The object that shows at a pixel, which must not be the background. */
const arcread_scene_object *board_object(const board *b, int y, int x);
/* The object at y, x must have just these rows. Returns its id. */
#define assert_object(b, y, x, rows) board_assert_object((b), (y), (x), (rows), __FILE__, __LINE__)
int board_assert_object(const board *b, int y, int x, const char *rows, const char *file, int line);
/* The step's events, in any order, with "; " between them: "moved 3 by 0 4; vanished 7". */
#define assert_events(b, ...) board_assert_events((b), __FILE__, __LINE__, __VA_ARGS__)
void board_assert_events(const board *b, const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
#define assert_no_events(b) assert_events((b), "%s", "")

#endif
