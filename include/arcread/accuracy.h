/* Accuracy on labelled fixtures. */
#ifndef ARCREAD_ACCURACY_H
#define ARCREAD_ACCURACY_H

#include <arcread/source.h>

ARCREAD_BEGIN_DECLS

typedef struct arcread_accuracy arcread_accuracy;

/* Told of each wrong reading. `picture` is NULL unless it came from one; `wrong` names the fields.
 * Any code but ARCREAD_OK, with `error` filled, ends the run. */
typedef arcread_code (*arcread_miss_function)(void *user, const arcread_reading *reading,
                                              const arcread_picture *picture, const char *wrong,
                                              arcread_error *error);

ARCREAD_API arcread_accuracy *arcread_accuracy_new(void);
ARCREAD_API void arcread_accuracy_free(arcread_accuracy *accuracy);
ARCREAD_API void arcread_accuracy_on_miss(arcread_accuracy *accuracy, arcread_miss_function miss, void *user);

/* Scores everything that is labelled under `folder`: arcread's own readings or, if `readings` names a
 * file, another parser's. After an error, what could be scored is still counted. */
ARCREAD_API arcread_code arcread_accuracy_run(arcread_accuracy *accuracy, const char *folder,
                                              const char *readings, arcread_error *error);
ARCREAD_API size_t arcread_accuracy_misses(const arcread_accuracy *accuracy);
ARCREAD_API arcread_code arcread_accuracy_report(const arcread_accuracy *accuracy, arcread_buffer *out,
                                                 arcread_error *error);
ARCREAD_API arcread_code arcread_accuracy_to_json(const arcread_accuracy *accuracy, arcread_buffer *out,
                                                  arcread_error *error);

ARCREAD_END_DECLS

#endif
