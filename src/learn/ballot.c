#include "learn/ballot.h"

enum {
    LOOK_BACK = 32,          /* steps, on which a new edit is tried */
    LONG_SHOT = -2 * ARC_YES /* odds */
};

static arc_proposal *proposal_of(arc_ballot *b, const arc_edit *edit) {
    for (arc_proposal *p = b->proposals; p < b->proposals + b->count; p++) {
        if (arc_edits_equal(&p->precedent.edit, edit)) {
            return p;
        }
    }
    return NULL;
}

static void propose(void *user, const arc_precedent *precedent) {
    arc_ballot *b = user;
    arc_proposal *p = proposal_of(b, &precedent->edit);
    if (!p && b->count < ARC_MOST_PROPOSALS) {
        b->proposals[b->count].votes = 0;
        b->proposals[b->count++].precedent = *precedent;
    } else if (p && (p->precedent.age < 0 || (p->precedent.turned && !precedent->turned))) {
        p->precedent = *precedent;
    }
}

_Static_assert(ARC_MOST_PROPOSALS > ARC_VOTERS * ARC_MOST_EDITS, "every vote has its proposal");

static void take_votes(arc_ballot *b, int voter) {
    arc_edit edits[ARC_MOST_EDITS];
    int count = arc_cut_edits(&b->step.before, &b->screens[voter], edits);
    for (int n = 0; n < count; n++) {
        propose(b, &(arc_precedent){.edit = edits[n], .age = -1});
        proposal_of(b, &edits[n])->votes |= 1U << voter;
    }
}

/* Until the rules have been wrong once, they have the only word. */
static bool is_wanted(const arc_proposal *p, const arc_track_record *record) {
    return record->rules_have_failed ? p->odds[ARC_HAPPENS] > p->odds[ARC_NOTHING_HAPPENS]
                                     : p->votes >> ARC_BY_RULES & 1;
}

static arc_proposal *likeliest_left(arc_ballot *b, const arc_track_record *record) {
    arc_proposal *best = NULL;
    for (arc_proposal *p = b->proposals; p < b->proposals + b->count; p++) {
        if (p->expected == ARC_NOTHING_HAPPENS && is_wanted(p, record) &&
            (!best || p->odds[ARC_HAPPENS] > best->odds[ARC_HAPPENS])) {
            best = p;
        }
    }
    return best;
}

static void choose(arc_ballot *b, arc_proposal *chosen) {
    for (arc_proposal *p = b->proposals; p < b->proposals + b->count; p++) {
        if (arc_boxes_near(p->precedent.edit.box, chosen->precedent.edit.box, ARC_EDIT_REACH)) {
            p->expected = p == chosen ? ARC_HAPPENS : ARC_OTHER_HAPPENS;
        }
    }
    arc_apply_edit(&chosen->precedent.edit, &b->step.after);
}

static unsigned voters_for(const arc_ballot *b, const arc_canvas *screen) {
    unsigned voters = 0;
    for (int voter = 0; voter < ARC_VOTERS; voter++) {
        voters |= (unsigned)(b->voters >> voter & 1 && !memcmp(&b->screens[voter], screen, sizeof *screen))
                  << voter;
    }
    return voters;
}

void arc_hold_ballot(arc_ballot *b, const arc_track_record *record) {
    b->count = 0;
    for (unsigned left = b->voters; left; left &= left - 1) {
        take_votes(b, arc_first_bit(left));
    }
    arc_find_precedents(&record->cases, &b->step, b->turned, propose, b);
    for (arc_proposal *p = b->proposals; p < b->proposals + b->count; p++) {
        arc_weigh_proposal(b, record, p);
        p->expected = ARC_NOTHING_HAPPENS;
    }
    b->step.after = b->step.before;
    for (arc_proposal *p = likeliest_left(b, record); p; p = likeliest_left(b, record)) {
        choose(b, p);
    }
    b->agreed = voters_for(b, &b->step.after);
}

/* The last few steps may already show that a cue is not enough. */
static void try_on_past(const arc_ballot *b, const arc_edit *edit, const uint64_t *settings,
                        arc_track_record *record) {
    for (int age = 0; age < LOOK_BACK && arc_step_ago(&record->cases, age); age++) {
        const arc_past_step *then = arc_step_ago(&record->cases, age);
        bool fits = arc_edit_fits(edit, &then->before);
        for (int cue = 0; fits && cue < ARC_FIRST_MOVING_CUE; cue++) {
            if (b->step.cues.keys[cue] == then->cues.keys[cue]) {
                arc_add_result(&record->edits, settings[cue], false);
            }
        }
    }
}

static void note_true_edit(arc_ballot *b, const arc_edit *edit, arc_track_record *record) {
    arc_proposal *proposal = proposal_of(b, edit);
    if (proposal) {
        proposal->fate = ARC_HAPPENS;
    } else {
        uint64_t settings[ARC_EDIT_SETTINGS];
        arc_find_own_settings(b, edit, settings);
        try_on_past(b, edit, settings, record);
        for (int n = 0; n < ARC_TAKING_BACK; n++) {
            arc_add_result(&record->edits, settings[n], true);
        }
    }
    arc_edit back = arc_reversed_edit(*edit);
    for (int n = ARC_TAKING_BACK; n <= ARC_TAKING_BACK_HERE; n++) {
        arc_add_result(&record->edits, arc_taking_back(n, &back, b->step.cues.turned[2]), true);
    }
}

/* The many long shots that fail get no new standings in narrow settings, which would only push out those that
 * matter. */
static void score(const arc_proposal *p, arc_standings *standings) {
    bool matters = p->fate == ARC_HAPPENS || p->votes || p->odds[ARC_HAPPENS] > LONG_SHOT;
    for (int n = 0; n < ARC_EDIT_SETTINGS; n++) {
        bool is_broad = n <= ARC_CUE_ACTION || n == ARC_WITH_ACTION || n >= ARC_LIKE_VOTES;
        if (matters || is_broad || arc_standing_in(standings, p->settings[n]) != ARC_UNTRIED) {
            arc_add_result(standings, p->settings[n], p->fate == ARC_HAPPENS);
        }
    }
}

/* A step counts as one error at most, however many proposals it has. */
static void lean(const arc_ballot *b, arc_fate bet, arc_leaning *leaning) {
    int errors[ARC_MOST_PROPOSALS];
    int sum = 0;
    for (int n = 0; n < b->count; n++) {
        errors[n] = ARC_CERTAIN * (b->proposals[n].fate == bet) - arc_chance_of(b->proposals[n].odds[bet]);
        sum += abs(errors[n]);
    }
    for (int n = 0; n < b->count; n++) {
        arc_lean(leaning, &b->proposals[n].signs, errors[n] * ARC_CERTAIN / arc_most(sum, ARC_CERTAIN));
    }
}

void arc_learn_from_ballot(arc_ballot *b, const arc_canvas *after, arc_track_record *record) {
    arc_edit edits[ARC_MOST_EDITS];
    b->step.after = *after;
    int count = arc_cut_edits(&b->step.before, &b->step.after, edits);
    for (arc_proposal *p = b->proposals; p < b->proposals + b->count; p++) {
        bool is_stirred = arc_edit_is_stirred(&p->precedent.edit, &b->step.before, after);
        p->fate = is_stirred ? ARC_OTHER_HAPPENS : ARC_NOTHING_HAPPENS;
    }
    for (int n = 0; n < count; n++) {
        note_true_edit(b, &edits[n], record);
    }
    for (int n = 0; n < b->count; n++) {
        score(&b->proposals[n], &record->edits);
    }
    lean(b, ARC_HAPPENS, &record->leanings[ARC_HAPPENS]);
    lean(b, ARC_NOTHING_HAPPENS, &record->leanings[ARC_NOTHING_HAPPENS]);
    unsigned right = voters_for(b, after);
    record->rules_have_failed |= !(right >> ARC_BY_RULES & 1);
    for (unsigned left = b->voters; left; left &= left - 1) {
        int voter = arc_first_bit(left);
        arc_add_result(&record->steps, arc_voter_setting(b, voter), right >> voter & 1);
    }
    arc_add_cases(&record->cases, &b->step, edits, count);
}
