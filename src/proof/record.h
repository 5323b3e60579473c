/* A whole run, held so that each state can be given what only later steps show. */
#ifndef ARC_PROOF_RECORD_H
#define ARC_PROOF_RECORD_H

#include <arcread/source.h>
#include <arcread/track.h>

#include "engine/game.h"

typedef struct arc_lean_step {
    int64_t index;
    arcread_action action; /* unknown only in the first step */
    arcread_mark mark;     /* never ARCREAD_MARK_UNREADABLE; the first step has ARCREAD_MARK_LEVEL */
    int level;
    arcread_game_state game_state;
    bool has_grid;
    arc_canvas canvas; /* the recording's own pixels */
    arcread_state state;
} arc_lean_step;

typedef struct arc_lean_record {
    arc_lean_step *steps;
    size_t count;
    arcread_buffer storage;
    char source[ARC_MAX_NAME_BYTES];
} arc_lean_record;

/* Reads one run of at least one step into a zeroed record, which must be released even after an error. */
arcread_code arc_lean_record_read(arc_lean_record *record, arcread_source *source, bool infer_actions,
                                  arcread_error *error);
void arc_lean_record_release(arc_lean_record *record);

/* Tracks the run again, from first states that have all that was learnt and nothing unknown. */
void arc_lean_record_settle(arc_lean_record *record);

/* An attempt is the steps from one that lays a level out, or the first of all, up to the next such. */
size_t arc_lean_attempt_end(const arc_lean_record *record, size_t first);
/* Whether the attempt that begins at `first` begins at the start of its level. */
bool arc_lean_is_start(const arc_lean_record *record, size_t first);
/* The first step that shows a level at its start, or `record->count`. */
size_t arc_lean_find_start(const arc_lean_record *record, int level);

#endif
