#include "scene/learn.h"

#include "sheet/words.h"

void arc_knowledge_clear(arc_knowledge *knowledge) {
    arc_sheet_free(knowledge->own);
    arc_buffer_release(&knowledge->screens);
    arc_buffer_release(&knowledge->keys);
    *knowledge = (arc_knowledge){0};
}

bool arc_knowledge_copy(arc_knowledge *to, const arc_knowledge *from) {
    *to = *from;
    to->own = from->own ? arc_sheet_copy(from->own) : NULL;
    bool screens = arc_buffer_unshare(&to->screens);
    return arc_buffer_unshare(&to->keys) && screens && !to->own == !from->own;
}

/* NULL when memory runs out. */
static arc_sheet *own_sheet(arc_knowledge *knowledge) {
    knowledge->own = knowledge->own ? knowledge->own : arc_sheet_copy(knowledge->given);
    knowledge->failed |= !knowledge->own;
    return knowledge->own;
}

static bool is_learnt(const arc_knowledge *knowledge, int entry) {
    return entry >= (knowledge->given ? knowledge->given->entry_count : 0);
}

/* The colours of the plain blocks that have just proved to be parts of the thing. */
static arc_color_set joined_blocks(arc_step *step, const arc_thing *thing) {
    arc_color_set colors = 0;
    ARC_EACH_THING(old, step->before) {
        bool block = arc_legacy_of(step, old)->whole == thing && arc_shape_is_block(&old->shown) &&
                     arc_is_one_color(old->look.colors);
        colors |= block ? old->look.colors : 0;
    }
    return colors;
}

/* Where blocks have proved to be a bar, other shapes of their colour are likely to be whole too. */
static bool may_take_any_shape(arc_step *step, const arc_thing *thing) {
    return joined_blocks(step, thing) == thing->look.colors && arc_is_one_color(thing->look.colors);
}

/* A name that the given sheet has for it holds for the new entry too. */
static bool add_picture(arc_knowledge *knowledge, arc_step *step, arc_thing *thing) {
    int named =
        arc_sheet_naming(arc_sheet_in_use(knowledge), &thing->pattern, &thing->look, step->cell).entry;
    arc_sheet *sheet = is_learnt(knowledge, named) ? NULL : own_sheet(knowledge);
    if (!sheet || is_learnt(knowledge, sheet->entry_count - ARC_MOST_LEARNT)) {
        return false;
    }
    arc_sheet_entry entry = {.any_shape = may_take_any_shape(step, thing)};
    arc_name_piece(&thing->pattern, &thing->look, step->cell, entry.name);
    if (named != ARC_UNNAMED) {
        memcpy(entry.name, sheet->entries[named].name, sizeof entry.name);
        entry.steered = sheet->entries[named].steered;
    }
    thing->entry = arc_add_sheet_entry(sheet, &entry);
    if (thing->entry != ARC_UNNAMED) {
        (void)arc_add_sheet_picture(sheet, thing->entry, &thing->pattern, NULL);
    }
    knowledge->failed |= arc_settle_sheet(sheet, NULL) != ARCREAD_OK;
    return !knowledge->failed;
}

/* Things of that look give way to their parts at the next parse, unless they have moved as one themselves. */
static bool retire_picture(arc_knowledge *knowledge, arc_step *step, const arc_thing *split) {
    arc_kind_of(step->kinds, split->look.kind)->compound = true;
    arc_sheet *sheet = knowledge->own;
    if (!is_learnt(knowledge, split->entry)) {
        return false;
    }
    for (int n = 0; n < sheet->picture_count; n++) {
        sheet->pictures[n].retired |= sheet->pictures[n].entry == split->entry;
    }
    ARC_EACH_THING(thing, step->after) {
        thing->entry = thing->entry == split->entry ? ARC_UNNAMED : thing->entry;
    }
    knowledge->failed |= arc_settle_sheet(sheet, NULL) != ARCREAD_OK;
    return !knowledge->failed;
}

/* Whether something that it touches has moved or changed too, and so may be the rest of it. */
static bool has_company(const arc_step *step, const arc_thing *mover) {
    arcread_box near = arc_box_grown(arc_thing_box(mover), 1);
    ARC_EACH_THING(other, step->after) {
        if (other == mover || !arc_boxes_overlap(near, arc_thing_box(other))) {
            continue;
        }
        bool reshaped = other->fate.was ? !arc_look_the_same(other, other->fate.was) : true;
        if (((reshaped && !arc_box_holds(arc_thing_box(other), near)) ||
             arc_shifts_equal(other->fate.by, mover->fate.by)) &&
            arc_shape_touches(&mover->shown, &other->shown.mask)) {
            return true;
        }
    }
    return false;
}

static void count_up(int *count, bool more) {
    *count += more && *count < INT16_MAX;
}

/* With company, it may be a part of something larger, unless it is a square or a line drawing. */
static bool is_proven_picture(arc_step *step, const arc_thing *thing, const arc_kind *kind, bool company) {
    bool plain = arc_is_one_color(thing->look.colors);
    bool common = (plain && !may_take_any_shape(step, thing)) || (thing->look.colors & step->ground_colors);
    return !kind->compound && thing->look.size >= ARC_SPECK && thing->look.size <= ARC_LARGEST_LEARNT &&
           (thing->look.colors & ~step->given_scenery) && kind->moves >= (common ? ARC_PLAIN_MOVES : 1) &&
           (!company || arc_is_squarish(thing) || (plain && arc_is_sparse(thing)));
}

/* A move without a change shows that a picture is complete. */
static bool learn_from_move(arc_knowledge *knowledge, arc_step *step, arc_thing *thing) {
    bool company = has_company(step, thing);
    bool solo = (thing->fate.was || thing->fate.part_of != ARC_NO_ID) && !thing->fate.changed && !company;
    count_up(&thing->self.moves, true);
    count_up(&thing->self.solos, solo);
    thing->self.dives = arc_shape_is_empty(&thing->shown) ? thing->self.dives + 1 : 0;
    thing->self.pace = arc_shift_length(thing->fate.by);
    if (thing->fate.changed) {
        return false;
    }
    arc_kind *kind = arc_kind_of(step->kinds, thing->look.kind);
    count_up(&kind->moves, true);
    count_up(&kind->solos, solo);
    if (arc_has_air(thing, ARC_CORNERS_SHARE)) {
        step->kinds->attachments |= joined_blocks(step, thing) & ~(1U << thing->look.main_color);
    }
    return !thing->given && !is_learnt(knowledge, thing->entry) &&
           is_proven_picture(step, thing, kind, company) && add_picture(knowledge, step, thing);
}

static arc_picture_record *record_of(arc_knowledge *knowledge, int entry) {
    return &knowledge->records[entry - (knowledge->given ? knowledge->given->entry_count : 0)];
}

/* What a mover uncovers is what it stood on. */
static void note_floor(arc_picture_record *record, const arc_step *step, const arc_thing *mover) {
    arc_shape left = mover->fate.was->shown;
    arc_shape_remove(&left, &step->claimed.mask);
    if (!arc_shape_is_empty(&left) && record->moves < INT16_MAX) {
        record->moves++;
        record->floors[arc_shape_main_color(&left, &step->after->screen)]++;
    }
}

/* Whether a move has shown it to be only a part of something. */
static bool is_outgrown(arc_step *step, const arc_thing *old) {
    const arc_legacy *legacy = arc_legacy_of(step, old);
    const arc_thing *whole = legacy->whole ? legacy->whole : legacy->heir;
    return whole && arc_has_moved(whole) && !whole->fate.changed && whole->look.size > old->look.size &&
           !arc_known_kind(step->kinds, old->look.kind)->compound;
}

bool arc_learn_pictures(arc_knowledge *knowledge, arc_step *step) {
    bool learnt = false;
    ARC_EACH_THING(old, step->before) {
        if (is_learnt(knowledge, old->entry) && is_outgrown(step, old)) {
            learnt |= retire_picture(knowledge, step, old);
        }
    }
    ARC_EACH_THING(thing, step->after) {
        const arc_thing *split = arc_view_find(step->before, thing->fate.part_of);
        if (split && thing->look.size < split->look.size) {
            step->kinds->attachments &= arc_is_move(step->action) ? ~thing->look.colors : ~0U;
            learnt |= retire_picture(knowledge, step, split);
        }
    }
    ARC_EACH_THING(thing, step->after) {
        if (arc_has_moved(thing) && !arc_shifts_equal(thing->fate.by, step->scroll)) {
            learnt |= learn_from_move(knowledge, step, thing);
            if (is_learnt(knowledge, thing->entry) && thing->fate.was) {
                note_floor(record_of(knowledge, thing->entry), step, thing);
            }
        }
    }
    return learnt;
}

static bool are_one_band(const arc_budget_band *a, const arc_budget_band *b) {
    return arc_boxes_equal(a->box, b->box) && a->color_count == b->color_count &&
           memcmp(a->colors, b->colors, (size_t)a->color_count) == 0;
}

void arc_learn_bands(arc_knowledge *knowledge, const arc_bands *bands) {
    const arc_sheet *sheet = arc_sheet_in_use(knowledge);
    int known = sheet ? sheet->head.bands.count : 0;
    arc_bands proven = {0};
    bool same = true;
    for (const arc_budget_band *band = bands->items; band < bands->items + bands->count; band++) {
        if (band->trusted || band->active) {
            same = same && proven.count < known && are_one_band(band, &sheet->head.bands.items[proven.count]);
            proven.items[proven.count] = *band;
            proven.items[proven.count++].trusted = true;
        }
    }
    if (!(same && proven.count == known) && own_sheet(knowledge)) {
        knowledge->own->head.bands = proven;
    }
}

void arc_learn_steering(arc_knowledge *knowledge, arc_step *step, const arc_thing *steered) {
    arc_kind *kind = arc_kind_of(step->kinds, steered->look.kind);
    count_up(&kind->steered, true);
    int stride = arc_shift_length(steered->fate.by);
    if (!steered->fate.changed && stride == arc_shift_length(steered->self.steering.moves[step->action.id])) {
        arc_count_stride(&knowledge->strides, stride, arc_thing_box(steered));
    }
    if (is_learnt(knowledge, steered->entry)) {
        knowledge->own->entries[steered->entry].steered = 2 * kind->steered > kind->moves;
    }
}

void arc_keep_screen(arc_knowledge *knowledge, arc_step *step, uint64_t key, bool all) {
    const uint64_t *keys = (const void *)knowledge->keys.data;
    size_t count = knowledge->keys.size / sizeof key;
    bool wanted = all || !step->carried;
    ARC_EACH_THING(thing, step->after) {
        if (count && !(thing->fate.was && thing->fate.was->look.kind == thing->look.kind)) {
            arc_kind *kind = arc_kind_of(step->kinds, thing->look.kind);
            wanted |= !kind->seen;
            kind->seen = true;
        }
    }
    for (size_t n = 0; wanted && n < count; n++) {
        wanted = keys[n] != key;
    }
    if (wanted && count < (all ? ARC_ALL_KEPT_SCREENS : ARC_KEPT_SCREENS)) {
        arc_put_bytes(&knowledge->keys, &key, sizeof key);
        arc_put_bytes(&knowledge->screens, &step->after->screen, sizeof(arc_canvas));
    }
    knowledge->backgrounds |= 1U << step->after->background;
    knowledge->attachments = step->kinds->attachments;
}

/* A sheet that is learnt into again gains only what it has no name for. */
static void retire_what_is_named(arc_sheet *sheet, const arc_sheet *given) {
    for (int n = given ? given->picture_count : sheet->picture_count; n < sheet->picture_count; n++) {
        arc_sheet_picture *picture = &sheet->pictures[n];
        arc_look look = arc_pattern_look(&picture->pattern);
        picture->retired |=
            arc_sheet_naming(given, &picture->pattern, &look, picture->pattern.width).entry != ARC_UNNAMED;
    }
}

/* Says what each learnt picture stands on, unless that is a background which may be another on the next
 * level. Specks and what has a background's colour are not looked for, since they fit too many places. */
static void apply_records(arc_sheet *sheet, const arc_knowledge *knowledge) {

    int first = knowledge->given ? knowledge->given->entry_count : 0;
    for (int n = 0; n < sheet->picture_count; n++) {
        arc_sheet_picture *picture = &sheet->pictures[n];
        if (picture->entry < first) {
            continue;
        }
        const arc_picture_record *record = &knowledge->records[picture->entry - first];
        arc_sheet_entry *entry = &sheet->entries[picture->entry];
        for (int color = 0; color < ARCREAD_COLORS && record->moves >= ARC_PLAIN_MOVES; color++) {
            entry->on |= (unsigned)(record->floors[color] * ARC_FLOOR_SHARE > record->moves) << color;
        }
        bool varies = !arc_is_one_color(knowledge->backgrounds) || !entry->steered;
        entry->on = entry->on & knowledge->backgrounds && varies ? 0 : entry->on;
        picture->retired |= arc_most(picture->pattern.height, picture->pattern.width) > ARC_LONGEST_SAVED ||
                            (!entry->steered && (picture->pattern.size <= ARC_SPECK ||
                                                 (picture->pattern.colors & knowledge->backgrounds)));
    }
}

/* Blocks that have proved to be parts of shapes are joined to whatever they touch, in any colour. */
static void add_attachment(arc_sheet *sheet, int color) {
    arc_color_set others = ((1U << ARCREAD_COLORS) - 1) & ~(1U << color);
    int first = arc_first_bit(others);
    arc_pattern_row row = {0};
    arc_pattern picture = {1, 2, .rows = &row};
    arc_pattern_row_paint(&row, 1, color);
    arc_pattern_row_paint(&row, 2, first);
    arc_sheet_variants variants;
    arc_reset_variants(&variants);
    for (others &= others - 1; others; others &= others - 1) {
        arc_coloring *coloring = &variants.colorings[variants.coloring_count++];
        *coloring = variants.colorings[0];
        coloring->of[first] = (uint8_t)arc_first_bit(others);
    }
    arc_look look = arc_pattern_look(&picture);
    arc_sheet_entry entry = {.any_shape = true};
    arc_name_piece(&picture, &look, 1, entry.name);
    int number = arc_add_sheet_entry(sheet, &entry);
    if (number != ARC_UNNAMED) {
        (void)arc_add_sheet_picture(sheet, number, &picture, &variants);
    }
}

static void add_counters(arc_rows_of_marks *to, const arc_rows_of_marks *learnt) {
    for (int n = 0; n < learnt->count && to->count < ARC_MAX_COUNTERS; n++) {
        if (arc_find_marks(to, learnt->items[n].first) == to->count) {
            to->items[to->count++] = learnt->items[n];
        }
    }
}

arcread_code arc_save_knowledge(const arc_knowledge *knowledge, const char *name, arcread_buffer *out,
                                arcread_error *error) {
    size_t length = name ? strlen(name) : 0;
    if (name && (!length || length >= ARC_KIND_NAME_SIZE || strchr(name, '"') ||
                 arc_sheet_name_fault(name, length))) {
        return arc_fail(error, ARCREAD_ERROR_USAGE,
                        "a sheet's name has 1 to %d bytes, and neither double quotes nor control characters",
                        ARC_KIND_NAME_SIZE - 1);
    }
    bool has_screens = !knowledge->screens.failed && !knowledge->keys.failed;
    arc_sheet *sheet = has_screens ? arc_sheet_copy(arc_sheet_in_use(knowledge)) : NULL;
    if (!sheet) {
        return arc_out_of_memory(error);
    }
    if (name) {
        memcpy(sheet->head.name, name, length + 1);
    }
    sheet->head.backgrounds |= knowledge->backgrounds;
    sheet->head.actions |= knowledge->actions;
    add_counters(&sheet->head.counters, &knowledge->counters);
    retire_what_is_named(sheet, knowledge->given);
    apply_records(sheet, knowledge);
    for (arc_color_set left = knowledge->attachments & ~sheet->loose; left; left &= left - 1) {
        add_attachment(sheet, arc_first_bit(left));
    }
    arcread_code code = arc_settle_sheet(sheet, error);
    size_t count = knowledge->screens.size / sizeof(arc_canvas);
    code = code == ARCREAD_OK ? arc_complete_sheet(sheet, (const void *)knowledge->screens.data, count,
                                                   &knowledge->strides, error)
                              : code;
    if (code == ARCREAD_OK) {
        arc_put_sheet(sheet, out);
        code = arc_buffer_status(out, error);
    }
    arc_sheet_free(sheet);
    return code;
}
