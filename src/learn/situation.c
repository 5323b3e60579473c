/* The facts that rules may depend on. */
#include <stdlib.h>

#include "core/action.h"
#include "learn/step.h"

enum {
    LONGEST_BEAT = 5
};

static void begin_click_facts(arc_step *step) {
    const arc_board *board = step->board;
    int y = step->action.y;
    int x = step->action.x;
    arc_symbol kind = arc_kind_of_owner(board, board->owner[y][x]);
    step->clicked = arc_thing_at(board, y, x);
    step->clicked_color = board->screen.pixels[y][x];
    step->clicked_box = step->clicked == ARC_NO_THING ? (arcread_box){y, x, 1, 1}
                                                      : arc_thing_box(&board->things[step->clicked]);
    arc_state_fact(&step->common, ARC_TERM(ARC_CLICK_ON_COLOR, .a = step->clicked_color));
    if (kind) {
        arc_state_fact(&step->common, ARC_TERM(ARC_CLICK_ON_KIND, .kind = kind));
    }
}

void arc_begin_facts(arc_step *step) {
    const arc_board *board = step->board;
    arc_state_fact(&step->common, ARC_TERM(ARC_ON_ACTION, .a = step->action.id));
    arc_state_fact(&step->common, ARC_TERM(ARC_AFTER_ACTION, .a = board->last_action));
    if (arc_is_move(step->action)) {
        arc_state_fact(&step->common, ARC_TERM(ARC_ON_ARROW));
    }
    for (int beat = 2; beat <= LONGEST_BEAT && board->clock >= 0; beat++) {
        arc_state_fact(&step->common, ARC_TERM(ARC_ON_BEAT, .a = board->clock % beat + 1, .b = beat));
    }
    step->clicked = ARC_NO_THING;
    step->clicked_color = -1;
    if (step->action.id == ARCREAD_ACTION_CLICK && arc_on_screen(step->action.y, step->action.x)) {
        begin_click_facts(step);
    }
    if (board->player != ARC_NO_THING) {
        step->player_was = arc_thing_box(&board->things[board->player]);
    }
}

static void meet(arc_contacts *contacts, uint8_t owner, uint8_t color) {
    for (int n = 0; n < contacts->count; n++) {
        if (contacts->met[n].owner == owner && contacts->met[n].color == color) {
            return;
        }
    }
    if (contacts->count < ARC_MOST_CONTACTS) {
        contacts->met[contacts->count].owner = owner;
        contacts->met[contacts->count++].color = color;
    }
}

static bool is_part_of(const arc_figure *look, arcread_box box, int y, int x) {
    return y >= box.y && x >= box.x && y < box.y + box.height && x < box.x + box.width &&
           arc_pixel_of(look, box, y, x) != ARC_SEE_THROUGH;
}

/* Adds what the thing would newly cover if it were shifted. */
static void look_at(const arc_step *step, int thing, int dy, int dx, arc_contacts *contacts) {
    const arc_board *board = step->board;
    arcread_box here = arc_thing_box(&board->things[thing]);
    arcread_box there = {here.y + dy, here.x + dx, here.height, here.width};
    arc_figure look = arc_figure_of(&step->book->lexicon, board->things[thing].look);
    contacts->edge |= (dy < 0 && there.y < 0) || (dy > 0 && there.y + there.height > ARCREAD_SIDE) ||
                      (dx < 0 && there.x < 0) || (dx > 0 && there.x + there.width > ARCREAD_SIDE);
    int last = -1;
    ARC_EACH_PIXEL(y, x, there) {
        int seen = board->owner[y][x] << 8 | board->screen.pixels[y][x];
        if (seen != last && board->owner[y][x] != thing &&
            arc_pixel_of(&look, there, y, x) != ARC_SEE_THROUGH && !is_part_of(&look, here, y, x) &&
            !arc_mask_has(&board->bands, y, x)) {
            meet(contacts, board->owner[y][x], board->screen.pixels[y][x]);
            last = seen;
        }
    }
}

void arc_look_ahead(const arc_step *step, const arc_turn *turn, arcread_shift by, arc_contacts *contacts) {
    int thing = turn->thing;
    const arc_thing *t = &step->board->things[thing];
    *contacts = (arc_contacts){0};
    if (arc_way_of(by) >= 0 && !turn->leaps) { /* a straight move meets all that lies on its path */
        int distance = abs(by.dy + by.dx);
        int length = by.dy ? t->height : t->width;
        for (int gone = length; length && gone < distance; gone += length) {
            look_at(step, thing, by.dy / distance * gone, by.dx / distance * gone, contacts);
        }
    }
    look_at(step, thing, by.dy, by.dx, contacts);
}

void arc_look_beside(const arc_step *step, int thing, arcread_shift unit, arc_contacts *contacts) {
    *contacts = (arc_contacts){0};
    look_at(step, thing, unit.dy, unit.dx, contacts);
}

static void state_subject(const arc_step *step, int thing, arc_facts *facts) {
    const arc_thing *t = &step->board->things[thing];
    arc_state_fact(facts, ARC_TERM(ARC_ANY_PIECE));
    arc_state_fact(facts, ARC_TERM(ARC_OF_KIND, .kind = t->kind));
    arc_state_fact(facts, ARC_TERM(ARC_OF_COLOR, .a = arc_figure_of(&step->book->lexicon, t->look).color));
    if (thing == step->board->player) {
        arc_state_fact(facts, ARC_TERM(ARC_THE_PLAYER));
    }
}

void arc_passing_facts(const arc_step *step, int thing, int owner, int color, arc_facts *facts) {
    arc_symbol kind = arc_kind_of_owner(step->board, owner);
    facts->count = 0;
    memset(facts->sieve, 0, sizeof facts->sieve);
    state_subject(step, thing, facts);
    arc_state_fact(facts, ARC_TERM(ARC_MEETS_COLOR, .a = color));
    if (kind) {
        arc_state_fact(facts, ARC_TERM(ARC_MEETS_KIND, .kind = kind));
    }
}

/* The side of `from` on which `to` lies in the same rows or columns, or -1. */
static int side_in_line(arcread_box from, arcread_box to) {
    bool rows = from.y < to.y + to.height && to.y < from.y + from.height;
    bool columns = from.x < to.x + to.width && to.x < from.x + from.width;
    return rows == columns ? -1
           : rows          ? (to.x < from.x ? ARC_WAY_LEFT : ARC_WAY_RIGHT)
                           : (to.y < from.y ? ARC_WAY_UP : ARC_WAY_DOWN);
}

static void note(arc_turn *turn, arc_term fact, bool involves) {
    arc_state_fact(&turn->facts, fact);
    if (involves) {
        turn->involved = true;
        turn->setting = arc_mix(turn->setting, arc_word_of(fact));
    }
}

static void relate_to_player(const arc_step *step, arc_turn *turn, arcread_box box) {
    arcread_box player = arc_thing_box(&step->board->things[step->board->player]);
    int side = side_in_line(box, player);
    if (side >= 0) {
        note(turn, ARC_TERM(ARC_SEES_PLAYER, .a = side), false);
    }
    if (arc_boxes_near(box, step->player_was, 0) && !arc_is_still(step->player_by) &&
        turn->pusher == ARC_NO_THING) {
        note(turn, ARC_TERM(ARC_IS_LEFT), true);
    }
    if (arc_boxes_near(box, step->player_was, 1) && side_in_line(box, step->player_was) >= 0) {
        note(turn, ARC_TERM(ARC_TOUCHES_PLAYER), false);
    }
}

static void relate_to_click(const arc_step *step, arc_turn *turn, arcread_box box, unsigned colors) {
    arcread_box clicked = step->clicked_box;
    if (turn->thing == step->clicked) {
        note(turn, ARC_TERM(ARC_IS_CLICKED), true);
        return;
    }
    if (colors >> step->clicked_color & 1) {
        note(turn, ARC_TERM(ARC_IS_LIKE_CLICKED), false);
    }
    int reach = (clicked.height < clicked.width ? clicked.height : clicked.width);
    if (step->clicked != ARC_NO_THING && arc_boxes_near(box, clicked, reach) &&
        side_in_line(box, clicked) >= 0) {
        note(turn, ARC_TERM(ARC_IS_NEXT_TO_CLICKED), false);
    }
}

static void state_heading(const arc_step *step, arc_turn *turn) {
    arc_contacts faced;
    arc_look_beside(step, turn->thing, arc_unit_of(step, turn, ARC_WAY_ONWARD), &faced);
    note(turn, ARC_TERM(ARC_HAS_HEADING), false);
    if (turn->thing == step->board->player) {
        return;
    }
    if (faced.edge) {
        note(turn, ARC_TERM(ARC_FACES_EDGE), false);
    }
    for (int n = 0; n < faced.count; n++) {
        note(turn, ARC_TERM(ARC_FACES_COLOR, .a = faced.met[n].color), false);
    }
}

void arc_turn_facts(const arc_step *step, arc_turn *turn) {
    const arc_board *board = step->board;
    const arc_thing *t = &board->things[turn->thing];
    arc_figure look = arc_figure_of(&step->book->lexicon, t->look);
    bool steered = turn->thing == board->player;
    turn->facts = step->common;
    turn->involved = steered;
    turn->setting = steered ? !arc_is_in_sight(board, turn->thing) : arc_mix(1, t->kind);
    state_subject(step, turn->thing, &turn->facts);
    if (turn->pusher != ARC_NO_THING) {
        note(turn, ARC_TERM(ARC_IS_HIT), true);
        note(turn, ARC_TERM(ARC_IS_HIT_BY_KIND, .kind = board->things[turn->pusher].kind), false);
        if (turn->pusher == board->player) {
            note(turn, ARC_TERM(ARC_IS_HIT_BY_PLAYER), true);
        }
    }
    if (board->player != ARC_NO_THING && !steered) {
        relate_to_player(step, turn, arc_thing_box(t));
    }
    if (step->clicked_color >= 0) {
        relate_to_click(step, turn, arc_thing_box(t), look.colors);
    }
    if (t->heading >= 0) {
        state_heading(step, turn);
    }
    if (t->rest < ARC_LONG_REST) {
        note(turn, ARC_TERM(ARC_HAS_RESTED, .a = t->rest), false);
    }
    note(turn, ARC_TERM(ARC_LOOKS_LIKE, .look = t->look), false);
    for (unsigned colors = look.colors; colors; colors &= colors - 1) {
        note(turn, ARC_TERM(ARC_HAS_COLOR, .a = __builtin_ctz(colors)), false);
    }
}
