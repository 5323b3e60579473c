/* Grids that a record of a known dialect holds besides its own. Only lists of numbers count, since a string
 * there shows the same screen again or quotes an earlier one. */
#ifndef ARC_INPUT_JSON_OTHERS_H
#define ARC_INPUT_JSON_OTHERS_H

#include "input/step_queue.h"
#include "json/cursor.h"

enum {
    ARC_MOST_OTHERS = 4
};

typedef struct arc_other_member {
    arc_bytes key, value;
    arc_bytes last; /* the text of its last grid */
    size_t grids;
    bool has_keys;    /* it is more than a list of grids */
    bool has_actions; /* among those keys */
} arc_other_member;

/* All zero has none. */
typedef struct arc_others {
    arc_other_member members[ARC_MOST_OTHERS];
    size_t count;
} arc_others;

/* Skips a member's value and gives its text. The member is kept if it holds grids. */
bool arc_others_pass(arc_others *others, arc_bytes key, arc_cursor *cursor, arc_bytes *value);
/* Whether one of them holds steps of its own. */
bool arc_others_have_steps(const arc_others *others);
/* The one whose key says that it holds the screen after the action, or NULL. */
const arc_other_member *arc_others_later(const arc_others *others);
/* The text of that one's grid, or of its list of grids. */
arc_bytes arc_other_grids(const arc_other_member *later);
/* Queues a grid of each member but `except`. `may_pair` says that one may prove to be the later screen. */
arcread_code arc_others_queue(const arc_others *others, const arc_other_member *except,
                              const arcread_grid *shown, bool may_pair, arc_step_queue *queue,
                              arcread_error *error);

#endif
