#include "learn/step.h"

static bool is_mover(const arc_step *step, int thing) {
    const arc_laws *moves = &step->book->laws[ARC_ASK_MOVE];
    bool moved = thing == step->board->player;
    for (int n = 0; n < moves->count; n++) {
        moved |= moves->rules[n].subject == ARC_TERM(ARC_OF_KIND, .kind = step->board->things[thing].kind);
    }
    return moved;
}

static bool is_barred(const arc_step *step, int thing, arcread_cell at) {
    const arc_board *board = step->board;
    arc_facts facts;
    arc_passing_facts(step, thing, board->ground_owner[at.row][at.col], board->ground.pixels[at.row][at.col],
                      &facts);
    const arc_law *rule = arc_ruling(&step->book->laws[ARC_ASK_STOP], &facts);
    return rule && rule->held >= rule->failed;
}

static void lay_beneath(arc_board *board, int thing, arcread_cell like) {
    ARC_EACH_PIXEL(y, x, arc_thing_box(&board->things[thing])) {
        if (board->owner[y][x] == thing) {
            board->ground.pixels[y][x] = board->ground.pixels[like.row][like.col];
            board->ground_owner[y][x] = board->ground_owner[like.row][like.col];
        }
    }
}

static void find_footing(const arc_step *step, int thing) {
    const arc_thing *t = &step->board->things[thing];
    arcread_cell middle = {t->y + t->height / 2, t->x + t->width / 2};
    if (!arc_on_screen(middle.row, middle.col) || !is_barred(step, thing, middle)) {
        return;
    }
    for (int key = ARCREAD_ACTION_UP; key <= ARCREAD_ACTION_RIGHT; key++) {
        arcread_shift way = arc_key_unit((arcread_action){.id = key});
        arcread_cell beside = {middle.row + way.dy * t->height, middle.col + way.dx * t->width};
        if (arc_on_screen(beside.row, beside.col) && !is_barred(step, thing, beside)) {
            lay_beneath(step->board, thing, beside);
            return;
        }
    }
}

void arc_find_footing(arc_rulebook *book, arc_board *board) {
    const arc_step step = {.book = book, .board = board};
    for (int thing = 0; thing < board->count; thing++) {
        if (is_mover(&step, thing)) {
            find_footing(&step, thing);
        }
    }
}
