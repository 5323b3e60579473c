/* Unzips gzip data, with any number of members, piece by piece. */
#ifndef ARC_INPUT_GUNZIP_H
#define ARC_INPUT_GUNZIP_H

#include "core/bytes.h"
#include "core/error.h"

#define ARC_GZIP_MARK "\x1f\x8b"

typedef struct arc_gunzip arc_gunzip;

/* NULL without memory. */
arc_gunzip *arc_gunzip_new(void);
void arc_gunzip_free(void *gunzip);
/* Fills what it can of `room`, and moves `zipped` past what it has used. Errors name no file. */
arcread_code arc_gunzip_some(arc_gunzip *gunzip, arc_bytes *zipped, arc_room *room, arcread_error *error);
/* Whether the data may end here. */
bool arc_gunzip_is_whole(const arc_gunzip *gunzip);

#endif
