/* A state's JSON, in and out, from one table. A record is a struct that is written as a JSON object, and its
 * table has a field for each key, in order, and ends with {0}. */
#ifndef ARC_ENGINE_FIELDS_H
#define ARC_ENGINE_FIELDS_H

#include "engine/game.h"
#include "json/in.h"
#include "json/out.h"

typedef struct arc_field arc_field;

typedef struct arc_json_sink {
    const arc_field *field;
    arcread_buffer *out;
    bool drawable;
} arc_json_sink;

typedef struct arc_json_source {
    const arc_field *field;
    arcread_state *state; /* as far as it has been taken */
    arcread_error *error;
} arc_json_source;

/* How one kind of value is written and taken; `value` is the field's member of its record. */
typedef struct arc_field_type {
    void (*put)(const void *value, arc_json_sink to);
    /* Checks all that it takes. `json` is NULL for a missing key. In a list, it is each item in turn. */
    arcread_code (*take)(const json_t *json, void *value, arc_json_source from);
} arc_field_type;

enum {
    ARC_OPTIONAL = 1 << 0,       /* may be missing or null, which leaves it zero */
    ARC_DRAWING = 1 << 1,        /* only in a state that can be drawn */
    ARC_MAKES_DRAWABLE = 1 << 2, /* a state that lacks such a key cannot be drawn */
    ARC_DERIVED = 1 << 3,   /* not taken from a state that can be drawn, where it follows from the rest */
    ARC_TAKEN_LAST = 1 << 4 /* since it depends on keys that are written after it */
};

struct arc_field {
    const char *key;
    char label[24]; /* ,"key": */
    size_t label_size;
    const arc_field_type *type;
    size_t offset, size; /* of the member */
    unsigned flags;
    int low, high;            /* the range of a number, or of the positions in `names` */
    const char *const *names; /* for arc_name_field */
    size_t most;              /* if not 0, it is a list of at most so many items */
    const arc_field *items;   /* the table of a list's records */
    size_t count_offset;      /* of the int that counts them, if that is no part of the member */
};

#define ARC_KEY(name, kind)                                                                                  \
    .key = (name), .label = ",\"" name "\":", .label_size = sizeof(name) + 3, .type = &(kind)
/* The members from `first` to `last`, which must be all that writing the field looks at. */
#define ARC_MEMBERS(record, first, last)                                                                     \
    .offset = offsetof(record, first),                                                                       \
    .size = offsetof(record, last) + sizeof(((record *)0)->last) - offsetof(record, first)
#define ARC_MEMBER(record, member) ARC_MEMBERS(record, member, member)

/* A number or a name is an int or one byte, and a pair is two of either. A null pair is -1, -1. */
extern const arc_field_type arc_int_field, arc_name_field, arc_bool_field, arc_pair_field,
    arc_pair_or_null_field;

void arc_put_pair(const void *value, arc_json_sink to);
void arc_put_record(const arc_field *fields, const void *record, arc_json_sink to);
arcread_code arc_take_record(const arc_field *fields, const json_t *json, void *record, arc_json_source from);
arcread_code arc_take_field(const arc_field *field, const json_t *json, void *value, arc_json_source from);
/* An error: the key "must be" what is wanted. */
arcread_code arc_refuse_field(const char *wanted, arc_json_source from);

/* The whole JSON object, "game" first. */
void arc_put_state(const arcread_state *state, arcread_buffer *out);
/* Fills `shown` and `drawable` of a state whose game is set. */
arcread_code arc_take_state(const json_t *json, arcread_state *state, arcread_error *error);

#endif
