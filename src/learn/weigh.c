/* The signs that speak for a proposed edit, and against it. */
#include "learn/ballot.h"

/* How an edit lies on the screen. */
typedef struct site {
    arc_surroundings around;
    int rest;      /* changes to the screen since one was in its box, up to ARC_STIRS */
    uint64_t stir; /* a hash of the last, in and around the box */
    bool at_player, at_click;
} site;

static uint64_t shape_in(const arc_mask *mask, arcread_box box) {
    uint64_t shape = 0;
    ARC_EACH_ROW(y, box) {
        shape = shape * 0x9e3779b97f4a7c15 + ((mask->row[y] & arc_span(box.x, box.width)) >> box.x);
    }
    return shape;
}

static site site_of(const arc_ballot *b, const arc_edit *edit) {
    site s = {.around = arc_surroundings_of(edit, &b->step.before),
              .stir = shape_in(&b->stirs.changed[0], arc_box_grown(edit->box, 1)),
              .at_player = b->player.height && arc_boxes_near(edit->box, b->player, 1),
              .at_click = b->click.height && arc_boxes_near(edit->box, b->click, 2)};
    while (s.rest < ARC_STIRS && !shape_in(&b->stirs.changed[s.rest], edit->box)) {
        s.rest++;
    }
    return s;
}

static uint64_t setting_of(int which, uint64_t a, uint64_t b) {
    return arc_mix(arc_mix((uint64_t)which << 56, a), b);
}

static uint64_t both(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

static uint32_t place_of(int y, int x) {
    return (uint32_t)(uint16_t)y << 16 | (uint16_t)x;
}

uint64_t arc_taking_back(int setting, const arc_edit *edit, uint32_t action) {
    return setting_of(setting, both(edit->look, action),
                      setting == ARC_TAKING_BACK_HERE ? place_of(edit->box.y, edit->box.x) : 0);
}

uint64_t arc_voter_setting(const arc_ballot *b, int voter) {
    return setting_of(voter, (uint64_t)b->sort, voter != ARC_BY_RULES && b->memory_wavers);
}

arc_standing arc_memory_standing(const arc_ballot *b, const arc_track_record *record, unsigned voters) {
    unsigned memories = voters & ~(1U << ARC_BY_RULES);
    return memories ? arc_standing_in(&record->steps, arc_voter_setting(b, arc_first_bit(memories)))
                    : ARC_UNTRIED;
}

static void find_own_settings(const arc_ballot *b, const arc_edit *edit, const site *s, uint64_t *settings) {
    const arc_cues *cues = &b->step.cues;
    uint32_t action = cues->keys[ARC_CUE_ACTION];
    for (int cue = 0; cue < ARC_CUES; cue++) {
        uint32_t place = place_of(edit->box.y - cues->y[cue], edit->box.x - cues->x[cue]);
        settings[cue] = cues->keys[cue] ? setting_of(cue, both(edit->look, cues->keys[cue]), place) : 0;
    }
    const uint64_t with[ARC_TAKING_BACK] = {[ARC_WITH_ACTION] = action,
                                            [ARC_WITH_RIM] = s->around.rim_look,
                                            [ARC_WITH_RIM_AND_ACTION] = both(s->around.rim_look, action),
                                            [ARC_WITH_FRAME_AND_ACTION] = both(s->around.wide_look, action),
                                            [ARC_AFTER_REST] = arc_mix(b->action_setting, (uint64_t)s->rest),
                                            [ARC_AFTER_STIR] = arc_mix(s->stir, cues->walks)};
    for (int n = ARC_ANYWHERE; n < ARC_LIKE_VOTES; n++) {
        settings[n] =
            n < ARC_TAKING_BACK ? setting_of(n, edit->look, with[n]) : arc_taking_back(n, edit, action);
    }
}

void arc_find_own_settings(const arc_ballot *b, const arc_edit *edit, uint64_t settings[ARC_EDIT_SETTINGS]) {
    site s = site_of(b, edit);
    find_own_settings(b, edit, &s, settings);
}

/* Adds signs that hold or do not, and returns a bit for each. */
static uint32_t add_flags(arc_signs *signs, const bool *flags, size_t count) {
    uint32_t bits = 0;
    for (size_t n = 0; n < count; n++) {
        arc_add_flag(signs, flags[n]);
        bits = bits << 1 | flags[n];
    }
    return bits;
}

/* Returns a bit for each standing that was right the last time. */
static uint32_t add_standings(const arc_track_record *record, int first, int end, arc_proposal *p) {
    uint32_t lately_right = 0;
    for (int n = first; n < end; n++) {
        arc_standing s = p->settings[n] ? arc_standing_in(&record->edits, p->settings[n]) : ARC_UNTRIED;
        arc_add_standing(&p->signs, s);
        lately_right = lately_right << 1 | (arc_streak_of(s) > 0);
    }
    return lately_right;
}

static uint32_t add_site_signs(const arc_ballot *b, const site *s, arc_signs *signs) {
    const bool flags[] = {s->at_player, s->at_click, !s->rest};
    arc_add_sign(signs, s->rest * ARC_YES / 2);
    arc_add_count(signs, s->around.size);
    arc_add_sign(signs, 4 * ARC_YES * s->around.unlike / (s->around.rim + 1));
    arc_add_flag(signs, b->player.height);
    arc_add_flag(signs, b->sort == ARCREAD_ACTION_UP);
    arc_add_flag(signs, b->sort == ARCREAD_ACTION_CLICK);
    arc_add_flag(signs, b->sort == ARCREAD_ACTION_UNDO);
    return add_flags(signs, flags, ARC_COUNT(flags));
}

static uint32_t add_precedent_signs(const arc_track_record *record, const site *s, arc_proposal *p) {
    const arc_precedent *was = &p->precedent;
    const bool flags[] = {was->age < 0,      was->age == 0,
                          was->reversed,     was->turned,
                          was->same_action,  was->turned_action,
                          !s->around.unlike, !arc_boxes_equal(was->edit.box, was->edit.seen)};
    uint64_t unturned = setting_of(ARC_WITH_ACTION, was->look, was->action);
    arc_add_count(&p->signs, arc_most(was->age, 0));
    arc_add_count(&p->signs, was->places);
    arc_add_standing(&p->signs, was->turned ? arc_standing_in(&record->edits, unturned) : ARC_UNTRIED);
    return add_flags(&p->signs, flags, ARC_COUNT(flags));
}

static int risk_of(arc_standing s) {
    return arc_streak_of(s) ? (1 + 4 * arc_times_wrong(s)) * ARC_CERTAIN / (1 + arc_times_tried(s))
                            : INT32_MAX;
}

const arc_reason *arc_weakest_reason(const arc_ballot *b, arcread_box near) {
    const arc_reason *weakest = NULL;
    for (const arc_reason *reason = b->reasons; reason < b->reasons + b->reason_count; reason++) {
        if ((!reason->box.height || arc_boxes_near(reason->box, near, 1)) &&
            (!weakest || risk_of(reason->standing) > risk_of(weakest->standing))) {
            weakest = reason;
        }
    }
    return weakest;
}

/* Each voter is for the edit, or for another there, or for none. */
static void add_voter_signs(const arc_ballot *b, const arc_track_record *record, arc_proposal *p) {
    const arc_edit *edit = &p->precedent.edit;
    for (int voter = 0; voter < ARC_VOTERS; voter++) {
        bool is_against = (b->voters & ~p->votes) >> voter & 1;
        arc_add_flag(&p->signs, p->votes >> voter & 1);
        arc_add_flag(&p->signs, is_against);
        arc_add_flag(&p->signs,
                     is_against && !arc_edit_is_stirred(edit, &b->step.before, &b->screens[voter]));
    }
    const arc_reason *weakest = arc_weakest_reason(b, edit->box);
    arc_add_flag(&p->signs, b->memory_wavers);
    arc_add_flag(&p->signs, weakest);
    arc_add_standing(&p->signs, weakest ? weakest->standing : ARC_UNTRIED);
    arc_add_standing(&p->signs, arc_standing_in(&record->steps, arc_voter_setting(b, ARC_BY_RULES)));
    arc_add_standing(&p->signs, arc_memory_standing(b, record, b->voters));
}

void arc_weigh_proposal(const arc_ballot *b, const arc_track_record *record, arc_proposal *p) {
    arcread_box box = p->precedent.edit.box;
    site s = site_of(b, &p->precedent.edit);
    uint32_t sort = (uint32_t)b->sort << 2 | (uint32_t)b->memory_wavers << 1;
    uint32_t by_rules = p->votes >> ARC_BY_RULES & 1;
    p->signs = (arc_signs){1, {ARC_YES}};
    find_own_settings(b, &p->precedent.edit, &s, p->settings);
    uint32_t standings = add_standings(record, 0, ARC_LIKE_VOTES, p);
    uint32_t where = add_site_signs(b, &s, &p->signs);
    uint32_t whence = add_precedent_signs(record, &s, p);
    add_voter_signs(b, record, p);
    p->settings[ARC_LIKE_VOTES] = setting_of(ARC_LIKE_VOTES, both(p->votes, b->voters), both(where, sort));
    p->settings[ARC_LIKE_STANDINGS] = setting_of(ARC_LIKE_STANDINGS, standings, sort | by_rules);
    p->settings[ARC_LIKE_PLACE] =
        setting_of(ARC_LIKE_PLACE, both(place_of(box.y, box.x), place_of(box.height, box.width)),
                   b->step.cues.keys[ARC_CUE_ACTION]);
    p->settings[ARC_LIKE_PRECEDENT] =
        setting_of(ARC_LIKE_PRECEDENT, both(where << 1 | by_rules, whence), b->action_setting);
    add_standings(record, ARC_LIKE_VOTES, ARC_EDIT_SETTINGS, p);
    arc_odds_of(&arc_edit_weights, &p->signs, record->leanings, p->odds);
}
