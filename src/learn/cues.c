#include "learn/cues.h"

#include "core/action.h"

static uint32_t key_of(arc_cue cue, uint64_t value) {
    return (uint32_t)arc_mix(cue, value) | 1;
}

static void set_cue(arc_cues *cues, arc_cue cue, uint64_t value, int y, int x) {
    cues->keys[cue] = key_of(cue, value);
    cues->y[cue] = (int8_t)y;
    cues->x[cue] = (int8_t)x;
}

static uint64_t pair(int a, int b) {
    return arc_mix(arc_mix(1, (uint64_t)a), (uint64_t)b);
}

/* Returns a hash of what is clicked: a piece or, on the ground, the patch of one colour. */
static uint64_t set_click_cues(const arc_board *from, arcread_action click, arc_cues *cues) {
    int thing = arc_thing_at(from, click.y, click.x);
    uint8_t color = from->screen.pixels[click.y][click.x];
    arc_mask patch;
    if (thing == ARC_NO_THING) {
        arc_patch_at(&from->screen, click.y, click.x, &patch);
    }
    arcread_box box = thing == ARC_NO_THING ? arc_box_around(&patch) : arc_thing_box(&from->things[thing]);
    set_cue(cues, ARC_CUE_CLICKED, pair(box.height, box.width), box.y, box.x);
    set_cue(cues, ARC_CUE_POINT, color, click.y, click.x);
    if (from->cell > 1) {
        arcread_box cell = arc_cell_around(from, click.y, click.x);
        set_cue(cues, ARC_CUE_CELL, color, cell.y, cell.x);
    }
    return arc_mix(arc_mix(pair(box.height, box.width), pair(box.y, box.x)), color);
}

static void set_player_cues(const arc_thing *was, const arc_thing *is, uint64_t act, arc_cues *cues) {
    cues->walks = was->y != is->y || was->x != is->x;
    set_cue(cues, ARC_CUE_PLACE, arc_mix(act, pair(was->y, was->x)), 0, 0);
    set_cue(cues, ARC_CUE_ARRIVAL, pair(is->y, is->x), 0, 0);
    set_cue(cues, ARC_CUE_PLAYER, act, was->y, was->x);
}

void arc_find_cues(const arc_board *from, arcread_action action, const arc_board *ruled, uint64_t meetings,
                   arc_cues *cues) {
    static const uint64_t clockwise[] = {[ARCREAD_ACTION_UP] = ARCREAD_ACTION_RIGHT,
                                         [ARCREAD_ACTION_RIGHT] = ARCREAD_ACTION_DOWN,
                                         [ARCREAD_ACTION_DOWN] = ARCREAD_ACTION_LEFT,
                                         [ARCREAD_ACTION_LEFT] = ARCREAD_ACTION_UP};
    *cues = (arc_cues){0};
    uint64_t act =
        action.id == ARCREAD_ACTION_CLICK ? set_click_cues(from, action, cues) : (uint64_t)action.id;
    if (from->player != ARC_NO_THING) {
        set_player_cues(&from->things[from->player], &ruled->things[from->player], act, cues);
    }
    if (from->click.id == ARCREAD_ACTION_CLICK) {
        set_cue(cues, ARC_CUE_AFTERMATH, pair(from->click_age, action.id == ARCREAD_ACTION_CLICK),
                from->click.y, from->click.x);
    }
    set_cue(cues, ARC_CUE_NONE, 0, 0, 0);
    set_cue(cues, ARC_CUE_ACTION, act, 0, 0);
    set_cue(cues, ARC_CUE_REPEAT, arc_mix(meetings, action.id == from->last_action), 0, 0);
    set_cue(cues, ARC_CUE_CLOCK, (uint64_t)from->clock, 0, 0);
    set_cue(cues, ARC_CUE_STIRS, 2 * from->stirs.count + cues->walks, 0, 0);
    set_cue(cues, ARC_CUE_ARROWS, (uint64_t)ruled->arrows, 0, 0);
    for (int quarters = 0; quarters < 4; quarters++) {
        cues->turned[quarters] = key_of(ARC_CUE_ACTION, act);
        act = arc_is_move(action) ? clockwise[act] : act;
    }
}
