/* Readings from the screens that a feed finds in its pictures. */
#include "source/feed.h"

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
                                  .index = feed->index,
                                  .alpha = feed->pictures ? arc_pictures_alpha(feed->pictures) : NULL};
    return arc_find_screens(feed->finder, &feed->picture, &options, &feed->screens, &feed->screens_left,
                            error);
}

arcread_code arc_feed_next_screen(arc_feed *feed, arcread_reading *reading, arcread_error *error) {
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
    reading->info.doubt = screen->doubt;
    reading->info.doubtful = arc_mask_count(&screen->doubtful);
    reading->doubtful = screen->doubtful;
    memcpy(reading->palette, screen->palette, sizeof reading->palette);
    arc_read_options options = {.game = feed->settings.game,
                                .covered = arc_mask_count(&screen->covered) ? &screen->covered : NULL};
    return arc_reading_set_grid(reading, &screen->grid, &options, error);
}
