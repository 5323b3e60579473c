/* Snapshots: a reading or a state as bytes, with all that tracking has learnt, to hand to another process.
 *
 * Only the same version of the library, on the same kind of machine, restores one; for anything else the
 * result is ARCREAD_ERROR_FORMAT, and the target is left as it was. To store a reading, use its JSON.
 */
#ifndef ARCREAD_SNAPSHOT_H
#define ARCREAD_SNAPSHOT_H

#include <arcread/reading.h>

ARCREAD_BEGIN_DECLS

ARCREAD_API arcread_code arcread_reading_save(const arcread_reading *reading, arcread_buffer *out,
                                              arcread_error *error);
ARCREAD_API arcread_code arcread_reading_restore(arcread_reading *reading, const void *bytes, size_t size,
                                                 arcread_error *error);
ARCREAD_API arcread_code arcread_state_save(const arcread_state *state, arcread_buffer *out,
                                            arcread_error *error);
ARCREAD_API arcread_code arcread_state_restore(arcread_state *state, const void *bytes, size_t size,
                                               arcread_error *error);

ARCREAD_END_DECLS

#endif
