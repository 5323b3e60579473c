/* Telling the user why a picture gave no screen, or a doubtful one, and what to do about it. */
#ifndef ARC_SCREEN_ADVICE_H
#define ARC_SCREEN_ADVICE_H

#include "screen/survey.h"

/* Gives one warning, or returns false if there is nothing to say. */
bool arc_advise(const arc_survey *survey, const arc_view *view);

#endif
