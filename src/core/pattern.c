#include "core/pattern.h"

/* The bits of a pose. */
enum {
    MIRRORED = 1,
    UPSIDE_DOWN = 2,
    TRANSPOSED = 4
};

/* Pixels of one colour, side by side. */
typedef struct run {
    int x, width, color;
} run;

typedef struct runs {
    const arc_pattern_row *row;
    uint64_t starts, ends;
} runs;

static runs runs_of(const arc_pattern_row *row) {
    uint64_t continued = arc_same_as_left(row);
    return (runs){row, row->mask & ~continued, row->mask & ~(continued >> 1)};
}

static inline bool next_run(runs *left, run *next) {
    if (!left->starts) {
        return false;
    }
    int x = arc_first_bit(left->starts);
    *next = (run){x, arc_first_bit(left->ends) + 1 - x, arc_pattern_row_at(left->row, x)};
    left->starts &= left->starts - 1;
    left->ends &= left->ends - 1;
    return true;
}

static void begin(arc_pattern *pattern, int height, int width) {
    pattern->height = height;
    pattern->width = width;
    memset(pattern->rows, 0, (size_t)height * sizeof *pattern->rows);
}

void arc_pattern_cut_out(arc_pattern *pattern, const arc_shape *shape, const arc_canvas *colors) {
    pattern->height = shape->box.height;
    pattern->width = shape->box.width;
    ARC_EACH_ROW(y, shape->box) {
        arc_pattern_row *row = &pattern->rows[y - shape->box.y];
        row->mask = shape->mask.row[y] >> shape->box.x;
        for (int p = 0; p < ARC_PLANES; p++) {
            row->plane[p] = row->mask ? (colors->plane[p].row[y] >> shape->box.x) & row->mask : 0;
        }
    }
}

/* How many rows from `y` on are equal. */
static int count_equal_rows(const arc_pattern *pattern, int y) {
    int end = y + 1;
    while (end < pattern->height &&
           memcmp(&pattern->rows[end], &pattern->rows[y], sizeof *pattern->rows) == 0) {
        end++;
    }
    return end - y;
}

void arc_pattern_turn(arc_pattern *pattern, const arc_pattern *from, int pose) {
    bool transposed = pose & TRANSPOSED;
    begin(pattern, transposed ? from->width : from->height, transposed ? from->height : from->width);
    for (int n = 0, height = 0; n < from->height; n += height) {
        height = count_equal_rows(from, n);
        int y = pose & UPSIDE_DOWN ? from->height - height - n : n;
        runs left = runs_of(&from->rows[n]);
        for (run r; next_run(&left, &r);) {
            int x = pose & MIRRORED ? from->width - r.x - r.width : r.x;
            arcread_box box =
                transposed ? (arcread_box){x, y, r.width, height} : (arcread_box){y, x, height, r.width};
            uint64_t pixels = arc_span(box.x, box.width);
            ARC_EACH_ROW(at, box) {
                arc_pattern_row_paint(&pattern->rows[at], pixels, r.color);
            }
        }
    }
}

void arc_pattern_pose(arc_pattern *pattern, const arc_pattern *from, bool mirrored, int turn) {
    static const int turns[] = {0, UPSIDE_DOWN | TRANSPOSED, MIRRORED | UPSIDE_DOWN, MIRRORED | TRANSPOSED};
    arc_pattern_turn(pattern, from, turns[turn] ^ (mirrored ? MIRRORED : 0));
}

/* A bit for each row, and each column, that differs from the one before. */
static void find_changes(const arc_pattern *pattern, uint64_t *rows, uint64_t *columns) {
    *rows = *columns = 1;
    for (int y = 0; y < pattern->height; y++) {
        const arc_pattern_row *row = &pattern->rows[y];
        *rows |= (uint64_t)(y && memcmp(row, row - 1, sizeof *row) != 0) << y;
        *columns |= (row->mask | row->mask << 1) & ~arc_same_as_left(row);
    }
    *columns &= arc_span(0, pattern->width);
}

/* Keeps only these rows and columns, among which are all those that differ from the one before. */
static void keep_lines(arc_pattern *pattern, const arc_pattern *from, uint64_t rows, uint64_t columns) {
    pattern->height = 0;
    pattern->width = arc_bit_count(columns);
    for (; rows; rows &= rows - 1) {
        arc_pattern_row *row = &pattern->rows[pattern->height++];
        *row = (arc_pattern_row){0};
        runs left = runs_of(&from->rows[arc_first_bit(rows)]);
        for (run r; next_run(&left, &r);) {
            int x = arc_bit_count(columns & arc_span(0, r.x));
            arc_pattern_row_paint(row, arc_span(x, arc_bit_count(columns & arc_span(r.x, r.width))), r.color);
        }
    }
}

void arc_pattern_squeeze(arc_pattern *pattern, const arc_pattern *from) {
    uint64_t rows = 0;
    uint64_t columns = 0;
    find_changes(from, &rows, &columns);
    keep_lines(pattern, from, rows, columns);
}

int arc_pattern_shrink(arc_pattern *pattern, const arc_pattern *from) {
    uint64_t rows = 0;
    uint64_t columns = 0;
    find_changes(from, &rows, &columns);
    uint64_t later = (rows | columns) & ~(uint64_t)1;
    int most = arc_least(later ? arc_first_bit(later) : ARCREAD_SIDE, arc_least(from->height, from->width));
    for (int scale = most; scale > 1; scale--) {
        uint64_t lines = arc_every(scale, 0);
        if (from->height % scale == 0 && from->width % scale == 0 && !(later & ~lines)) {
            keep_lines(pattern, from, lines & arc_span(0, from->height), lines & arc_span(0, from->width));
            return scale;
        }
    }
    return 1;
}

/* For each of `length` new lines, the old one that it copies. */
static bool plan_stretch(uint64_t changes, int old_length, int length, int sources[ARCREAD_SIDE]) {
    uint64_t repeats = ~changes & changes << 1 & arc_span(0, old_length);
    int count = arc_bit_count(repeats);
    int extra = length - old_length;
    if (extra < 0 || (count ? extra % count : extra)) {
        return false;
    }
    for (int old = 0, at = 0; old < old_length; old++) {
        for (int copies = (repeats >> old) & 1 ? 1 + extra / arc_most(count, 1) : 1; copies; copies--) {
            sources[at++] = old;
        }
    }
    return true;
}

bool arc_pattern_stretch(arc_pattern *pattern, const arc_pattern *from, int height, int width) {
    uint64_t rows = 0;
    uint64_t columns = 0;
    int ys[ARCREAD_SIDE] = {0};
    int xs[ARCREAD_SIDE] = {0};
    find_changes(from, &rows, &columns);
    if (!plan_stretch(rows, from->height, height, ys) || !plan_stretch(columns, from->width, width, xs)) {
        return false;
    }
    begin(pattern, height, width);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int color = arc_pattern_row_at(&from->rows[ys[y]], xs[x]);
            arc_pattern_row_paint(&pattern->rows[y], (uint64_t)(color != ARC_CLEAR) << x, color & 0xf);
        }
    }
    return true;
}

void arc_pattern_vary(arc_pattern *pattern, const arc_pattern *from, const uint8_t colors[ARCREAD_COLORS],
                      int scale) {
    begin(pattern, from->height * scale, from->width * scale);
    for (int y = 0; y < pattern->height; y++) {
        runs left = runs_of(&from->rows[y / scale]);
        for (run r; next_run(&left, &r);) {
            arc_pattern_row_paint(&pattern->rows[y], arc_span(r.x * scale, r.width * scale), colors[r.color]);
        }
    }
}

void arc_pattern_prepare(arc_pattern *pattern) {
    arc_corner corners[ARC_CORNER_SIDES * ARC_SCREEN_PIXELS]; /* with their sides for classes */
    int total = 0;
    int size = 0;
    arc_color_set colors = 0;
    uint64_t upwards = 0;
    for (int y = 0; y < pattern->height; y++) {
        const arc_pattern_row *row = &pattern->rows[y];
        uint64_t downwards = y + 1 < pattern->height ? arc_same_in_both(row, row + 1) : 0;
        size += arc_bit_count(row->mask);
        if (row->mask & ~(upwards & downwards)) {
            uint64_t sides[ARC_CORNER_SIDES];
            arc_find_corners(row, upwards, downwards, sides);
            for (int side = 0; side < ARC_CORNER_SIDES; side++) {
                for (uint64_t left = sides[side]; left; left &= left - 1) {
                    corners[total++] = (arc_corner){(uint8_t)y, (uint8_t)arc_first_bit(left), (uint8_t)side};
                }
            }
            for (uint64_t left = sides[0]; left;) {
                int color = arc_pattern_row_at(row, arc_first_bit(left)) & (ARCREAD_COLORS - 1);
                colors |= 1U << color;
                left &= left & (left - 1) ? ~arc_pattern_row_of_color(row, color) : 0;
            }
        }
        upwards = downwards;
    }
    pattern->size = size;
    pattern->colors = colors;
    pattern->anchor_count = arc_least(total, ARC_MAX_ANCHORS);
    for (int n = 0; n < pattern->anchor_count; n++) {
        arc_corner corner =
            corners[total <= ARC_MAX_ANCHORS ? n : (n * total + ARC_MAX_ANCHORS - 1) / ARC_MAX_ANCHORS];
        int color = arc_is_one_color(colors) ? arc_first_bit(colors)
                                             : arc_pattern_row_at(&pattern->rows[corner.y], corner.x);
        corner.class = (uint8_t)(corner.class + color * ARC_CORNER_SIDES);
        pattern->anchors[n] = corner;
    }
}

/* Eight pixels at a time. */
static void write_row(char *digits, arc_pattern_row row, int width) {
    const uint64_t each_byte = 0x0101010101010101;
    for (int x = 0; x < width; x += 8) {
        uint64_t values = 0;
        for (int p = 0; p < ARC_PLANES; p++) {
            values |= arc_spread(row.plane[p]) << p;
            row.plane[p] >>= 8;
        }
        uint64_t letters = ((values + 6 * each_byte) >> 4) & each_byte; /* 1 where the colour is 10 or more */
        uint64_t eight =
            '.' * each_byte + arc_spread(row.mask) * ('0' - '.') + values + letters * ('a' - '0' - 10);
        row.mask >>= 8;
        memcpy(digits + x, &eight, sizeof eight);
    }
}

void arc_pattern_write(const arc_pattern *pattern, char *digits) {
    for (int y = 0; y < pattern->height; y++, digits += pattern->width) {
        const arc_pattern_row *row = &pattern->rows[y];
        if (y && pattern->width > 8 && memcmp(row, row - 1, sizeof *row) == 0) {
            memcpy(digits, digits - pattern->width, (size_t)pattern->width);
        } else {
            write_row(digits, *row, pattern->width);
        }
    }
}

#define SHUFFLED(n) (((uint64_t)(n) + 1) * 0x9e3779b97f4a7c15U)
#define SCRAMBLED(n) ((SHUFFLED(n) ^ SHUFFLED(n) >> 29) * 0xbf58476d1ce4e5b9U)
#define SCRAMBLED_4(n) SCRAMBLED(n), SCRAMBLED((n) + 1), SCRAMBLED((n) + 2), SCRAMBLED((n) + 3)
#define SCRAMBLED_16(n) SCRAMBLED_4(n), SCRAMBLED_4((n) + 4), SCRAMBLED_4((n) + 8), SCRAMBLED_4((n) + 12)
#define SCRAMBLED_65(n)                                                                                      \
    SCRAMBLED_16(n), SCRAMBLED_16((n) + 16), SCRAMBLED_16((n) + 32), SCRAMBLED_16((n) + 48),                 \
        SCRAMBLED((n) + 64)

static inline uint64_t scramble(uint64_t value) {
    return SCRAMBLED(value);
}

uint64_t arc_pattern_hash(const arc_pattern *pattern) {
    uint64_t hash = (uint64_t)pattern->height * ARCREAD_SIDE + (uint64_t)pattern->width;
    for (int y = 0; y < pattern->height; y++) {
        uint64_t row = scramble(pattern->rows[y].mask);
        for (int p = 0; p < ARC_PLANES; p++) {
            row += scramble(pattern->rows[y].plane[p]) * (SCRAMBLED(p) | 1);
        }
        hash = scramble(hash) + row;
    }
    return scramble(hash);
}

/* Each pixel adds (a weight for its colour) * (one for its row) * (one for its column) to a pose's hash. A
 * weight is the difference of two scrambled numbers, so that a run's weights add up without a loop. */
static inline uint64_t weight_of_span(int first, int count, int axis) {
    static const uint64_t sums[2][ARCREAD_SIDE + 1] = {{SCRAMBLED_65(0)}, {SCRAMBLED_65(2 * ARCREAD_SIDE)}};
    return sums[axis][first + count] - sums[axis][first];
}

/* Adds `height` equal rows from row `y` to the hash of each pose, and to the count of each colour. */
static void hash_rows(const arc_pattern *pattern, int y, int height, uint64_t hashes[ARC_POSES],
                      int counts[ARCREAD_COLORS]) {
    static const uint64_t weights[ARCREAD_COLORS] = {SCRAMBLED_16(1000)};
    uint64_t across[2][2] = {{0}}; /* by axis, and whether mirrored */
    runs left = runs_of(&pattern->rows[y]);
    for (run r; next_run(&left, &r);) {
        uint64_t color = weights[r.color] | 1;
        counts[r.color] += r.width * height;
        for (int axis = 0; axis < 2; axis++) {
            across[axis][0] += color * weight_of_span(r.x, r.width, axis);
            across[axis][1] += color * weight_of_span(pattern->width - r.x - r.width, r.width, axis);
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        uint64_t down = weight_of_span(y, height, !axis);
        uint64_t up = weight_of_span(pattern->height - y - height, height, !axis);
        for (int mirrored = 0; mirrored < 2; mirrored++) {
            hashes[axis * TRANSPOSED + mirrored] += across[axis][mirrored] * down;
            hashes[axis * TRANSPOSED + UPSIDE_DOWN + mirrored] += across[axis][mirrored] * up;
        }
    }
}

arc_look arc_pattern_look(const arc_pattern *pattern) {
    uint64_t hashes[ARC_POSES] = {0};
    int counts[ARCREAD_COLORS] = {0};
    for (int y = 0, height = 0; y < pattern->height; y += height) {
        height = count_equal_rows(pattern, y);
        hash_rows(pattern, y, height, hashes, counts);
    }
    arc_look look = {.exact = hashes[0], .kind = hashes[0]};
    for (int pose = 1; pose < ARC_POSES; pose++) {
        look.kind = hashes[pose] < look.kind ? hashes[pose] : look.kind;
    }
    look.kind = scramble(look.kind);
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        look.size += counts[color];
        look.colors |= (unsigned)(counts[color] != 0) << color;
    }
    look.main_color = arc_commonest_color(counts);
    look.main_size = counts[look.main_color];
    return look;
}

void arc_pattern_place(const arc_pattern *pattern, int y, int x, arc_sprite *sprite) {
    arcread_box box = arc_box_overlap(arc_pattern_box(pattern, y, x), ARC_WHOLE_SCREEN);
    arc_shape_clear(&sprite->shape);
    ARC_EACH_ROW(at, box) {
        const arc_pattern_row *row = &pattern->rows[at - y];
        sprite->shape.mask.row[at] = arc_shifted(row->mask, x);
        for (int p = 0; p < ARC_PLANES; p++) {
            sprite->colors.plane[p].row[at] = arc_shifted(row->plane[p], x);
        }
    }
    arc_shape_fit(&sprite->shape, box);
}
