/* A scene's screen: the game, the player and its keys, the pieces, the budget, and then the scenery. */
#include <stdlib.h>

#include "core/action.h"
#include "engine/words.h"
#include "report/words/names.h"
#include "report/words/scene.h"

enum {
    CLOSING_WORDS = 22, /* kept back for the budget, the scenery and the count of what is left out */
    MOST_SCENERY_NAMES = 4,
    MOST_POINTS = 3 /* for a name; the others are only counted */
};

typedef struct entry {
    const arcread_scene_object *object;
    arc_object_name name;
    bool click_works;
} entry;

static int compare_entries(const void *first, const void *second) {
    const entry *a = first;
    const entry *b = second;
    const int by_name = arc_compare_names(&a->name, &b->name);
    const int by_place =
        (a->object->box.y - b->object->box.y) * ARCREAD_SIDE + a->object->box.x - b->object->box.x;
    return by_name ? by_name : by_place ? by_place : a->object->id - b->object->id;
}

/* How many entries from `first` on have its name. */
static size_t count_alike(const entry *first, const entry *end) {
    const entry *at = first;
    while (at < end && arc_compare_names(&at->name, &first->name) == 0) {
        at++;
    }
    return (size_t)(at - first);
}

/* How far a key moves the player in its own direction, or 0 if it does something else. */
static int stride_of(const arcread_scene *scene, arcread_facing key) {
    const arcread_cell unit = arc_toward((arcread_cell){0, 0}, key);
    const arcread_shift by = scene->key_moves[key];
    const int along = by.dy * unit.row + by.dx * unit.col;
    return along > 0 && along == abs(by.dy) + abs(by.dx) ? along : 0;
}

static void say_keys(const arcread_scene *scene, arcread_buffer *out) {
    arcread_facing keys[ARCREAD_FACING_RIGHT];
    size_t count = 0;
    bool alike = true;
    for (arcread_facing key = ARCREAD_FACING_UP; key <= ARCREAD_FACING_RIGHT; key++) {
        if (scene->key_moves[key].dy || scene->key_moves[key].dx) {
            keys[count++] = key;
            alike &= stride_of(scene, key) && stride_of(scene, key) == stride_of(scene, keys[0]);
        }
    }
    const size_t start = out->size;
    for (size_t n = 0; n < count; n++) {
        arc_put_separator(out, n, count, "and");
        arc_put(out, arc_facing_names[keys[n]]);
        if (!alike) {
            arc_put(out, " moves it ");
            arc_put_shift(out, scene->key_moves[keys[n]]);
        }
    }
    if (count && alike) {
        arc_put(out, count > 1 ? " move it " : " moves it ");
        arc_put_count(out, stride_of(scene, keys[0]), "pixel");
    }
    if (count) {
        arc_end_sentence(out, start);
    }
}

static void say_player(const arcread_scene *scene, const entry *player, arcread_buffer *out) {
    const arcread_scene_object *object = player->object;
    arc_put(out, "The ");
    arc_put_name(out, &player->name, 1);
    if (!object->named) {
        arc_printf(out, ", %s and %dx%d,", arc_color_name(arc_main_color(object)), object->box.width,
                   object->box.height);
    }
    arc_put(out, strcmp(player->name.given, "player") == 0 ? " is at " : ", which the keys steer, is at ");
    arc_put_point(out, object);
    arc_put(out, ".\n");
    say_keys(scene, out);
}

static void say_alike(const entry *first, size_t count, size_t most_points, arcread_buffer *out) {
    const size_t start = out->size;
    bool works = false;
    arc_put_name(out, &first->name, count);
    arc_put(out, count > most_points ? ", one at " : ": ");
    for (size_t n = 0; n < count; n++) {
        works |= first[n].click_works;
        if (n == 0 || count <= most_points) {
            arc_put(out, n ? "; " : "");
            arc_put_point(out, first[n].object);
            arc_put(out, first[n].object->point.row < 0 ? ", covered" : "");
        }
    }
    arc_put(out, works ? "; clicks work" : "");
    arc_end_sentence(out, start);
}

static bool any_click_works(const entry *first, size_t count) {
    while (count && !first[count - 1].click_works) {
        count--;
    }
    return count;
}

/* Those that a click is known to work on come first. */
static void say_pieces(const entry *first, const entry *end, int most_words, arcread_buffer *out) {
    const size_t start = out->size;
    const size_t most_points = most_words >= ARC_ALL_WORDS / 2 ? SIZE_MAX : MOST_POINTS;
    int unsaid = 0;
    arc_put(out, first < end ? "The pieces, and where to click:\n" : "");
    for (int working = 1; working >= 0; working--) {
        size_t count = 0;
        for (const entry *at = first; at < end; at += count) {
            count = count_alike(at, end);
            const size_t line = out->size;
            if (any_click_works(at, count) != working) {
                continue;
            }
            if (!unsaid) {
                say_alike(at, count, most_points, out);
            }
            if (unsaid || (most_points == MOST_POINTS && arc_words_since(out, start) > most_words)) {
                out->size = line;
                unsaid += (int)count;
            }
        }
    }
    if (unsaid) {
        const bool none_said = unsaid == end - first;
        out->size = none_said ? start : out->size;
        arc_put(out, none_said ? "The screen has " : "And ");
        arc_put_count(out, unsaid, "more piece");
        arc_put(out, ".\n");
    }
}

static void say_scenery(const arcread_scene *scene, const entry *first, const entry *end, bool full,
                        arcread_buffer *out) {
    size_t names = 0;
    for (const entry *at = first; at < end; at += count_alike(at, end)) {
        names++;
    }
    const size_t said = full || names <= MOST_SCENERY_NAMES ? names : MOST_SCENERY_NAMES - 1;
    arc_put(out, names ? "The scenery is " : "The background is ");
    for (size_t n = 0; n < said; n++, first += count_alike(first, end)) {
        arc_put_separator(out, n, said + (said < names), "and");
        arc_put_plain(out, first->name.given ? first->name.given : arc_color_name(first->name.color));
    }
    arc_printf(out, "%s%s%s.\n", said < names ? " and more" : "", names ? ", on " : "",
               arc_color_name(scene->background));
}

static const entry *end_of_role(const entry *at, const entry *end, arcread_role role) {
    while (at < end && at->name.role == role) {
        at++;
    }
    return at;
}

static void say_entries(const arcread_scene *scene, const entry *at, int most_words, arcread_buffer *out) {
    const size_t start = out->size;
    const entry *end = at + scene->object_count;
    if (at < end && at->name.is_player) {
        say_player(scene, at++, out);
    }
    const entry *scenery = end_of_role(at, end, ARCREAD_ROLE_PIECE);
    say_pieces(at, scenery, most_words - arc_words_since(out, start) - CLOSING_WORDS, out);
    if (scene->band_count) {
        arc_put(out, "The budget has ");
        arc_put_bands(out, scene);
        arc_put(out, " left.\n");
    }
    say_scenery(scene, scenery, end_of_role(scenery, end, ARCREAD_ROLE_SCENERY), most_words == ARC_ALL_WORDS,
                out);
}

arcread_code arc_say_scene(const arcread_scene *scene, int level, int most_words, arcread_buffer *out,
                           arcread_error *error) {
    entry *entries = calloc(scene->object_count + 1, sizeof *entries);
    if (!entries) {
        return arc_out_of_memory(error);
    }
    for (size_t n = 0; n < scene->object_count; n++) {
        entries[n] = (entry){scene->objects[n], arc_name_of(scene->objects[n], scene->controlled), false};
        for (size_t k = 0; k < scene->click_count && scene->clicks[k].status == ARCREAD_CLICK_WORKS; k++) {
            entries[n].click_works |= scene->clicks[k].id == scene->objects[n]->id;
        }
    }
    qsort(entries, scene->object_count, sizeof *entries, compare_entries);
    arc_put(out, scene->game ? "Game " : "Unknown game");
    arc_put_plain(out, scene->game ? scene->game : "");
    arc_printf(out, level >= 0 ? ", level %d.\n" : ".\n", level);
    say_entries(scene, entries, most_words, out);
    free(entries);
    return ARCREAD_OK;
}
