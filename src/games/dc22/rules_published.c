/* The published model of dc22, faults included. It knows no falls, budget, claw, rod, frame or plates. */
#include <stdlib.h>

#include "games/dc22/published.h"

static const dc22_cells no_cells;

static const dc22_scene *before(const arcread_transition *t) {
    return dc22_shown(t->prev);
}

static const dc22_scene *after(const arcread_transition *t) {
    return dc22_shown(t->next);
}

/* The published board is known for the whole level; the nearest to that is all that has been learnt by now.
 */
static dc22_board board_of(const arcread_transition *t) {
    dc22_board board;
    dc22_find_board(dc22_world_of(t->next), &board);
    return board;
}

static dc22_cells player_cells(const arcread_transition *t) {
    dc22_cells cells = no_cells;
    dc22_put(&cells, before(t)->me, true);
    dc22_put(&cells, after(t)->me, true);
    return cells;
}

static const char *on_readable(const arcread_transition *t) {
    return dc22_on_screen(before(t)->me) && dc22_on_screen(after(t)->me) ? NULL : "no player shows";
}

/* A step within a level, which the winning one is not; then `applies` decides. */
static const char *on_walk(const arcread_transition *t, bool applies, const char *otherwise) {
    if (t->state_next == ARCREAD_WIN) {
        return "the level was cleared";
    }
    return on_readable(t) ? on_readable(t) : applies ? NULL : otherwise;
}

/* ---- Keys ---- */

static arcread_cell target(const arcread_transition *t) {
    return arc_toward(before(t)->me, (arcread_facing)t->action.id);
}

static bool enters_exit(const arcread_transition *t) {
    arcread_cell goal = dc22_world_of(t->prev)->scene.goal;
    return arc_is_move(t->action) && dc22_on_screen(goal) && arc_same_cell(target(t), goal);
}

static const char *on_key(const arcread_transition *t) {
    return on_walk(t, arc_is_move(t->action), "not an arrow key");
}

static const char *on_move(const arcread_transition *t) {
    return on_walk(t, arc_is_move(t->action) && !enters_exit(t),
                   "not an arrow key that stops short of the exit");
}

static bool move(const arcread_transition *t, arc_finding *finding) {
    return dc22_published_player_at(dc22_has(&before(t)->open, target(t)) ? target(t) : before(t)->me, t,
                                    finding);
}

static bool reach_goal(const arcread_transition *t, arc_finding *finding) {
    int risen = t->level_next - t->level_prev + (t->state_next == ARCREAD_WIN);
    if (risen == enters_exit(t)) {
        return true;
    }
    arc_blame(finding, before(t)->me);
    arc_expected(finding, "%d levels cleared", enters_exit(t));
    return arc_seen(finding, "%d", risen);
}

static const dc22_icon *icon_ahead(const arcread_transition *t) {
    for (int n = 0; arc_is_move(t->action) && n < before(t)->icon_count; n++) {
        if (dc22_icon_touches(&before(t)->icons[n], target(t))) {
            return &before(t)->icons[n];
        }
    }
    return NULL;
}

static const char *on_icon(const arcread_transition *t) {
    return on_walk(t, icon_ahead(t), "not a key towards an icon");
}

static bool has_card_of(const dc22_scene *scene, int color) {
    bool found = false;
    for (int n = 0; n < scene->card_count; n++) {
        found |= scene->cards[n].color == color;
    }
    return found;
}

static bool pickup(const arcread_transition *t, arc_finding *finding) {
    const dc22_icon *icon = icon_ahead(t);
    bool gone = DC22_FIND(after(t)->icons, after(t)->icon_count, icon) < 0;
    if (gone && !has_card_of(before(t), icon->color) && has_card_of(after(t), icon->color)) {
        return dc22_published_player_at(target(t), t, finding);
    }
    arc_blame(finding, target(t));
    arc_expected(finding, "the icon gone, and a first %s card", arc_color_name(icon->color));
    return arc_seen(finding, gone ? "no new colour on the panel" : "the icon still there");
}

static const char *on_leaving(const arcread_transition *t) {
    if (dc22_has(&dc22_world_of(t->prev)->unseen, before(t)->me)) {
        return "what is under the player has not been seen";
    }
    return on_walk(t, !on_move(t) && dc22_has(&before(t)->open, target(t)),
                   "the player does not walk off its cell");
}

static int pair_at(const dc22_scene *scene, arcread_cell cell) {
    const dc22_pad *pad = dc22_pad_at(scene, cell);
    return pad ? pad->pair : -1;
}

static bool shows_pair(const arcread_transition *t, arcread_cell cell, int pair, arc_finding *finding) {
    int seen = pair_at(after(t), cell);
    if (seen == pair) {
        return true;
    }
    arc_blame(finding, cell);
    arc_expected(finding, pair < 0 ? "no pad" : "a pad of pair %d", pair);
    return arc_seen(finding, seen < 0 ? "no pad" : "a pad of pair %d", seen);
}

static bool under_revealed(const arcread_transition *t, arc_finding *finding) {
    return shows_pair(t, before(t)->me, pair_at(&dc22_world_of(t->prev)->scene, before(t)->me), finding);
}

static bool move_keeps_map(const arcread_transition *t, arc_finding *finding) {
    dc22_cells spared = player_cells(t);
    return dc22_published_same_map(t->prev, t->next, &spared, finding);
}

static const char *on_unmodeled_cell(const arcread_transition *t) {
    dc22_board board = board_of(t);
    return on_walk(t, arc_is_move(t->action) && dc22_has(&board.unmodeled, target(t)),
                   "not a key towards a cell that the claw or frame changes");
}

static bool union_open(const arcread_transition *t, arc_finding *finding) {
    if (dc22_has(&before(t)->open, target(t))) {
        return true;
    }
    arc_blame(finding, target(t));
    arc_expected(finding, "open ground");
    return arc_seen(finding, "a cell that is shut");
}

/* ---- Cards ---- */

static const char *on_bridge_card(const arcread_transition *t) {
    dc22_cells bridges = dc22_published_bridges(t->prev, dc22_published_clicked(t));
    return on_walk(t, dc22_any(&bridges), "not a click on a card that has bridges");
}

static bool phase_flip(const arcread_transition *t, arc_finding *finding) {
    dc22_cells bridges = dc22_published_bridges(t->prev, dc22_published_clicked(t));
    dc22_cells wanted = dc22_published_open(t->prev);
    for (int row = 0; row < DC22_SIDE && !dc22_has(&bridges, before(t)->me); row++) {
        wanted.row[row] ^= bridges.row[row];
    }
    return dc22_published_opens(&wanted, &bridges, t, finding);
}

static const char *on_hub_card(const arcread_transition *t) {
    bool turns = false;
    for (int n = 0; n < before(t)->hub_count; n++) {
        turns |= dc22_published_turns(dc22_published_clicked(t), &before(t)->hubs[n]);
    }
    return on_walk(t, turns, "not a click on a card that has hubs");
}

static bool hub_turns(const arcread_transition *t, const dc22_hub *hub, arc_finding *finding) {
    dc22_cells now = no_cells;
    dc22_cells turned = no_cells;
    dc22_cells seen = no_cells;
    dc22_cells zone;
    dc22_cells open = dc22_published_open(t->prev);
    dc22_published_arms(hub, &now, &turned);
    bool held = dc22_has(&now, before(t)->me);
    for (int row = 0; row < DC22_SIDE; row++) {
        zone.row[row] = now.row[row] | turned.row[row];
        open.row[row] = held ? open.row[row] : (open.row[row] & ~now.row[row]) | turned.row[row];
    }
    int found = DC22_FIND(after(t)->hubs, after(t)->hub_count, hub);
    if (found >= 0 && after(t)->hubs[found].color == hub->color) {
        dc22_add_arms(&after(t)->hubs[found], &seen);
    }
    return dc22_published_same_cells("an arm", held ? &now : &turned, &seen, &no_cells, finding) &&
           dc22_published_opens(&open, &zone, t, finding);
}

static bool hub_transpose(const arcread_transition *t, arc_finding *finding) {
    for (const dc22_hub *hub = before(t)->hubs; hub < before(t)->hubs + before(t)->hub_count; hub++) {
        if (dc22_published_turns(dc22_published_clicked(t), hub) && !hub_turns(t, hub, finding)) {
            return false;
        }
    }
    return true;
}

/* False if some track's bars cannot be made out. */
static bool shift_tracks(const arcread_transition *t, dc22_cells *shifted, dc22_cells *tracks) {
    dc22_board board = board_of(t);
    dc22_cells open = dc22_published_open(t->prev);
    *shifted = *tracks = no_cells;
    for (const dc22_track *track = board.tracks; track < board.tracks + board.track_count; track++) {
        uint32_t cells = 0;
        if (!dc22_published_shift(&open, track, &cells)) {
            return false;
        }
        shifted->row[track->row] |= cells;
        tracks->row[track->row] |= dc22_run(track->first, DC22_TRACK_LENGTH);
    }
    return board.track_count > 0;
}

static const char *on_bar_card(const arcread_transition *t) {
    dc22_cells shifted;
    dc22_cells tracks;
    if (!dc22_published_is_big(dc22_published_clicked(t), ARC_YELLOW)) {
        return "not a click on the bars' card";
    }
    return on_walk(t, shift_tracks(t, &shifted, &tracks), "the tracks, or the bars on them, are not known");
}

static bool bars_shift(const arcread_transition *t, arc_finding *finding) {
    dc22_cells wanted;
    dc22_cells tracks;
    (void)shift_tracks(t, &wanted, &tracks);
    if (dc22_has(&tracks, before(t)->me) && !dc22_has(&wanted, before(t)->me)) {
        wanted = dc22_published_open(t->prev);
    }
    return dc22_published_opens(&wanted, &tracks, t, finding);
}

static const char *on_band_card(const arcread_transition *t) {
    dc22_cells open = dc22_published_open(t->prev);
    bool applies = dc22_published_is_big(dc22_published_clicked(t), ARC_LIGHT_GREY) && before(t)->band_count;
    for (int n = 0; applies && n < before(t)->band_count; n++) {
        applies = dc22_published_notch(&open, &before(t)->bands[n]) >= 0;
    }
    return on_walk(t, applies, "not a click on a card that has bands");
}

static bool bands_notch(const arcread_transition *t, arc_finding *finding) {
    const dc22_band *bands = before(t)->bands;
    const dc22_cells open[] = {dc22_published_open(t->prev), dc22_published_open(t->next)};
    int from = dc22_published_notch(&open[0], bands);
    int to = dc22_published_notch(&open[1], bands);
    if (to < 0 || abs(to - from) != 1) {
        arc_blame(finding, bands->cell);
        arc_expected(finding, "the band one notch from %d", from);
        return arc_seen(finding, to < 0 ? "no notch at all" : "the band at notch %d", to);
    }
    dc22_board board;
    dc22_find_board(dc22_world_of(t->prev), &board);
    for (int n = 1; n < before(t)->band_count; n++) {
        bool in_step = dc22_published_notch(&open[0], &bands[n]) == from;
        bool either =
            !dc22_world_of(t->prev)->rise[n] && in_step; /* at the middle notch, with no way known */
        int wanted = board.inverted[n] ? DC22_CLOSED_NOTCH - to : to;
        int seen = dc22_published_notch(&open[1], &bands[n]);
        if (seen != wanted && !(either && seen == DC22_CLOSED_NOTCH - wanted)) {
            arc_blame(finding, bands[n].cell);
            arc_expected(finding, "the band at notch %d", wanted);
            return arc_seen(finding, seen < 0 ? "no notch at all" : "the band at notch %d", seen);
        }
    }
    return true;
}

static bool is_teleport_card(const dc22_card *card) {
    return dc22_published_is_big(card, ARC_MAGENTA);
}

static const char *on_teleport_card(const arcread_transition *t) {
    return on_walk(t, is_teleport_card(dc22_published_clicked(t)), "not a click on the teleport card");
}

static bool teleport(const arcread_transition *t, arc_finding *finding) {
    if (arc_same_cell(before(t)->me, after(t)->me)) {
        return dc22_published_same_pads(before(t), after(t), &no_cells, false, finding);
    }
    int pair = pair_at(before(t), after(t)->me);
    if (pair < 0) {
        return dc22_published_player_at(before(t)->me, t, finding);
    }
    dc22_cells spared = player_cells(t);
    return shows_pair(t, before(t)->me, pair, finding) &&
           dc22_published_same_pads(before(t), after(t), &spared, true, finding);
}

static const char *on_cycle_card(const arcread_transition *t) {
    const dc22_card *card = dc22_published_clicked(t);
    return on_walk(t, card && card->kind == DC22_CYCLE, "not a click on the four-colour card");
}

static bool icon_cycles_pad(const arcread_transition *t, arc_finding *finding) {
    dc22_cells cycled = no_cells;
    arcread_cell site = dc22_world_of(t->prev)->cycle_site;
    if (!dc22_published_same_pads(before(t), after(t), &no_cells, false, finding)) {
        return false;
    }
    for (const dc22_pad *pad = before(t)->pads; pad < before(t)->pads + before(t)->pad_count; pad++) {
        if (pair_at(after(t), pad->cell) != pad->pair) {
            dc22_put(&cycled, pad->cell, true);
            return shows_pair(t, pad->cell, (pad->pair + 1) % DC22_PAIRS, finding) &&
                   dc22_published_same_pads(before(t), after(t), &cycled, true, finding);
        }
    }
    if (!dc22_on_screen(site) || arc_same_cell(site, before(t)->me)) {
        return true;
    }
    arc_blame(finding, site);
    arc_expected(finding, "the pad in its next pair");
    return arc_seen(finding, "no pad changed");
}

static const char *on_no_card(const arcread_transition *t) {
    return on_walk(t, t->action.id == ARCREAD_ACTION_CLICK && !dc22_published_clicked(t),
                   "not a click that misses the cards");
}

static bool click_nothing(const arcread_transition *t, arc_finding *finding) {
    return dc22_published_same_world(t->prev, t->next, finding);
}

static const char *on_other_card(const arcread_transition *t) {
    const dc22_card *card = dc22_published_clicked(t);
    return on_walk(t, card && !is_teleport_card(card), "not a click on a card other than the teleport card");
}

static bool click_keeps_player(const arcread_transition *t, arc_finding *finding) {
    return dc22_published_player_at(before(t)->me, t, finding);
}

static const char *on_card(const arcread_transition *t) {
    const dc22_card *card = dc22_published_clicked(t);
    if (card && card->kind == DC22_STEP && dc22_world_of(t->next)->bars.count && !board_of(t).track_count) {
        return "the tracks are not known yet";
    }
    return on_walk(t, card, "not a click on a card");
}

static bool click_touches_own_cells(const arcread_transition *t, arc_finding *finding) {
    dc22_board board = board_of(t);
    dc22_cells own = dc22_published_own_cells(t->prev, dc22_published_clicked(t), &board);
    dc22_cells zone = player_cells(t);
    dc22_cells open = dc22_published_open(t->prev);
    for (int row = 0; row < DC22_SIDE; row++) {
        zone.row[row] = ~(zone.row[row] | own.row[row] | board.unmodeled.row[row]);
    }
    return dc22_published_opens(&open, &zone, t, finding);
}

static const char *on_unmodeled_card(const arcread_transition *t) {
    if (on_card(t)) {
        return on_card(t);
    }
    const dc22_card *card = dc22_published_clicked(t);
    dc22_board board = board_of(t);
    dc22_cells own = dc22_published_own_cells(t->prev, card, &board);
    return card->kind == DC22_CYCLE || is_teleport_card(card) || dc22_any(&own) ? "the model knows this card"
                                                                                : NULL;
}

static bool unmodeled_cards_leave_model_alone(const arcread_transition *t, arc_finding *finding) {
    dc22_board board = board_of(t);
    dc22_cells open = dc22_published_open(t->prev);
    return click_keeps_player(t, finding) &&
           dc22_published_same_pads(before(t), after(t), &no_cells, true, finding) &&
           dc22_published_opens(&open, &board.modeled, t, finding);
}

/* ---- Resets ---- */

static const char *on_known_start(const arcread_transition *t) {
    return t->start ? NULL : "the level's start has not been seen";
}

static bool reset_to_start(const arcread_transition *t, arc_finding *finding) {
    return dc22_published_same_world(t->start, t->next, finding);
}

static const arc_rule rules[] = {
    {"move", "A key takes the player one cell on if that cell is open, and otherwise nowhere.", ARC_ON_WALK,
     on_move, move},
    {"reach_goal", "A level is cleared by a key towards the exit from beside it, and in no other way.",
     ARC_ON_WALK | ARC_ON_LEVEL, on_readable, reach_goal},
    {"phase_flip",
     "A hat opens the shut bridges of its colour and shuts the open ones, but not while the player is on "
     "one.",
     ARC_ON_WALK, on_bridge_card, phase_flip},
    {"hub_transpose",
     "Each hub of the hat mirrors its arms along the diagonal, but not one that carries the player.",
     ARC_ON_WALK, on_hub_card, hub_transpose},
    {"bars_shift",
     "The step card moves every bar right, or back to the start of its track, but not if that would drop the "
     "player.",
     ARC_ON_WALK, on_bar_card, bars_shift},
    {"bands_notch", "The block card always moves every band by one notch.", ARC_ON_WALK, on_band_card,
     bands_notch},
    {"teleport", "If the magenta hat moves the player, it is from one pad to another of its pair.",
     ARC_ON_WALK, on_teleport_card, teleport},
    {"icon_cycles_pad", "The four-colour card gives a single pad the next pair.", ARC_ON_WALK, on_cycle_card,
     icon_cycles_pad},
    {"pickup", "A key towards an icon takes it, and puts a card of a new colour, the icon's, on the panel.",
     ARC_ON_WALK, on_icon, pickup},
    {"under_revealed", "The cell that the player leaves shows the pad that was beneath it, if there was one.",
     ARC_ON_WALK, on_leaving, under_revealed},
    {"click_nothing", "A click that misses the cards leaves all as it was, the budget aside.", ARC_ON_WALK,
     on_no_card, click_nothing},
    {"click_keeps_player", "No card but the magenta hat moves the player.", ARC_ON_WALK, on_other_card,
     click_keeps_player},
    {"click_touches_own_cells",
     "A card opens or shuts no cells but its own, the player's and the unmodelled ones.", ARC_ON_WALK,
     on_card, click_touches_own_cells},
    {"move_keeps_map", "A key changes the map nowhere but where the player was and is.", ARC_ON_WALK, on_key,
     move_keeps_map},
    {"reset_to_start", "A reset brings back the first screen of the level, or of the game.", ARC_ON_RESET,
     on_known_start, reset_to_start},
    {"union_open", "A cell that the claw or frame changes is open whenever the player tries to enter it.",
     ARC_ON_WALK, on_unmodeled_cell, union_open},
    {"unmodeled_cards_leave_model_alone",
     "A card that the model does not know changes nothing that it does know.", ARC_ON_WALK, on_unmodeled_card,
     unmodeled_cards_leave_model_alone},
};

const arc_rule_table dc22_published_rules = {rules, ARC_COUNT(rules)};
