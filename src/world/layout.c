#include "world/layout.h"

#include <stddef.h>

void arc_layout_copy(arc_layout *to, const arc_layout *from) {
    memcpy(to, from, offsetof(arc_layout, textures));
    memcpy(to->textures, from->textures, (size_t)from->texture_count * sizeof *to->textures);
    memcpy(to->rows, from->rows, (size_t)from->row_count * sizeof *to->rows);
    for (int n = 0; n < from->piece_count; n++) {
        to->pieces[n] = from->pieces[n];
        to->pieces[n].pattern.rows = to->rows + (from->pieces[n].pattern.rows - from->rows);
    }
}

static int count_hidden(const arc_pattern *pattern, arc_place place, const arc_canvas *screen) {
    int count = 0;
    for (int n = 0; n < pattern->height; n++) {
        int y = place.y + n;
        bool on_screen = y >= 0 && y < ARCREAD_SIDE && abs(place.x) < ARCREAD_SIDE;
        uint64_t shown = on_screen ? arc_pattern_row_matches(&pattern->rows[n], screen, y, place.x) : 0;
        count += arc_bit_count(pattern->rows[n].mask) - arc_bit_count(shown);
    }
    return count;
}

/* An earlier piece with the same picture, or NULL. Naming one is slow. */
static const arc_laid_piece *find_twin(const arc_layout *layout, const arc_laid_piece *piece) {
    enum {
        MOST_TRIED = 32
    };
    for (int n = layout->piece_count - 2; n >= arc_most(layout->piece_count - MOST_TRIED, 0); n--) {
        if (arc_patterns_equal(&layout->pieces[n].pattern, &piece->pattern)) {
            return &layout->pieces[n];
        }
    }
    return NULL;
}

arc_laid_piece *arc_layout_add(arc_layout *layout, const arc_pattern *pattern, arc_place place,
                               const arc_sheet *sheet) {
    if (layout->piece_count == ARC_MAX_LAID_PIECES ||
        layout->row_count + pattern->height > ARC_MAX_LAID_ROWS) {
        return NULL;
    }
    arc_laid_piece *piece = &layout->pieces[layout->piece_count++];
    piece->pattern = (arc_pattern){pattern->height, pattern->width, .rows = &layout->rows[layout->row_count]};
    memcpy(piece->pattern.rows, pattern->rows, (size_t)pattern->height * sizeof *pattern->rows);
    layout->row_count += pattern->height;
    piece->place = place;
    piece->hidden = count_hidden(pattern, place, &layout->screen);
    const arc_laid_piece *twin = find_twin(layout, piece);
    if (twin) {
        piece->look = twin->look;
        piece->naming = twin->naming;
        memcpy(piece->kind, twin->kind, sizeof piece->kind);
        return piece;
    }
    piece->look = arc_pattern_look(pattern);
    piece->naming = arc_sheet_naming(sheet, pattern, &piece->look, layout->lattice.cell);
    if (arc_laid_is_stray_ground(piece, sheet)) {
        memcpy(piece->kind, sheet->head.scenery[piece->look.main_color], sizeof piece->kind);
    } else if (piece->naming.entry == ARC_UNNAMED) {
        arc_name_piece(pattern, &piece->look, layout->lattice.cell, piece->kind);
    } else {
        memcpy(piece->kind, sheet->entries[piece->naming.entry].name, sizeof piece->kind);
    }
    return piece;
}
