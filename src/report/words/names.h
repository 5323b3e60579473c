/* What the objects of a scene are called. A thing goes by its kind and its point, as in the JSON. */
#ifndef ARC_REPORT_WORDS_NAMES_H
#define ARC_REPORT_WORDS_NAMES_H

#include <arcread/scene.h>

#include "core/buffer.h"

/* Objects with equal names are told together. */
typedef struct arc_object_name {
    const char *kind;
    bool named;         /* by a sheet, and not from its looks */
    bool is_player;     /* the keys steer it */
    bool is_other;      /* it has the kind of the one that they steer */
    bool may_be_a_part; /* it is one of several of a shapeless kind */
} arc_object_name;

arc_object_name arc_name_of(const arcread_scene_object *object, int controlled);
/* Whether a piece of its kind has none of the sheet's pictures. Such a kind is told by its colours alone, so
 * whatever crosses a piece cuts it in two. */
bool arc_is_shapeless(const arcread_scene *scene, const arcread_scene_object *object);
/* The player comes first, then what a sheet has named. */
int arc_compare_names(const arc_object_name *a, const arc_object_name *b);
/* "door" or "red-bar-1f3a"; for more than one, "3 doors" or "3 red-bar-1f3a pieces". A name that looks like a
 * plural, or is a stuff's, is no noun for one thing, so that is "spikes piece" or "2 air pieces". What may be
 * parts of one thing are "3 line pieces" too. */
void arc_put_name(arcread_buffer *out, const arc_object_name *name, size_t count);
/* The same, but "a door" or "another door" for one. A sentence can begin so without altering the name. */
void arc_put_some(arcread_buffer *out, const arc_object_name *name, size_t count);

/* The y and x of a pixel of it that shows, or else of its middle. */
arcread_cell arc_point_of(const arcread_scene_object *object);
/* "x 3, y 7" */
void arc_put_point(arcread_buffer *out, const arcread_scene_object *object);
/* "x 3 to 5, y 7" */
void arc_put_pixels(arcread_buffer *out, arcread_box box);
/* "5 left" */
void arc_put_shift(arcread_buffer *out, arcread_shift by);
/* "40 of 42", or "40 of 42 and 2 of 5" for two bands that differ. */
void arc_put_bands(arcread_buffer *out, const arcread_scene *scene);
/* "the red counter within x 56 to 63, y 61 is at 2 of 3" */
void arc_put_counter(arcread_buffer *out, const arcread_counter *counter);
/* Ends a sentence of a step's line, which began with a space at `start`. The first, at `line`, follows a
 * colon. */
void arc_end_clause(arcread_buffer *out, size_t line, size_t start);
void arc_capitalize(arcread_buffer *out, size_t at);
int arc_words_since(const arcread_buffer *out, size_t start);

#endif
