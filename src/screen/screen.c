/* Edges give candidates; each is sampled and matched to a palette; the best of those that overlap is kept. */
#include "screen/screen.h"

#include <stdlib.h>

#include "core/limits.h"
#include "screen/advice.h"
#include "screen/candidates.h"

enum {
    FEW_SIDES = 10, /* enough for the usual picture, and quick */
    MANY_SIDES = 2048,
    FEW_RIVALS = 8,
    MANY_RIVALS = 40,
    MAX_FAILURES = 24
};

/* Below this many pixels a cell, edges say little about where cells begin. */
static const float small_pitch = 2.5F;

struct arc_screen_finder {
    arcread_buffer views, screens;
    arc_view failure;       /* the clearest screen that could not be read */
    arc_candidate previous; /* the screen of the file's previous picture, if it had just one */
    bool has_previous, warned;
    arc_candidates candidates;
    arc_survey survey;
};

arc_screen_finder *arc_screen_finder_new(void) {
    return calloc(1, sizeof(arc_screen_finder));
}

void arc_screen_finder_free(arc_screen_finder *finder) {
    if (!finder) {
        return;
    }
    arc_buffer_release(&finder->views);
    arc_buffer_release(&finder->screens);
    arc_edges_release(&finder->survey.edges);
    arc_candidates_release(&finder->candidates);
    free(finder);
}

static arc_view *views_of(const arc_screen_finder *finder, size_t *count) {
    *count = finder->views.size / sizeof(arc_view);
    return (arc_view *)finder->views.data;
}

static void record(arc_screen_finder *finder, const arc_view *view) {
    if (view->outcome == ARC_SCREEN) {
        arc_put_bytes(&finder->views, view, sizeof *view);
    } else if (view->outcome != ARC_NO_SCREEN && finder->failure.outcome == ARC_NO_SCREEN) {
        finder->failure = *view;
    }
}

static void view_area(arc_survey *survey, arc_area area, arc_view *view) {
    arc_candidate place = arc_assess_area(&survey->edges, &area);
    arc_view_closely(survey, &place, view);
}

/* An exact screen among the clearest edges spares the full search most of its work. */
static arcread_code search_quickly(arc_screen_finder *finder, arcread_error *error) {
    ARC_TRY(arc_propose_candidates(&finder->candidates, &finder->survey.edges, FEW_SIDES, false, error));
    if (finder->candidates.list.size) {
        arc_view view;
        arc_view_closely(&finder->survey, (const arc_candidate *)finder->candidates.list.data, &view);
        arc_confirm_place(&finder->survey, &view);
        if (arc_shows_exact_screen(&view)) {
            record(finder, &view);
            arc_edges_drop_inside(&finder->survey.edges, &view.place.area, false);
        }
    }
    return ARCREAD_OK;
}

/* Drops the places that overlap `taken`, and returns how many are left. */
static size_t drop_overlapping(arc_candidate *places, size_t count, const arc_area *taken) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (!arc_areas_overlap(taken, &places[i].area)) {
            places[kept++] = places[i];
        }
    }
    return kept;
}

static bool is_of_same_size(const arc_candidate *a, const arc_candidate *b) {
    return fabsf(arc_least_pitch(&a->area) - arc_least_pitch(&b->area)) < arc_least_pitch(&a->area) / 20;
}

/* Beside the first screen that was found, most of a page is not worth sampling. */
static bool is_negligible(const arc_screen_finder *finder, const arc_candidate *place) {
    size_t found = 0;
    const arc_view *first = views_of(finder, &found);
    if (found == 0 || is_of_same_size(place, &first->place)) {
        return false;
    }
    float scale = arc_least(1, arc_least_pitch(&place->area) / arc_least_pitch(&first->place.area));
    return place->lines < 2 * ARC_MIN_LINES || place->merit < scale * first->place.merit / 12;
}

/* On a page of the screen's own colour, many places look as good as the true one. That is worth the time for
 * the first screen alone. */
static int rivals_to_read(const arc_screen_finder *finder, int failures) {
    if (failures == 0 && finder->views.size == 0) {
        return MANY_RIVALS;
    }
    return failures < MAX_FAILURES / 8 ? FEW_RIVALS : 0;
}

static arcread_code search_fully(arc_screen_finder *finder, arcread_error *error) {
    bool try_bands = finder->views.size == 0;
    ARC_TRY(arc_propose_candidates(&finder->candidates, &finder->survey.edges, MANY_SIDES, try_bands, error));
    arc_candidate *places = (arc_candidate *)finder->candidates.list.data;
    size_t count = finder->candidates.list.size / sizeof *places;
    size_t found = 0;
    const arc_view *earlier = views_of(finder, &found);
    for (size_t i = 0; i < found; i++) {
        count = drop_overlapping(places, count, &earlier[i].place.area);
    }
    for (int failures = 0; count > 0 && failures < MAX_FAILURES;) {
        arc_view view;
        view.outcome = ARC_NO_SCREEN;
        if (!is_negligible(finder, places)) {
            arc_view_best(&finder->survey, places, count, rivals_to_read(finder, failures), &view);
            record(finder, &view);
            failures += view.outcome != ARC_SCREEN;
        }
        /* The parts of a screen that could not be read are no screens either. */
        size_t left =
            view.outcome == ARC_NO_SCREEN ? count : drop_overlapping(places, count, &view.place.area);
        places += left == count;
        count = left - (left == count);
        if (finder->views.size > ARC_MAX_SCREENS * sizeof view) {
            return arc_fail(error, ARCREAD_ERROR_LIMIT, "%s: past the limit of %d screens in one picture",
                            finder->survey.options->name, ARC_MAX_SCREENS);
        }
    }
    return ARCREAD_OK;
}

/* One search is bounded, so a large sheet takes several, each without the screens that were found before. */
static arcread_code search_until_done(arc_screen_finder *finder, arcread_error *error) {
    size_t found = 0;
    for (size_t cleared = 0;;) {
        ARC_TRY(search_fully(finder, error));
        const arc_view *views = views_of(finder, &found);
        if (!finder->candidates.cut_short || found == cleared) {
            break;
        }
        for (; cleared < found; cleared++) {
            arc_edges_drop_inside(&finder->survey.edges, &views[cleared].place.area, true);
        }
    }
    if (finder->candidates.cut_short && found > 1) {
        arc_warn(
            &finder->survey.options->warner,
            "%s: the picture is too crowded to search fully, so screens may be missing; cut it into parts",
            finder->survey.options->name);
        finder->warned = true;
    }
    return ARCREAD_OK;
}

static float size_of(const arc_area *area) {
    return arc_length(area->along[ARC_X]) * arc_length(area->along[ARC_Y]);
}

/* Where a screen is without a search: in its previous place, or all over a picture too small for much else.
 */
static arc_area likely_area(const arc_screen_finder *finder) {
    return finder->has_previous ? finder->previous.area : arc_whole_picture(finder->survey.picture);
}

/* True if the likely place holds a screen so plainly that there is no need to search. */
static bool stays_in_likely_place(arc_screen_finder *finder) {
    arc_area area = likely_area(finder);
    arc_area whole = arc_whole_picture(finder->survey.picture);
    float pitch = arc_least_pitch(&area);
    if (pitch < 1 || size_of(&area) <= size_of(&whole) / 2 ||
        (!finder->has_previous && pitch >= small_pitch)) {
        return false;
    }
    arc_view view;
    view_area(&finder->survey, area, &view);
    bool unmoved = finder->has_previous && view.place.agreement >= 0.95F * finder->previous.agreement &&
                   view.place.outline >= finder->previous.outline - 0.05F && view.outcome == ARC_SCREEN &&
                   view.match.fit == ARC_FITS;
    if (unmoved || (pitch < small_pitch && arc_shows_exact_screen(&view))) {
        record(finder, &view);
    }
    return finder->views.size > 0;
}

/* A blank or tiny screen shows too few edges to be found by them. */
static void fall_back_on_likely_place(arc_screen_finder *finder) {
    arc_area area = likely_area(finder);
    arc_candidate place = arc_assess_area(&finder->survey.edges, &area);
    float pitch = arc_least_pitch(&area);
    if (pitch >= 1 && (pitch < small_pitch || arc_candidate_agrees(&place))) {
        arc_view view;
        arc_view_closely(&finder->survey, &place, &view);
        if (view.outcome == ARC_SCREEN && (view.match.fit == ARC_FITS || place.lines >= ARC_MIN_LINES)) {
            record(finder, &view);
        }
    }
}

static arcread_code search(arc_screen_finder *finder, arcread_error *error) {
    arc_survey *survey = &finder->survey;
    arc_view view;
    if (!survey->options->box && arc_view_blocks(survey, &view)) {
        record(finder, &view);
        return ARCREAD_OK;
    }
    ARC_TRY(arc_find_edges(&survey->edges, survey->picture, error));
    if (survey->options->box) {
        view_area(survey, arc_area_of_box(*survey->options->box), &view);
        record(finder, &view);
    } else if (!stays_in_likely_place(finder)) {
        ARC_TRY(search_quickly(finder, error));
        ARC_TRY(search_until_done(finder, error));
        if (finder->views.size == 0) {
            fall_back_on_likely_place(finder);
        }
    }
    return ARCREAD_OK;
}

/* Beside a clear screen, a faint one of another size and no known game is a part of the page. */
static void drop_strays(arc_screen_finder *finder) {
    size_t count = 0;
    arc_view *views = views_of(finder, &count);
    arc_candidate clearest = finder->failure.place;
    bool has_known = false;
    for (size_t i = 0; i < count; i++) {
        bool known = arc_shows_known_game(&views[i]);
        if (known != has_known ? known : views[i].place.merit >= clearest.merit) {
            clearest = views[i].place;
            has_known = known;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        bool clear = views[i].place.merit >= clearest.merit / 4 && views[i].match.fit == ARC_FITS &&
                     views[i].place.outline >= clearest.outline - 0.25F;
        if (arc_shows_known_game(&views[i]) || clear || is_of_same_size(&views[i].place, &clearest)) {
            views[kept++] = views[i];
        }
    }
    finder->views.size = kept * sizeof *views;
}

/* The screens of one file share a palette, so each narrows the choice for the others. */
static void settle_palette(arc_screen_finder *finder) {
    size_t count = 0;
    arc_view *views = views_of(finder, &count);
    uint64_t *favourites = &finder->survey.matcher.favourites;
    for (size_t i = 0; i < count; i++) {
        const arc_match *match = &views[i].match;
        if (match->fit == ARC_FITS) {
            uint64_t common = *favourites & match->equals;
            *favourites = common ? common : i == 0 ? match->equals : *favourites;
        }
    }
    for (size_t i = 0; i < count && count > 1; i++) {
        if (views[i].match.rival >= 0 || !(*favourites >> views[i].match.swatch & 1)) {
            arc_view again;
            arc_view_closely(&finder->survey, &views[i].place, &again);
            if (again.outcome == ARC_SCREEN &&
                again.match.judgement.status >= views[i].match.judgement.status) {
                views[i] = again;
            }
        }
    }
}

/* Once for each file, since an animation would repeat it for every frame. */
static void advise(arc_screen_finder *finder, const arc_view *view) {
    finder->warned = finder->warned || arc_advise(&finder->survey, view);
}

static int by_top(const void *a, const void *b) {
    return ((const arc_screen *)a)->box.y - ((const arc_screen *)b)->box.y;
}

static int by_left(const void *a, const void *b) {
    return ((const arc_screen *)a)->box.x - ((const arc_screen *)b)->box.x;
}

/* A row is the screens that begin above the middle of its topmost one. */
static void sort_into_reading_order(arc_screen *screens, size_t count) {
    qsort(screens, count, sizeof *screens, by_top);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && screens[end].box.y <= screens[first].box.y + screens[first].box.height / 2) {
            end++;
        }
        qsort(screens + first, end - first, sizeof *screens, by_left);
    }
}

static arcread_code deliver(arc_screen_finder *finder, const arc_screen **screens, size_t *count,
                            arcread_error *error) {
    size_t found = 0;
    const arc_view *views = views_of(finder, &found);
    finder->has_previous = found == 1;
    if (found == 0 || finder->failure.place.merit > views->place.merit / 4) {
        advise(finder, &finder->failure);
    }
    if (found == 0) {
        return ARCREAD_OK;
    }
    finder->previous = views->place;
    for (size_t i = 0; i < found; i++) {
        advise(finder, &views[i]);
        arc_put_bytes(&finder->screens, &views[i].match.screen, sizeof(arc_screen));
    }
    ARC_TRY(arc_buffer_status(&finder->screens, error));
    sort_into_reading_order((arc_screen *)finder->screens.data, found);
    *screens = (const arc_screen *)finder->screens.data;
    *count = found;
    return ARCREAD_OK;
}

static void begin_picture(arc_screen_finder *finder, const arcread_picture *picture,
                          const arc_screen_options *options) {
    finder->survey.picture = picture;
    finder->survey.options = options;
    finder->failure = (arc_view){0};
    arcread_buffer_clear(&finder->views);
    arcread_buffer_clear(&finder->screens);
    arc_matcher_offer(&finder->survey.matcher, options->palette);
    if (!options->continues) {
        finder->has_previous = finder->warned = false;
        finder->survey.matcher.favourites = 0;
    }
}

arcread_code arc_find_screens(arc_screen_finder *finder, const arcread_picture *picture,
                              const arc_screen_options *options, const arc_screen **screens, size_t *count,
                              arcread_error *error) {
    *screens = NULL;
    *count = 0;
    arcread_code code = arc_check_picture(picture, options->box, error);
    if (code != ARCREAD_OK) {
        arc_locate_error(error, "%s", options->name);
        return code;
    }
    begin_picture(finder, picture, options);
    ARC_TRY(search(finder, error));
    ARC_TRY(arc_buffer_status(&finder->views, error));
    drop_strays(finder);
    settle_palette(finder);
    return deliver(finder, screens, count, error);
}
