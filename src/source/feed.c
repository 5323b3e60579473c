#include "source/feed.h"

#include <stdlib.h>

#include "core/action.h"

// NOLINTBEGIN(misc-no-recursion): an embedded feed has none of its own
void arc_feed_close(arc_feed *feed) {
    if (feed->embedded) {
        arc_feed_release(feed->embedded);
        free(feed->embedded);
    }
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
// NOLINTEND(misc-no-recursion)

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

arcread_code arc_feed_open_pushed(arc_feed *feed, const char *name, bool live, arcread_error *error) {
    begin(feed, name);
    ARC_TRY(arc_steps_open_pushed(feed->name, feed->settings.all_frames, live, feed->settings.warner,
                                  &feed->steps, error));
    feed->open = true;
    return ARCREAD_OK;
}

bool arc_feed_copy_pushed(arc_feed *to, const arc_feed *from) {
    to->settings = from->settings;
    begin(to, from->name);
    to->index = from->index;
    to->steps = arc_steps_copy(from->steps, to->name);
    to->open = to->steps != NULL;
    return to->open;
}

bool arc_feed_is_idle(const arc_feed *feed) {
    return feed->steps && feed->stream && !feed->grids_left && arc_stream_is_idle(feed->stream);
}

static arcread_code open_embedded(arc_feed *feed, arcread_error *error) {
    const arc_step *step = &feed->step;
    char name[ARCREAD_MESSAGE_SIZE / 2];
    (void)snprintf(name, sizeof name, step->by_shape ? "%.400s: line %zu" : "%.400s", feed->name, step->line);
    feed->embedded = feed->embedded ? feed->embedded : calloc(1, sizeof *feed->embedded);
    if (!feed->embedded) {
        return arc_fail(error, ARCREAD_ERROR_MEMORY, "%s: out of memory", name);
    }
    if (!arc_is_picture(step->picture)) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "%s: the base64 is no picture of a supported kind",
                        name);
    }
    arc_stream *stream;
    feed->embedded->settings = feed->settings;
    ARC_TRY(arc_stream_open_memory(step->picture.data, step->picture.size, name, &stream, error));
    ARC_TRY(arc_feed_open(feed->embedded, stream, error));
    feed->embedded->index = feed->index;
    return ARCREAD_OK;
}

/* Each screen counts as a step. What the record says is of the last screen in its picture. */
static arcread_code read_embedded(arc_feed *feed, arcread_reading *reading, arcread_error *error) {
    arcread_code code = arc_feed_next_screen(feed->embedded, reading, error);
    if (code != ARCREAD_OK) {
        arc_feed_close(feed->embedded);
        return code;
    }
    reading->info.index = feed->index++;
    reading->info.run = feed->step.run;
    if (!feed->embedded->screens_left) {
        arc_describe_step(&feed->step, reading);
        feed->step =
            (arc_step){.action = arc_key(ARCREAD_ACTION_UNKNOWN), .level = -1, .run = feed->step.run};
    }
    return ARCREAD_OK;
}

static arcread_code next_step(arc_feed *feed, arcread_reading *reading, arcread_error *error) {
    arcread_code code =
        feed->embedded && feed->embedded->open ? read_embedded(feed, reading, error) : ARCREAD_END;
    if (code == ARCREAD_END && !feed->grids_left) {
        arcread_code taken = arc_steps_next(feed->steps, &feed->step, error);
        feed->goes_on = arc_steps_go_on(feed->steps);
        ARC_TRY(taken);
    }
    if (code == ARCREAD_END && feed->step.picture.size) {
        code = open_embedded(feed, error);
        code = code == ARCREAD_OK ? read_embedded(feed, reading, error) : code;
    } else if (code == ARCREAD_END) {
        code = arc_feed_read_step(feed, reading, error);
    }
    /* A bad picture or grid spoils only its own step. After a bad stored reading, the next is likely as bad.
     */
    feed->goes_on = code == ARCREAD_ERROR_FORMAT && !feed->step.reading;
    return code;
}

arcread_code arc_feed_next(arc_feed *feed, arcread_reading *reading, arcread_error *error) {
    feed->goes_on = false;
    arc_reading_clear(reading);
    arc_reading_set_source(reading, feed->name);
    return feed->steps ? next_step(feed, reading, error) : arc_feed_next_screen(feed, reading, error);
}
