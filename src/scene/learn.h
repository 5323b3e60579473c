/* Learning: what a step proves about a game goes into the tracker's own sheet, which the parser then uses. */
#ifndef ARC_SCENE_LEARN_H
#define ARC_SCENE_LEARN_H

#include "scene/step.h"
#include "world/complete.h"

/* What the moves of a learnt picture have shown. */
typedef struct arc_picture_record {
    int moves;
    int floors[ARCREAD_COLORS]; /* moves that uncovered mostly this colour */
} arc_picture_record;

/* The sheet in use. The given one is shared, so it is copied when there is first something to add. */
typedef struct arc_knowledge {
    const arc_sheet *given; /* may be NULL */
    arc_sheet *own;         /* NULL until then */
    arcread_buffer screens; /* of arc_canvas: those that a saved sheet must name in full */
    arcread_buffer keys;    /* of uint64_t: theirs */
    unsigned actions;       /* bit n is set if the action with the id n was offered or taken */
    arc_color_set backgrounds;
    arc_color_set attachments; /* as the last step left those of arc_kinds */
    arc_rows_of_marks counters;
    arc_strides strides;
    arc_picture_record records[ARC_MOST_LEARNT]; /* by entry, from the first that is learnt */
    bool failed;                                 /* for lack of memory */
} arc_knowledge;

static inline const arc_sheet *arc_sheet_in_use(const arc_knowledge *knowledge) {
    return knowledge->own ? knowledge->own : knowledge->given;
}

void arc_knowledge_clear(arc_knowledge *knowledge);
/* `to` is empty. False when memory runs out. */
bool arc_knowledge_copy(arc_knowledge *to, const arc_knowledge *from);

/* Counts each thing's move, adds the pictures that have moved whole, and retires those that have split.
 * Returns whether the screen may now be cut otherwise. */
bool arc_learn_pictures(arc_knowledge *knowledge, arc_step *step);
/* Brings the sheet's bands up to date with those under watch. */
void arc_learn_bands(arc_knowledge *knowledge, const arc_bands *bands);
/* From a move that a key made: which kind is steered, and its stride. */
void arc_learn_steering(arc_knowledge *knowledge, arc_step *step, const arc_thing *steered);

/* Keeps the step's screen if it shows a new look or, with `all`, if it is new at all. */
void arc_keep_screen(arc_knowledge *knowledge, arc_step *step, uint64_t key, bool all);
/* The sheet's text, completed from the kept screens. `name` may be NULL. */
arcread_code arc_save_knowledge(const arc_knowledge *knowledge, const char *name, arcread_buffer *out,
                                arcread_error *error);

#endif
