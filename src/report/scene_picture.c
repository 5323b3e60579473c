/* A scene as a picture, with its pieces and bands outlined and one of each kind named. */
#include <stdlib.h>

#include <arcread/report.h>

#include "report/labels.h"

enum {
    ZOOM = 11,
    FONT_SCALE = 2,
    MARGIN = 24
};

static void draw_grid(const arcread_scene *scene, arcread_grid *grid) {
    memset(grid, scene->background, sizeof *grid);
    for (size_t n = 0; n < scene->object_count; n++) {
        const arcread_scene_object *object = scene->objects[n];
        const arcread_box box = object->box;
        for (int at = 0; at < box.height * box.width; at++) {
            char digit = object->pixels[at];
            if (digit != '.') {
                grid->pixels[box.y + at / box.width][box.x + at % box.width] =
                    (uint8_t)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
            }
        }
    }
}

static arcread_box project(arcread_box box) {
    return (arcread_box){MARGIN + box.y * ZOOM, MARGIN + box.x * ZOOM, box.height * ZOOM, box.width * ZOOM};
}

static void draw_marks(arc_image *image, const arcread_box *marks, size_t count) {
    const arcread_box screen = {0, 0, ARCREAD_SIDE, ARCREAD_SIDE};
    for (size_t n = 0; n < count; n++) {
        arcread_box box = arc_common_box(marks[n], screen);
        if (box.height && box.width) {
            arc_image_frame(image, arc_grow_box(project(box), FONT_SCALE), 3 * FONT_SCALE, ARC_ALARM_EDGE);
            arc_image_frame(image, arc_grow_box(project(box), FONT_SCALE), 2 * FONT_SCALE, ARC_ALARM);
        }
    }
}

arcread_code arcread_scene_to_png(const arcread_scene *scene, const arcread_box *marks, size_t mark_count,
                                  arcread_buffer *out, arcread_error *error) {
    if (!scene) {
        return arc_fail(error, ARCREAD_ERROR_USAGE, "a step without a grid has no scene to draw");
    }
    uint8_t rgb[ARCREAD_SIDE][ARCREAD_SIDE][ARC_CHANNELS];
    arcread_picture picture;
    arcread_grid grid;
    arc_image image;
    const int side = ARCREAD_SIDE * ZOOM + 2 * MARGIN;
    draw_grid(scene, &grid);
    ARC_TRY(arc_grid_to_rgb(&grid, NULL, rgb, &picture, error));
    ARC_TRY(arc_image_make(&image, side, side, ARC_PAPER, error));
    arc_image_paste(&image, MARGIN, MARGIN, &picture, ZOOM);
    arc_label labels[ARC_MOST_OUTLINES];
    size_t count = arc_label_scene(scene, labels);
    for (size_t n = 0; n < count; n++) {
        labels[n].object = project(labels[n].object);
    }
    arc_place_labels(labels, count, (arcread_box){0, 0, side, side}, FONT_SCALE);
    arc_draw_labels(&image, labels, count, FONT_SCALE);
    draw_marks(&image, marks, mark_count);
    arcread_code code = arc_image_to_png(&image, out, error);
    free(image.rgb);
    return code;
}
