/* Words for a game that has no reader: its regions of one colour, and how they change. */
#ifndef ARC_REPORT_REGIONS_H
#define ARC_REPORT_REGIONS_H

#include "core/buffer.h"
#include "core/canvas.h"

/* "x 3 to 5, y 7" */
void arc_put_pixels(arcread_buffer *out, arcread_box box);

arcread_code arc_say_regions(const arc_canvas *canvas, bool full, arcread_buffer *out, arcread_error *error);
arcread_code arc_say_region_changes(const arc_canvas *before, const arc_canvas *after, bool full,
                                    arcread_buffer *out, arcread_error *error);

#endif
