/* The regions and the budget band of any game's screen, as JSON. */
#include <inttypes.h>

#include <arcread/report.h>

#include "engine/reading.h"
#include "scene/segments.h"
#include "json/out.h"

/* The band's first line, from the left or the top, as runs of one colour. */
static void put_runs(const arc_canvas *canvas, arcread_box box, arcread_buffer *out) {
    bool level = box.width >= box.height;
    int length = level ? box.width : box.height;
    int colors[ARCREAD_SIDE];
    for (int n = 0; n < length; n++) {
        colors[n] = arc_canvas_at(canvas, box.y + (level ? 0 : n), box.x + (level ? n : 0));
    }
    for (int first = 0, end = 0; first < length; first = end) {
        while (end < length && colors[end] == colors[first]) {
            end++;
        }
        arc_json_item(out);
        arc_printf(out, "{\"color\":%d,\"length\":%d}", colors[first], end - first);
    }
}

static arcread_code find_band(const arcread_reading *reading, const arcread_sheets *sheets, arcread_box *box,
                              arcread_error *error) {
    if (reading->state.game) {
        *box = reading->state.game->reader->band;
        return ARCREAD_OK;
    }
    arcread_grid grid;
    arcread_world *world;
    (void)arcread_reading_grid(reading, &grid);
    ARC_TRY(arcread_world_read(sheets, &grid, &world, error));
    *box = world->band_count ? world->bands[0].box : (arcread_box){0};
    arcread_world_free(world);
    return ARCREAD_OK;
}

static void put_band(const arcread_reading *reading, arcread_box box, arcread_buffer *out) {
    if (!box.width) {
        arc_put(out, "null");
        return;
    }
    arc_put(out, "{\"box\":");
    arc_json_box(out, box);
    arc_put(out, ",\"runs\":[");
    put_runs(&reading->canvas, box, out);
    arc_put(out, "]}");
}

static arcread_code put_regions(const arc_canvas *canvas, arcread_buffer *out, arcread_error *error) {
    arc_components *regions = malloc(sizeof *regions);
    if (!regions) {
        return arc_out_of_memory(error);
    }
    arc_label_regions(regions, canvas);
    for (int n = 0; n < regions->count; n++) {
        const arc_component *region = &regions->items[n];
        arc_json_item(out);
        arc_printf(out, "{\"color\":%d,\"box\":", region->color);
        arc_json_box(out, region->box);
        arc_printf(out, ",\"size\":%d,\"shape\":\"%016" PRIx64 "\"}", region->size,
                   arc_region_hash(regions, n));
    }
    free(regions);
    return ARCREAD_OK;
}

arcread_code arcread_reading_segments_to_json(const arcread_reading *reading, const arcread_sheets *sheets,
                                              arcread_buffer *out, arcread_error *error) {
    const arc_canvas *canvas = &reading->canvas;
    arcread_box band = {0};
    ARC_TRY(reading->has_grid ? find_band(reading, sheets, &band, error) : ARCREAD_OK);
    arc_put(out, "{\"source\":");
    arc_json_string(out, reading->info.source);
    arc_printf(out, ",\"index\":%" PRId64, reading->info.index);
    if (reading->info.frame >= 0) {
        arc_printf(out, ",\"frame\":%d", reading->info.frame);
    }
    if (!reading->has_grid) {
        arc_put(out, ",\"band\":null,\"regions\":[]}");
        return arc_buffer_status(out, error);
    }
    arc_printf(out, ",\"hash\":\"%016" PRIx64 "\",\"band\":", arc_reading_hash(reading));
    put_band(reading, band, out);
    arc_put(out, ",\"regions\":[");
    ARC_TRY(put_regions(canvas, out, error));
    arc_put(out, "]}");
    return arc_buffer_status(out, error);
}
