/* Turning a sheet's entries into the templates and clues that a tracker uses. */
#ifndef ARC_SCENE_SHEET_BUILD_H
#define ARC_SCENE_SHEET_BUILD_H

#include "scene/sheet/sheet.h"

enum {
    ARC_MAX_COLORINGS = 64
};

/* The ways in which an entry's pictures vary. */
typedef struct arc_sheet_variants {
    int coloring_count;
    uint8_t colorings[ARC_MAX_COLORINGS][ARCREAD_COLORS]; /* what each colour becomes */
    unsigned scales; /* bit n is set for n pixels to each of a picture's */
} arc_sheet_variants;

/* All zero is an empty one. */
typedef struct arc_sheet_builder {
    arcread_buffer entries, templates, clues, rows;
    uint16_t blends[ARCREAD_COLORS];
} arc_sheet_builder;

/* The entry that pictures are added to. False if there are too many. */
bool arc_add_sheet_entry(arc_sheet_builder *builder, const arc_sheet_entry *entry);
/* Adds a picture in all its variants and poses. False if there are too many. */
bool arc_add_sheet_picture(arc_sheet_builder *builder, const arc_pattern *picture,
                           const arc_sheet_variants *variants);
/* Hands the builder's memory to the sheet, which must be freed even if memory has run out. */
arcread_code arc_finish_sheet(arc_sheet_builder *builder, arc_sheet *sheet, arcread_error *error);

#endif
