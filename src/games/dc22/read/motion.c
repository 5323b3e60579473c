/* Telling the game's animations from damage: a fall, a bump, and a grip that finds nothing. */
#include <math.h>

#include "games/dc22/read/stages.h"

enum {
    RIM_WIDTH = 2 /* pixels */
};

/* The pixels that are not black, as the ends of each row; `left` is past `right` where there are none. */
typedef struct lit_rows {
    int left[ARCREAD_SIDE], right[ARCREAD_SIDE];
    int count;
} lit_rows;

/* Four times the square of the distance from the middle of a cell. */
static int distance_from(arcread_cell cell, int y, int x) {
    int dy = 2 * (y - cell.row * DC22_CELL) - 1;
    int dx = 2 * (x - cell.col * DC22_CELL) - 1;
    return dy * dy + dx * dx;
}

/* Whether the lit rows fill a disc round a cell. The panel is black too, so only left ends must reach its
 * rim. */
static bool fills_disc(const lit_rows *lit, arcread_cell middle) {
    int farthest = 0;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        for (int end = 0; end < 2 && lit->left[y] <= lit->right[y]; end++) {
            int distance = distance_from(middle, y, end ? lit->right[y] : lit->left[y]);
            farthest = distance > farthest ? distance : farthest;
        }
    }
    double inside = sqrt(farthest) - 2 * RIM_WIDTH;
    int rim = (int)(inside * inside);
    int on_rim = 0;
    int short_of_it = 0;
    for (int y = 0; y < ARCREAD_SIDE && 10 * short_of_it <= lit->count; y++) {
        if (lit->left[y] > lit->right[y]) {
            short_of_it += distance_from(middle, y, middle.col * DC22_CELL) < rim;
            continue;
        }
        bool left_reaches = distance_from(middle, y, lit->left[y]) >= rim;
        on_rim += left_reaches + (distance_from(middle, y, lit->right[y]) >= rim);
        bool crosses = lit->left[y] <= middle.col * DC22_CELL + 1 && lit->right[y] >= middle.col * DC22_CELL;
        short_of_it += (lit->left[y] > 0 && !left_reaches) || !crosses;
    }
    return inside >= 2 * RIM_WIDTH && 3 * on_rim >= lit->count && 10 * short_of_it <= lit->count;
}

bool arc_dc22_is_closing(const arc_colors *colors) {
    const arc_mask *black = &colors->of[ARC_BLACK];
    if (!arc_mask_has(black, ARC_LAST_ROW, ARC_LAST_ROW) || !arc_mask_has(black, 0, ARC_LAST_ROW) ||
        4 * arc_mask_count(&colors->of[DC22_VOID]) <= ARCREAD_SIDE * ARCREAD_SIDE - arc_mask_count(black)) {
        return false;
    }
    lit_rows lit = {.count = 0};
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        uint64_t pixels = ~black->row[y];
        lit.left[y] = pixels ? __builtin_ctzll(pixels) : ARCREAD_SIDE;
        lit.right[y] = pixels ? ARC_LAST_ROW - __builtin_clzll(pixels) : 0;
        lit.count += pixels != 0;
    }
    /* The player has left a cell of background at the middle. */
    const uint64_t *dark = colors->of[DC22_VOID].row;
    for (int y = 0; y < ARCREAD_SIDE; y += DC22_CELL) {
        for (uint32_t cells =
                 dc22_to_cells(dark[y] & dark[y] >> 1 & (dark[y + 1] | colors->of[DC22_PLAYER].row[y + 1]));
             cells; cells &= cells - 1) {
            if (fills_disc(&lit, (arcread_cell){y / DC22_CELL, __builtin_ctz(cells)})) {
                return true;
            }
        }
    }
    return false;
}

/* A falling player turns to background from its top-left pixel; its bottom-right one goes last. */
static bool is_shrinking(const arc_colors *colors) {
    const uint64_t *green = colors->of[DC22_PLAYER].row;
    const uint64_t *dark = colors->of[DC22_VOID].row;
    for (int y = 0; y < ARCREAD_SIDE; y += DC22_CELL) {
        uint64_t last = dark[y] & green[y + 1] >> 1 & DC22_LEFT_PIXELS;
        if (last & (((green[y] | dark[y]) >> 1 & green[y + 1]) | (dark[y] >> 1 & dark[y + 1]))) {
            return true;
        }
    }
    return false;
}

static bool is_falling(const arc_colors *colors, const dc22_scene *scene, const arc_mask *unexplained) {
    if (dc22_on_screen(scene->me)) {
        dc22_point at = dc22_corner(scene->me);
        return arc_mask_has(&colors->of[DC22_VOID], at.y, at.x);
    }
    uint64_t darkened = (unexplained->row[0] & colors->of[ARC_BLACK].row[0]) |
                        (unexplained->row[ARC_LAST_ROW] & colors->of[ARC_BLACK].row[ARC_LAST_ROW]);
    return darkened || is_shrinking(colors);
}

/* A claw that bumps is a pixel off the lattice; one that blinks is closed on nothing, and was read as open.
 */
static bool claw_stirs(const arc_colors *colors, const dc22_scene *scene) {
    dc22_sprite_search search = {colors, &colors->of[DC22_PLAYER], arc_span(0, scene->divider * DC22_CELL),
                                 UINT64_MAX, 0};
    dc22_claw claw = arc_dc22_find_claw(&search);
    bool off_lattice = (claw.at.y | claw.at.x) % DC22_CELL;
    return claw.kind && (off_lattice || (claw.closed && scene->claw.kind && !scene->claw.closed));
}

bool arc_dc22_in_motion(const arc_colors *colors, const arcread_state *state, const arc_mask *unexplained) {
    return is_falling(colors, dc22_shown(state), unexplained) || claw_stirs(colors, dc22_shown(state));
}

/* The first frame of a fall shows a whole player. The cell beneath it is read as floor, but no level has
 * floor that is one cell large. */
bool arc_dc22_is_in_the_air(const arcread_state *state) {
    const dc22_scene *scene = dc22_shown(state);
    bool alone = dc22_on_screen(scene->me) && dc22_has(&scene->floor, scene->me);
    for (int way = ARCREAD_FACING_UP; way <= ARCREAD_FACING_RIGHT && alone; way++) {
        arcread_cell beside = arc_toward(scene->me, (arcread_facing)way);
        alone = !dc22_has(&scene->open, beside) && !dc22_has(&scene->floor, beside);
    }
    return alone;
}
