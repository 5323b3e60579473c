/* Pairs and boxes are the same from the tables as from printf. */
#include "support/test.h"
#include "json/out.h"

static void pairs_and_boxes_match_printf(void **state) {
    (void)state;
    static const int numbers[] = {-1, 0, 9, 10, 63, 69, 70, 1280};
    arcread_buffer written = {0};
    arcread_buffer printed = {0};
    for (int n = 0; n < 1 << 12; n++) {
        const arcread_box box = {numbers[n & 7], numbers[n >> 3 & 7], numbers[n >> 6 & 7], numbers[n >> 9]};
        arc_json_box(&written, box);
        arc_json_pair(&written, box.y, box.x);
        arc_printf(&printed, "[%d,%d,%d,%d][%d,%d]", box.y, box.x, box.height, box.width, box.y, box.x);
    }
    assert_string_equal(arcread_buffer_data(&written), arcread_buffer_data(&printed));
    arc_buffer_release(&written);
    arc_buffer_release(&printed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_and_boxes_match_printf),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
