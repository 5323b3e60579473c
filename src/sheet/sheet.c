/* Growing a sheet, and working out from its pictures the templates and clues that a parser uses. */
#include "sheet/clues.h"
#include "sheet/symbols.h"

#define COUNT_OF(buffer, type) ((int)((buffer).size / sizeof(type)))
#define ITEMS_OF(buffer, type) ((type *)(void *)(buffer).data)

enum {
    STORES = 7,
    MOST_CLUES = 16 * ARC_MAX_SHEET_LOOKS
};

static void list_stores(arc_sheet *sheet, arcread_buffer *stores[STORES]) {
    arcread_buffer *all[STORES] = {&sheet->store.entries,   &sheet->store.pictures, &sheet->store.colorings,
                                   &sheet->store.templates, &sheet->store.tiles,    &sheet->store.clues,
                                   &sheet->store.rows};
    memcpy((void *)stores, (const void *)all, sizeof all);
}

static bool has_failed(arc_sheet *sheet) {
    arcread_buffer *stores[STORES];
    list_stores(sheet, stores);
    bool failed = false;
    for (int n = 0; n < STORES; n++) {
        failed |= stores[n]->failed;
    }
    return failed;
}

arc_sheet *arc_sheet_new(void) {
    arc_sheet *sheet = calloc(1, sizeof *sheet);
    if (sheet) {
        (void)arc_settle_sheet(sheet, NULL);
    }
    return sheet;
}

void arc_sheet_free(arc_sheet *sheet) {
    if (!sheet) {
        return;
    }
    arcread_buffer *stores[STORES];
    list_stores(sheet, stores);
    for (int n = 0; n < STORES; n++) {
        arc_buffer_release(stores[n]);
    }
    free(sheet);
}

/* Points the arrays, and each pattern's rows, into the stores, which move as they grow. */
static void link_arrays(arc_sheet *sheet) {
    sheet->entries = ITEMS_OF(sheet->store.entries, arc_sheet_entry);
    sheet->pictures = ITEMS_OF(sheet->store.pictures, arc_sheet_picture);
    sheet->colorings = ITEMS_OF(sheet->store.colorings, arc_coloring);
    sheet->templates = ITEMS_OF(sheet->store.templates, arc_template);
    sheet->tiles = ITEMS_OF(sheet->store.tiles, arc_template);
    sheet->entry_count = COUNT_OF(sheet->store.entries, arc_sheet_entry);
    sheet->picture_count = COUNT_OF(sheet->store.pictures, arc_sheet_picture);
    sheet->template_count = COUNT_OF(sheet->store.templates, arc_template);
    sheet->tile_count = COUNT_OF(sheet->store.tiles, arc_template);
}

static void link_rows(arc_sheet *sheet) {
    arc_pattern_row *rows = ITEMS_OF(sheet->store.rows, arc_pattern_row);
    for (int n = 0; n < sheet->picture_count; n++) {
        sheet->pictures[n].pattern.rows = rows + sheet->pictures[n].first_row;
    }
    for (int n = 0; n < sheet->template_count; n++) {
        sheet->templates[n].pattern.rows = rows + sheet->templates[n].first_row;
    }
    for (int n = 0; n < sheet->tile_count; n++) {
        sheet->tiles[n].pattern.rows = rows + sheet->tiles[n].first_row;
    }
}

arc_sheet *arc_sheet_copy(const arc_sheet *sheet) {
    arc_sheet *copy = arc_sheet_new();
    if (!copy || !sheet) {
        return copy;
    }
    *copy = *sheet;
    arcread_buffer *stores[STORES];
    list_stores(copy, stores);
    bool whole = true;
    for (int n = 0; n < STORES; n++) {
        whole &= arc_buffer_unshare(stores[n]);
    }
    if (!whole) {
        arc_sheet_free(copy);
        return NULL;
    }
    link_arrays(copy);
    link_rows(copy);
    arc_name_tiles(copy);
    return copy;
}

void arc_reset_variants(arc_sheet_variants *variants) {
    variants->scales = 1U << 1;
    variants->coloring_count = 1;
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        variants->colorings[0].of[color] = (uint8_t)color;
    }
}

int arc_add_sheet_entry(arc_sheet *sheet, const arc_sheet_entry *entry) {
    int number = sheet->entry_count;
    if (number == ARC_MAX_SHEET_ENTRIES) {
        return ARC_UNNAMED;
    }
    arc_sheet_entry keyed = *entry;
    keyed.key = arc_name_key(entry->name);
    keyed.from_looks = arc_is_name_from_looks(entry->name);
    keyed.colors = 0;
    arc_put_bytes(&sheet->store.entries, &keyed, sizeof keyed);
    link_arrays(sheet);
    return number;
}

/* Returns the number of its first row. */
static int store_rows(arc_sheet *sheet, const arc_pattern *pattern) {
    int first = COUNT_OF(sheet->store.rows, arc_pattern_row);
    arc_put_bytes(&sheet->store.rows, pattern->rows, (size_t)pattern->height * sizeof *pattern->rows);
    return first;
}

/* Adds a coloured and scaled picture in each of its different poses. `model` says whose it is. */
static void add_poses(arc_sheet *sheet, const arc_pattern *variant, arc_template model) {
    const arc_sheet_entry *entry = &sheet->entries[model.entry];
    arc_pattern_row rows[ARCREAD_SIDE];
    uint64_t seen[ARC_POSES];
    for (int n = 0; n < ARC_POSES; n++) {
        model.pose.turn = n % 4;
        model.pose.mirrored = n >= 4;
        model.pattern = (arc_pattern){.rows = rows};
        arc_pattern_pose(&model.pattern, variant, model.pose.mirrored, model.pose.turn);
        seen[n] = arc_pattern_hash(&model.pattern);
        int first = 0;
        while (seen[first] != seen[n]) {
            first++;
        }
        if (first < n) {
            continue;
        }
        if (!entry->tile) {
            arc_add_pose_clues(sheet, &model);
        }
        if (!entry->as_seen) {
            arc_pattern_prepare(&model.pattern);
            model.first_row = store_rows(sheet, &model.pattern);
            arc_put_bytes(entry->tile ? &sheet->store.tiles : &sheet->store.templates, &model, sizeof model);
        }
    }
}

static bool is_within_limits(const arc_sheet *sheet) {
    return COUNT_OF(sheet->store.templates, arc_template) + COUNT_OF(sheet->store.tiles, arc_template) <=
               ARC_MAX_SHEET_LOOKS &&
           COUNT_OF(sheet->store.clues, arc_sheet_clue) <= MOST_CLUES;
}

static void add_variants(arc_sheet *sheet, int number, const arc_pattern *picture,
                         const arc_sheet_variants *variants) {
    arc_sheet_entry *entry = &sheet->entries[sheet->pictures[number].entry];
    arc_pattern_row rows[ARCREAD_SIDE];
    arc_pattern variant = {.rows = rows};
    for (unsigned scales = variants->scales; scales; scales &= scales - 1) {
        for (int n = 0; n < variants->coloring_count && is_within_limits(sheet); n++) {
            arc_pattern_vary(&variant, picture, variants->colorings[n].of, arc_first_bit(scales));
            arc_template model = {
                .look = arc_pattern_look(&variant),
                .entry = sheet->pictures[number].entry,
                .picture = number,
                .pose = {.shape = sheet->pictures[number].shape, .scale = arc_first_bit(scales)},
                .stretches = entry->stretches,
                .any_shape = entry->any_shape};
            entry->colors |= model.look.colors;
            arc_add_loose_clues(sheet, &variant, &model);
            add_poses(sheet, &variant, model);
        }
    }
}

static int count_shapes(const arc_sheet *sheet, uint64_t key) {
    int count = 0;
    for (int n = 0; n < sheet->picture_count; n++) {
        count += !sheet->pictures[n].retired && sheet->entries[sheet->pictures[n].entry].key == key;
    }
    return count;
}

bool arc_add_sheet_picture(arc_sheet *sheet, int entry, const arc_pattern *picture,
                           const arc_sheet_variants *variants) {
    arc_sheet_variants own;
    arc_reset_variants(&own);
    variants = variants ? variants : &own;
    if (has_failed(sheet)) {
        return true;
    }
    arc_sheet_picture added = {.entry = entry,
                               .shape = count_shapes(sheet, sheet->entries[entry].key),
                               .pattern = *picture,
                               .scales = variants->scales,
                               .first_coloring = COUNT_OF(sheet->store.colorings, arc_coloring),
                               .coloring_count = variants->coloring_count,
                               .first_row = store_rows(sheet, picture)};
    arc_pattern_prepare(&added.pattern);
    arc_put_bytes(&sheet->store.colorings, variants->colorings,
                  (size_t)variants->coloring_count * sizeof *variants->colorings);
    arc_put_bytes(&sheet->store.pictures, &added, sizeof added);
    link_arrays(sheet);
    if (has_failed(sheet)) {
        return true;
    }
    add_variants(sheet, sheet->picture_count - 1, picture, variants);
    sheet->pictures[sheet->picture_count - 1].retired = !is_within_limits(sheet);
    return is_within_limits(sheet);
}

static void drop_retired(const arc_sheet *sheet, arcread_buffer *store) {
    arc_template *all = ITEMS_OF(*store, arc_template);
    size_t kept = 0;
    for (int n = 0; n < COUNT_OF(*store, arc_template); n++) {
        if (!sheet->pictures[all[n].picture].retired) {
            all[kept++] = all[n];
        }
    }
    store->size = kept * sizeof *all;
}

static void sort_colors(arc_sheet *sheet) {
    arc_color_set of_pieces = 0;
    sheet->scenery = sheet->loose = 0;
    memset(sheet->blends, 0, sizeof sheet->blends);
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        sheet->scenery |= (unsigned)(sheet->head.scenery[color][0] != '\0') << color;
    }
    for (int n = 0; n < sheet->template_count; n++) {
        const arc_template *template = &sheet->templates[n];
        arc_color_set colors = template->look.colors;
        of_pieces |= colors;
        sheet->loose |= template->stretches || template->any_shape ? colors : 0;
        for (arc_color_set left = template->any_shape ? colors : 0; left; left &= left - 1) {
            sheet->blends[arc_first_bit(left)] |= (uint16_t)colors;
        }
    }
    sheet->floors = sheet->scenery & ~of_pieces;
    sheet->grounds = sheet->scenery & ~sheet->loose;
    sheet->figures = of_pieces & ~sheet->scenery;
}

arcread_code arc_settle_sheet(arc_sheet *sheet, arcread_error *error) {
    if (has_failed(sheet)) {
        sheet->entry_count = sheet->picture_count = sheet->template_count = sheet->tile_count = 0;
        sheet->store.clues.size = 0;
        arc_name_tiles(sheet);
        return arc_out_of_memory(error);
    }
    drop_retired(sheet, &sheet->store.templates);
    drop_retired(sheet, &sheet->store.tiles);
    link_arrays(sheet);
    link_rows(sheet);
    arc_settle_clues(sheet);
    sort_colors(sheet);
    arc_name_tiles(sheet);
    return ARCREAD_OK;
}
