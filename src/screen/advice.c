#include "screen/advice.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    MAX_NAMED_SCREENS = 8,
    PHRASE_SIZE = 320
};

typedef enum topic {
    FAILURE,
    PALETTE,
    SWAPPED,
    MISSING
} topic;

static const char about_palettes[] =
    "name one with --palette, or make one with `arcread palette learn PICTURE GRID`";
static const char about_greyscale[] =
    "is in greyscale, in which the game's colours cannot be told apart; save the picture in colour";
static const char swapped_palette[] = "standard-bgr";

typedef struct phrase {
    char text[PHRASE_SIZE];
} phrase;

ARC_PRINTF(2) static void append(phrase *to, const char *format, ...) {
    size_t used = strlen(to->text);
    va_list values;
    va_start(values, format);
    (void)vsnprintf(to->text + used, sizeof to->text - used, format, values);
    va_end(values);
}

static bool is_news(arc_advisor *advisor, topic subject) {
    bool said = advisor->said >> subject & 1;
    advisor->said |= 1U << subject;
    return !said;
}

static phrase name_box(arcread_box box) {
    phrase words = {0};
    append(&words, "%d,%d,%d,%d", box.y, box.x, box.height, box.width);
    return words;
}

/* "palette gkm-2 lacks 2ECC40, and has no value for colours 3, 13" */
static phrase name_lack(const arc_survey *survey, const arc_match *match) {
    phrase words = {0};
    append(&words, "palette %s %s", match->screen.palette, match->unknown_count ? "lacks" : "is the nearest");
    for (int i = 0; i < match->unknown_count; i++) {
        append(&words, "%s #%06X", i ? "," : "", (unsigned)match->unknown[i]);
    }
    unsigned gaps = match->unknown_count ? survey->matcher.swatches[match->swatch].unknown_colors : 0;
    for (unsigned left = gaps; left; left &= left - 1) {
        append(&words, "%s %d", left == gaps ? ", probably because it has ? for colour" : " and",
               __builtin_ctz(left));
    }
    return words;
}

void arc_advise_on_failure(arc_advisor *advisor, const arc_survey *survey, const arc_view *view) {
    const arc_screen_options *options = survey->options;
    phrase box = name_box(view->match.screen.box);
    if (!is_news(advisor, FAILURE)) {
        return;
    }
    if (view->outcome == ARC_CUT_OFF) {
        arc_warn(&options->warner, "%s: the screen at %s is cut off by the edge of the picture",
                 options->name, box.text);
    } else if (view->outcome == ARC_NO_PALETTE && view->match.greyscale) {
        arc_warn(&options->warner, "%s: the screen at %s %s", options->name, box.text, about_greyscale);
    } else if (view->outcome == ARC_NO_PALETTE) {
        arc_warn(&options->warner, "%s: %s the screen at %s (%s); %s", options->name,
                 options->palette ? "the given palette does not fit" : "no built-in palette fits", box.text,
                 name_lack(survey, &view->match).text, about_palettes);
    } else {
        arc_warn(&options->warner, "%s: %s", options->name,
                 options->box ? "the box holds no screen of 64x64 plain cells; --box takes y,x,height,width"
                              : "found no screen of 64x64 cells; if there is one, give its place with --box");
    }
}

static void advise_on_palette(const arc_survey *survey, const arc_match *match) {
    const arc_screen_options *options = survey->options;
    if (match->fit == ARC_FITS_LOOSELY) {
        arc_warn(&options->warner, "%s: no palette fits well, so colours may be wrong (%s); %s",
                 options->name, name_lack(survey, match).text, about_palettes);
    } else if (match->alternative >= 0) {
        arc_warn(&options->warner,
                 "%s: the palette is ambiguous: %s was used, but %s fits as well; choose with --palette",
                 options->name, match->screen.palette, survey->matcher.swatches[match->alternative].name);
    } else {
        arc_warn(
            &options->warner,
            "%s: the palette is uncertain: %s was used, but projects that draw in the ten ARC-AGI-1 colours "
            "each number the other six in their own way; %s",
            options->name, match->screen.palette, about_palettes);
    }
}

static phrase name_causes(unsigned doubt) {
    static const struct {
        arcread_doubt cause;
        const char *words;
    } causes[] = {{ARCREAD_DOUBT_COVERED, "covered or transparent"},
                  {ARCREAD_DOUBT_BLURRED, "blurred between two colours"},
                  {ARCREAD_DOUBT_CUT_OFF, "perhaps cut off"},
                  {ARCREAD_DOUBT_COLORS, "of no colour in the palette"}};
    phrase words = {0};
    for (size_t i = 0; i < ARC_COUNT(causes); i++) {
        if (doubt & causes[i].cause) {
            append(&words, "%s%s", words.text[0] ? ", or " : "", causes[i].words);
        }
    }
    return words;
}

static void advise_on_cells(const arc_survey *survey, const arc_match *match, const char *subject) {
    const arc_screen_options *options = survey->options;
    const arc_screen *screen = &match->screen;
    int count = arc_mask_count(&screen->doubtful);
    phrase causes = name_causes(screen->doubt);
    if (match->greyscale) {
        arc_warn(&options->warner, "%s: %s has %d doubtful cell%s: it %s", options->name, subject, count,
                 count == 1 ? "" : "s", about_greyscale);
    } else if (screen->doubt & ARCREAD_DOUBT_COLORS) {
        arc_warn(&options->warner, "%s: %s has %d doubtful cell%s, %s: %s; if the palette is wrong, %s",
                 options->name, subject, count, count == 1 ? "" : "s", causes.text,
                 name_lack(survey, match).text, about_palettes);
    } else if (count && causes.text[0]) {
        arc_warn(&options->warner, "%s: %s has %d doubtful cell%s, %s", options->name, subject, count,
                 count == 1 ? "" : "s", causes.text);
    } else if (screen->doubt & ARCREAD_DOUBT_CUT_OFF) {
        arc_warn(&options->warner, "%s: %s is cut off by the edge of the picture", options->name, subject);
    }
}

static void advise_on_box(const arc_survey *survey, const arc_view *view, const char *subject) {
    static const char *const causes[] = {
        [ARC_WHOLE] = "blends into the page or its neighbours, so its box is uncertain; if it is wrong, give "
                      "the place with --box",
        [ARC_ENLARGED] = "has no detail as small as one cell, so it may be an enlarged part of a screen; "
                         "if it is whole, confirm its place with --box",
        [ARC_STRETCHED] =
            "has edges that suit fewer than 64 rows or columns, so it may have been cropped and "
            "then resized; if it is whole, confirm its place with --box"};
    if (view->match.screen.doubt & ARCREAD_DOUBT_BOX) {
        arc_warn(&survey->options->warner, "%s: %s %s", survey->options->name, subject, causes[view->crop]);
    }
}

void arc_advise_on_screen(arc_advisor *advisor, const arc_survey *survey, const arc_view *view,
                          int64_t index) {
    const arc_screen_options *options = survey->options;
    const arc_match *match = &view->match;
    if (!options->palette && strcmp(match->screen.palette, swapped_palette) == 0 &&
        is_news(advisor, SWAPPED)) {
        arc_warn(
            &options->warner,
            "%s: red and blue are swapped, as when OpenCV saves an RGB array, and were read so; --palette %s "
            "confirms that",
            options->name, swapped_palette);
    }
    if (match->screen.doubt & ARCREAD_DOUBT_PALETTE && !match->greyscale && is_news(advisor, PALETTE)) {
        advise_on_palette(survey, match);
    }
    /* A palette that fits loosely accounts for the colours that are not its own. */
    unsigned explained = ARCREAD_DOUBT_PALETTE |
                         (match->fit == ARC_FITS_LOOSELY && !match->greyscale ? ARCREAD_DOUBT_COLORS : 0);
    if (!(match->screen.doubt & ~explained)) {
        return;
    }
    if (advisor->doubtful_screens < MAX_NAMED_SCREENS) {
        phrase subject = {0};
        append(&subject, "screen %lld at %s", (long long)index, name_box(match->screen.box).text);
        advise_on_cells(survey, match, subject.text);
        advise_on_box(survey, view, subject.text);
    } else if (advisor->doubtful_screens == MAX_NAMED_SCREENS) {
        arc_warn(&options->warner, "%s: more screens are doubtful; each reading's \"doubt\" says which",
                 options->name);
    }
    advisor->doubtful_screens += advisor->doubtful_screens <= MAX_NAMED_SCREENS;
}

void arc_advise_on_missing(arc_advisor *advisor, const arc_survey *survey, arcread_box gap, bool crowded) {
    const arc_screen_options *options = survey->options;
    if (gap.width && is_news(advisor, MISSING)) {
        arc_warn(&options->warner, "%s: the rows of screens have a gap at %s, where no screen could be read",
                 options->name, name_box(gap).text);
    } else if (crowded && is_news(advisor, MISSING)) {
        arc_warn(
            &options->warner,
            "%s: the picture is too crowded to search fully, so screens may be missing; cut it into parts",
            options->name);
    }
}
