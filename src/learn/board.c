#include "learn/board.h"

#include "core/bytes.h"

enum {
    LIFTED = 255 /* an owner, for a moment */
};

void arc_set_look(arc_thing *thing, const arc_lexicon *lexicon, arc_symbol look) {
    arc_figure picture = arc_figure_of(lexicon, look);
    thing->look = look;
    thing->height = (int16_t)picture.height;
    thing->width = (int16_t)picture.width;
}

int arc_add_thing(arc_board *board, const arc_lexicon *lexicon, arc_symbol kind, arc_symbol look, int y,
                  int x) {
    if (board->count == ARC_MOST_THINGS || !look) {
        return ARC_NO_THING;
    }
    arc_thing *thing = &board->things[board->count];
    *thing = (arc_thing){.id = -1, .kind = kind, .y = (int16_t)y, .x = (int16_t)x, .heading = -1};
    arc_set_look(thing, lexicon, look);
    return board->count++;
}

int arc_thing_with_id(const arc_board *board, int id, int likely) {
    for (int n = 0; n < board->count; n++) {
        int at = (likely + n) % board->count;
        if (board->things[at].id == id && !board->things[at].gone) {
            return at;
        }
    }
    return ARC_NO_THING;
}

bool arc_is_in_sight(const arc_board *board, int thing) {
    ARC_EACH_PIXEL(y, x, arc_thing_box(&board->things[thing])) {
        if (board->owner[y][x] == thing) {
            return true;
        }
    }
    return false;
}

static void uncover(arc_board *board, const arc_lexicon *lexicon, int thing) {
    arcread_box box = arc_thing_box(&board->things[thing]);
    arc_figure look = arc_figure_of(lexicon, board->things[thing].look);
    ARC_EACH_PIXEL(y, x, box) {
        if (board->owner[y][x] == LIFTED && arc_pixel_of(&look, box, y, x) != ARC_SEE_THROUGH) {
            board->screen.pixels[y][x] = (uint8_t)arc_pixel_of(&look, box, y, x);
            board->owner[y][x] = (uint8_t)thing;
        }
    }
}

void arc_lift(arc_board *board, const arc_lexicon *lexicon, int thing) {
    arcread_box box = arc_thing_box(&board->things[thing]);
    bool covers = false;
    for (int n = board->count - 1; n >= 0; n--) {
        if (n == thing || board->things[n].gone ||
            !arc_boxes_near(box, arc_thing_box(&board->things[n]), 0)) {
            continue;
        }
        if (!covers) {
            ARC_EACH_PIXEL(y, x, box) {
                board->owner[y][x] = board->owner[y][x] == thing ? LIFTED : board->owner[y][x];
            }
        }
        covers = true;
        uncover(board, lexicon, n);
    }
    int bare = covers ? LIFTED : thing;
    ARC_EACH_PIXEL(y, x, box) {
        if (board->owner[y][x] == bare) {
            board->screen.pixels[y][x] = board->ground.pixels[y][x];
            board->owner[y][x] = board->ground_owner[y][x];
        }
    }
}

void arc_place(arc_board *board, const arc_lexicon *lexicon, int thing) {
    arcread_box box = arc_thing_box(&board->things[thing]);
    arc_figure look = arc_figure_of(lexicon, board->things[thing].look);
    unsigned under = board->things[thing].under;
    ARC_EACH_PIXEL(y, x, box) {
        int color = arc_pixel_of(&look, box, y, x);
        if (color != ARC_SEE_THROUGH && !(under >> board->screen.pixels[y][x] & 1)) {
            board->screen.pixels[y][x] = (uint8_t)color;
            board->owner[y][x] = (uint8_t)thing;
        }
    }
}

void arc_paint_ground(arc_board *board, int y, int x, int color) {
    board->screen.pixels[y][x] = board->ground.pixels[y][x] = (uint8_t)color;
    board->owner[y][x] = board->ground_owner[y][x] = ARC_GROUND;
}

void arc_paint_screen(arc_board *board, const arcread_grid *wanted) {
    arc_mask wrong;
    arc_screens_differ(&board->screen, wanted, &(arc_mask){0}, &wrong);
    ARC_EACH_SET_PIXEL(y, x, &wrong) {
        arc_paint_ground(board, y, x, wanted->pixels[y][x]);
    }
}

void arc_pass_time(const arc_board *before, arcread_action action, arc_board *after) {
    bool clicks = action.id == ARCREAD_ACTION_CLICK;
    after->clock = before->clock + (before->clock >= 0 && before->clock < INT32_MAX);
    after->arrows = action.id <= ARCREAD_ACTION_RIGHT ? before->arrows + (before->arrows < INT32_MAX) : 0;
    after->last_action = action.id;
    after->click = clicks ? action : before->click;
    after->click_age = clicks ? 0 : before->click_age + (before->click_age < INT32_MAX);
}

arcread_box arc_cell_around(const arc_board *board, int y, int x) {
    int cell = board->cell > 1 ? board->cell : 1;
    return (arcread_box){y - (y - board->origin.row % cell + cell) % cell,
                         x - (x - board->origin.col % cell + cell) % cell, cell, cell};
}

void arc_patch_at(const arcread_grid *screen, int y, int x, arc_mask *patch) {
    arc_canvas canvas;
    arc_mask like;
    arc_canvas_from_grid(&canvas, screen);
    for (int row = 0; row < ARCREAD_SIDE; row++) {
        like.row[row] = arc_row_of_color(&canvas, row, screen->pixels[y][x]);
    }
    *patch = (arc_mask){0};
    patch->row[y] = arc_runs_holding((uint64_t)1 << x, like.row[y]);
    for (bool grew = true; grew;) {
        grew = false;
        for (int n = 0; n < 2 * ARCREAD_SIDE; n++) {
            int row = n < ARCREAD_SIDE ? n : 2 * ARCREAD_SIDE - 1 - n;
            uint64_t beside =
                (row ? patch->row[row - 1] : 0) | (row < ARC_LAST_ROW ? patch->row[row + 1] : 0);
            uint64_t fresh = beside & like.row[row] & ~patch->row[row];
            if (fresh) {
                patch->row[row] |= arc_runs_holding(fresh, like.row[row]);
                grew = true;
            }
        }
    }
}

uint64_t arc_screen_key(const arcread_grid *screen, const arc_mask *bands) {
    uint64_t key = 0;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        uint8_t row[ARCREAD_SIDE];
        memcpy(row, screen->pixels[y], sizeof row);
        for (uint64_t band = bands->row[y]; band; band &= band - 1) {
            row[__builtin_ctzll(band)] = ARC_SEE_THROUGH;
        }
        key = arc_mix(key, arc_bytes_hash((arc_bytes){row, sizeof row}));
    }
    return key;
}

bool arc_screens_differ(const arcread_grid *a, const arcread_grid *b, const arc_mask *ignored,
                        arc_mask *where) {
    uint64_t any = 0;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        uint64_t row = 0;
        for (int x = memcmp(a->pixels[y], b->pixels[y], ARCREAD_SIDE) ? 0 : ARCREAD_SIDE; x < ARCREAD_SIDE;
             x++) {
            row |= (uint64_t)(a->pixels[y][x] != b->pixels[y][x]) << x;
        }
        where->row[y] = row & ~ignored->row[y];
        any |= where->row[y];
    }
    return any != 0;
}
