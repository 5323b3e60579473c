/* Edges give candidates; each is sampled and matched to a palette; the best of those that overlap is kept. */
#include "screen/screen.h"

#include <stdlib.h>

#include "core/limits.h"
#include "screen/advice.h"
#include "screen/candidates.h"
#include "screen/layout.h"
#include "screen/sides.h"

enum {
    FEW_SIDES = 10, /* enough for the usual picture, and quick */
    MANY_SIDES = 2048,
    FEW_RIVALS = 8,
    MANY_RIVALS = 40,
    MAX_FAILURES = 24,
    MAX_PARTS = 8 /* of one screen that may each pass for a screen */
};

/* Below this many pixels a cell, edges say little about where cells begin. */
static const float small_pitch = 2.5F;

struct arc_screen_finder {
    arcread_buffer views, screens;
    arc_view failure;       /* the clearest screen that could not be read */
    arc_candidate previous; /* the screen of the file's previous picture, if it had just one */
    bool has_previous;
    uint64_t confirmed;   /* a bit for each swatch that the file has confirmed */
    unsigned colors_seen; /* in the file, in palettes that extend the ARC-AGI-1 colours */
    bool crowded;         /* the search ran out of time */
    arcread_box gap;      /* in a contact sheet */
    arc_advisor advisor;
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

/* An exact screen among the clearest edges spares the full search most of its work. */
static arcread_code search_quickly(arc_screen_finder *finder, arcread_error *error) {
    ARC_TRY(arc_propose_candidates(&finder->candidates, &finder->survey.edges, FEW_SIDES, false, error));
    if (finder->candidates.list.size) {
        arc_view view;
        arc_view_quickly(&finder->survey, (const arc_candidate *)finder->candidates.list.data, &view);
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

static bool is_outlined_square(const arc_candidate *place) {
    return place->outline >= 0.9F && place->agreement >= 0.8F && arc_is_square(&place->area);
}

/* Beside the first screen that was found, most of a page is not worth sampling. */
static bool is_negligible(const arc_screen_finder *finder, const arc_candidate *place) {
    size_t found = 0;
    const arc_view *first = views_of(finder, &found);
    if (found == 0 || is_of_same_size(place, &first->place) || is_outlined_square(place)) {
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

static arcread_code check_count(arc_screen_finder *finder, arcread_error *error) {
    if (finder->views.size > ARC_MAX_SCREENS * sizeof(arc_view)) {
        return arc_fail(error, ARCREAD_ERROR_LIMIT, "%s: past the limit of %d screens in one picture",
                        finder->survey.options->name, ARC_MAX_SCREENS);
    }
    return arc_buffer_status(&finder->views, error);
}

static arcread_code search_fully(arc_screen_finder *finder, arcread_error *error) {
    bool thorough = finder->views.size == 0;
    ARC_TRY(arc_propose_candidates(&finder->candidates, &finder->survey.edges, MANY_SIDES, thorough, error));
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
        ARC_TRY(check_count(finder, error));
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
    finder->crowded = finder->candidates.cut_short && found > 1;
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
    arc_view_area(&finder->survey, area, &view);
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
        clear |= is_outlined_square(&views[i].place) && views[i].match.error < 1 &&
                 views[i].match.shades > 2 && !views[i].match.screen.doubt;
        if (arc_shows_known_game(&views[i]) || clear || is_of_same_size(&views[i].place, &clearest)) {
            views[kept++] = views[i];
        }
    }
    finder->views.size = kept * sizeof *views;
}

/* A picture that is all screen, less a little at its borders, has no sides to be found by. It is read so if
 * that leaves all its cells plain, and whatever the search found was not, or was a part of something larger.
 */
static void try_as_cropped(arc_screen_finder *finder) {
    arc_survey *survey = &finder->survey;
    arc_views views = arc_views_of(&finder->views);
    for (const arc_view *view = views.begin; view < views.end; view++) {
        if (arc_game_confirms_box(view) ||
            !(arc_mask_count(&view->match.screen.covered) || arc_may_be_part(survey, views, view))) {
            return;
        }
    }
    arc_candidate place;
    arc_view view;
    if (arc_propose_cropped(&survey->edges, arc_whole_picture(survey->picture), &place)) {
        arc_view_closely(survey, &place, &view);
        if (view.match.fit == ARC_FITS && arc_mask_count(&view.match.screen.covered) == view.outside) {
            view.match.screen.doubt |= arc_shows_exact_screen(&view) ? 0 : ARCREAD_DOUBT_CUT_OFF;
            arcread_buffer_clear(&finder->views);
            finder->failure = (arc_view){0};
            record(finder, &view);
        }
    }
}

/* Mends the boxes where the picture as a whole shows better ones, and doubts those that it does not settle.
 */
static void settle_boxes(arc_screen_finder *finder) {
    arc_survey *survey = &finder->survey;
    try_as_cropped(finder);
    finder->gap = arc_complete_layout(survey, &finder->views);
    arc_views views = arc_views_of(&finder->views);
    for (arc_view *view = views.begin; view < views.end; view++) {
        if (view->unsettled[ARC_X] || view->unsettled[ARC_Y] || arc_may_be_cut(view) ||
            (views.end - views.begin <= MAX_PARTS && arc_may_be_part(survey, views, view))) {
            view->match.screen.doubt |= ARCREAD_DOUBT_BOX;
        }
        if (arc_areas_overlap(&view->place.area, &finder->failure.place.area)) {
            finder->failure = (arc_view){0};
        }
    }
    if (views.end - views.begin == 1 && arc_shows_exact_screen(views.begin)) {
        arc_doubt_rim(survey, views.begin);
    }
}

static arcread_code search(arc_screen_finder *finder, arcread_error *error) {
    arc_survey *survey = &finder->survey;
    arc_view view;
    bool blocks = !survey->options->box && arc_view_blocks(survey, &view);
    /* Blocks that are not square may be several screens that touch. */
    if (blocks &&
        (arc_is_square(&view.place.area) || view.outcome != ARC_SCREEN || arc_game_confirms_box(&view))) {
        record(finder, &view);
        return check_count(finder, error);
    }
    ARC_TRY(arc_find_edges(&survey->edges, survey->picture, !survey->options->box, error));
    if (blocks) {
        record(finder, &view);
    } else if (survey->options->box) {
        arc_view_area(survey, arc_area_of_box(*survey->options->box), &view);
        record(finder, &view);
    } else if (!stays_in_likely_place(finder)) {
        ARC_TRY(search_quickly(finder, error));
        ARC_TRY(search_until_done(finder, error));
        if (finder->views.size == 0 && survey->edges.skimmed) {
            ARC_TRY(arc_find_edges(&survey->edges, survey->picture, false, error));
            ARC_TRY(search_until_done(finder, error));
        }
        if (finder->views.size == 0) {
            fall_back_on_likely_place(finder);
        }
    }
    ARC_TRY(check_count(finder, error));
    drop_strays(finder);
    if (!survey->options->box) {
        settle_boxes(finder);
    }
    return check_count(finder, error);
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
                again.match.screen.doubt |= views[i].match.screen.doubt & ARCREAD_DOUBT_BOX;
                views[i] = again;
            }
        }
    }
}

static unsigned colors_in(const arcread_grid *grid) {
    unsigned colors = 0;
    for (int i = 0; i < ARC_CELLS; i++) {
        colors |= 1U << grid->pixels[i / ARCREAD_SIDE][i % ARCREAD_SIDE];
    }
    return colors;
}

/* Projects that extend the ARC-AGI-1 colours pick the same few extra ones and number them differently, so a
 * built-in extension may fit perfectly and still be wrong. An exact screen confirms it, and so does the
 * sight of all its extra colours. */
static void doubt_palettes(arc_screen_finder *finder) {
    arc_views views = arc_views_of(&finder->views);
    const arc_swatch *swatches = finder->survey.matcher.swatches;
    for (const arc_view *view = views.begin; view < views.end; view++) {
        const arc_swatch *swatch = &swatches[view->match.swatch];
        finder->colors_seen |= swatch->extends_arc1 ? colors_in(&view->match.screen.grid) : 0;
        bool all_seen = (finder->colors_seen | swatch->unknown_colors) >> ARC_ARC1_COLORS ==
                        UINT16_MAX >> ARC_ARC1_COLORS;
        finder->confirmed |= all_seen || arc_shows_exact_screen(view) ? view->match.equals : 0;
    }
    for (arc_view *view = views.begin; view < views.end; view++) {
        arc_match *match = &view->match;
        bool guessed = swatches[match->swatch].extends_arc1 && !(finder->confirmed >> match->swatch & 1) &&
                       !(match->screen.doubt & ARCREAD_DOUBT_COLORS) &&
                       colors_in(&match->screen.grid) >> ARC_ARC1_COLORS;
        if (guessed || match->rival >= 0 || match->fit == ARC_FITS_LOOSELY) {
            match->screen.doubt |= ARCREAD_DOUBT_PALETTE;
        }
    }
}

static int by_top(const void *a, const void *b) {
    return ((const arc_view *)a)->match.screen.box.y - ((const arc_view *)b)->match.screen.box.y;
}

static int by_left(const void *a, const void *b) {
    return ((const arc_view *)a)->match.screen.box.x - ((const arc_view *)b)->match.screen.box.x;
}

/* A row is the screens that begin above the middle of its topmost one. */
static void sort_into_reading_order(arc_views views) {
    qsort(views.begin, views.end - views.begin, sizeof(arc_view), by_top);
    for (arc_view *first = views.begin, *end = first; first < views.end; first = end) {
        arcread_box top = first->match.screen.box;
        while (end < views.end && end->match.screen.box.y <= top.y + top.height / 2) {
            end++;
        }
        qsort(first, end - first, sizeof(arc_view), by_left);
    }
}

static arcread_code deliver(arc_screen_finder *finder, const arc_screen **screens, size_t *count,
                            arcread_error *error) {
    const arc_survey *survey = &finder->survey;
    arc_views views = arc_views_of(&finder->views);
    size_t found = views.end - views.begin;
    finder->has_previous = found == 1;
    if (found == 0 || finder->failure.place.merit > views.begin->place.merit / 4) {
        arc_advise_on_failure(&finder->advisor, survey, &finder->failure);
    }
    if (found == 0) {
        return ARCREAD_OK;
    }
    finder->previous = views.begin->place;
    arc_advise_on_missing(&finder->advisor, survey, finder->gap, finder->crowded);
    sort_into_reading_order(views);
    for (const arc_view *view = views.begin; view < views.end; view++) {
        arc_advise_on_screen(&finder->advisor, survey, view, survey->options->index + (view - views.begin));
        arc_put_bytes(&finder->screens, &view->match.screen, sizeof(arc_screen));
    }
    ARC_TRY(arc_buffer_status(&finder->screens, error));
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
    finder->crowded = false;
    finder->gap = (arcread_box){0};
    if (options->index == 0) {
        finder->has_previous = false;
        finder->advisor = (arc_advisor){0};
        finder->survey.matcher.favourites = finder->confirmed = 0;
        finder->colors_seen = 0;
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
    settle_palette(finder);
    doubt_palettes(finder);
    return deliver(finder, screens, count, error);
}
