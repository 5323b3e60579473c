#include "report/words/news.h"

#include <stdlib.h>

#include "core/action.h"
#include "core/shape.h"
#include "report/words/looks.h"
#include "report/words/sides.h"
#include "world/world.h"

enum {
    SHORT_MOVE = 8 /* pixels, or one cell if that is more; a longer move may be a like piece's appearing */
};

typedef struct step {
    const arcread_scene *before, *after;
    arcread_action action;
    const arc_sides *sides;
} step;

/* One piece on both sides; NULL where it is not. */
typedef struct pair {
    const arcread_scene_object *was, *now;
} pair;

static const arcread_scene nothing = {.controlled = ARC_NO_PIECE};

static const arcread_scene_object *find_object(const arcread_scene *scene, int id) {
    for (size_t n = 0; n < scene->object_count; n++) {
        if (scene->objects[n]->id == id) {
            return scene->objects[n];
        }
    }
    return NULL;
}

static bool have_one_kind(const arcread_scene_object *a, const arcread_scene_object *b) {
    return strcmp(a->kind, b->kind) == 0;
}

static bool have_one_picture(const arcread_scene_object *a, const arcread_scene_object *b) {
    return a->box.height == b->box.height && a->box.width == b->box.width &&
           memcmp(a->pixels, b->pixels, (size_t)arc_box_area(a->box)) == 0;
}

typedef bool likeness(const arcread_scene_object *a, const arcread_scene_object *b);

static bool has_a_like(const arcread_scene *scene, const arcread_scene_object *object, likeness *alike) {
    for (size_t n = 0; object && n < scene->object_count; n++) {
        const arcread_scene_object *other = scene->objects[n];
        if (other->id != object->id && other->role == ARCREAD_ROLE_PIECE && alike(other, object)) {
            return true;
        }
    }
    return false;
}

static bool is_unique(const step *s, pair piece, likeness *alike) {
    return !has_a_like(s->before, piece.was, alike) && !has_a_like(s->after, piece.now, alike);
}

/* Whether a screen's sheet has nothing like it. It is then likely to be what shows of a piece. */
static bool is_fragment(const arcread_scene *scene, const arcread_scene_object *object) {
    const arcread_world *world = scene->game && object && !object->named ? scene->world : NULL;
    for (size_t n = 0; world && n < world->piece_count; n++) {
        if (world->pieces[n].unnamed && strcmp(world->pieces[n].kind, object->kind) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_shapeless(const step *s, const arcread_scene_object *object) {
    return object && (arc_is_shapeless(s->before, object) || arc_is_shapeless(s->after, object));
}

static bool may_be_a_part(const step *s, pair piece) {
    return (is_shapeless(s, piece.was) || is_shapeless(s, piece.now)) && !is_unique(s, piece, have_one_kind);
}

static const arcread_event *find_move(const arcread_scene *scene, int id) {
    for (size_t n = 0; n < scene->event_count; n++) {
        if (scene->events[n].type == ARCREAD_EVENT_MOVED && scene->events[n].id == id) {
            return &scene->events[n];
        }
    }
    return NULL;
}

static int distance_of(arcread_shift by) {
    return abs(by.dy) + abs(by.dx);
}

static int short_move_in(const arcread_scene *scene) {
    return arc_most(SHORT_MOVE, scene->cell);
}

/* Going with the player, or with the ground, is as ordinary as a short move. */
static bool is_ordinary(const arcread_scene *scene, int id, arcread_shift by) {
    const arcread_event *players = id == scene->controlled ? NULL : find_move(scene, scene->controlled);
    return distance_of(by) <= short_move_in(scene) || arc_shifts_equal(by, scene->scroll) ||
           (players && arc_shifts_equal(by, players->by));
}

/* Whether one picture is the other with its axes exchanged, and then each reversed, as asked. */
static bool is_image(pair piece, bool exchanged, bool reverse_y, bool reverse_x) {
    const arcread_box old = piece.was->box;
    const int height = piece.now->box.height;
    const int width = piece.now->box.width;
    bool same = old.height == (exchanged ? width : height) && old.width == (exchanged ? height : width);
    for (int at = 0; same && at < height * width; at++) {
        const int y = reverse_y ? height - 1 - at / width : at / width;
        const int x = reverse_x ? width - 1 - at % width : at % width;
        same = piece.now->pixels[at] == piece.was->pixels[exchanged ? x * height + y : y * width + x];
    }
    return same;
}

static arc_verb name_turn(pair piece) {
    const bool right = is_image(piece, true, false, true);
    const bool left = is_image(piece, true, true, false);
    if (right || left) {
        return !left ? ARC_ROTATES_RIGHT : !right ? ARC_ROTATES_LEFT : ARC_ROTATES;
    }
    if (is_image(piece, false, true, true)) {
        return ARC_TURNS_ROUND;
    }
    return is_image(piece, false, false, true) || is_image(piece, false, true, false) ? ARC_FLIPS
                                                                                      : ARC_CHANGES;
}

static bool has_kept_its_shape(pair piece) {
    bool kept =
        piece.was->box.height == piece.now->box.height && piece.was->box.width == piece.now->box.width;
    for (int at = 0; kept && at < arc_box_area(piece.now->box); at++) {
        kept = (piece.was->pixels[at] == ARC_CLEAR_PIXEL) == (piece.now->pixels[at] == ARC_CLEAR_PIXEL);
    }
    return kept || name_turn(piece) != ARC_CHANGES;
}

/* Whether a twin of the mover has appeared so near that it could as well be the one that has moved. */
static bool is_rival_of(const step *s, const arcread_event *arrival, const arcread_event *move) {
    if (move->type != ARCREAD_EVENT_MOVED || arrival->type != ARCREAD_EVENT_APPEARED ||
        move->id == s->after->controlled || arrival->id == move->id) {
        return false;
    }
    const arcread_scene_object *twin = find_object(s->after, arrival->id);
    const arcread_scene_object *start = find_object(s->before, move->id);
    return twin && start && have_one_kind(twin, start) &&
           arc_box_area(twin->box) == arc_box_area(start->box) &&
           distance_of(arc_centre_shift(start->box, twin->box)) <= distance_of(move->by);
}

static bool has_a_rival(const step *s, const arcread_event *event) {
    for (const arcread_event *other = s->after->events; other < s->after->events + s->after->event_count;
         other++) {
        if (is_rival_of(s, event, other) || is_rival_of(s, other, event)) {
            return true;
        }
    }
    return false;
}

/* A click on one of several twins may have taken it away, and put another beside it. */
static bool may_be_replaced(const step *s, pair piece) {
    return s->action.id == ARCREAD_ACTION_CLICK && !is_unique(s, piece, have_one_picture) &&
           arc_object_color_at(piece.was, s->action.y, s->action.x) != ARC_CLEAR &&
           !arc_boxes_overlap(piece.was->box, piece.now->box);
}

/* Two pieces of one size that seem to change places may have exchanged their colours. */
static bool may_have_swapped_looks(const step *s, pair piece, arcread_shift by) {
    for (size_t n = 0; !arc_is_move(s->action) && n < s->after->event_count; n++) {
        const arcread_event *other = &s->after->events[n];
        const bool opposite = arc_shifts_equal(other->by, (arcread_shift){-by.dy, -by.dx});
        const arcread_scene_object *now = opposite ? find_object(s->after, other->id) : NULL;
        if (now && arc_boxes_equal(now->box, piece.was->box)) {
            return true;
        }
    }
    return false;
}

/* What seems to jump over a twin may be the two of them, each taking a step. */
static bool passes_a_twin(const step *s, pair piece) {
    const arcread_box path = arc_box_union(piece.was->box, piece.now->box);
    const bool straight = path.height == piece.now->box.height || path.width == piece.now->box.width;
    for (size_t n = 0; straight && n < s->after->object_count; n++) {
        const arcread_scene_object *other = s->after->objects[n];
        if (arc_box_holds(path, other->box) && !arc_boxes_overlap(other->box, piece.was->box) &&
            !arc_boxes_overlap(other->box, piece.now->box) && have_one_picture(other, piece.now) &&
            !find_move(s->after, other->id)) {
            return true;
        }
    }
    return false;
}

/* The longer the move and the more the piece has changed, the surer it must be that no other could be meant.
 */
static bool is_sure_move(const step *s, pair piece, const arcread_event *move) {
    const bool ordinary = is_ordinary(s->after, piece.now->id, move->by);
    const bool is_known =
        piece.now->named || (piece.now->id == s->after->controlled && arc_is_move(s->action));
    if (!piece.was) {
        return ordinary;
    }
    if (piece.was->named && piece.now->named && !have_one_kind(piece.was, piece.now)) {
        return false; /* one may have gone beneath the other */
    }
    if (has_a_rival(s, move) || passes_a_twin(s, piece) || may_be_replaced(s, piece) ||
        may_have_swapped_looks(s, piece, move->by) || (piece.was->point.row < 0 && !arc_is_move(s->action))) {
        return false;
    }
    /* The middle of a shapeless piece shifts by whatever it takes in or lets go of. */
    const bool is_firm = have_one_picture(piece.was, piece.now) || !is_shapeless(s, piece.now);
    if (is_unique(s, piece, have_one_kind) && (ordinary || (is_known && is_firm))) {
        return true;
    }
    if (!have_one_picture(piece.was, piece.now)) {
        return ordinary && has_kept_its_shape(piece) && is_unique(s, piece, have_one_picture);
    }
    const bool is_distinctive = is_known || arc_bit_count(arc_spoken_look_of(piece.now).colors) > 1;
    return ordinary || (is_distinctive && !may_be_a_part(s, piece) && is_unique(s, piece, have_one_picture));
}

/* A thing that grows keeps every pixel that it had, and one that takes a colour keeps its shape. */
static void name_change(const step *s, pair piece, bool moved, arc_news *told) {
    arcread_scene_object old = *piece.was;
    if (moved && (old.box.height != piece.now->box.height || old.box.width != piece.now->box.width)) {
        return;
    }
    old.box = moved ? piece.now->box : old.box;
    const arcread_box both = arc_box_union(old.box, piece.now->box);
    bool gains = false;
    bool loses = false;
    arc_color_set new_colors = 0;
    ARC_EACH_ROW(y, both) {
        for (int x = both.x; x < arc_box_right(both); x++) {
            const int from = arc_object_color_at(&old, y, x);
            const int to = arc_object_color_at(piece.now, y, x);
            gains |= from == ARC_CLEAR && to != ARC_CLEAR;
            loses |= from != ARC_CLEAR && to == ARC_CLEAR;
            new_colors |= from != to && to != ARC_CLEAR ? 1U << to : 0;
        }
    }
    const bool resized = !arc_boxes_equal(old.box, piece.now->box);
    if (resized && gains && !loses) {
        told->verb = arc_may_hide_rest(&s->sides->before, piece.now, &old) ? ARC_SHOWS_MORE : ARC_GROWS;
    } else if (resized && loses && !gains) {
        told->verb = arc_may_hide_rest(&s->sides->after, &old, piece.now) ? ARC_SHOWS_LESS : ARC_SHRINKS;
    } else if (!gains && !loses && arc_bit_count(new_colors) == 1) {
        told->verb = arc_spoken_look_of(piece.now).colors == new_colors ? ARC_RECOLORS : ARC_RECOLORS_PARTLY;
        told->color = arc_first_bit(new_colors);
    }
}

/* The player is the one piece of its kind that the keys steer, and steered before. */
static arc_news introduce(const step *s, pair piece) {
    const arcread_scene_object *first = piece.was ? piece.was : piece.now;
    const bool unique = is_unique(s, piece, have_one_kind);
    const int steered = (piece.now ? s->after : s->before)->controlled;
    const bool takes_over = s->before->controlled != ARC_NO_PIECE && s->before->controlled != steered;
    arc_news told = {.object = piece.now ? piece.now : piece.was,
                     .name = arc_name_of(first, unique && !takes_over ? steered : ARC_NO_PIECE),
                     .is_the_one = unique && (piece.was || first->id == steered),
                     .is_fragment = is_fragment(s->before, piece.was) || is_fragment(s->after, piece.now),
                     .is_shapeless = is_shapeless(s, piece.was) || is_shapeless(s, piece.now),
                     .area = piece.now ? arc_box_union(first->box, piece.now->box) : first->box,
                     .verb = ARC_CHANGES};
    told.name.may_be_a_part = may_be_a_part(s, piece);
    return told;
}

static void name_as_it_is_now(arc_news *told, arc_verb verb) {
    const bool is_part = told->name.may_be_a_part;
    told->name = arc_name_of(told->object, ARC_NO_PIECE);
    told->name.may_be_a_part = is_part;
    told->is_the_one = false;
    told->verb = verb;
}

/* The functions that judge return false if there is nothing to say. */

/* Where the ground changes around a piece, its picture may be cut off, and a like one may have come to light.
 */
static bool judge_mover(const step *s, pair piece, const arcread_event *event, const arcread_event *move,
                        arc_news *told) {
    const bool same = !piece.was || have_one_picture(piece.was, piece.now);
    const bool swept = arc_is_swept(s->sides, told->area);
    const bool is_plain = told->name.is_player || (same && is_ordinary(s->after, move->id, move->by));
    const bool is_scrap = told->name.may_be_a_part && arc_box_area(piece.now->box) == 1;
    if (!is_sure_move(s, piece, move) || (swept && !is_plain && !(same && told->is_the_one)) || is_scrap) {
        name_as_it_is_now(told, ARC_IS_NOW_AT);
        return event == move;
    }
    if (event == move) {
        told->verb = ARC_MOVES;
        told->by = move->by;
        return true;
    }
    if (piece.was && event->type == ARCREAD_EVENT_TURNED) {
        told->verb = name_turn(piece);
    } else if (piece.was) {
        name_change(s, piece, true, told);
    }
    /* What shows of a shapeless piece depends on what it has come to lie on. */
    return piece.was &&
           !(told->is_shapeless && (told->verb == ARC_CHANGES || told->verb == ARC_RECOLORS_PARTLY));
}

/* Whether another piece of its kind shows at its point on that side. The two may be one. */
static bool has_namesake_in_place(const arcread_scene *scene, const arc_side *side,
                                  const arcread_scene_object *piece) {
    const arcread_cell point = arc_point_of(piece);
    const bool shows = arc_box_holds(ARC_WHOLE_SCREEN, (arcread_box){point.row, point.col, 1, 1});
    const arcread_scene_object *other = shows ? find_object(scene, side->top[point.row][point.col]) : NULL;
    return other && other->id != piece->id && have_one_kind(other, piece);
}

/* Whether a short move could take the piece beneath another, as that lies in `scene`. One of the two must be
 * known to move. */
static bool is_beside_a_cover(const step *s, const arcread_scene *scene, const arcread_scene_object *piece) {
    const bool steered = piece->id == s->before->controlled || piece->id == s->after->controlled;
    for (size_t n = 0; n < scene->object_count; n++) {
        const arcread_scene_object *cover = scene->objects[n];
        if (cover->role == ARCREAD_ROLE_PIECE && cover->id != piece->id &&
            cover->box.height >= piece->box.height && cover->box.width >= piece->box.width &&
            arc_box_holds(arc_box_grown(cover->box, short_move_in(scene)), piece->box) &&
            (steered || find_move(s->after, cover->id))) {
            return true;
        }
    }
    return false;
}

/* Whether a piece of its kind and colours has come or gone close by, as that lies in `scene`. */
static bool is_beside_a_busy_namesake(const step *s, const arcread_scene *scene,
                                      const arcread_scene_object *piece) {
    const arcread_box reach = arc_box_grown(piece->box, short_move_in(scene));
    for (size_t n = 0; piece->named && n < s->after->event_count; n++) {
        const arcread_event *event = &s->after->events[n];
        const bool may_be = event->type != ARCREAD_EVENT_CHANGED && strcmp(event->kind, piece->kind) == 0;
        const arcread_scene_object *other = may_be ? find_object(scene, event->id) : NULL;
        if (other && other->id != piece->id && arc_box_holds(reach, other->box) &&
            (arc_spoken_look_of(other).colors & arc_spoken_look_of(piece).colors)) {
            return true;
        }
    }
    return false;
}

static bool judge_coming_or_going(const step *s, const arcread_event *event, arc_news *told) {
    const bool came = event->type == ARCREAD_EVENT_APPEARED;
    const arc_side *without = came ? &s->sides->before : &s->sides->after;
    const arcread_scene *scene = came ? s->before : s->after;
    const bool hidden = arc_is_swept(s->sides, told->area) ||
                        arc_may_hide_rest(without, told->object, NULL) ||
                        is_beside_a_cover(s, scene, told->object);
    if (has_a_rival(s, event)) {
        told->verb = ARC_IS_NOW_AT;
    } else if (has_namesake_in_place(scene, without, told->object) ||
               is_beside_a_busy_namesake(s, scene, told->object)) {
        told->verb = ARC_TANGLES;
    } else {
        told->verb =
            came ? (hidden ? ARC_ENTERS_VIEW : ARC_APPEARS) : (hidden ? ARC_LEAVES_VIEW : ARC_VANISHES);
    }
    return event->part_of < 0; /* otherwise it is the tracker that has changed its mind */
}

static bool judge_change(const step *s, pair piece, const arcread_event *event, arc_pixel_counts pixels,
                         arc_news *told) {
    const bool same_box = arc_boxes_equal(piece.was->box, piece.now->box);
    const bool renamed = piece.now->named && !have_one_kind(piece.was, piece.now);
    if (arc_is_swept(s->sides, told->area) && (!same_box || pixels.before != pixels.after)) {
        if (renamed && pixels.after > pixels.before) {
            name_as_it_is_now(told, ARC_SHOWS_MORE);
        }
        told->verb = pixels.after > pixels.before ? ARC_SHOWS_MORE : ARC_SHOWS_LESS;
        told->is_fragment = false;
        return pixels.before != pixels.after;
    }
    if (event->type == ARCREAD_EVENT_TURNED) {
        told->verb = name_turn(piece);
        return true;
    }
    if (!renamed) {
        name_change(s, piece, false, told);
    } else if (told->is_shapeless && !same_box) {
        told->verb = ARC_TANGLES;
    } else if (is_shapeless(s, piece.was) == is_shapeless(s, piece.now) || told->name.may_be_a_part) {
        told->verb = ARC_BECOMES;
        told->new_name = arc_name_of(piece.now, ARC_NO_PIECE);
        told->new_name.may_be_a_part = told->name.may_be_a_part;
    }
    return pixels.own || told->verb == ARC_SHOWS_MORE || told->verb == ARC_SHOWS_LESS ||
           told->verb == ARC_TANGLES;
}

/* A part that was covered may never have been there, and neither may a piece beneath one of its own kind. */
static bool judge_missing(const step *s, const arcread_event *event, arc_news *told) {
    const pair piece = {find_object(s->before, event->id), NULL};
    if (!piece.was || piece.was->role != ARCREAD_ROLE_PIECE) {
        return false;
    }
    *told = introduce(s, piece);
    told->verb = ARC_VANISHES;
    return !told->is_shapeless && !told->is_fragment &&
           !has_namesake_in_place(s->before, &s->sides->before, piece.was);
}

static bool judge(const step *s, const arcread_event *event, arc_news *told) {
    const bool left = event->type == ARCREAD_EVENT_VANISHED;
    const pair piece = {find_object(s->before, event->id), left ? NULL : find_object(s->after, event->id)};
    const arcread_scene_object *subject = left ? piece.was : piece.now;
    if (!subject || subject->role != ARCREAD_ROLE_PIECE) { /* the ground is told by place */
        return false;
    }
    *told = introduce(s, piece);
    const arcread_event *move = left ? NULL : find_move(s->after, event->id);
    if (move) {
        return judge_mover(s, piece, event, move, told);
    }
    const arc_pixel_counts pixels = arc_count_pixels_of(s->sides, event->id, told->area);
    const bool said = left || event->type == ARCREAD_EVENT_APPEARED ? judge_coming_or_going(s, event, told)
                      : piece.was ? judge_change(s, piece, event, pixels, told)
                                  : true;
    /* Where most of what it has gained or lost looks as it did, the screen has only been cut up anew. */
    if (pixels.changed && pixels.reassigned > pixels.changed && !arc_is_swept(s->sides, told->area)) {
        told->verb = ARC_TANGLES;
    }
    return said;
}

/* What a part seems to do also when something crosses it, and cuts it otherwise than before. */
static bool suggests_a_new_cut(const arc_news *told) {
    const bool comes_or_goes = told->verb >= ARC_VANISHES;
    return told->verb == ARC_TANGLES || told->is_fragment ||
           (told->name.may_be_a_part &&
            (comes_or_goes || told->verb == ARC_IS_NOW_AT || told->verb == ARC_CHANGES ||
             told->verb == ARC_SHOWS_MORE || told->verb == ARC_SHOWS_LESS));
}

/* A new cut may have taken in the other parts of its kind, what lies in its area, and the piece that a
 * fragment is of. */
static bool is_caught_in(const arc_news *told, const arc_news *tangle) {
    if (told->name.may_be_a_part && strcmp(told->name.kind, tangle->name.kind) == 0) {
        return true;
    }
    const bool is_firm = told->verb < ARC_VANISHES &&
                         (!told->is_shapeless || (told->verb == ARC_MOVES && !told->name.may_be_a_part));
    return !is_firm &&
           (arc_boxes_overlap(told->area, tangle->area) ||
            (tangle->is_fragment && told->verb >= ARC_VANISHES &&
             (arc_spoken_look_of(told->object).colors & arc_spoken_look_of(tangle->object).colors)));
}

static void find_tangles(arc_news *all, size_t count) {
    for (arc_news *sign = all; sign < all + count; sign++) {
        for (arc_news *other = all; suggests_a_new_cut(sign) && other < all + count; other++) {
            other->is_tangled |= other == sign || is_caught_in(other, sign);
        }
    }
    for (arc_news *told = all; told < all + count; told++) {
        if (told->is_tangled) {
            *told = (arc_news){.object = told->object,
                               .name = {.kind = told->name.named ? told->name.kind : ""},
                               .area = told->area,
                               .verb = ARC_TANGLES};
        }
    }
}

bool arc_is_sure_move(const arcread_scene *before, const arcread_scene *scene, arcread_action action,
                      const arcread_event *move) {
    const step s = {before ? before : &nothing, scene, action, NULL};
    const pair piece = {find_object(s.before, move->id), find_object(scene, move->id)};
    return piece.now && is_sure_move(&s, piece, move);
}

arc_news *arc_gather_news(const arcread_scene *before, const arcread_scene *scene, arcread_action action,
                          size_t *count) {
    arc_sides *sides = malloc(sizeof *sides);
    arc_news *all = sides ? calloc(scene->event_count + scene->missing_count + 1, sizeof *all) : NULL;
    *count = 0;
    if (all) {
        const step s = {before ? before : &nothing, scene, action, sides};
        arc_compare_sides(s.before, scene, sides);
        for (size_t n = 0; n < scene->event_count; n++) {
            *count += judge(&s, &scene->events[n], &all[*count]);
        }
        for (size_t n = 0; n < scene->missing_count; n++) {
            *count += judge_missing(&s, &scene->missing[n], &all[*count]);
        }
        find_tangles(all, *count);
    }
    free(sides);
    return all;
}
