/* What can be said of any game's screen: its regions, and hashes. */
#ifndef ARC_SCENE_SEGMENTS_H
#define ARC_SCENE_SEGMENTS_H

#include "world/components.h"

/* Users store these hashes, so they never change. */
/* Equal for screens that are equal outside `leave_out`. */
uint64_t arc_canvas_hash(const arc_canvas *canvas, arcread_box leave_out);
/* For a game whose band is not known. A full or empty bar can look like background, so this leaves out
 * whatever could be a bar, on every edge, and keeps the objects that lie there. */
uint64_t arc_canvas_hash_without_bars(const arc_canvas *canvas);

/* The whole screen's regions: pixels of one colour that are joined by their sides. */
void arc_label_regions(arc_components *regions, const arc_canvas *canvas);
/* Equal for equal shapes, whatever their place and colour. */
uint64_t arc_region_hash(const arc_components *regions, int n);

#endif
