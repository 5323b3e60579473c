/* One open input as a sequence of readings: joins the input, screen and games stages. */
#ifndef ARC_SOURCE_FEED_H
#define ARC_SOURCE_FEED_H

#include "engine/reading.h"
#include "engine/unknown_keys.h"
#include "input/pictures.h"
#include "input/steps.h"
#include "screen/screen.h"

typedef struct arc_feed_settings {
    bool all_frames;
    const arc_game *game;
    const arcread_palette *palette;
    const arcread_box *box;
    arc_warner warner;
} arc_feed_settings;

/* All zero is a feed with nothing open. */
typedef struct arc_feed {
    arc_feed_settings settings;
    bool open;
    char name[ARC_MAX_NAME_BYTES];
    arc_stream *stream;
    int64_t index; /* of the next step or screen */

    arc_steps *steps;
    arc_step step;
    size_t grids_left; /* of `step`, when all frames are wanted */
    arc_named_keys named_keys;

    arc_pictures *pictures;
    arcread_picture picture; /* its pixels are NULL for other input */
    const uint8_t *alpha;    /* of a caller's picture, or NULL */
    bool picture_is_new;
    const arc_screen *screens;
    size_t screens_left;

    struct arc_screen_feed *screen_feed; /* working memory, which is kept from one input to the next */
} arc_feed;

/* Takes the stream over, even if it fails. */
arcread_code arc_feed_open(arc_feed *feed, arc_stream *stream, arcread_error *error);
arcread_code arc_feed_open_picture(arc_feed *feed, const arcread_picture *picture, const char *name,
                                   arcread_error *error);
arcread_code arc_feed_next(arc_feed *feed, arcread_reading *reading, arcread_error *error);
void arc_feed_close(arc_feed *feed);
void arc_feed_release(arc_feed *feed);
void arc_screen_feed_free(struct arc_screen_feed *own);

/* The two halves of arc_feed_next. */
arcread_code arc_feed_next_screen(arc_feed *feed, arcread_reading *reading, arcread_error *error);
arcread_code arc_feed_next_step(arc_feed *feed, arcread_reading *reading, arcread_error *error);

#endif
