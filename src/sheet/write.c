/* A sheet as text, and as JSON. */
#include "sheet/sheet.h"
#include "json/out.h"

enum {
    WIDEST_LINE = 100, /* characters of pictures side by side, unless one alone is wider */
    MOST_IN_A_ROW = 32
};

static const char digits[] = ".0123456789abcdef";

void arc_put_sheet_name(const char *name, arcread_buffer *out) {
    arc_printf(out, strpbrk(name, " ,;#") ? "\"%s\"" : "%s", name);
}

static void put_numbers(const char *before, unsigned numbers, bool hex, const char *after,
                        arcread_buffer *out) {
    if (!numbers) {
        return;
    }
    arc_put(out, before);
    for (; numbers; numbers &= numbers - 1) {
        arc_printf(out, hex ? " %x" : " %d", arc_first_bit(numbers));
    }
    arc_put(out, after);
}

static bool has_band(const arc_bands *bands, const arc_budget_band *band) {
    for (int n = 0; n < bands->count; n++) {
        if (arc_boxes_overlap(bands->items[n].box, band->box)) {
            return true;
        }
    }
    return false;
}

static void put_band(const arc_budget_band *band, arcread_buffer *out) {
    arc_printf(out, "band %d %d %d %d colors", band->box.y, band->box.x, band->box.height, band->box.width);
    for (int n = 0; n < band->color_count; n++) {
        arc_printf(out, " %x", band->colors[n]);
    }
    arc_put_char(out, '\n');
}

static void put_counter(const arc_marks *marks, arcread_buffer *out) {
    arcread_shift pitch = marks->pitch;
    const char *way = pitch.dy < 0 ? "up" : pitch.dy ? "down" : pitch.dx < 0 ? "left" : "right";
    arc_printf(out, "counter %d %d %d %d %s %d of %d color %x%s\n", marks->first.y, marks->first.x,
               marks->first.height, marks->first.width, way, arc_shift_length(pitch), marks->of, marks->color,
               marks->budget ? " budget" : "");
}

/* The lines that `old` lacks. */
static void put_head(const arc_sheet_head *head, const arc_sheet_head *old, arcread_buffer *out) {
    if (strcmp(head->name, old->name) != 0 || !old->name[0]) {
        arc_put(out, "game ");
        arc_put_sheet_name(head->name[0] ? head->name : "unnamed", out);
        arc_put_char(out, '\n');
    }
    unsigned actions = head->actions & ~old->actions & ~1U;
    for (unsigned left = actions; left; left &= left - 1) {
        arc_printf(out, "%s %s%s", left == actions ? "actions" : "",
                   arc_sheet_action_word(arc_first_bit(left)), left & (left - 1) ? "" : "\n");
    }
    put_numbers("background", head->backgrounds & ~old->backgrounds, true, "\n", out);
    put_numbers("cell", head->cells & ~old->cells, false, "\n", out);
    if (head->has_origin && !old->has_origin) {
        arc_printf(out, "origin %d %d\n", head->origin.row, head->origin.col);
    }
    for (int n = 0; n < head->bands.count; n++) {
        if (!has_band(&old->bands, &head->bands.items[n])) {
            put_band(&head->bands.items[n], out);
        }
    }
    for (int n = old->counters.count; n < head->counters.count; n++) {
        put_counter(&head->counters.items[n], out);
    }
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        if (head->scenery[color][0] && !old->scenery[color][0]) {
            arc_put(out, "scenery ");
            arc_put_sheet_name(head->scenery[color], out);
            arc_printf(out, " %x\n", color);
        }
    }
}

static void put_entry_line(const arc_sheet_entry *entry, arcread_buffer *out) {
    arc_put(out, entry->tile ? "\ntile " : "\npiece ");
    arc_put_sheet_name(entry->name, out);
    arc_printf(out, "%s%s%s%s%s", entry->steered ? " steered" : "", entry->scenery ? " scenery" : "",
               entry->stretches ? " stretches" : "", entry->any_shape ? " any-shape" : "",
               entry->as_seen ? " as-seen" : "");
    put_numbers(" on", entry->on, true, "", out);
    arc_put_char(out, '\n');
}

static void put_variants(const arc_sheet *sheet, const arc_sheet_picture *picture, arcread_buffer *out) {
    const arc_coloring *colorings = sheet->colorings + picture->first_coloring;
    for (int n = 0; picture->coloring_count > 1 && n < picture->coloring_count; n++) {
        arc_put(out, n ? " " : "  colors ");
        for (arc_color_set left = picture->pattern.colors; left; left &= left - 1) {
            arc_put_char(out, digits[1 + colorings[n].of[arc_first_bit(left)]]);
        }
        arc_put(out, n + 1 < picture->coloring_count ? "" : "\n");
    }
    put_numbers("  scales", picture->scales == 1U << 1 ? 0 : picture->scales, false, "\n", out);
}

static void put_row(const arc_pattern *pattern, int y, arcread_buffer *out) {
    for (int x = 0; x < pattern->width; x++) {
        arc_put_char(out, digits[1 + arc_pattern_row_at(&pattern->rows[y], x)]);
    }
}

static void put_side_by_side(const arc_sheet_picture *const *row, int count, arcread_buffer *out) {
    for (int y = 0; y < row[0]->pattern.height; y++) {
        for (int n = 0; n < count && y < row[n]->pattern.height; n++) {
            arc_put(out, "  ");
            put_row(&row[n]->pattern, y, out);
        }
        arc_put_char(out, '\n');
    }
}

/* Pictures in a row share their variants, and stand the tallest first. Those that are one pixel wide would
 * read as one picture with spaces in it. */
static bool can_follow(const arc_sheet_picture *next, const arc_sheet_picture *last, int width) {
    return next->coloring_count == 1 && last->coloring_count == 1 && next->scales == last->scales &&
           next->pattern.height <= last->pattern.height && next->pattern.width > 1 &&
           width + next->pattern.width <= WIDEST_LINE;
}

/* An entry whose pictures are all retired is left out. */
static void put_entry(const arc_sheet *sheet, int entry, arcread_buffer *out) {
    const arc_sheet_picture *row[MOST_IN_A_ROW];
    int count = 0;
    int width = 0;
    for (int n = 0; n < sheet->picture_count; n++) {
        const arc_sheet_picture *picture = &sheet->pictures[n];
        if (picture->entry != entry || picture->retired) {
            continue;
        }
        if (!count) {
            put_entry_line(&sheet->entries[entry], out);
        } else if (count == MOST_IN_A_ROW || !can_follow(picture, row[count - 1], width)) {
            put_side_by_side(row, count, out);
            arc_put(out, "  or\n");
            count = width = 0;
        }
        if (!count) {
            put_variants(sheet, picture, out);
        }
        row[count++] = picture;
        width += 2 + picture->pattern.width;
    }
    if (count) {
        put_side_by_side(row, count, out);
    }
}

void arc_put_sheet(const arc_sheet *sheet, arcread_buffer *out) {
    if (sheet->text) {
        arc_put_bytes(out, sheet->text, sheet->rules_at);
        arc_put(out, sheet->text[sheet->rules_at - 1] == '\n' ? "" : "\n");
    } else {
        arc_printf(out, "arcread sheet %d\n", ARC_SHEET_VERSION);
    }
    size_t kept = out->size;
    put_head(&sheet->head, &sheet->text_head, out);
    for (int entry = sheet->text_entry_count; entry < sheet->entry_count; entry++) {
        put_entry(sheet, entry, out);
    }
    if (sheet->rules_at < sheet->text_size) {
        arc_put(out, out->size > kept ? "\n" : "");
        arc_put_bytes(out, sheet->text + sheet->rules_at, sheet->text_size - sheet->rules_at);
    }
}

static void put_json_rows(const arc_pattern *pattern, arcread_buffer *out) {
    arc_put(out, ",\"rows\":[");
    for (int y = 0; y < pattern->height; y++) {
        arc_put(out, y ? ",\"" : "\"");
        put_row(pattern, y, out);
        arc_put_char(out, '"');
    }
    arc_put_char(out, ']');
}

static void open_json_kind(const char *name, arcread_buffer *out) {
    arc_json_item(out);
    arc_put(out, "{\"kind\":");
    arc_json_string(out, name);
}

static void put_json_picture(const arc_sheet *sheet, const arc_sheet_picture *picture, arcread_buffer *out) {
    const arc_sheet_entry *entry = &sheet->entries[picture->entry];
    open_json_kind(entry->name, out);
    arc_printf(out, ",\"shape\":%d,\"steered\":%s,\"scenery\":%s", picture->shape,
               entry->steered ? "true" : "false", entry->scenery ? "true" : "false");
    put_json_rows(&picture->pattern, out);
    arc_put(out, ",\"scales\":[");
    for (unsigned scales = picture->scales; scales; scales &= scales - 1) {
        arc_json_item(out);
        arc_put_int(out, arc_first_bit(scales));
    }
    arc_put(out, "],\"colorings\":[");
    for (int n = 0; n < picture->coloring_count; n++) {
        arc_put(out, n ? ",\"" : "\"");
        for (int color = 0; color < ARCREAD_COLORS; color++) {
            arc_put_char(out, digits[1 + sheet->colorings[picture->first_coloring + n].of[color]]);
        }
        arc_put_char(out, '"');
    }
    arc_put(out, "]}");
}

void arc_put_sheet_json(const arc_sheet *sheet, arcread_buffer *out) {
    arc_put(out, "{\"game\":");
    arc_json_string(out, sheet->head.name);
    arc_put(out, ",\"actions\":[");
    for (unsigned left = sheet->head.actions & ~1U; left; left &= left - 1) {
        arc_json_item(out);
        arc_put_int(out, arc_first_bit(left));
    }
    arc_put(out, "],\"pieces\":[");
    for (int n = 0; n < sheet->picture_count; n++) {
        if (!sheet->pictures[n].retired && !sheet->entries[sheet->pictures[n].entry].tile) {
            put_json_picture(sheet, &sheet->pictures[n], out);
        }
    }
    arc_put(out, "],\"tiles\":[");
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        if (sheet->ground_names[color]) {
            open_json_kind(sheet->ground_names[color], out);
            arc_printf(out, ",\"symbol\":\"%c\",\"color\":%d}", sheet->symbols[color], color);
        }
    }
    for (int n = 0; n < sheet->tile_count; n++) {
        if (sheet->tiles[n].symbol) {
            open_json_kind(sheet->entries[sheet->tiles[n].entry].name, out);
            arc_printf(out, ",\"symbol\":\"%c\"", sheet->tiles[n].symbol);
            put_json_rows(&sheet->tiles[n].pattern, out);
            arc_put_char(out, '}');
        }
    }
    arc_put(out, "]}");
}
