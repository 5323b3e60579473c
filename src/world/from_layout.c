/* From a layout's bits to the public world: the map, its legend, and pictures as hex digits. */
#include "core/canvas.h"
#include "world/blocks.h"
#include "world/ground.h"
#include "world/thresholds.h"
#include "world/world.h"

enum {
    MOST_STRAY_MARKS = 32,
    MOST_TILES = ARCREAD_COLORS + ARC_MAX_TEXTURES
};

static const char digits[] = ".0123456789abcdef";

/* The world is put together here, and then copied into a block of its own. */
typedef struct maker {
    const arc_layout *layout;
    const arc_sheet *sheet;
    arcread_world world;
    arc_canvas drawn;      /* the map */
    bool used[MOST_TILES]; /* the colours, then the textures */
    char map[ARC_SCREEN_PIXELS];
    char names[MOST_TILES][ARC_KIND_NAME_SIZE];
    arcread_tile tiles[MOST_TILES];
    arcread_budget bands[ARC_MAX_BANDS];
    char *free_digits;
    arcread_piece pieces[]; /* and after them, room for all the pictures */
} maker;

static const char *put_picture(maker *m, const arc_pattern *pattern) {
    char *picture = m->free_digits;
    m->free_digits += (size_t)pattern->height * (size_t)pattern->width;
    arc_pattern_write(pattern, picture);
    return picture;
}

static const char *put_cut_out(maker *m, const arc_shape *shape, const arc_canvas *colors) {
    arc_pattern_row rows[ARCREAD_SIDE];
    arc_pattern pattern = {.rows = rows};
    arc_pattern_cut_out(&pattern, shape, colors);
    return put_picture(m, &pattern);
}

static char symbol_of(const maker *m, int tile) {
    if (tile >= ARCREAD_COLORS) {
        return m->layout->textures[tile - ARCREAD_COLORS].symbol;
    }
    return (char)(m->sheet ? m->sheet->symbols[tile] : digits[1 + tile]);
}

/* Ground that shows counts for more than ground that is guessed. */
static int weigh_pixels(const arc_layout *layout, int y, uint64_t pixels) {
    return arc_bit_count(pixels) + ARC_SHOWN_WEIGHT * arc_bit_count(pixels & ~layout->covered.row[y]);
}

/* On a tie the middle of the cell decides, which is where its pieces stand. */
static int main_color_of(const arc_layout *layout, arcread_box box, int *weight) {
    const arc_canvas *ground = &layout->ground;
    uint64_t columns = arc_span(box.x, box.width);
    int counts[ARCREAD_COLORS] = {0};
    counts[arc_canvas_at(ground, box.y + box.height / 2, box.x + box.width / 2)] = 1;
    ARC_EACH_ROW(y, box) {
        for (uint64_t left = columns; left;) {
            int color = arc_canvas_at(ground, y, arc_first_bit(left));
            uint64_t pixels = left & arc_row_of_color(ground, y, color);
            counts[color] += 2 * weigh_pixels(layout, y, pixels);
            left &= ~pixels;
        }
    }
    int color = arc_commonest_color(counts);
    *weight = counts[color] / 2;
    return color;
}

/* How much of a cell's ground it explains; 0 if the cell shows the texture's main colour in place of its
 * pattern. */
static int weigh_texture(const arc_layout *layout, const arc_texture *texture, arcread_box cell) {
    int weight = 0;
    ARC_EACH_ROW(y, arc_box_overlap(cell, ARC_WHOLE_SCREEN)) {
        uint64_t agrees = arc_pattern_row_matches(&texture->rows[y - cell.y], &layout->ground, y, cell.x);
        uint64_t plain = arc_row_of_color(&layout->ground, y, texture->main_color) & ~layout->covered.row[y];
        if (plain & arc_span(cell.x, cell.width) & ~agrees) {
            return 0;
        }
        weight += weigh_pixels(layout, y, agrees);
    }
    return weight;
}

/* Draws the tile that explains most of a cell's ground, and returns it. */
static int choose_mixed_tile(maker *m, const arc_mask *everything, arcread_box cell) {
    const arc_layout *layout = m->layout;
    const arc_texture *exact = arc_texture_at(layout, &layout->ground, everything, cell.y, cell.x);
    if (exact) {
        return ARCREAD_COLORS + (int)(exact - layout->textures);
    }
    arcread_box box = arc_box_overlap(cell, ARC_WHOLE_SCREEN);
    int most = 0;
    int best = main_color_of(layout, box, &most);
    for (int n = 0; n < layout->texture_count; n++) {
        int weight = weigh_texture(layout, &layout->textures[n], cell);
        best = weight > most ? ARCREAD_COLORS + n : best;
        most = arc_most(most, weight);
    }
    ARC_EACH_ROW(y, box) {
        if (best < ARCREAD_COLORS) {
            arc_paint_row(&m->drawn, y, arc_span(box.x, box.width), best);
        } else {
            arc_paint_texture(&m->drawn, &layout->textures[best - ARCREAD_COLORS], cell, y, UINT64_MAX);
        }
    }
    return best;
}

/* `mixed` has the columns in which the row's cells have more than one colour. */
static void make_map_row(maker *m, const arc_mask *everything, int y, uint64_t mixed, char *symbols) {
    const arc_canvas *ground = &m->layout->ground;
    const int cell = m->world.cell;
    uint64_t edges = arc_row_edges(ground, arc_most(y, 0));
    for (int x = m->world.origin.col; x < ARCREAD_SIDE;) {
        int left = arc_most(x, 0);
        bool plain = !(mixed & arc_span(x, cell));
        int tile = plain ? arc_canvas_at(ground, arc_most(y, 0), left)
                         : choose_mixed_tile(m, everything, (arcread_box){y, x, cell, cell});
        uint64_t ends = (mixed | (edges & ~((uint64_t)1 << left))) >> left << left;
        int end = !plain ? x + cell : ends ? arc_first_bit(ends) : ARCREAD_SIDE + cell - 1;
        char symbol = symbol_of(m, tile);
        m->used[tile] = true;
        for (; x + cell <= end; x += cell) {
            *symbols++ = symbol;
        }
    }
}

static void make_map(maker *m) {
    const arc_layout *layout = m->layout;
    const int cell = m->world.cell;
    arc_mask everything;
    memset(&everything, UINT8_MAX, sizeof everything);
    m->drawn = layout->ground;
    m->world.cols = (ARCREAD_SIDE - m->world.origin.col + cell - 1) / cell;
    size_t cols = (size_t)m->world.cols;
    ARC_EACH_CELL(y, layout->lattice.origin.row, cell) {
        char *symbols = m->map + cols * (size_t)m->world.rows++;
        if (cell == 1 && y && !arc_row_changes(&layout->ground, y)) {
            memcpy(symbols, symbols - cols, cols);
        } else {
            make_map_row(m, &everything, y,
                         cell > 1 ? arc_edges_within_cells(&layout->ground, &everything, layout->lattice, y)
                                  : 0,
                         symbols);
        }
    }
}

/* Returns whether the sheet lacks the name. */
static bool name_color(maker *m, int color) {
    const char *given = m->sheet ? m->sheet->ground_names[color] : NULL;
    if (given) {
        memcpy(m->names[color], given, ARC_KIND_NAME_SIZE);
    } else {
        arc_name_scenery(color, m->names[color]);
    }
    return !given;
}

static arcread_tile make_tile(maker *m, int tile) {
    int cell = m->world.cell;
    arcread_tile made = {.symbol = symbol_of(m, tile), .kind = m->names[tile], .pixels = m->free_digits};
    if (tile < ARCREAD_COLORS) {
        made.unnamed = name_color(m, tile);
        memset(m->free_digits, digits[1 + tile], arc_tile_size(&m->world));
        m->free_digits += arc_tile_size(&m->world);
        return made;
    }
    arc_texture texture = m->layout->textures[tile - ARCREAD_COLORS];
    arc_pattern pattern = {cell, cell, .rows = texture.rows};
    made.pixels = put_picture(m, &pattern);
    made.unnamed = !m->sheet || texture.entry == ARC_UNNAMED;
    if (made.unnamed) {
        arc_look look = arc_pattern_look(&pattern);
        arc_name_texture(&look, m->names[tile]);
    } else {
        made.kind = m->sheet->entries[texture.entry].name;
    }
    return made;
}

static void make_legend(maker *m) {
    for (int tile = 0; tile < MOST_TILES; tile++) {
        if (!m->used[tile]) {
            continue;
        }
        arcread_tile made = make_tile(m, tile);
        size_t at = m->world.tile_count++;
        for (; at && m->tiles[at - 1].symbol > made.symbol; at--) {
            m->tiles[at] = m->tiles[at - 1];
        }
        m->tiles[at] = made;
    }
}

/* Whether the sheet puts the piece on this colour, and it is too small for a tile to say so. */
static bool hides_a_patch(const maker *m, const arc_laid_piece *piece, int color) {
    int cell = m->layout->lattice.cell;
    return piece->naming.entry != ARC_UNNAMED && m->sheet->entries[piece->naming.entry].on == 1U << color &&
           2 * arc_box_area(arc_laid_box(piece)) < cell * cell;
}

static arc_mask find_guessed(const maker *m, int color) {
    const arc_layout *layout = m->layout;
    arc_mask guessed = layout->covered;
    for (const arc_laid_piece *piece = layout->pieces; piece < layout->pieces + layout->piece_count;
         piece++) {
        if (hides_a_patch(m, piece, color)) {
            ARC_EACH_ROW(y, arc_box_overlap(arc_laid_box(piece), ARC_WHOLE_SCREEN)) {
                guessed.row[y] &= ~arc_laid_row(piece, y);
            }
        }
    }
    return guessed;
}

/* Ground that is guessed strays from a tile only in cells where its colour is known to. */
static void find_stray_ground(const maker *m, const arc_shape *strays, int color, arc_shape *part) {
    const arc_layout *layout = m->layout;
    arc_mask guessed = find_guessed(m, color);
    arc_shape seen = *strays;
    arc_shape cells;
    ARC_EACH_ROW(y, strays->box) {
        seen.mask.row[y] &= arc_row_of_color(&layout->ground, y, color) & ~guessed.row[y];
    }
    arc_cells_of(&seen, layout->lattice, &cells);
    ARC_EACH_ROW(y, cells.box) {
        cells.mask.row[y] &= arc_row_of_color(&layout->ground, y, color);
    }
    arc_shape_select(part, strays, &cells.mask);
}

static void add_stray(maker *m, const arc_shape *pixels, int color) {
    m->pieces[m->world.piece_count++] = (arcread_piece){.kind = m->names[color],
                                                        .unnamed = name_color(m, color),
                                                        .scenery = true,
                                                        .pose = {.shape = -1, .scale = 1},
                                                        .box = pixels->box,
                                                        .pixels = put_cut_out(m, pixels, &m->layout->ground)};
}

/* Dots at the rim are the marks of a counter, which come and go one by one. */
static void add_stray_marks(maker *m, arc_shape *strays, int color) {
    arc_shape marks = *strays;
    ARC_EACH_ROW(y, strays->box) {
        uint64_t inner =
            y >= ARC_RIM && y < ARCREAD_SIDE - ARC_RIM ? arc_span(ARC_RIM, ARC_WITHIN_RIM.width) : 0;
        uint64_t row = strays->mask.row[y];
        uint64_t joined =
            arc_widened(arc_row(&strays->mask, y - 1) | arc_row(&strays->mask, y + 1)) | row << 1 | row >> 1;
        marks.mask.row[y] = row & ~inner & ~joined;
    }
    arc_shape_fit(&marks, strays->box);
    for (arc_shape mark;
         m->world.piece_count < MOST_STRAY_MARKS && arc_shape_take_part(&marks, NULL, &mark);) {
        add_stray(m, &mark, color);
        arc_shape_remove(strays, &mark.mask);
    }
}

static void add_ground_off_the_map(maker *m) {
    const arc_canvas *ground = &m->layout->ground;
    arc_shape strays;
    (void)arc_canvas_differences(ground, &m->drawn, &strays.mask);
    arc_shape_fit(&strays, ARC_WHOLE_SCREEN);
    for (arc_color_set colors = arc_shape_colors(&strays, ground); colors; colors &= colors - 1) {
        int color = arc_first_bit(colors);
        arc_shape part;
        find_stray_ground(m, &strays, color, &part);
        if (!arc_has_color(m->layout->grain, color)) {
            add_stray_marks(m, &part, color);
        }
        if (!arc_shape_is_empty(&part)) {
            add_stray(m, &part, color);
        }
    }
}

static void add_pieces_and_bands(maker *m) {
    const arc_layout *layout = m->layout;
    for (const arc_laid_piece *piece = layout->pieces; piece < layout->pieces + layout->piece_count;
         piece++) {
        const arc_sheet_entry *entry =
            !m->sheet || piece->naming.entry == ARC_UNNAMED ? NULL : &m->sheet->entries[piece->naming.entry];
        bool ground = arc_laid_is_stray_ground(piece, m->sheet);
        m->pieces[m->world.piece_count++] = (arcread_piece){.kind = piece->kind,
                                                            .unnamed = !entry && !ground,
                                                            .steered = entry && entry->steered,
                                                            .scenery = entry ? entry->scenery : ground,
                                                            .pose = piece->naming.pose,
                                                            .box = arc_laid_box(piece),
                                                            .pixels = put_picture(m, &piece->pattern)};
    }
    for (int n = 0; n < layout->band_count; n++) {
        arcread_band band = layout->bands[n];
        arc_shape pixels;
        arc_shape_clear(&pixels);
        arc_shape_add_box(&pixels, band.box);
        m->bands[n] =
            (arcread_budget){band.box, put_cut_out(m, &pixels, &layout->screen), band.left, band.of};
    }
}

static size_t count_digits(const arc_layout *layout) {
    size_t count = (size_t)MOST_TILES * ARC_LARGEST_CELL * ARC_LARGEST_CELL +
                   (size_t)ARCREAD_COLORS * ARC_SCREEN_PIXELS + MOST_STRAY_MARKS + ARC_DIGIT_SLACK;
    for (int n = 0; n < layout->piece_count; n++) {
        count += arc_picture_size(arc_laid_box(&layout->pieces[n]));
    }
    for (int n = 0; n < layout->band_count; n++) {
        count += arc_picture_size(layout->bands[n].box);
    }
    return count;
}

arcread_world *arc_layout_to_world(const arc_layout *layout, const arc_sheet *sheet) {
    size_t most_pieces = (size_t)layout->piece_count + ARCREAD_COLORS + MOST_STRAY_MARKS;
    maker *m = malloc(sizeof *m + most_pieces * sizeof *m->pieces + count_digits(layout));
    if (!m) {
        return NULL;
    }
    arc_cell_lattice lattice = layout->lattice;
    m->layout = layout;
    m->sheet = sheet;
    m->free_digits = (char *)&m->pieces[most_pieces];
    memset(m->used, 0, sizeof m->used);
    m->world = (arcread_world){.game = sheet && sheet->head.name[0] ? sheet->head.name : NULL,
                               .cell = lattice.cell,
                               .origin = {arc_cell_start(0, lattice.origin.row, lattice.cell),
                                          arc_cell_start(0, lattice.origin.col, lattice.cell)},
                               .map = m->map,
                               .tiles = m->tiles,
                               .pieces = m->pieces,
                               .band_count = (size_t)layout->band_count,
                               .bands = m->bands};
    make_map(m);
    make_legend(m);
    add_ground_off_the_map(m);
    add_pieces_and_bands(m);
    arcread_world *world = arcread_world_copy(&m->world);
    free(m);
    return world;
}
