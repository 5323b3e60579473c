#include "source/feed.h"

void arc_feed_close(arc_feed *feed) {
    if (feed->steps) {
        arc_steps_close(feed->steps);
    }
    if (feed->pictures) {
        arc_pictures_close(feed->pictures);
    }
    if (feed->stream) {
        arc_stream_close(feed->stream);
    }
    *feed = (arc_feed){.settings = feed->settings, .screen_feed = feed->screen_feed};
}

void arc_feed_release(arc_feed *feed) {
    arc_feed_close(feed);
    arc_screen_feed_free(feed->screen_feed);
}

static void begin(arc_feed *feed, const char *name) {
    arc_feed_close(feed);
    (void)snprintf(feed->name, sizeof feed->name, "%s", name);
}

arcread_code arc_feed_open(arc_feed *feed, arc_stream *stream, arcread_error *error) {
    begin(feed, arc_stream_name(stream));
    feed->stream = stream;
    arc_bytes head;
    ARC_TRY(arc_stream_peek(stream, ARC_PICTURE_SNIFF_BYTES, &head, error));
    if (arc_is_picture(head)) {
        ARC_TRY(arc_pictures_open(stream, &feed->pictures, error));
    } else {
        ARC_TRY(
            arc_steps_open(stream, feed->settings.all_frames, feed->settings.warner, &feed->steps, error));
    }
    feed->open = true;
    return ARCREAD_OK;
}

arcread_code arc_feed_open_picture(arc_feed *feed, const arcread_picture *picture, const char *name,
                                   arcread_error *error) {
    begin(feed, name);
    if (!picture->rgb || picture->width < 1 || picture->height < 1 ||
        picture->stride / 3 < (size_t)picture->width) {
        return arc_fail(error, ARCREAD_ERROR_USAGE,
                        "%s: a picture needs pixels, a size, and 3 bytes a pixel in each row", name);
    }
    if (picture->width > ARC_MAX_PICTURE_SIDE || picture->height > ARC_MAX_PICTURE_SIDE ||
        picture->width * picture->height > ARC_MAX_PICTURE_PIXELS) {
        return arc_fail(error, ARCREAD_ERROR_LIMIT,
                        "%s: %dx%d is past the picture size limit of %d a side and %d pixels", name,
                        picture->width, picture->height, ARC_MAX_PICTURE_SIDE, ARC_MAX_PICTURE_PIXELS);
    }
    feed->picture = *picture;
    feed->picture_is_new = true;
    feed->open = true;
    return ARCREAD_OK;
}

arcread_code arc_feed_next(arc_feed *feed, arcread_reading *reading, arcread_error *error) {
    arc_reading_clear(reading);
    arc_reading_set_source(reading, feed->name);
    return feed->steps ? arc_feed_next_step(feed, reading, error)
                       : arc_feed_next_screen(feed, reading, error);
}
