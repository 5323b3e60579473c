/* What moves and changes do, and which of them say what really happened. */
#include <stdlib.h>

#include "core/action.h"
#include "learn/step.h"

static const arcread_shift units[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static int sign(int n) {
    return (n > 0) - (n < 0);
}

int arc_way_of(arcread_shift by) {
    return !by.dy == !by.dx ? -1
           : by.dy          ? (by.dy < 0 ? ARC_WAY_UP : ARC_WAY_DOWN)
                            : (by.dx < 0 ? ARC_WAY_LEFT : ARC_WAY_RIGHT);
}

static arcread_shift towards_player(const arc_board *board, const arc_thing *t, arc_way way) {
    if (board->player == ARC_NO_THING) {
        return (arcread_shift){0, 0};
    }
    const arc_thing *player = &board->things[board->player];
    int dy = (2 * (player->y - t->y) + player->height - t->height) / 2;
    int dx = (2 * (player->x - t->x) + player->width - t->width) / 2;
    bool across = way == ARC_WAY_CHASE ? abs(dx) >= abs(dy) : way == ARC_WAY_CHASE_ACROSS ? dx != 0 : dy == 0;
    return across ? (arcread_shift){0, sign(dx)} : (arcread_shift){sign(dy), 0};
}

arcread_shift arc_key_unit(arcread_action action) {
    return arc_is_move(action) ? units[action.id - 1] : (arcread_shift){0, 0};
}

arcread_shift arc_unit_of(const arc_step *step, const arc_turn *turn, arc_way way) {
    const arc_thing *t = &step->board->things[turn->thing];
    arcread_shift key = arc_key_unit(step->action);
    arcread_shift on = t->heading >= 0 ? units[t->heading] : (arcread_shift){0, 0};
    switch (way) {
    case ARC_WAY_KEY:
        return key;
    case ARC_WAY_AGAINST_KEY:
        return (arcread_shift){-key.dy, -key.dx};
    case ARC_WAY_KEY_MIRRORED:
        return (arcread_shift){key.dy, -key.dx};
    case ARC_WAY_KEY_FLIPPED:
        return (arcread_shift){-key.dy, key.dx};
    case ARC_WAY_PUSHED:
        return (arcread_shift){sign(turn->push.dy), sign(turn->push.dx)};
    case ARC_WAY_ONWARD:
        return on;
    case ARC_WAY_BACK:
        return (arcread_shift){-on.dy, -on.dx};
    case ARC_WAY_ITS_LEFT:
        return (arcread_shift){-on.dx, on.dy};
    case ARC_WAY_ITS_RIGHT:
        return (arcread_shift){on.dx, -on.dy};
    default:
        return way < ARC_WAY_KEY ? units[way] : towards_player(step->board, t, way);
    }
}

arcread_shift arc_shift_of(const arc_step *step, const arc_turn *turn, arc_term effect) {
    const arc_thing *t = &step->board->things[turn->thing];
    arc_parts p = arc_parts_of(effect);
    if (p.word == ARC_MOVES) {
        arcread_shift unit = arc_unit_of(step, turn, (arc_way)p.b);
        int pixels = p.a == ARC_ONE_CELL ? step->board->cell : p.a;
        return (arcread_shift){unit.dy * (pixels > 0 ? pixels : t->height),
                               unit.dx * (pixels > 0 ? pixels : t->width)};
    }
    if (p.word == ARC_GOES_TO_CLICK && step->clicked_color >= 0) {
        return (arcread_shift){step->action.y - t->y - t->height / 2, step->action.x - t->x - t->width / 2};
    }
    return p.word == ARC_FOLLOWS ? step->player_by : (arcread_shift){p.a, p.b};
}

static void try_move(const arc_step *step, const arc_turn *turn, arc_term effect, arcread_shift by,
                     arc_answer *answer) {
    if (arc_shifts_equal(arc_shift_of(step, turn, effect), by)) {
        arc_add_fit(answer, effect);
    }
}

void arc_fit_move(const arc_step *step, const arc_turn *turn, arcread_shift by, bool then_blocked,
                  arc_answer *answer) {
    const arc_thing *t = &step->board->things[turn->thing];
    int distance = abs(by.dy + by.dx);
    int length = by.dy ? t->height : t->width;
    try_move(step, turn, ARC_TERM(ARC_FOLLOWS), by, answer);
    try_move(step, turn, ARC_TERM(ARC_GOES_TO_CLICK), by, answer);
    if (arc_way_of(by) < 0) {
        arc_add_fit(answer, ARC_TERM(ARC_JUMPS, .a = by.dy, .b = by.dx));
        return;
    }
    for (int way = 0; way < ARC_WAYS; way++) {
        if (arc_way_of(arc_unit_of(step, turn, (arc_way)way)) != arc_way_of(by)) {
            continue;
        }
        if (distance == step->board->cell && distance > 1) {
            arc_add_fit(answer, ARC_TERM(ARC_MOVES, .a = ARC_ONE_CELL, .b = way));
        }
        arc_add_fit(answer, ARC_TERM(ARC_MOVES, .a = distance, .b = way));
        if (distance == length) {
            arc_add_fit(answer, ARC_TERM(ARC_MOVES, .a = ARC_OWN_LENGTH, .b = way));
        }
        if (then_blocked && distance % length == 0) {
            arc_add_fit(answer, ARC_TERM(ARC_MOVES, .a = ARC_ALL_THE_WAY, .b = way));
        }
    }
}

static arc_symbol turned(arc_lexicon *lexicon, arc_figure old, int quarters, arcread_shift *offset) {
    uint8_t pixels[ARCREAD_SIDE * ARCREAD_SIDE];
    int height = quarters & 1 ? old.width : old.height;
    int width = quarters & 1 ? old.height : old.width;
    for (int n = 0; n < height * width; n++) {
        int y = n / width;
        int x = n % width;
        int from[] = {n, (width - 1 - x) * old.width + y, height * width - 1 - n,
                      x * old.width + height - 1 - y};
        pixels[n] = old.pixels[from[quarters & 3]];
    }
    *offset = (arcread_shift){(old.height - height) / 2, (old.width - width) / 2};
    return arc_figure_symbol(lexicon, pixels, height, width);
}

static arc_symbol recolored(arc_lexicon *lexicon, arc_figure old, int from, int to) {
    uint8_t pixels[ARCREAD_SIDE * ARCREAD_SIDE];
    for (int n = 0; n < old.height * old.width; n++) {
        pixels[n] = old.pixels[n] == from ? (uint8_t)to : old.pixels[n];
    }
    return arc_figure_symbol(lexicon, pixels, old.height, old.width);
}

static int clamp(int n, int count) {
    return n < 0 ? 0 : n < count ? n : count - 1;
}

/* The outermost row or column of that side is repeated. A bar that shrinks to nothing has no picture. */
static arc_symbol grown(arc_lexicon *lexicon, arc_figure old, int by, int side, arcread_shift *offset) {
    uint8_t pixels[ARCREAD_SIDE * ARCREAD_SIDE];
    int height = old.height + (side <= ARC_WAY_DOWN ? by : 0);
    int width = old.width + (side <= ARC_WAY_DOWN ? 0 : by);
    *offset = (arcread_shift){side == ARC_WAY_UP ? -by : 0, side == ARC_WAY_LEFT ? -by : 0};
    if (!old.height || height < 1 || width < 1 || height > ARCREAD_SIDE || width > ARCREAD_SIDE) {
        return 0;
    }
    for (int n = 0; n < height * width; n++) {
        pixels[n] = old.pixels[clamp(n / width + offset->dy, old.height) * old.width +
                               clamp(n % width + offset->dx, old.width)];
    }
    return arc_figure_symbol(lexicon, pixels, height, width);
}

arc_symbol arc_changed_look(arc_lexicon *lexicon, arc_symbol look, arc_term effect, arcread_shift *offset) {
    arc_parts p = arc_parts_of(effect);
    arc_figure old = arc_figure_of(lexicon, look);
    *offset = (arcread_shift){0, 0};
    switch (p.word) {
    case ARC_TURNS:
        return turned(lexicon, old, p.a, offset);
    case ARC_TURNS_IN_CORNER:
        return turned(lexicon, old, p.a, &(arcread_shift){0, 0});
    case ARC_RECOLORS:
        return recolored(lexicon, old, p.a, p.b);
    case ARC_GROWS:
        return grown(lexicon, old, p.a, p.b, offset);
    case ARC_SHRINKS: /* it is the opposite side that moves that way */
        return grown(lexicon, old, -p.a, p.b ^ 1, offset);
    default:
        *offset = (arcread_shift){p.a, p.b};
        return p.look;
    }
}

static void try_change(arc_lexicon *lexicon, arc_symbol look, arc_term effect, const arc_deed *deed,
                       arc_answer *answer) {
    arcread_shift offset;
    if (arc_changed_look(lexicon, look, effect, &offset) == deed->look &&
        arc_shifts_equal(offset, deed->offset)) {
        arc_add_fit(answer, effect);
    }
}

static arc_term first_recoloring(arc_figure old, arc_figure now) {
    for (int n = 0; n < old.height * old.width; n++) {
        if (old.pixels[n] != now.pixels[n] && old.pixels[n] < ARCREAD_COLORS &&
            now.pixels[n] < ARCREAD_COLORS) {
            return ARC_TERM(ARC_RECOLORS, .a = old.pixels[n], .b = now.pixels[n]);
        }
    }
    return 0;
}

void arc_fit_change(arc_lexicon *lexicon, arc_symbol look, const arc_deed *deed, arc_answer *answer) {
    arc_figure old = arc_figure_of(lexicon, look);
    if (deed->vanished) {
        arc_add_fit(answer, ARC_TERM(ARC_VANISHES));
        return;
    }
    arc_figure now = arc_figure_of(lexicon, deed->look);
    arcread_shift at = deed->offset;
    arc_add_fit(answer,
                ARC_TERM(arc_is_still(at) ? ARC_BECOMES : ARC_BECOMES_AT, at.dy, at.dx, .look = deed->look));
    answer->nothing = deed->look == look && arc_is_still(at);
    if (answer->nothing) {
        return;
    }
    int taller = now.height - old.height;
    int wider = now.width - old.width;
    arc_term recoloring = taller || wider ? 0 : first_recoloring(old, now);
    if (recoloring) {
        try_change(lexicon, look, recoloring, deed, answer);
    }
    if (!taller != !wider) {
        int side = taller ? (at.dy ? ARC_WAY_UP : ARC_WAY_DOWN) : (at.dx ? ARC_WAY_LEFT : ARC_WAY_RIGHT);
        int by = taller + wider;
        try_change(lexicon, look,
                   by > 0 ? ARC_TERM(ARC_GROWS, by, side) : ARC_TERM(ARC_SHRINKS, -by, side ^ 1), deed,
                   answer);
    }
    for (int quarters = 1; quarters < 4 && old.colors == now.colors && taller == -wider; quarters++) {
        try_change(lexicon, look, ARC_TERM(ARC_TURNS, .a = quarters), deed, answer);
        try_change(lexicon, look, ARC_TERM(ARC_TURNS_IN_CORNER, .a = quarters), deed, answer);
    }
}
