/* From a screen and a sheet to a layout. arc_parse names the stages. */
#include "world/anchors.h"
#include "world/blocks.h"
#include "world/fragments.h"
#include "world/ground.h"
#include "world/identify.h"
#include "world/stacking.h"
#include "world/thresholds.h"

struct arc_parser {
    arc_pixel_survey survey;
};

arc_parser *arc_parser_new(void) {
    arc_parser *parser = malloc(sizeof *parser);
    if (parser) {
        parser->survey.identified = NULL;
        parser->survey.corners.highest = UINT8_MAX;
    }
    return parser;
}

void arc_parser_free(arc_parser *parser) {
    free(parser);
}

/* The survey has left out the bands that show. */
static void measure_bands(arc_layout *layout, const arc_sheet *sheet, const arc_pixel_survey *survey) {
    layout->band_count = 0;
    for (int n = 0; sheet && n < sheet->head.bands.count; n++) {
        const arc_budget_band *band = &sheet->head.bands.items[n];
        if ((survey->bands >> n) & 1) {
            layout->bands[layout->band_count++] = arc_band_measure(band, &layout->screen);
        }
    }
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        layout->band_mask.row[y] = ~survey->area.mask.row[y];
    }
}

/* Telling the game may have done most of this already. */
static void find_known_pieces(arc_pixel_survey *survey, arc_layout *layout, const arc_sheet *sheet) {
    bool has_pieces = sheet && sheet->template_count;
    if (!has_pieces || survey->identified != sheet ||
        memcmp(&survey->screen, &layout->screen, sizeof layout->screen) != 0) {
        arc_survey_screen(survey, &layout->screen, sheet);
        if (has_pieces) {
            arc_choose_sightings(&survey->sightings);
        }
    }
    if (has_pieces) {
        survey->grouping.lattice = arc_anchor_lattice(survey->grouping.lattice, &survey->sightings, sheet);
    }
    layout->background = survey->grouping.background;
    layout->grain = survey->grouping.grain;
    layout->lattice = survey->grouping.lattice;
}

/* What is neither a known piece nor a texture is sorted into ground and pieces by its looks. */
static void group_the_rest(arc_pixel_survey *survey, arc_layout *layout, const arc_sheet *sheet) {
    arc_mask unclaimed;
    arc_mask textured;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        unclaimed.row[y] = survey->area.mask.row[y] & ~survey->sightings.claimed.mask.row[y];
    }
    if (!layout->windows) {
        arc_find_textures(layout, sheet, &unclaimed);
    }
    arc_find_textured_cells(layout, &layout->screen, &unclaimed, survey->window.box, &textured);
    arc_color_set floors = sheet ? sheet->grounds : 0;
    for (int n = 0; n < layout->texture_count; n++) {
        floors |= 1U << layout->textures[n].main_color & ~(sheet ? sheet->figures : 0);
    }
    arc_survey_the_rest(survey, &layout->screen, floors,
                        arc_shape_meets(&survey->window, &textured) ? &textured : NULL);
    arc_find_blocks(&survey->grouping, &survey->area);
    arc_group_pieces(&survey->grouping);
}

static bool is_known(const arc_sheet *sheet, const arc_pattern *pattern, int cell) {
    arc_look look = arc_pattern_look(pattern);
    int entry = arc_sheet_naming(sheet, pattern, &look, cell).entry;
    return entry != ARC_UNNAMED && !sheet->entries[entry].as_seen;
}

/* Each is whole, though a light may lie on it. */
static void add_blocks(arc_layout *layout, const arc_sheet *sheet, const arc_shape *pixels, int color) {
    int cell = layout->lattice.cell;
    arc_pattern_row rows[ARC_LARGEST_CELL] = {{0}};
    arc_pattern block = {cell, cell, .rows = rows};
    for (int y = 0; y < cell; y++) {
        arc_pattern_row_paint(&rows[y], arc_span(0, cell), color);
    }
    arc_shape cells;
    arc_cells_of(pixels, layout->lattice, &cells);
    for (int y = cells.box.y; y < arc_box_bottom(cells.box); y += cell) {
        for (int x = cells.box.x; x < arc_box_right(cells.box); x += cell) {
            if (arc_mask_has(&cells.mask, y, x)) {
                (void)arc_layout_add(layout, &block, (arc_place){y, x}, sheet);
            }
        }
    }
}

/* Bars at the rim that touch count different things, even if they have one colour. */
static void add_lines(arc_layout *layout, const arc_sheet *sheet, const arc_shape *pixels) {
    arc_pattern_row row;
    arc_pattern pattern = {.rows = &row};
    ARC_EACH_ROW(y, pixels->box) {
        arc_shape line = *pixels;
        arc_shape_fit(&line, (arcread_box){.y = y, .height = 1});
        arc_pattern_cut_out(&pattern, &line, &layout->screen);
        (void)arc_layout_add(layout, &pattern, (arc_place){y, line.box.x}, sheet);
    }
}

/* Plain cells that touch are a block each, as crates are, unless the sheet knows them as one thing. */
static void add_group(arc_layout *layout, const arc_sheet *sheet, const arc_group *group,
                      const arc_shape *pixels) {
    arc_pattern_row rows[ARCREAD_SIDE];
    arc_pattern pattern = {.rows = rows};
    arc_pattern_cut_out(&pattern, pixels, &layout->screen);
    bool bars = group->light && pattern.height == 2 && pattern.width > 2;
    bool splits = (group->blocks || bars) && arc_is_one_color(group->colors) &&
                  !(sheet && is_known(sheet, &pattern, layout->lattice.cell));
    if (splits && bars) {
        add_lines(layout, sheet, pixels);
    } else if (splits) {
        add_blocks(layout, sheet, pixels, arc_first_bit(group->colors));
    } else {
        (void)arc_layout_add(layout, &pattern, (arc_place){pixels->box.y, pixels->box.x}, sheet);
    }
}

/* Links the components of each group, from its root on. */
static void link_groups(arc_grouping *grouping, int16_t next[ARC_SCREEN_PIXELS]) {
    memset(next, -1, (size_t)grouping->components.count * sizeof *next);
    for (int n = 0; n < grouping->components.count; n++) {
        int root = arc_group_root(grouping, n);
        if (root != n) {
            next[n] = next[root];
            next[root] = (int16_t)n;
        }
    }
}

static void add_groups(arc_grouping *grouping, arc_layout *layout, const arc_sheet *sheet) {
    const arc_components *components = &grouping->components;
    int16_t next[ARC_SCREEN_PIXELS];
    link_groups(grouping, next);
    for (int root = 0; root < components->count; root++) {
        const arc_group *group = &grouping->groups[root];
        bool gap = group->size <= ARC_LARGEST_GAP && group->colors == 1U << layout->background;
        if (group->parent != root || components->items[root].marked || group->scenery || gap) {
            continue;
        }
        arc_shape pixels;
        arc_shape_clear(&pixels);
        for (int n = root; n >= 0; n = next[n]) {
            arc_add_component(&pixels, components, n);
        }
        add_group(layout, sheet, group, &pixels);
    }
}

static void add_sightings(const arc_sightings *sightings, arc_layout *layout, const arc_sheet *sheet) {
    for (int n = sightings->count - 1; n >= 0; n--) {
        const arc_sighting_of *sighting = &sightings->items[n];
        (void)arc_layout_add(layout, &sighting->template->pattern, sighting->place, sheet);
    }
}

static void find_pieces(arc_pixel_survey *survey, arc_layout *layout, const arc_sheet *sheet) {
    layout->piece_count = layout->row_count = 0;
    group_the_rest(survey, layout, sheet);
    add_sightings(&survey->sightings, layout, sheet);
    add_groups(&survey->grouping, layout, sheet);
    if (sheet && sheet->template_count) {
        arc_complete_fragments(layout, sheet);
    }
    arc_stack_pieces(layout);
}

void arc_parse(arc_parser *parser, const arc_canvas *screen, const arc_sheet *sheet, arc_layout *layout) {
    arc_pixel_survey *survey = &parser->survey;
    layout->screen = *screen;
    find_known_pieces(survey, layout, sheet);
    measure_bands(layout, sheet, survey);
    layout->backdrop = survey->grouping.found;
    layout->windows = 0;
    find_pieces(survey, layout, sheet);
    arc_fill_ground(layout, sheet);
}

static bool is_power_of_four(unsigned number) {
    return !(number & (number - 1)) && (number & 0x55555555);
}

/* A level's first screen may have too few edges to show its lattice. The longer a lattice has stood, the less
 * often it is checked. */
static void review_lattice(arc_layout *layout, const arc_sheet *sheet, const arc_mask *bands) {
    layout->windows++;
    if (!is_power_of_four(layout->windows)) {
        return;
    }
    arc_cell_lattice old = layout->lattice;
    arc_cell_lattice found = arc_find_cell_lattice(&layout->screen, bands, layout->background, layout->grain,
                                                   sheet ? &sheet->head : NULL);
    if (found.settled && (!old.settled || found.cell != old.cell || found.origin.row != old.origin.row ||
                          found.origin.col != old.origin.col)) {
        layout->lattice = found;
        layout->windows = 0;
    }
}

void arc_parse_window(arc_parser *parser, const arc_canvas *screen, const arc_sheet *sheet,
                      const arc_window *window, arc_layout *layout) {
    layout->screen = *screen;
    layout->band_mask = window->cover;
    review_lattice(layout, sheet, window->bands);
    arc_survey_window(&parser->survey, layout, sheet, window);
    find_pieces(&parser->survey, layout, sheet);
}

arcread_code arc_choose_sheet(arc_parser *parser, const arcread_sheets *sheets, const arc_canvas *screen,
                              const arc_sheet **sheet, arcread_error *error) {
    arc_identified game = {0};
    if (sheets) {
        ARC_TRY(sheets->chosen ? arc_open_sheet(sheets, 0, &game.sheet, error)
                               : arc_identify_game(sheets, screen, &parser->survey, &game, error));
    }
    *sheet = sheets && (sheets->chosen || game.certain) ? game.sheet : NULL;
    return ARCREAD_OK;
}

arcread_code arcread_world_read(const arcread_sheets *sheets, const arcread_grid *grid, arcread_world **world,
                                arcread_error *error) {
    arc_canvas screen;
    *world = NULL;
    if (!arc_canvas_from_grid(&screen, grid)) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "a grid's colours are 0 to 15");
    }
    arc_parser *parser = arc_parser_new();
    arc_layout *layout = malloc(sizeof *layout);
    const arc_sheet *sheet = NULL;
    arcread_code code = parser && layout ? arc_choose_sheet(parser, sheets, &screen, &sheet, error)
                                         : arc_out_of_memory(error);
    if (code == ARCREAD_OK) {
        arc_parse(parser, &screen, sheet, layout);
        *world = arc_layout_to_world(layout, sheet);
        code = *world ? ARCREAD_OK : arc_out_of_memory(error);
    }
    free(layout);
    arc_parser_free(parser);
    return code;
}
