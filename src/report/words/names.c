#include "report/words/names.h"

#include "engine/words.h"

int arc_main_color(const arcread_scene_object *object) {
    int counts[ARCREAD_COLORS] = {0};
    int commonest = 0;
    for (int at = 0; at < object->box.height * object->box.width; at++) {
        if (object->pixels[at] != '.') {
            const int color = arc_pixel_color(object->pixels[at]);
            commonest = ++counts[color] > counts[commonest] ? color : commonest;
        }
    }
    return commonest;
}

arc_object_name arc_name_of(const arcread_scene_object *object, int controlled) {
    arc_object_name name = {.is_player = object->id == controlled, .role = object->role};
    if (object->named) {
        name.given = object->kind;
    } else if (name.is_player) {
        name.given = "player";
    } else {
        name.color = arc_main_color(object);
        name.width = object->role == ARCREAD_ROLE_PIECE ? object->box.width : 0;
        name.height = object->role == ARCREAD_ROLE_PIECE ? object->box.height : 0;
    }
    return name;
}

int arc_compare_names(const arc_object_name *a, const arc_object_name *b) {
    const int differences[] = {b->is_player - a->is_player,
                               (int)a->role - (int)b->role,
                               !a->given - !b->given,
                               a->given && b->given ? strcmp(a->given, b->given) : 0,
                               b->width * b->height - a->width * a->height,
                               b->width - a->width,
                               a->color - b->color};
    for (size_t n = 0; n < ARC_COUNT(differences); n++) {
        if (differences[n]) {
            return differences[n];
        }
    }
    return 0;
}

static void put_plural(arcread_buffer *out, const char *noun) {
    /* The first that the noun ends with applies. */
    static const char *const endings[][2] = {{"ife", "ives"}, {"ay", "ays"}, {"ey", "eys"},  {"oy", "oys"},
                                             {"y", "ies"},    {"x", "xes"},  {"ss", "sses"}, {"ch", "ches"},
                                             {"sh", "shes"},  {"s", "s"}};
    const size_t length = strlen(noun);
    arc_put_plain(out, noun);
    for (size_t n = 0; n < ARC_COUNT(endings) && !out->failed; n++) {
        const size_t size = strlen(endings[n][0]);
        if (length > size && strcmp(noun + length - size, endings[n][0]) == 0) {
            out->size -= size;
            arc_put(out, endings[n][1]);
            return;
        }
    }
    arc_put(out, length && noun[length - 1] >= 'a' && noun[length - 1] <= 'z' ? "s" : " pieces");
}

void arc_put_name(arcread_buffer *out, const arc_object_name *name, size_t count) {
    if (count > 1) {
        arc_printf(out, "%zu ", count);
    }
    arc_put(out, name->is_other ? "other " : "");
    if (!name->given) {
        arc_printf(out, name->width ? "%s %dx%d " : "%s ", arc_color_name(name->color), name->width,
                   name->height);
    }
    const char *noun = name->given ? name->given : name->width ? "piece" : "area";
    if (count > 1) {
        put_plural(out, noun);
    } else {
        arc_put_plain(out, noun);
    }
}

void arc_put_point(arcread_buffer *out, const arcread_scene_object *object) {
    const arcread_box box = object->box;
    const bool shows = object->point.row >= 0;
    arc_printf(out, "x %d, y %d", shows ? object->point.col : box.x + box.width / 2,
               shows ? object->point.row : box.y + box.height / 2);
}

void arc_put_pixels(arcread_buffer *out, arcread_box box) {
    arc_put_range(out, "x", box.x, box.width);
    arc_put(out, ", ");
    arc_put_range(out, "y", box.y, box.height);
}

void arc_put_shift(arcread_buffer *out, arcread_shift by) {
    arc_put_offset(out, (arcread_cell){0, 0}, (arcread_cell){by.dy, by.dx});
}

void arc_put_bands(arcread_buffer *out, const arcread_scene *scene) {
    for (const arcread_band *band = scene->bands; band < scene->bands + scene->band_count; band++) {
        const bool is_first = band == scene->bands;
        if (is_first || band->left != band[-1].left || band->of != band[-1].of) {
            arc_printf(out, "%s%d of %d", is_first ? "" : " and ", band->left, band->of);
        }
    }
}

void arc_capitalize(arcread_buffer *out, size_t at) {
    if (at < out->size && out->data[at] >= 'a' && out->data[at] <= 'z') {
        out->data[at] += 'A' - 'a';
    }
}

int arc_words_since(const arcread_buffer *out, size_t start) {
    int words = 0;
    for (size_t at = start; at < out->size; at++) {
        words += out->data[at] == ' ' || out->data[at] == '\n';
    }
    return words;
}
