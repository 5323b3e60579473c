#include "report/words/names.h"

#include "engine/words.h"

arc_object_name arc_name_of(const arcread_scene_object *object, int controlled) {
    return (arc_object_name){object->kind, object->named, object->id == controlled, false, false};
}

bool arc_is_shapeless(const arcread_scene *scene, const arcread_scene_object *object) {
    for (size_t n = 0; object->named && scene->world && n < scene->world->piece_count; n++) {
        const arcread_piece *piece = &scene->world->pieces[n];
        if (piece->pose.shape < 0 && strcmp(piece->kind, object->kind) == 0) {
            return true;
        }
    }
    return false;
}

int arc_compare_names(const arc_object_name *a, const arc_object_name *b) {
    return a->is_player != b->is_player ? b->is_player - a->is_player
           : a->named != b->named       ? b->named - a->named
                                        : strcmp(a->kind, b->kind);
}

static bool ends_with(const char *text, const char *ending) {
    return strlen(text) > strlen(ending) && strcmp(text + strlen(text) - strlen(ending), ending) == 0;
}

/* The text ends with the noun. */
static void make_plural(arcread_buffer *out, const char *noun) {
    /* The first that the noun ends with applies. */
    static const char *const endings[][2] = {{"ife", "ives"}, {"ay", "ays"}, {"ey", "eys"}, {"oy", "oys"},
                                             {"y", "ies"},    {"x", "xes"},  {"s", "ses"},  {"ch", "ches"},
                                             {"sh", "shes"},  {"", "s"}};
    for (size_t n = 0; n < ARC_COUNT(endings) && !out->failed; n++) {
        if (ends_with(noun, endings[n][0])) {
            out->size -= strlen(endings[n][0]);
            arc_put(out, endings[n][1]);
            return;
        }
    }
}

/* A plural, or a stuff that is not counted. */
static bool names_no_single_thing(const char *noun) {
    static const char *const stuffs[] = {"air", "fog", "grass", "ice", "lava", "paint", "sand", "water"};
    bool found = ends_with(noun, "s") && !ends_with(noun, "ss");
    for (size_t n = 0; n < ARC_COUNT(stuffs); n++) {
        found = found || strcmp(noun, stuffs[n]) == 0;
    }
    return found;
}

void arc_put_name(arcread_buffer *out, const arc_object_name *name, size_t count) {
    const char last = *name->kind ? name->kind[strlen(name->kind) - 1] : '\0';
    const bool needs_noun = names_no_single_thing(name->kind);
    if (count > 1) {
        arc_printf(out, "%zu ", count);
    }
    arc_put(out, name->is_other ? "other " : "");
    arc_put_plain(out, name->kind);
    if (count > 1 && name->named && !needs_noun && !name->may_be_a_part && last >= 'a' && last <= 'z') {
        make_plural(out, name->kind);
    } else if (count > 1 || needs_noun) {
        arc_put(out, count > 1 ? " pieces" : " piece");
    }
}

void arc_put_some(arcread_buffer *out, const arc_object_name *name, size_t count) {
    const bool has_vowel = *name->kind && strchr("aeiouAEIOU", *name->kind);
    arc_put(out, count > 1 ? "" : name->is_other ? "an" : has_vowel ? "an " : "a ");
    arc_put_name(out, name, count);
}

arcread_cell arc_point_of(const arcread_scene_object *object) {
    const arcread_box box = object->box;
    return object->point.row >= 0 ? object->point
                                  : (arcread_cell){box.y + box.height / 2, box.x + box.width / 2};
}

void arc_put_point(arcread_buffer *out, const arcread_scene_object *object) {
    arc_printf(out, "x %d, y %d", arc_point_of(object).col, arc_point_of(object).row);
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

void arc_put_counter(arcread_buffer *out, const arcread_counter *counter) {
    arc_printf(out, "the %s %s within ", arc_color_name(counter->color),
               counter->budget ? "countdown" : "counter");
    arc_put_pixels(out, counter->box);
    arc_printf(out, " is at %d of %d", counter->left, counter->of);
}

void arc_capitalize(arcread_buffer *out, size_t at) {
    if (at < out->size && out->data[at] >= 'a' && out->data[at] <= 'z') {
        out->data[at] += 'A' - 'a';
    }
}

void arc_end_clause(arcread_buffer *out, size_t line, size_t start) {
    if (start > line) {
        arc_capitalize(out, start + strlen(" "));
    }
    arc_put_char(out, '.');
}

int arc_words_since(const arcread_buffer *out, size_t start) {
    int words = 0;
    for (size_t at = start; at < out->size; at++) {
        words += out->data[at] == ' ' || out->data[at] == '\n';
    }
    return words;
}
