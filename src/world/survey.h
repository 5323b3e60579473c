/* The first look at some pixels: their regions, which of those are scenery, and where a sheet's pieces may
 * be. */
#ifndef ARC_WORLD_SURVEY_H
#define ARC_WORLD_SURVEY_H

#include "world/layout.h"
#include "world/sightings.h"

/* `identified` and `corners.highest` must be set at first. */
typedef struct arc_pixel_survey {
    const arc_sheet *identified; /* telling the game has left this sheet's sightings of `screen`, chosen */
    arc_corner_index corners;
    unsigned bands;   /* a bit for each of the sheet's that shows */
    arc_shape area;   /* all but what covers it */
    arc_shape window; /* the part of that which is labelled */
    arc_mask exits;   /* its pixels whose colour runs on beyond it */
    arc_shape foreground;
    arc_canvas screen;
    arc_sightings sightings;
    arc_grouping grouping;
} arc_pixel_survey;

/* Labels the area, and finds its scenery. `sheet` may be NULL. */
void arc_survey_regions(arc_pixel_survey *survey, const arc_canvas *canvas, const arc_shape *area,
                        int background, const arc_sheet *sheet);
/* After that, looks for the sheet's pieces. More may be looked for before the sightings are chosen. */
void arc_survey_pieces(arc_pixel_survey *survey, const arc_canvas *canvas, const arc_sheet *sheet);
/* Both of those for all of a screen but its bands, after finding its background and lattice. */
void arc_survey_screen(arc_pixel_survey *survey, const arc_canvas *screen, const arc_sheet *sheet);
/* The same for a window on the layout's screen, whose background and lattice are known. The sightings are
 * chosen. */
void arc_survey_window(arc_pixel_survey *survey, const arc_layout *layout, const arc_sheet *sheet,
                       const arc_window *window);
/* Marks the regions of the chosen sightings, and makes scenery of the others that have a colour in `floors`.
 * `ground`, if not NULL, has pixels to leave out.
 */
void arc_survey_the_rest(arc_pixel_survey *survey, const arc_canvas *canvas, arc_color_set floors,
                         const arc_mask *ground);

#endif
