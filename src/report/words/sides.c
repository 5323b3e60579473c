#include "report/words/sides.h"

#include "core/shape.h"
#include "report/words/looks.h"

enum {
    OUTLINE = 4 /* pixels of ground around a piece, which may come and go with it */
};

static void draw_side(const arcread_scene *scene, arc_side *side) {
    memset(side->top, ARC_NO_PIECE, sizeof side->top);
    memset(&side->colors, scene->background, sizeof side->colors);
    for (size_t n = 0; n < scene->object_count; n++) {
        const arcread_scene_object *object = scene->objects[n];
        const arcread_box box = arc_box_overlap(object->box, ARC_WHOLE_SCREEN);
        ARC_EACH_ROW(y, box) {
            for (int x = box.x; x < arc_box_right(box); x++) {
                const int color = arc_object_color_at(object, y, x);
                if (color != ARC_CLEAR) {
                    side->top[y][x] = object->role == ARCREAD_ROLE_PIECE ? object->id : ARC_NO_PIECE;
                    side->colors.pixels[y][x] =
                        (uint8_t)(object->role == ARCREAD_ROLE_BAND ? scene->background : color);
                }
            }
        }
    }
}

static bool has_changed(const arc_sides *sides, int y, int x) {
    return sides->before.colors.pixels[y][x] != sides->after.colors.pixels[y][x];
}

static void find_sweeps(arc_sides *sides) {
    arc_shape changed = {0};
    arc_mask ground = {0};
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        for (int x = 0; x < ARCREAD_SIDE; x++) {
            const bool bare =
                sides->before.top[y][x] == ARC_NO_PIECE && sides->after.top[y][x] == ARC_NO_PIECE;
            changed.mask.row[y] |= (uint64_t)has_changed(sides, y, x) << x;
            ground.row[y] |= (uint64_t)bare << x;
        }
    }
    arc_shape_fit(&changed, ARC_WHOLE_SCREEN);
    memset(sides->sweeps, 0, sizeof sides->sweeps);
    for (arc_shape patch; arc_shape_take_part(&changed, NULL, &patch);) {
        const bool sweeps = 2 * arc_shape_count_in(&patch, &ground) > arc_shape_size(&patch);
        ARC_EACH_ROW(y, patch.box) {
            for (uint64_t left = sweeps ? patch.mask.row[y] : 0; left; left &= left - 1) {
                sides->sweeps[y][arc_first_bit(left)] = patch.box;
            }
        }
    }
}

void arc_compare_sides(const arcread_scene *before, const arcread_scene *after, arc_sides *sides) {
    draw_side(before, &sides->before);
    draw_side(after, &sides->after);
    if (!before->world) { /* nothing is known of it */
        sides->before.colors = sides->after.colors;
    }
    find_sweeps(sides);
}

arc_pixel_counts arc_count_pixels_of(const arc_sides *sides, int id, arcread_box area) {
    arc_pixel_counts counts = {0};
    const arcread_box box = arc_box_overlap(area, ARC_WHOLE_SCREEN);
    ARC_EACH_ROW(y, box) {
        for (int x = box.x; x < arc_box_right(box); x++) {
            const int was = sides->before.top[y][x];
            const int is = sides->after.top[y][x];
            const bool changed = (was == id || is == id) && has_changed(sides, y, x);
            counts.before += was == id;
            counts.after += is == id;
            counts.changed += changed;
            counts.own += changed && (was == is || was == ARC_NO_PIECE || is == ARC_NO_PIECE);
            counts.reassigned += !changed && (was == id) != (is == id);
        }
    }
    return counts;
}

bool arc_is_swept(const arc_sides *sides, arcread_box area) {
    const arcread_box near = arc_box_grown(area, OUTLINE);
    ARC_EACH_ROW(y, near) {
        for (int x = near.x; x < arc_box_right(near); x++) {
            if (sides->sweeps[y][x].width && !arc_box_holds(near, sides->sweeps[y][x])) {
                return true;
            }
        }
    }
    return false;
}

bool arc_may_hide_rest(const arc_side *side, const arcread_scene_object *whole,
                       const arcread_scene_object *part) {
    const arcread_box box = arc_box_overlap(whole->box, ARC_WHOLE_SCREEN);
    int balance = 0;
    ARC_EACH_ROW(y, box) {
        for (int x = box.x; x < arc_box_right(box); x++) {
            if (arc_object_color_at(whole, y, x) != ARC_CLEAR &&
                (!part || arc_object_color_at(part, y, x) == ARC_CLEAR)) {
                balance += side->top[y][x] != ARC_NO_PIECE && side->top[y][x] != whole->id ? 1 : -1;
            }
        }
    }
    return balance > 0 || !arc_box_holds(arc_box_grown(ARC_WHOLE_SCREEN, -1), whole->box);
}
