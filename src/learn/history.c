/* What each thing did in a step. The two boards may be cut differently, so ids only suggest: pixels decide.
 */
#include <stdlib.h>

#include "learn/step.h"

enum {
    KEPT_FOR_EACH_LOST = 8 /* pixels, of a picture that is still there */
};

/* Of the pixels at which a thing shows, how many there are, and how many are on `screen` when shifted. */
static int pixels_kept(const arc_board *board, int thing, arcread_shift by, const arcread_grid *screen,
                       int *shown) {
    arcread_box box = arc_thing_box(&board->things[thing]);
    int kept = 0;
    *shown = 0;
    ARC_EACH_PIXEL(y, x, box) {
        if (board->owner[y][x] == thing && arc_on_screen(y + by.dy, x + by.dx)) {
            ++*shown;
            kept += screen->pixels[y + by.dy][x + by.dx] == board->screen.pixels[y][x];
        }
    }
    return kept;
}

static bool shows_on(const arc_board *board, int thing, arcread_shift by, const arcread_grid *screen) {
    int shown;
    return pixels_kept(board, thing, by, screen, &shown) == shown && shown > 0;
}

/* Whether the thing's whole picture, shifted, is on the screen as far as that reaches. */
static bool lies_on(const arc_lexicon *lexicon, const arc_thing *t, arcread_shift by,
                    const arc_board *board) {
    arcread_box box = {t->y + by.dy, t->x + by.dx, t->height, t->width};
    arc_figure look = arc_figure_of(lexicon, t->look);
    int kept = 0;
    int lost = 0;
    ARC_EACH_PIXEL(y, x, box) {
        int color = arc_pixel_of(&look, box, y, x);
        kept += color == board->screen.pixels[y][x];
        lost += color != board->screen.pixels[y][x] && color != ARC_SEE_THROUGH &&
                !arc_mask_has(&board->bands, y, x);
    }
    return kept > KEPT_FOR_EACH_LOST * lost;
}

/* A piece that is cut off by an edge, or joined to another, has moved if one of its corners says so. */
static bool find_shift(const arc_lexicon *lexicon, const arc_thing *old, const arc_thing *now,
                       const arc_board *after, arcread_shift *by) {
    for (int corner = 0; corner < 4; corner++) {
        *by = (arcread_shift){now->y - old->y + (corner & 1 ? now->height - old->height : 0),
                              now->x - old->x + (corner & 2 ? now->width - old->width : 0)};
        if (arc_way_of(*by) >= 0 && lies_on(lexicon, old, *by, after)) {
            return true;
        }
    }
    *by = (arcread_shift){0, 0};
    return false;
}

/* A thing whose id lives on. */
static arc_deed follow(const arc_lexicon *lexicon, const arc_board *before, int thing, const arc_board *after,
                       int same) {
    const arc_thing *old = &before->things[thing];
    const arc_thing *now = &after->things[same];
    const arcread_shift still = {0, 0};
    arcread_shift corner = {now->y - old->y, now->x - old->x};
    arc_deed deed = {.known = true, .look = now->look, .after = same};
    bool is_cut_anew = now->look != old->look && shows_on(before, thing, still, &after->screen) &&
                       shows_on(after, same, still, &before->screen);
    bool is_resized = (now->height != old->height || now->width != old->width) &&
                      (now->height != old->width || now->width != old->height);
    if (is_cut_anew || (is_resized && !arc_figure_of(lexicon, old->look).solid &&
                        find_shift(lexicon, old, now, after, &deed.by))) {
        deed.look = old->look;
    } else if (now->height == old->height && now->width == old->width) {
        deed.by = corner;
    } else if (now->height == old->width && now->width == old->height && !arc_is_still(corner)) {
        deed.offset = (arcread_shift){(old->height - now->height) / 2, (old->width - now->width) / 2};
        deed.by = (arcread_shift){corner.dy - deed.offset.dy, corner.dx - deed.offset.dx};
    } else if (!arc_boxes_near(arc_thing_box(old), arc_thing_box(now), 0)) {
        deed.known = false;
    } else {
        deed.offset = corner;
    }
    return deed;
}

/* A thing whose id is gone has stayed, has moved as part of another, or has vanished. */
static arc_deed trace(const arc_board *before, int thing, const arc_history *history) {
    const arc_board *after = history->after;
    const arc_thing *old = &before->things[thing];
    arc_deed deed = {.known = true, .look = old->look, .after = ARC_NO_THING};
    if (shows_on(before, thing, deed.by, &after->screen)) {
        return deed;
    }
    for (int n = 0; n < before->count; n++) {
        const arc_deed *other = &history->deeds[n];
        if (other->after != ARC_NO_THING && !arc_is_still(other->by) &&
            arc_boxes_near(arc_thing_box(old), arc_thing_box(&before->things[n]), 1) &&
            shows_on(before, thing, other->by, &after->screen)) {
            deed.by = other->by;
            return deed;
        }
    }
    int shown;
    deed.vanished = 2 * pixels_kept(before, thing, deed.by, &after->screen, &shown) <= shown;
    deed.known = deed.vanished;
    return deed;
}

static void carry_past(const arc_thing *old, const arc_deed *deed, arc_thing *now) {
    bool rests = arc_is_still(deed->by) && deed->look == old->look;
    now->heading = (int8_t)(arc_way_of(deed->by) >= 0 ? arc_way_of(deed->by) : old->heading);
    now->rest = (uint8_t)(!rests ? 0 : old->rest + (old->rest < ARC_LONG_REST));
}

void arc_study_step(const arc_lexicon *lexicon, const arc_board *before, arc_board *after,
                    arc_history *history) {
    history->after = after;
    history->changed = arc_screens_differ(&before->screen, &after->screen, &after->bands, &(arc_mask){0});
    for (int n = 0; n < after->count; n++) {
        history->appeared[n] = !after->things[n].gone;
    }
    for (int n = 0; n < before->count; n++) {
        int same = before->things[n].gone ? ARC_NO_THING : arc_thing_with_id(after, before->things[n].id, n);
        history->deeds[n] =
            same == ARC_NO_THING ? (arc_deed){.after = same} : follow(lexicon, before, n, after, same);
        if (same != ARC_NO_THING) {
            history->appeared[same] = false;
            history->deeds[n].hidden = same != after->player && !arc_is_in_sight(after, same);
            carry_past(&before->things[n], &history->deeds[n], &after->things[same]);
        }
    }
    for (int n = 0; n < before->count; n++) {
        if (history->deeds[n].after == ARC_NO_THING) {
            history->deeds[n] = trace(before, n, history);
        }
    }
    for (int n = 0; n < after->count; n++) {
        int shown;
        history->appeared[n] = history->appeared[n] &&
                               pixels_kept(after, n, (arcread_shift){0, 0}, &before->screen, &shown) < shown;
    }
}
