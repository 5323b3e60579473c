#include "learn/edits.h"

enum {
    WIDE_MARGIN = 4 /* pixels */
};

void arc_canvas_without(const arc_mask *bands, const arcread_grid *screen, arc_canvas *canvas) {
    arc_canvas_from_grid(canvas, screen);
    for (int p = 0; p < ARC_PLANES; p++) {
        for (int y = 0; y < ARCREAD_SIDE; y++) {
            canvas->plane[p].row[y] &= ~bands->row[y];
        }
    }
}

/* A hash of some pixels of a row, as if column `x` were the first. */
static inline uint64_t row_look(const arc_canvas *canvas, int y, uint64_t pixels, int x) {
    static const uint64_t odd[ARC_PLANES] = {0xff51afd7ed558ccd, 0xc4ceb9fe1a85ec53, 0xbf58476d1ce4e5b9,
                                             0x94d049bb133111eb};
    uint64_t look = pixels >> x;
    for (int p = 0; p < ARC_PLANES; p++) {
        uint64_t bits = (canvas->plane[p].row[y] & pixels) >> x;
        look += (bits ^ bits >> 31) * odd[p];
    }
    return look;
}

static uint32_t look_of(const arc_edit *edit) {
    uint64_t look = 0;
    ARC_EACH_ROW(y, edit->seen) {
        uint64_t pixels = arc_edited_in(edit, y);
        look = arc_mix(arc_mix(look, row_look(edit->before, y, pixels, edit->seen.x)),
                       row_look(edit->after, y, pixels, edit->seen.x));
    }
    return (uint32_t)look;
}

/* Adds a box to some that lie apart, so that they still do. */
static int add_box(arcread_box boxes[ARC_MOST_EDITS], int count, arcread_box box) {
    for (int n = count - 1; n >= 0; n--) {
        if (arc_boxes_near(boxes[n], box, ARC_EDIT_REACH) || count == ARC_MOST_EDITS) {
            box = arc_box_union(box, boxes[n]);
            boxes[n] = boxes[--count];
            n = count;
        }
    }
    boxes[count] = box;
    return count + 1;
}

/* A hash of how many pixels of each colour a part of a row has. Those of two parts add up. */
static uint64_t color_sum(const arc_canvas *screen, int y, uint64_t pixels) {
    uint64_t sum = 0;
    while (pixels) {
        int color = arc_canvas_at(screen, y, arc_first_bit(pixels));
        uint64_t like = pixels & arc_row_of_color(screen, y, color);
        sum += arc_mix(1, (uint64_t)color) * (uint64_t)arc_bit_count(like);
        pixels &= ~like;
    }
    return sum;
}

static uint64_t colors_gained(const arc_edit *edit) {
    uint64_t gained = 0;
    ARC_EACH_ROW(y, edit->seen) {
        uint64_t pixels = arc_edited_in(edit, y);
        gained += color_sum(edit->after, y, pixels) - color_sum(edit->before, y, pixels);
    }
    return gained;
}

static int count_near(const arc_edit *edits, int count, arcread_box box) {
    int near = 0;
    for (int n = 0; n < count; n++) {
        near += arc_boxes_near(edits[n].seen, box, ARC_EDIT_REACH);
    }
    return near;
}

/* What one edit loses and another gains has moved. That is one edit, unless a third lies between. */
static int join_moves(arc_edit *edits, int count) {
    uint64_t gains[ARC_MOST_EDITS];
    for (int n = 0; n < count; n++) {
        gains[n] = colors_gained(&edits[n]);
    }
    for (int n = 0; n < count; n++) {
        int nearest = 0;
        arcread_box least = {.height = 2 * ARCREAD_SIDE + 1};
        for (int other = n + 1; gains[n] && other < count; other++) {
            arcread_box both = arc_box_union(edits[n].seen, edits[other].seen);
            if (gains[n] + gains[other] == 0 && both.height + both.width < least.height + least.width &&
                count_near(edits, count, both) == 2) {
                nearest = other;
                least = both;
            }
        }
        if (nearest) {
            edits[n].seen = least;
            edits[nearest] = edits[--count];
            gains[nearest] = gains[count];
        }
    }
    return count;
}

/* The leftmost pixels, as far as each is within reach of the next. */
static uint64_t first_run(uint64_t pixels) {
    uint64_t reached = pixels | pixels << 1 | pixels << 2;
    return pixels & ~(reached + (pixels & (~pixels + 1)));
}

int arc_cut_edits(const arc_canvas *before, const arc_canvas *after, arc_edit edits[ARC_MOST_EDITS]) {
    arcread_box boxes[ARC_MOST_EDITS];
    int count = 0;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        for (uint64_t left = arc_row_differences(before, after, y); left; left &= ~first_run(left)) {
            int x = arc_first_bit(left);
            count = add_box(boxes, count, (arcread_box){y, x, 1, arc_last_bit(first_run(left)) - x + 1});
        }
    }
    for (int n = 0; n < count; n++) {
        edits[n] = (arc_edit){.before = before, .after = after, .seen = boxes[n]};
    }
    count = count > 1 ? join_moves(edits, count) : count;
    for (int n = 0; n < count; n++) {
        edits[n].box = edits[n].seen;
        edits[n].look = look_of(&edits[n]);
    }
    return count;
}

arc_edit arc_reversed_edit(arc_edit edit) {
    arc_edit back = {edit.after, edit.before, edit.seen, edit.box, 0};
    back.look = look_of(&back);
    return back;
}

/* The pixels of a row where it was seen that have another colour on `screen`, where it is laid. */
static inline uint64_t unlike_in(const arc_edit *edit, int y, const arc_canvas *screen) {
    uint64_t unlike = 0;
    for (int p = 0; p < ARC_PLANES; p++) {
        unlike |=
            edit->before->plane[p].row[y] ^
            arc_shifted(screen->plane[p].row[y + edit->box.y - edit->seen.y], edit->seen.x - edit->box.x);
    }
    return unlike;
}

bool arc_edit_fits(const arc_edit *edit, const arc_canvas *screen) {
    if (!arc_box_holds(ARC_WHOLE_SCREEN, edit->box)) {
        return false;
    }
    ARC_EACH_ROW(y, edit->seen) {
        if (unlike_in(edit, y, screen) & arc_edited_in(edit, y)) {
            return false;
        }
    }
    return true;
}

bool arc_edit_is_stirred(const arc_edit *edit, const arc_canvas *a, const arc_canvas *b) {
    ARC_EACH_ROW(y, edit->seen) {
        if (arc_row_differences(a, b, y + edit->box.y - edit->seen.y) &
            arc_shifted(arc_edited_in(edit, y), edit->box.x - edit->seen.x)) {
            return true;
        }
    }
    return false;
}

void arc_apply_edit(const arc_edit *edit, arc_canvas *screen) {
    int dx = edit->box.x - edit->seen.x;
    ARC_EACH_ROW(y, edit->seen) {
        for (int p = 0; p < ARC_PLANES; p++) {
            uint64_t flips = edit->before->plane[p].row[y] ^ edit->after->plane[p].row[y];
            screen->plane[p].row[y + edit->box.y - edit->seen.y] ^=
                arc_shifted(flips & arc_span(edit->seen.x, edit->seen.width), dx);
        }
    }
}

static arcread_cell turned_place(const arc_edit *edit, int quarters, int y, int x) {
    arcread_cell at =
        arc_turned_cell((arcread_cell){y - edit->seen.y, x - edit->seen.x}, edit->seen, quarters);
    return (arcread_cell){edit->box.y + at.row, edit->box.x + at.col};
}

bool arc_turn_edit(arc_edit *edit, int quarters, const arc_canvas *screen, arc_canvas *after) {
    if (!arc_box_holds(ARC_WHOLE_SCREEN, edit->box)) {
        return false;
    }
    ARC_EACH_ROW(y, edit->seen) {
        for (uint64_t left = arc_edited_in(edit, y); left; left &= left - 1) {
            arcread_cell to = turned_place(edit, quarters, y, arc_first_bit(left));
            if (arc_canvas_at(screen, to.row, to.col) !=
                arc_canvas_at(edit->before, y, arc_first_bit(left))) {
                return false;
            }
        }
    }
    ARC_EACH_ROW(y, edit->box) {
        arc_copy_row(after, screen, y, UINT64_MAX);
    }
    ARC_EACH_ROW(y, edit->seen) {
        for (uint64_t left = arc_edited_in(edit, y); left; left &= left - 1) {
            arcread_cell to = turned_place(edit, quarters, y, arc_first_bit(left));
            arc_paint_row(after, to.row, (uint64_t)1 << to.col,
                          arc_canvas_at(edit->after, y, arc_first_bit(left)));
        }
    }
    *edit = (arc_edit){screen, after, edit->box, edit->box, 0};
    edit->look = look_of(edit);
    return true;
}

static uint32_t look_of_box(const arc_canvas *screen, arcread_box box) {
    uint64_t look = 0;
    ARC_EACH_ROW(y, box) {
        look = arc_mix(look, row_look(screen, y, arc_span(box.x, box.width), box.x));
    }
    return (uint32_t)look;
}

arc_surroundings arc_surroundings_of(const arc_edit *edit, const arc_canvas *screen) {
    arc_surroundings around = {.wide_look = look_of_box(screen, arc_box_grown(edit->box, WIDE_MARGIN))};
    int dx = edit->box.x - edit->seen.x;
    uint64_t look = 0;
    uint64_t above = 0;
    uint64_t here = 0;
    for (int y = edit->seen.y - 1; y <= arc_box_bottom(edit->seen); y++) {
        uint64_t below = y + 1 < arc_box_bottom(edit->seen) ? arc_edited_in(edit, y + 1) : 0;
        uint64_t rim = arc_widened(arc_shifted(above | here | below, dx)) & ~arc_shifted(here, dx);
        int row = y + edit->box.y - edit->seen.y;
        if (arc_on_screen(row, 0)) {
            look = arc_mix(look, row_look(screen, row, rim, arc_most(edit->box.x - 1, 0)));
            around.size += arc_bit_count(here);
            around.rim += arc_bit_count(rim);
            around.unlike +=
                arc_bit_count(arc_on_screen(y, 0) ? rim & arc_shifted(unlike_in(edit, y, screen), dx) : rim);
        }
        above = here;
        here = below;
    }
    around.rim_look = (uint32_t)look;
    return around;
}
