#include "source/panels.h"

static bool holds_middle(arcread_box panel, arcread_box box) {
    int y = box.y + box.height / 2 - panel.y;
    int x = box.x + box.width / 2 - panel.x;
    return y >= 0 && y < panel.height && x >= 0 && x < panel.width;
}

int arc_panel_of(arc_panels *panels, arcread_box box, bool alone) {
    int panel = 0;
    /* A lone screen stays one run wherever it goes, as when its window is dragged. */
    while (panel < panels->count && !(alone && panels->count == 1) &&
           !holds_middle(panels->boxes[panel], box)) {
        panel++;
    }
    if (panel == ARC_MAX_PANELS) {
        return -1;
    }
    panels->boxes[panel] = box;
    panels->count += panel == panels->count;
    return panel;
}
