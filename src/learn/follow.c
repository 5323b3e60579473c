#include "learn/follow.h"

#include "core/action.h"
#include "engine/reading.h"

/* Until the keys have moved it in a new level, the player is the one piece with the last player's colours. */
static void find_player(arc_follower *run, const arc_lexicon *lexicon) {
    arc_board *board = &run->board;
    int found = 0;
    int player = board->player;
    for (int n = 0; n < board->count && board->player == ARC_NO_THING; n++) {
        if (arc_figure_of(lexicon, board->things[n].look).colors == run->player_colors) {
            player = found++ ? ARC_NO_THING : n;
        }
    }
    board->player = player;
    if (player != ARC_NO_THING) {
        run->player_colors = arc_figure_of(lexicon, board->things[player].look).colors;
    }
}

/* The colours that a thing would cover; none if it would be off the screen. */
static unsigned colors_under(const arcread_grid *screen, arcread_box box) {
    unsigned colors = 0;
    ARC_EACH_PIXEL(y, x, box) {
        colors |= 1U << screen->pixels[y][x];
    }
    return arc_box_holds(ARC_WHOLE_SCREEN, box) ? colors : 0;
}

/* A player that a key has taken out of sight is under what it walked into, until it is seen again. */
static void keep_hidden_player(arc_follower *run, const arc_lexicon *lexicon, arcread_action action) {
    arc_board *board = &run->board;
    arc_thing *old = &run->before.things[run->before.player];
    bool was_hidden = run->hides_player;
    run->hides_player = false;
    if (board->player != ARC_NO_THING || arc_thing_with_id(board, old->id, 0) != ARC_NO_THING) {
        old->id = was_hidden && board->player != ARC_NO_THING ? board->things[board->player].id : old->id;
        return;
    }
    arcread_shift key = arc_key_unit(action);
    arcread_box to = {old->y + key.dy * old->height, old->x + key.dx * old->width, old->height, old->width};
    unsigned cover = colors_under(&board->screen, to);
    bool goes = was_hidden ? cover && !(cover & ~old->under)
                           : cover && cover != colors_under(&board->screen, arc_thing_box(old)) &&
                                 !(cover & arc_figure_of(lexicon, old->look).colors);
    if (!goes && !was_hidden) {
        return;
    }
    to = goes ? to : arc_thing_box(old);
    board->player = arc_add_thing(board, lexicon, old->kind, old->look, to.y, to.x);
    if (board->player != ARC_NO_THING) {
        board->things[board->player].id = old->id;
        board->things[board->player].under = (uint16_t)colors_under(&board->screen, to);
        run->hides_player = true;
    }
}

/* A pointer breaks up the pieces that it lies on, so the screens without it have a scene tracker of their
 * own. */
static void cut_again(arc_follower *run, arc_lexicon *lexicon, const arcread_reading_info *info,
                      arcread_scene_start start, const arcread_grid *clean) {
    arcread_error error;
    const arcread_scene *scene = NULL;
    arcread_reading *reading = arcread_reading_new();
    run->clean = run->clean ? run->clean : arcread_scene_tracker_new(NULL);
    run->level += start == ARCREAD_START_LEVEL;
    if (reading && run->clean) {
        arcread_reading_set_step(reading, 0,
                                 start ? (arcread_action){ARCREAD_ACTION_RESET, -1, -1} : info->action,
                                 run->level, ARCREAD_NOT_FINISHED);
        reading->has_grid = arc_canvas_from_grid(&reading->canvas, clean);
        arcread_scene_tracker_feed(run->clean, reading, ARCREAD_RECALL_RUN, &scene, &error);
    }
    run->failed |= !scene;
    if (scene) {
        arc_mask bands = run->board.bands;
        arc_board_of_world(&run->board, lexicon, scene->world, scene);
        for (int y = 0; y < ARCREAD_SIDE; y++) {
            run->board.bands.row[y] |= bands.row[y];
        }
    }
    if (!start) {
        arc_pass_time(&run->before, info->action, &run->board);
    }
    arcread_reading_free(reading);
}

void arc_follower_release(arc_follower *run) {
    arcread_scene_tracker_free(run->clean);
    memset(run, 0, sizeof *run);
}

static arcread_outcome outcome_of(const arcread_reading_info *info, const arcread_scene *scene) {
    return scene->start == ARCREAD_START_RUN                                        ? ARCREAD_OUTCOME_UNKNOWN
           : scene->start == ARCREAD_START_LEVEL || info->game_state == ARCREAD_WIN ? ARCREAD_CLEARED
           : scene->start == ARCREAD_START_RESET                                    ? ARCREAD_OUTCOME_UNKNOWN
           : info->game_state == ARCREAD_GAME_OVER                                  ? ARCREAD_LOST
                                                                                    : ARCREAD_CONTINUES;
}

arcread_outcome arc_follow(arc_follower *run, arc_lexicon *lexicon, const arcread_reading_info *info,
                           const arcread_scene *scene) {
    if (!scene) { /* a screen that was missed would make two steps look like one */
        run->playing &= info->step_continues;
        return ARCREAD_OUTCOME_UNKNOWN;
    }
    arcread_outcome outcome = arc_is_step(run, info) ? outcome_of(info, scene) : ARCREAD_OUTCOME_UNKNOWN;
    run->before = run->board;
    run->key_before = run->key;
    arc_board_of_world(&run->board, lexicon, scene->world, scene);
    run->shown = run->board.screen;
    arcread_grid clean = run->shown;
    bool has_pointer = false;
    if (outcome == ARCREAD_CONTINUES) {
        arc_pass_time(&run->before, info->action, &run->board);
        has_pointer = !scene->game && arc_wipe_pointer(&run->pointer, &run->before, &run->board, &clean);
    }
    if (has_pointer || run->clean) {
        outcome = run->clean ? outcome : ARCREAD_OUTCOME_UNKNOWN; /* the pieces get other ids */
        cut_again(run, lexicon, info, scene->start, &clean);
    }
    find_player(run, lexicon);
    run->hides_player &= outcome == ARCREAD_CONTINUES;
    if (outcome == ARCREAD_CONTINUES && run->before.player != ARC_NO_THING) {
        keep_hidden_player(run, lexicon, info->action);
    }
    run->key = arc_board_key(&run->board);
    run->has_board = true;
    run->has_scrolled = outcome == ARCREAD_CONTINUES && arc_is_shift(scene->scroll);
    run->playing = info->game_state < ARCREAD_WIN;
    if (outcome == ARCREAD_CONTINUES) {
        arc_study_step(lexicon, &run->before, &run->board, &run->history);
    }
    if (outcome != ARCREAD_CONTINUES || arc_is_beyond_rules(run, info->action)) {
        run->secrets.count = 0;
    }
    return outcome;
}

void arc_act_out(arc_follower *run, arc_step *step) {
    *step->board = run->before;
    step->history = step->outcome == ARCREAD_CONTINUES ? &run->history : NULL;
    if (step->history && arc_is_move(step->action) && run->board.player != ARC_NO_THING) {
        /* The key may have shown that another piece is steered now. */
        int steered = arc_thing_with_id(&run->before, run->board.things[run->board.player].id, 0);
        step->board->player = steered == ARC_NO_THING ? step->board->player : steered;
    }
    if (step->history) {
        arc_take_step_with_secrets(step, &run->secrets, &run->before, &run->board);
    } else {
        arc_take_step(step);
    }
}
