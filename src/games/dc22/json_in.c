/* JSON to a scene. Every value is checked. */
#include "games/dc22/json.h"
#include "games/dc22/sprites.h"
#include "json/in.h"

enum {
    MOST_CELLS = DC22_SIDE * DC22_SIDE,
    LAST_COLOR = ARCREAD_COLORS - 1
};

typedef arcread_code (*item_parser)(const json_t *item, dc22_scene *scene, arcread_error *error);

static arcread_code refuse(const char *key, const char *wanted, arcread_error *error) {
    return arc_fail(error, ARCREAD_ERROR_FORMAT, "\"%s\" must be %s", key, wanted);
}

static arcread_code get_int(const json_t *object, const char *key, int low, int high, int *out,
                            arcread_error *error) {
    return arc_json_get_int(json_object_get(object, key), key, low, high, out, error);
}

static arcread_code to_cell(const json_t *value, const char *key, arcread_cell *cell, arcread_error *error) {
    int pair[2];
    ARC_TRY(arc_json_get_ints(value, key, 0, DC22_SIDE - 1, pair, 2, error));
    *cell = (arcread_cell){pair[0], pair[1]};
    return ARCREAD_OK;
}

static arcread_code get_cell(const json_t *object, arcread_cell *cell, arcread_error *error) {
    return to_cell(json_object_get(object, "cell"), "cell", cell, error);
}

static arcread_code get_cell_or_null(const json_t *object, const char *key, arcread_cell *cell,
                                     arcread_error *error) {
    const json_t *value = json_object_get(object, key);
    return arc_json_is_absent(value) ? ARCREAD_OK : to_cell(value, key, cell, error);
}

static arcread_code get_cells(const json_t *object, const char *key, dc22_cells *cells,
                              arcread_error *error) {
    const json_t *list = json_object_get(object, key);
    ARC_TRY(arc_json_need_list(list, key, MOST_CELLS, error));
    for (size_t n = 0; n < json_array_size(list); n++) {
        arcread_cell cell;
        ARC_TRY(to_cell(json_array_get(list, n), key, &cell, error));
        dc22_put(cells, cell, true);
    }
    return ARCREAD_OK;
}

static arcread_code get_point(const json_t *object, dc22_point *at, arcread_error *error) {
    int pair[2];
    ARC_TRY(arc_json_get_ints(json_object_get(object, "at"), "at", 0, ARC_LAST_ROW, pair, 2, error));
    *at = (dc22_point){pair[0], pair[1]};
    return (at->y | at->x) % DC22_CELL ? refuse("at", "the corner of a cell", error) : ARCREAD_OK;
}

static arcread_code to_box(const json_t *value, const char *key, arcread_box *box, arcread_error *error) {
    int numbers[4];
    ARC_TRY(arc_json_get_ints(value, key, 0, ARCREAD_SIDE, numbers, 4, error));
    *box = (arcread_box){numbers[0], numbers[1], numbers[2], numbers[3]};
    bool inside = box->y + box->height <= ARCREAD_SIDE && box->x + box->width <= ARCREAD_SIDE;
    return inside && box->height && box->width ? ARCREAD_OK : refuse(key, "a box on the screen", error);
}

static arcread_code parse_pad(const json_t *item, dc22_scene *scene, arcread_error *error) {
    arcread_cell cell;
    int pair = 0;
    int phase = 0;
    ARC_TRY(get_cell(item, &cell, error));
    ARC_TRY(get_int(item, "pair", 0, DC22_PAIRS - 1, &pair, error));
    if (json_object_get(item, "phase")) {
        ARC_TRY(get_int(item, "phase", 0, 1, &phase, error));
    }
    dc22_pad pad = {cell, pair, phase};
    DC22_INSERT(scene->pads, scene->pad_count, &pad);
    return ARCREAD_OK;
}

static arcread_code parse_bridge(const json_t *item, dc22_scene *scene, arcread_error *error) {
    arcread_cell cell;
    int color = 0;
    bool solid = false;
    ARC_TRY(get_cell(item, &cell, error));
    ARC_TRY(get_int(item, "color", 0, LAST_COLOR, &color, error));
    ARC_TRY(arc_json_get_bool(json_object_get(item, "solid"), "solid", &solid, error));
    if (color != dc22_bridge_colors[0] && color != dc22_bridge_colors[1]) {
        return refuse("color", "9 or 15", error);
    }
    for (int n = 0; n < DC22_BRIDGE_COLORS; n++) {
        dc22_put(&scene->bridges[n], cell, color == dc22_bridge_colors[n]);
    }
    dc22_put(&scene->solid, cell, solid);
    return ARCREAD_OK;
}

/* The lengths of the arms that have these cells. Another parser may leave out the one beneath the player. */
static bool measure_arms(dc22_cells cells, arcread_cell me, dc22_hub *hub) {
    DC22_EACH_CELL(cell, &cells) {
        const int reach[DC22_ARMS] = {hub->cell.row - cell.row, cell.row - hub->cell.row - 1,
                                      hub->cell.col - cell.col, cell.col - hub->cell.col - 1};
        for (int arm = 0; arm < DC22_ARMS; arm++) {
            if (reach[arm] > hub->arms[arm] && reach[arm] <= DC22_LONGEST_ARM) {
                hub->arms[arm] = reach[arm];
            }
        }
    }
    dc22_cells measured = {0};
    dc22_add_arms(hub, &measured);
    dc22_put(&cells, me, dc22_has(&measured, me));
    return memcmp(&measured, &cells, sizeof cells) == 0;
}

static arcread_code parse_hub(const json_t *item, dc22_scene *scene, arcread_error *error) {
    dc22_hub hub = {DC22_NOWHERE, 0, {0}};
    dc22_cells arms = {0};
    ARC_TRY(get_cell(item, &hub.cell, error));
    ARC_TRY(get_int(item, "color", 0, LAST_COLOR, &hub.color, error));
    ARC_TRY(get_cells(item, "arms", &arms, error));
    if (!dc22_hub_look_of(hub.color)) {
        return refuse("color", "6, 8 or 13", error);
    }
    if (!measure_arms(arms, scene->me, &hub)) {
        return refuse("arms", "strips of up to 4 cells, as thick as the block and straight out from it",
                      error);
    }
    DC22_INSERT(scene->hubs, scene->hub_count, &hub);
    return ARCREAD_OK;
}

static arcread_code parse_band(const json_t *item, dc22_scene *scene, arcread_error *error) {
    dc22_band band;
    ARC_TRY(get_cell(item, &band.cell, error));
    ARC_TRY(get_int(item, "notch", 0, DC22_CLOSED_NOTCH, &band.notch, error));
    DC22_INSERT(scene->bands, scene->band_count, &band);
    return ARCREAD_OK;
}

static arcread_code parse_icon(const json_t *item, dc22_scene *scene, arcread_error *error) {
    dc22_icon icon;
    dc22_cells cells = {0};
    ARC_TRY(get_cells(item, "cells", &cells, error));
    ARC_TRY(get_int(item, "color", DC22_MANY_COLORS, LAST_COLOR, &icon.color, error));
    arcread_cell first = DC22_NOWHERE;
    dc22_cells own = {0};
    bool any = dc22_next(&cells, &first);
    icon.at = dc22_corner(first);
    icon.at.y += dc22_has(&cells, arc_toward(first, ARCREAD_FACING_DOWN));
    dc22_add_icon(&icon, &own);
    if (!any || memcmp(&own, &cells, sizeof cells) != 0) {
        return refuse("cells", "two cells side by side, or a square of four", error);
    }
    DC22_INSERT(scene->icons, scene->icon_count, &icon);
    return ARCREAD_OK;
}

/* `card->kind` is set already. */
static arcread_code parse_card_look(const json_t *item, dc22_card *card, arcread_error *error) {
    arcread_box box;
    bool many = card->kind == DC22_CYCLE;
    ARC_TRY(to_box(json_object_get(item, "box"), "box", &box, error));
    ARC_TRY(get_int(item, "color", many ? DC22_MANY_COLORS : 0, many ? DC22_MANY_COLORS : LAST_COLOR,
                    &card->color, error));
    card->at = (dc22_point){box.y, box.x};
    arcread_box own = dc22_card_box(card);
    if (box.height != own.height || box.width != own.width) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "\"box\" must be %d high and %d wide", own.height,
                        own.width);
    }
    return ARCREAD_OK;
}

static arcread_code parse_card(const json_t *item, dc22_scene *scene, arcread_error *error) {
    int kind = 0;
    ARC_TRY(arc_json_get_name(json_object_get(item, "kind"), "kind", dc22_card_names, DC22_CARD_KINDS, &kind,
                              error));
    dc22_card card = {.kind = (dc22_card_kind)kind};
    ARC_TRY(parse_card_look(item, &card, error));
    DC22_INSERT(scene->cards, scene->card_count, &card);
    return ARCREAD_OK;
}

static arcread_code parse_socket(const json_t *item, dc22_scene *scene, arcread_error *error) {
    dc22_card socket = {.kind = DC22_SOCKET};
    ARC_TRY(parse_card_look(item, &socket, error));
    DC22_INSERT(scene->sockets, scene->socket_count, &socket);
    return ARCREAD_OK;
}

static arcread_code parse_plate(const json_t *item, dc22_scene *scene, arcread_error *error) {
    dc22_plate plate;
    ARC_TRY(get_cell(item, &plate.cell, error));
    ARC_TRY(get_int(item, "color", 0, LAST_COLOR, &plate.color, error));
    DC22_INSERT(scene->plates, scene->plate_count, &plate);
    return ARCREAD_OK;
}

static arcread_code parse_floor(const json_t *item, dc22_scene *scene, arcread_error *error) {
    arcread_box box;
    ARC_TRY(to_box(item, "floor", &box, error));
    if ((box.y | box.x | box.height | box.width) % DC22_CELL) {
        return refuse("floor", "made of whole cells", error);
    }
    for (int y = box.y; y < box.y + box.height; y += DC22_CELL) {
        scene->floor.row[y / DC22_CELL] |= dc22_to_cells(arc_span(box.x, box.width));
    }
    return ARCREAD_OK;
}

static arcread_code parse_rail(const json_t *item, dc22_scene *scene, arcread_error *error) {
    arcread_box box;
    ARC_TRY(to_box(item, "rail", &box, error));
    if ((box.y | box.height) % DC22_CELL) {
        return refuse("rail", "on whole rows of cells", error);
    }
    for (int y = box.y; y < box.y + box.height; y += DC22_CELL) {
        scene->rail.row[y / DC22_CELL] |= arc_span(box.x, box.width);
    }
    return ARCREAD_OK;
}

typedef struct list_key {
    const char *key;
    size_t most;
    item_parser parse;
} list_key;

static const list_key object_lists[] = {
    {"pads", DC22_MAX_PADS, parse_pad},      {"bridges", MOST_CELLS, parse_bridge},
    {"hubs", DC22_MAX_HUBS, parse_hub},      {"bands", DC22_MAX_BANDS, parse_band},
    {"icons", DC22_MAX_ICONS, parse_icon},   {"cards", DC22_MAX_CARDS, parse_card},
    {"plates", DC22_MAX_PLATES, parse_plate}};
static const list_key drawing_lists[] = {{"floor", MOST_CELLS, parse_floor},
                                         {"rail", MOST_CELLS, parse_rail},
                                         {"sockets", DC22_MAX_SOCKETS, parse_socket}};

static arcread_code parse_lists(const json_t *json, const list_key *lists, size_t count, dc22_scene *scene,
                                arcread_error *error) {
    for (const list_key *entry = lists; entry < lists + count; entry++) {
        const json_t *list = json_object_get(json, entry->key);
        ARC_TRY(arc_json_need_list(list, entry->key, entry->most, error));
        for (size_t n = 0; n < json_array_size(list); n++) {
            arcread_code code = entry->parse(json_array_get(list, n), scene, error);
            if (code != ARCREAD_OK) {
                arc_locate_error(error, "%s[%zu]", entry->key, n);
                return code;
            }
        }
    }
    return ARCREAD_OK;
}

static arcread_code parse_claw_and_rod(const json_t *json, dc22_scene *scene, arcread_error *error) {
    const json_t *claw = json_object_get(json, "claw");
    const json_t *rod = json_object_get(json, "rod");
    if (!arc_json_is_absent(claw)) {
        int kind = 0;
        ARC_TRY(get_point(claw, &scene->claw.at, error));
        ARC_TRY(arc_json_get_name(json_object_get(claw, "kind"), "kind", dc22_claw_names + DC22_CLAW, 2,
                                  &kind, error));
        ARC_TRY(arc_json_get_bool(json_object_get(claw, "closed"), "closed", &scene->claw.closed, error));
        scene->claw.kind = (dc22_claw_kind)(DC22_CLAW + kind);
    }
    scene->has_rod = !arc_json_is_absent(rod);
    return scene->has_rod ? get_point(rod, &scene->rod, error) : ARCREAD_OK;
}

/* A number of pixels that makes whole cells, as cells. */
static arcread_code get_length(const json_t *json, const char *key, int most, int *cells,
                               arcread_error *error) {
    int pixels = 0;
    ARC_TRY(get_int(json, key, 0, most, &pixels, error));
    *cells = pixels / DC22_CELL;
    return pixels % DC22_CELL ? refuse(key, "even", error) : ARCREAD_OK;
}

static arcread_code parse_drawing_keys(const json_t *json, dc22_scene *scene, arcread_error *error) {
    const json_t *stale = json_object_get(json, "open"); /* worked out again, but held to the limit */
    ARC_TRY(json_is_array(stale) ? arc_json_need_list(stale, "open", MOST_CELLS, error) : ARCREAD_OK);
    ARC_TRY(get_length(json, "margin", ARCREAD_SIDE / 2 - DC22_CELL, &scene->margin, error));
    ARC_TRY(get_length(json, "divider", ARCREAD_SIDE - DC22_CELL, &scene->divider, error));
    ARC_TRY(parse_lists(json, drawing_lists, ARC_COUNT(drawing_lists), scene, error));
    ARC_TRY(get_cells(json, "bars_at_end", &scene->bars_at_end, error));
    ARC_TRY(arc_json_get_bool(json_object_get(json, "outlined"), "outlined", &scene->outlined, error));
    ARC_TRY(get_cell_or_null(json, "fallen", &scene->fallen, error));
    for (int row = 0; row < DC22_SIDE; row++) {
        scene->bars_at_end.row[row] &= scene->bars.row[row];
    }
    dc22_lay_floor(scene);
    dc22_find_open(scene);
    return ARCREAD_OK;
}

/* Without the keys for drawing, whatever is open and nothing else is floor. */
static arcread_code parse_given_open(const json_t *json, dc22_scene *scene, arcread_error *error) {
    ARC_TRY(get_cells(json, "open", &scene->open, error));
    dc22_cells ground;
    dc22_find_ground(scene, &ground);
    for (int row = 0; row < DC22_SIDE; row++) {
        scene->floor.row[row] = scene->open.row[row] & ~ground.row[row];
    }
    if (!dc22_has(&ground, scene->me)) {
        dc22_put(&scene->floor, scene->me, true);
    }
    dc22_lay_floor(scene);
    scene->divider = DC22_SIDE;
    for (int n = 0; n < scene->pad_count; n++) {
        scene->pads[n].phase = 0; /* it is one of those keys */
    }
    return ARCREAD_OK;
}

arcread_code dc22_parse_json(const json_t *json, dc22_scene *scene, bool *drawable, arcread_error *error) {
    dc22_clear(scene);
    *drawable = json_object_get(json, "floor") && json_object_get(json, "divider");
    ARC_TRY(get_cell_or_null(json, "me", &scene->me, error));
    ARC_TRY(get_cell_or_null(json, "goal", &scene->goal, error));
    ARC_TRY(get_int(json, "hud", 0, DC22_FULL_HUD, &scene->hud, error));
    ARC_TRY(get_cells(json, "bars", &scene->bars, error));
    ARC_TRY(parse_lists(json, object_lists, ARC_COUNT(object_lists), scene, error));
    ARC_TRY(parse_claw_and_rod(json, scene, error));
    return *drawable ? parse_drawing_keys(json, scene, error) : parse_given_open(json, scene, error);
}
