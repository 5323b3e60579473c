#include "screen/advice.h"

static const char about_palettes[] =
    "name one with --palette, or make one with `arcread palette learn PICTURE GRID`";

/* With two facing sides unseen, nothing fixes where the screen lies between them. */
static const float sure_outline = 0.55F;

bool arc_advise(const arc_survey *survey, const arc_view *view) {
    const arc_screen_options *options = survey->options;
    const arc_warner *warner = &options->warner;
    const arc_match *match = &view->match;
    arcread_box box = match->screen.box;
    char place[64];
    (void)snprintf(place, sizeof place, "the screen at %d,%d,%d,%d", box.y, box.x, box.height, box.width);

    if (view->outcome == ARC_NO_SCREEN) {
        arc_warn(warner, "%s: %s", options->name,
                 options->box ? "the box holds no screen of 64x64 plain cells; --box takes y,x,height,width"
                              : "found no screen of 64x64 cells; if there is one, give its place with --box");
    } else if (view->outcome == ARC_CUT_OFF) {
        arc_warn(warner, "%s: %s is cut off by the edge of the picture", options->name, place);
    } else if (view->outcome == ARC_NO_PALETTE) {
        arc_warn(warner, "%s: %s %s; %s", options->name,
                 options->palette ? "the given palette does not fit" : "no built-in palette fits", place,
                 about_palettes);
    } else if (match->fit == ARC_FITS_LOOSELY) {
        arc_warn(warner, "%s: no palette fits well, so colours may be wrong (the nearest is %s); %s",
                 options->name, match->screen.palette, about_palettes);
    } else if (match->rival >= 0) {
        arc_warn(warner,
                 "%s: the palette is ambiguous: %s was used, but %s fits as well; choose with --palette",
                 options->name, match->screen.palette, survey->matcher.swatches[match->rival].name);
    } else if (!options->box && !arc_shows_known_game(view) && view->place.outline < sure_outline) {
        arc_warn(warner,
                 "%s: %s blends into the page, so it may be misplaced; if so, give its place with --box",
                 options->name, place);
    } else {
        return false;
    }
    return true;
}
