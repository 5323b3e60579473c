/* When a forecast is sure. A reason of the rules that is new, or that failed last time, forbids the promise,
 * unless the whole screen is remembered. Beyond that, the odds must be high. */
#include "learn/learner.h"

enum {
    LIKELY = 2 * ARC_YES, /* odds, by weights that count a wrong forecast three times */
    GOOD_RUN = 8,
    SAME_DISPUTE = 9, /* the setting of steps on which the same voters were overruled */
    WON_DISPUTES = 2, /* in a row, before the rules may be overruled in a promise */
    SMALL_RISK = ARC_CERTAIN / 10,
    RISK_UNIT = ARC_CERTAIN / 512,
    SETTLED_LEVEL = 32 /* steps */
};

/* A ballot's result in a few numbers. The arrays are by what is expected of the proposals. */
typedef struct summary {
    int counts[ARC_OTHER_HAPPENS + 1];
    int risks[ARC_OTHER_HAPPENS + 1]; /* the sum of the chances that this is wrong */
    uint64_t looks;                   /* of the edits that are made */
    arc_color_set colors;             /* in and around them */
} summary;

static summary summary_of(const arc_ballot *b) {
    summary s = {0};
    for (const arc_proposal *p = b->proposals; p < b->proposals + b->count; p++) {
        s.counts[p->expected]++;
        s.risks[p->expected] +=
            arc_chance_of(p->expected == ARC_OTHER_HAPPENS ? p->odds[ARC_HAPPENS] : -p->odds[p->expected]);
        if (p->expected == ARC_HAPPENS) {
            s.looks += p->precedent.edit.look;
            arc_shape around;
            arc_shape_clear(&around);
            arc_shape_add_box(&around, arc_box_grown(p->precedent.edit.box, 1));
            s.colors |= arc_shape_colors(&around, &b->step.before);
        }
    }
    return s;
}

static bool is_remembered(const arc_ballot *b) {
    return b->agreed & (1U << ARC_BY_MEMORY | 1U << ARC_BY_UNDO) && !b->memory_wavers;
}

/* Whether a reason has just failed after a run of successes. The game may have changed, so that even memory
 * is out of date. */
static bool is_shaken(const arc_ballot *b) {
    bool shaken = false;
    for (const arc_reason *reason = b->reasons; reason < b->reasons + b->reason_count; reason++) {
        shaken |= !arc_streak_of(reason->standing) && reason->standing != ARC_UNTRIED &&
                  arc_streak_of(reason->standing >> 1) >= GOOD_RUN;
    }
    return shaken;
}

/* The ways in which another step may be like this one. */
static void find_settings(arc_forecast *f, const summary *s) {
    const arc_ballot *b = &f->ballot;
    uint64_t reasons = 0;
    for (int n = 0; n < b->reason_count; n++) {
        reasons |= (uint64_t)1 << b->reasons[n].setting % 64;
    }
    uint64_t votes = (b->voters << ARC_VOTERS | b->agreed) << 1 | b->memory_wavers;
    uint64_t origin = arc_mix(arc_mix(votes, (uint64_t)f->phase), (uint64_t)b->sort);
    int risk = s->risks[ARC_HAPPENS] + s->risks[ARC_NOTHING_HAPPENS] + s->risks[ARC_OTHER_HAPPENS];
    int risk_class = arc_last_bit((uint64_t)risk + ARC_CERTAIN / 64) / 2;
    const uint64_t views[ARC_STEP_SETTINGS] = {
        0,
        b->step.cues.keys[ARC_CUE_CLOCK],
        b->step.cues.keys[ARC_CUE_STIRS],
        b->step.cues.keys[ARC_CUE_ARRIVAL],
        arc_mix(b->action_setting, !s->looks),
        arc_mix(b->action_setting, s->looks),
        arc_mix(b->action_setting, s->colors),
        arc_mix(f->plot, reasons),
        origin,
        [SAME_DISPUTE] = arc_mix(origin, !s->looks),
        risk < SMALL_RISK,
        arc_mix(2 * (uint64_t)risk_class + !s->looks, (uint64_t)b->sort << 8)};
    for (int n = 0; n < ARC_STEP_SETTINGS; n++) {
        f->settings[n] = arc_mix(arc_mix(UINT16_MAX, (uint64_t)n), views[n]);
    }
}

static void find_signs(const arc_track_record *record, arc_forecast *f, const summary *s,
                       arc_standing weakest) {
    const arc_ballot *b = &f->ballot;
    f->signs = (arc_signs){1, {ARC_YES}};
    arc_add_standing(&f->signs, weakest);
    for (int n = 0; n < ARC_STEP_SETTINGS; n++) {
        arc_add_standing(&f->signs, arc_standing_in(&record->steps, f->settings[n]));
    }
    arc_add_standing(&f->signs, arc_memory_standing(b, record, b->agreed));
    for (int fate = 0; fate <= ARC_OTHER_HAPPENS; fate++) {
        arc_add_count(&f->signs, s->risks[fate] / RISK_UNIT);
        arc_add_count(&f->signs, s->counts[fate]);
    }
    arc_add_flag(&f->signs, !s->looks);
    arc_add_flag(&f->signs, b->agreed >> ARC_BY_RULES & 1);
    arc_add_flag(&f->signs, is_remembered(b));
    arc_add_flag(&f->signs, b->voters != b->agreed);
    arc_add_count(&f->signs, arc_least(arc_most(f->board.clock, 0), SETTLED_LEVEL));
    arc_add_count(&f->signs, record->cases.step_count < ARC_RECENT_STEPS ? (int)record->cases.step_count
                                                                         : ARC_RECENT_STEPS);
}

static bool is_earned(const arc_track_record *record, const arc_forecast *f, arc_standing weakest) {
    const arc_ballot *b = &f->ballot;
    if (b->reason_count == ARC_MOST_REASONS) { /* some were left out */
        return false;
    }
    if (is_remembered(b)) {
        return !is_shaken(b);
    }
    return arc_streak_of(weakest) &&
           (b->agreed >> ARC_BY_RULES & 1 ||
            arc_streak_of(arc_standing_in(&record->steps, f->settings[SAME_DISPUTE])) >= WON_DISPUTES);
}

void arc_weigh_forecast(const arc_experience *past, arc_forecast *f) {
    const arc_reason *weakest = arc_weakest_reason(&f->ballot, ARC_WHOLE_SCREEN);
    arc_standing standing = weakest ? weakest->standing : 1U << ARC_STANDING_SPAN;
    summary s = summary_of(&f->ballot);
    find_settings(f, &s);
    find_signs(&past->record, f, &s, standing);
    arc_odds_of(&arc_step_weights, &f->signs, NULL, &f->odds);
    bool goes_on = f->outcome == ARCREAD_CONTINUES;
    f->may_be_sure = goes_on && is_earned(&past->record, f, standing);
    f->sure = f->may_be_sure && f->odds > LIKELY;
    f->doubt = goes_on && arc_streak_of(standing) < ARC_STANDING_SPAN ? weakest : NULL;
}

static bool shows_near(const arc_mask *wrong, arcread_box box) {
    arcread_box around = {box.y - box.height, box.x - box.width, 3 * box.height, 3 * box.width};
    for (int y = around.y < 0 ? 0 : around.y; y < arc_box_end(around.y, around.height); y++) {
        if (wrong->row[y] & arc_span(around.x, around.width)) {
            return true;
        }
    }
    return false;
}

void arc_learn_trust(arc_experience *past, const arc_forecast *f, const arc_canvas *after, bool right) {
    const arc_ballot *b = &f->ballot;
    arc_mask wrong;
    for (int n = 0; n < ARC_STEP_SETTINGS; n++) {
        arc_add_result(&past->record.steps, f->settings[n], right);
    }
    arc_canvas_differences(&b->step.after, after, &wrong);
    for (const arc_reason *reason = b->reasons; reason < b->reasons + b->reason_count; reason++) {
        arc_add_result(&past->record.steps, reason->setting, !shows_near(&wrong, reason->box));
    }
}

bool arc_is_new_case(const arc_forecast *f) {
    for (int n = 0; n < f->ballot.reason_count; n++) {
        if (f->ballot.reasons[n].standing == ARC_UNTRIED) {
            return true;
        }
    }
    return false;
}

/* What was new in the step is the likely cause, and is not to be trusted. */
void arc_note_ending(arc_experience *past, const arc_forecast *f) {
    for (int n = 0; n < f->ballot.reason_count; n++) {
        if (f->ballot.reasons[n].standing == ARC_UNTRIED) {
            arc_add_result(&past->record.steps, f->ballot.reasons[n].setting, false);
        }
    }
}
