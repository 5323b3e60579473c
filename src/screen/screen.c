/* Edges give candidates; each is sampled and matched to a palette; the best of those that overlap is kept. */
#include "screen/screen.h"

#include <stdlib.h>

#include "core/limits.h"
#include "screen/candidates.h"
#include "screen/match.h"

enum {
    FEW_SIDES = 10, /* enough for the usual picture, and quick */
    MANY_SIDES = 2048,
    MAX_RIVALS = 8,
    MAX_FAILURES = 64,
    MIN_LINES = 6 /* fewer, and a button or a panel would pass for a screen */
};

/* What came of looking at a candidate, in rising order of merit. */
typedef enum outcome {
    NO_SCREEN,
    CUT_OFF,
    NO_PALETTE,
    SCREEN
} outcome;

typedef struct sighting {
    arc_candidate place;
    outcome outcome;
    arc_match match;
} sighting;

struct arc_screen_finder {
    const arcread_picture *picture;
    const arc_screen_options *options;
    arcread_buffer sightings, screens;
    sighting best_failure;
    arc_area previous; /* the only screen of the file's previous picture, if `has_previous` */
    bool has_previous, warned;
    arc_edges edges;
    arc_candidates candidates;
    arc_cells cells;
    arc_matcher matcher;
};

arc_screen_finder *arc_screen_finder_new(void) {
    return calloc(1, sizeof(arc_screen_finder));
}

void arc_screen_finder_free(arc_screen_finder *finder) {
    if (!finder) {
        return;
    }
    arc_buffer_release(&finder->sightings);
    arc_buffer_release(&finder->screens);
    arc_edges_release(&finder->edges);
    arc_candidates_release(&finder->candidates);
    free(finder);
}

static sighting *sightings_of(const arc_screen_finder *finder, size_t *count) {
    *count = finder->sightings.size / sizeof(sighting);
    return (sighting *)finder->sightings.data;
}

static bool is_known_game(const sighting *seen) {
    return seen->outcome == SCREEN && seen->match.judgement.status > ARCREAD_UNKNOWN;
}

static bool is_exact(const sighting *seen) {
    return seen->outcome == SCREEN && seen->match.judgement.status == ARCREAD_EXACT;
}

/* For cells that are known to be a screen's. */
static void match_cells(arc_screen_finder *finder, sighting *seen) {
    arc_match_cells(&finder->matcher, &finder->cells, finder->options, &seen->match);
    seen->outcome = seen->match.fit == ARC_FITS_NOT ? NO_PALETTE : SCREEN;
    if (finder->cells.outside > (is_known_game(seen) ? ARC_CELLS / 2 : 0)) {
        seen->outcome = CUT_OFF;
    }
}

static void read_place(arc_screen_finder *finder, const arc_candidate *place, sighting *seen) {
    seen->place = *place;
    seen->outcome = NO_SCREEN;
    arc_sample_cells(&finder->cells, finder->picture, &finder->edges, &place->area);
    if (finder->cells.mixed <= ARC_CELLS / 6) {
        match_cells(finder, seen);
    }
}

/* Where no game vouches for a candidate, its looks must. */
static bool looks_like_a_screen(const sighting *seen) {
    const arc_candidate *place = &seen->place;
    if (arc_least_pitch(&place->area) < 1.5F) {
        return place->outline >= 0.75F && seen->match.shades <= ARCREAD_COLORS && seen->match.error < 1;
    }
    float doubt = (1.25F - place->outline) / (place->agreement * place->agreement);
    return place->lines >= MIN_LINES * arc_most(1, 3 * doubt);
}

static void read_candidate(arc_screen_finder *finder, const arc_candidate *place, sighting *seen) {
    read_place(finder, place, seen);
    bool vouched = is_known_game(seen) && seen->match.judgement.unexplained < ARC_CELLS / 16;
    if (seen->outcome != NO_SCREEN && !vouched && !looks_like_a_screen(seen)) {
        seen->outcome = NO_SCREEN;
    }
}

static bool overlap(const arc_area *a, const arc_area *b) {
    float slack = 2 * arc_least(arc_least_pitch(a), arc_least_pitch(b));
    return arc_overlap(a->along[ARC_X], b->along[ARC_X]) > slack &&
           arc_overlap(a->along[ARC_Y], b->along[ARC_Y]) > slack;
}

/* Whether the place is taken by a screen, or is a mere part of one that could not be read. */
static bool is_taken(const arc_screen_finder *finder, const arc_candidate *place) {
    size_t count = 0;
    const sighting *seen = sightings_of(finder, &count);
    for (size_t i = 0; i < count; i++) {
        if (overlap(&seen[i].place.area, &place->area)) {
            return true;
        }
    }
    const sighting *failure = &finder->best_failure;
    return failure->outcome != NO_SCREEN && overlap(&failure->place.area, &place->area) &&
           place->merit < failure->place.merit;
}

/* The rival has the lower merit, so it needs the judge on its side. */
static bool beats(const sighting *rival, const sighting *holder) {
    bool close = rival->place.merit >= 0.7F * holder->place.merit;
    if (!is_known_game(rival)) {
        return rival->outcome > holder->outcome && (close || holder->outcome == NO_SCREEN);
    }
    if (!is_known_game(holder)) {
        return close || holder->outcome != SCREEN || rival->match.judgement.status >= ARCREAD_MOVING;
    }
    return is_exact(rival) ||
           (close && 2 * rival->match.judgement.unexplained < holder->match.judgement.unexplained);
}

/* Reads the first candidate and the best of those that overlap it, until one is exact. */
static void hold_contest(arc_screen_finder *finder, const arc_candidate *first, const arc_candidate *end,
                         int max_rivals, sighting *winner) {
    read_candidate(finder, first, winner);
    int rivals = 0;
    for (const arc_candidate *place = first + 1; place < end && rivals < max_rivals && !is_exact(winner); place++) {
        if (place->merit >= 0.15F * first->merit && overlap(&first->area, &place->area) &&
            !is_taken(finder, place)) {
            sighting rival;
            read_candidate(finder, place, &rival);
            rivals++;
            if (beats(&rival, winner)) {
                *winner = rival;
            }
        }
    }
}

static void record(arc_screen_finder *finder, const sighting *seen) {
    if (seen->outcome == SCREEN) {
        arc_put_bytes(&finder->sightings, seen, sizeof *seen);
    } else if (seen->outcome != NO_SCREEN && finder->best_failure.outcome == NO_SCREEN) {
        finder->best_failure = *seen;
    }
}

/* An exact screen among the clearest edges spares the full search most of its work. */
static arcread_code search_quickly(arc_screen_finder *finder, arcread_error *error) {
    ARC_TRY(arc_propose_candidates(&finder->candidates, &finder->edges, FEW_SIDES, error));
    if (finder->candidates.list.size) {
        sighting seen;
        read_candidate(finder, (const arc_candidate *)finder->candidates.list.data, &seen);
        if (is_exact(&seen)) {
            record(finder, &seen);
            arc_edges_drop_inside(&finder->edges, &seen.place.area);
        }
    }
    return ARCREAD_OK;
}

static arcread_code search_fully(arc_screen_finder *finder, arcread_error *error) {
    ARC_TRY(arc_propose_candidates(&finder->candidates, &finder->edges, MANY_SIDES, error));
    const arc_candidate *places = (const arc_candidate *)finder->candidates.list.data;
    size_t count = finder->candidates.list.size / sizeof *places;
    int failures = 0;
    for (size_t i = 0; i < count && failures < MAX_FAILURES; i++) {
        if (places[i].lines < MIN_LINES || is_taken(finder, &places[i])) {
            continue;
        }
        sighting winner;
        hold_contest(finder, &places[i], places + count, failures < MAX_RIVALS ? MAX_RIVALS : 0, &winner);
        record(finder, &winner);
        failures += winner.outcome != SCREEN;
        if (finder->sightings.size > ARC_MAX_SCREENS * sizeof winner) {
            return arc_fail(error, ARCREAD_ERROR_LIMIT, "%s: past the limit of %d screens in one picture",
                            finder->options->name, ARC_MAX_SCREENS);
        }
    }
    return ARCREAD_OK;
}

/* A blank or tiny screen shows too few edges to be found by them, but may fill the picture, or lie where the
 * previous frame's did. */
static void try_likely_place(arc_screen_finder *finder) {
    arc_area area = finder->has_previous ? finder->previous : arc_whole_picture(finder->picture);
    arc_candidate place = arc_assess_area(&finder->edges, &area);
    float pitch = arc_least_pitch(&area);
    if (pitch >= 1 && (pitch < 2.5F || arc_candidate_agrees(&place))) {
        sighting seen;
        read_place(finder, &place, &seen);
        if (seen.outcome == SCREEN && (seen.match.fit == ARC_FITS || place.lines >= MIN_LINES)) {
            record(finder, &seen);
        }
    }
}

static arcread_code search(arc_screen_finder *finder, arcread_error *error) {
    sighting seen = {.place.area = arc_whole_picture(finder->picture)};
    if (!finder->options->box && arc_sample_blocks(&finder->cells, finder->picture)) {
        match_cells(finder, &seen);
        record(finder, &seen);
        return ARCREAD_OK;
    }
    ARC_TRY(arc_find_edges(&finder->edges, finder->picture, error));
    if (finder->options->box) {
        seen.place.area = arc_area_of_box(*finder->options->box);
        arc_sample_cells(&finder->cells, finder->picture, &finder->edges, &seen.place.area);
        match_cells(finder, &seen);
        record(finder, &seen);
        return ARCREAD_OK;
    }
    ARC_TRY(search_quickly(finder, error));
    ARC_TRY(search_fully(finder, error));
    if (finder->sightings.size == 0) {
        try_likely_place(finder);
    }
    return ARCREAD_OK;
}

/* The screens of one file share a palette, so one that leaves no doubt settles it for the others. */
static void settle_palette(arc_screen_finder *finder) {
    size_t count = 0;
    sighting *seen = sightings_of(finder, &count);
    const arc_match *surest = NULL;
    for (size_t i = 0; i < count; i++) {
        const arc_match *match = &seen[i].match;
        if (match->rival < 0 && match->fit == ARC_FITS &&
            (!surest || match->judgement.status > surest->judgement.status)) {
            surest = match;
        }
    }
    if (!surest) {
        return;
    }
    finder->matcher.favourite = surest->swatch;
    for (size_t i = 0; i < count; i++) {
        if (seen[i].match.swatch != finder->matcher.favourite || seen[i].match.rival >= 0) {
            sighting again;
            read_place(finder, &seen[i].place, &again);
            seen[i] = again.outcome == SCREEN ? again : seen[i];
        }
    }
}

/* Beside a clear screen, a faint one of another size and no known game is a part of the page. */
static void drop_strays(arc_screen_finder *finder) {
    size_t count = 0;
    sighting *seen = sightings_of(finder, &count);
    arc_candidate clearest = finder->best_failure.outcome != NO_SCREEN ? finder->best_failure.place : (arc_candidate){0};
    for (size_t i = 0; i < count; i++) {
        clearest = seen[i].place.merit > clearest.merit ? seen[i].place : clearest;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        float pitch = arc_least_pitch(&seen[i].place.area);
        if (is_known_game(&seen[i]) || seen[i].place.merit >= 0.25F * clearest.merit ||
            fabsf(pitch - arc_least_pitch(&clearest.area)) < 0.05F * pitch) {
            seen[kept++] = seen[i];
        }
    }
    finder->sightings.size = kept * sizeof *seen;
}

static void warn_about(arc_screen_finder *finder, const sighting *seen) {
    static const char remedy[] = "name one with --palette, or make one with `arcread palette learn PICTURE GRID`";
    const arc_warner *warner = &finder->options->warner;
    const char *name = finder->options->name;
    const arc_match *match = &seen->match;
    arcread_box box = match->screen.box;
    if (finder->warned || (seen->outcome == SCREEN && match->fit == ARC_FITS && match->rival < 0)) {
        return;
    }
    finder->warned = true;
    if (seen->outcome == NO_SCREEN) {
        arc_warn(warner, "%s: no screen of 64x64 cells was found; if there is one, give its place with --box", name);
    } else if (seen->outcome == CUT_OFF) {
        arc_warn(warner, "%s: the screen at %d,%d,%d,%d is cut off by the edge of the picture", name, box.y, box.x,
                 box.height, box.width);
    } else if (seen->outcome == NO_PALETTE) {
        arc_warn(warner, "%s: %s fits the screen at %d,%d,%d,%d; %s", name,
                 finder->options->palette ? "another palette than the one given" : "no built-in palette", box.y,
                 box.x, box.height, box.width, remedy);
    } else if (match->fit == ARC_FITS_LOOSELY) {
        arc_warn(warner, "%s: no palette fits well, so colours may be wrong; the nearest, %s, was used; %s", name,
                 match->screen.palette, remedy);
    } else {
        arc_warn(warner, "%s: the palette is ambiguous: %s was used, but %s fits as well; choose with --palette",
                 name, match->screen.palette, finder->matcher.swatches[match->rival].name);
    }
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

static void begin_picture(arc_screen_finder *finder, const arcread_picture *picture,
                          const arc_screen_options *options) {
    finder->picture = picture;
    finder->options = options;
    finder->best_failure.outcome = NO_SCREEN;
    arcread_buffer_clear(&finder->sightings);
    arcread_buffer_clear(&finder->screens);
    arc_matcher_offer(&finder->matcher, options->palette);
    if (!options->continues) {
        finder->has_previous = finder->warned = false;
        finder->matcher.favourite = -1;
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
    ARC_TRY(arc_buffer_status(&finder->sightings, error));
    drop_strays(finder);
    settle_palette(finder);
    size_t found = 0;
    const sighting *seen = sightings_of(finder, &found);
    finder->has_previous = found == 1;
    if (found == 0) {
        warn_about(finder, &finder->best_failure);
        return ARCREAD_OK;
    }
    finder->previous = seen->place.area;
    for (size_t i = 0; i < found; i++) {
        warn_about(finder, &seen[i]);
        arc_put_bytes(&finder->screens, &seen[i].match.screen, sizeof(arc_screen));
    }
    ARC_TRY(arc_buffer_status(&finder->screens, error));
    sort_into_reading_order((arc_screen *)finder->screens.data, found);
    *screens = (const arc_screen *)finder->screens.data;
    *count = found;
    return ARCREAD_OK;
}
