#include "report/labels.h"

#include "report/font.h"

enum {
    INK = 0x101418,
    MARKER = 0x5CFFE0, /* no game has this colour */
    PADDING = 2,       /* these three are in font pixels */
    FIRST_GAP = 3,
    GAP_STEP = 6,
    RINGS = 14,
    OBJECT_COST = 12, /* for each pixel of an object that a tag would hide */
    GROUND_COST = 2,
    GAP_COST = 24
};

static int64_t area_of(arcread_box box) {
    return (int64_t)box.height * box.width;
}

static int64_t overlap(arcread_box a, arcread_box b) {
    return area_of(arc_common_box(a, b));
}

arcread_box arc_tag_size(const char *text, int scale) {
    return (arcread_box){0, 0, (ARC_GLYPH_HEIGHT + PADDING) * scale,
                         ((int)strlen(text) * ARC_GLYPH_ADVANCE + 2 * PADDING - 1) * scale};
}

void arc_draw_tag(arc_image *image, arcread_box tag, const char *text, int scale, int32_t color) {
    arc_image_frame(image, tag, 1, INK);
    arc_image_fill(image, tag, color);
    arc_image_text(image, tag.y + (PADDING + 1) * scale / 2, tag.x + PADDING * scale, text, scale, INK);
}

/* The cost of what a tag would hide; negative where it may not go. */
static int64_t covering(const arc_label *labels, size_t count, arcread_box tag, arcread_box area, int scale) {
    if (overlap(tag, area) != area_of(tag)) {
        return -1;
    }
    int64_t hidden = 0;
    for (size_t n = 0; n < count; n++) {
        if (overlap(arc_grow_box(tag, scale + 1), labels[n].tag)) {
            return -1;
        }
        hidden += overlap(arc_grow_box(tag, scale), labels[n].object) *
                  (labels[n].ground ? GROUND_COST : OBJECT_COST);
    }
    return hidden;
}

/* Along one axis: before the object, centred on it, or after it. */
static int align(int side, int start, int length, int size, int gap) {
    return side < 0 ? start - gap - size : side > 0 ? start + length + gap : start + (length - size) / 2;
}

static arcread_box find_place(const arc_label *labels, size_t count, const arc_label *label, arcread_box area,
                              int scale) {
    static const arcread_cell sides[] = {{-1, 0}, {1, 0},   {0, 1}, {0, -1},
                                         {-1, 1}, {-1, -1}, {1, 1}, {1, -1}};
    arcread_box tag = arc_tag_size(label->text, scale);
    arcread_box best = {0};
    int64_t least = INT64_MAX;
    for (int ring = 0; ring < RINGS; ring++) {
        int gap = (FIRST_GAP + ring * GAP_STEP) * scale;
        int64_t distance_cost = (int64_t)GAP_COST * gap * scale;
        for (size_t n = 0; n < ARC_COUNT(sides) && distance_cost < least; n++) {
            tag.y = align(sides[n].row, label->object.y, label->object.height, tag.height, gap);
            tag.x = align(sides[n].col, label->object.x, label->object.width, tag.width, gap);
            int64_t hidden = covering(labels, count, tag, area, scale);
            if (hidden >= 0 && hidden + distance_cost < least) {
                least = hidden + distance_cost;
                best = tag;
            }
        }
    }
    return best;
}

static bool touches_namesake(const arc_label *labels, size_t at) {
    for (size_t n = 0; n < at; n++) {
        if (overlap(arc_grow_box(labels[n].object, 1), labels[at].object) &&
            strcmp(labels[n].text, labels[at].text) == 0) {
            return true;
        }
    }
    return false;
}

void arc_place_labels(arc_label *labels, size_t count, arcread_box area, int scale) {
    /* The top layer, with the player, chooses first. */
    for (size_t n = count; n-- > 0;) {
        if (!labels[n].ground && *labels[n].text && !touches_namesake(labels, n)) {
            labels[n].tag = find_place(labels, count, &labels[n], area, scale);
        }
    }
}

static arcread_cell centre(arcread_box box) {
    return (arcread_cell){box.y + box.height / 2, box.x + box.width / 2};
}

static int clamp(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

static arcread_cell nearest(arcread_box box, arcread_cell to) {
    return (arcread_cell){clamp(to.row, box.y, box.y + box.height), clamp(to.col, box.x, box.x + box.width)};
}

/* Outlines and leader lines, `edge` pixels wider on each side than the marker's own. */
static void draw_lines(arc_image *image, const arc_label *labels, size_t count, int scale, int edge,
                       int32_t color) {
    for (size_t n = 0; n < count; n++) {
        if (!labels[n].ground) {
            arc_image_frame(image, labels[n].object, scale + edge, color);
        }
        if (labels[n].tag.width) {
            arcread_cell from = nearest(labels[n].tag, centre(labels[n].object));
            arc_image_line(image, from, nearest(arc_grow_box(labels[n].object, scale), from),
                           scale + 2 * edge, color);
        }
    }
}

void arc_draw_labels(arc_image *image, const arc_label *labels, size_t count, int scale) {
    draw_lines(image, labels, count, scale, 1, INK);
    draw_lines(image, labels, count, scale, 0, MARKER);
    for (size_t n = 0; n < count; n++) {
        if (labels[n].tag.width) {
            arc_draw_tag(image, labels[n].tag, labels[n].text, scale, MARKER);
        }
    }
}

static bool has_text(const arc_label *labels, size_t count, const char *text) {
    for (size_t n = 0; n < count; n++) {
        if (strcmp(labels[n].text, text) == 0) {
            return true;
        }
    }
    return false;
}

/* It fills `labels` from the end, so that the topmost objects get the room and the names. */
size_t arc_label_scene(const arcread_scene *scene, arc_label labels[ARC_MOST_OUTLINES]) {
    size_t count = 0;
    size_t names = 0;
    for (size_t n = scene->object_count; n-- > 0 && count < ARC_MOST_OUTLINES;) {
        const arcread_scene_object *object = scene->objects[n];
        if (object->role == ARCREAD_ROLE_SCENERY) {
            continue;
        }
        arc_label *label = &labels[ARC_MOST_OUTLINES - ++count];
        *label = (arc_label){.object = object->box};
        (void)snprintf(label->text, sizeof label->text, "%s", object->kind);
        if (names == ARC_MOST_NAMES || has_text(label + 1, count - 1, label->text)) {
            label->text[0] = '\0';
        }
        names += label->text[0] != '\0';
    }
    memmove(labels, labels + ARC_MOST_OUTLINES - count, count * sizeof *labels);
    return count;
}
