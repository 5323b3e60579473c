/* Each stage changes how the screens are cut, so the next parses them again. Naming comes last, since it
 * seldom does. */
#include "world/complete.h"

#include "world/ground.h"
#include "world/thresholds.h"

typedef struct completer {
    arc_sheet *sheet;
    const arc_strides *strides;
    arc_parser *parser;
    int lattices[ARC_LARGEST_CELL + 1][ARC_LARGEST_CELL][ARC_LARGEST_CELL]; /* screens, by size and origin */
    size_t adrift;                                           /* screens whose origin nothing settled */
    int as_ground[ARCREAD_COLORS], as_piece[ARCREAD_COLORS]; /* screens, by colour */
    arc_layout layout;
} completer;

static void count_lattice(completer *c) {
    arc_cell_lattice lattice = c->layout.lattice;
    c->lattices[lattice.cell][lattice.origin.row][lattice.origin.col]++;
    c->adrift += !lattice.settled && !lattice.anchored;
}

void arc_count_stride(arc_strides *strides, int length, arcread_box box) {
    if (length < 1 || length > ARC_LARGEST_CELL || strides->of[length].count == INT16_MAX) {
        return;
    }
    struct arc_stride *stride = &strides->of[length];
    int top = box.y - arc_most(length - box.height + 1, 0) / 2;
    int left = box.x - arc_most(length - box.width + 1, 0) / 2;
    stride->count++;
    stride->origins[0][(top % length + length) % length]++;
    stride->origins[1][(left % length + length) % length]++;
}

/* Sizes that few screens have are likelier to be mistakes than levels. */
static unsigned common_cells(const completer *c, size_t screens) {
    unsigned cells = 0;
    for (int cell = 1; cell <= ARC_LARGEST_CELL; cell++) {
        int sum = 0;
        for (int n = 0; n < cell * cell; n++) {
            sum += c->lattices[cell][n / cell][n % cell];
        }
        cells |= (unsigned)((size_t)sum * ARC_RARE_LATTICE_SHARE > screens) << cell;
    }
    /* Cells of 2 are only the detail of any larger even ones. */
    return cells & arc_every(2, 4) ? cells & ~(1U << 2) : cells;
}

/* A common stride is a cell, unless it is several of those that the screens or a shorter stride show. */
static unsigned cells_of_strides(const arc_strides *strides, unsigned seen) {
    int total = 0;
    for (int length = 1; length <= ARC_LARGEST_CELL; length++) {
        total += strides->of[length].count;
    }
    unsigned cells = 0;
    for (int length = 1; length <= ARC_LARGEST_CELL; length++) {
        if (strides->of[length].count * ARC_RARE_LATTICE_SHARE <= total) {
            continue;
        }
        int cell = length;
        while (cell > 1 && (length % cell || !((seen | cells) >> cell & 1) || (cell == 2 && length > 4))) {
            cell--;
        }
        cells |= 1U << (cell > 1 ? cell : length);
    }
    return cells;
}

/* Where nearly all moves of that length began; -1 if they disagree. */
static int agreed_origin(const struct arc_stride *stride, int axis) {
    for (int at = 0; at < ARC_LARGEST_CELL; at++) {
        if (100 * stride->origins[axis][at] > ARC_LATTICE_PERCENT * stride->count) {
            return at;
        }
    }
    return -1;
}

static void add_cells(completer *c, size_t screens) {
    arc_sheet_head *head = &c->sheet->head;
    unsigned seen = common_cells(c, screens);

    unsigned stepped = head->cells ? 0 : cells_of_strides(c->strides, seen);

    head->cells |= stepped > 1U << 1 ? stepped : head->cells ? seen & ~(1U << 1) : seen;
    if (arc_bit_count(stepped) == 1 && !(stepped & seen) && !head->has_origin) {
        const struct arc_stride *stride = &c->strides->of[arc_first_bit(stepped)];
        arcread_cell origin = {agreed_origin(stride, 0), agreed_origin(stride, 1)};
        head->has_origin = origin.row >= 0 && origin.col >= 0;
        head->origin = head->has_origin ? origin : head->origin;
    }
}

/* The commonest origin serves for screens that do not settle their own. */
static void add_origin(completer *c, size_t screens) {
    arc_sheet_head *head = &c->sheet->head;
    int most = 0;
    for (int cell = 2; !(head->has_origin && !most) && 2 * c->adrift > screens && cell <= ARC_LARGEST_CELL;
         cell++) {
        for (int n = 0; n < cell * cell; n++) {
            if (c->lattices[cell][n / cell][n % cell] > most) {
                most = c->lattices[cell][n / cell][n % cell];
                head->has_origin = true;
                head->origin = (arcread_cell){n / cell, n % cell};
            }
        }
    }
}

static arc_color_set colors_of_ground(const arc_layout *layout) {
    arc_shape plain = {.box = ARC_WHOLE_SCREEN};
    memset(&plain.mask, UINT8_MAX, sizeof plain.mask);
    arc_mask textured;
    arc_find_textured_cells(layout, &layout->ground, &plain.mask, plain.box, &textured);
    arc_shape_remove(&plain, &textured);
    return arc_shape_colors(&plain, &layout->ground);
}

/* Many blocks of a colour that has never been seen to move are walls. */
static void count_colors(completer *c) {
    const arc_layout *layout = &c->layout;
    int cell = layout->lattice.cell;
    int blocks[ARCREAD_COLORS] = {0};
    arc_color_set of_pieces = 0;
    for (const arc_laid_piece *piece = layout->pieces; piece < layout->pieces + layout->piece_count;
         piece++) {
        bool block = piece->naming.entry == ARC_UNNAMED && cell >= ARC_LEAST_BLOCK_CELL &&
                     piece->look.size == cell * cell && arc_is_one_color(piece->look.colors) &&
                     arc_lattice_fits(layout->lattice, arc_laid_box(piece));
        blocks[piece->look.main_color] += block;
        of_pieces |= block ? 0 : 1U << piece->look.main_color;
    }
    arc_color_set of_ground = colors_of_ground(layout);
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        bool ground = arc_has_color(of_ground, color) ||
                      (blocks[color] >= ARC_WALL_BLOCKS && !arc_has_color(c->sheet->figures, color));
        c->as_ground[color] += ground;
        c->as_piece[color] += !ground && arc_has_color(of_pieces, color);
    }
}

static void add_scenery(completer *c) {
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        if (c->as_ground[color] * ARC_GROUND_WEIGHT > c->as_piece[color] && !c->sheet->ground_names[color]) {
            arc_name_scenery(color, c->sheet->head.scenery[color]);
        }
    }
}

static bool add_entry(arc_sheet *sheet, const arc_sheet_entry *entry, const arc_pattern *picture) {
    int number = arc_add_sheet_entry(sheet, entry);
    return number != ARC_UNNAMED && arc_add_sheet_picture(sheet, number, picture, NULL);
}

/* These two add at most one entry, and say whether they did. */
static bool add_texture(completer *c) {
    for (arc_texture *texture = c->layout.textures; texture < c->layout.textures + c->layout.texture_count;
         texture++) {
        if (texture->entry == ARC_UNNAMED && c->sheet->tile_count < ARC_MOST_LEARNT_TILES) {
            arc_pattern picture = {c->layout.lattice.cell, c->layout.lattice.cell, .rows = texture->rows};
            arc_look look = arc_pattern_look(&picture);
            arc_sheet_entry entry = {.tile = true};
            arc_name_texture(&look, entry.name);
            return add_entry(c->sheet, &entry, &picture);
        }
    }
    return false;
}

static int count_names_in_colors(const arc_sheet *sheet, arc_color_set colors) {
    int count = 0;
    for (int n = 0; n < sheet->entry_count; n++) {
        count += sheet->entries[n].as_seen && sheet->entries[n].colors == colors;
    }
    return count;
}

/* Whether they are several colours, none of which takes ever new shapes by itself. */
static bool go_together(const arc_sheet *sheet, arc_color_set colors) {
    bool together = !arc_is_one_color(colors);
    for (; colors; colors &= colors - 1) {
        together &= count_names_in_colors(sheet, 1U << arc_first_bit(colors)) < ARC_SHAPES_OF_ONE_COLORING;
    }
    return together;
}

/* Where one set of colours takes ever new shapes, as a trail does, one name serves for all the rest. Several
 * such colours are then joined wherever they touch. */
static bool add_name(completer *c) {
    const arc_layout *layout = &c->layout;
    for (arc_color_set left = colors_of_ground(layout); left; left &= left - 1) {
        arc_pattern_row row = {0};
        arc_sheet_entry entry = {.tile = true};
        if (!c->sheet->ground_names[arc_first_bit(left)]) {
            arc_pattern_row_paint(&row, 1, arc_first_bit(left));
            arc_name_scenery(arc_first_bit(left), entry.name);
            return add_entry(c->sheet, &entry, &(arc_pattern){1, 1, .rows = &row});
        }
    }
    for (const arc_laid_piece *piece = layout->pieces; piece < layout->pieces + layout->piece_count;
         piece++) {
        if (piece->naming.entry == ARC_UNNAMED && !arc_laid_is_stray_ground(piece, c->sheet)) {
            arc_sheet_entry entry = {0};
            entry.any_shape =
                count_names_in_colors(c->sheet, piece->look.colors) >= ARC_SHAPES_OF_ONE_COLORING;
            entry.as_seen = !entry.any_shape || !go_together(c->sheet, piece->look.colors) ||
                            (piece->look.colors & c->sheet->scenery);
            memcpy(entry.name, piece->kind, sizeof entry.name);
            return add_entry(c->sheet, &entry, &piece->pattern);
        }
    }
    return false;
}

static void survey(completer *c, const arc_canvas *screens, size_t count, void (*tally)(completer *)) {
    for (size_t n = 0; n < count; n++) {
        arc_parse(c->parser, &screens[n], c->sheet, &c->layout);
        tally(c);
    }
}

static arcread_code add_all(completer *c, const arc_canvas *screens, size_t count, bool (*add)(completer *),
                            arcread_error *error) {
    for (size_t n = 0; n < count;) {
        arc_parse(c->parser, &screens[n], c->sheet, &c->layout);
        int entries = c->sheet->entry_count;
        bool added = add(c);
        n += !added;
        if (added || c->sheet->entry_count > entries) { /* settling is what reports a lack of memory */
            ARC_TRY(arc_settle_sheet(c->sheet, error));
        }
    }
    return ARCREAD_OK;
}

static arcread_code complete(completer *c, const arc_canvas *screens, size_t count, arcread_error *error) {
    survey(c, screens, count, count_lattice);
    add_cells(c, count);
    memset(c->lattices, 0, sizeof c->lattices);
    c->adrift = 0;
    survey(c, screens, count, count_lattice);
    add_origin(c, count);
    survey(c, screens, count, count_colors);
    add_scenery(c);
    ARC_TRY(arc_settle_sheet(c->sheet, error));
    ARC_TRY(add_all(c, screens, count, add_texture, error));
    for (int templates = -1; templates != c->sheet->template_count;) {
        templates = c->sheet->template_count;
        ARC_TRY(add_all(c, screens, count, add_name, error));
    }
    return arc_settle_sheet(c->sheet, error);
}

arcread_code arc_complete_sheet(arc_sheet *sheet, const arc_canvas *screens, size_t count,
                                const arc_strides *strides, arcread_error *error) {
    completer *c = calloc(1, sizeof *c);
    arc_parser *parser = arc_parser_new();
    arcread_code code = c && parser ? ARCREAD_OK : arc_out_of_memory(error);
    if (code == ARCREAD_OK) {
        c->sheet = sheet;
        c->strides = strides;
        c->parser = parser;
        code = complete(c, screens, count, error);
    }
    arc_parser_free(parser);
    free(c);
    return code;
}
