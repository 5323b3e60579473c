/* A scene to JSON. */
#include "games/dc22/json.h"
#include "json/out.h"

void dc22_write_cell(arcread_buffer *out, arcread_cell cell) {
    if (dc22_on_screen(cell)) {
        arc_json_pair(out, cell.row, cell.col);
    } else {
        arc_put(out, "null");
    }
}

void dc22_write_cells(arcread_buffer *out, const dc22_cells *cells) {
    uint64_t rows[DC22_SIDE];
    for (int row = 0; row < DC22_SIDE; row++) {
        rows[row] = cells->row[row];
    }
    uint32_t used = dc22_rows_of(cells);
    arc_json_bits(out, rows, used ? DC22_SIDE - __builtin_clz(used) : 0);
}

dc22_rail dc22_as_strips(const dc22_cells *cells) {
    dc22_rail strips = {0};
    for (uint32_t rows = dc22_rows_of(cells); rows; rows &= rows - 1) {
        strips.row[__builtin_ctz(rows)] = dc22_to_pixels(cells->row[__builtin_ctz(rows)]);
    }
    return strips;
}

bool dc22_take_box(dc22_rail *rest, arcread_box *box) {
    int top = box->y / DC22_CELL;
    while (top < DC22_SIDE && !rest->row[top]) {
        top++;
    }
    if (top == DC22_SIDE) {
        return false;
    }
    uint64_t run = dc22_first_run(rest->row[top]);
    int end = top;
    for (; end < DC22_SIDE && (rest->row[end] & run) == run; end++) {
        rest->row[end] &= ~run;
    }
    int x = __builtin_ctzll(run);
    *box =
        (arcread_box){top * DC22_CELL, x, (end - top) * DC22_CELL, ARCREAD_SIDE - __builtin_clzll(run) - x};
    return true;
}

static void write_boxes(arcread_buffer *out, dc22_rail strips) {
    for (arcread_box box = {0, 0, 0, 0}; dc22_take_box(&strips, &box);) {
        arc_json_item(out);
        arc_json_box(out, box);
    }
}

/* Opens a list's next object, up to the value of its second key. */
static inline void begin_item(arcread_buffer *out, arcread_cell cell, const char *second_key) {
    arc_json_item(out);
    arc_put(out, "{\"cell\":");
    arc_json_pair(out, cell.row, cell.col);
    arc_put(out, second_key);
}

static void write_pads(arcread_buffer *out, const dc22_scene *scene, bool with_phase) {
    for (int n = 0; n < scene->pad_count; n++) {
        begin_item(out, scene->pads[n].cell, ",\"pair\":");
        arc_put_int(out, scene->pads[n].pair);
        if (with_phase) {
            arc_put(out, ",\"phase\":");
            arc_put_int(out, scene->pads[n].phase);
        }
        arc_put_char(out, '}');
    }
}

static void write_bridges(arcread_buffer *out, const dc22_scene *scene) {
    for (uint32_t rows = dc22_rows_of(&scene->bridges[0]) | dc22_rows_of(&scene->bridges[1]); rows;
         rows &= rows - 1) {
        int row = __builtin_ctz(rows);
        for (uint32_t rest = scene->bridges[0].row[row] | scene->bridges[1].row[row]; rest;
             rest &= rest - 1) {
            arcread_cell cell = {row, __builtin_ctz(rest)};
            begin_item(out, cell, ",\"color\":");
            arc_put_int(out, dc22_bridge_colors[dc22_has(&scene->bridges[1], cell)]);
            arc_put(out, ",\"solid\":");
            arc_json_bool(out, dc22_has(&scene->solid, cell));
            arc_put_char(out, '}');
        }
    }
}

static void write_hubs(arcread_buffer *out, const dc22_scene *scene) {
    for (int n = 0; n < scene->hub_count; n++) {
        dc22_cells arms = {0};
        dc22_add_arms(&scene->hubs[n], &arms);
        begin_item(out, scene->hubs[n].cell, ",\"color\":");
        arc_put_int(out, scene->hubs[n].color);
        arc_put(out, ",\"arms\":");
        dc22_write_cells(out, &arms);
        arc_put_char(out, '}');
    }
}

static void write_bands(arcread_buffer *out, const dc22_scene *scene) {
    for (int n = 0; n < scene->band_count; n++) {
        begin_item(out, scene->bands[n].cell, ",\"notch\":");
        arc_put_int(out, scene->bands[n].notch);
        arc_put_char(out, '}');
    }
}

void dc22_write_icons(arcread_buffer *out, const dc22_scene *scene) {
    for (int n = 0; n < scene->icon_count; n++) {
        dc22_cells cells = {0};
        dc22_add_icon(&scene->icons[n], &cells);
        arc_json_item(out);
        arc_put(out, "{\"cells\":");
        dc22_write_cells(out, &cells);
        arc_put(out, ",\"color\":");
        arc_put_int(out, scene->icons[n].color);
        arc_put_char(out, '}');
    }
}

static void write_cards(arcread_buffer *out, const dc22_card *cards, int count) {
    for (const dc22_card *card = cards; card < cards + count; card++) {
        arc_json_item(out);
        arc_put(out, "{\"box\":");
        arc_json_box(out, dc22_card_box(card));
        arc_put(out, ",\"color\":");
        arc_put_int(out, card->color);
        if (card->kind != DC22_SOCKET) {
            arc_put(out, ",\"kind\":\"");
            arc_put(out, dc22_card_names[card->kind]);
            arc_put_char(out, '"');
        }
        arc_put_char(out, '}');
    }
}

static void write_plates(arcread_buffer *out, const dc22_scene *scene) {
    for (int n = 0; n < scene->plate_count; n++) {
        begin_item(out, scene->plates[n].cell, ",\"color\":");
        arc_put_int(out, scene->plates[n].color);
        arc_put_char(out, '}');
    }
}

static void write_claw_and_rod(arcread_buffer *out, const dc22_scene *scene) {
    if (scene->claw.kind) {
        arc_put(out, ",\"claw\":{\"at\":");
        arc_json_pair(out, scene->claw.at.y, scene->claw.at.x);
        arc_put(out, ",\"kind\":\"");
        arc_put(out, dc22_claw_names[scene->claw.kind]);
        arc_put(out, "\",\"closed\":");
        arc_json_bool(out, scene->claw.closed);
        arc_put_char(out, '}');
    } else {
        arc_put(out, ",\"claw\":null");
    }
    if (scene->has_rod) {
        arc_put(out, ",\"rod\":{\"at\":");
        arc_json_pair(out, scene->rod.y, scene->rod.x);
        arc_put_char(out, '}');
    } else {
        arc_put(out, ",\"rod\":null");
    }
}

static void write_drawing_keys(arcread_buffer *out, const dc22_scene *scene) {
    arc_put(out, ",\"margin\":");
    arc_put_int(out, scene->margin * DC22_CELL);
    arc_put(out, ",\"divider\":");
    arc_put_int(out, scene->divider * DC22_CELL);
    arc_put(out, ",\"floor\":[");
    write_boxes(out, dc22_as_strips(&scene->floor));
    arc_put(out, "],\"rail\":[");
    write_boxes(out, scene->rail);
    arc_put(out, "],\"bars_at_end\":");
    dc22_write_cells(out, &scene->bars_at_end);
    arc_put(out, ",\"sockets\":[");
    write_cards(out, scene->sockets, scene->socket_count);
    arc_put(out, "],\"outlined\":");
    arc_json_bool(out, scene->outlined);
    arc_put(out, ",\"fallen\":");
    dc22_write_cell(out, scene->fallen);
}

void dc22_write_json(const dc22_scene *scene, bool drawable, arcread_buffer *out) {
    arc_put(out, "{\"game\":\"dc22\",\"me\":");
    dc22_write_cell(out, scene->me);
    arc_put(out, ",\"goal\":");
    dc22_write_cell(out, scene->goal);
    arc_put(out, ",\"open\":");
    dc22_write_cells(out, &scene->open);
    arc_put(out, ",\"pads\":[");
    write_pads(out, scene, drawable);
    arc_put(out, "],\"bridges\":[");
    write_bridges(out, scene);
    arc_put(out, "],\"hubs\":[");
    write_hubs(out, scene);
    arc_put(out, "],\"bars\":");
    dc22_write_cells(out, &scene->bars);
    arc_put(out, ",\"bands\":[");
    write_bands(out, scene);
    arc_put(out, "],\"icons\":[");
    dc22_write_icons(out, scene);
    arc_put(out, "],\"cards\":[");
    write_cards(out, scene->cards, scene->card_count);
    arc_put(out, "],\"plates\":[");
    write_plates(out, scene);
    arc_put_char(out, ']');
    write_claw_and_rod(out, scene);
    arc_put(out, ",\"hud\":");
    arc_put_int(out, scene->hud);
    if (drawable) {
        write_drawing_keys(out, scene);
    }
    arc_put_char(out, '}');
}
