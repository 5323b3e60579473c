#include "scene/animation.h"

void arc_animation_clear(arc_animation *animation) {
    animation->count = animation->seen = animation->skips = 0;
}

void arc_animation_add(arc_animation *animation, const arc_canvas *frame) {
    if (animation->seen == INT32_MAX || animation->seen++ % (1 << animation->skips)) {
        return;
    }
    if (animation->count == ARC_KEPT_FRAMES) {
        animation->count /= 2;
        animation->skips++;
        for (int n = 1; n < animation->count; n++) {
            animation->frames[n] = animation->frames[2 * n];
        }
    }
    animation->frames[animation->count++] = *frame;
}

static arc_place nearest_match(const arc_pattern *pattern, arc_place from, const arc_canvas *frame) {
    for (int distance = 0; distance <= ARC_LONGEST_HOP; distance++) {
        for (int dy = -distance; dy <= distance; dy++) {
            int dx = distance - abs(dy);
            arc_place left = {from.y + dy, from.x - dx};
            arc_place right = {from.y + dy, from.x + dx};
            if (arc_matches_wholly(pattern, left, frame)) {
                return left;
            }
            if (dx && arc_matches_wholly(pattern, right, frame)) {
                return right;
            }
        }
    }
    return from;
}

arc_place arc_animation_follow(const arc_animation *animation, const arc_pattern *pattern, arc_place start) {
    for (int n = 0; n < animation->count; n++) {
        start = nearest_match(pattern, start, &animation->frames[n]);
    }
    return start;
}

/* Gathers the pixels that look like neither end, each in the last such colour that it had. */
static void gather(const arc_animation *animation, const arc_canvas *before, const arc_canvas *after,
                   const arc_mask *ignored, arc_sprite *seen) {
    arc_shape_clear(&seen->shape);
    seen->colors = *after;
    for (int n = 0; n < animation->count; n++) {
        const arc_canvas *frame = &animation->frames[n];
        for (int y = 0; y < ARCREAD_SIDE; y++) {
            uint64_t pixels = arc_row_differences(frame, before, y) & ~ignored->row[y];
            if (pixels) {
                pixels &= arc_row_differences(frame, after, y);
                seen->shape.mask.row[y] |= pixels;
                arc_copy_row(&seen->colors, frame, y, pixels);
            }
        }
    }
    arc_shape_fit(&seen->shape, ARC_WHOLE_SCREEN);
}

int arc_animation_transients(const arc_animation *animation, const arc_canvas *before,
                             const arc_canvas *after, const arc_mask *ignored,
                             arcread_transient transients[ARC_MAX_TRANSIENTS]) {
    arc_sprite seen;
    arc_shape patch;
    int sizes[ARC_MAX_TRANSIENTS];
    int count = 0;
    gather(animation, before, after, ignored, &seen);
    for (int tried = 0; tried < ARC_TRANSIENTS_TRIED && arc_shape_take_part(&seen.shape, NULL, &patch);
         tried++) {
        int size = arc_shape_size(&patch);
        if (count == ARC_MAX_TRANSIENTS && size <= sizes[count - 1]) {
            continue;
        }
        int at = count < ARC_MAX_TRANSIENTS ? count++ : count - 1;
        for (; at > 0 && sizes[at - 1] < size; at--) {
            sizes[at] = sizes[at - 1];
            transients[at] = transients[at - 1];
        }
        sizes[at] = size;
        transients[at] = (arcread_transient){patch.box, arc_shape_main_color(&patch, &seen.colors)};
    }
    return count;
}
