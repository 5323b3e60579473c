/* Matching what a step took away to what it put down: the state that match.c, assign.c and moves.c share. */
#ifndef ARC_SCENE_MATCHER_H
#define ARC_SCENE_MATCHER_H

#include "scene/step.h"

enum {
    ARC_COST_PER_PIXEL = 16, /* of the square of a move's length */
    ARC_MAX_SUSPECTS = 256,
    ARC_MAX_CANDIDATES = 4096,
    ARC_MATCHER_PATTERNS = 1024,
    ARC_MATCHER_ROWS = 8192
};

/* A thing, or a part of one, that may have moved. */
typedef struct arc_suspect {
    arc_thing *thing;
    bool is_part;
    bool known; /* as a piece; see arc_is_known_piece */
    bool moved; /* a move has been chosen for it */

    arc_shape from; /* all its pixels at the old place */
    arc_shape lost; /* those that showed, and have changed */
    int lost_count;
    arc_color_set revealed; /* the colours that are there now */
    const arc_pattern *pattern;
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
    int order;   /* in which it was found, to settle ties */
} arc_candidate;

typedef struct arc_move {
    arc_candidate to;
    arc_shape pixels; /* those that agree */
    bool dropped;
} arc_move;

typedef struct arc_matcher {
    arc_scene_step *step;
    arc_shape arrivals; /* the changed pixels that no move has claimed */
    bool indexed;       /* whether the workspace has their corners */
    arc_color_set scenery_colors;
    int suspect_count, candidate_count, move_count, pattern_count, row_count;
    arc_suspect suspects[ARC_MAX_SUSPECTS];
    arc_move moves[ARC_MAX_SUSPECTS];
    arc_candidate candidates[ARC_MAX_CANDIDATES];
    arc_pattern patterns[ARC_MATCHER_PATTERNS];
    arc_pattern_row rows[ARC_MATCHER_ROWS];
} arc_matcher;

/* match.c: adds a suspect with these pixels of the thing, and its candidates. */
void arc_add_suspect(arc_matcher *matcher, arc_thing *thing, const arc_shape *pixels, bool is_part);

/* assign.c: chooses moves among the candidates, as a whole, and adds them from `move_count` on. */
void arc_assign_moves(arc_matcher *matcher);

static inline bool arc_candidate_turns(const arc_candidate *candidate) {
    return candidate->pattern != candidate->suspect->pattern;
}

#endif
