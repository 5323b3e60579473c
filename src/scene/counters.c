#include "scene/counters.h"

#include "world/thresholds.h"

static arcread_box box_of(const arc_counter *counter) {
    return arc_box_union(counter->marks.first, arc_mark_box(&counter->marks, counter->marks.of - 1));
}

static bool is_at_rim(arcread_box box) {
    return !arc_boxes_overlap(box, ARC_WITHIN_RIM);
}

static bool has_gaps(const arc_counter *counter) {
    return arc_shift_length(counter->marks.pitch) >
           (counter->marks.pitch.dy ? counter->marks.first.height : counter->marks.first.width);
}

/* Whether the box is filled with the colour, and that goes no further, except along a row without gaps. */
static bool has_mark(const arc_counter *counter, int n, const arc_canvas *screen, int color) {
    arcread_box box = arc_mark_box(&counter->marks, n);
    if (!arc_box_holds(ARC_WHOLE_SCREEN, box)) {
        return false;
    }
    bool gaps = has_gaps(counter);
    uint64_t columns = arc_span(box.x, box.width);
    ARC_EACH_ROW(y, arc_box_grown(box, 1)) {
        bool within = y >= box.y && y < arc_box_bottom(box);
        uint64_t tested = within ? (gaps || counter->marks.pitch.dy ? arc_widened(columns) : columns)
                                 : (gaps || counter->marks.pitch.dx ? columns : 0);
        if ((arc_row_of_color(screen, y, color) & tested) != (within ? columns : 0)) {
            return false;
        }
    }
    return true;
}

static int count_marks(const arc_counter *counter, int from, const arc_canvas *screen, int color) {
    int end = from;
    while (has_mark(counter, end, screen, color)) {
        end++;
    }
    return end - from;
}

/* False if a mark stands after a gap, so that the row counts nothing. */
static bool measure(arc_counter *counter, const arc_canvas *screen) {
    counter->left = count_marks(counter, 0, screen, counter->marks.color);
    counter->marks.of = arc_most(counter->marks.of, counter->left);
    for (int n = counter->left + 1; n < counter->marks.of; n++) {
        if (has_mark(counter, n, screen, counter->marks.color)) {
            return false;
        }
    }
    return true;
}

/* A budget loses a mark at every step, or at every few, whatever the action. */
static void note_step(arc_counter *counter, int change, arcread_action action) {
    counter->waited += counter->waited < INT16_MAX;
    counter->refuted |= counter->marks.budget && counter->left > 0 && counter->waited > counter->period + 1;
    if (change) {
        bool in_order = change == -1 || is_at_rim(box_of(counter));
        if (counter->ticks < ARC_PROVING_TICKS) {
            counter->ticks = in_order ? counter->ticks + 1 : 0;
        }
        counter->beats = change != -1 ? 0
                         : counter->waited == counter->period && counter->waited <= ARC_LONGEST_BEAT
                             ? counter->beats + 1
                             : 1;
        counter->actions_differ =
            change < 0 && (counter->actions_differ || arc_actions_differ(counter->last_action, action));
        counter->period = counter->marks.budget ? counter->period : counter->waited;
        counter->last_action = action;
        counter->waited = 0;
    }
    counter->marks.budget =
        (counter->marks.budget || (counter->beats >= ARC_BUDGET_BEATS && counter->actions_differ)) &&
        !counter->refuted;
    counter->beats = arc_least(counter->beats, ARC_BUDGET_BEATS);
}

/* A mark that has moved, or that a mover has covered, was a piece, and so was one that has been clicked, or
 * whose neighbour on a board has. */
static bool is_disturbed(const arc_counter *counter, const arc_step *step) {
    arcread_box box = box_of(counter);
    ARC_EACH_ROW(y, box) {
        uint64_t moved = counter->marks.budget ? 0 : step->vacated.mask.row[y] | step->claimed.mask.row[y];
        if ((moved | step->after->banded.row[y]) & arc_span(box.x, box.width)) {
            return true;
        }
    }
    return step->action.id == ARCREAD_ACTION_CLICK && !counter->marks.budget && !counter->given &&
           arc_box_holds(arc_box_grown(box, is_at_rim(box) ? 1 : arc_shift_length(counter->marks.pitch)),
                         (arcread_box){step->action.y, step->action.x, 1, 1});
}

static bool update(arc_counter *counter, const arc_step *step, bool follows) {
    int was = counter->left;
    if (!measure(counter, &step->after->screen) || is_disturbed(counter, step)) {
        return false;
    }
    if (follows && counter->given) {
        return true;
    }
    if (follows && step->carried) {
        note_step(counter, counter->left - was, step->action);
        return counter->left >= was - 1 || counter->ticks >= ARC_PROVING_TICKS;
    }
    counter->waited = 0;
    return counter->left > 0;
}

/* Takes `mark` for the last of a row in that colour, which runs back against the pitch. */
static bool find_row(arc_counter *counter, arcread_box mark, arcread_shift pitch, const arc_canvas *screen,
                     int color) {
    arcread_box next = {mark.y - pitch.dy, mark.x - pitch.dx, 1, 1};
    if (!arc_box_holds(ARC_WHOLE_SCREEN, next) || arc_canvas_at(screen, next.y, next.x) != color) {
        return false;
    }
    *counter = (arc_counter){.marks = {mark, {-pitch.dy, -pitch.dx}, color}, .ticks = 1};
    counter->marks.of = count_marks(counter, 0, screen, color);
    bool is_last = !has_mark(counter, -1, screen, color);
    counter->marks.first = arc_mark_box(&counter->marks, counter->marks.of - 1);
    counter->marks.pitch = pitch;
    /* A longer row without gaps is a band. */
    return is_last && counter->marks.of >= 2 &&
           (has_gaps(counter) || (is_at_rim(box_of(counter)) && counter->marks.of < ARC_SHORTEST_BAND));
}

/* The mark has gone out, or else has lit up. Marks in its new colour that follow it are spent ones. */
static bool find_counter(arc_counter *counter, const arc_step *step, arcread_box mark) {
    const arc_canvas *screens[] = {&step->before->screen, &step->after->screen};
    for (int side = 0; side < 2; side++) {
        int color = arc_canvas_at(screens[side], mark.y, mark.x);
        bool ground = color == step->before->background ||
                      arc_mask_has(&(side ? step->after : step->before)->bare, mark.y, mark.x);
        for (int n = 0; !ground && n < 4 * (ARC_WIDEST_COUNTER_GAP + 1); n++) {
            arcread_cell way = arc_toward((arcread_cell){0}, (arcread_facing)(ARCREAD_ACTION_UP + n % 4));
            arcread_shift pitch = {way.row * (mark.height + n / 4), way.col * (mark.width + n / 4)};
            if (find_row(counter, mark, pitch, screens[side], color)) {
                int other = arc_canvas_at(screens[!side], mark.y, mark.x);
                bool alone = count_marks(counter, 0, screens[!side], color) == counter->marks.of - 1;
                counter->marks.of += count_marks(counter, counter->marks.of, screens[1], other);
                counter->last_action = step->action;
                return alone && measure(counter, screens[1]) && !is_disturbed(counter, step);
            }
        }
    }
    return false;
}

static bool is_known(const arc_counters *counters, arcread_box mark) {
    bool known = false;
    for (int n = 0; n < counters->count; n++) {
        known |= arc_boxes_overlap(box_of(&counters->items[n]), mark);
    }
    return known;
}

static bool is_proven(const arc_counter *counter) {
    bool plainly = is_at_rim(box_of(counter)) && has_gaps(counter);
    return counter->given ||
           (counter->marks.of >= ARC_FEWEST_MARKS && counter->ticks >= (plainly ? 1 : ARC_PROVING_TICKS));
}

/* One that is only under watch gives way to a newer one. */
static void add(arc_counters *counters, const arc_counter *counter) {
    int at = counters->count;
    for (int n = 0; n < counters->count && at == ARC_MAX_COUNTERS; n++) {
        at = is_proven(&counters->items[n]) ? at : n;
    }
    if (at < ARC_MAX_COUNTERS) {
        counters->items[at] = *counter;
        counters->count += at == counters->count;
    }
}

/* A sheet's counter counts on any screen that has its first mark. */
static void find_given(arc_counters *counters, const arc_step *step) {
    for (int n = 0; step->sheet && n < step->sheet->head.counters.count; n++) {
        arc_counter counter = {.marks = step->sheet->head.counters.items[n], .given = true};
        if (!is_known(counters, counter.marks.first) && update(&counter, step, false)) {
            add(counters, &counter);
        }
    }
}

static void note_proven(arc_rows_of_marks *learnt, const arc_counter *counter) {
    int at = arc_find_marks(learnt, counter->marks.first);
    if (!counter->given && is_proven(counter) && at < ARC_MAX_COUNTERS) {
        learnt->items[at] = counter->marks;
        learnt->count += at == learnt->count;
    }
}

static void note_belied(arc_rows_of_marks *learnt, const arc_counter *counter) {
    int at = arc_find_marks(learnt, counter->marks.first);
    if (at < learnt->count) {
        learnt->items[at] = learnt->items[--learnt->count];
    }
}

static void look_for_counters(arc_counters *counters, const arc_step *step) {
    arc_shape rest = step->arrivals;
    arc_shape patch;
    arc_counter found;
    arc_shape_remove(&rest, &step->vacated.mask);
    for (int n = 0; n < ARC_MOST_PARTS && arc_shape_take_part(&rest, NULL, &patch); n++) {
        if (arc_box_length(patch.box) <= ARC_LARGEST_MARK &&
            arc_shape_size(&patch) == arc_box_area(patch.box) && !is_known(counters, patch.box) &&
            find_counter(&found, step, patch.box)) {
            add(counters, &found);
        }
    }
}

void arc_watch_counters(arc_counters *counters, const arc_step *step, bool follows,
                        arc_rows_of_marks *learnt) {
    if (follows && arc_shape_is_empty(&step->changed)) {
        return;
    }
    for (int n = counters->count - 1; n >= 0; n--) {
        if (!update(&counters->items[n], step, follows)) {
            if (follows && step->carried) {
                note_belied(learnt, &counters->items[n]);
            }
            counters->items[n] = counters->items[--counters->count];
        }
    }
    find_given(counters, step);
    look_for_counters(counters, step);
    for (int n = 0; n < counters->count; n++) {
        note_proven(learnt, &counters->items[n]);
    }
}

void arc_mask_budgets(const arc_counters *counters, arc_mask *mask) {
    for (const arc_counter *counter = counters->items; counter < counters->items + counters->count;
         counter++) {
        for (int n = 0; counter->marks.budget && n < counter->marks.of; n++) {
            arcread_box box = arc_mark_box(&counter->marks, n);
            ARC_EACH_ROW(y, box) {
                mask->row[y] |= arc_span(box.x, box.width);
            }
        }
    }
}

size_t arc_list_counters(const arc_counters *counters, arcread_counter list[ARC_MAX_COUNTERS]) {
    size_t count = 0;
    for (const arc_counter *counter = counters->items; counter < counters->items + counters->count;
         counter++) {
        if (is_proven(counter)) {
            list[count++] = (arcread_counter){box_of(counter), counter->marks.color, counter->left,
                                              counter->marks.of, counter->marks.budget};
        }
    }
    return count;
}
