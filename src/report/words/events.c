/* What a step did to a scene. Pieces to which the same thing happened share a sentence. */
#include <stdlib.h>

#include "core/shape.h"
#include "core/sort.h"
#include "engine/words.h"
#include "report/words/news.h"
#include "report/words/places.h"
#include "report/words/scene.h"

enum {
    BRIEF_WORDS = 36, /* no further sentence is begun after so many */
    MOST_NAMES = 2,   /* in a sentence; the other pieces are counted */
    MOST_PLACES = 4,  /* likewise; of more pieces, only the area is given */
    MOST_MOVES = 3    /* different ones; past that, those of a numerous kind are told by place */
};

static const struct {
    const char *one, *several, *before_places;
} verbs[] = {[ARC_MOVES] = {"moves ", "move ", ", to "},
             [ARC_IS_NOW_AT] = {"is now", "are now", " at "},
             [ARC_ROTATES] = {"rotates", "rotate", " at "},
             [ARC_ROTATES_RIGHT] = {"rotates clockwise", "rotate clockwise", " at "},
             [ARC_ROTATES_LEFT] = {"rotates anticlockwise", "rotate anticlockwise", " at "},
             [ARC_TURNS_ROUND] = {"turns round", "turn round", " at "},
             [ARC_FLIPS] = {"flips", "flip", " at "},
             [ARC_BECOMES] = {"becomes ", "become ", " at "},
             [ARC_RECOLORS] = {"turns ", "turn ", " at "},
             [ARC_RECOLORS_PARTLY] = {"turns partly ", "turn partly ", " at "},
             [ARC_GROWS] = {"grows", "grow", " at "},
             [ARC_SHRINKS] = {"shrinks", "shrink", " at "},
             [ARC_SHOWS_MORE] = {"is more in view", "are more in view", " at "},
             [ARC_SHOWS_LESS] = {"is less in view", "are less in view", " at "},
             [ARC_CHANGES] = {"changes", "change", " at "},
             [ARC_VANISHES] = {"is gone", "are gone", " from "},
             [ARC_LEAVES_VIEW] = {"goes out of view", "go out of view", " at "},
             [ARC_APPEARS] = {"appears", "appear", " at "},
             [ARC_ENTERS_VIEW] = {"comes into view", "come into view", " at "}};

static int compare_deeds(const arc_news *a, const arc_news *b) {
    return a->verb != b->verb       ? (int)a->verb - (int)b->verb
           : a->by.dy != b->by.dy   ? a->by.dy - b->by.dy
           : a->by.dx != b->by.dx   ? a->by.dx - b->by.dx
           : a->verb == ARC_BECOMES ? arc_compare_names(&a->new_name, &b->new_name)
                                    : a->color - b->color;
}

static int compare_news(const void *first, const void *second) {
    const arc_news *a = first;
    const arc_news *b = second;
    const int by_deed =
        a->with_player != b->with_player ? b->with_player - a->with_player : compare_deeds(a, b);
    return by_deed ? by_deed : arc_compare_names(&a->name, &b->name);
}

static size_t count_same_deed(const arc_news *first, const arc_news *end) {
    const arc_news *at = first;
    while (at < end && compare_deeds(at, first) == 0) {
        at++;
    }
    return (size_t)(at - first);
}

static size_t count_same_name(const arc_news *first, const arc_news *end) {
    const arc_news *at = first;
    while (at < end && arc_compare_names(&at->name, &first->name) == 0) {
        at++;
    }
    return (size_t)(at - first);
}

static size_t count_names(const arc_news *first, const arc_news *end) {
    size_t names = 0;
    for (const arc_news *at = first; at < end; at += count_same_name(at, end)) {
        names++;
    }
    return names;
}

static bool is_one_of_many(const arc_news *one, const arc_news *all, size_t count) {
    int many = 0;
    for (size_t n = 0; n < count && many <= MOST_PLACES; n++) {
        many += all[n].verb <= ARC_IS_NOW_AT && arc_compare_names(&all[n].name, &one->name) == 0;
    }
    return many > MOST_PLACES;
}

/* Like deeds come together, the player's first. */
static void sort_news(arc_news *all, size_t count, bool full) {
    arc_sort(all, count, sizeof *all, compare_news);
    int moves = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        end = first + count_same_deed(all + first, all + count);
        moves += all[first].verb == ARC_MOVES;
        for (size_t n = first; n < end; n++) {
            all[n].with_player = all[first].name.is_player;
        }
    }
    for (size_t n = 0; n < count && moves > MOST_MOVES && !full; n++) {
        if (all[n].verb == ARC_MOVES && !all[n].with_player && is_one_of_many(&all[n], all, count)) {
            all[n].verb = ARC_IS_NOW_AT;
            all[n].by = (arcread_shift){0};
        }
    }
    arc_sort(all, count, sizeof *all, compare_news);
}

/* "the player and 2 boxes", or "the player and 7 other pieces" */
static void put_subjects(const arc_news *first, const arc_news *end, bool full, arcread_buffer *out) {
    const size_t names = count_names(first, end);
    const size_t said = full || names <= MOST_NAMES ? names : first->name.named || first->name.is_player;
    for (size_t n = 0, count = 0; n < said; n++, first += count) {
        count = count_same_name(first, end);
        arc_put_separator(out, n, said + (said < names), "and");
        if (count == 1 && first->is_the_one) {
            arc_put(out, first->name.is_player && !first->name.named ? "the steered " : "the ");
            arc_put_name(out, &first->name, 1);
        } else {
            arc_put_some(out, &first->name, count);
        }
    }
    bool countable = true;
    for (const arc_news *other = first; other < end; other++) {
        countable = countable && !other->name.may_be_a_part;
    }
    if (said < names && countable) {
        arc_printf(out, said ? " and %td other pieces" : "%td pieces", end - first);
    } else if (said < names) {
        arc_put(out, said ? " and other pieces" : "several pieces");
    }
}

/* In the order of the subjects. The player needs none, since it is followed from its first place. */
static void put_places(const arc_news *first, size_t count, bool full, arcread_buffer *out) {
    const char *before = verbs[first->verb].before_places;
    if (first->name.is_player && (count == 1 || first->verb == ARC_MOVES)) {
        return;
    }
    if (!full && count > MOST_PLACES) {
        arcread_box area = {0};
        for (size_t n = 0; n < count; n++) {
            area = arc_box_union(area, first[n].object->box);
        }
        arc_printf(out, "%swithin ", strcmp(before, " at ") == 0 ? " " : before);
        arc_put_pixels(out, area);
        return;
    }
    for (size_t n = 0; n < count; n++) {
        arc_put(out, n ? "; " : before);
        arc_put_point(out, first[n].object);
    }
}

static void put_deed(const arc_news *first, size_t count, bool full, arcread_buffer *out) {
    const bool is_vague = first->verb == ARC_IS_NOW_AT && !full && count > MOST_PLACES;
    const arc_verb verb = is_vague ? ARC_CHANGES : first->verb;
    arc_printf(out, " %s", count > 1 ? verbs[verb].several : verbs[verb].one);
    if (verb == ARC_MOVES) {
        arc_put_shift(out, first->by);
    } else if (verb == ARC_RECOLORS || verb == ARC_RECOLORS_PARTLY) {
        arc_put(out, arc_color_name(first->color));
    } else if (verb == ARC_BECOMES) {
        arc_put_some(out, &first->new_name, count);
    }
    put_places(first, count, full, out);
}

/* "something changes among the mirror and reflection pieces within x 3 to 9, y 0 to 5" */
static void put_tangle(const arc_news *first, const arc_news *end, arcread_buffer *out) {
    arcread_box area = {0};
    for (const arc_news *at = first; at < end; at++) {
        area = arc_box_union(area, at->area);
    }
    first += *first->name.kind ? 0 : count_same_name(first, end); /* the nameless are sorted first */
    const size_t names = count_names(first, end);
    arc_put(out, names ? "something changes among the " : "something changes within ");
    for (size_t n = 0; n < names; n++, first += count_same_name(first, end)) {
        arc_put_separator(out, n, names, "and");
        arc_put_plain(out, first->name.kind);
    }
    arc_put(out, names ? " pieces within " : "");
    arc_put_pixels(out, area);
}

static void say_news(const arc_news *at, const arc_news *end, bool full, size_t line, arcread_buffer *out) {
    for (size_t count = 0; at < end && (full || arc_words_since(out, line) < BRIEF_WORDS); at += count) {
        const size_t start = out->size;
        count = count_same_deed(at, end);
        arc_put_char(out, ' ');
        if (at->verb == ARC_TANGLES) {
            put_tangle(at, at + count, out);
        } else {
            put_subjects(at, at + count, full, out);
            put_deed(at, count, full, out);
        }
        /* "the player moves 4 left and rotates" */
        if (count == 1 && at->name.is_player && at + 1 < end && at[1].object == at->object &&
            count_same_deed(at + 1, end) == 1) {
            arc_put(out, " and");
            put_deed(++at, 1, full, out);
        }
        arc_end_clause(out, line, start);
    }
    if (at < end) {
        arc_put_char(out, ' ');
        arc_put_count(out, (int)(end - at), "more change");
        arc_put_char(out, '.');
    }
}

/* A counter stands for its marks, unless one has a name that says what is counted. */
static bool is_told_by_a_counter(const arcread_scene *scene, const arcread_scene_object *piece) {
    for (size_t n = 0; n < scene->counter_count; n++) {
        const arcread_counter *at = &scene->counters[n];
        if (arc_box_holds(at->box, piece->box) && (at->budget || !piece->named)) {
            return true;
        }
    }
    return false;
}

/* But for the player, a scroll stands for all that it moves, and for all that comes into view or leaves it.
 */
static bool is_worth_telling(const arcread_scene *scene, const arc_news *told, bool full) {
    const arcread_shift scroll = scene->scroll;
    const bool scrolled = told->verb == ARC_MOVES && told->by.dy == scroll.dy && told->by.dx == scroll.dx;
    return told->object->id == scene->controlled || (!scrolled && (full || !(scroll.dy || scroll.dx)));
}

static arcread_code say_changes(const arcread_scene *before, const arcread_scene *scene,
                                arcread_action action, bool full, size_t line, arcread_buffer *out,
                                arcread_error *error) {
    size_t gathered = 0;
    size_t count = 0;
    arc_news *all = arc_gather_news(before, scene, action, &gathered);
    if (!all) {
        return arc_out_of_memory(error);
    }
    for (size_t n = 0; n < gathered; n++) {
        all[count] = all[n];
        count += is_worth_telling(scene, &all[n], full) && !is_told_by_a_counter(scene, all[n].object);
    }
    sort_news(all, count, full);
    say_news(all, all + count, full, line, out);
    free(all);
    return ARCREAD_OK;
}

static bool has_counted(const arcread_scene *before, const arcread_counter *counter) {
    for (size_t n = 0; before && n < before->counter_count; n++) {
        if (arc_boxes_overlap(before->counters[n].box, counter->box)) {
            return before->counters[n].left != counter->left;
        }
    }
    return true;
}

static void say_counters(const arcread_scene *before, const arcread_scene *scene, size_t line,
                         arcread_buffer *out) {
    for (size_t n = 0; n < scene->counter_count; n++) {
        const size_t start = out->size;
        if (has_counted(before, &scene->counters[n])) {
            arc_put_char(out, ' ');
            arc_put_counter(out, &scene->counters[n]);
            arc_end_clause(out, line, start);
        }
    }
}

static bool is_budget_unchanged(const arcread_scene *before, const arcread_scene *scene) {
    bool same = before->band_count == scene->band_count;
    for (size_t n = 0; same && n < scene->band_count; n++) {
        same = before->bands[n].left == scene->bands[n].left;
    }
    return same;
}

/* A band of several layers can lose a pixel and keep its number. */
static bool are_bands_redrawn(const arcread_world *before, const arcread_world *after) {
    for (size_t n = 0; n < before->band_count && n < after->band_count; n++) {
        const arcread_budget *was = &before->bands[n];
        const arcread_budget *now = &after->bands[n];
        if (!arc_boxes_equal(was->box, now->box) ||
            memcmp(was->pixels, now->pixels, (size_t)arc_box_area(now->box)) != 0) {
            return true;
        }
    }
    return false;
}

arcread_code arc_say_events(const arcread_scene *before, const arcread_scene *scene, arcread_action action,
                            bool full, arcread_buffer *out, arcread_error *error) {
    const size_t line = out->size;
    if (scene->start == ARCREAD_START_RESET) {
        arc_put(out, " the level begins again.");
    } else if (scene->scroll.dy || scene->scroll.dx) {
        arc_put(out, " the ground scrolls ");
        arc_put_shift(out, scene->scroll);
        arc_put_char(out, '.');
    }
    if (scene->event_count || scene->missing_count) {
        ARC_TRY(say_changes(before, scene, action, full, line, out, error));
    }
    say_counters(before, scene, line, out);
    if (before && scene->start == ARCREAD_START_NONE && !scene->scroll.dy && !scene->scroll.dx) {
        ARC_TRY(arc_say_ground_changes(before->world, scene->world, full, line, out, error));
    }
    if (full || out->size == line) {
        arc_say_transients(scene, full, line, out);
    }
    const bool spent = scene->band_count && (!before || !is_budget_unchanged(before, scene) ||
                                             are_bands_redrawn(before->world, scene->world));
    arc_put(out, out->size > line ? "" : spent ? " only the budget changes." : " nothing changes.");
    if (spent) {
        arc_put_char(out, ' ');
        arc_put_bands(out, scene);
        arc_put(out, " left.");
    }
    return ARCREAD_OK;
}
