#include "world/components.h"

static int root_of(arc_run *runs, int n) {
    while (runs[n].component != n) {
        n = runs[n].component = runs[runs[n].component].component;
    }
    return n;
}

/* The runs that cross one row. */
typedef struct line {
    uint64_t area, marked;
    uint64_t starts, ends;       /* their first and last pixels */
    uint16_t runs[ARCREAD_SIDE]; /* by their last pixels */
} line;

/* Its length is worked out once the runs have their heights. */
static void add_contact(arc_components *all, int a, int b) {
    all->contacts[all->contact_count++] = (arc_contact){(uint16_t)a, (uint16_t)b, 0};
}

/* The last pixels of the runs that hold a seed. An addition's carry takes each seed there. */
static uint64_t ends_holding(const line *row, uint64_t seeds) {
    uint64_t bodies = row->area & ~row->ends;
    return ((bodies + (seeds & bodies)) | seeds) & row->ends;
}

/* Joins a run that begins here to those above it. */
static void meet_row_above(arc_components *all, const line *above, int lower) {
    const arc_run run = all->runs[lower];
    for (uint64_t ends = above->ends & UINT64_MAX << arc_most(run.x - 1, 0); ends; ends &= ends - 1) {
        int upper = above->runs[arc_first_bit(ends)];
        const arc_run *other = &all->runs[upper];
        if (other->x > run.x + run.width) {
            return;
        }
        bool shared = other->x < run.x + run.width && run.x < other->x + other->width;
        bool alike = other->color == run.color && other->marked == run.marked;
        if (alike && shared) {
            int first = root_of(all->runs, upper);
            int second = root_of(all->runs, lower);
            all->runs[arc_most(first, second)].component = (uint16_t)arc_least(first, second);
        } else if (alike || shared) {
            add_contact(all, upper, lower);
        }
    }
}

static void begin_runs(arc_components *all, const arc_canvas *canvas, int y, line *row, uint64_t ends) {
    for (; ends; ends &= ends - 1) {
        int last = arc_first_bit(ends);
        uint64_t so_far = ends ^ (ends - 1);
        int x = arc_last_bit(row->starts & so_far);
        int n = row->runs[last] = (uint16_t)all->run_count++;
        all->runs[n] = (arc_run){.y = (uint8_t)y,
                                 .x = (uint8_t)x,
                                 .width = (uint8_t)(last + 1 - x),
                                 .color = (uint8_t)arc_canvas_at(canvas, y, x),
                                 .marked = (row->marked >> x) & 1,
                                 .component = (uint16_t)n};
        if ((row->area << 1 >> x) & 1) {
            add_contact(all, row->runs[x - 1], n);
        }
        uint64_t later = row->ends & ~so_far;
        if ((row->area >> last) & 2 && !(later & -later & ends)) { /* the next run goes on from above */
            add_contact(all, n, row->runs[arc_first_bit(later)]);
        }
    }
}

/* Takes `row` down to `y`. Its runs go on downwards where they are unchanged. */
static void add_row(arc_components *all, const arc_canvas *canvas, int y, line *row, uint64_t area,
                    uint64_t marked) {
    uint64_t changes = (area ^ row->area) |
                       (area & row->area ? area & (arc_row_changes(canvas, y) | (marked ^ row->marked)) : 0);
    if (!changes) {
        return;
    }
    const line above = *row;
    uint64_t continued = area ? area & area << 1 & ~arc_row_edges(canvas, y) & ~(marked ^ marked << 1) : 0;
    row->area = area;
    row->marked = marked;
    row->starts = area & ~continued;
    row->ends = area & ~(continued >> 1);
    changes |= (row->starts ^ above.starts) | (row->ends ^ above.ends);
    for (uint64_t ends = ends_holding(&above, changes); ends; ends &= ends - 1) {
        arc_run *run = &all->runs[above.runs[arc_first_bit(ends)]];
        run->height = (uint8_t)(y - run->y);
    }
    int first = all->run_count;
    begin_runs(all, canvas, y, row, ends_holding(row, changes));
    for (int n = first; n < all->run_count; n++) {
        meet_row_above(all, &above, n);
    }
}

static int shared_length(const arc_run *a, const arc_run *b) {
    return arc_most(arc_least(a->x + a->width, b->x + b->width) - arc_most(a->x, b->x),
                    arc_least(a->y + a->height, b->y + b->height) - arc_most(a->y, b->y));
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
}

/* Contacts between runs become those between their components. Most that repeat are added up, which saves
 * every later pass over them. */
static void gather_contacts(arc_components *all) {
    uint16_t latest[UINT8_MAX + 1] = {0}; /* the place after a contact, by a hash of its components */
    int kept = 0;
    for (int n = 0; n < all->contact_count; n++) {
        const arc_run *a = &all->runs[all->contacts[n].a];
        const arc_run *b = &all->runs[all->contacts[n].b];
        arc_contact contact = {(uint16_t)arc_least(a->component, b->component),
                               (uint16_t)arc_most(a->component, b->component), (uint16_t)shared_length(a, b)};
        uint16_t *slot = &latest[(uint8_t)(contact.a * 37 + contact.b)];
        if (*slot && all->contacts[*slot - 1].a == contact.a && all->contacts[*slot - 1].b == contact.b) {
            all->contacts[*slot - 1].length += contact.length;
        } else if (contact.a != contact.b) {
            all->contacts[kept++] = contact;
            *slot = (uint16_t)kept;
        }
    }
    all->contact_count = kept;
}

void arc_label_components(arc_components *components, const arc_canvas *canvas, const arc_shape *area,
                          const arc_mask *marked) {
    components->count = components->run_count = components->contact_count = 0;
    line row = {0};
    ARC_EACH_ROW(y, area->box) {
        add_row(components, canvas, y, &row, area->mask.row[y], marked->row[y]);
    }
    add_row(components, canvas, arc_box_bottom(area->box), &row, 0, 0);
    number_components(components);
    gather_contacts(components);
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
