#include "report/replay/identity.h"

#include "core/action.h"
#include "report/image.h"

/* More than half, so that a part does not pass for its whole. */
static const double least_overlap = 0.6;

/* The share that two boxes have in common of all that they cover. */
static double overlap(arcread_box a, arcread_box b) {
    arcread_box common = arc_common_box(a, b);
    int shared = common.height * common.width;
    return shared ? (double)shared / (a.height * a.width + b.height * b.width - shared) : 0;
}

static int scene_id_at(const arcread_scene *scene, arcread_box box) {
    double best = least_overlap;
    int id = -1;
    for (size_t n = 0; scene && n < scene->object_count; n++) {
        const arcread_scene_object *piece = scene->objects[n];
        if (piece->role == ARCREAD_ROLE_PIECE && overlap(box, piece->box) >= best) {
            best = overlap(box, piece->box);
            id = piece->id;
        }
    }
    return id;
}

static bool are_alike(const arc_identified *a, const arc_identified *b) {
    return strcmp(a->object.type, b->object.type) == 0 && strcmp(a->object.kind, b->object.kind) == 0;
}

static void mark_unique(arc_identified_list *list) {
    for (arc_identified *one = list->items; one < list->items + list->count; one++) {
        size_t alike = 0;
        for (size_t n = 0; n < list->count; n++) {
            alike += one->object.color == list->items[n].object.color && are_alike(one, &list->items[n]);
        }
        one->unique = alike == 1;
    }
}

/* Kinds of evidence that `a`, from the step before, and `b` are the same object. */

static bool has_stayed(const arc_identified *a, const arc_identified *b) {
    return memcmp(&a->object.box, &b->object.box, sizeof a->object.box) == 0 &&
           a->object.facing == b->object.facing;
}

static bool has_stepped(const arc_identified *a, const arc_identified *b, arcread_facing way) {
    return a->shows && way != ARCREAD_FACING_NONE &&
           arc_same_cell(arc_toward(a->object.cell, way), b->object.cell);
}

static bool has_stepped_ahead(const arc_identified *a, const arc_identified *b) {
    return has_stepped(a, b, a->object.facing);
}

static bool has_turned_and_stepped(const arc_identified *a, const arc_identified *b) {
    return has_stepped(a, b, b->object.facing);
}

/* Walkers in a row step into each other's places and seem to stay, but the scene has watched them move. */
static bool was_seen_to_step(const arc_identified *a, const arc_identified *b) {
    return a->scene_id >= 0 && a->scene_id == b->scene_id && has_stepped_ahead(a, b);
}

static bool has_slid(const arc_identified *a, const arc_identified *b) {
    return a->shows && overlap(a->object.box, b->object.box) > 0;
}

static bool is_the_only_one(const arc_identified *a, const arc_identified *b) {
    return a->unique && b->unique && a->object.color == b->object.color;
}

typedef bool (*evidence)(const arc_identified *a, const arc_identified *b);

/* The only object in the list that is still free, is of the same kind and has the evidence; or -1. */
static int find_sole(const arc_identified_list *list, const arc_identified *one, bool one_is_earlier,
                     evidence test) {
    int found = -1;
    for (size_t n = 0; n < list->count; n++) {
        const arc_identified *other = &list->items[n];
        if (other->earlier < 0 && (one_is_earlier ? test(one, other) : test(other, one)) &&
            are_alike(one, other)) {
            if (found >= 0) {
                return -1;
            }
            found = (int)n;
        }
    }
    return found;
}

/* In the list before, `earlier` serves to mark what has been matched. */
static void match(arc_identified_list *before, arc_identified_list *now, evidence test) {
    for (size_t n = 0; n < now->count; n++) {
        arc_identified *object = &now->items[n];
        int found = object->earlier < 0 ? find_sole(before, object, false, test) : -1;
        if (found >= 0 && find_sole(now, &before->items[found], true, test) == (int)n) {
            object->id = before->items[found].id;
            object->earlier = before->items[found].earlier = found;
        }
    }
}

void arc_identify_objects(arc_identities *identities, const arcread_object *objects, size_t count,
                          const arcread_scene *scene, bool follows) {
    static const evidence strongest_first[] = {was_seen_to_step,       has_stayed, has_stepped_ahead,
                                               has_turned_and_stepped, has_slid,   is_the_only_one};
    arc_identified_list *before = &identities->before;
    arc_identified_list *now = &identities->now;
    before->count = now->count;
    for (size_t n = 0; n < now->count; n++) {
        before->items[n] = now->items[n];
        before->items[n].earlier = -1;
    }
    now->count = 0;
    for (size_t n = 0; n < count && now->count < ARC_MAX_IDENTIFIED; n++) {
        if (!objects[n].ground) {
            now->items[now->count++] = (arc_identified){.object = objects[n],
                                                        .scene_id = scene_id_at(scene, objects[n].box),
                                                        .shows = true,
                                                        .earlier = -1};
        }
    }
    mark_unique(before);
    mark_unique(now);
    for (size_t n = 0; n < ARC_COUNT(strongest_first); n++) {
        match(before, now, strongest_first[n]);
    }
    for (size_t n = 0; n < now->count; n++) {
        now->items[n].id = now->items[n].earlier < 0 ? ++identities->last_id : now->items[n].id;
    }
    for (size_t n = 0; follows && n < before->count && now->count < ARC_MAX_IDENTIFIED; n++) {
        const arc_identified *gone = &before->items[n];
        if (gone->earlier < 0) {
            now->items[now->count++] = (arc_identified){
                .object = gone->object, .id = gone->id, .scene_id = gone->scene_id, .earlier = (int)n};
        }
    }
}
