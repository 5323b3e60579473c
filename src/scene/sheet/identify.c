/* A screen is of a game if it has that game's background and band, and its pieces make up much of what is not
 * scenery. Plain blocks are found in any game, so they count for little. */
#include "scene/sheet/identify.h"

#include "scene/sightings.h"

enum {
    LEAST_PERCENT_EXPLAINED = 30,
    LEAST_EVIDENCE = 12,
    PLAIN_BOX_EVIDENCE = 1,
    PLAIN_BOX_CORNERS = 4
};

static bool shows_a_band(const arc_sheet_head *head, const arc_canvas *canvas, arc_shape *open) {
    arc_shape bands;
    arc_shape_clear(&bands);
    for (int n = 0; n < head->bands.count; n++) {
        if (arc_band_shows(&head->bands.items[n], canvas)) {
            arc_shape_add_box(&bands, head->bands.items[n].box);
        }
    }
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        open->mask.row[y] = ~bands.mask.row[y];
    }
    open->box = ARC_WHOLE_SCREEN;
    return !arc_shape_is_empty(&bands) || !head->bands.count;
}

/* Each look counts once, by its number of corners. */
static int weigh(const arc_sightings *sightings) {
    int evidence = 0;
    for (int n = 0; n < sightings->count; n++) {
        const arc_sighting_of *sighting = &sightings->items[n];
        bool repeated = sighting->hidden;
        for (int k = 0; k < n && !repeated; k++) {
            repeated = sightings->items[k].template->look.kind == sighting->template->look.kind;
        }
        evidence +=
            repeated ? 0 : PLAIN_BOX_EVIDENCE + sighting->template->pattern.anchor_count - PLAIN_BOX_CORNERS;
    }
    return evidence;
}

static int find_evidence(const arc_sheet *sheet, const arc_canvas *canvas, const arc_shape *open,
                         arc_grouping *grouping, arc_corner_index *corners) {
    static const arc_mask nothing;
    arc_shape foreground;
    arc_sightings sightings;
    grouping->floors = sheet->floors;
    arc_label_components(&grouping->components, canvas, open, &nothing);
    arc_find_scenery(grouping);
    arc_find_foreground(grouping, &foreground);
    arc_begin_sightings(&sightings, canvas, open, &foreground, corners);
    for (int n = 0; n < sheet->template_count; n++) {
        arc_look_for(&sightings, &sheet->templates[n]);
    }
    arc_choose_sightings(&sightings);
    int explained = arc_shape_count_in(&sightings.claimed, &foreground.mask);
    int percent = 100 * explained / arc_most(1, arc_shape_size(&foreground));
    int evidence = weigh(&sightings);
    return percent >= LEAST_PERCENT_EXPLAINED && evidence * percent >= LEAST_EVIDENCE * 50
               ? evidence * percent
               : 0;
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
        if (!arc_has_color(head->backgrounds, grouping->background) || !shows_a_band(head, canvas, &open)) {
            continue;
        }
        ARC_TRY(arc_open_sheet(sheets, n, &sheet, error));
        int evidence = find_evidence(sheet, canvas, &open, grouping, corners);
        if (evidence > game->evidence) {
            *game = (arc_identified){sheet, evidence};
        }
    }
    return ARCREAD_OK;
}
