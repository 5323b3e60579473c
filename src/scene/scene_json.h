/* A scene as JSON. */
#ifndef ARC_SCENE_SCENE_JSON_H
#define ARC_SCENE_SCENE_JSON_H

#include <arcread/scene.h>

#include "core/buffer.h"

/* Adds the scene's keys to a JSON object that is open. */
void arc_put_scene_keys(const arcread_scene *scene, arcread_buffer *out);

#endif
