#include "world/components.h"

static int root_of(arc_run *runs, int n) {
    while (runs[n].component != n) {
        n = runs[n].component = runs[runs[n].component].component;
    }
    return n;
}

static void add_contact(arc_components *all, int a, int b, int length) {
    all->contacts[all->contact_count++] = (arc_contact){(uint16_t)a, (uint16_t)b, (uint16_t)length};
}

static void add_runs(arc_components *all, const arc_canvas *canvas, uint64_t area, uint64_t marked,
                     arcread_box rows) {
    uint64_t continued = area & area << 1 & ~arc_row_edges(canvas, rows.y) & ~(marked ^ marked << 1);
    uint64_t ends = area & ~(continued >> 1);
    for (uint64_t starts = area & ~continued; starts; starts &= starts - 1, ends &= ends - 1) {
        int x = arc_first_bit(starts);
        int n = all->run_count++;
        all->runs[n] = (arc_run){.y = (uint8_t)rows.y,
                                 .x = (uint8_t)x,
                                 .height = (uint8_t)rows.height,
                                 .width = (uint8_t)(arc_first_bit(ends) + 1 - x),
                                 .color = (uint8_t)arc_canvas_at(canvas, rows.y, x),
                                 .marked = (marked >> x) & 1,
                                 .component = (uint16_t)n};
        if ((area << 1 >> x) & 1) {
            add_contact(all, n - 1, n, rows.height);
        }
    }
}

static void meet(arc_components *all, int upper, int lower) {
    const arc_run *a = &all->runs[upper];
    const arc_run *b = &all->runs[lower];
    int shared = arc_least(a->x + a->width, b->x + b->width) - arc_most(a->x, b->x);
    bool alike = a->color == b->color && a->marked == b->marked;
    if (alike && shared > 0) {
        int first = root_of(all->runs, upper);
        int second = root_of(all->runs, lower);
        all->runs[arc_most(first, second)].component = (uint16_t)arc_least(first, second);
    } else if (alike || shared > 0) {
        add_contact(all, upper, lower, shared);
    }
}

/* Joins the runs from `lower` on to those from `upper` to `lower`, which lie just above them. */
static void join_rows(arc_components *all, int upper, int lower) {
    for (int n = lower; n < all->run_count; n++) {
        const arc_run *run = &all->runs[n];
        while (upper < lower && all->runs[upper].x + all->runs[upper].width < run->x) {
            upper++;
        }
        for (int k = upper; k < lower && all->runs[k].x <= run->x + run->width; k++) {
            meet(all, k, n);
        }
    }
}

static arcread_box box_of(const arc_run *run) {
    return (arcread_box){run->y, run->x, run->height, run->width};
}

static uint64_t columns_of(const arc_run *run) {
    return UINT64_MAX >> (ARCREAD_SIDE - run->width) << run->x;
}

/* A run's link leads to an earlier run, which by then holds the number of their component. */
static void number_components(arc_components *all) {
    for (int n = 0; n < all->run_count; n++) {
        arc_run *run = &all->runs[n];
        if (run->component == n) {
            all->items[all->count] =
                (arc_component){.color = run->color, .marked = run->marked, .first_run = ARC_NO_RUN};
            run->component = (uint16_t)all->count++;
        } else {
            run->component = all->runs[run->component].component;
        }
        arc_component *component = &all->items[run->component];
        component->box = arc_box_union(component->box, box_of(run));
        component->size += run->height * run->width;
        run->next = (uint16_t)component->first_run;
        component->first_run = n;
    }
    int kept = 0;
    for (int n = 0; n < all->contact_count; n++) {
        arc_contact contact = all->contacts[n];
        contact.a = all->runs[contact.a].component;
        contact.b = all->runs[contact.b].component;
        all->contacts[kept] = contact;
        kept += contact.a != contact.b;
    }
    all->contact_count = kept;
}

static bool repeats_row_above(const arc_canvas *canvas, const arc_mask *area, const arc_mask *marked, int y) {
    return area->row[y] == area->row[y - 1] && marked->row[y] == marked->row[y - 1] &&
           !(arc_row_changes(canvas, y) & area->row[y]);
}

void arc_label_components(arc_components *components, const arc_canvas *canvas, const arc_shape *area,
                          const arc_mask *marked) {
    components->count = components->run_count = components->contact_count = 0;
    int upper = 0;
    int bottom = arc_box_bottom(area->box);
    for (int y = area->box.y, end = y + 1; y < bottom; y = end++) {
        while (end < bottom && repeats_row_above(canvas, &area->mask, marked, end)) {
            end++;
        }
        int lower = components->run_count;
        add_runs(components, canvas, area->mask.row[y], marked->row[y],
                 (arcread_box){.y = y, .height = end - y});
        join_rows(components, upper, lower);
        upper = lower;
    }
    number_components(components);
}

void arc_add_component(arc_shape *shape, const arc_components *components, int n) {
    for (int at = components->items[n].first_run; at != ARC_NO_RUN; at = components->runs[at].next) {
        const arc_run *run = &components->runs[at];
        ARC_EACH_ROW(y, box_of(run)) {
            shape->mask.row[y] |= columns_of(run);
        }
    }
    shape->box = arc_box_union(shape->box, components->items[n].box);
}

int arc_count_component(const arc_components *components, int n, const arc_mask *within) {
    int count = 0;
    for (int at = components->items[n].first_run; at != ARC_NO_RUN; at = components->runs[at].next) {
        const arc_run *run = &components->runs[at];
        ARC_EACH_ROW(y, box_of(run)) {
            count += arc_bit_count(within->row[y] & columns_of(run));
        }
    }
    return count;
}
