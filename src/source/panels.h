/* The panels of an animation that shows several runs side by side. */
#ifndef ARC_SOURCE_PANELS_H
#define ARC_SOURCE_PANELS_H

#include <arcread/base.h>

enum {
    ARC_MAX_PANELS = 256
};

/* Where each panel was last seen. All zero is none yet. */
typedef struct arc_panels {
    int count;
    arcread_box boxes[ARC_MAX_PANELS];
} arc_panels;

/* The number of the panel that a screen is in, in order of first appearance, or -1 if there are too many.
 * `alone` says that its picture has no other screen. */
int arc_panel_of(arc_panels *panels, arcread_box box, bool alone);

#endif
