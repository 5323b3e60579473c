/* One walk over a source, for the stages that take a whole run: each reading is tracked, then handed on. */
#ifndef ARC_TRACK_WALK_H
#define ARC_TRACK_WALK_H

#include <arcread/source.h>
#include <arcread/track.h>

/* `transition` is NULL for the first step of a run, and for the grids of an animation. */
typedef arcread_code (*arc_step_visitor)(void *user, const arcread_reading *reading,
                                         const arcread_transition *transition, arcread_error *error);

/* Reads the source to its end, or to the first error of its own or the visitor's. */
arcread_code arc_walk_source(arcread_source *source, bool infer_actions, arc_step_visitor visit, void *user,
                             arcread_error *error);

#endif
