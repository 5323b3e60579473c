/* Telling the user why a picture gave no screen, or a doubtful one, and what to do about it. */
#ifndef ARC_SCREEN_ADVICE_H
#define ARC_SCREEN_ADVICE_H

#include "screen/survey.h"

/* What has been said about one file, since an animation would repeat it for every frame. All zero at first.
 */
typedef struct arc_advisor {
    unsigned said; /* a bit for each warning that is given only once */
    int doubtful_screens;
} arc_advisor;

/* For a view that is no screen: why it could not be read. */
void arc_advise_on_failure(arc_advisor *advisor, const arc_survey *survey, const arc_view *view);
/* For a screen, which is the file's `index`th: its doubt, if it has any. */
void arc_advise_on_screen(arc_advisor *advisor, const arc_survey *survey, const arc_view *view,
                          int64_t index);
/* For screens that may be missing: from a gap in a contact sheet, if it has a size, or from a crowded
 * picture. */
void arc_advise_on_missing(arc_advisor *advisor, const arc_survey *survey, arcread_box gap, bool crowded);

#endif
