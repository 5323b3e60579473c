#include "scene/tracker.h"

#include "scene/scroll.h"
#include "scene/segments.h"
#include "world/identify.h"

arc_scene_tracker *arc_scene_tracker_new(const arcread_sheets *sheets) {
    /* Most of it is tables that are filled only as far as a game needs, so it is not cleared. */
    arc_scene_tracker *tracker = malloc(sizeof *tracker);
    arc_parser *parser = arc_parser_new();
    if (!tracker || !parser) {
        free(tracker);
        arc_parser_free(parser);
        return NULL;
    }
    tracker->sheets = sheets;
    tracker->parser = parser;
    tracker->memory = (arc_scene_memory){.makes_worlds = true};
    tracker->knowledge = (arc_knowledge){0};
    tracker->view = &tracker->views[0];
    tracker->published.text = (arcread_buffer){0};
    tracker->published.world = NULL;
    memset(tracker->published.parts, 0, sizeof tracker->published.parts);
    memset(&tracker->layout, 0, offsetof(arc_layout, textures));
    tracker->kinds.used = true;
    tracker->step.corners.highest = UINT8_MAX;
    arc_animation_clear(&tracker->animation);
    arc_scene_tracker_forget(tracker);
    return tracker;
}

void arc_scene_tracker_free(arc_scene_tracker *tracker) {
    if (tracker) {
        arc_knowledge_clear(&tracker->knowledge);
        arc_buffer_release(&tracker->published.text);
        arcread_world_free(tracker->published.world);
        arc_parser_free(tracker->parser);
        free(tracker);
    }
}

arc_scene_tracker *arc_scene_tracker_copy(const arc_scene_tracker *tracker) {
    arc_scene_tracker *copy = arc_scene_tracker_new(tracker->sheets);
    if (!copy || !arc_knowledge_copy(&copy->knowledge, &tracker->knowledge)) {
        arc_scene_tracker_free(copy);
        return NULL;
    }
    copy->memory = tracker->memory;
    copy->kinds = tracker->kinds;
    arc_layout_copy(&copy->layout, &tracker->layout);
    arc_view_copy(copy->view, tracker->view);
    memcpy(&copy->published, &tracker->published, offsetof(arc_published, scene));
    memcpy(&copy->ids, &tracker->ids,
           offsetof(arc_ids, departed) + (size_t)tracker->ids.count * sizeof(arc_departed));
    memcpy(&copy->animation, &tracker->animation,
           offsetof(arc_animation, frames) + (size_t)tracker->animation.count * sizeof(arc_canvas));
    return copy;
}

/* No id outlasts a level. */
static void forget_level(arc_scene_tracker *tracker) {
    memset(tracker->view, 0, offsetof(arc_view, things));
    memset(&tracker->published, 0, offsetof(arc_published, scene));
    tracker->ids.step = tracker->ids.count = tracker->ids.next = 0;
    if (tracker->kinds.used) {
        memset(tracker->kinds.habits, 0, sizeof tracker->kinds.habits);
    }
}

void arc_scene_tracker_forget(arc_scene_tracker *tracker) {
    arc_scene_memory *memory = &tracker->memory;
    memory->has_screen = false;
    memory->bands.count = memory->counters.count = memory->key_epoch = tracker->ids.last = 0;
    arc_control_clear(&memory->control);
    arc_knowledge_clear(&tracker->knowledge);
    if (tracker->kinds.used) {
        memset(&tracker->kinds, 0, sizeof tracker->kinds);
    }
    forget_level(tracker);
}

/* Which game it is. */

static bool is_upheaval(const arc_canvas *before, const arc_canvas *after) {
    arc_mask changed;
    return arc_canvas_differences(before, after, &changed) &&
           ARC_UPHEAVAL_SHARE * arc_mask_count(&changed) > ARC_SCREEN_PIXELS;
}

/* Whether the screen may be of another game than the last, as where recordings were joined. */
static bool may_be_new_game(const arc_scene_tracker *tracker, const arc_scene_input *input, bool starts) {
    const arc_sheet *sheet = tracker->knowledge.given;
    return starts || input->may_be_other_game ||
           (sheet && !tracker->sheets->chosen && !arc_sheet_band_shows(&sheet->head, input->canvas));
}

/* For a screen that no sheet fits. A flash, or a level of unknown pieces, must not end the game in use. */
static bool has_left_game(const arc_scene_tracker *tracker, const arc_scene_input *input, bool starts) {
    if (input->may_be_other_game) {
        return starts || is_upheaval(&tracker->view->screen, input->canvas);
    }
    return starts && !arc_sheet_band_shows(&tracker->knowledge.given->head, input->canvas);
}

/* Another game begins a new run. */
static arcread_code choose_sheet(arc_scene_tracker *tracker, const arc_scene_input *input,
                                 arcread_error *error) {
    bool starts = !tracker->memory.has_screen || input->start != ARCREAD_START_NONE;
    if (!tracker->sheets || !may_be_new_game(tracker, input, starts)) {
        return ARCREAD_OK;
    }
    const arc_sheet *sheet = NULL;
    ARC_TRY(arc_choose_sheet(tracker->parser, tracker->sheets, input->canvas, &sheet, error));
    if (sheet == tracker->knowledge.given || (!sheet && !has_left_game(tracker, input, starts))) {
        return ARCREAD_OK;
    }
    arc_scene_tracker_forget(tracker);
    tracker->knowledge.given = sheet;
    if (sheet) {
        tracker->memory.bands = sheet->head.bands;
    }
    return ARCREAD_OK;
}

/* The three jobs. */

/* `cover` has the pixels that the parser has not read. */
static void take_parse(arc_scene_tracker *tracker, const arc_mask *cover) {
    arc_step *step = &tracker->step;
    step->cell = tracker->layout.lattice.cell;
    step->parsed = &tracker->parsed;
    arc_view_of_layout(&tracker->parsed, &tracker->layout, cover);
    ARC_EACH_THING(piece, &tracker->parsed) {
        piece->given = arc_is_given(step, piece->entry);
    }
}

static void parse(arc_scene_tracker *tracker, const arc_canvas *screen, const arc_mask *banded) {
    arc_step *step = &tracker->step;
    arc_parse(tracker->parser, screen, step->sheet, &tracker->layout);
    arc_shape_add_box(&step->reread, ARC_WHOLE_SCREEN);
    take_parse(tracker, banded);
}

static void parse_window(arc_scene_tracker *tracker, arc_step *step) {
    arc_window window;
    arc_open_window(step, &window);
    arc_parse_window(tracker->parser, &step->after->screen, step->sheet, &window, &tracker->layout);
    step->reread = window.pixels;
    take_parse(tracker, &window.cover);
}

/* Whether it has only changed where it was. A key may squeeze a thing within its old box, but not aslant. */
static bool has_stayed(const arc_thing *thing) {
    arcread_box was = arc_thing_box(thing->fate.was);
    arcread_box now = arc_thing_box(thing);
    bool unproven = !thing->self.solos && !thing->given && !thing->fate.turned &&
                    !arc_look_the_same(thing, thing->fate.was);
    return arc_boxes_equal(was, now) || (thing->fate.by.dy && thing->fate.by.dx &&
                                         (unproven ? arc_boxes_overlap(was, now) : arc_box_holds(was, now)));
}

static void reconcile(arc_step *step) {
    if (step->parsed) {
        arc_adopt_parse(step);
    }
    arc_join_companions(step);
    arc_pair_leftovers(step);
    arc_view_stack(step->after);
    ARC_EACH_THING(thing, step->after) {
        if (step->given_entries && arc_shows_in(thing, &step->reread)) {
            thing->disputed = !arc_find_same(step->parsed, thing);
        }
        if (arc_has_moved(thing) && thing->fate.was && has_stayed(thing)) {
            thing->fate.by = (arcread_shift){0}; /* whatever a part of it seemed to do */
        }
    }
    ARC_EACH_THING(old, step->before) {
        arc_legacy *legacy = arc_legacy_of(step, old);
        legacy->heir = legacy->heir && arc_is_discarded(legacy->heir) ? NULL : legacy->heir;
        legacy->whole = legacy->whole && arc_is_discarded(legacy->whole) ? NULL : legacy->whole;
    }
}

/* Most steps only move what is known, and those need no parse. */
static void repair(arc_scene_tracker *tracker, arc_step *step, const arc_canvas *screen) {
    arc_view_begin(step->after, step->before);
    step->after->screen = *screen;
    arc_find_moves(step);
    arc_carry_things(step);
    if (arc_shape_is_empty(&step->changed)) {
        return;
    }
    arc_check_things(step);
    if (!arc_shape_is_empty(&step->doubtful)) {
        parse_window(tracker, step);
        arc_check_things(step);
    }
    reconcile(step);
}

static void match(arc_scene_tracker *tracker, const arc_canvas *screen, const arc_mask *banded) {
    arc_step *step = &tracker->step;
    step->sheet = arc_sheet_in_use(&tracker->knowledge);
    if (step->carried) {
        repair(tracker, step, screen);
    } else {
        parse(tracker, screen, banded);
        arc_view_begin(step->after, step->parsed);
        reconcile(step);
    }
}

static void learn(arc_scene_tracker *tracker, arc_step *step) {
    if (arc_learn_pictures(&tracker->knowledge, step) && !tracker->knowledge.failed) {
        step->sheet = arc_sheet_in_use(&tracker->knowledge);
        arc_doubt_lookalikes(step);
        if (!arc_shape_is_empty(&step->doubtful)) {
            parse_window(tracker, step);
            reconcile(step);
        }
    }
}

/* One step. */

static arc_step *begin_step(arc_scene_tracker *tracker, const arc_scene_input *input) {
    arc_step *step = &tracker->step;
    memset(step, 0, offsetof(arc_step, suspects));
    memset(step->legacies, 0, (size_t)tracker->view->used * sizeof *step->legacies);
    step->before = tracker->view;
    step->cell = tracker->layout.lattice.cell;
    step->after = &tracker->views[tracker->view == &tracker->views[0]];
    step->sheet = arc_sheet_in_use(&tracker->knowledge);
    step->given_entries = tracker->knowledge.given ? tracker->knowledge.given->entry_count : 0;
    step->given_scenery = tracker->knowledge.given ? tracker->knowledge.given->scenery : 0;
    step->kinds = &tracker->kinds;
    step->animation = &tracker->animation;
    step->action = input->action;
    step->controlled = tracker->memory.control.id;
    if (arc_is_move(input->action)) {
        step->stride = tracker->memory.control.steering.moves[input->action.id];
    }
    step->action_key = (uint64_t)input->action.id + 1;
    step->ground_colors = step->before->scenery | 1U << step->before->background;
    return step;
}

static void begin_screen(arc_scene_tracker *tracker, arc_step *step, const arc_canvas *screen,
                         bool same_level) {
    arc_mask banded;
    arc_bands_find(&tracker->memory.bands, screen);
    arc_bands_mask(&tracker->memory.bands, &banded);
    arc_learn_bands(&tracker->knowledge, &tracker->memory.bands);
    match(tracker, screen, &banded);
    arc_give_ids(step, &tracker->ids);
    arc_name_things(step);
    ARC_EACH_THING(thing, step->after) { /* a reset may have cut things up otherwise */
        thing->self.moves = thing->self.solos = thing->self.steering.score = 0;
    }
    arc_control_find(&tracker->memory.control, step, same_level);
}

static void continue_screen(arc_scene_tracker *tracker, arc_step *step, const arc_canvas *screen) {
    arc_bands *bands = &tracker->memory.bands;
    const arc_canvas *before = &tracker->view->screen;
    arc_mask banded;
    (void)arc_canvas_differences(before, screen, &step->changed.mask);
    arc_shape_fit(&step->changed, ARC_WHOLE_SCREEN);
    bool upheaval = ARC_UPHEAVAL_SHARE * arc_shape_size(&step->changed) > ARC_SCREEN_PIXELS;
    arc_bands_watch(bands, before, screen, &step->changed, step->action);
    arc_bands_mask(bands, &banded);
    arc_learn_bands(&tracker->knowledge, bands);
    arc_view_set_bands(tracker->view, &banded);
    arc_shape_remove(&step->changed, &banded);
    step->scroll = arc_find_scroll(before, screen, &step->changed, &banded);
    step->carried = !arc_is_shift(step->scroll) && !upheaval && step->before->count < ARC_MAX_THINGS / 2;
    match(tracker, screen, &banded);
    arc_shift_rows(step);
    learn(tracker, step);
    if (!tracker->knowledge.failed) {
        arc_give_ids(step, &tracker->ids);
        arc_name_things(step);
    }
}

/* What a mover has swept over on its way is no news. */
static void find_transients(arc_published *out, const arc_step *step) {
    arc_shape ignored = {.mask = step->after->banded};
    ARC_EACH_THING(thing, step->after) {
        if (arc_has_moved(thing) || thing->fate.turned) {
            arcread_box now = arc_thing_box(thing);
            arcread_box then = {now.y - thing->fate.by.dy, now.x - thing->fate.by.dx, now.height, now.width};
            arcread_box path = arc_box_union(thing->fate.was ? arc_thing_box(thing->fate.was) : then, now);
            arc_shape_add_box(&ignored, arc_box_overlap(path, ARC_WHOLE_SCREEN));
        }
    }
    out->scene.transient_count = (size_t)arc_animation_transients(
        step->animation, &step->before->screen, &step->after->screen, &ignored.mask, out->transients);
}

static void tell_step(arc_scene_tracker *tracker, arc_step *step, int clicked) {
    arc_published *out = &tracker->published;
    if (!arc_shape_is_empty(&step->changed)) {
        arc_publish_events(out, step);
        const arc_thing *steered = arc_control_follow(&tracker->memory.control, step, clicked);
        if (steered) {
            arc_learn_steering(&tracker->knowledge, step, steered);
        }
    }
    out->scene.scroll = step->scroll;
    if (step->animation->count && !arc_is_shift(step->scroll)) {
        find_transients(out, step);
    }
}

static void set_key(arc_scene_tracker *tracker) {
    arc_scene_memory *memory = &tracker->memory;
    arc_canvas keyed;
    arc_mask left_out = memory->left_out;
    uint64_t moved = 0;
    arc_mask_budgets(&memory->counters, &left_out);
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        uint64_t unkeyed = tracker->view->banded.row[y] | left_out.row[y];
        moved |= unkeyed ^ memory->unkeyed.row[y];
        memory->unkeyed.row[y] = unkeyed;
        for (int p = 0; p < ARC_PLANES; p++) {
            keyed.plane[p].row[y] = tracker->view->screen.plane[p].row[y] & ~unkeyed;
        }
    }
    memory->key_epoch += memory->has_screen && moved;
    tracker->published.scene.key = arc_canvas_hash(&keyed, (arcread_box){0});
    tracker->published.scene.key_epoch = memory->key_epoch;
}

static void give_hints(arc_scene_tracker *tracker, bool takes_clicks) {
    const arc_scene_memory *memory = &tracker->memory;
    arcread_scene *scene = &tracker->published.scene;
    if (takes_clicks) {
        arc_publish_clicks(&tracker->published, &tracker->step);
    } else {
        tracker->published.region_count = 0;
    }
    set_key(tracker);
    scene->game = tracker->knowledge.given ? tracker->knowledge.given->head.name : NULL;
    scene->counters = tracker->published.counters;
    scene->counter_count = arc_list_counters(&memory->counters, tracker->published.counters);
    scene->controlled = memory->control.id;
    if (memory->control.id != ARC_NO_ID) {
        memcpy(scene->key_moves, memory->control.steering.moves, sizeof scene->key_moves);
    }
    scene->cell = tracker->layout.lattice.cell > 1 ? tracker->layout.lattice.cell : 0;
    scene->origin = tracker->layout.lattice.origin;
}

static bool is_click(arcread_action action) {
    return action.id == ARCREAD_ACTION_CLICK &&
           arc_box_holds(ARC_WHOLE_SCREEN, (arcread_box){action.y, action.x, 1, 1});
}

/* Matches the screen to the last, and makes its view the tracker's. Returns the id under a click. */
static int advance(arc_scene_tracker *tracker, const arc_scene_input *input, arcread_scene_start start) {
    bool same_level = start == ARCREAD_START_NONE || (start == ARCREAD_START_RESET && input->same_level);
    arc_click_target target = {0};
    if (is_click(input->action)) {
        target = arc_find_click_target(tracker->view, input->action);
    }
    if (!same_level) {
        forget_level(tracker);
    }
    arc_step *step = begin_step(tracker, input);
    step->action_key += target.place * ARCREAD_COLORS;
    if (start == ARCREAD_START_NONE) {
        continue_screen(tracker, step, input->canvas);
    } else {
        begin_screen(tracker, step, input->canvas, same_level);
    }
    tracker->view = step->after;
    arc_watch_counters(&tracker->memory.counters, step, start == ARCREAD_START_NONE,
                       &tracker->knowledge.counters);
    if (target.kind) {
        arc_mask budgets = {0};
        arc_mask_budgets(&tracker->memory.counters, &budgets);
        bool worked = arc_shape_count_in(&step->changed, &budgets) < arc_shape_size(&step->changed);
        arc_note_click(tracker->view, &tracker->kinds, target, worked || start != ARCREAD_START_NONE);
    }
    return target.kind ? target.id : ARC_NO_ID;
}

arcread_code arc_scene_tracker_step(arc_scene_tracker *tracker, const arc_scene_input *input,
                                    arcread_error *error) {
    arc_scene_memory *memory = &tracker->memory;
    arc_published *out = &tracker->published;
    ARC_TRY(choose_sheet(tracker, input, error));
    arcread_scene_start start = memory->has_screen ? input->start : ARCREAD_START_RUN;
    tracker->kinds.used |= memory->has_screen;
    int clicked = advance(tracker, input, start);
    const arc_sheet *sheet = arc_sheet_in_use(&tracker->knowledge);
    out->scene = (arcread_scene){.start = start,
                                 .clicks = out->clicks,
                                 .events = out->events,
                                 .missing = out->missing,
                                 .transients = out->transients};
    bool whole = !tracker->knowledge.failed &&
                 arc_publish_objects(out, tracker->view, sheet, &memory->bands, &tracker->ids);
    if (whole) {
        if (start == ARCREAD_START_NONE) {
            tell_step(tracker, &tracker->step, clicked);
        }
        give_hints(tracker, input->takes_clicks);
        arc_keep_screen(&tracker->knowledge, &tracker->step, out->scene.key, input->for_a_sheet);
        whole = !memory->makes_worlds || arc_publish_world(out, tracker->view, sheet, &tracker->layout);
    }
    arc_animation_clear(&tracker->animation);
    memory->has_screen = true;
    if (!whole) {
        arc_scene_tracker_forget(tracker);
        arc_buffer_release(&out->text);
        return arc_out_of_memory(error);
    }
    return ARCREAD_OK;
}
