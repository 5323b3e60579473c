#include "core/shape.h"

static inline arcread_box bounds_of(const arc_mask *mask, arcread_box rows) {
    uint64_t columns = 0;
    ARC_EACH_ROW(y, rows) {
        columns |= mask->row[y];
    }
    if (!columns) {
        return (arcread_box){0};
    }
    int top = rows.y;
    int bottom = arc_box_bottom(rows);
    while (!mask->row[top]) {
        top++;
    }
    while (!mask->row[bottom - 1]) {
        bottom--;
    }
    int x = arc_first_bit(columns);
    return (arcread_box){top, x, bottom - top, arc_last_bit(columns) + 1 - x};
}

arcread_box arc_box_around(const arc_mask *pixels) {
    return bounds_of(pixels, ARC_WHOLE_SCREEN);
}

void arc_shape_fit(arc_shape *shape, arcread_box rows) {
    shape->box = bounds_of(&shape->mask, rows);
}

void arc_shape_add_box(arc_shape *shape, arcread_box box) {
    uint64_t pixels = arc_span(box.x, box.width);
    ARC_EACH_ROW(y, box) {
        shape->mask.row[y] |= pixels;
    }
    shape->box = arc_box_union(shape->box, box);
}

void arc_shape_add(arc_shape *shape, const arc_shape *more) {
    arc_mask_add(&shape->mask, more);
    shape->box = arc_box_union(shape->box, more->box);
}

void arc_shape_remove(arc_shape *shape, const arc_mask *pixels) {
    ARC_EACH_ROW(y, shape->box) {
        shape->mask.row[y] &= ~pixels->row[y];
    }
    arc_shape_fit(shape, shape->box);
}

void arc_shape_grow(arc_shape *shape, const arc_shape *from) {
    arc_shape_clear(shape);
    shape->box = arc_box_grown(from->box, 1);
    ARC_EACH_ROW(y, shape->box) {
        shape->mask.row[y] = arc_row_around(&from->mask, y);
    }
}

void arc_shape_select(arc_shape *shape, const arc_shape *from, const arc_mask *within) {
    arc_shape_clear(shape);
    ARC_EACH_ROW(y, from->box) {
        shape->mask.row[y] = from->mask.row[y] & within->row[y];
    }
    arc_shape_fit(shape, from->box);
}

int arc_shape_size(const arc_shape *shape) {
    return arc_shape_count_in(shape, &shape->mask);
}

int arc_shape_count_in(const arc_shape *shape, const arc_mask *within) {
    int count = 0;
    ARC_EACH_ROW(y, shape->box) {
        count += arc_bit_count(shape->mask.row[y] & within->row[y]);
    }
    return count;
}

bool arc_shape_is_block(const arc_shape *shape) {
    return shape->box.height == shape->box.width && shape->box.width > 1 &&
           arc_shape_size(shape) == arc_box_area(shape->box);
}

bool arc_shape_meets(const arc_shape *shape, const arc_mask *pixels) {
    ARC_EACH_ROW(y, shape->box) {
        if (shape->mask.row[y] & pixels->row[y]) {
            return true;
        }
    }
    return false;
}

bool arc_shape_touches(const arc_shape *shape, const arc_mask *pixels) {
    ARC_EACH_ROW(y, shape->box) {
        if (shape->mask.row[y] & arc_row_around(pixels, y)) {
            return true;
        }
    }
    return false;
}

bool arc_shape_take_part(arc_shape *from, const arc_canvas *colors, arc_shape *part) {
    if (arc_shape_is_empty(from)) {
        return false;
    }
    arc_shape_clear(part);
    int top = from->box.y;
    int x = arc_first_bit(from->mask.row[top]);
    int color = colors ? arc_canvas_at(colors, top, x) : 0;
    int bottom = top;
    arc_mask reached; /* the pixels that touch the part, in the rows that are to be tried */
    reached.row[top] = (uint64_t)1 << x;
    for (uint64_t rows_to_try = (uint64_t)1 << top; rows_to_try;) {
        int y = arc_first_bit(rows_to_try);
        rows_to_try &= rows_to_try - 1;
        uint64_t open = from->mask.row[y] & (colors ? arc_row_of_color(colors, y, color) : UINT64_MAX);
        uint64_t gained = arc_runs_holding(reached.row[y], open);
        from->mask.row[y] &= ~gained;
        part->mask.row[y] |= gained;
        bottom = arc_most(bottom, y);
        for (int next = y - 1; next <= y + 1; next += 2) {
            if (arc_row(&from->mask, next) & arc_widened(gained)) {
                reached.row[next] =
                    arc_widened(part->mask.row[y]) | ((rows_to_try >> next) & 1 ? reached.row[next] : 0);
                rows_to_try |= (uint64_t)1 << next;
            }
        }
    }
    arc_shape_fit(part, (arcread_box){.y = top, .height = bottom + 1 - top});
    while (from->box.height && !from->mask.row[from->box.y]) {
        from->box.y++;
        from->box.height--;
    }
    from->box = from->box.height ? from->box : (arcread_box){0};
    return true;
}

/* A pixel like the one above it has no new colour. */
arc_color_set arc_shape_colors(const arc_shape *shape, const arc_canvas *canvas) {
    arc_color_set found = 0;
    uint64_t above = 0;
    ARC_EACH_ROW(y, shape->box) {
        uint64_t left = shape->mask.row[y];
        left &= left & above ? ~above | arc_row_changes(canvas, y) : UINT64_MAX;
        while (left) {
            int color = arc_canvas_at(canvas, y, arc_first_bit(left));
            found |= 1U << color;
            left &= ~arc_row_of_color(canvas, y, color);
        }
        above = shape->mask.row[y];
    }
    return found;
}

void arc_shape_count_colors(const arc_shape *shape, const arc_canvas *canvas, int counts[ARCREAD_COLORS]) {
    memset(counts, 0, ARCREAD_COLORS * sizeof *counts);
    int repeats = 0; /* most rows are like the next, and are counted with it */
    ARC_EACH_ROW(y, shape->box) {
        uint64_t left = shape->mask.row[y];
        repeats++;
        if (y + 1 < arc_box_bottom(shape->box) && left == shape->mask.row[y + 1] &&
            !(left & arc_row_changes(canvas, y + 1))) {
            continue;
        }
        while (left) {
            int color = arc_canvas_at(canvas, y, arc_first_bit(left));
            uint64_t pixels = left & arc_row_of_color(canvas, y, color);
            counts[color] += repeats * arc_bit_count(pixels);
            left &= ~pixels;
        }
        repeats = 0;
    }
}

int arc_shape_main_color(const arc_shape *shape, const arc_canvas *canvas) {
    int counts[ARCREAD_COLORS];
    arc_shape_count_colors(shape, canvas, counts);
    return arc_commonest_color(counts);
}

void arc_sprite_paint(arc_sprite *sprite, const arc_shape *pixels, const arc_canvas *colors) {
    ARC_EACH_ROW(y, pixels->box) {
        for (int p = 0; p < ARC_PLANES; p++) {
            uint64_t kept = sprite->shape.mask.row[y] & ~pixels->mask.row[y];
            uint64_t *word = &sprite->colors.plane[p].row[y];
            *word = (kept ? *word & kept : 0) | (colors->plane[p].row[y] & pixels->mask.row[y]);
        }
    }
    arc_shape_add(&sprite->shape, pixels);
}
