/* Ids and events for a state's objects, which have better names than a scene's but no ids of their own. */
#ifndef ARC_REPORT_REPLAY_IDENTITY_H
#define ARC_REPORT_REPLAY_IDENTITY_H

#include <arcread/scene.h>

enum {
    ARC_MAX_IDENTIFIED = 512
};

typedef struct arc_identified {
    arcread_object object;
    int id;
    int scene_id; /* of the scene's piece in its place, or -1 */
    bool shows;
    bool unique; /* no other in its list has its type, kind and colour */
    int earlier; /* its position in the list before, or -1 */
} arc_identified;

typedef struct arc_identified_list {
    size_t count;
    arc_identified items[ARC_MAX_IDENTIFIED];
} arc_identified_list;

/* All zero before the first step. */
typedef struct arc_identities {
    arc_identified_list before, now; /* what shows, in the state's order; then what has gone out of view */
    int last_id;
} arc_identities;

/* Takes a state's objects but the ground. `scene` may be NULL. Unless the screen `follows` from the one
 * before, what does not show is forgotten. */
void arc_identify_objects(arc_identities *identities, const arcread_object *objects, size_t count,
                          const arcread_scene *scene, bool follows);

#endif
