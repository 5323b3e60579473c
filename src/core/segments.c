#include "core/segments.h"

arc_band arc_find_band(const arc_canvas *canvas) {
    (void)canvas;
    return (arc_band){{0}};
}

uint64_t arc_canvas_hash(const arc_canvas *canvas, arcread_box leave_out) {
    (void)canvas;
    (void)leave_out;
    return 0;
}
