/* A screen is of a game if it has that game's background and band, and its pieces make up a good share of what
 * is not scenery. Plain blocks are found in any game, so they are no evidence. */
#include "scene/sheet/identify.h"

#include "scene/sightings.h"

/* Evidence is counted in the corners that the pieces found have beyond a plain block's four. */
enum {
    PLAIN_BOX_CORNERS = 4,
    DISTINCT_BAND_EVIDENCE = 8,
    LEAST_EVIDENCE = 12,
    LEAST_PERCENT_EXPLAINED = 20
};

/* Leaves the bands out of `open`, and returns their evidence, or -1 if the sheet has bands and none shows. */
static int weigh_bands(const arc_sheet_head *head, const arc_canvas *canvas, arc_shape *open) {
    int evidence = head->bands.count ? -1 : 0;
    arc_shape bands;
    arc_shape_clear(&bands);
    for (const arc_budget_band *band = head->bands.items; band < head->bands.items + head->bands.count; band++) {
        if (arc_band_shows(band, canvas)) {
            arc_shape_add_box(&bands, band->box);
            evidence = arc_most(evidence, arc_band_stands_out(band, canvas) ? DISTINCT_BAND_EVIDENCE : 0);
        }
    }
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        open->mask.row[y] = ~bands.mask.row[y];
    }
    return evidence;
}

/* Each look counts once. */
static int weigh_pieces(const arc_sightings *sightings) {
    int evidence = 0;
    uint64_t counted = 0; /* the sightings of one look come one after another */
    for (int n = 0; n < sightings->count; n++) {
        const arc_sighting_of *sighting = &sightings->items[n];
        const arc_look *look = &sighting->template->look;
        if (look->kind != counted && !sighting->hidden && (!sighting->spill || !arc_is_one_color(look->colors))) {
            evidence += sighting->template->pattern.anchor_count - PLAIN_BOX_CORNERS;
            counted = look->kind;
        }
    }
    return evidence;
}

static int percent_explained(const arc_sheet *sheet, arc_sightings *sightings) {
    arc_shape rest = *sightings->foreground;
    int sizes[ARCREAD_COLORS];
    arc_choose_sightings(sightings);
    arc_shape_remove(&rest, &sightings->claimed.mask);
    arc_shape_count_colors(&rest, sightings->canvas, sizes);
    int unexplained = 0;
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        unexplained += arc_has_color(sheet->loose | sheet->grounds, color) ? 0 : sizes[color];
    }
    return 100 - 100 * unexplained / arc_most(1, arc_shape_size(sightings->foreground));
}

static int find_evidence(const arc_sheet *sheet, const arc_canvas *canvas, const arc_shape *open, int band_evidence,
                         arc_grouping *grouping, arc_corner_index *corners) {
    static const arc_mask nothing;
    arc_shape foreground;
    arc_sightings sightings;
    grouping->floors = sheet->floors;
    arc_label_components(&grouping->components, canvas, open, &nothing);
    arc_find_scenery(grouping);
    arc_find_foreground(grouping, &foreground);
    arc_begin_sightings(&sightings, canvas, open, &foreground, corners);
    sightings.grounds = sheet->grounds;
    for (int n = 0; n < sheet->template_count; n++) {
        arc_look_for(&sightings, &sheet->templates[n]);
    }
    int evidence = band_evidence + weigh_pieces(&sightings);
    int percent = evidence >= LEAST_EVIDENCE ? percent_explained(sheet, &sightings) : 0;
    return percent >= LEAST_PERCENT_EXPLAINED ? evidence * percent : 0;
}

arcread_code arc_identify_game(const arcread_sheets *sheets, const arc_canvas *canvas, arc_grouping *grouping,
                               arc_corner_index *corners, arc_identified *game, arcread_error *error) {
    *game = (arc_identified){0};
    if (!sheets->count) {
        return ARCREAD_OK;
    }
    arc_shape open;
    arc_shape_clear(&open);
    arc_shape_add_box(&open, ARC_WHOLE_SCREEN);
    grouping->background = arc_shape_main_color(&open, canvas);
    for (size_t n = 0; n < sheets->count; n++) {
        const arc_sheet_head *head = &sheets->items[n].head;
        const arc_sheet *sheet = NULL;
        int band_evidence = arc_has_color(head->backgrounds, grouping->background) ? weigh_bands(head, canvas, &open) : -1;
 if (band_evidence < 0) {
            continue;
        }
        ARC_TRY(arc_open_sheet(sheets, n, &sheet, error));
        int evidence = find_evidence(sheet, canvas, &open, band_evidence, grouping, corners);
        if (evidence > game->evidence) {
            *game = (arc_identified){sheet, evidence};
        }
    }
    return ARCREAD_OK;
}
