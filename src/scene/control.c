#include "scene/control.h"

void arc_control_clear(arc_control *control) {
    *control = (arc_control){.id = ARC_NO_ID, .last_id = ARC_NO_ID};
}

static arcread_shift direction_of(arcread_shift by) {
    return (arcread_shift){(by.dy > 0) - (by.dy < 0), (by.dx > 0) - (by.dx < 0)};
}

static bool is_usual(int key, arcread_shift by) {
    arcread_cell usual = arc_toward((arcread_cell){0}, (arcread_facing)key);
    return arc_shifts_equal(direction_of(by), (arcread_shift){usual.row, usual.col});
}

/* Whether some key moves it another way than the key points, as with a mirror image of the player. */
static bool is_contrary(const arc_steering *steering) {
    bool contrary = false;
    for (int key = ARCREAD_ACTION_UP; key < ARC_KEYS; key++) {
        contrary |= arc_is_shift(steering->moves[key]) && !is_usual(key, steering->moves[key]);
    }
    return contrary;
}

static int judge_move(const arc_steering *steering, int key, arcread_shift by) {
    arcread_shift way = direction_of(by);
    if (is_usual(key, by)) {
        return ARC_OBEYS;
    }
    if (arc_is_shift(steering->moves[key])) {
        return arc_shifts_equal(way, direction_of(steering->moves[key])) ? ARC_MAY_OBEY : ARC_DISOBEYS;
    }
    for (int other = ARCREAD_ACTION_UP; other < ARC_KEYS; other++) {
        if (arc_shifts_equal(way, direction_of(steering->moves[other]))) {
            return ARC_DISOBEYS;
        }
    }
    return 0;
}

static void add_score(arc_steering *steering, int points) {
    steering->score = arc_most(-ARC_HIGHEST_SCORE, arc_least(ARC_HIGHEST_SCORE, steering->score + points));
}

/* A move that is longer than the key's usual one, as through a teleport, is not recorded as the key's. */
static void record_move(arc_steering *steering, int key, arcread_shift by, int points) {
    arcread_shift known = steering->moves[key];
    bool shorter = abs(by.dy) + abs(by.dx) < abs(known.dy) + abs(known.dx);
    bool same_way = arc_shifts_equal(direction_of(by), direction_of(known));
    add_score(steering, points);
    steering->strays |= points < 0;
    steering->waywardness = is_usual(key, by)
                                ? arc_most(0, steering->waywardness - 1)
                                : arc_least(ARC_MOST_WAYWARDNESS, steering->waywardness + ARC_WAYWARD_MOVE);
    if (same_way ? shorter : points >= 0 || steering->score <= 0) {
        steering->moves[key] = by;
    }
    if (is_contrary(steering)) {
        steering->score = arc_least(steering->score, ARC_HIGHEST_SCORE / 2);
    }
}

/* In a scroll, what counts is the move through the world. */
static arcread_shift own_move(const arc_step *step, const arc_thing *thing) {
    return (arcread_shift){thing->fate.by.dy - step->scroll.dy, thing->fate.by.dx - step->scroll.dx};
}

/* What stays put in a scroll is a part of the display, unless it is in the middle, where the view follows it.
 */
static bool is_fixed_to_view(const arc_step *step, const arc_thing *thing) {
    const arcread_box middle =
        arc_box_grown((arcread_box){ARCREAD_SIDE / 2, ARCREAD_SIDE / 2, 0, 0}, ARC_FOLLOWED_RADIUS);
    return arc_is_shift(step->scroll) && !arc_has_moved(thing) && !thing->self.moves &&
           !arc_box_holds(middle, arc_thing_box(thing));
}

static bool has_moved_itself(const arc_step *step, const arc_thing *thing) {
    return arc_is_shift(own_move(step, thing)) && !is_fixed_to_view(step, thing) &&
           (thing->fate.was || arc_has_moved(thing));
}

static bool is_named_as_steered(const arc_step *step, const arc_thing *thing) {
    return thing && thing->entry != ARC_UNNAMED && thing->entry < step->given_entries &&
           step->sheet->entries[thing->entry].steered;
}

/* Whether things of other looks have moved otherwise than the key says. One that seems to obey may then be
 * doing so by chance. */
static bool go_their_own_ways(const arc_step *step, const arc_thing *obedient) {
    ARC_EACH_THING(thing, step->after) {
        if (has_moved_itself(step, thing) && !is_usual(step->action.id, own_move(step, thing)) &&
            thing->look.kind != obedient->look.kind) {
            return true;
        }
    }
    return false;
}

/* Scores each mover, and returns the one that has obeyed the key best, or NULL. */
static arc_thing *score_movers(const arc_step *step, const arc_thing *current) {
    arc_thing *best = NULL;
    for (int n = step->after->count - 1; n >= 0; n--) {
        arc_thing *thing = step->after->things[n];
        if (!has_moved_itself(step, thing)) {
            continue;
        }
        arc_steering *steering = &thing->self.steering;
        int points = judge_move(steering, step->action.id, own_move(step, thing));
        record_move(steering, step->action.id, own_move(step, thing), points);
        if (points > 0 && steering->score > 0 &&
            (!best || steering->score + (thing == current) > best->self.steering.score + (best == current))) {
            best = thing;
        }
    }
    return best;
}

static bool are_in_line(arcread_box a, arcread_box b, bool in_a_row) {
    return in_a_row ? a.y < arc_box_bottom(b) && b.y < arc_box_bottom(a)
                    : a.x < arc_box_right(b) && b.x < arc_box_right(a);
}

/* Whether one that seems to obey, while the steered thing is blocked, goes about by itself. It has often gone
 * another way than the key; or the sheet knows it as something else, and nothing can have pushed it. */
static bool is_guard(const arc_control *control, const arc_step *step, const arc_thing *obedient,
                     const arc_thing *current) {
    if (control->settled && !current->self.steering.waywardness &&
        obedient->self.steering.waywardness > ARC_WAYWARD_MOVE) {
        return true;
    }
    return is_named_as_steered(step, current) && !is_named_as_steered(step, obedient) &&
           arc_is_definite(step, obedient->entry) && obedient->self.solos == obedient->self.moves &&
           !are_in_line(arc_thing_box(current), arc_thing_box(obedient), obedient->fate.by.dx != 0);
}

/* Returns the thing that the keys most plainly steer now. One that is blocked loses credit only to a rival
 * that cannot be obeying by chance, and is not its own mirror image. */
static arc_thing *weigh_key(const arc_control *control, const arc_step *step, arc_thing *current) {
    arc_thing *best = score_movers(step, current);
    if (!best || !current) {
        return best ? best : current;
    }
    arc_steering *held = &current->self.steering;
    const arc_steering *rival = &best->self.steering;
    if (!has_moved_itself(step, current)) {
        if (held->score > 0 && (is_guard(control, step, best, current) || go_their_own_ways(step, best))) {
            return current;
        }
        bool mirror_image = is_contrary(rival) && best->look.kind == current->look.kind;
        add_score(held, mirror_image ? 0 : rival->strays ? ARC_IDLES : 2 * ARC_IDLES);
    }
    return held->score <= 0 || rival->score > held->score ? best : current;
}

/* 0 for a thing that is nothing like it. */
static int resemblance(const arc_likeness *likeness, const arc_thing *thing) {
    const arc_look *a = &likeness->look;
    const arc_look *b = &thing->look;
    if (!likeness->known || !(a->colors & b->colors)) {
        return 0;
    }
    arcread_shift off = arc_centre_shift(likeness->box, arc_thing_box(thing));
    return (arc_boxes_equal(likeness->box, arc_thing_box(thing)) ? ARC_SAME_PLACE : 0) +
           (2 * ARCREAD_SIDE - abs(off.dy) - abs(off.dx)) / ARC_PIXELS_A_POINT +
           (likeness->kind == thing->kind ? ARC_SAME_KIND : 0) +
           ARC_SAME_COLORS * arc_bit_count(a->colors & b->colors) / arc_bit_count(a->colors | b->colors) +
           (a->main_color == b->main_color ? ARC_SAME_MAIN_COLOR : 0) +
           ARC_SAME_SIZE * arc_least(a->size, b->size) / arc_most(a->size, b->size);
}

/* A click or another key may hand the control over: the steered thing changes, and so does its successor. */
static arc_thing *weigh_other_action(const arc_control *control, const arc_step *step, arc_thing *current,
                                     int clicked) {
    arc_thing *successor = NULL;
    int best = 0;
    for (int n = step->after->count - 1; n >= 0; n--) {
        arc_thing *thing = step->after->things[n];
        if (has_moved_itself(step, thing)) {
            add_score(&thing->self.steering, thing == current ? 0 : ARC_IDLES);
            thing->self.steering.strays |= thing != current;
        } else if (thing != current && !arc_is_shift(step->scroll) &&
                   (thing->fate.changed || thing->fate.turned || !thing->fate.was) &&
                   (thing->look.colors & control->last.look.colors)) {
            bool was_clicked =
                thing->self.id == clicked ||
                (step->action.id == ARCREAD_ACTION_CLICK &&
                 arc_box_holds(arc_thing_box(thing), (arcread_box){step->action.y, step->action.x, 1, 1}));
            int claim = resemblance(&control->last, thing) + (was_clicked ? INT16_MAX : 0);
            successor = claim > best ? thing : successor;
            best = arc_most(claim, best);
        }
    }
    bool gave_up = current ? current->fate.changed && !arc_has_moved(current) : control->last.known;
    if (!gave_up || !successor) {
        return current;
    }
    successor->self.steering = control->steering;
    successor->self.steering.score = ARC_SUPPOSED;
    if (current) {
        current->self.steering.score = 0;
    }
    return successor;
}

static void take(arc_control *control, const arc_thing *thing) {
    control->id = thing ? thing->self.id : ARC_NO_ID;
    if (!thing) {
        return;
    }
    control->last_id = thing->self.id;
    control->steering = thing->self.steering;
    control->last = (arc_likeness){true, thing->kind, thing->look, arc_thing_box(thing)};
}

static arc_thing *find_lookalike(const arc_control *control, const arc_step *step,
                                 const arc_likeness *likeness) {
    arc_thing *found = NULL;
    int best = 0;
    for (int n = step->after->count - 1; n >= 0; n--) {
        arc_thing *thing = step->after->things[n];
        bool named = is_named_as_steered(step, thing);
        int score = resemblance(likeness, thing) + (named ? ARC_NAMED_AS_STEERED : 0);
        found = score > best ? thing : found;
        best = arc_most(score, best);
    }
    if (found) {
        found->self.steering = control->steering;
        found->self.steering.score = ARC_SUPPOSED;
    }
    return found;
}

/* The sheet's word counts for more than the evidence whenever its piece does anything. After a change of
 * selection, it tells which look is the selected one. */
static arc_thing *prefer_named(const arc_control *control, const arc_step *step, arc_thing *current) {
    if (!step->sheet || is_named_as_steered(step, current)) {
        return current;
    }
    arc_thing *best = NULL;
    for (int n = step->after->count - 1; n >= 0; n--) {
        arc_thing *thing = step->after->things[n];
        bool acts = thing->fate.changed || !thing->fate.was || has_moved_itself(step, thing) || !current;
        if (is_named_as_steered(step, thing) && acts &&
            (!best || thing->self.steering.score > best->self.steering.score)) {
            best = thing;
        }
    }
    if (best && best->self.steering.score <= 0) {
        best->self.steering = control->steering;
        best->self.steering.score = ARC_SUPPOSED;
    }
    return best ? best : current;
}

const arc_thing *arc_control_follow(arc_control *control, arc_step *step, int clicked) {
    const arc_thing *old = arc_view_find(step->before, control->last_id);
    arc_thing *current = old && arc_legacy_of(step, old)->whole
                             ? arc_legacy_of(step, old)->whole
                             : arc_view_find(step->after, control->last_id);
    if (arc_is_move(step->action)) {
        current = weigh_key(control, step, current);
    } else if (step->action.id != ARCREAD_ACTION_UNKNOWN) {
        current = weigh_other_action(control, step, current, clicked);
        control->settled = false;
    }
    current = prefer_named(control, step, current);
    take(control, current);
    if (current && has_moved_itself(step, current) && arc_is_move(step->action)) {
        control->settled |= is_usual(step->action.id, own_move(step, current));
        if (!control->first.known) {
            control->first = control->last;
            control->first.box = current->fate.was ? arc_thing_box(current->fate.was) : control->last.box;
        }
        return current;
    }
    return NULL;
}

void arc_control_find(arc_control *control, arc_step *step, bool same_level) {
    arc_likeness likeness = control->first.known && same_level ? control->first : control->last;
    likeness.box = control->first.box;
    control->first.known &= same_level;
    arc_thing *found = find_lookalike(control, step, &likeness);
    if (found && !same_level &&
        found->look.size != likeness.look.size) { /* the level is drawn at another scale */
        found->self.steering = control->steering = (arc_steering){.score = ARC_SUPPOSED};
    }
    take(control, found);
}
