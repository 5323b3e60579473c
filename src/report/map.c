#include "report/map.h"

#include "engine/words.h"

enum {
    MARGIN = 3,
    LEGEND_WIDTH = 64,
    TEN = 10
};

static arcread_box used_box(const arc_map *map, arcread_cell pitch) {
    arcread_cell first = {ARCREAD_SIDE, ARCREAD_SIDE};
    arcread_cell end = {0, 0};
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        for (int x = 0; x < ARCREAD_SIDE; x++) {
            if (map->at[y][x]) {
                first.row = y < first.row ? y : first.row;
                first.col = x < first.col ? x - x % pitch.col : first.col;
                end.row = y + 1;
                end.col = x >= end.col ? x + 1 : end.col;
            }
        }
    }
    return (arcread_box){first.row, first.col, end.row - first.row, end.col - first.col};
}

static void end_line(arcread_buffer *out) {
    while (out->size && out->data[out->size - 1] == ' ') {
        out->size--;
    }
    arc_put_char(out, '\n');
}

/* One digit of each column's number: the ones, or the tens above them. */
static void put_ruler(arcread_box box, int pitch, int place, arcread_buffer *out) {
    arc_printf(out, "%*s", MARGIN, "");
    for (int x = box.x; x < box.x + box.width; x++) {
        bool shown = x % pitch == 0 && (place == 1 || x / pitch >= place);
        arc_put_char(out, shown ? (char)('0' + x / pitch / place % TEN) : ' ');
    }
    end_line(out);
}

static void put_legend(const arc_map *map, const arc_map_symbol *legend, arcread_buffer *out) {
    size_t line = out->size;
    const char *separator = "Legend:";
    for (; legend->symbol; legend++) {
        if (!memchr(map->at, legend->symbol, sizeof map->at)) {
            continue;
        }
        arc_put(out, separator);
        bool wraps = out->size - line + strlen(legend->meaning) + strlen(" x ,") > LEGEND_WIDTH;
        line = wraps ? out->size + 1 : line;
        arc_printf(out, "%c%c %s", wraps ? '\n' : ' ', legend->symbol, legend->meaning);
        separator = ",";
    }
    arc_put(out, ".\n");
}

static void put_map(const arc_map *map, arcread_cell pitch, const arc_map_symbol *legend,
                    arcread_buffer *out) {
    arcread_box box = used_box(map, pitch);
    if (box.height <= 0) {
        arc_put(out, "The map is empty.\n");
        return;
    }
    if ((box.x + box.width - 1) / pitch.col >= TEN) {
        put_ruler(box, pitch.col, TEN, out);
    }
    put_ruler(box, pitch.col, 1, out);
    for (int y = box.y; y < box.y + box.height; y++) {
        if (y % pitch.row == 0) {
            arc_printf(out, "%*d ", MARGIN - 1, y / pitch.row);
        } else {
            arc_printf(out, "%*s", MARGIN, "");
        }
        for (int x = box.x; x < box.x + box.width; x++) {
            arc_put_char(out, map->at[y][x] ? map->at[y][x] : ' ');
        }
        end_line(out);
    }
    put_legend(map, legend, out);
}

void arc_put_map(const arcread_state *state, arcread_buffer *out) {
    const arc_game_words *words = state->game->words;
    arc_map map = {0};
    words->map(state, &map);
    put_map(&map, words->map_pitch, words->legend, out);
}

void arc_put_pixel_map(const arcread_grid *grid, arcread_buffer *out) {
    int counts[ARCREAD_COLORS] = {0};
    int commonest = 0;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        for (int x = 0; x < ARCREAD_SIDE; x++) {
            int color = grid->pixels[y][x];
            commonest = ++counts[color] > counts[commonest] ? color : commonest;
        }
    }
    arc_map_symbol legend[ARCREAD_COLORS + 1] = {0};
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        legend[color] =
            (arc_map_symbol){color == commonest ? '.' : "0123456789abcdef"[color], arc_color_name(color)};
    }
    arc_map map;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        for (int x = 0; x < ARCREAD_SIDE; x++) {
            map.at[y][x] = legend[grid->pixels[y][x]].symbol;
        }
    }
    put_map(&map, (arcread_cell){1, 1}, legend, out);
}
