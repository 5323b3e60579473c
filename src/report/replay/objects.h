/* A step's objects and events in the page's data. */
#ifndef ARC_REPORT_REPLAY_OBJECTS_H
#define ARC_REPORT_REPLAY_OBJECTS_H

#include <arcread/scene.h>

#include "engine/game.h"
#include "report/replay/writer.h"

typedef struct arc_page_numbers {
    size_t count;
    int at[ARC_MAX_OBJECTS];
} arc_page_numbers;

/* All zero before the first step. */
typedef struct arc_page_objects {
    arc_page_numbers now, before; /* in the pool */
    arcread_object of_state[ARC_MAX_OBJECTS];
} arc_page_objects;

/* The state's objects if it has any, and otherwise the scene's. Ids and events are always the scene's, which
 * may be NULL. */
void arc_page_put_objects(arc_page_writer *writer, arc_page_objects *objects, const arcread_state *state,
                          const arcread_scene *before, const arcread_scene *scene, arcread_action action);

#endif
