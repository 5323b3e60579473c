/* What the tracker tells later stages, beyond its public interface. */
#ifndef ARC_TRACK_TRACKER_H
#define ARC_TRACK_TRACKER_H

#include <arcread/track.h>

/* Whether every screen so far, of any run, could be read and, if actions are inferred, every step got one. */
bool arc_tracker_followed_all(const arcread_tracker *tracker);

#endif
