/* Any game in words, from its scenes. */
#ifndef ARC_REPORT_WORDS_SCENE_H
#define ARC_REPORT_WORDS_SCENE_H

#include <arcread/scene.h>

#include "core/buffer.h"

/* A screen, a sentence a line. `level` may be -1, and the flags are ARCREAD_DESCRIBE_*. */
arcread_code arc_say_scene(const arcread_scene *scene, int level, unsigned flags, arcread_buffer *out,
                           arcread_error *error);
/* What a step did, as the rest of a line that has begun with its action. `before` may be NULL. */
arcread_code arc_say_events(const arcread_scene *before, const arcread_scene *scene, arcread_action action,
                            bool full, arcread_buffer *out, arcread_error *error);

#endif
