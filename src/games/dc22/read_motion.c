/* Telling the game's animations from damage: a fall, a bump, and a grip that finds nothing. */
#include "games/dc22/read.h"

enum {
    LEAST_RIM_STEPS = 4
};

/* Whether the edge of the map moves in or out by a pixel between two rows, as only a disc's does. */
static bool is_rim_step(const arc_colors *colors, int y) {
    uint64_t upper = ~colors->of[ARC_BLACK].row[y];
    uint64_t lower = ~colors->of[ARC_BLACK].row[y + 1];
    if (!upper || !lower) {
        return false;
    }
    int left = __builtin_ctzll(upper) - __builtin_ctzll(lower);
    int right = __builtin_clzll(upper) - __builtin_clzll(lower);
    uint64_t background = 0;
    for (int dy = 0; dy < 2; dy++) {
        background |= colors->of[DC22_VOID].row[y + dy] | colors->of[DC22_MARGIN].row[y + dy];
    }
    return (left * left == 1 || right * right == 1) && (background & (upper ^ lower));
}

bool dc22_is_closing(const arc_colors *colors) {
    const arc_mask *black = &colors->of[ARC_BLACK];
    if (!arc_mask_has(black, ARC_LAST_ROW, ARC_LAST_ROW) || !arc_mask_has(black, 0, ARC_LAST_ROW)) {
        return false;
    }
    int rim_steps = 0;
    for (int y = 0; y < ARC_LAST_ROW; y++) {
        rim_steps += is_rim_step(colors, y);
    }
    if (rim_steps < LEAST_RIM_STEPS) {
        return false;
    }
    int lit = ARCREAD_SIDE * ARCREAD_SIDE - arc_mask_count(black);
    return 5 * arc_mask_count(&colors->of[DC22_VOID]) >= lit;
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
    dc22_claw claw = dc22_find_claw(colors, &colors->of[DC22_PLAYER], 1);
    bool off_lattice = (claw.at.y | claw.at.x) % DC22_CELL;
    if (!claw.kind || !(off_lattice || (claw.closed && scene->claw.kind && !scene->claw.closed))) {
        return false;
    }
    const arc_mask *red = &colors->of[DC22_CLAW_COLOR];
    int solid = 0; /* rows of its box that are red all across, as where arms lie side by side */
    for (int y = claw.at.y + 2; y < claw.at.y + 6; y++) {
        solid += !(arc_span(claw.at.x + 1, 6) & ~red->row[y]);
    }
    return solid < 4;
}

bool dc22_in_motion(const arc_colors *colors, const dc22_scene *scene, const arc_mask *unexplained) {
    return is_falling(colors, scene, unexplained) || claw_stirs(colors, scene);
}
