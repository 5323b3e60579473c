/* What holds of every scene, whatever the screens were. The tests and the fuzzer share it. */
#ifndef TESTS_SUPPORT_SCENE_PROMISES_H
#define TESTS_SUPPORT_SCENE_PROMISES_H

#include <arcread/arcread.h>

/* A scene, its grid, and which object shows at each pixel. */
typedef struct test_view {
    arcread_scene *scene; /* a copy; NULL before the first */
    arcread_grid grid;
    int ids[ARCREAD_SIDE][ARCREAD_SIDE]; /* -1 where the background shows */
    bool keys_have_moved; /* in this scene or an earlier one; a change of scale forgets how far */
} test_view;

/* Goes on to the next scene. Returns the promise that it breaks, or NULL. Free `view->scene` at the end. */
const char *test_view_next(test_view *view, const arcread_scene *scene, const arcread_grid *grid);
/* NULL if there is none. */
const arcread_scene_object *test_object_of(const arcread_scene *scene, int id);

#endif
