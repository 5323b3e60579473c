#include "world/survey.h"

#include "world/grain.h"

static void sort_out(arc_pixel_survey *survey, const arc_canvas *canvas) {
    arc_label_components(&survey->grouping.components, canvas, &survey->window,
                         &survey->sightings.claimed.mask);
    arc_find_scenery(&survey->grouping);
}

static void begin_survey(arc_pixel_survey *survey, const arc_shape *area, int background,
                         arc_cell_lattice lattice, const arc_sheet *sheet, arc_color_set grain) {
    survey->identified = NULL;
    survey->window = survey->area = *area;
    survey->sightings.count = 0;
    arc_shape_clear(&survey->sightings.claimed);
    survey->grouping.background = background;
    survey->grouping.lattice = lattice;
    survey->grouping.given = (arc_backdrop){0};
    survey->grouping.exits = NULL;
    survey->grouping.figures = sheet ? sheet->figures : 0;
    survey->grouping.of_pieces = sheet ? arc_piece_colors(sheet) : 0;
    survey->grouping.grain = grain;
    survey->grouping.floors = grain | (sheet ? sheet->floors : 0);
    survey->grouping.named_scenery = sheet && sheet->scenery ? sheet->scenery : ~survey->grouping.figures;
    survey->grouping.blends = sheet ? sheet->blends : NULL;
}

void arc_survey_regions(arc_pixel_survey *survey, const arc_canvas *canvas, const arc_shape *area,
                        int background, const arc_sheet *sheet) {
    begin_survey(survey, area, background, ARC_NO_LATTICE, sheet, 0);
    sort_out(survey, canvas);
}

void arc_survey_pieces(arc_pixel_survey *survey, const arc_canvas *canvas, const arc_sheet *sheet) {
    arc_find_foreground(&survey->grouping, &survey->foreground);
    arc_begin_sightings(&survey->sightings, canvas, &survey->area, &survey->foreground,
                        sheet ? sheet->grounds : 0, &survey->corners);
    survey->sightings.lights = &survey->grouping.lights.mask;
    for (int n = 0; sheet && n < sheet->template_count; n++) {
        arc_look_for(&survey->sightings, &sheet->templates[n]);
    }
}

void arc_survey_screen(arc_pixel_survey *survey, const arc_canvas *screen, const arc_sheet *sheet) {
    const arc_sheet_head *head = sheet ? &sheet->head : NULL;
    arc_shape bands;
    arc_shape_clear(&bands);
    survey->bands = 0;
    for (int n = 0; head && n < head->bands.count; n++) {
        if (arc_band_shows(&head->bands.items[n], screen)) {
            survey->bands |= 1U << n;
            arc_shape_add_box(&bands, head->bands.items[n].box);
        }
    }
    arc_shape open = {.box = ARC_WHOLE_SCREEN};
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        open.mask.row[y] = ~bands.mask.row[y];
    }
    survey->screen = *screen;
    int background = arc_shape_main_color(&open, screen);
    arc_color_set known = 1U << background | (sheet ? arc_piece_colors(sheet) : 0);
    arc_color_set grain = arc_find_grain(screen, &open, ((1U << ARCREAD_COLORS) - 1) & ~known);
    arc_cell_lattice lattice = arc_find_cell_lattice(screen, &bands.mask, background, grain, head);
    begin_survey(survey, &open, background, lattice, sheet, grain);
    sort_out(survey, &survey->screen);
    if (sheet && sheet->template_count) {
        arc_survey_pieces(survey, &survey->screen, sheet);
    }
}

static void find_exits(arc_pixel_survey *survey, const arc_canvas *screen) {
    const arc_mask *area = &survey->area.mask;
    const arc_mask *window = &survey->window.mask;
    ARC_EACH_ROW(y, survey->window.box) {
        uint64_t beyond = area->row[y] & ~window->row[y];
        uint64_t above = arc_row(area, y - 1) & ~arc_row(window, y - 1);
        uint64_t below = arc_row(area, y + 1) & ~arc_row(window, y + 1);
        survey->exits.row[y] = arc_row_spill(screen, y, above, beyond, below);
    }
    survey->grouping.exits = &survey->exits;
}

void arc_survey_window(arc_pixel_survey *survey, const arc_layout *layout, const arc_sheet *sheet,
                       const arc_window *window) {
    arc_shape open = {.box = ARC_WHOLE_SCREEN};
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        open.mask.row[y] = ~window->cover.row[y];
    }
    begin_survey(survey, &open, layout->background, layout->lattice, sheet, layout->grain);
    arc_shape_select(&survey->window, &window->pixels, &open.mask);
    survey->grouping.given = layout->backdrop;
    find_exits(survey, &layout->screen);
    sort_out(survey, &layout->screen);
    if (sheet && sheet->template_count) {
        arc_survey_pieces(survey, &layout->screen, sheet);
        arc_choose_sightings(&survey->sightings);
    }
}

/* False if a sighting has cut a region or a group in two, or has taken scenery. */
static bool mark_whole_regions(arc_grouping *grouping, const arc_shape *claimed) {
    arc_components *all = &grouping->components;
    int left = arc_shape_size(claimed);
    for (int n = 0; left && n < all->count; n++) {
        int root = arc_group_root(grouping, n);
        bool near = !grouping->groups[root].scenery && arc_boxes_overlap(all->items[n].box, claimed->box);
        int count = near ? arc_count_component(all, n, &claimed->mask) : 0;
        all->items[n].marked = count == all->items[n].size;
        left -= all->items[n].marked ? count : 0;
    }
    for (int n = 0; !left && n < all->count; n++) {
        left = all->items[n].marked != all->items[arc_group_root(grouping, n)].marked;
    }
    return !left;
}

void arc_survey_the_rest(arc_pixel_survey *survey, const arc_canvas *canvas, arc_color_set floors,
                         const arc_mask *ground) {
    survey->identified = NULL;
    survey->grouping.floors |= floors;
    if (ground) {
        arc_shape_remove(&survey->area, ground);
        arc_shape_remove(&survey->window, ground);
    }
    if (ground || !mark_whole_regions(&survey->grouping, &survey->sightings.claimed)) {
        sort_out(survey, canvas);
    } else if (floors) {
        arc_add_floors(&survey->grouping);
    }
}
