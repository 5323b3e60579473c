#include "screen/shift.h"

#include <stdlib.h>

/* The moves along one axis, in cells, that give up only plain rows or columns and stay on the picture. */
typedef struct leeway {
    int least, most;
} leeway;

static uint8_t color_at(const arcread_grid *grid, int axis, int line, int i) {
    return axis == ARC_X ? grid->pixels[i][line] : grid->pixels[line][i];
}

static int count_plain_lines(const arcread_grid *grid, int axis, int end, int color) {
    for (int count = 0; count < ARCREAD_SIDE; count++) {
        for (int i = 0; i < ARCREAD_SIDE; i++) {
            if (color_at(grid, axis, end ? ARC_LAST_ROW - count : count, i) != color) {
                return count;
            }
        }
    }
    return 0;
}

/* The colour of the page is that of a plain rim; -1 if there is none. */
static int page_color(const arc_view *view) {
    const arcread_grid *grid = &view->match.screen.grid;
    for (int n = 0; n < 2 * ARC_AXES; n++) {
        int color = color_at(grid, n / 2, n % 2 * ARC_LAST_ROW, 0);
        if (view->unsettled[n / 2] && count_plain_lines(grid, n / 2, n % 2, color)) {
            return color;
        }
    }
    return -1;
}

/* The pixels of the picture before and after the box. */
static arc_extent margins(const arc_survey *survey, const arc_view *view, int axis) {
    arc_extent span = view->place.area.along[axis];
    return (arc_extent){span.from, arc_whole_picture(survey->picture).along[axis].to - span.to};
}

static leeway find_leeway(const arc_survey *survey, const arc_view *view, int axis, int page) {
    const arcread_grid *grid = &view->match.screen.grid;
    float pitch = arc_pitch(view->place.area.along[axis]);
    arc_extent room = margins(survey, view, axis);
    if (!view->unsettled[axis]) {
        return (leeway){0, 0};
    }
    return (leeway){-(int)arc_min(count_plain_lines(grid, axis, 1, page), arc_max(0, room.from + 1) / pitch),
                    (int)arc_min(count_plain_lines(grid, axis, 0, page), arc_max(0, room.to + 1) / pitch)};
}

static bool is_centred(const arc_survey *survey, const arc_view *view, int axis, int move) {
    arc_extent room = margins(survey, view, axis);
    return fabsf(room.from - room.to + 2 * move * arc_pitch(view->place.area.along[axis])) <= 2;
}

/* Pieces decide; being centred, and then not moving, break their ties. */
static int weigh_move(const arc_survey *survey, const arc_view *view, const int move[ARC_AXES], int page) {
    arcread_grid moved;
    memset(&moved, page, sizeof moved);
    int left = move[ARC_X] < 0 ? -move[ARC_X] : 0;
    int width = ARCREAD_SIDE - abs(move[ARC_X]);
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        int from = y + move[ARC_Y];
        if (from >= 0 && from < ARCREAD_SIDE) {
            memcpy(&moved.pixels[y][left], &view->match.screen.grid.pixels[from][left + move[ARC_X]], width);
        }
    }
    int lesser = 0;
    for (int axis = 0; axis < ARC_AXES; axis++) {
        lesser += 2 * is_centred(survey, view, axis, move[axis]) + !move[axis];
    }
    return survey->options->recognise(survey->options->user, &moved) * (3 * ARC_AXES + 1) + lesser;
}

void arc_shift_view(arc_survey *survey, arc_views views, arc_view *view) {
    int page = page_color(view);
    if (page < 0) {
        return;
    }
    leeway across = find_leeway(survey, view, ARC_X, page);
    leeway down = find_leeway(survey, view, ARC_Y, page);
    int best[ARC_AXES] = {0};
    int heaviest = 0;
    int move[ARC_AXES];
    for (move[ARC_Y] = down.least; move[ARC_Y] <= down.most; move[ARC_Y]++) {
        for (move[ARC_X] = across.least; move[ARC_X] <= across.most; move[ARC_X]++) {
            int weight = weigh_move(survey, view, move, page);
            if (weight > heaviest) {
                heaviest = weight;
                memcpy(best, move, sizeof best);
            }
        }
    }
    arc_area area = arc_move_area(arc_move_area(view->place.area, ARC_X, best[ARC_X]), ARC_Y, best[ARC_Y]);
    bool clear = best[ARC_X] || best[ARC_Y];
    for (const arc_view *other = views.begin; other < views.end; other++) {
        clear &= other == view || !arc_areas_overlap(&other->place.area, &area);
    }
    if (clear) {
        arc_view moved;
        arc_view_area(survey, area, &moved);
        if (moved.outcome == ARC_SCREEN && !arc_shows_exact_screen(&moved) &&
            arc_mask_count(&moved.match.screen.doubtful) <= arc_mask_count(&view->match.screen.doubtful)) {
            memcpy(moved.unsettled, view->unsettled, sizeof moved.unsettled);
            *view = moved;
        }
    }
}
