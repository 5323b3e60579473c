/* Any game in words, from its scenes. */
#ifndef ARC_REPORT_WORDS_SCENE_H
#define ARC_REPORT_WORDS_SCENE_H

#include <arcread/scene.h>

#include "core/buffer.h"

enum {
    ARC_ALL_WORDS = INT32_MAX
};

/* A screen, a sentence a line. Pieces are left out to keep it within about `most_words`. `level` may be -1.
 */
arcread_code arc_say_scene(const arcread_scene *scene, int level, int most_words, arcread_buffer *out,
                           arcread_error *error);
/* What a step did, as the rest of a line that has begun with its action. `before` may be NULL. */
arcread_code arc_say_events(const arcread_scene *before, const arcread_scene *scene, bool full,
                            arcread_buffer *out, arcread_error *error);

#endif
