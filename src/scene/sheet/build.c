#include "scene/sheet/build.h"

/* One hash table holds three kinds of clue, kept apart by these. */
enum {
    STRETCHED_SALT = 1,
    ANY_SHAPE_SALT = 1 << ARCREAD_COLORS
};

static int count_of(const arcread_buffer *array, size_t item_size) {
    return (int)(array->size / item_size);
}

static uint64_t hash_name(const char *name) {
    uint64_t hash = 0xcbf29ce484222325U; /* FNV-1a */
    for (; *name; name++) {
        hash = (hash ^ (uint8_t)*name) * 0x100000001b3U;
    }
    return hash;
}

bool arc_add_sheet_entry(arc_sheet_builder *builder, const arc_sheet_entry *entry) {
    arc_sheet_entry keyed = *entry;
    keyed.key = hash_name(entry->name);
    arc_put_bytes(&builder->entries, &keyed, sizeof keyed);
    return count_of(&builder->entries, sizeof keyed) <= ARC_MAX_SHEET_ENTRIES;
}

static uint64_t stretched_hash(const arc_pattern *pattern) {
    arc_pattern_row rows[ARCREAD_SIDE];
    arc_pattern squeezed = {.rows = rows};
    arc_pattern_squeeze(&squeezed, pattern);
    return arc_pattern_look(&squeezed).kind + STRETCHED_SALT;
}

static void add_clue(arc_sheet_builder *builder, uint64_t hash, int entry) {
    arc_sheet_clue clue = {hash, entry};
    arc_put_bytes(&builder->clues, &clue, sizeof clue);
}

/* A template's rows are found by their order until the arrays have stopped growing. */
static void add_poses(arc_sheet_builder *builder, const arc_pattern *pattern, arc_look look, int number,
                      const arc_sheet_entry *entry) {
    arc_pattern_row rows[ARC_POSES][ARCREAD_SIDE];
    arc_pattern poses[ARC_POSES];
    int count = 0;
    for (int pose = 0; pose < ARC_POSES; pose++) {
        poses[count].rows = rows[count];
        arc_pattern_turn(&poses[count], pattern, pose);
        bool repeated = false;
        for (int n = 0; n < count && !repeated; n++) {
            repeated = arc_patterns_equal(&poses[n], &poses[count]);
        }
        if (!repeated) {
            arc_template template = {.pattern = poses[count],
                                     .look = look,
                                     .entry = number,
                                     .stretches = entry->stretches,
                                     .any_shape = entry->any_shape};
            arc_pattern_prepare(&template.pattern);
            arc_put_bytes(&builder->templates, &template, sizeof template);
            arc_put_bytes(&builder->rows, rows[count++], (size_t) template.pattern.height * sizeof **rows);
        }
    }
}

static void add_variant(arc_sheet_builder *builder, const arc_pattern *pattern) {
    int number = count_of(&builder->entries, sizeof(arc_sheet_entry)) - 1;
    arc_sheet_entry *entry = (arc_sheet_entry *)(void *)builder->entries.data + number;
    arc_look look = arc_pattern_look(pattern);
    add_clue(builder, look.kind, number);
    add_poses(builder, pattern, look, number, entry);
    entry->colors |= look.colors;
    if (entry->stretches) {
        add_clue(builder, stretched_hash(pattern), number);
    }
    if (entry->any_shape) {
        add_clue(builder, ANY_SHAPE_SALT + look.colors, number);
    }
    for (int color = 0; entry->any_shape && color < ARCREAD_COLORS; color++) {
        builder->blends[color] |= arc_has_color(look.colors, color) ? look.colors : 0;
    }
}

bool arc_add_sheet_picture(arc_sheet_builder *builder, const arc_pattern *picture,
                           const arc_sheet_variants *variants) {
    arc_pattern_row rows[ARCREAD_SIDE];
    arc_pattern variant = {.rows = rows};
    for (unsigned scales = variants->scales; scales && !builder->entries.failed; scales &= scales - 1) {
        for (int n = 0; n < variants->coloring_count; n++) {
            arc_pattern_vary(&variant, picture, variants->colorings[n], arc_first_bit(scales));
            add_variant(builder, &variant);
            if (count_of(&builder->templates, sizeof(arc_template)) > ARC_MAX_SHEET_LOOKS) {
                return false;
            }
        }
    }
    return true;
}

/* Of two entries with one look, the earlier comes first. */
static int by_hash(const void *first, const void *second) {
    const arc_sheet_clue *a = first;
    const arc_sheet_clue *b = second;
    return a->hash != b->hash ? (a->hash > b->hash) - (a->hash < b->hash) : a->entry - b->entry;
}

arcread_code arc_finish_sheet(arc_sheet_builder *builder, arc_sheet *sheet, arcread_error *error) {
    sheet->entries = (void *)builder->entries.data;
    sheet->templates = (void *)builder->templates.data;
    sheet->clues = (void *)builder->clues.data;
    sheet->rows = (void *)builder->rows.data;
    if (builder->entries.failed || builder->templates.failed || builder->clues.failed ||
        builder->rows.failed) {
        return arc_out_of_memory(error);
    }
    sheet->entry_count = count_of(&builder->entries, sizeof *sheet->entries);
    sheet->template_count = count_of(&builder->templates, sizeof *sheet->templates);
    sheet->clue_count = count_of(&builder->clues, sizeof *sheet->clues);
    memcpy(sheet->blends, builder->blends, sizeof sheet->blends);
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        sheet->floors |= (unsigned)(sheet->head.scenery[color][0] != '\0') << color;
    }
    for (int n = 0; n < sheet->entry_count; n++) {
        sheet->loose |=
            sheet->entries[n].stretches || sheet->entries[n].any_shape ? sheet->entries[n].colors : 0;
    }
    sheet->scenery = sheet->floors;
    sheet->grounds = sheet->floors & ~sheet->loose;
    arc_pattern_row *rows = sheet->rows;
    for (int n = 0; n < sheet->template_count; n++) {
        sheet->templates[n].pattern.rows = rows;
        rows += sheet->templates[n].pattern.height;
        sheet->floors &= ~sheet->templates[n].pattern.colors;
    }
    if (sheet->clue_count) {
        qsort(sheet->clues, (size_t)sheet->clue_count, sizeof *sheet->clues, by_hash);
    }
    return ARCREAD_OK;
}

void arc_sheet_free(arc_sheet *sheet) {
    if (sheet) {
        free(sheet->entries);
        free(sheet->templates);
        free(sheet->clues);
        free(sheet->rows);
        free(sheet);
    }
}

static int follow_clue(const arc_sheet *sheet, uint64_t hash) {
    int low = 0;
    for (int high = sheet->clue_count; low < high;) {
        int middle = (low + high) / 2;
        if (sheet->clues[middle].hash < hash) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < sheet->clue_count && sheet->clues[low].hash == hash ? sheet->clues[low].entry : ARC_UNNAMED;
}

int arc_sheet_entry_of(const arc_sheet *sheet, const arc_pattern *pattern, const arc_look *look) {
    int entry = follow_clue(sheet, look->kind);
    entry = entry != ARC_UNNAMED ? entry : follow_clue(sheet, stretched_hash(pattern));
    entry = entry != ARC_UNNAMED ? entry : follow_clue(sheet, ANY_SHAPE_SALT + look->colors);
    for (int n = 0; entry == ARC_UNNAMED && !arc_is_one_color(look->colors) && n < sheet->entry_count; n++) {
        entry = sheet->entries[n].any_shape && !(look->colors & ~sheet->entries[n].colors) ? n : entry;
    }
    return entry;
}
