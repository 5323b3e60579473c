/* Tiles of several colours. */
#include "sheet/symbols.h"
#include "world/ground.h"
#include "world/thresholds.h"

enum {
    LEAST_TEXTURE_CELL = 3,
    MOST_CELLS = (ARCREAD_SIDE / LEAST_TEXTURE_CELL) * (ARCREAD_SIDE / LEAST_TEXTURE_CELL)
};

static arcread_box cell_on_screen(int y, int x, int cell) {
    return arc_box_overlap((arcread_box){y, x, cell, cell}, ARC_WHOLE_SCREEN);
}

/* Whether the shown pixels of the cell have several colours, and are enough to go by. */
static bool is_patterned(const arc_canvas *canvas, const arc_mask *shown, arcread_box box) {
    uint64_t columns = arc_span(box.x, box.width);
    uint64_t ones[ARC_PLANES] = {0};
    uint64_t zeros[ARC_PLANES] = {0};
    int size = 0;
    ARC_EACH_ROW(at, box) {
        uint64_t pixels = shown->row[at] & columns;
        size += arc_bit_count(pixels);
        for (int p = 0; p < ARC_PLANES; p++) {
            ones[p] |= pixels & canvas->plane[p].row[at];
            zeros[p] |= pixels & ~canvas->plane[p].row[at];
        }
    }
    bool mixed = false;
    for (int p = 0; p < ARC_PLANES; p++) {
        mixed |= ones[p] && zeros[p];
    }
    return mixed && ARC_TEXTURE_SHARE * size >= arc_box_area(box);
}

/* `box` is the part of the cell at (y, x) that is on the screen. */
static bool agrees(const arc_pattern_row *rows, const arc_canvas *canvas, const arc_mask *shown, int y, int x,
                   arcread_box box) {
    uint64_t columns = arc_span(box.x, box.width);
    ARC_EACH_ROW(at, box) {
        if (shown->row[at] & columns & ~arc_pattern_row_matches(&rows[at - y], canvas, at, x)) {
            return false;
        }
    }
    return true;
}

const arc_texture *arc_texture_at(const arc_layout *layout, const arc_canvas *canvas, const arc_mask *shown,
                                  int y, int x) {
    arcread_box box = cell_on_screen(y, x, layout->lattice.cell);
    for (int n = 0; n < layout->texture_count; n++) {
        if (agrees(layout->textures[n].rows, canvas, shown, y, x, box)) {
            return is_patterned(canvas, shown, box) ? &layout->textures[n] : NULL;
        }
    }
    return NULL;
}

void arc_paint_texture(arc_canvas *canvas, const arc_texture *texture, arcread_box cell, int y,
                       uint64_t pixels) {
    const arc_pattern_row *row = &texture->rows[y - cell.y];
    pixels &= arc_shifted(row->mask, cell.x);
    for (int p = 0; p < ARC_PLANES; p++) {
        uint64_t *word = &canvas->plane[p].row[y];
        *word = (*word & ~pixels) | (arc_shifted(row->plane[p], cell.x) & pixels);
    }
}

static void add_texture(arc_layout *layout, const arc_pattern *pattern, int entry, int color, char symbol) {
    if (layout->texture_count < ARC_MAX_TEXTURES) {
        arc_texture *texture = &layout->textures[layout->texture_count++];
        *texture = (arc_texture){.entry = entry, .main_color = color, .symbol = symbol};
        memcpy(texture->rows, pattern->rows, (size_t)pattern->height * sizeof *pattern->rows);
    }
}

static void add_known_textures(arc_layout *layout, const arc_sheet *sheet) {
    for (int n = 0; sheet && n < sheet->tile_count; n++) {
        const arc_template *tile = &sheet->tiles[n];
        if (tile->symbol && tile->pattern.width == layout->lattice.cell) {
            add_texture(layout, &tile->pattern, tile->entry, tile->look.main_color, tile->symbol);
        }
    }
}

/* Its hash chooses the character, so that it is the same on every screen unless another has taken it. */
static char spare_symbol(const arc_layout *layout, uint64_t hash) {
    static const char spare[] = ARC_SPARE_SYMBOLS;
    _Static_assert(sizeof spare - 1 >= ARC_MAX_NEW_TEXTURES, "each texture needs a character");
    for (size_t at = hash % (sizeof spare - 1);; at = (at + 1) % (sizeof spare - 1)) {
        int n = 0;
        while (n < layout->texture_count && layout->textures[n].symbol != spare[at]) {
            n++;
        }
        if (n == layout->texture_count) {
            return spare[at];
        }
    }
}

/* False unless all of the cell shows. */
static bool cut_out_cell(const arc_canvas *canvas, const arc_mask *shown, arcread_box box,
                         arc_pattern *pattern) {
    if (!arc_box_holds(ARC_WHOLE_SCREEN, box)) {
        return false;
    }
    uint64_t mask = arc_span(0, box.width);
    bool whole = true;
    pattern->height = pattern->width = box.width;
    ARC_EACH_ROW(y, box) {
        arc_pattern_row *row = &pattern->rows[y - box.y];
        row->mask = mask;
        whole &= (shown->row[y] >> box.x & mask) == mask;
        for (int p = 0; p < ARC_PLANES; p++) {
            row->plane[p] = canvas->plane[p].row[y] >> box.x & mask;
        }
    }
    return whole;
}

/* A straight edge that runs through cells gives many of them one picture, and so does a scenery's colour that
 * someone has named, where they meant no tile. */
static bool may_be_new_texture(const arc_pattern *pattern, const arc_look *look, const arc_sheet *sheet) {
    arc_pattern_row rows[ARCREAD_SIDE];
    arc_pattern squeezed = {.rows = rows};
    arc_pattern_squeeze(&squeezed, pattern);
    const char *name = sheet ? sheet->head.scenery[look->main_color] : "";
    return squeezed.height * squeezed.width > 2 && (!name[0] || arc_is_name_from_looks(name)) &&
           !(sheet && arc_has_color(sheet->figures, look->main_color));
}

typedef struct tally {
    int count, added;
    uint64_t hashes[MOST_CELLS];
    int times[MOST_CELLS];
} tally;

static void count_picture(arc_layout *layout, const arc_sheet *sheet, const arc_mask *shown, arcread_box box,
                          tally *seen) {
    arc_pattern_row rows[ARC_LARGEST_CELL];
    arc_pattern pattern = {.rows = rows};
    if (box.width < LEAST_TEXTURE_CELL || seen->added == ARC_MAX_NEW_TEXTURES ||
        !cut_out_cell(&layout->screen, shown, box, &pattern)) {
        return;
    }
    uint64_t hash = arc_pattern_hash(&pattern);
    int n = 0;
    while (n < seen->count && seen->hashes[n] != hash) {
        n++;
    }
    seen->times[n] = n < seen->count ? seen->times[n] + 1 : 1;
    seen->hashes[n] = hash;
    seen->count += n == seen->count;
    if (seen->times[n] == ARC_TEXTURE_CELLS) {
        arc_look look = arc_pattern_look(&pattern);
        if (may_be_new_texture(&pattern, &look, sheet)) {
            seen->added++;
            add_texture(layout, &pattern, ARC_UNNAMED, look.main_color, spare_symbol(layout, hash));
        }
    }
}

uint64_t arc_edges_within_cells(const arc_canvas *canvas, const arc_mask *shown, arc_cell_lattice lattice,
                                int y) {
    uint64_t lines = arc_every(lattice.cell, lattice.origin.col);
    uint64_t columns = 0;
    arcread_box rows = cell_on_screen(y, 0, lattice.cell);
    ARC_EACH_ROW(at, rows) {
        uint64_t pixels = shown->row[at];
        columns |= arc_row_edges(canvas, at) & pixels & pixels << 1 & ~lines;
        columns |= at > rows.y ? arc_row_changes(canvas, at) & pixels & shown->row[at - 1] : 0;
    }
    return columns;
}

void arc_find_textures(arc_layout *layout, const arc_sheet *sheet, const arc_mask *shown) {
    int cell = layout->lattice.cell;
    layout->texture_count = 0;
    if (cell == 1) {
        return;
    }
    add_known_textures(layout, sheet);
    tally seen;
    seen.count = seen.added = 0;
    ARC_EACH_CELL(y, layout->lattice.origin.row, cell) {
        uint64_t edges = arc_edges_within_cells(&layout->screen, shown, layout->lattice, y);
        ARC_EACH_CELL(x, layout->lattice.origin.col, cell) {
            if ((edges & arc_span(x, cell)) && !arc_texture_at(layout, &layout->screen, shown, y, x)) {
                count_picture(layout, sheet, shown, (arcread_box){y, x, cell, cell}, &seen);
            }
        }
    }
}

void arc_find_textured_cells(const arc_layout *layout, const arc_canvas *canvas, const arc_mask *shown,
                             arcread_box box, arc_mask *textured) {
    int cell = layout->lattice.cell;
    memset(textured, 0, sizeof *textured);
    if (!layout->texture_count) {
        return;
    }
    for (int y = arc_cell_start(box.y, layout->lattice.origin.row, cell); y < arc_box_bottom(box);
         y += cell) {
        for (int x = arc_cell_start(box.x, layout->lattice.origin.col, cell); x < arc_box_right(box);
             x += cell) {
            uint64_t columns = arc_texture_at(layout, canvas, shown, y, x) ? arc_span(x, cell) : 0;
            ARC_EACH_ROW(at, cell_on_screen(y, x, cell)) {
                textured->row[at] |= shown->row[at] & columns;
            }
        }
    }
}
