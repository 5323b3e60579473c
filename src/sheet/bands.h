/* Budget bands: thin strips that change at one moving edge, whatever the action. */
#ifndef ARC_SHEET_BANDS_H
#define ARC_SHEET_BANDS_H

#include "core/shape.h"

enum {
    ARC_MAX_BANDS = 12, /* those under watch and those of other levels included */
    ARC_BAND_COLORS = 8
};

/* The thresholds by which bands are told. All are in pixels, but for the counts. */
enum {
    ARC_THICKEST_BAND = 3,
    ARC_THIN_BAND = 2,
    ARC_BAND_RIM = 3, /* a strip this near the screen's edge is at its rim */
    ARC_LONGEST_DRAIN = 10,
    ARC_SHORTEST_BAND = 8,
    ARC_SURE_AT_RIM = 24, /* a thin strip this long, at the rim, is taken for a band at its first drain */
    ARC_SURE_ANYWHERE = 48,
    ARC_TRUSTED_DRAINS = 3,
    ARC_DRAINS_TRIED = 48,
    ARC_HIDDEN_BAND_SHARE = 8, /* one part in so many of a band may have other colours */
    ARC_SAME_CLICK = 8         /* clicks this near each other are one action */
};

typedef struct arc_budget_band {
    arcread_box box;
    int color_count;
    uint8_t
        colors[ARC_BAND_COLORS]; /* in the order in which they give way to each other; the last is spent */
    bool unordered; /* its colours are in no sure order, as in a sheet of version 1, so each layer counts by
                       itself */
    int id;
    bool active;  /* it is taken for a band, and is on the screen now */
    bool trusted; /* it has drained often enough that a stray change no longer counts against it */

    /* The evidence, until it is trusted. */
    int drains;
    arcread_box last_drain;
    arcread_action first_action;
    bool actions_differ;
} arc_budget_band;

typedef struct arc_bands {
    int count;
    arc_budget_band items[ARC_MAX_BANDS];
} arc_bands;

/* Learns from the pixels that a step changed. */
void arc_bands_watch(arc_bands *bands, const arc_canvas *before, const arc_canvas *after,
                     const arc_shape *changed, arcread_action action);
/* On a new screen, makes active the bands that it shows. */
void arc_bands_find(arc_bands *bands, const arc_canvas *canvas);
/* The pixels of the active bands. */
void arc_bands_mask(const arc_bands *bands, arc_mask *mask);

/* Clicks near each other count as one action, and an unknown action as any. */
bool arc_actions_differ(arcread_action a, arcread_action b);
/* Whether nearly all of its box has its colours. */
bool arc_band_shows(const arc_budget_band *band, const arc_canvas *canvas);
/* Whether it also differs from what lies beside it, as a mere edge of the background does not. */
bool arc_band_stands_out(const arc_budget_band *band, const arc_canvas *canvas);
arcread_band arc_band_measure(const arc_budget_band *band, const arc_canvas *canvas);

#endif
