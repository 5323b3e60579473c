/* What the objects of a scene are called. */
#ifndef ARC_REPORT_WORDS_NAMES_H
#define ARC_REPORT_WORDS_NAMES_H

#include <arcread/scene.h>

#include "core/buffer.h"

/* Objects with equal names are told together. */
typedef struct arc_object_name {
    bool is_player;    /* the keys steer it */
    bool is_other;     /* it has the name of the one that they steer */
    const char *given; /* by a sheet; otherwise NULL, and it goes by its looks */
    arcread_role role;
    int color, width, height; /* the commonest colour; a size only for a piece */
} arc_object_name;

arc_object_name arc_name_of(const arcread_scene_object *object, int controlled);
/* The player comes first, then what a sheet has named, then the other pieces, the largest first. */
int arc_compare_names(const arc_object_name *a, const arc_object_name *b);
/* "door", "red 2x2 piece" or "grey area"; for more than one, "3 doors". */
void arc_put_name(arcread_buffer *out, const arc_object_name *name, size_t count);

int arc_main_color(const arcread_scene_object *object);
/* "x 3, y 7": a pixel of it that shows, or else its middle. */
void arc_put_point(arcread_buffer *out, const arcread_scene_object *object);
/* "x 3 to 5, y 7" */
void arc_put_pixels(arcread_buffer *out, arcread_box box);
/* "5 left" */
void arc_put_shift(arcread_buffer *out, arcread_shift by);
/* "40 of 42", or "40 of 42 and 2 of 5" for two bands that differ. */
void arc_put_bands(arcread_buffer *out, const arcread_scene *scene);
void arc_capitalize(arcread_buffer *out, size_t at);
int arc_words_since(const arcread_buffer *out, size_t start);

static inline int arc_pixel_color(char digit) {
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

#endif
