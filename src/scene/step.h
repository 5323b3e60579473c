/* Matching: from the view before a step and the parse of its last grid, to the view after it. */
#ifndef ARC_SCENE_STEP_H
#define ARC_SCENE_STEP_H

#include "scene/animation.h"
#include "scene/kinds.h"

enum {
    ARC_MAX_MOVES = 256,
    ARC_MAX_CANDIDATES = 4096,
    ARC_STEP_PATTERNS = 1024,
    ARC_STEP_ROWS = 8192
};

/* A thing, or a part of a thing or of the ground, that may have moved. */
typedef struct arc_suspect {
    const arc_thing *owner;   /* NULL for the ground */
    const arc_identity *self; /* the owner's if it is all of that, and otherwise a blank one */
    bool is_part;
    bool known;  /* as a piece; see arc_is_known_piece */
    bool placed; /* a move has been chosen for it */
    const arc_pattern *pattern;
    arcread_box box;
    arc_shape from; /* the pixels that it showed */
    arc_shape lost; /* those of them that have changed */
    int lost_count;
    arc_color_set revealed; /* the colours that are there now */
} arc_suspect;

/* A place where a suspect may be now. */
typedef struct arc_candidate {
    arc_suspect *suspect;
    const arc_pattern *pattern; /* the suspect's own, or a pose of it */
    arc_place place;
    arcread_shift by;
    int matched; /* pixels that agree */
    int missing; /* pixels that do not, as if something covered them */
    int cost;    /* how unlikely such a move is */
} arc_candidate;

typedef struct arc_move {
    arc_candidate to;
    arc_shape pixels; /* those that agree */
    bool dropped;
    arc_thing *thing; /* that it has put in the view after */
} arc_move;

/* What has become of a thing of the view before. */
typedef struct arc_legacy {
    arc_thing *heir;  /* itself in the view after; NULL if it is gone */
    arc_thing *whole; /* the thing that it has become a part of, or NULL */
} arc_legacy;

/* It is large, and only what comes before `suspects` is cleared for each step. */
typedef struct arc_step {
    const arc_view *before;
    const arc_view *parsed; /* of the `reread` pixels; NULL for as long as moves may explain everything */
    arc_view *after;
    const arc_sheet *sheet;
    int given_entries;           /* how many of its entries the tracker did not learn itself */
    arc_color_set given_scenery; /* the colours that the given sheet calls scenery */
    int cell;                    /* of the parse's lattice */
    arc_kinds *kinds;
    const arc_animation *animation;
    arcread_action action;
    int controlled;       /* the id of the steered thing, or ARC_NO_ID */
    arcread_shift stride; /* what this key has done to the steered thing; 0, 0 if that is not known */
    uint64_t action_key;  /* equal for presses of one key, and for clicks on one thing */

    arc_shape changed; /* outside the bands */
    arcread_shift scroll;
    bool carried; /* the screen follows from the last closely enough for things to be found again */
    arc_color_set ground_colors; /* of the view before */
    arc_shape doubtful;          /* the pixels that neither a carried thing nor the known ground explains */
    arc_shape reread;            /* the pixels that the parse has read */
    arc_shape arrivals;          /* the changed pixels that no move explains */
    arc_shape claimed;           /* the pixels of movers at their new places */
    arc_shape vacated;           /* those that they showed at their old ones */
    bool indexed;                /* whether `corners` has those of the arrivals */
    int suspect_count, candidate_count, move_count, pattern_count, row_count;

    arc_suspect suspects[ARC_MAX_MOVES];
    arc_move moves[ARC_MAX_MOVES];
    arc_candidate candidates[ARC_MAX_CANDIDATES];
    arc_pattern patterns[ARC_STEP_PATTERNS];
    arc_pattern_row rows[ARC_STEP_ROWS];
    arc_legacy legacies[ARC_MAX_THINGS];
    arc_corner_index corners;
} arc_step;

/* The stages, in their order. */

/* moves.c: finds what has moved or turned. */
void arc_find_moves(arc_step *step);
/* carry.c: begins the view after with the things that are found again, moved or not. */
void arc_carry_things(arc_step *step);
/* Compares them with the screen. Without a parse, it notes what is doubtful; with one, it repaints or buries
 * them. */
void arc_check_things(arc_step *step);
/* window.c: the doubtful pixels, of which there must be some, and the things round them. */
void arc_open_window(const arc_step *step, arc_window *window);
/* A picture that has just been learnt or retired may change how anything in the movers' colours is cut,
 * unless that has moved itself. */
void arc_doubt_lookalikes(arc_step *step);
/* adopt.c: completes it from the parse, which has what is new, and what the sheet knows better. */
void arc_adopt_parse(arc_step *step);
/* join.c: makes one thing of those that touch and have moved alike. */
void arc_join_companions(arc_step *step);
/* identity.c: pairs the things that are gone with the new ones that they have become. */
void arc_pair_leftovers(arc_step *step);
/* rows.c: passes ids along a row of like things that has been pushed. */
void arc_shift_rows(arc_step *step);

/* What the stages share. */

/* moves.c: whether what looks like the thing's move is a click repainting the clicked thing and others, as
 * when a selection is handed on or lights are switched. No ground is bared or covered then, and nothing is
 * seen on its way. `thing` may be NULL. */
bool arc_is_repainted(const arc_step *step, const arc_thing *thing, const arc_pattern *pattern, arc_place to);
/* beneath.c: adds the moves that end out of sight. */
void arc_follow_beneath(arc_step *step);
/* fit.c: counts the candidate's pixels, and says whether it is to be believed. */
bool arc_weigh_candidate(const arc_step *step, arc_candidate *candidate);
/* choose.c: chooses moves among the candidates, as a whole, and adds them from `move_count` on. */
void arc_choose_moves(arc_step *step);
/* join.c: `part` is discarded, and passes its identity to `whole` if it is the better known. */
void arc_absorb(arc_step *step, arc_thing *whole, arc_thing *part);

static inline arc_legacy *arc_legacy_of(arc_step *step, const arc_thing *old) {
    return &step->legacies[old - step->before->store];
}

/* Whether the sheet has the entry's pictures, rather than only a name for whatever looks so. */
static inline bool arc_is_sought(const arc_step *step, int entry) {
    return entry != ARC_UNNAMED && !step->sheet->entries[entry].as_seen;
}

static inline bool arc_is_given(const arc_step *step, int entry) {
    return entry < step->given_entries && arc_is_sought(step, entry);
}

/* Whether it is given, and as just its pictures rather than as any shape or length of them. */
static inline bool arc_is_definite(const arc_step *step, int entry) {
    return arc_is_given(step, entry) && !step->sheet->entries[entry].any_shape &&
           !step->sheet->entries[entry].stretches;
}

/* Whether it has moved before, or others of its kind have, or it was named beforehand. */
static inline bool arc_is_known_piece(const arc_step *step, const arc_thing *thing) {
    const arc_kind *kind = arc_known_kind(step->kinds, thing->look.kind);
    return thing->self.moves || thing->given || (kind->moves && !kind->compound);
}

/* Makes a suspect of a whole thing. */
static inline void arc_accuse(const arc_step *step, arc_suspect *suspect, const arc_thing *thing) {
    *suspect = (arc_suspect){.owner = thing,
                             .self = &thing->self,
                             .known = arc_is_known_piece(step, thing),
                             .pattern = &thing->pattern,
                             .box = arc_thing_box(thing),
                             .from = thing->shown};
}

/* A new thing that only a move has brought to light was there all along. */
static inline bool arc_has_appeared(const arc_step *step, const arc_thing *thing) {
    int arrived = arc_shape_count_in(&thing->shown, &step->changed.mask);
    return arrived && 2 * arc_shape_count_in(&thing->shown, &step->vacated.mask) <= arrived;
}

static inline bool arc_candidate_turns(const arc_candidate *candidate) {
    return candidate->pattern != candidate->suspect->pattern;
}

/* What this key usually does to it. */
static inline arcread_shift arc_expected_move(const arc_step *step, const arc_identity *self) {
    if (arc_is_move(step->action) && self->steering.score > 0) {
        return self->steering.moves[step->action.id];
    }
    return (arcread_shift){0};
}

#endif
