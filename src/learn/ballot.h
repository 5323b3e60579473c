/* Choosing what a step will change. The rules and each kind of memory propose edits, every proposal gets
 * odds from how its like have fared, and the likeliest that do not clash are made. */
#ifndef ARC_LEARN_BALLOT_H
#define ARC_LEARN_BALLOT_H

#include "learn/cases.h"
#include "learn/language.h"
#include "learn/odds.h"

/* Those that propose a whole screen. */
typedef enum arc_voter {
    ARC_BY_RULES,
    ARC_BY_MEMORY,   /* the action has been taken on this screen */
    ARC_BY_REVERSAL, /* the opposite action led here from that screen */
    ARC_BY_SHUFFLE,
    ARC_BY_UNDO,
    ARC_VOTERS
} arc_voter;

/* An edit has a standing for each cue, and for each of these, which hold wherever it lies. */
enum {
    ARC_ANYWHERE = ARC_CUES,
    ARC_WITH_ACTION,
    ARC_WITH_RIM,
    ARC_WITH_RIM_AND_ACTION,
    ARC_WITH_FRAME_AND_ACTION,
    ARC_AFTER_REST, /* the time since its pixels last changed */
    ARC_AFTER_STIR, /* the shape of that change */
    /* These two also count the times that the opposite action made its reverse. */
    ARC_TAKING_BACK,
    ARC_TAKING_BACK_HERE,
    /* The rest it shares with other edits. */
    ARC_LIKE_VOTES,
    ARC_LIKE_STANDINGS,
    ARC_LIKE_PLACE,
    ARC_LIKE_PRECEDENT,
    ARC_EDIT_SETTINGS
};

enum {
    ARC_MOST_PROPOSALS = 96,
    ARC_MOST_REASONS = 96
};

/* Something that the rules' screen rests on: a decision, and the setting in which it was made. */
typedef struct arc_reason {
    uint64_t setting;
    arc_question question;
    int thing;
    arcread_box box;
    const arc_law *rule; /* or NULL */
    arc_standing standing;
} arc_reason;

/* What comes of an edit. The first two are the bets on it. */
typedef enum arc_fate {
    ARC_HAPPENS,
    ARC_NOTHING_HAPPENS,
    ARC_OTHER_HAPPENS
} arc_fate;

typedef struct arc_proposal {
    arc_precedent precedent; /* its age is -1 if there is only the edit */
    unsigned votes;          /* a bit for each voter */
    uint64_t settings[ARC_EDIT_SETTINGS];
    arc_signs signs;
    int odds[ARC_MOST_BETS];
    arc_fate expected, fate; /* the second once the step has been taken */
} arc_proposal;

/* All zero is nothing. */
typedef struct arc_track_record {
    arc_cases cases;
    arc_standings edits, steps; /* the second has those of reasons, voters and whole forecasts */
    arc_leaning leanings[ARC_MOST_BETS];
    bool rules_have_failed;
} arc_track_record;

/* Its edits point into it, and into the cases. */
typedef struct arc_ballot {
    /* The caller sets these. */
    arc_past_step step; /* but for `after`, which is the result */
    arc_stirs stirs;
    int sort;                  /* of action: its id, which all arrow keys share */
    uint64_t action_setting;   /* the sort, and the kind and colour that is clicked */
    arcread_box player, click; /* all 0 where there is none */
    unsigned voters;           /* a bit for each that has a screen */
    arc_canvas screens[ARC_VOTERS];
    bool memory_wavers; /* the screen is known to hide something, or the shuffle is not settled */
    int reason_count;
    arc_reason reasons[ARC_MOST_REASONS];

    unsigned agreed; /* a bit for each voter whose screen is the result */
    int count;
    arc_proposal proposals[ARC_MOST_PROPOSALS];
    arc_canvas turned[ARC_MOST_TURNED];
} arc_ballot;

void arc_hold_ballot(arc_ballot *ballot, const arc_track_record *record);
/* Scores the proposals, and keeps the step's true edits as cases. */
void arc_learn_from_ballot(arc_ballot *ballot, const arc_canvas *after, arc_track_record *record);

/* weigh.c */
void arc_weigh_proposal(const arc_ballot *ballot, const arc_track_record *record, arc_proposal *proposal);
/* Those before ARC_LIKE_VOTES. That of a cue without a meaning is 0. */
void arc_find_own_settings(const arc_ballot *ballot, const arc_edit *edit,
                           uint64_t settings[ARC_EDIT_SETTINGS]);
/* ARC_TAKING_BACK or ARC_TAKING_BACK_HERE, for an action's key. */
uint64_t arc_taking_back(int setting, const arc_edit *edit, uint32_t action);
uint64_t arc_voter_setting(const arc_ballot *ballot, int voter);
/* The standing of the first of these voters, leaving out the rules. */
arc_standing arc_memory_standing(const arc_ballot *ballot, const arc_track_record *record, unsigned voters);
/* Of the reasons near a box, one that is new or has just failed, or else the one with the worst record. */
const arc_reason *arc_weakest_reason(const arc_ballot *ballot, arcread_box near);

#endif
