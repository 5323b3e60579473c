#include "report/words/pieces.h"

#include <stdlib.h>

#include "core/sort.h"
#include "engine/words.h"
#include "report/words/looks.h"
#include "report/words/names.h"
#include "world/world.h"

enum {
    LINE_WORDS = 64,
    LIST_WORDS = 240
};

typedef struct entry {
    const arcread_scene_object *object;
    arc_object_name name;
    arc_spoken_look look;
    bool click_works, color_varies;
} entry;

static int compare_looks(const entry *a, const entry *b) {
    const int by_name = arc_compare_names(&a->name, &b->name);
    const int by_colors = (int)a->look.colors - (int)b->look.colors;
    return by_name ? by_name : by_colors ? by_colors : strcmp(a->look.spelling, b->look.spelling);
}

static int compare_entries(const void *first, const void *second) {
    const entry *a = first;
    const entry *b = second;
    const arcread_cell p = arc_point_of(a->object);
    const arcread_cell q = arc_point_of(b->object);
    const int by_look = compare_looks(a, b);
    return by_look ? by_look : p.row != q.row ? p.row - q.row : p.col - q.col;
}

static const entry *end_of_alike(const entry *first, const entry *end) {
    const entry *at = first;
    while (at < end && compare_looks(at, first) == 0) {
        at++;
    }
    return at;
}

static bool is_covered(const entry *piece) {
    return piece->object->point.row < 0;
}

/* "x 6, 14 and 22, y 4; x 6, y 12, covered" */
static void put_points(const entry *first, const entry *end, arcread_buffer *out) {
    for (const entry *row = first, *next = first; row < end; row = next) {
        const int y = arc_point_of(row->object).row;
        while (next < end && arc_point_of(next->object).row == y && is_covered(next) == is_covered(row)) {
            next++;
        }
        arc_put(out, row == first ? ": x " : "; x ");
        for (const entry *at = row; at < next; at++) {
            arc_put_separator(out, (size_t)(at - row), (size_t)(next - row), "and");
            arc_put_int(out, arc_point_of(at->object).col);
        }
        arc_printf(out, ", y %d%s", y, is_covered(row) ? ", covered" : "");
    }
}

static void put_area(const entry *first, const entry *end, arcread_buffer *out) {
    const int top = arc_point_of(first->object).row;
    int left = ARCREAD_SIDE;
    int right = 0;
    for (const entry *at = first; at < end; at++) {
        const int x = arc_point_of(at->object).col;
        left = x < left ? x : left;
        right = x > right ? x : right;
    }
    arc_put(out, ": within ");
    arc_put_pixels(out,
                   (arcread_box){top, left, arc_point_of(end[-1].object).row - top + 1, right - left + 1});
}

static bool any_click_works(const entry *first, const entry *end) {
    while (first < end && !first->click_works) {
        first++;
    }
    return first < end;
}

static void say_alike(const entry *first, const entry *end, bool full, arcread_buffer *out) {
    const size_t start = out->size;
    arc_put_some(out, &first->name, (size_t)(end - first));
    if (*first->look.spelling || first->color_varies) {
        arc_put(out, " (");
        arc_put_look(out, &first->look);
        arc_put_char(out, ')');
    }
    const size_t places = out->size;
    put_points(first, end, out);
    if (!full && arc_words_since(out, places) > LINE_WORDS) {
        out->size = places;
        put_area(first, end, out);
    }
    arc_put(out, any_click_works(first, end) ? "; clicks work" : "");
    arc_end_sentence(out, start);
}

static void say_digits(const bool used[ARCREAD_COLORS], arcread_buffer *out) {
    const char *separator = "In those pictures, row by row, ";
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        if (used[color]) {
            arc_printf(out, "%s%x is %s", separator, (unsigned)color, arc_color_name(color));
            separator = ", ";
        }
    }
    arc_put(out, *separator == ',' ? ".\n" : "");
}

/* Those that a click is known to work on come first. */
static void say_list(const entry *first, const entry *end, bool full, arcread_buffer *out) {
    const size_t start = out->size;
    bool digits[ARCREAD_COLORS] = {false};
    int unsaid = 0;
    arc_put(out, first < end ? "The pieces, and where to click:\n" : "");
    for (int working = 1; working >= 0; working--) {
        for (const entry *at = first, *next = NULL; at < end; at = next) {
            next = end_of_alike(at, end);
            if (any_click_works(at, next) != working) {
                continue;
            }
            if (unsaid || (!full && arc_words_since(out, start) > LIST_WORDS)) {
                unsaid += (int)(next - at);
                continue;
            }
            say_alike(at, next, full, out);
            for (const char *digit = at->look.spelling; *digit; digit++) {
                digits[arc_digit_color(*digit)] |= *digit >= '0';
            }
        }
    }
    if (unsaid) {
        arc_put(out, "And ");
        arc_put_count(out, unsaid, "more piece");
        arc_put(out, ".\n");
    }
    say_digits(digits, out);
}

static entry entry_of(const arcread_scene *scene, const arcread_scene_object *object) {
    entry made = {object, arc_name_of(object, scene->controlled), arc_spoken_look_of(object), false, false};
    made.name.may_be_a_part = arc_is_shapeless(scene, object);
    for (size_t n = 0; n < scene->click_count && scene->clicks[n].status == ARCREAD_CLICK_WORKS; n++) {
        made.click_works |= scene->clicks[n].id == object->id;
    }
    return made;
}

arcread_code arc_say_pieces(const arcread_scene *scene, bool full, arcread_buffer *out,
                            arcread_error *error) {
    entry *entries = calloc(scene->object_count + 1, sizeof *entries);
    if (!entries) {
        return arc_out_of_memory(error);
    }
    size_t count = 0;
    entry player = {.name = {.kind = ""}};
    for (size_t n = 0; n < scene->object_count; n++) {
        if (scene->objects[n]->id == scene->controlled) {
            player = entry_of(scene, scene->objects[n]);
        } else if (scene->objects[n]->role == ARCREAD_ROLE_PIECE) {
            entries[count++] = entry_of(scene, scene->objects[n]);
        }
    }
    arc_sort(entries, count, sizeof *entries, compare_entries);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && arc_compare_names(&entries[first].name, &entries[end].name) == 0) {
            end++;
        }
        const bool is_other = strcmp(entries[first].name.kind, player.name.kind) == 0;
        const arc_color_set colors = entries[first].look.colors;
        for (size_t n = first; n < end; n++) {
            entries[n].name.is_other = is_other;
            entries[n].color_varies =
                colors != entries[end - 1].look.colors || (is_other && colors != player.look.colors);
        }
    }
    say_list(entries, entries + count, full, out);
    free(entries);
    return ARCREAD_OK;
}
