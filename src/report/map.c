#include "report/map.h"

#include "engine/words.h"
#include "report/words/names.h"

enum {
    MARGIN = 3,
    LEGEND_WIDTH = 64,
    TEN = 10,
    PLAYER = ARCREAD_COLORS /* in place of a colour */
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

/* `colors` has `size` of them, or PLAYER. The commonest is shown as a dot. */
static void put_color_map(const arcread_grid *colors, arcread_cell size, arcread_buffer *out) {
    int counts[PLAYER + 1] = {0};
    int commonest = 0;
    for (int y = 0; y < size.row; y++) {
        for (int x = 0; x < size.col; x++) {
            int color = colors->pixels[y][x];
            commonest = ++counts[color] > counts[commonest] ? color : commonest;
        }
    }
    arc_map_symbol legend[PLAYER + 2] = {[PLAYER] = {'@', "the player"}};
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        legend[color] =
            (arc_map_symbol){color == commonest ? '.' : "0123456789abcdef"[color], arc_color_name(color)};
    }
    arc_map map = {0};
    for (int y = 0; y < size.row; y++) {
        for (int x = 0; x < size.col; x++) {
            map.at[y][x] = legend[colors->pixels[y][x]].symbol;
        }
    }
    put_map(&map, (arcread_cell){1, 1}, legend, out);
}

void arc_put_pixel_map(const arcread_grid *grid, arcread_buffer *out) {
    put_color_map(grid, (arcread_cell){ARCREAD_SIDE, ARCREAD_SIDE}, out);
}

/* A scene's colours, and which of its pixels belong to pieces. */
typedef struct painted_scene {
    arcread_grid colors;
    bool is_piece[ARCREAD_SIDE][ARCREAD_SIDE];
} painted_scene;

static void paint_object(const arcread_scene_object *object, bool is_player, painted_scene *painted) {
    const arcread_box box = object->box;
    for (int at = 0; at < box.height * box.width; at++) {
        const int y = box.y + at / box.width;
        const int x = box.x + at % box.width;
        if (object->pixels[at] != '.' && (unsigned)y < ARCREAD_SIDE && (unsigned)x < ARCREAD_SIDE) {
            painted->colors.pixels[y][x] =
                (uint8_t)(is_player ? PLAYER : arc_pixel_color(object->pixels[at]));
            painted->is_piece[y][x] = object->role == ARCREAD_ROLE_PIECE;
        }
    }
}

/* A piece that is smaller than its cell must still show, so one pixel of it outweighs all the scenery. */
static uint8_t cell_color(const painted_scene *painted, int top, int left, int side) {
    int weights[PLAYER + 1] = {0};
    int heaviest = 0;
    for (int y = top; y < top + side; y++) {
        for (int x = left; x < left + side; x++) {
            const int color = painted->colors.pixels[y][x];
            weights[color] += painted->is_piece[y][x] ? side * side : 1;
            heaviest = weights[color] > weights[heaviest] ? color : heaviest;
        }
    }
    return (uint8_t)heaviest;
}

void arc_put_scene_map(const arcread_scene *scene, arcread_buffer *out) {
    painted_scene painted = {0};
    memset(&painted.colors, scene->background, sizeof painted.colors);
    for (size_t n = 0; n < scene->object_count; n++) {
        paint_object(scene->objects[n], scene->objects[n]->id == scene->controlled, &painted);
    }
    const int side = scene->cell > 1 ? scene->cell : 1;
    const arcread_cell origin = side > 1 ? scene->origin : (arcread_cell){0, 0};
    const arcread_cell size = {(ARCREAD_SIDE - origin.row) / side, (ARCREAD_SIDE - origin.col) / side};
    arcread_grid cells = {0};
    for (int row = 0; row < size.row; row++) {
        for (int col = 0; col < size.col; col++) {
            cells.pixels[row][col] =
                cell_color(&painted, origin.row + row * side, origin.col + col * side, side);
        }
    }
    put_color_map(&cells, size, out);
    if (side > 1) {
        arc_printf(out, "A cell is %d pixels wide; row 0, column 0 begins at x %d, y %d.\n", side, origin.col,
                   origin.row);
    }
}
