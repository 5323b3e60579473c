#include "api/feed.h"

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
    *feed = (arc_feed){.settings = feed->settings, .finder = feed->finder, .trial = feed->trial};
}

void arc_feed_release(arc_feed *feed) {
    arc_feed_close(feed);
    if (feed->finder) {
        arc_screen_finder_free(feed->finder);
    }
    arcread_reading_free(feed->trial);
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

static arc_judgement judge(void *user, const arcread_grid *grid, const arc_mask *covered) {
    arc_feed *feed = user;
    arc_read_options options = {.game = feed->settings.game, .covered = covered};
    if (arc_reading_set_grid(feed->trial, grid, &options, NULL) != ARCREAD_OK) {
        return (arc_judgement){ARCREAD_UNKNOWN, 0};
    }
    return (arc_judgement){feed->trial->info.status, feed->trial->info.unexplained};
}

static arcread_code find_screens(arc_feed *feed, arcread_error *error) {
    if (!feed->picture_is_new) {
        ARC_TRY(feed->pictures ? arc_pictures_next(feed->pictures, &feed->picture, error) : ARCREAD_END);
    }
    feed->picture_is_new = false;
    feed->finder = feed->finder ? feed->finder : arc_screen_finder_new();
    feed->trial = feed->trial ? feed->trial : arcread_reading_new();
    if (!feed->finder || !feed->trial) {
        return arc_fail(error, ARCREAD_ERROR_MEMORY, "%s: out of memory", feed->name);
    }
    arc_screen_options options = {.palette = feed->settings.palette,
                                  .box = feed->settings.box,
                                  .judge = judge,
                                  .user = feed,
                                  .name = feed->name,
                                  .warner = feed->settings.warner,
                                  .continues = feed->index > 0};
    return arc_find_screens(feed->finder, &feed->picture, &options, &feed->screens, &feed->screens_left,
                            error);
}

static arcread_code next_screen(arc_feed *feed, arcread_reading *reading, arcread_error *error) {
    if (!feed->screens_left) {
        ARC_TRY(find_screens(feed, error));
    }
    reading->info.index = feed->index++;
    if (!feed->screens_left) {
        reading->info.status = ARCREAD_UNKNOWN;
        return ARCREAD_OK;
    }
    const arc_screen *screen = feed->screens++;
    feed->screens_left--;
    reading->info.box = screen->box;
    memcpy(reading->palette, screen->palette, sizeof reading->palette);
    arc_read_options options = {.game = feed->settings.game,
                                .covered = arc_mask_count(&screen->covered) ? &screen->covered : NULL};
    return arc_reading_set_grid(reading, &screen->grid, &options, error);
}

static arcread_code read_step_grid(arc_feed *feed, arcread_reading *reading, arcread_error *error) {
    const arc_step *step = &feed->step;
    size_t frame = feed->settings.all_frames ? step->grid_count - feed->grids_left-- : 0;
    bool last = feed->grids_left == 0;
    arc_read_options options = {.game = feed->settings.game, .settled = step->recorded && last};
    ARC_TRY(arc_reading_set_grid(reading, &step->grids[frame], &options, error));
    reading->info.frame = feed->settings.all_frames ? (int)frame : -1;
    reading->info.status = last ? reading->info.status : ARCREAD_MOVING;
    reading->has_solved = last && step->solved && arc_canvas_from_grid(&reading->solved, step->solved);
    return ARCREAD_OK;
}

static arcread_code read_step(arc_feed *feed, arcread_reading *reading, arcread_error *error) {
    const arc_step *step = &feed->step;
    reading->info.index = feed->index - 1;
    if (step->reading) {
        return arc_reading_from_json(reading, step->reading, error);
    }
    reading->info.action = step->action;
    reading->info.level = step->level;
    reading->info.game_state = step->game_state;
    reading->info.recorded = step->recorded;
    return step->grid_count ? read_step_grid(feed, reading, error) : ARCREAD_OK;
}

static arcread_code next_step(arc_feed *feed, arcread_reading *reading, arcread_error *error) {
    if (!feed->grids_left) {
        ARC_TRY(arc_steps_next(feed->steps, &feed->step, error));
        feed->index++;
        feed->grids_left = feed->settings.all_frames && !feed->step.reading ? feed->step.grid_count : 0;
    }
    arcread_code code = read_step(feed, reading, error);
    if (code != ARCREAD_OK) {
        arc_locate_error(error, "%s: line %zu", feed->name, feed->step.line);
    }
    return code;
}

arcread_code arc_feed_next(arc_feed *feed, arcread_reading *reading, arcread_error *error) {
    arc_reading_clear(reading);
    arc_reading_set_source(reading, feed->name);
    return feed->steps ? next_step(feed, reading, error) : next_screen(feed, reading, error);
}
