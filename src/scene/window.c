/* Which pixels are parsed again after a step. The rest of the screen is cut as it was. */
#include "scene/step.h"

/* Takes in the things that touch the window, and leaves the others in `outside`. Returns how many those are.
 */
static int take_ring(arc_window *window, const arc_thing **outside, int count) {
    arc_shape near;
    arc_shape_grow(&near, &window->pixels);
    int left = 0;
    for (int n = 0; n < count; n++) {
        if (arc_shows_in(outside[n], &near)) {
            arc_shape_add(&window->pixels, &outside[n]->shown);
        } else {
            outside[left++] = outside[n];
        }
    }
    return left;
}

/* A given sheet has the last word on how things are cut, so it gets all that hangs together, and what it has
 * disputed before. */
void arc_open_window(const arc_step *step, arc_window *window) {
    const arc_thing *outside[ARC_MAX_THINGS];
    int count = 0;
    window->pixels = step->doubtful;
    ARC_EACH_THING(thing, step->after) {
        outside[count++] = thing;
        if (thing->disputed) {
            arc_shape_add(&window->pixels, &thing->shown);
        }
    }
    for (int ring = 0, last = count + 1; count < last && (step->given_entries || ring < ARC_WINDOW_RINGS);
         ring++) {
        last = count;
        count = take_ring(window, outside, count);
    }
    window->bands = &step->after->banded;
    window->cover = step->after->banded;
    for (int n = 0; n < count; n++) {
        arc_mask_add(&window->cover, &outside[n]->shown);
    }
}

void arc_doubt_lookalikes(arc_step *step) {
    const arc_view *view = step->after;
    arc_mask settled = view->banded;
    arc_color_set colors = 0;
    ARC_EACH_THING(thing, view) {
        bool acts = arc_has_moved(thing) && !arc_shifts_equal(thing->fate.by, step->scroll);
        colors |= acts || thing->fate.part_of != ARC_NO_ID ? thing->look.colors : 0;
        if (thing->self.moves) {
            arc_mask_add(&settled, &thing->shown);
        }
    }
    colors &= ~(1U << view->background);
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        step->doubtful.mask.row[y] = arc_row_of_colors(&view->screen, y, colors) & ~settled.row[y];
    }
    arc_shape_fit(&step->doubtful, ARC_WHOLE_SCREEN);
}
