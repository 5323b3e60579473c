#include "report/regions.h"

#include <stdlib.h>

#include "engine/words.h"
#include "report/image.h"
#include "scene/segments.h"

enum {
    MOST_REGIONS = ARCREAD_SIDE * ARCREAD_SIDE,
    MOST_SAID = 7
};

typedef struct region_list {
    int count;
    arc_region at[MOST_REGIONS];
    bool matched[MOST_REGIONS];
} region_list;

void arc_put_pixels(arcread_buffer *out, arcread_box box) {
    arc_put_range(out, "x", box.x, box.width);
    arc_put(out, ", ");
    arc_put_range(out, "y", box.y, box.height);
}

static int larger_first(const void *first, const void *second) {
    const arc_region *a = first;
    const arc_region *b = second;
    return a->size != b->size     ? b->size - a->size
           : a->box.y != b->box.y ? a->box.y - b->box.y
           : a->box.x != b->box.x ? a->box.x - b->box.x
           : a->color != b->color ? a->color - b->color
                                  : (a->shape > b->shape) - (a->shape < b->shape);
}

static void list_regions(const arc_canvas *canvas, arcread_box band, region_list *list) {
    arc_regions regions;
    arc_regions_begin(&regions, canvas, band);
    while (list->count < MOST_REGIONS && arc_regions_next(&regions, &list->at[list->count])) {
        list->count++;
    }
    qsort(list->at, (size_t)list->count, sizeof list->at[0], larger_first);
}

static bool look_alike(const arc_region *a, const arc_region *b) {
    return a->color == b->color && a->shape == b->shape;
}

/* "block at x 3 to 5, y 7" */
static void put_size(arcread_buffer *out, const arc_region *region) {
    if (region->size == region->box.height * region->box.width) {
        arc_put(out, region->size == 1 ? "pixel at " : "block at ");
    } else {
        arc_printf(out, "shape of %d pixels at ", region->size);
    }
    arc_put_pixels(out, region->box);
}

static void put_region(arcread_buffer *out, const arc_region *region) {
    arc_printf(out, "%s ", arc_color_name(region->color));
    put_size(out, region);
}

static void say_rest(int rest, const char *noun, arcread_buffer *out) {
    if (rest > 0) {
        arc_put_count(out, rest, noun);
        arc_printf(out, " %s left unsaid.\n", rest == 1 ? "is" : "are");
    }
}

/* Marks the later regions that look like the nth, and counts them. */
static int take_copies(region_list *list, int n) {
    int copies = 0;
    for (int other = n + 1; other < list->count && list->at[other].size == list->at[n].size; other++) {
        if (look_alike(&list->at[n], &list->at[other])) {
            list->matched[other] = true;
            copies++;
        }
    }
    return copies;
}

static void say_list(region_list *list, bool full, arcread_buffer *out) {
    arc_put(out, "It has ");
    arc_put_count(out, list->count, "region");
    arc_put(out, " of one colour; the largest come first.\n");
    int rest = list->count;
    for (int n = 0, said = 0; n < list->count && (full || said < MOST_SAID); n++) {
        if (list->matched[n]) {
            continue;
        }
        size_t start = out->size;
        int copies = full ? 0 : take_copies(list, n);
        put_region(out, &list->at[n]);
        if (copies) {
            arc_printf(out, ", and %d more like it", copies);
        }
        arc_end_sentence(out, start);
        rest -= 1 + copies;
        said++;
    }
    say_rest(rest, "more region", out);
}

arcread_code arc_say_regions(const arc_canvas *canvas, bool full, arcread_buffer *out, arcread_error *error) {
    region_list *list = calloc(1, sizeof *list);
    if (!list) {
        return arc_out_of_memory(error);
    }
    arcread_box band = arc_find_band(canvas).box;
    list_regions(canvas, band, list);
    say_list(list, full, out);
    free(list);
    if (band.width) {
        arc_put(out, "What looks like a budget band is at ");
        arc_put_pixels(out, band);
        arc_put(out, ".\n");
    }
    return ARCREAD_OK;
}

/* How far a region is from being another; negative where it cannot be. */
typedef int likeness(const arc_region *old, const arc_region *now);

static int apart(const arc_region *old, const arc_region *now) {
    return abs(old->box.y - now->box.y) + abs(old->box.x - now->box.x);
}

static int unmoved(const arc_region *old, const arc_region *now) {
    return look_alike(old, now) && !apart(old, now) ? 0 : -1;
}

static int moved(const arc_region *old, const arc_region *now) {
    return look_alike(old, now) ? apart(old, now) : -1;
}

static int recoloured(const arc_region *old, const arc_region *now) {
    return old->shape == now->shape && !apart(old, now) ? 0 : -1;
}

/* Such as a floor, whose shape changes with whatever moves on it. */
static int same_outline(const arc_region *old, const arc_region *now) {
    return old->color == now->color && memcmp(&old->box, &now->box, sizeof old->box) == 0 ? 0 : -1;
}

static int resized(const arc_region *old, const arc_region *now) {
    const arcread_box shared = arc_common_box(old->box, now->box);
    return old->color == now->color && shared.height && shared.width ? abs(old->size - now->size) : -1;
}

/* Pairs `region` with the likest of the list that is still free; NULL if there is none. */
static const arc_region *take_match(const arc_region *region, region_list *list, likeness *distance) {
    int best = -1;
    int least = INT32_MAX;
    for (int n = 0; n < list->count && least; n++) {
        int away = list->matched[n] ? -1 : distance(region, &list->at[n]);
        if (away >= 0 && away < least) {
            best = n;
            least = away;
        }
    }
    if (best < 0) {
        return NULL;
    }
    list->matched[best] = true;
    return &list->at[best];
}

typedef struct changes {
    region_list before, after;
    int count, most;
} changes;

/* `old` or `now` is NULL for a region that comes or goes. */
static void say_change(changes *c, const arc_region *old, const arc_region *now, arcread_buffer *out) {
    if (c->count++ >= c->most) {
        return;
    }
    arc_put(out, "The ");
    put_region(out, old ? old : now);
    if (!old || !now) {
        arc_put(out, old ? " is gone" : " is new");
    } else if (old->color != now->color) {
        arc_printf(out, " turns %s", arc_color_name(now->color));
    } else if (old->shape == now->shape) {
        arc_put(out, " moves ");
        arc_put_offset(out, (arcread_cell){old->box.y, old->box.x}, (arcread_cell){now->box.y, now->box.x});
    } else {
        arc_put(out, " becomes a ");
        put_size(out, now);
    }
    arc_put(out, ".\n");
}

static void say_changes(changes *c, arcread_buffer *out) {
    static likeness *const passes[] = {unmoved, recoloured, moved, same_outline, resized};
    const arc_region *reshaped[2] = {NULL}; /* worth saying only if nothing else accounts for it */
    for (size_t pass = 0; pass < ARC_COUNT(passes); pass++) {
        for (int n = 0; n < c->before.count; n++) {
            const arc_region *old = &c->before.at[n];
            const arc_region *now = c->before.matched[n] ? NULL : take_match(old, &c->after, passes[pass]);
            c->before.matched[n] |= now != NULL;
            if (now && passes[pass] == same_outline) {
                reshaped[0] = old;
                reshaped[1] = now;
            } else if (now && passes[pass] != unmoved) {
                say_change(c, old, now, out);
            }
        }
    }
    for (int n = 0; n < c->before.count; n++) {
        if (!c->before.matched[n]) {
            say_change(c, &c->before.at[n], NULL, out);
        }
    }
    for (int n = 0; n < c->after.count; n++) {
        if (!c->after.matched[n]) {
            say_change(c, NULL, &c->after.at[n], out);
        }
    }
    if (reshaped[0] && !c->count) {
        say_change(c, reshaped[0], reshaped[1], out);
    }
    say_rest(c->count - c->most, "more change", out);
}

arcread_code arc_say_region_changes(const arc_canvas *before, const arc_canvas *after, bool full,
                                    arcread_buffer *out, arcread_error *error) {
    arc_mask different;
    if (!arc_canvas_differences(before, after, &different)) {
        arc_put(out, "Nothing changes.\n");
        return ARCREAD_OK;
    }
    changes *c = calloc(1, sizeof *c);
    if (!c) {
        return arc_out_of_memory(error);
    }
    arcread_box band = arc_find_band(after).box;
    c->most = full ? 2 * MOST_REGIONS : MOST_SAID;
    list_regions(before, band, &c->before);
    list_regions(after, band, &c->after);
    say_changes(c, out);
    arc_put(out, c->count ? "" : "Only what looks like a budget band changes.\n");
    free(c);
    return ARCREAD_OK;
}
