/* What can be said of any game's screen: its regions, its budget band, and hashes. */
#ifndef ARC_CORE_SEGMENTS_H
#define ARC_CORE_SEGMENTS_H

#include "core/canvas.h"

/* A bar along one edge that shows what is left of a budget. */
typedef struct arc_band {
    arcread_box box; /* all 0 where there is none */
} arc_band;

arc_band arc_find_band(const arc_canvas *canvas);
/* Equal for screens that are equal outside `leave_out`. Users store it, so it never changes. */
uint64_t arc_canvas_hash(const arc_canvas *canvas, arcread_box leave_out);

#endif
