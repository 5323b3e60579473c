/* How dc22 really behaves. Each rule holds some parts of the next screen against the step function's world.
 */
#include "games/dc22/rules_exact.h"

bool dc22_shows(const dc22_world *world, const dc22_scene *screen, unsigned parts, arc_finding *finding) {
    dc22_difference difference;
    if (!dc22_differs(world, screen, parts, &difference)) {
        return true;
    }
    DC22_EACH_CELL(cell, &difference.cells) {
        arc_blame(finding, cell);
    }
    dc22_say_part(&world->scene, &difference, &finding->expected);
    dc22_say_part(screen, &difference, &finding->seen);
    return false;
}

static unsigned doubtful_parts(const arcread_transition *t) {
    return dc22_doubtful_parts(expected(t)) | (t->inferred ? dc22_parts_lost_with_clicks(expected(t)) : 0);
}

/* Whether those of `parts` that can be foreseen are as the step function has them. */
static bool as_stepped(const arcread_transition *t, unsigned parts, arc_finding *finding) {
    return dc22_shows(expected(t), seen(t), parts & ~doubtful_parts(t), finding);
}

/* ---- Walking ---- */

static arcread_cell target(const arcread_transition *t) {
    return arc_toward(before(t)->scene.me, (arcread_facing)t->action.id);
}

static const char *on_key(const arcread_transition *t) {
    return arc_is_move(t->action) ? NULL : "not an arrow key";
}

static bool player_is_right(const arcread_transition *t, arc_finding *finding) {
    return as_stepped(t, DC22_PART_PLAYER, finding);
}

static const char *on_known_goal(const arcread_transition *t) {
    return dc22_on_screen(before(t)->scene.goal) ? NULL : "the exit has not been seen";
}

static bool reach_goal(const arcread_transition *t, arc_finding *finding) {
    bool cleared = t->mark == ARCREAD_MARK_LEVEL || t->state_next == ARCREAD_WIN;
    if (cleared != result(t)->cleared) {
        arc_blame(finding, before(t)->scene.goal);
        arc_expected(finding, cleared ? "the level to go on" : "the level to be cleared");
        return arc_seen(finding, cleared ? "it was cleared" : "it went on");
    }
    if (t->mark == ARCREAD_MARK_LEVEL && !arc_play_begins(t, finding)) {
        return false;
    }
    return !t->solved || dc22_shows(expected(t), dc22_shown(t->solved), DC22_ALL_PARTS, finding);
}

static const dc22_icon *icon_walked_into(const arcread_transition *t) {
    const dc22_scene *scene = &before(t)->scene;
    for (int n = 0; n < scene->icon_count && result(t)->effect == DC22_WALK; n++) {
        if (dc22_icon_touches(&scene->icons[n], expected(t)->scene.me)) {
            return &scene->icons[n];
        }
    }
    return NULL;
}

static const char *on_icon(const arcread_transition *t) {
    return icon_walked_into(t) ? NULL : "the player does not walk into an icon";
}

/* For a card whose place may not be known yet. */
static bool panel_has(const arcread_transition *t, dc22_card card, arc_finding *finding) {
    for (int n = 0; n < seen(t)->card_count; n++) {
        if (seen(t)->cards[n].kind == card.kind && seen(t)->cards[n].color == card.color) {
            return true;
        }
    }
    arc_blame(finding, expected(t)->scene.me);
    arc_expected(finding, "a new %s card of colour %d", dc22_card_names[card.kind], card.color);
    return arc_seen(finding, "none on the panel");
}

static bool pickup(const arcread_transition *t, arc_finding *finding) {
    return as_stepped(t, DC22_PART_ICONS | DC22_PART_CARDS, finding) &&
           panel_has(t, dc22_icon_card(seen(t), icon_walked_into(t)->color), finding);
}

static const char *on_leaving_cell(const arcread_transition *t) {
    arcread_cell left = before(t)->scene.me;
    if (on_key(t) || arc_same_cell(left, expected(t)->scene.me)) {
        return "the player does not walk off its cell";
    }
    return dc22_has(&before(t)->unseen, left) || (doubtful_parts(t) & DC22_PART_PADS) ? DC22_NOT_KNOWN : NULL;
}

static bool under_revealed(const arcread_transition *t, arc_finding *finding) {
    return as_stepped(t, DC22_PART_PADS | DC22_PART_PLATES, finding);
}

static const dc22_plate *plate_beneath(const dc22_world *world) {
    int plate = DC22_FIND(world->scene.plates, world->scene.plate_count, &world->scene.me);
    return plate < 0 ? NULL : &world->scene.plates[plate];
}

static const char *on_plate(const arcread_transition *t) {
    return on_key(t) || !(plate_beneath(before(t)) || plate_beneath(expected(t)))
               ? "not a key on or onto a plate"
               : NULL;
}

static bool plate_shows_arrow(const arcread_transition *t, arc_finding *finding) {
    const dc22_plate *plate = plate_beneath(expected(t));
    return as_stepped(t, DC22_PART_CARDS, finding) &&
           (!plate || panel_has(t, (dc22_card){.kind = DC22_ARROW, .color = plate->color}, finding));
}

static bool move_keeps_map(const arcread_transition *t, arc_finding *finding) {
    unsigned of_others = DC22_PART_PLAYER | (on_icon(t) ? 0 : DC22_PART_ICONS | DC22_PART_CARDS) |
                         (on_plate(t) ? 0 : DC22_PART_CARDS);
    return as_stepped(t, DC22_ALL_PARTS & ~of_others, finding);
}

static const char *on_swept_cell(const arcread_transition *t) {
    return on_key(t) || !dc22_has(&before(t)->swept, target(t))
               ? "not a key toward a cell of the claw or its load"
               : NULL;
}

/* ---- Clicking ---- */

static const char *on_card(const arcread_transition *t) {
    return result(t)->effect >= DC22_FLIP_BLUE ? NULL : "not a click on a card";
}

/* A click on a card with one of two effects that the player is known to survive. */
static const char *on_effect(const arcread_transition *t, dc22_effect one, dc22_effect other) {
    if (result(t)->effect != one && result(t)->effect != other) {
        return "not a click on that card";
    }
    return result(t)->doubts & DC22_DOUBT_PLAYER ? DC22_NOT_KNOWN
           : result(t)->fell                     ? "the player falls"
                                                 : NULL;
}

static const char *on_flip(const arcread_transition *t) {
    return on_effect(t, DC22_FLIP_BLUE, DC22_FLIP_PURPLE);
}

static bool phase_flip(const arcread_transition *t, arc_finding *finding) {
    return as_stepped(t, DC22_PART_BRIDGES, finding);
}

static const char *on_turn(const arcread_transition *t) {
    const char *why_not = on_effect(t, DC22_TURN_RED, DC22_TURN_MAGENTA);
    return why_not || before(t)->scene.hub_count ? why_not : "there is no hub";
}

static bool hub_transpose(const arcread_transition *t, arc_finding *finding) {
    return as_stepped(t, DC22_PART_HUBS, finding);
}

static const char *on_shift(const arcread_transition *t) {
    const char *why_not = on_effect(t, DC22_SHIFT_BARS, DC22_SHIFT_BARS);
    return why_not || !before(t)->bars.unsure ? why_not : DC22_NOT_KNOWN;
}

static bool bars_shift(const arcread_transition *t, arc_finding *finding) {
    return as_stepped(t, DC22_PART_BARS, finding);
}

static const char *on_notch(const arcread_transition *t) {
    return on_effect(t, DC22_NOTCH_BANDS, DC22_NOTCH_BANDS);
}

static bool bands_notch(const arcread_transition *t, arc_finding *finding) {
    return as_stepped(t, DC22_PART_BANDS, finding);
}

/* Where a phase could not be foreseen, the rule can still be broken, but not confirmed. */
static const char *on_teleport(const arcread_transition *t) {
    const char *why_not = on_effect(t, DC22_TURN_MAGENTA, DC22_TURN_MAGENTA);
    bool unconfirmed = !why_not && (result(t)->doubts & DC22_DOUBT_PHASE) &&
                       dc22_could_be(expected(t), seen(t), DC22_PART_PLAYER | DC22_PART_PADS);
    return why_not ? why_not : unconfirmed || (doubtful_parts(t) & DC22_PART_PADS) ? DC22_NOT_KNOWN : NULL;
}

static bool teleport(const arcread_transition *t, arc_finding *finding) {
    return as_stepped(t, DC22_PART_PLAYER | DC22_PART_PADS, finding);
}

static const char *on_cycle(const arcread_transition *t) {
    return on_effect(t, DC22_CYCLE_PAD, DC22_CYCLE_PAD);
}

/* The first click shows which pad it is. */
static bool icon_cycles_pad(const arcread_transition *t, arc_finding *finding) {
    if (!(result(t)->doubts & DC22_DOUBT_PADS)) {
        return as_stepped(t, DC22_PART_PADS, finding);
    }
    dc22_world world = *before(t);
    world.cycle_site = dc22_world_of(t->next)->cycle_site;
    if (dc22_change_map(&world, DC22_CYCLE_PAD)) {
        arc_expected(finding, "one pad to take the next pair");
        return arc_seen(finding, "none did");
    }
    return dc22_shows(&world, seen(t), DC22_PART_PADS, finding);
}

static const char *on_arrow(const arcread_transition *t) {
    const char *why_not = on_effect(t, DC22_MOVE_CLAW, DC22_MOVE_CLAW);
    return why_not || !(result(t)->doubts & DC22_DOUBT_CLAW) ? why_not : DC22_NOT_KNOWN;
}

static const char *on_grip(const arcread_transition *t) {
    return on_effect(t, DC22_CLOSE_CLAW, DC22_CLOSE_CLAW);
}

static bool claw_is_right(const arcread_transition *t, arc_finding *finding) {
    return as_stepped(t, DC22_PART_CLAW, finding);
}

static bool load_follows(const arcread_transition *t, arc_finding *finding) {
    return as_stepped(t, DC22_PART_ROD | DC22_PART_HUBS, finding);
}

static const char *on_claw_card(const arcread_transition *t) {
    return result(t)->effect >= DC22_MOVE_CLAW ? NULL : "not a click on an arrow or the grip";
}

static bool claw_leaves_the_rest(const arcread_transition *t, arc_finding *finding) {
    return as_stepped(
        t, DC22_PART_PLAYER | DC22_PART_PADS | DC22_PART_BRIDGES | DC22_PART_BARS | DC22_PART_BANDS, finding);
}

static const char *on_nothing(const arcread_transition *t) {
    return result(t)->effect == DC22_NOTHING && !arc_is_move(t->action) ? NULL : "not a click off the cards";
}

static bool all_is_right(const arcread_transition *t, arc_finding *finding) {
    return as_stepped(t, DC22_ALL_PARTS, finding);
}

static const char *on_other_card(const arcread_transition *t) {
    return on_card(t) || result(t)->effect == DC22_TURN_MAGENTA ? "not a click on a card but the magenta hat"
                                                                : NULL;
}

/* Whether a fall may end the game is for other rules. */
static bool click_keeps_player(const arcread_transition *t, arc_finding *finding) {
    bool may_be_gone = (doubtful_parts(t) & DC22_PART_PLAYER) || !dc22_on_screen(expected(t)->scene.me);
    return (may_be_gone && !dc22_on_screen(seen(t)->me)) ||
           dc22_shows(before(t), seen(t), DC22_PART_PLAYER, finding);
}

static bool click_touches_own_cells(const arcread_transition *t, arc_finding *finding) {
    unsigned own = dc22_parts_changed_by(result(t)->effect);
    own &= before(t)->scene.hub_count ? ~0U : ~(unsigned)DC22_PART_HUBS;
    return as_stepped(t, DC22_ALL_PARTS & ~own & ~DC22_PART_PLAYER & ~DC22_PART_OUTLINES, finding);
}

static const char *on_outlines(const arcread_transition *t) {
    if (on_card(t)) {
        return on_card(t);
    }
    return before(t)->scene.outlined || seen(t)->outlined ? NULL : "the cards have no outlines";
}

static bool outlines_go(const arcread_transition *t, arc_finding *finding) {
    return as_stepped(t, DC22_PART_OUTLINES, finding);
}

static const char *on_fall(const arcread_transition *t) {
    return !result(t)->fell ? "no fall" : result(t)->doubts & DC22_DOUBT_PLAYER ? DC22_NOT_KNOWN : NULL;
}

/* Where the budget leaves open whether the fall was the end, the screen says. */
static bool fall_undoes(const arcread_transition *t, arc_finding *finding) {
    if (!(doubtful_parts(t) & DC22_PART_PLAYER)) {
        return all_is_right(t, finding);
    }
    dc22_world world = *before(t);
    if (!dc22_on_screen(seen(t)->me)) {
        world.last = dc22_act(&world, t->action);
        world.scene.me = DC22_NOWHERE;
    }
    return dc22_shows(&world, seen(t), DC22_ALL_PARTS, finding);
}

static const arc_rule rules[] = {
    {"move", "A key moves the player one cell if that cell is open; otherwise it stays.", ARC_ON_WALK, on_key,
     player_is_right},
    {"reach_goal", "Stepping onto the exit clears the level, and nothing else does.",
     ARC_ON_WALK | ARC_ON_LEVEL, on_known_goal, reach_goal},
    {"phase_flip", "A blue or purple hat flips every bridge of its colour.", ARC_ON_WALK, on_flip,
     phase_flip},
    {"hub_transpose", "A red or magenta hat mirrors the arms of its hubs along the diagonal.", ARC_ON_WALK,
     on_turn, hub_transpose},
    {"bars_shift",
     "The step card moves every bar one cell right, and from the end of its track back to the start.",
     ARC_ON_WALK, on_shift, bars_shift},
    {"bands_notch", "The block card moves every band one notch, turning back at either end.", ARC_ON_WALK,
     on_notch, bands_notch},
    {"teleport",
     "The magenta hat swaps the pads' phases, and takes a player on a pad to the other of that pair.",
     ARC_ON_WALK, on_teleport, teleport},
    {"icon_cycles_pad", "The cycle card gives one pad, always the same, the next pair.", ARC_ON_WALK,
     on_cycle, icon_cycles_pad},
    {"pickup", "Walking into an icon removes it and puts its card on the panel.", ARC_ON_WALK, on_icon,
     pickup},
    {"under_revealed", "The pad or plate that the player walks off shows again.", ARC_ON_WALK,
     on_leaving_cell, under_revealed},
    {"click_nothing",
     "A click off the cards' coloured pixels, or an action that is not offered, changes nothing but the "
     "budget.",
     ARC_ON_WALK, on_nothing, all_is_right},
    {"click_keeps_player", "No card but the magenta hat moves the player.", ARC_ON_WALK, on_other_card,
     click_keeps_player},
    {"click_touches_own_cells", "A card changes only its own pieces, and opens or shuts only their cells.",
     ARC_ON_WALK, on_card, click_touches_own_cells},
    {"move_keeps_map", "Walking changes nothing but the player, an icon that it takes, and a plate's arrow.",
     ARC_ON_WALK, on_key, move_keeps_map},
    {"reset_to_start",
     "A reset lays the level out as it began; after a win or another reset, the first level.", ARC_ON_RESET,
     dc22_on_known_start, dc22_reset_to_start},
    {"union_open", "A cell that the claw or its load has been on can be walked into just while it is open.",
     ARC_ON_WALK, on_swept_cell, player_is_right},
    {"unmodeled_cards_leave_model_alone",
     "The arrows and the grip leave the player, pads, bridges, bars and bands alone.", ARC_ON_WALK,
     on_claw_card, claw_leaves_the_rest},
    {"claw_moves",
     "An arrow moves the claw or frame 4 pixels if the rail goes on that way; otherwise it stays.",
     ARC_ON_WALK, on_arrow, claw_is_right},
    {"load_follows", "The rod or the carried hub moves with a claw that has closed on it, and only then.",
     ARC_ON_WALK, on_arrow, load_follows},
    {"grip_closes", "The grip closes the claw or frame if its load is right there, and it never opens again.",
     ARC_ON_WALK, on_grip, claw_is_right},
    {"plate_shows_arrow", "A plate's arrow is on the panel just while the player stands on the plate.",
     ARC_ON_WALK, on_plate, plate_shows_arrow},
    {"outlines_go", "The cards lose their outlines at the first click on one.", ARC_ON_WALK, on_outlines,
     outlines_go},
    {"fall_undoes",
     "A click that leaves the player without ground is undone, unless the fall spends the budget.",
     ARC_ON_WALK, on_fall, fall_undoes},
    {"budget_drains", "The band shows what is left of the budget after each action's cost.",
     ARC_ON_WALK | ARC_WITHOUT_ACTION, NULL, dc22_budget_drains},
    {"budget_refills", "A level begins with a full band.", ARC_ON_LEVEL | ARC_ON_RESET | ARC_WITHOUT_ACTION,
     dc22_on_recorded_start, dc22_budget_refills},
    {"game_over_iff", "The game is lost just when the budget is spent.", ARC_ON_WALK, dc22_on_known_state,
     dc22_game_over_iff},
    {"board_static", "The floor, the exit, plates, the rail and the layout never change within a level.",
     ARC_ON_WALK | ARC_WITHOUT_ACTION, NULL, dc22_board_static},
    {"game_stays_over", "Once the game has ended, only a reset changes anything.", ARC_ON_ENDED, NULL,
     dc22_game_stays_over},
};

const arc_rule_table dc22_exact_rules = {rules, ARC_COUNT(rules)};
