/* What can safely be said of a scene's events. A tracker must guess which piece went where, and what lies
 * beneath what; the words claim only as much as the two screens bear out. */
#ifndef ARC_REPORT_WORDS_NEWS_H
#define ARC_REPORT_WORDS_NEWS_H

#include "report/words/names.h"

/* In the order of telling. */
typedef enum arc_verb {
    ARC_MOVES,
    ARC_IS_NOW_AT, /* it may have moved there, or be another piece */
    ARC_TANGLES,   /* something happened in its area, but not plainly to it */
    ARC_ROTATES,
    ARC_ROTATES_RIGHT,
    ARC_ROTATES_LEFT,
    ARC_TURNS_ROUND,
    ARC_FLIPS,
    ARC_BECOMES,
    ARC_RECOLORS,
    ARC_RECOLORS_PARTLY,
    ARC_GROWS,
    ARC_SHRINKS,
    ARC_SHOWS_MORE,
    ARC_SHOWS_LESS,
    ARC_CHANGES,
    ARC_VANISHES,
    ARC_LEAVES_VIEW,
    ARC_APPEARS,
    ARC_ENTERS_VIEW
} arc_verb;

typedef struct arc_news {
    const arcread_scene_object *object; /* as it is now or, if it is gone, as it was */
    arc_object_name name;
    bool is_the_one;   /* it was there before, and no other piece has its kind */
    bool is_shapeless; /* see arc_is_shapeless */
    bool is_fragment;  /* the game's sheet has nothing like it */
    bool is_tangled;   /* its verb is not to be relied on */
    arcread_box area;  /* where it was and is */
    arc_verb verb;
    arcread_shift by;         /* for ARC_MOVES */
    int color;                /* for ARC_RECOLORS and ARC_RECOLORS_PARTLY */
    arc_object_name new_name; /* for ARC_BECOMES */
    bool with_player;         /* the same happened to the player; set by whoever sorts the news */
} arc_news;

/* Whether no other piece could be the one that made this move. `before` may be NULL. */
bool arc_is_sure_move(const arcread_scene *before, const arcread_scene *scene, arcread_action action,
                      const arcread_event *move);
/* The news of the pieces, for the caller to free; NULL when memory runs out. `before` may be NULL. */
arc_news *arc_gather_news(const arcread_scene *before, const arcread_scene *scene, arcread_action action,
                          size_t *count);

#endif
