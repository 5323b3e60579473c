/* Each scan line gives the places where the colour changes; those that line up are joined into edges. */
#include "screen/edges.h"

#include <stdlib.h>

#include "screen/shade.h"

/* Contrast is the sum of the differences in red, green and blue. */
enum {
    FLAT_CONTRAST = 3,   /* between neighbouring pixels of a plain or gently shaded surface */
    MIN_CONTRAST = 18,   /* of an edge; ripples from compression stay below it */
    FULL_CONTRAST = 120, /* more counts for no more, so that text does not outweigh greys */
    MAX_NOISE = 32,
    FLAT_NOISE_FACTOR = 2, /* times the picture's noise, added to the first two */
    MIN_NOISE_FACTOR = 3,
    STROKE_RETURN = 3, /* past a thin line, the colour is back to within a third of the line's contrast */
    SPACING = 3, /* pixels between scan lines; odd, so as not to fall into step with the usual cell sizes */
    WIDE_SPACING = 5,
    SMALL_PICTURE_SIDE = 300,       /* in a smaller picture every line is scanned */
    LARGE_PICTURE_PIXELS = 8 << 20, /* a larger one is scanned at the wide spacing */
    PAGE_PIXELS = 600000,           /* and so is a page of text that is as large as a browser window */
    TEXTURE_ROWS = 16,
    COLUMN_BATCH = 16,
    MAX_GAP = 3, /* pixels of an edge that a crossing line may hide */
    TRACKS_PER_PIXEL = 2,
    BUCKETS_PER_PIXEL = 16
};

/* Pixels: the width of a grid line or a letter's stem with its blur, and how far noise shifts a straight
 * edge. */
static const float max_stroke_width = 3.2F, max_wobble = 0.6F;
/* Of the pixels, that stand out from both neighbours: about a tenth in text, and none in an enlarged screen.
 */
static const float min_text_share = 0.03F;

/* A change of colour along a scan line, over one pixel or, where blurred, several. */
typedef struct crossing {
    int change[ARC_CHANNELS];
    float at;
    float middle; /* of the thin line that it is a side of; otherwise 0 */
} crossing;

/* An edge that is being followed from scan line to scan line. Its figures are sums. */
typedef struct track {
    int first, last, count;
    float at, step, stroke, middle;
} track;

typedef struct scan {
    const arcread_picture *picture;
    uint8_t *columns; /* room for a batch of them, each laid out as a row; NULL when rows are scanned */
    int length, lines, spacing;
    int noise; /* the contrast between neighbours that means nothing */
    crossing *crossings;
    track *tracks;
    arcread_buffer *out;
} scan;

static int contrast_of(const int change[ARC_CHANNELS]) {
    return abs(change[0]) + abs(change[1]) + abs(change[2]);
}

/* Follows one change from pixel `i` until it stops, turns back, or picks up again. Returns where it ends. */
static int follow_change(const scan *s, const uint8_t *line, int i, crossing *found) {
    *found = (crossing){0};
    int total = 0;
    int peak = 0;
    for (int previous = 0; i < s->length; i++) {
        const uint8_t *pixel = line + i * ARC_CHANNELS;
        const uint8_t *before = pixel - ARC_CHANNELS;
        int change[ARC_CHANNELS];
        int agreement = 0;
        for (int c = 0; c < ARC_CHANNELS; c++) {
            change[c] = pixel[c] - before[c];
            agreement += change[c] * found->change[c];
        }
        int size = contrast_of(change);
        if (size <= FLAT_CONTRAST + FLAT_NOISE_FACTOR * s->noise) {
            i++;
            break;
        }
        if (agreement < 0 || (2 * previous < peak && size > 2 * previous)) {
            break;
        }
        for (int c = 0; c < ARC_CHANNELS; c++) {
            found->change[c] += change[c];
        }
        found->at += (float)size * i;
        total += size;
        peak = size > peak ? size : peak;
        previous = size;
    }
    found->at /= total ? total : 1;
    return i;
}

/* How far two crossings are from being the sides of one thin line: they are such if this is at most 1. */
static float unlikeness(const crossing *a, const crossing *b) {
    int net[ARC_CHANNELS];
    for (int c = 0; c < ARC_CHANNELS; c++) {
        net[c] = a->change[c] + b->change[c];
    }
    return b->at - a->at <= max_stroke_width
               ? (float)STROKE_RETURN * contrast_of(net) / contrast_of(a->change)
               : INFINITY;
}

static void pair_strokes(crossing *c, int count) {
    for (int i = 0; i + 1 < count; i++) {
        float own = unlikeness(&c[i], &c[i + 1]);
        if (own <= 1 && (i + 2 == count || own <= unlikeness(&c[i + 1], &c[i + 2]))) {
            c[i].middle = c[i + 1].middle = (c[i].at + c[i + 1].at) / 2;
            i++;
        }
    }
}

/* The first pixel from `i` on that differs from the one before it, or the line's length. */
static int next_change(const uint8_t *line, int i, int length) {
    const uint8_t *at = line + i * ARC_CHANNELS;
    const uint8_t *end = line + length * ARC_CHANNELS;
    while (end - at >= (ptrdiff_t)sizeof(uint64_t) && memcmp(at, at - ARC_CHANNELS, sizeof(uint64_t)) == 0) {
        at += sizeof(uint64_t);
    }
    while (at < end && *at == at[-ARC_CHANNELS]) {
        at++;
    }
    return (int)((size_t)(at - line) / ARC_CHANNELS);
}

static int find_crossings(const scan *s, const uint8_t *line) {
    int count = 0;
    for (int i = next_change(line, 1, s->length); i < s->length; i = next_change(line, i, s->length)) {
        crossing *found = &s->crossings[count];
        i = follow_change(s, line, i, found);
        count += contrast_of(found->change) >= MIN_CONTRAST + MIN_NOISE_FACTOR * s->noise;
    }
    pair_strokes(s->crossings, count);
    return count;
}

static void end_track(const scan *s, track *t) {
    if (t->count >= 2 && s->out->size < ARC_MAX_EDGES * sizeof(arc_edge)) {
        float slack = (s->spacing - 1) * ARC_HALF;
        arc_edge edge = {.at = t->at / t->count,
                         .reach = {t->first - slack, t->last + 1 + slack},
                         .step = t->step / t->count,
                         .stroke = t->stroke / t->count,
                         .middle = t->stroke > 0 ? t->middle / t->stroke : 0,
                         .unbroken = (t->count - 1) * s->spacing == t->last - t->first};
        arc_put_bytes(s->out, &edge, sizeof edge);
    }
    *t = (track){0};
}

static track *track_for(const scan *s, float at, int line) {
    track *own = &s->tracks[(int)(at * TRACKS_PER_PIXEL + ARC_ROUNDING)];
    track *const near[] = {own, own - 1, own + 1};
    for (size_t i = 0; i < ARC_COUNT(near); i++) {
        track *t = near[i];
        if (t->count && line - t->last <= s->spacing + MAX_GAP &&
            fabsf(t->at - at * t->count) <= max_wobble * t->count) {
            return t;
        }
    }
    end_track(s, own);
    own->first = line;
    return own;
}

static void add_crossing(const scan *s, const crossing *c, int line) {
    track *t = track_for(s, c->at, line);
    float strength = arc_min(1, (float)contrast_of(c->change) / FULL_CONTRAST);
    strength *= strength;
    t->last = line;
    t->count++;
    t->at += c->at;
    *(c->middle > 0 ? &t->stroke : &t->step) += strength;
    t->middle += strength * c->middle;
}

static bool is_before(const arc_edge *a, const arc_edge *b) {
    return a->at != b->at ? a->at < b->at : a->reach.from < b->reach.from;
}

/* A page of text has tens of thousands of edges, and qsort would take half as long as finding them. So they
 * are dealt into buckets by place, which leaves little for an insertion sort to do. */
static bool sort_edges(arcread_buffer *list, arcread_buffer *spare, int length) {
    size_t count = list->size / sizeof(arc_edge);
    size_t buckets = (size_t)length * BUCKETS_PER_PIXEL + 2;
    arc_edge *edges = (arc_edge *)list->data;
    arc_edge *dealt = (arc_edge *)arc_buffer_room(spare, list->size + buckets * sizeof(int));
    if (!dealt) {
        return false;
    }
    int *starts = memset(dealt + count, 0, buckets * sizeof(int));
    for (size_t i = 0; i < count; i++) {
        starts[(int)(edges[i].at * BUCKETS_PER_PIXEL) + 1]++;
    }
    for (size_t i = 1; i < buckets; i++) {
        starts[i] += starts[i - 1];
    }
    for (size_t i = 0; i < count; i++) {
        dealt[starts[(int)(edges[i].at * BUCKETS_PER_PIXEL)]++] = edges[i];
    }
    for (size_t i = 0; i < count; i++) {
        size_t at = i;
        for (; at > 0 && is_before(&dealt[i], &edges[at - 1]); at--) {
            edges[at] = edges[at - 1];
        }
        edges[at] = dealt[i];
    }
    return true;
}

/* The pixels of the `n`th scan line. Columns are copied out in batches, since reading one alone would fetch a
 * cache line for each of its pixels. */
static const uint8_t *scan_line(const scan *s, int n, int line) {
    if (!s->columns) {
        return arc_pixel_at(s->picture, line, 0);
    }
    size_t size = (size_t)s->length * ARC_CHANNELS;
    int left = (s->lines - 1 - line) / s->spacing + 1;
    int count = left < COLUMN_BATCH ? left : COLUMN_BATCH;
    for (int y = 0; n % COLUMN_BATCH == 0 && y < s->length; y++) {
        const uint8_t *from = arc_pixel_at(s->picture, y, line);
        uint8_t *to = s->columns + y * ARC_CHANNELS;
        for (int i = 0; i < count; i++, from += s->spacing * ARC_CHANNELS, to += size) {
            memcpy(to, from, ARC_CHANNELS);
        }
    }
    return s->columns + n % COLUMN_BATCH * size;
}

static void scan_axis(const scan *s) {
    int track_count = (s->length + 1) * TRACKS_PER_PIXEL;
    memset(s->tracks, 0, track_count * sizeof(track));
    arcread_buffer_clear(s->out);
    const arc_edge borders[] = {{.at = 0, .reach = {0, s->lines}, .bounding = true},
                                {.at = s->length, .reach = {0, s->lines}, .bounding = true}};
    arc_put_bytes(s->out, borders, sizeof borders);
    for (int n = 0, line = s->spacing / 2; line < s->lines; n++, line += s->spacing) {
        int count = find_crossings(s, scan_line(s, n, line));
        for (int i = 0; i < count; i++) {
            add_crossing(s, &s->crossings[i], line);
        }
    }
    for (int i = 0; i < track_count; i++) {
        end_track(s, &s->tracks[i]);
    }
}

/* What a few rows show of a picture as a whole. */
typedef struct texture {
    int noise; /* the median contrast between neighbours; 0 in all but grainy or dithered pictures */
    bool text; /* many pixels stand out from both their neighbours, as in smoothed letters */
} texture;

static texture measure_texture(const arcread_picture *picture) {
    int histogram[MAX_NOISE + 1] = {0};
    int count = 0;
    int lone = 0;
    for (int row = 0; row < TEXTURE_ROWS; row++) {
        const uint8_t *pixel = arc_pixel_at(picture, (2 * row + 1) * picture->height / (2 * TEXTURE_ROWS), 0);
        for (int x = 1, previous = 0; x < picture->width; x++, count++, pixel += ARC_CHANNELS) {
            const int change[] = {pixel[3] - pixel[0], pixel[4] - pixel[1], pixel[5] - pixel[2]};
            int contrast = contrast_of(change);
            histogram[contrast < MAX_NOISE ? contrast : MAX_NOISE]++;
            lone += contrast >= MIN_CONTRAST && previous >= MIN_CONTRAST;
            previous = contrast;
        }
    }
    int noise = arc_histogram_level(histogram, count / 2);
    return (texture){noise, noise == 0 && lone > min_text_share * count};
}

static int line_spacing(const arcread_picture *picture, bool skim) {
    if (picture->width < SMALL_PICTURE_SIDE || picture->height < SMALL_PICTURE_SIDE) {
        return 1;
    }
    return (int64_t)picture->width * picture->height < LARGE_PICTURE_PIXELS && !skim ? SPACING : WIDE_SPACING;
}

arcread_code arc_find_edges(arc_edges *edges, const arcread_picture *picture, bool may_skim,
                            arcread_error *error) {
    const int sizes[] = {picture->width, picture->height};
    texture found = measure_texture(picture);
    int spacing = line_spacing(picture, may_skim && found.text && sizes[ARC_X] * sizes[ARC_Y] >= PAGE_PIXELS);
    edges->skimmed = spacing != line_spacing(picture, false);
    for (int axis = 0; axis < ARC_AXES; axis++) {
        size_t places = (size_t)sizes[axis] + 1;
        uint8_t *columns = (uint8_t *)arc_buffer_room(&edges->columns, places * ARC_CHANNELS * COLUMN_BATCH);
        scan s = {.picture = picture,
                  .columns = axis == ARC_Y ? columns : NULL,
                  .length = sizes[axis],
                  .lines = sizes[arc_other_axis(axis)],
                  .spacing = spacing,
                  .noise = found.noise,
                  .crossings = (crossing *)arc_buffer_room(&edges->crossings, places * sizeof(crossing)),
                  .tracks =
                      (track *)arc_buffer_room(&edges->tracks, places * TRACKS_PER_PIXEL * sizeof(track)),
                  .out = &edges->lists[axis]};
        bool has_room = columns && s.crossings && s.tracks;
        if (has_room) {
            scan_axis(&s);
        }
        if (!has_room || s.out->failed || !sort_edges(s.out, &edges->tracks, s.length)) {
            arc_edges_release(edges);
            return arc_out_of_memory(error);
        }
    }
    return ARCREAD_OK;
}

void arc_edges_release(arc_edges *edges) {
    arc_buffer_release(&edges->lists[ARC_X]);
    arc_buffer_release(&edges->lists[ARC_Y]);
    arc_buffer_release(&edges->tracks);
    arc_buffer_release(&edges->columns);
    arc_buffer_release(&edges->crossings);
}

static const arc_edge *first_from(const arcread_buffer *list, float at) {
    const arc_edge *first = (const arc_edge *)list->data;
    for (size_t count = list->size / sizeof(arc_edge); count > 0;) {
        size_t half = count / 2;
        bool before = first[half].at < at;
        first += before ? half + 1 : 0;
        count = before ? count - half - 1 : half;
    }
    return first;
}

arc_edge_range arc_edges_at(const arc_edges *edges, int axis, arc_extent within) {
    const arcread_buffer *list = &edges->lists[axis];
    return (arc_edge_range){first_from(list, within.from), first_from(list, within.to)};
}

void arc_edges_drop_inside(arc_edges *edges, const arc_area *area, bool sides_too) {
    for (int axis = 0; axis < ARC_AXES; axis++) {
        arc_extent span = area->along[axis];
        float margin = arc_pitch(span) / (sides_too ? -2 : 2);
        arc_edge *list = (arc_edge *)edges->lists[axis].data;
        size_t kept = 0;
        for (size_t i = 0; i < edges->lists[axis].size / sizeof(arc_edge); i++) {
            float outside =
                arc_length(list[i].reach) - arc_overlap(list[i].reach, area->along[arc_other_axis(axis)]);
            if (list[i].bounding || list[i].at < span.from + margin || list[i].at > span.to - margin ||
                outside > arc_pitch(span) + MAX_GAP) {
                list[kept++] = list[i];
            }
        }
        edges->lists[axis].size = kept * sizeof(arc_edge);
    }
}
