#include "world/fragments.h"

#include "world/thresholds.h"

typedef struct completion {
    const arc_template *template; /* NULL until one fits */
    arc_place place;
    int shown;      /* its pixels that agree with the screen */
    bool ambiguous; /* another kind fits as well */
} completion;

/* A fragment's first or last pixel, which the whole must have. */
typedef struct end {
    int x, color; /* `x` is from the fragment's left edge */
    arc_color_set beyond,
        beside; /* the ground in the next row and column outwards; all colours where that is covered */
} end;

typedef struct search {
    const arc_layout *layout;
    const arc_sheet *sheet;
    arc_mask things; /* the pixels of all pieces and bands */
    arc_mask loose;  /* those of the pieces that have no name yet */
    end first, last;
} search;

static bool is_fragment(const arc_laid_piece *piece, const arc_sheet *sheet) {
    return piece->naming.entry == ARC_UNNAMED || sheet->entries[piece->naming.entry].as_seen;
}

static bool is_cut_off(const search *s, const arc_laid_piece *piece) {
    arcread_box box = arc_laid_box(piece);
    arcread_box around = arc_box_grown(box, 1);
    bool touches = around.height < box.height + 2 || around.width < box.width + 2;
    ARC_EACH_ROW(y, around) {
        uint64_t own = y >= box.y && y < arc_box_bottom(box) ? arc_laid_row(piece, y) : 0;
        touches |= (s->things.row[y] & arc_span(around.x, around.width) & ~own) != 0;
    }
    return touches;
}

/* How many of its pixels show as unnamed ones; 0 if the screen rules it out, too little of it shows, or it
 * leaves some of the piece out. */
static int count_shown(const search *s, const arc_laid_piece *piece, const arc_pattern *whole,
                       arc_place place) {
    arcread_box box = arc_pattern_box(whole, place.y, place.x);
    arcread_box part = arc_laid_box(piece);
    int shown = 0;
    int as_ground = 0;
    ARC_EACH_ROW(y, arc_box_holds(box, part) ? arc_box_overlap(box, ARC_WHOLE_SCREEN) : (arcread_box){0}) {
        const arc_pattern_row *row = &whole->rows[y - place.y];
        uint64_t agrees = arc_pattern_row_matches(row, &s->layout->screen, y, place.x);
        uint64_t own = y >= part.y && y < arc_box_bottom(part) ? arc_laid_row(piece, y) : 0;
        if ((own & ~agrees) || (arc_shifted(row->mask, place.x) & ~agrees & ~s->things.row[y])) {
            return 0;
        }
        shown += arc_bit_count(agrees & s->loose.row[y]);
        as_ground += arc_bit_count(agrees & ~s->things.row[y]);
    }
    return ARC_FRAGMENT_SHARE * (shown + as_ground) < whole->size ? 0 : shown;
}

static arc_color_set ground_at(const search *s, int y, int x) {
    bool shows =
        arc_box_holds(ARC_WHOLE_SCREEN, (arcread_box){y, x, 1, 1}) && !arc_mask_has(&s->things, y, x);
    return shows ? 1U << arc_canvas_at(&s->layout->screen, y, x) : ~0U;
}

/* `way` is -1 for the first pixel, and 1 for the last. */
static end end_of(const search *s, const arc_laid_piece *piece, int way) {
    int n = way < 0 ? 0 : piece->pattern.height - 1;
    const arc_pattern_row *row = &piece->pattern.rows[n];
    int x = way < 0 ? arc_first_bit(row->mask) : arc_last_bit(row->mask);
    arc_place at = {piece->place.y + n, piece->place.x + x};
    return (end){x, arc_pattern_row_at(row, x), ground_at(s, at.y + way, at.x),
                 ground_at(s, at.y, at.x + way)};
}

/* The columns of the whole at which the fragment's left edge may be, with its ends in rows `top` and
 * `bottom`. This rules most places out at once, since the whole must stop where ground of none of its colours
 * shows. */
static uint64_t fitting_columns(const search *s, const arc_pattern *whole, int top, int bottom) {
    const arc_pattern_row *rows = whole->rows;
    uint64_t firsts = rows[top].mask;
    uint64_t lasts = rows[bottom].mask;
    firsts &= s->first.beside & whole->colors ? UINT64_MAX : ~(firsts << 1);
    firsts &= s->first.beyond & whole->colors || !top ? UINT64_MAX : ~rows[top - 1].mask;
    lasts &= s->last.beside & whole->colors ? UINT64_MAX : ~(lasts >> 1);
    lasts &=
        s->last.beyond & whole->colors || bottom + 1 == whole->height ? UINT64_MAX : ~rows[bottom + 1].mask;
    uint64_t columns = firsts >> s->first.x & lasts >> s->last.x;
    return columns ? columns & arc_pattern_row_of_color(&rows[top], s->first.color) >> s->first.x &
                         arc_pattern_row_of_color(&rows[bottom], s->last.color) >> s->last.x
                   : 0;
}

static void try_template(const search *s, const arc_laid_piece *piece, const arc_template *template,
                         completion *best) {
    const arc_pattern *whole = &template->pattern;
    uint64_t all = arc_span(0, whole->width - piece->pattern.width + 1);
    for (int y = 0; all && y + piece->pattern.height <= whole->height; y++) {
        for (uint64_t columns = all & fitting_columns(s, whole, y, y + piece->pattern.height - 1); columns;
             columns &= columns - 1) {
            arc_place place = {piece->place.y - y, piece->place.x - arc_first_bit(columns)};
            int shown = count_shown(s, piece, whole, place);
            if (shown < ARC_LEAST_FRAGMENT || shown < best->shown) {
                continue;
            }
            if (shown == best->shown) {
                best->ambiguous |=
                    s->sheet->entries[template->entry].key != s->sheet->entries[best->template->entry].key;
            }
            if (shown > best->shown || whole->size < best->template->pattern.size) {
                *best = (completion){template, place, shown, shown == best->shown && best->ambiguous};
            }
        }
    }
}

/* A lone pixel fits too many places to be tried against the pictures that a tracker has just learnt. */
static completion complete(search *s, const arc_laid_piece *piece) {
    completion best = {0};
    s->first = end_of(s, piece, -1);
    s->last = end_of(s, piece, 1);
    int entries = piece->look.size > 1 ? s->sheet->entry_count : s->sheet->text_entry_count;
    for (int n = 0; n < s->sheet->template_count; n++) {
        const arc_template *template = &s->sheet->templates[n];
        if (template->entry < entries && !(piece->look.colors & ~template->look.colors) &&
            !template->any_shape && template->pattern.size > piece->look.size) {
            try_template(s, piece, template, &best);
        }
    }
    return best;
}

static bool is_part_of(const arc_layout *layout, const arc_laid_piece *piece, const arc_laid_piece *whole) {
    bool inside = arc_box_holds(arc_laid_box(whole), arc_laid_box(piece));
    for (int y = piece->place.y; inside && y < arc_box_bottom(arc_laid_box(piece)); y++) {
        const arc_pattern_row *row = &whole->pattern.rows[y - whole->place.y];
        inside =
            !(arc_laid_row(piece, y) & ~arc_pattern_row_matches(row, &layout->screen, y, whole->place.x));
    }
    return inside;
}

/* The whole takes the place of its fragments, beneath all that was found before. */
static void replace_fragments(arc_layout *layout, search *s, const completion *found) {
    const arc_laid_piece *added = arc_layout_add(layout, &found->template->pattern, found->place, s->sheet);
    if (!added) {
        return;
    }
    arc_laid_piece whole = *added;
    int kept = 0;
    for (int n = 0; n < layout->piece_count - 1; n++) {
        const arc_laid_piece *piece = &layout->pieces[n];
        if (!is_fragment(piece, s->sheet) || piece->hidden || !is_part_of(layout, piece, &whole)) {
            layout->pieces[kept++] = *piece;
            continue;
        }
        ARC_EACH_ROW(y, arc_laid_box(piece)) {
            s->loose.row[y] &= ~arc_laid_row(piece, y);
        }
    }
    memmove(layout->pieces + 1, layout->pieces, (size_t)kept * sizeof whole);
    layout->pieces[0] = whole;
    layout->piece_count = kept + 1;
}

void arc_complete_fragments(arc_layout *layout, const arc_sheet *sheet) {
    search s = {layout, sheet, .things = layout->band_mask};
    for (const arc_laid_piece *piece = layout->pieces; piece < layout->pieces + layout->piece_count;
         piece++) {
        ARC_EACH_ROW(y, arc_box_overlap(arc_laid_box(piece), ARC_WHOLE_SCREEN)) {
            s.things.row[y] |= arc_laid_row(piece, y);
            s.loose.row[y] |= is_fragment(piece, sheet) ? arc_laid_row(piece, y) : 0;
        }
    }
    for (int n = 0, tried = 0; n < layout->piece_count && tried < ARC_MOST_FRAGMENTS; n++) {
        const arc_laid_piece *piece = &layout->pieces[n];
        if (!is_fragment(piece, sheet) || piece->hidden || arc_laid_is_stray_ground(piece, sheet) ||
            !is_cut_off(&s, piece)) {
            continue;
        }
        tried++;
        completion found = complete(&s, piece);
        if (found.template && !found.ambiguous) {
            replace_fragments(layout, &s, &found);
        }
    }
}
