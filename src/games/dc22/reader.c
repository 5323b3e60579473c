/* dc22's side of the reader interface. */
#include "games/dc22/json.h"
#include "games/dc22/read/read.h"

static arc_sighting read_screen(const arc_colors *colors, arcread_state *state) {
    return dc22_read(colors, dc22_edit_shown(state));
}

static void draw(const arcread_state *state, arc_canvas *canvas) {
    dc22_draw(dc22_shown(state), canvas);
}

static bool in_motion(const arc_colors *colors, const arcread_state *state, const arc_mask *unexplained) {
    return dc22_in_motion(colors, dc22_shown(state), unexplained);
}

static void write_json(const arcread_state *state, arcread_buffer *out) {
    dc22_write_json(dc22_shown(state), state->drawable, out);
}

static arcread_code parse_json(const json_t *json, arcread_state *state, arcread_error *error) {
    return dc22_parse_json(json, dc22_edit_shown(state), &state->drawable, error);
}

/* One screen cannot always tell what the player stands on. */
static bool forget_unsettled(json_t *json) {
    static const char *const keys[] = {"open", "bars", "bridges"};
    json_t *me = json_object_get(json, "me");
    for (size_t k = 0; k < ARC_COUNT(keys); k++) {
        json_t *list = json_object_get(json, keys[k]);
        for (size_t n = json_array_size(list); n-- > 0;) {
            json_t *item = json_array_get(list, n);
            if (json_equal(json_is_object(item) ? json_object_get(item, "cell") : item, me)) {
                json_array_remove(list, n);
            }
        }
    }
    return true;
}

static bool player(const arcread_state *state, arcread_cell *cell) {
    *cell = dc22_shown(state)->me;
    return dc22_on_screen(*cell);
}

static int hud(const arcread_state *state) {
    return dc22_shown(state)->hud;
}

static void list_objects(const arcread_state *state, arc_objects *objects) {
    dc22_list_objects(dc22_shown(state), objects);
}

static arcread_box cell_box(const arcread_state *state, arcread_cell cell) {
    (void)state;
    return dc22_cell_box(cell);
}

const arc_game_reader dc22_reader = {
    .shown_size = sizeof(dc22_scene),
    .band = {ARC_LAST_ROW, 0, 1, ARCREAD_SIDE},
    .read = read_screen,
    .draw = draw,
    .in_motion = in_motion,
    .write_json = write_json,
    .parse_json = parse_json,
    .forget_unsettled = forget_unsettled,
    .player = player,
    .hud = hud,
    .objects = list_objects,
    .cell_box = cell_box,
};
