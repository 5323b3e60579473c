/* The proof of a scene: the background and the things, painted in order, give the screen outside the bands.
 * Only the rows where the screen or some thing has changed are painted again. */
#include "scene/step.h"

bool arc_redraws(const arc_scene_step *step) {
    const arc_stack *stack = step->stack;
    arcread_box rows = step->disturbed;
    for (int n = 0; n < stack->count; n++) {
        const arc_thing *thing = stack->things[n];
        rows = thing->fate.fresh || arc_has_moved(thing) ? arc_box_union(rows, arc_thing_box(thing)) : rows;
    }
    rows = (arcread_box){rows.y, 0, rows.height, ARCREAD_SIDE};
    arc_mask open;
    uint64_t wrong = 0;
    ARC_EACH_ROW(y, rows) {
        open.row[y] = ~stack->covered.row[y];
    }
    for (int n = stack->count - 1; n >= 0; n--) {
        const arc_sprite *sprite = &stack->things[n]->sprite;
        arcread_box box = arc_box_overlap(sprite->shape.box, rows);
        ARC_EACH_ROW(y, box) {
            wrong |= sprite->shape.mask.row[y] & open.row[y] &
                     arc_row_differences(&sprite->colors, step->after, y);
            open.row[y] &= ~sprite->shape.mask.row[y];
        }
    }
    ARC_EACH_ROW(y, rows) {
        wrong |= open.row[y] & ~arc_row_of_color(step->after, y, stack->background);
    }
    return !wrong;
}
