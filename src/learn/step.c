/* The order of a step. The player has the first turn, then the clicked piece, then the rest. A piece that is
 * run into has its turn at once, so it may make way, and pushing a row needs no rule of its own. */
#include "learn/step.h"

enum {
    FEW_PIECES = 24 /* with more, it takes too long to ask of each idle one what may hold it back */
};

// NOLINTBEGIN(misc-no-recursion): each piece has one turn, so there are no more levels than pieces
static void take_turn(arc_step *step, int thing, int pusher, arcread_shift push);

static const arc_law *ruling(const arc_step *step, arc_question question, const arc_facts *facts) {
    return arc_ruling(&step->book->laws[question], facts);
}

static void tell(const arc_step *step, const arc_turn *turn, arc_decision decision) {
    if (step->witness) {
        decision.thing = turn->thing;
        decision.box = turn->thing == ARC_NO_THING ? step->clicked_box
                                                   : arc_thing_box(&step->board->things[turn->thing]);
        decision.setting = arc_mix(arc_mix(turn->setting, decision.question), decision.setting);
        decision.involved = turn->involved;
        decision.facts = decision.facts ? decision.facts : &turn->facts;
        step->witness(step->user, &decision);
    }
}

/* Whether the thing meets nothing but what it is known to pass. */
static bool is_open(const arc_step *step, int thing, const arc_contacts *contacts) {
    arc_facts facts;
    for (int n = 0; n < contacts->count; n++) {
        arc_passing_facts(step, thing, contacts->met[n].owner, contacts->met[n].color, &facts);
        if (!ruling(step, ARC_ASK_PASS, &facts)) {
            return false;
        }
    }
    return !contacts->edge;
}

/* The word for a kind is the next after that for a colour. */
static void state_contacts(const arc_board *board, const arc_contacts *contacts, arc_word by_color,
                           arc_facts *facts) {
    for (int n = 0; n < contacts->count; n++) {
        arc_symbol kind = arc_kind_of_owner(board, contacts->met[n].owner);
        arc_state_fact(facts, ARC_TERM(by_color, .a = contacts->met[n].color));
        if (kind) {
            arc_state_fact(facts, ARC_TERM((arc_word)(by_color + 1), .kind = kind));
        }
    }
}

static void stopping_facts(const arc_step *step, const arc_turn *turn, arcread_shift by,
                           const arc_contacts *contacts, arc_facts *facts) {
    *facts = turn->facts;
    state_contacts(step->board, contacts, ARC_MEETS_COLOR, facts);
    if (contacts->edge) {
        arc_state_fact(facts, ARC_TERM(ARC_MEETS_EDGE));
    }
    if (arc_way_of(by) >= 0) {
        arc_state_fact(facts, ARC_TERM(ARC_IT_GOES, .a = arc_way_of(by)));
    }
}

/* Whether it meets another colour than the one that it stands on. */
static bool meets_other_ground(const arc_board *board, int thing, const arc_contacts *contacts) {
    const arc_thing *t = &board->things[thing];
    int y = t->y + t->height / 2;
    int x = t->x + t->width / 2;
    bool other = false;
    for (int n = 0; n < contacts->count && arc_on_screen(y, x); n++) {
        other |= contacts->met[n].color != board->ground.pixels[y][x];
    }
    return other;
}

/* Whether anything there could be what kept a thing from moving. */
static bool may_block(const arc_step *step, const arc_turn *turn, arcread_shift by,
                      const arc_contacts *contacts) {
    arc_facts facts;
    stopping_facts(step, turn, by, contacts, &facts);
    const arc_law *stop = ruling(step, ARC_ASK_STOP, &facts);
    return (stop && stop->held >= stop->failed) || !is_open(step, turn->thing, contacts) ||
           (turn->thing == step->board->player && meets_other_ground(step->board, turn->thing, contacts));
}

/* Whether what a thing met still showed once the thing was on it. */
static bool went_under(const arc_step *step, int thing, arcread_shift by, int owner, int color) {
    const arc_thing *t = &step->board->things[thing];
    const arcread_grid *after = &step->history->after->screen;
    arcread_box there = {t->y + by.dy, t->x + by.dx, t->height, t->width};
    arc_figure look = arc_figure_of(&step->book->lexicon, t->look);
    int votes = 0;
    ARC_EACH_PIXEL(y, x, there) {
        int pixel = arc_pixel_of(&look, there, y, x);
        if (step->board->owner[y][x] == owner && step->board->screen.pixels[y][x] == color &&
            pixel != color && pixel != ARC_SEE_THROUGH) {
            votes += after->pixels[y][x] == color ? 1 : -1;
        }
    }
    return votes > 0;
}

/* How a thing is drawn can be seen only where its move ends. */
static void pass(arc_step *step, const arc_turn *turn, arcread_shift by, const arc_contacts *contacts) {
    arc_thing *t = &step->board->things[turn->thing];
    arcread_shift so_far = {t->y + by.dy - step->was[turn->thing].y, t->x + by.dx - step->was[turn->thing].x};
    bool is_seen = step->history && arc_shifts_equal(so_far, step->history->deeds[turn->thing].by);
    for (int n = 0; n < contacts->count; n++) {
        int color = contacts->met[n].color;
        arc_facts facts;
        arc_passing_facts(step, turn->thing, contacts->met[n].owner, color, &facts);
        const arc_law *rule = ruling(step, ARC_ASK_PASS, &facts);
        bool under = is_seen ? went_under(step, turn->thing, by, contacts->met[n].owner, color)
                             : rule && arc_word_of(rule->effect) == ARC_PASSES_UNDER;
        arc_answer answer = {.count = 1, .fits = {ARC_TERM(under ? ARC_PASSES_UNDER : ARC_PASSES_OVER)}};
        tell(step, turn,
             (arc_decision){.question = ARC_ASK_PASS,
                            .setting = (uint64_t)color,
                            .facts = &facts,
                            .rule = rule,
                            .answer = is_seen ? &answer : NULL});
        t->under = (uint16_t)((t->under & ~(1U << color)) | (unsigned)under << color);
    }
}

/* Gives what is in the way its turn, and then looks again. */
static void run_into(arc_step *step, const arc_turn *turn, arcread_shift by, arc_contacts *contacts) {
    int thing = turn->thing;
    bool any = false;
    arc_look_ahead(step, turn, by, contacts);
    if (thing == step->board->player) {
        state_contacts(step->board, contacts, ARC_PLAYER_MEETS_COLOR, &step->common);
    } else if (turn->pusher != ARC_NO_THING) {
        state_contacts(step->board, contacts, ARC_PUSHED_MEETS_COLOR, &step->common);
    }
    for (int n = 0; n < contacts->count; n++) {
        int other = contacts->met[n].owner;
        if (other == step->board->player) {
            arc_state_fact(&step->common, ARC_TERM(ARC_HITS_PLAYER, .kind = step->board->things[thing].kind));
        }
        if (other < step->first_count && !step->was[other].done) {
            take_turn(step, other, thing, by);
            any |= step->board->things[other].rest == 0;
        }
    }
    if (any) {
        arc_look_ahead(step, turn, by, contacts);
    }
}

/* A bit for each, and one more for the edge. */
static unsigned colors_of(const arc_contacts *contacts) {
    unsigned colors = (unsigned)contacts->edge << ARCREAD_COLORS;
    for (int n = 0; n < contacts->count; n++) {
        colors |= 1U << contacts->met[n].color;
    }
    return colors;
}

/* One stage of a move. `went` is what really happened, if there is a history. */
static bool attempt(arc_step *step, arc_turn *turn, arcread_shift by, bool went) {
    arc_thing *t = &step->board->things[turn->thing];
    arc_contacts contacts;
    arc_facts facts;
    step->reach = arc_box_union(step->reach, (arcread_box){t->y + by.dy, t->x + by.dx, t->height, t->width});
    run_into(step, turn, by, &contacts);
    stopping_facts(step, turn, by, &contacts, &facts);
    const arc_law *rule = ruling(step, ARC_ASK_STOP, &facts);
    bool leaves_screen =
        !arc_boxes_near((arcread_box){t->y + by.dy, t->x + by.dx, t->height, t->width}, ARC_WHOLE_SCREEN, 0);
    went = step->history ? went : !rule && !leaves_screen;
    arc_answer answer = {.nothing = went, .count = !went, .fits = {ARC_TERM(ARC_STOPS)}};
    turn->involved = true;
    tell(step, turn,
         (arc_decision){.question = ARC_ASK_STOP,
                        .setting = colors_of(&contacts),
                        .unexplained = step->history && !went && is_open(step, turn->thing, &contacts),
                        .facts = &facts,
                        .rule = rule,
                        .answer = step->history ? &answer : NULL});
    if (went) {
        pass(step, turn, by, &contacts);
        arc_lift(step->board, &step->book->lexicon, turn->thing);
        t->y = (int16_t)(t->y + by.dy);
        t->x = (int16_t)(t->x + by.dx);
        arc_place(step->board, &step->book->lexicon, turn->thing);
    }
    return went;
}

static bool is_slide(const arc_law *rule) {
    return rule && arc_word_of(rule->effect) == ARC_MOVES && arc_parts_of(rule->effect).a == ARC_ALL_THE_WAY;
}

/* The ways in which a thing that stayed may have tried to move. */
static unsigned blocked_ways(const arc_step *step, const arc_turn *turn, const arc_law *rule) {
    bool closed[ARC_WAY_KEY];
    arc_contacts contacts;
    for (int side = 0; side < ARC_WAY_KEY; side++) {
        arc_look_beside(step, turn->thing, arc_unit_of(step, turn, (arc_way)side), &contacts);
        closed[side] = !is_open(step, turn->thing, &contacts);
    }
    arcread_shift tried = rule ? arc_shift_of(step, turn, rule->effect) : (arcread_shift){0, 0};
    if (arc_way_of(tried) >= 0) {
        arc_look_ahead(step, turn, tried, &contacts);
        closed[arc_way_of(tried)] = may_block(step, turn, tried, &contacts);
    }
    unsigned ways = 0;
    for (int way = 0; way < ARC_WAYS; way++) {
        int side = arc_way_of(arc_unit_of(step, turn, (arc_way)way));
        ways |= (unsigned)(side < 0 || closed[side]) << way;
    }
    return ways;
}

/* The sides on which something may hold a piece that has never moved, as a ledge holds a stone. */
static unsigned propped_sides(const arc_step *step, const arc_turn *turn) {
    unsigned sides = 0;
    for (int side = 0; side < ARC_WAY_KEY; side++) {
        arc_contacts contacts;
        arc_look_beside(step, turn->thing, arc_unit_of(step, turn, (arc_way)side), &contacts);
        sides |= (unsigned)(contacts.edge || meets_other_ground(step->board, turn->thing, &contacts)) << side;
    }
    return sides;
}

static bool is_blocked_after(arc_step *step, const arc_turn *turn, arcread_shift by) {
    arc_thing *t = &step->board->things[turn->thing];
    arc_thing here = *t;
    arc_contacts contacts = {0};
    if (arc_way_of(by) >= 0) {
        t->y = (int16_t)(t->y + by.dy);
        t->x = (int16_t)(t->x + by.dx);
        arc_look_beside(step, turn->thing, arc_unit_of(step, turn, (arc_way)arc_way_of(by)), &contacts);
        *t = here;
    }
    return !is_open(step, turn->thing, &contacts);
}

/* Moves the thing as it really moved. If it stayed, the rule's move was tried, and stopped. */
static bool act_out_move(arc_step *step, arc_turn *turn, const arc_law *rule) {
    const arc_thing *t = &step->board->things[turn->thing];
    arcread_shift by = step->history->deeds[turn->thing].by;
    arc_answer answer = {.nothing = arc_is_still(by)};
    if (!answer.nothing) {
        arc_fit_move(step, turn, by, is_blocked_after(step, turn, by), &answer);
    } else if (rule || turn->involved || t->heading >= 0) {
        answer.blocked = blocked_ways(step, turn, rule);
    } else if (step->first_count <= FEW_PIECES) {
        answer.blocked = propped_sides(step, turn);
    }
    arc_decision decision = {.question = ARC_ASK_MOVE, .rule = rule, .answer = &answer};
    tell(step, turn, decision);
    bool as_ruled = rule && arc_was_right(&decision);
    arcread_shift stage = as_ruled ? arc_shift_of(step, turn, rule->effect) : by;
    if (arc_is_still(stage)) {
        return false;
    }
    turn->leaps = !as_ruled;
    for (; !arc_is_still(by); by = (arcread_shift){by.dy - stage.dy, by.dx - stage.dx}) {
        attempt(step, turn, stage, true);
    }
    if (answer.nothing || (as_ruled && is_slide(rule))) {
        attempt(step, turn, stage, false);
    }
    return true;
}

static bool predict_move(arc_step *step, arc_turn *turn, const arc_law *rule) {
    arcread_shift stage = rule ? arc_shift_of(step, turn, rule->effect) : (arcread_shift){0, 0};
    arc_contacts beyond = {0};
    if (!rule && turn->pusher != ARC_NO_THING) { /* it may only ever have been pushed against a wall */
        arc_look_beside(step, turn->thing, arc_unit_of(step, turn, ARC_WAY_PUSHED), &beyond);
    }
    tell(step, turn, (arc_decision){.question = ARC_ASK_MOVE, .setting = colors_of(&beyond), .rule = rule});
    bool goes_on = !arc_is_still(stage);
    while (goes_on) {
        goes_on = attempt(step, turn, stage, false) && is_slide(rule);
    }
    return !arc_is_still(stage);
}

static void move(arc_step *step, arc_turn *turn) {
    arc_thing *t = &step->board->things[turn->thing];
    const arc_law *rule = ruling(step, ARC_ASK_MOVE, &turn->facts);
    if (!(step->history ? act_out_move(step, turn, rule) : predict_move(step, turn, rule))) {
        return;
    }
    arcread_shift by = {t->y - step->was[turn->thing].y, t->x - step->was[turn->thing].x};
    bool moved = !arc_is_still(by);
    step->was[turn->thing].moved = moved;
    t->rest = moved ? 0 : t->rest;
    arc_state_fact(&turn->facts, ARC_TERM(moved ? ARC_IT_MOVES : ARC_IT_IS_STOPPED));
    turn->setting = arc_mix(turn->setting, moved);
    if (arc_way_of(by) >= 0) {
        t->heading = (int8_t)arc_way_of(by);
        arc_state_fact(&turn->facts, ARC_TERM(ARC_IT_GOES, .a = t->heading));
    }
    for (int n = 0; n < step->common.count; n++) {
        arc_state_fact(&turn->facts, step->common.terms[n]);
    }
    if (turn->thing == step->board->player) {
        step->player_by = by;
        arc_state_fact(&step->common, ARC_TERM(moved ? ARC_PLAYER_MOVES : ARC_PLAYER_STOPPED));
    }
}

static void vanish(arc_step *step, int thing) {
    arc_board *board = step->board;
    arc_symbol kind = board->things[thing].kind;
    bool last = true;
    board->things[thing].gone = true;
    for (int n = 0; n < board->count; n++) {
        last &= board->things[n].gone || board->things[n].kind != kind;
    }
    arc_state_fact(&step->common, ARC_TERM(ARC_KIND_VANISHES, .kind = kind));
    if (last) {
        arc_state_fact(&step->common, ARC_TERM(ARC_LAST_VANISHES, .kind = kind));
    }
}

static void note_if_last(arc_step *step, int color) {
    for (const arc_thing *t = step->board->things; t < step->board->things + step->board->count; t++) {
        if (!t->gone && arc_figure_of(&step->book->lexicon, t->look).color == color) {
            return;
        }
    }
    arc_state_fact(&step->common, ARC_TERM(ARC_LAST_CHANGES, .a = color));
}

static void change(arc_step *step, const arc_turn *turn) {
    arc_lexicon *lexicon = &step->book->lexicon;
    arc_thing *t = &step->board->things[turn->thing];
    const arc_law *rule = ruling(step, ARC_ASK_CHANGE, &turn->facts);
    arc_deed deed = {.look = t->look};
    arc_answer answer = {0};
    bool is_seen = step->history && !step->history->deeds[turn->thing].hidden;
    if (is_seen) {
        deed = step->history->deeds[turn->thing];
        arc_fit_change(lexicon, t->look, &deed, &answer);
    } else if (rule) {
        deed.look = arc_changed_look(lexicon, t->look, rule->effect, &deed.offset);
        deed.vanished = !deed.look;
    }
    tell(step, turn,
         (arc_decision){.question = ARC_ASK_CHANGE, .rule = rule, .answer = is_seen ? &answer : NULL});
    if (!deed.vanished && deed.look == t->look && arc_is_still(deed.offset)) {
        return;
    }
    arc_lift(step->board, lexicon, turn->thing);
    t->rest = 0;
    t->y = (int16_t)(t->y + deed.offset.dy);
    t->x = (int16_t)(t->x + deed.offset.dx);
    if (deed.vanished || !arc_boxes_near(arc_thing_box(t), ARC_WHOLE_SCREEN, ARCREAD_SIDE)) {
        vanish(step, turn->thing);
    } else {
        int color = arc_figure_of(lexicon, t->look).color;
        arc_set_look(t, lexicon, deed.look);
        note_if_last(step, color);
        arc_place(step->board, lexicon, turn->thing);
    }
}

static void take_turn(arc_step *step, int thing, int pusher, arcread_shift push) {
    if (thing == ARC_NO_THING || step->was[thing].done) {
        return;
    }
    arc_thing *t = &step->board->things[thing];
    step->was[thing].done = true;
    if (t->gone || (step->history && !step->history->deeds[thing].known)) {
        return;
    }
    arc_turn turn;
    turn.thing = thing;
    turn.pusher = pusher;
    turn.push = push;
    turn.leaps = false;
    arc_turn_facts(step, &turn);
    t->rest = (uint8_t)(t->rest + (t->rest < ARC_LONG_REST));
    move(step, &turn);
    change(step, &turn);
}
// NOLINTEND(misc-no-recursion)

static void mark(arc_step *step, int thing) {
    arc_turn turn = {.thing = thing, .pusher = ARC_NO_THING, .facts = step->common, .involved = true};
    if (thing == ARC_NO_THING) {
        arc_state_fact(&turn.facts, ARC_TERM(ARC_THE_CLICK));
        turn.setting = arc_mix(2, (uint64_t)step->clicked_color);
    } else {
        arc_turn_facts(step, &turn);
        arc_state_fact(&turn.facts, ARC_TERM(step->was[thing].moved ? ARC_IT_MOVES : ARC_ANY_PIECE));
    }
    const arc_law *rule = ruling(step, ARC_ASK_MARK, &turn.facts);
    arc_answer answer = {0};
    if (step->history) {
        arc_fit_mark(step, thing, &answer);
    } else if (rule) {
        arc_make_mark(step, thing, rule->effect);
    }
    tell(step, &turn,
         (arc_decision){.question = ARC_ASK_MARK, .rule = rule, .answer = step->history ? &answer : NULL});
}

/* The screen on which a level ends is not seen, so that answer comes with a step that is predicted. */
static void end(arc_step *step) {
    arc_turn turn = {.thing = ARC_NO_THING, .facts = step->common};
    arc_state_fact(&turn.facts, ARC_TERM(ARC_THE_LEVEL));
    const arc_law *rule = ruling(step, ARC_ASK_END, &turn.facts);
    bool ended = step->outcome > ARCREAD_CONTINUES;
    arc_answer answer = {.nothing = !ended,
                         .count = ended,
                         .fits = {ARC_TERM(step->outcome == ARCREAD_CLEARED ? ARC_IS_CLEARED : ARC_IS_LOST)}};
    tell(step, &turn,
         (arc_decision){
             .question = ARC_ASK_END, .rule = rule, .answer = step->history || ended ? &answer : NULL});
    if (!step->history && !ended) {
        step->outcome = !rule                                         ? ARCREAD_CONTINUES
                        : arc_word_of(rule->effect) == ARC_IS_CLEARED ? ARCREAD_CLEARED
                                                                      : ARCREAD_LOST;
    }
}

static bool is_idle(const arc_step *step) {
    arc_turn turn = {.thing = ARC_NO_THING, .facts = step->common};
    arc_answer answer = {.fits = {ARC_TERM(ARC_STAYS)}};
    arc_state_fact(&turn.facts, ARC_TERM(ARC_THE_LEVEL));
    const arc_law *rule = ruling(step, ARC_ASK_IDLE, &turn.facts);
    if (step->history) {
        answer.nothing = step->history->changed;
        answer.count = !answer.nothing;
    }
    tell(step, &turn,
         (arc_decision){.question = ARC_ASK_IDLE, .rule = rule, .answer = step->history ? &answer : NULL});
    return rule && !step->history;
}

static void take_turns(arc_step *step) {
    arc_board *board = step->board;
    const arcread_shift still = {0, 0};
    step->first_count = board->count;
    for (int n = 0; n < board->count; n++) {
        step->was[n].y = board->things[n].y;
        step->was[n].x = board->things[n].x;
        step->was[n].look = board->things[n].look;
    }
    take_turn(step, board->player, ARC_NO_THING, still);
    take_turn(step, step->clicked, ARC_NO_THING, still);
    for (int n = 0; n < step->first_count; n++) {
        take_turn(step, n, ARC_NO_THING, still);
    }
    for (int n = 0; n < step->first_count; n++) {
        if (!board->things[n].gone && (step->was[n].moved || n == board->player)) {
            mark(step, n);
        }
    }
    if (step->clicked_color >= 0) {
        mark(step, ARC_NO_THING);
    }
}

void arc_take_step(arc_step *step) {
    arc_board *board = step->board;
    arc_begin_facts(step);
    if (step->action.id == ARCREAD_ACTION_UNDO || !is_idle(step)) {
        take_turns(step);
    }
    end(step);
    for (int n = 0; n < step->first_count; n++) {
        arc_thing *t = &board->things[n];
        t->kind =
            t->look == step->was[n].look ? t->kind : arc_kind_of_look(&step->book->lexicon, t->look, t->kind);
    }
    board->player =
        board->player != ARC_NO_THING && board->things[board->player].gone ? ARC_NO_THING : board->player;
    arc_pass_time(board, step->action, board);
}
