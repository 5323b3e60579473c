#include "sheet/bands.h"

#include "core/pattern.h"

/* A line of the screen, some pixels thick, that is measured along its length. */
typedef struct strip {
    const arc_canvas *canvas;
    bool vertical;
    int across, thickness;
} strip;

static strip strip_through(const arc_canvas *canvas, arcread_box box, bool vertical) {
    return (strip){canvas, vertical, vertical ? box.x : box.y, vertical ? box.width : box.height};
}

static uint64_t extent_of(arcread_box box, bool vertical) {
    return vertical ? arc_span(box.y, box.height) : arc_span(box.x, box.width);
}

static arcread_box box_of(const strip *line, uint64_t extent) {
    int first = arc_first_bit(extent);
    int length = arc_last_bit(extent) + 1 - first;
    return line->vertical ? (arcread_box){first, line->across, length, line->thickness}
                          : (arcread_box){line->across, first, line->thickness, length};
}

/* A bit for each place along the strip where all its thickness has the colour. Off the screen, none has. */
static uint64_t places_of(const strip *line, int color) {
    if (line->across < 0 || line->across >= ARCREAD_SIDE) {
        return 0;
    }
    uint64_t places = line->vertical ? 0 : UINT64_MAX;
    uint64_t columns = arc_span(line->across, line->thickness);
    for (int y = 0; line->vertical && y < ARCREAD_SIDE; y++) {
        places |= (uint64_t)((arc_row_of_color(line->canvas, y, color) & columns) == columns) << y;
    }
    for (int n = 0; !line->vertical && n < line->thickness; n++) {
        places &= arc_row_of_color(line->canvas, line->across + n, color);
    }
    return places;
}

/* The run of `places` that holds `seed`. */
static uint64_t run_through(uint64_t places, uint64_t seed) {
    return arc_runs_holding(seed, places | seed);
}

/* Whether the lines on both sides mostly lack the colour, along `extent`. */
static bool stands_out(const strip *line, uint64_t extent, int color) {
    strip before = {line->canvas, line->vertical, line->across - 1, 1};
    strip after = {line->canvas, line->vertical, line->across + line->thickness, 1};
    int length = arc_bit_count(extent);
    return 2 * arc_bit_count(places_of(&before, color) & extent) < length &&
           2 * arc_bit_count(places_of(&after, color) & extent) < length;
}

static bool is_at_rim(const strip *line) {
    return line->across < ARC_BAND_RIM || line->across + line->thickness > ARCREAD_SIDE - ARC_BAND_RIM;
}

static bool is_vertical(const arc_budget_band *band) {
    return band->box.height > band->box.width;
}

/* A box of pixels that all changed from one colour to another. */
typedef struct drain {
    arcread_box box;
    int from, to;
} drain;

static bool is_drain(const arc_canvas *before, const arc_canvas *after, arcread_box box, drain *found) {
    *found = (drain){box, arc_canvas_at(before, box.y, box.x), arc_canvas_at(after, box.y, box.x)};
    uint64_t columns = arc_span(box.x, box.width);
    ARC_EACH_ROW(y, box) {
        if (columns & ~(arc_row_of_color(before, y, found->from) & arc_row_of_color(after, y, found->to))) {
            return false;
        }
    }
    return true;
}

/* Takes the drain for the moving edge of a strip, if it bit off one end of a long run and left the other. */
static bool band_from(const arc_canvas *before, const arc_canvas *after, const drain *bite, bool vertical,
                      arc_budget_band *band) {
    strip line = strip_through(after, bite->box, vertical);
    uint64_t bitten = extent_of(bite->box, vertical);
    if (line.thickness > ARC_THICKEST_BAND || arc_bit_count(bitten) > ARC_LONGEST_DRAIN) {
        return false;
    }
    uint64_t left = run_through(places_of(&line, bite->from), bitten) & ~bitten;
    bool at_one_end = left < bitten ? left != 0 : !(left & (bitten - 1));
    if (!at_one_end || arc_bit_count(left) < arc_most(ARC_SHORTEST_BAND - 1, 2 * arc_bit_count(bitten))) {
        return false;
    }
    strip old = strip_through(before, bite->box, vertical);
    bool thin = stands_out(&line, left, bite->from);
    if (run_through(places_of(&old, bite->from), bitten) != (left | bitten) ||
        (!thin && line.across > 0 && line.across + line.thickness < ARCREAD_SIDE)) {
        return false;
    }
    uint64_t spent = run_through(places_of(&line, bite->to), bitten);
    uint64_t extent = left | (stands_out(&line, spent, bite->to) ? spent : bitten);
    int sure = is_at_rim(&line) ? ARC_SURE_AT_RIM : ARC_SURE_ANYWHERE;
    *band =
        (arc_budget_band){.box = box_of(&line, extent),
                          .color_count = 2,
                          .colors = {(uint8_t)bite->from, (uint8_t)bite->to},
                          .active = thin && line.thickness <= ARC_THIN_BAND && arc_bit_count(extent) >= sure,
                          .drains = 1,
                          .last_drain = bite->box};
    return true;
}

/* A strip that is only under watch gives way to a newer one. */
static void add_band(arc_bands *bands, const arc_budget_band *band) {
    int at = bands->count;
    for (int n = bands->count - 1; n >= 0; n--) {
        const arc_budget_band *known = &bands->items[n];
        if (arc_boxes_overlap(known->box, band->box) && (known->active || !known->trusted) &&
            is_vertical(known) == is_vertical(band)) {
            return;
        }
        at = bands->count == ARC_MAX_BANDS && !known->active ? n : at;
    }
    if (at < ARC_MAX_BANDS) {
        bands->items[at] = *band;
        bands->count += at == bands->count;
    }
}

/* The box of changed pixels whose top left corner is at y, x; all 0 if they are ragged. */
static arcread_box changed_box_at(const arc_mask *changed, int y, int x) {
    uint64_t columns = run_through(changed->row[y], (uint64_t)1 << x);
    arcread_box box = {y, x, 1, arc_bit_count(columns)};
    while ((arc_row(changed, y + box.height) & arc_widened(columns)) == columns) {
        box.height++;
    }
    bool isolated = !((arc_row(changed, y - 1) | arc_row(changed, y + box.height)) & columns);
    return isolated && arc_box_thickness(box) <= ARC_THICKEST_BAND ? box : (arcread_box){0};
}

static void try_corner(arc_bands *bands, const arc_canvas *before, const arc_canvas *after, arcread_box box,
                       arcread_action action) {
    drain bite;
    arc_budget_band band;
    if (box.height && is_drain(before, after, box, &bite) &&
        (band_from(before, after, &bite, false, &band) || band_from(before, after, &bite, true, &band))) {
        /* Away from the rim, what one button shortens may be a slider. */
        strip line = strip_through(after, band.box, is_vertical(&band));
        band.active &= is_at_rim(&line) || action.id != ARCREAD_ACTION_CLICK;
        band.first_action = action;
        add_band(bands, &band);
    }
}

/* In a step that changes much, the work is bounded, but the screen's rim is always tried. */
static void look_for_bands(arc_bands *bands, const arc_canvas *before, const arc_canvas *after,
                           const arc_shape *changed, arcread_action action) {
    const uint64_t inner = arc_span(ARC_BAND_RIM, ARCREAD_SIDE - 2 * ARC_BAND_RIM);
    int tried = 0;
    ARC_EACH_ROW(y, changed->box) {
        uint64_t row = changed->mask.row[y];
        uint64_t corners = row & ~(row << 1) & ~arc_row(&changed->mask, y - 1);
        corners &= tried < ARC_DRAINS_TRIED || !((inner >> y) & 1) ? UINT64_MAX : ~inner;
        for (; corners; corners &= corners - 1, tried++) {
            try_corner(bands, before, after, changed_box_at(&changed->mask, y, arc_first_bit(corners)),
                       action);
        }
    }
}

static int position_of(const arc_budget_band *band, int color) {
    int at = 0;
    while (at < band->color_count && band->colors[at] != color) {
        at++;
    }
    return at;
}

/* A band that has run out may go on in another colour, and a level with more to spend may have a further
 * layer beneath the first. */
static void note_colors(arc_budget_band *band, const drain *bite) {
    int next = position_of(band, bite->from) + 1;
    if (next <= band->color_count && position_of(band, bite->to) == band->color_count &&
        band->color_count < ARC_BAND_COLORS && arc_box_length(bite->box) <= ARC_LONGEST_DRAIN &&
        (next == band->color_count || band->trusted)) {
        memmove(&band->colors[next + 1], &band->colors[next], (size_t)(band->color_count++ - next));
        band->colors[next] = (uint8_t)bite->to;
    }
}

bool arc_actions_differ(arcread_action a, arcread_action b) {
    return a.id != b.id || a.id == ARCREAD_ACTION_UNKNOWN || abs(a.x - b.x) + abs(a.y - b.y) > ARC_SAME_CLICK;
}

/* False if the change shows that the strip is no band. */
static bool weigh_drain(arc_budget_band *band, const drain *bite, const arc_canvas *after,
                        arcread_action action) {
    strip line = strip_through(after, band->box, is_vertical(band));
    if (bite->from != band->colors[0] || !arc_boxes_overlap(arc_box_grown(band->last_drain, 1), bite->box) ||
        strip_through(after, bite->box, line.vertical).thickness != line.thickness) {
        return false;
    }
    band->drains++;
    band->last_drain = bite->box;
    band->actions_differ |= arc_actions_differ(band->first_action, action);
    bool likely =
        is_at_rim(&line) || (band->actions_differ && line.thickness <= ARC_THIN_BAND) || band->active;
    band->trusted = band->drains >= ARC_TRUSTED_DRAINS && likely;
    band->active |= band->trusted;
    return true;
}

void arc_bands_watch(arc_bands *bands, const arc_canvas *before, const arc_canvas *after,
                     const arc_shape *changed, arcread_action action) {
    bool settled = false;
    for (int n = bands->count - 1; n >= 0; n--) {
        arc_budget_band *band = &bands->items[n];
        arc_shape within = {0};
        settled |= band->active && band->trusted;
        if ((band->trusted && !band->active) || !arc_boxes_overlap(band->box, changed->box)) {
            continue;
        }
        ARC_EACH_ROW(y, band->box) {
            within.mask.row[y] = changed->mask.row[y] & arc_span(band->box.x, band->box.width);
        }
        arc_shape_fit(&within, band->box);
        drain bite;
        bool drained = within.box.height && is_drain(before, after, within.box, &bite);
        if (drained) {
            note_colors(band, &bite);
        }
        if (within.box.height && !band->trusted && !(drained && weigh_drain(band, &bite, after, action))) {
            *band = bands->items[--bands->count];
        }
    }
    if (!settled) {
        look_for_bands(bands, before, after, changed, action);
    }
}

bool arc_band_shows(const arc_budget_band *band, const arc_canvas *canvas) {
    strip line = strip_through(canvas, band->box, is_vertical(band));
    uint64_t places = 0;
    for (int n = 0; n < band->color_count; n++) {
        places |= places_of(&line, band->colors[n]);
    }
    return ARC_HIDDEN_BAND_SHARE * arc_bit_count(~places & extent_of(band->box, line.vertical)) <=
           arc_box_length(band->box);
}

bool arc_band_stands_out(const arc_budget_band *band, const arc_canvas *canvas) {
    strip line = strip_through(canvas, band->box, is_vertical(band));
    bool distinct = false;
    for (int n = 0; n < band->color_count && !distinct; n++) {
        uint64_t places = places_of(&line, band->colors[n]) & extent_of(band->box, line.vertical);
        distinct = arc_bit_count(places) >= ARC_SHORTEST_BAND && stands_out(&line, places, band->colors[n]);
    }
    return distinct;
}

/* A band that was learnt when partly spent may show its whole length only once it is full again. */
static void lengthen(arc_budget_band *band, const arc_canvas *canvas) {
    strip line = strip_through(canvas, band->box, is_vertical(band));
    uint64_t extent = extent_of(band->box, line.vertical);
    uint64_t full = places_of(&line, band->colors[0]);
    uint64_t more = run_through(full, extent) & ~extent;
    if (more && !(extent & ~full) && stands_out(&line, more, band->colors[0])) {
        band->box = box_of(&line, extent | more);
    }
}

/* Some games turn the whole screen from one level to the next, and the band with it. */
static void find_turned(arc_bands *bands, const arc_budget_band *known, const arc_canvas *canvas) {
    for (int pose = 1; pose < ARC_POSES; pose++) {
        arc_budget_band band = *known;
        arcread_box box = known->box;
        box.x = pose & 1 ? ARCREAD_SIDE - arc_box_right(box) : box.x;
        box.y = pose & 2 ? ARCREAD_SIDE - arc_box_bottom(box) : box.y;
        band.box = pose & 4 ? (arcread_box){box.x, box.y, box.width, box.height} : box;
        band.active = true;
        band.id = 0;
        strip line = strip_through(canvas, band.box, is_vertical(&band));
        uint64_t extent = extent_of(band.box, line.vertical);
        if (!(extent & ~places_of(&line, band.colors[0])) && stands_out(&line, extent, band.colors[0])) {
            add_band(bands, &band);
            return;
        }
    }
}

void arc_bands_find(arc_bands *bands, const arc_canvas *canvas) {
    bool any = false;
    for (int n = bands->count - 1; n >= 0; n--) {
        arc_budget_band *band = &bands->items[n];
        if (!band->trusted && !band->active) {
            *band = bands->items[--bands->count];
            continue;
        }
        band->active = arc_band_shows(band, canvas);
        band->last_drain = band->box;
        any |= band->active;
        if (band->active) {
            lengthen(band, canvas);
        }
    }
    if (!any && bands->count && bands->items[0].trusted) {
        find_turned(bands, &bands->items[0], canvas);
    }
}

void arc_bands_mask(const arc_bands *bands, arc_mask *mask) {
    memset(mask, 0, sizeof *mask);
    for (int n = 0; n < bands->count; n++) {
        arcread_box box = bands->items[n].active ? bands->items[n].box : (arcread_box){0};
        ARC_EACH_ROW(y, box) {
            mask->row[y] |= arc_span(box.x, box.width);
        }
    }
}

/* What is left may turn a colour of warning, which no drain has shown. */
static uint64_t recolored_places(const arc_budget_band *band, const strip *line, uint64_t extent) {
    uint64_t places = extent & ~places_of(line, band->colors[band->color_count - 1]);
    if (!places) {
        return 0;
    }
    arcread_box box = box_of(line, places);
    int color = arc_canvas_at(line->canvas, box.y, box.x);
    return !(places & ~places_of(line, color)) && stands_out(line, places, color) ? places : 0;
}

/* The first of the band's colours from `first` on that it shows, or else the number of its colours. */
static int next_layer(const arc_budget_band *band, const strip *line, uint64_t extent, int first) {
    while (first < band->color_count && !(places_of(line, band->colors[first]) & extent)) {
        first++;
    }
    return first;
}

/* What is left is the top layer and each that is still to come, as a share of the band's one length. So a
 * full band reads the same however many layers it hides, and a level may skip some. */
arcread_band arc_band_measure(const arc_budget_band *band, const arc_canvas *canvas) {
    strip line = strip_through(canvas, band->box, is_vertical(band));
    uint64_t extent = extent_of(band->box, line.vertical);
    int length = arc_box_length(band->box);
    int spent = band->color_count - 1;
    int top = next_layer(band, &line, extent, 0);
    if (top >= spent) {
        return (arcread_band){band->box, arc_bit_count(recolored_places(band, &line, extent)), length};
    }
    int beneath = next_layer(band, &line, extent, top + 1);
    int to_come = band->unordered ? 0 : spent - (beneath > spent ? top + 1 : beneath);
    int layers = band->unordered ? 1 : top + 1 + to_come;
    int left = arc_bit_count(places_of(&line, band->colors[top]) & extent) + to_come * length;
    return (arcread_band){band->box, (left + layers - 1) / layers, length};
}
