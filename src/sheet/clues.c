#include "sheet/clues.h"

#include "core/sort.h"

/* One table holds several kinds of clue, kept apart by these. */
enum {
    ANY_SCALE = 1,
    STRETCHED,
    ANY_SHAPE = 1 << ARCREAD_COLORS
};

static arc_sheet_clue *clues_of(const arc_sheet *sheet) {
    return (arc_sheet_clue *)(void *)sheet->store.clues.data;
}

static int count_clues(const arc_sheet *sheet) {
    return (int)(sheet->store.clues.size / sizeof(arc_sheet_clue));
}

static void add_clue(arc_sheet *sheet, uint64_t hash, const arc_template *template, int least_scale) {
    arc_sheet_clue clue = {hash,
                           template->picture * ARC_POSES + 4 * template->pose.mirrored + template->pose.turn,
                           template->picture, template->pose, least_scale};
    arc_put_bytes(&sheet->store.clues, &clue, sizeof clue);
}

static uint64_t stretched_hash(const arc_pattern *pattern) {
    arc_pattern_row rows[ARCREAD_SIDE];
    arc_pattern squeezed = {.rows = rows};
    arc_pattern_squeeze(&squeezed, pattern);
    return arc_pattern_look(&squeezed).kind + STRETCHED;
}

/* `hash` is the pattern's own. */
static uint64_t any_scale_hash(const arc_pattern *pattern, uint64_t hash, int *scale) {
    arc_pattern_row rows[ARCREAD_SIDE];
    arc_pattern least = {.rows = rows};
    *scale = arc_pattern_shrink(&least, pattern);
    return (*scale > 1 ? arc_pattern_hash(&least) : hash) + ANY_SCALE;
}

void arc_add_pose_clues(arc_sheet *sheet, const arc_template *template) {
    int scale = 1;
    uint64_t hash = arc_pattern_hash(&template->pattern);
    uint64_t any_scale = any_scale_hash(&template->pattern, hash, &scale);
    add_clue(sheet, hash, template, scale);
    add_clue(sheet, any_scale, template, scale);
}

void arc_add_loose_clues(arc_sheet *sheet, const arc_pattern *pattern, const arc_template *template) {
    if (template->stretches) {
        add_clue(sheet, stretched_hash(pattern), template, 1);
    }
    if (template->any_shape) {
        add_clue(sheet, ANY_SHAPE + template->look.colors, template, 1);
    }
}

static int by_hash(const void *first, const void *second) {
    const arc_sheet_clue *a = first;
    const arc_sheet_clue *b = second;
    if (a->hash != b->hash) {
        return a->hash > b->hash ? 1 : -1;
    }
    return a->order != b->order ? a->order - b->order : a->pose.scale - b->pose.scale;
}

void arc_settle_clues(arc_sheet *sheet) {
    arc_sheet_clue *clues = clues_of(sheet);
    size_t kept = 0;
    for (int n = 0; n < count_clues(sheet); n++) {
        if (!sheet->pictures[clues[n].picture].retired) {
            clues[kept++] = clues[n];
        }
    }
    sheet->store.clues.size = kept * sizeof *clues;
    if (kept) {
        arc_sort(clues, kept, sizeof *clues, by_hash);
    }
}

/* The first clue with the hash, or NULL. */
static const arc_sheet_clue *find_clue(const arc_sheet *sheet, uint64_t hash) {
    const arc_sheet_clue *clues = clues_of(sheet);
    int low = 0;
    for (int high = count_clues(sheet); low < high;) {
        int middle = (low + high) / 2;
        if (clues[middle].hash < hash) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < count_clues(sheet) && clues[low].hash == hash ? &clues[low] : NULL;
}

static bool is_cell_size(const arc_sheet *sheet, int size) {
    return size > 1 && size <= ARC_LARGEST_CELL && (sheet->head.cells >> size) & 1;
}

/* Any game has plain boxes of all sizes, so one is the same at another scale only if both are made of cells.
 */
static const arc_sheet_clue *find_at_other_scale(const arc_sheet *sheet, const arc_pattern *pattern,
                                                 const arc_look *look, uint64_t own_hash, int cell,
                                                 int *scale) {
    uint64_t hash = any_scale_hash(pattern, own_hash, scale);
    const arc_sheet_clue *clue = find_clue(sheet, hash);
    if (!clue || !arc_look_is_plain_box(look, pattern)) {
        return clue;
    }
    for (; cell > 1 && *scale == cell && clue < clues_of(sheet) + count_clues(sheet) && clue->hash == hash;
         clue++) {
        if (is_cell_size(sheet, clue->least_scale)) {
            return clue;
        }
    }
    return NULL;
}

static arc_naming naming_of(const arc_sheet *sheet, const arc_sheet_clue *clue, arcread_pose pose) {
    return (arc_naming){sheet->pictures[clue->picture].entry, clue->picture, pose};
}

arc_naming arc_sheet_naming(const arc_sheet *sheet, const arc_pattern *pattern, const arc_look *look,
                            int cell) {
    const arcread_pose shapeless = {.shape = -1, .scale = 1};
    arc_naming naming = {ARC_UNNAMED, ARC_UNNAMED, shapeless};
    if (!sheet || !count_clues(sheet)) {
        return naming;
    }
    uint64_t hash = arc_pattern_hash(pattern);
    const arc_sheet_clue *clue = find_clue(sheet, hash);
    if (clue) {
        return naming_of(sheet, clue, clue->pose);
    }
    int scale = 1;
    clue = find_at_other_scale(sheet, pattern, look, hash, cell, &scale);
    if (clue) {
        /* The picture may be written larger than the least that it can be. */
        int written = clue->least_scale / clue->pose.scale;
        arcread_pose pose = clue->pose;
        pose.scale = scale / written;
        return naming_of(sheet, clue, scale % written ? shapeless : pose);
    }
    clue = sheet->loose ? find_clue(sheet, stretched_hash(pattern)) : NULL;
    clue = clue ? clue : find_clue(sheet, ANY_SHAPE + look->colors);
    if (clue) {
        return naming_of(sheet, clue, shapeless);
    }
    for (int n = sheet->entry_count - 1; !arc_is_one_color(look->colors) && n >= 0; n--) {
        naming.entry =
            sheet->entries[n].any_shape && !(look->colors & ~sheet->entries[n].colors) ? n : naming.entry;
    }
    return naming;
}
