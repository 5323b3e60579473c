#include "scene/publish.h"

arcread_cell arc_middle_pixel(const arc_shape *pixels) {
    int middle = pixels->box.y + (pixels->box.height - 1) / 2;
    int x = pixels->box.x + (pixels->box.width - 1) / 2;
    for (int n = 0; n <= pixels->box.height; n++) {
        int y = middle + (n % 2 ? (n + 1) / 2 : -n / 2);
        uint64_t row = arc_row(&pixels->mask, y);
        if (row) {
            int right = row >> x ? x + arc_first_bit(row >> x) : 2 * ARCREAD_SIDE;
            int left = row & arc_span(0, x) ? arc_last_bit(row & arc_span(0, x)) : -2 * ARCREAD_SIDE;
            return (arcread_cell){y, right - x <= x - left ? right : left};
        }
    }
    return (arcread_cell){-1, -1};
}

/* Returns where the digits of these pixels are in the text. */
static size_t write_picture(arc_published *out, const arc_shape *pixels, const arc_canvas *colors) {
    arc_pattern_row rows[ARCREAD_SIDE];
    arc_pattern pattern = {.rows = rows};
    arc_pattern_cut_out(&pattern, pixels, colors);
    size_t at = out->text.size;
    char *digits = arc_buffer_room(&out->text, (size_t)arc_box_area(pixels->box) + ARC_DIGIT_SLACK);
    if (digits) {
        arc_pattern_write(&pattern, digits);
        out->text.size += (size_t)arc_box_area(pixels->box);
    }
    return at;
}

/* Its digits are pointed to once the text has stopped growing. */
static void add_object(arc_published *out, arcread_scene_object object, size_t digits) {
    out->digits[out->scene.object_count] = digits;
    out->objects[out->scene.object_count++] = object;
}

/* Ground that buries something is drawn after the pieces, so it has only the pixels that show. */
static void add_scenery(arc_published *out, arc_view *view, const arc_sheet *sheet, int color, bool on_top,
                        arc_ids *ids) {
    arc_scenery *scenery = &out->scenery[color];
    arc_ground_picture *picture = &out->written.grounds[color];
    arc_mask pixels;
    arc_shape shown;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        pixels.row[y] = arc_row_of_color(&view->ground, y, color) & ~view->banded.row[y];
        shown.mask.row[y] = pixels.row[y] & view->bare.row[y];
    }
    const arc_mask *drawn = on_top ? &shown.mask : &pixels;
    if (!arc_has_color(out->written.colors, color) ||
        memcmp(drawn, &picture->pixels.mask, sizeof *drawn) != 0) {
        out->written.colors |= 1U << color;
        picture->pixels = (arc_shape){arc_box_around(drawn), *drawn};
        picture->size = arc_shape_size(&picture->pixels);
        picture->digits = write_picture(out, &picture->pixels, &view->ground);
    }
    scenery->size = picture->size;
    if (!scenery->size) {
        return;
    }
    view->scenery |= 1U << color;
    if (!scenery->id) {
        const char *given = sheet ? sheet->head.scenery[color] : "";
        scenery->id = arc_new_id(ids);
        arc_name_scenery(color, scenery->name);
        scenery->named = given[0] && strcmp(given, scenery->name) != 0;
        memmove(scenery->name, scenery->named ? given : scenery->name, sizeof scenery->name);
    }
    arc_shape_fit(&shown, picture->pixels.box);
    add_object(out,
               (arcread_scene_object){scenery->id, scenery->name, scenery->named, ARCREAD_ROLE_SCENERY,
                                      picture->pixels.box, .point = arc_middle_pixel(&shown)},
               picture->digits);
}

/* Most pictures have been written for an earlier step. One that is cut off by the screen's edge is not kept.
 */
static arc_picture picture_of(arc_published *out, const arc_thing *thing) {
    arcread_box box = arc_thing_box(thing);
    arc_picture *kept = &out->written.pictures[thing->look.exact >> (64 - ARC_PICTURE_BITS)];
    if (kept->look == thing->look.exact && kept->box.height == box.height && kept->box.width == box.width &&
        arc_box_holds(ARC_WHOLE_SCREEN, box)) {
        return (arc_picture){kept->look, box, kept->digits};
    }
    arc_sprite sprite;
    arc_pattern_place(&thing->pattern, thing->place.y, thing->place.x, &sprite);
    arc_picture picture = {thing->look.exact, sprite.shape.box,
                           write_picture(out, &sprite.shape, &sprite.colors)};
    *kept = arc_boxes_equal(picture.box, box) ? picture : *kept;
    return picture;
}

static void add_thing(arc_published *out, arc_thing *thing, const arc_sheet *sheet) {
    const arc_sheet_entry *entry = thing->entry == ARC_UNNAMED ? NULL : &sheet->entries[thing->entry];
    arc_picture picture = picture_of(out, thing);
    thing->point = arc_middle_pixel(&thing->shown);
    add_object(out,
               (arcread_scene_object){thing->self.id, thing->name, entry && !entry->from_looks,
                                      entry && entry->scenery ? ARCREAD_ROLE_SCENERY : ARCREAD_ROLE_PIECE,
                                      picture.box, .point = thing->point},
               picture.digits);
}

/* Two bands may cross, and the later then lies on top. */
static void add_band(arc_published *out, const arc_view *view, const arc_bands *bands,
                     const arc_budget_band *band) {
    arc_shape pixels = {0};
    arc_shape_add_box(&pixels, band->box);
    arc_shape shown = pixels;
    for (const arc_budget_band *later = band + 1; later < bands->items + bands->count; later++) {
        ARC_EACH_ROW(y, later->active ? later->box : (arcread_box){0}) {
            shown.mask.row[y] &= ~arc_span(later->box.x, later->box.width);
        }
    }
    out->bands[out->scene.band_count++] = arc_band_measure(band, &view->screen);
    add_object(out,
               (arcread_scene_object){band->id, "band", false, ARCREAD_ROLE_BAND, band->box,
                                      .point = arc_middle_pixel(&shown)},
               write_picture(out, &pixels, &view->screen));
}

static arc_color_set colors_of_ground(arc_written *written, const arc_canvas *ground) {
    if (!written->ground_colors || memcmp(&written->ground, ground, sizeof *ground) != 0) {
        arc_shape screen = {0};
        arc_shape_add_box(&screen, ARC_WHOLE_SCREEN);
        written->ground = *ground;
        written->ground_colors = arc_shape_colors(&screen, ground);
    }
    return written->ground_colors;
}

bool arc_publish_objects(arc_published *out, arc_view *view, const arc_sheet *sheet, arc_bands *bands,
                         arc_ids *ids) {
    arc_shape area = {arc_box_around(&view->buried), view->buried};
    arc_color_set on_top = arc_shape_colors(&area, &view->screen);
    if (!out->text.size || out->text.size > ARC_KEPT_DIGITS) {
        out->text.size = 0;
        memset(&out->written, 0, offsetof(arc_written, grounds));
    }
    arc_color_set beneath =
        colors_of_ground(&out->written, &view->ground) & ~on_top & ~(1U << view->background);
    view->scenery = 0;
    for (; beneath; beneath &= beneath - 1) {
        add_scenery(out, view, sheet, arc_first_bit(beneath), false, ids);
    }
    for (int n = view->count - 1; n >= 0; n--) {
        add_thing(out, view->things[n], sheet);
    }
    for (; on_top; on_top &= on_top - 1) {
        add_scenery(out, view, sheet, arc_first_bit(on_top), true, ids);
    }
    for (arc_budget_band *band = bands->items; band < bands->items + bands->count; band++) {
        if (band->active) {
            band->id = band->id ? band->id : arc_new_id(ids);
            add_band(out, view, bands, band);
        }
    }
    for (size_t n = 0; n < out->scene.object_count && !out->text.failed; n++) {
        out->objects[n].pixels = out->text.data + out->digits[n];
        out->list[n] = &out->objects[n];
    }
    out->scene.background = view->background;
    out->scene.objects = out->list;
    out->scene.bands = out->bands;
    return !out->text.failed;
}

/* A world has nothing over its pieces but bands, so a piece loses what is buried. */
static bool lay_out(arc_layout *layout, const arc_view *view, const arc_thing *thing,
                    const arc_sheet *sheet) {
    arc_pattern_row rows[ARCREAD_SIDE];
    arc_pattern pattern = thing->pattern;
    arc_place place = thing->place;
    arc_sprite sprite;
    arc_pattern_place(&pattern, place.y, place.x, &sprite);
    if (arc_shape_meets(&sprite.shape, &view->buried)) {
        arc_shape_remove(&sprite.shape, &view->buried);
        pattern.rows = rows;
        arc_pattern_cut_out(&pattern, &sprite.shape, &sprite.colors);
        place = (arc_place){sprite.shape.box.y, sprite.shape.box.x};
    }
    arc_laid_piece *piece = pattern.height ? arc_layout_add(layout, &pattern, place, sheet) : NULL;
    if (!piece) {
        ARC_EACH_ROW(y, thing->shown.box) {
            arc_copy_row(&layout->ground, &view->screen, y, thing->shown.mask.row[y]);
        }
        return false;
    }
    return true;
}

/* A thing keeps its name when its picture changes. */
static void name_after(arc_laid_piece *piece, const arc_thing *thing) {
    if (piece->naming.entry != thing->entry) {
        piece->naming = (arc_naming){thing->entry, ARC_UNNAMED, {.shape = -1, .scale = 1}};
    }
    memcpy(piece->kind, thing->name, sizeof piece->kind);
}

bool arc_publish_world(arc_published *out, const arc_view *view, const arc_sheet *sheet, arc_layout *layout) {
    const arc_thing *laid[ARC_MAX_THINGS];
    arcread_world_free(out->world);
    layout->screen = view->screen;
    layout->ground = view->ground;
    layout->piece_count = layout->row_count = 0;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        layout->covered.row[y] = ~view->seen.row[y];
    }
    layout->band_mask = view->banded;
    layout->band_count = (int)out->scene.band_count;
    memcpy(layout->bands, out->bands, sizeof layout->bands);
    for (int n = view->count - 1; n >= 0; n--) {
        if (lay_out(layout, view, view->things[n], sheet)) {
            laid[layout->piece_count - 1] = view->things[n];
        }
    }
    for (int n = 0; n < layout->piece_count; n++) {
        name_after(&layout->pieces[n], laid[n]);
    }
    out->scene.world = out->world = arc_layout_to_world(layout, sheet);
    out->scene.world_ids = out->world_ids;
    int first = out->world ? (int)out->world->piece_count - layout->piece_count : 0;
    for (int n = 0; out->world && n < (int)out->world->piece_count; n++) {
        out->world_ids[n] = n < first ? ARC_NO_ID : laid[n - first]->self.id;
    }
    return out->world != NULL;
}
