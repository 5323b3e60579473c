#include "world/sightings.h"

#include "core/sort.h"

enum {
    LEAST_PARTLY_SEEN = 6,        /* pixels of a piece that is partly covered */
    NAMED_SHARE_STANDING_OUT = 4, /* a sheet's piece may be all but this fraction in the colours of scenery */
    HIDDEN_COST = 3,              /* a pixel that is taken to be covered, against one that is seen */
    LEAST_DRAWING = 20,
    CROSSING_SHARE = 6, /* at most this fraction of a drawing is shared with those that it crosses */
    COMPACT_SIDE = 8,
    SPILL_PASSES = 3
};

/* Counts the pixels that agree and those that something else might cover. False if scenery shows instead. */
static bool compare(const arc_sightings *all, arc_sighting_of *sighting) {
    const arc_pattern *pattern = &sighting->template->pattern;
    arc_place place = sighting->place;
    arcread_box box = arc_box_overlap(arc_pattern_box(pattern, place.y, place.x), ARC_WHOLE_SCREEN);
    int missing = 0;
    int standing_out = 0; /* from the scenery */
    ARC_EACH_ROW(y, box) {
        const arc_pattern_row *row = &pattern->rows[y - place.y];
        uint64_t wanted = arc_shifted(row->mask, place.x) & all->area->mask.row[y];
        uint64_t misses = wanted & ~arc_pattern_row_matches(row, all->canvas, y, place.x);
        missing += misses ? arc_bit_count(misses) : 0;
        if ((misses && (misses & ~all->covers.row[y])) || 2 * missing > pattern->size) {
            return false;
        }
        sighting->matched += arc_bit_count(wanted & ~misses);
        standing_out += arc_bit_count(wanted & ~misses & all->foreground->mask.row[y]);
    }
    int share = sighting->template->entry != ARC_UNNAMED && !missing ? NAMED_SHARE_STANDING_OUT : 2;
    if (share * standing_out < sighting->matched + (share == 2)) {
        return false;
    }
    sighting->hidden = pattern->size - sighting->matched;
    return !sighting->hidden ||
           (sighting->matched >= LEAST_PARTLY_SEEN && sighting->matched >= sighting->hidden);
}

static void pixels_of(const arc_sightings *all, const arc_sighting_of *sighting, arc_shape *pixels) {
    arc_matching_pixels(&sighting->template->pattern, sighting->place, all->canvas, pixels);
    ARC_EACH_ROW(y, pixels->box) {
        pixels->mask.row[y] &= all->area->mask.row[y];
    }
}

static int count_spill(const arc_sightings *all, const arc_shape *pixels, const arc_mask *excused) {
    arc_shape spill;
    arc_spill(pixels, all->canvas, &spill);
    int count = 0;
    arc_color_set grounds =
        all->grounds && !arc_shape_is_empty(&spill) ? arc_shape_colors(pixels, all->canvas) : 0;
    grounds = arc_is_one_color(grounds) ? 0 : grounds & all->grounds;
    ARC_EACH_ROW(y, spill.box) {
        spill.mask.row[y] &= ~arc_row_of_colors(all->canvas, y, grounds);
        count += arc_bit_count(spill.mask.row[y] & all->foreground->mask.row[y] & ~excused->row[y]);
    }
    return count;
}

/* What covers a piece sticks out beyond it. Pixels that differ and do not are the thing's own, and then it
 * is not this piece. */
static bool is_covered(const arc_sightings *all, const arc_sighting_of *sighting, const arc_shape *pixels) {
    arc_sprite whole;
    arc_shape part;
    arc_shape spill;
    arc_shape near;
    arc_pattern_place(&sighting->template->pattern, sighting->place.y, sighting->place.x, &whole);
    arc_shape hidden;
    arc_shape_select(&hidden, &whole.shape, &all->area->mask);
    arc_shape_remove(&hidden, &pixels->mask);
    arc_shape_remove(&hidden, &all->claimed.mask);
    arc_shape_remove(&hidden, &all->wholes.mask);
    arc_shape_remove(&hidden, all->lights);
    while (arc_shape_take_part(&hidden, NULL, &part)) {
        arc_shape_grow(&near, &part);
        arc_shape_select(&spill, &near, &all->foreground->mask);
        arc_shape_remove(&spill, &whole.shape.mask);
        if (!(arc_shape_colors(&spill, all->canvas) & arc_shape_colors(&part, all->canvas))) {
            return false;
        }
    }
    return true;
}

/* Whether it touches more pixels of its own colours. */
static bool is_outgrown(const arc_sightings *all, const arc_shape *pixels, arc_color_set colors) {
    arc_shape beside;
    arc_shape_clear(&beside);
    beside.box = arc_box_grown(pixels->box, 1);
    ARC_EACH_ROW(y, beside.box) {
        beside.mask.row[y] =
            arc_row_beside(&pixels->mask, y) & ~pixels->mask.row[y] & all->foreground->mask.row[y];
    }
    return (arc_shape_colors(&beside, all->canvas) & colors) != 0;
}

void arc_begin_sightings(arc_sightings *sightings, const arc_canvas *canvas, const arc_shape *area,
                         const arc_shape *foreground, arc_color_set grounds, arc_corner_index *corners) {
    sightings->canvas = canvas;
    sightings->area = area;
    sightings->foreground = foreground;
    sightings->corners = corners;
    sightings->count = 0;
    sightings->grounds = grounds;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        sightings->covers.row[y] = foreground->mask.row[y] & ~arc_row_of_colors(canvas, y, grounds);
    }
    arc_shape_count_colors(foreground, canvas, sightings->color_sizes);
    arc_index_corners(corners, foreground, canvas);
}

void arc_look_for(arc_sightings *sightings, const arc_template *template) {
    arc_place places[ARC_MAX_PLACES];
    if (!arc_may_be_there(sightings, template)) {
        return;
    }
    int count = arc_propose_few_places(sightings->corners, &template->pattern, sightings->grounds, places);
    for (int n = 0; n < count && sightings->count < ARC_MAX_SIGHTINGS; n++) {
        arc_sighting_of sighting = {.template = template, .place = places[n], .order = sightings->count};
        if (compare(sightings, &sighting)) {
            arc_shape pixels;
            sighting.spill = arc_count_spill(&template->pattern, places[n], sightings->canvas,
                                             &sightings->foreground->mask);
            bool may_be_excused = sighting.spill && (template->look.colors & sightings->grounds);
            if (may_be_excused || template->any_shape) {
                pixels_of(sightings, &sighting, &pixels);
            }
            sighting.spill = may_be_excused ? count_spill(sightings, &pixels, &pixels.mask) : sighting.spill;
            sighting.outgrown = template->any_shape && is_outgrown(sightings, &pixels, template->look.colors);
            if (!sighting.spill || (!sighting.hidden || 8 * sighting.spill < sighting.matched)) {
                sightings->items[sightings->count++] = sighting;
            }
        }
    }
}

/* A pixel that is off the screen, under a band or under a whole piece is no sign against a sighting. */
static int count_doubted(const arc_sightings *all, const arc_sighting_of *sighting) {
    const arc_pattern *pattern = &sighting->template->pattern;
    arc_place place = sighting->place;
    int count = 0;
    ARC_EACH_ROW(y, arc_box_overlap(arc_pattern_box(pattern, place.y, place.x), ARC_WHOLE_SCREEN)) {
        const arc_pattern_row *row = &pattern->rows[y - place.y];
        count +=
            arc_bit_count(arc_shifted(row->mask, place.x) & all->area->mask.row[y] &
                          ~all->wholes.mask.row[y] & ~arc_pattern_row_matches(row, all->canvas, y, place.x));
    }
    return count;
}

static int by_evidence(const void *first, const void *second) {
    const arc_sighting_of *a = first;
    const arc_sighting_of *b = second;
    int order = (b->matched - HIDDEN_COST * b->doubted) - (a->matched - HIDDEN_COST * a->doubted);
    order = order ? order : a->hidden - b->hidden;
    order = order ? order : a->spill - b->spill;
    order = order ? order : a->place.y - b->place.y;
    order = order ? order : a->place.x - b->place.x;
    return order ? order : a->order - b->order;
}

/* A small, distinctive piece is itself even where it touches its own colour. Anything else may then be a part
 * of something larger. */
static bool tolerates_spill(const arc_sighting_of *sighting, int spill) {
    const arc_pattern *pattern = &sighting->template->pattern;
    bool compact = pattern->height == pattern->width && pattern->width <= COMPACT_SIDE &&
                   2 * pattern->size >= pattern->height * pattern->width;
    const arc_template *template = sighting->template;
    bool definite = template->entry != ARC_UNNAMED && !template->stretches && !template->any_shape;
    return (compact || definite) && !arc_pattern_is_plain_box(pattern) && 4 * spill <= sighting->matched;
}

/* Thin lines, which others of their colour may cross. */
static bool is_drawing(const arc_pattern *pattern) {
    return pattern->size >= LEAST_DRAWING && 3 * pattern->size < pattern->height * pattern->width;
}

/* Its spill beyond its box, where a larger drawing of the same kind would go on. */
static int count_overshoot(const arc_sightings *all, const arc_shape *pixels) {
    arc_shape box = all->claimed;
    arc_shape_add_box(&box, pixels->box);
    return count_spill(all, pixels, &box.mask);
}

/* Whether it may lie side by side with others of its colours. */
static bool is_tile(const arc_pattern *pattern, bool named) {
    return named || (pattern->height == pattern->width && pattern->size == pattern->height * pattern->width &&
                     !arc_is_one_color(pattern->colors));
}

/* Twins that touch excuse each other's spill, so this is judged once all are chosen. */
static bool drop_parts_of_larger_things(arc_sightings *all) {
    bool dropped = false;
    for (int n = 0; n < all->count; n++) {
        arc_sighting_of *sighting = &all->items[n];
        arc_shape pixels;
        if (!sighting->kept || !sighting->spill) {
            continue;
        }
        pixels_of(all, sighting, &pixels);
        int spill = is_drawing(&sighting->template->pattern) ? count_overshoot(all, &pixels)
                    : is_tile(&sighting->template->pattern, sighting->template->entry != ARC_UNNAMED)
                        ? count_spill(all, &pixels, &all->claimed.mask)
                        : sighting->spill;
        if (spill && !tolerates_spill(sighting, spill)) {
            arc_shape_remove(&all->claimed, &pixels.mask);
            sighting->kept = false;
            sighting->template = NULL;
            dropped = true;
        }
    }
    return dropped;
}

static void keep_free_sightings(arc_sightings *all) {
    for (int n = 0; n < all->count; n++) {
        arc_sighting_of *sighting = &all->items[n];
        arc_shape pixels;
        if (sighting->kept || !sighting->template || sighting->outgrown) {
            continue;
        }
        pixels_of(all, sighting, &pixels);
        bool crossed =
            is_drawing(&sighting->template->pattern) || !arc_is_one_color(sighting->template->look.colors);
        int shared = crossed ? sighting->matched / CROSSING_SHARE : 0;
        if (arc_shape_count_in(&pixels, &all->claimed.mask) <= shared &&
            (!sighting->hidden || is_covered(all, sighting, &pixels))) {
            arc_shape_add(&all->claimed, &pixels);
            sighting->kept = true;
        }
    }
}

static int by_height(const void *first, const void *second) {
    const arc_sighting_of *a = first;
    const arc_sighting_of *b = second;
    int order = a->hidden * b->matched - b->hidden * a->matched;
    order = order ? order : b->place.y - a->place.y;
    return order ? order : b->place.x - a->place.x;
}

void arc_choose_sightings(arc_sightings *sightings) {
    arc_shape_clear(&sightings->claimed);
    arc_shape_clear(&sightings->wholes);
    for (const arc_sighting_of *seen = sightings->items; seen < sightings->items + sightings->count; seen++) {
        if (!seen->hidden && (!seen->spill || tolerates_spill(seen, seen->spill))) {
            arc_add_outline(&sightings->wholes, &seen->template->pattern, seen->place);
        }
    }
    for (arc_sighting_of *seen = sightings->items; seen < sightings->items + sightings->count; seen++) {
        seen->doubted = seen->hidden ? count_doubted(sightings, seen) : 0;
    }
    arc_sort(sightings->items, (size_t)sightings->count, sizeof *sightings->items, by_evidence);
    for (int pass = 0; pass < SPILL_PASSES; pass++) {
        keep_free_sightings(sightings);
        if (!drop_parts_of_larger_things(sightings)) {
            break;
        }
    }
    int kept = 0;
    for (int n = 0; n < sightings->count; n++) {
        if (sightings->items[n].kept) {
            sightings->items[kept++] = sightings->items[n];
        }
    }
    sightings->count = kept;
    arc_sort(sightings->items, (size_t)kept, sizeof *sightings->items, by_height);
}
