/* Which regions touch, and along how many pixels. */
#include "support/test.h"

#include "world/components.h"

enum {
    MOST_REGIONS = 256,
    NO_REGION = MOST_REGIONS
};

typedef struct labelled {
    arc_components all;
    int regions[ARCREAD_SIDE][ARCREAD_SIDE];
    int shared[MOST_REGIONS + 1][MOST_REGIONS + 1]; /* by the lesser region, and then the greater */
} labelled;

static arcread_box random_box(test_random *random) {
    arcread_box box = {test_between(random, -4, 60), test_between(random, -4, 60),
                       test_between(random, 5, 24), test_between(random, 5, 24)};
    return arc_box_overlap(box, ARC_WHOLE_SCREEN);
}

/* Boxes on boxes, with some that are left out and some that are marked. */
static void label_boxes(labelled *l, test_random *random) {
    arc_canvas canvas = {0};
    arc_shape area = {0};
    arc_shape hole = {0};
    arc_shape marked = {0};
    for (int n = 0; n < 30; n++) {
        arc_paint_box(&canvas, random_box(random), test_between(random, 0, 3));
        arc_shape_add_box(n % 10 == 0 ? &hole : n % 10 == 1 ? &marked : &area, random_box(random));
    }
    arc_shape_remove(&area, &hole.mask);
    arc_label_components(&l->all, &canvas, &area, &marked.mask);
    assert_in_range(l->all.count, 2, MOST_REGIONS);
    for (int at = 0; at < ARC_SCREEN_PIXELS; at++) {
        l->regions[at / ARCREAD_SIDE][at % ARCREAD_SIDE] = NO_REGION;
    }
    for (int n = 0; n < l->all.count; n++) {
        arc_shape pixels = {0};
        arc_add_component(&pixels, &l->all, n);
        assert_int_equal(arc_shape_count_in(&pixels, &area.mask), l->all.items[n].size);
        assert_int_equal(arc_shape_meets(&pixels, &marked.mask), l->all.items[n].marked);
        arc_shape_remove(&area, &pixels.mask);
        ARC_EACH_ROW(y, pixels.box) {
            for (uint64_t left = pixels.mask.row[y]; left; left &= left - 1) {
                l->regions[y][arc_first_bit(left)] = n;
            }
        }
    }
    assert_true(arc_shape_is_empty(&area));
}

static void add_shared(labelled *l, int a, int b, int length) {
    l->shared[arc_least(a, b)][arc_most(a, b)] += length;
}

static void contacts_add_up_to_the_sides_that_regions_share(void **state) {
    (void)state;
    static labelled l;
    test_random random = {1};
    for (int round = 0; round < 40; round++) {
        label_boxes(&l, &random);
        memset(l.shared, 0, sizeof l.shared);
        for (int y = 0; y < ARCREAD_SIDE; y++) {
            for (int x = 0; x < ARCREAD_SIDE; x++) {
                add_shared(&l, l.regions[y][x], y ? l.regions[y - 1][x] : NO_REGION, 1);
                add_shared(&l, l.regions[y][x], x ? l.regions[y][x - 1] : NO_REGION, 1);
            }
        }
        for (int n = 0; n < l.all.contact_count; n++) {
            add_shared(&l, l.all.contacts[n].a, l.all.contacts[n].b, -l.all.contacts[n].length);
        }
        for (int b = 0; b < l.all.count; b++) {
            for (int a = 0; a < b; a++) {
                assert_int_equal(l.shared[a][b], 0);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(contacts_add_up_to_the_sides_that_regions_share)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
