/* A Lean file being written: the model, then worlds and the parts that they share. */
#ifndef ARC_PROOF_FILE_H
#define ARC_PROOF_FILE_H

#include "engine/proofs.h"

typedef struct arc_lean_file {
    const arc_game_proofs *proofs;
    arcread_buffer text;
    arcread_buffer world, part;
    json_t *numbers[ARC_MAX_LEAN_PARTS]; /* for each part, from a value's text to the number in its name */
} arc_lean_file;

/* Writes `preface`, an embedded file, then the shared model and the game's. */
void arc_lean_begin(arc_lean_file *file, const arc_game *game, const char *preface);
void arc_lean_put_file(arc_lean_file *file, const char *path);
/* Appends the file to `out`, unless memory ran out, and releases it either way. */
arcread_code arc_lean_finish(arc_lean_file *file, arcread_buffer *out, arcread_error *error);
void arc_lean_release(arc_lean_file *file);

/* A state's world as a term, valid until the next call. Parts that are new are defined on the way, so call it
 * between definitions. */
const char *arc_lean_world(arc_lean_file *file, const arcread_state *state);

/* Any known action. */
void arc_put_lean_action(arcread_buffer *out, arcread_action action);
/* Users' text as a line comment of its own. */
void arc_put_lean_remark(arcread_buffer *out, const char *label, const char *text);

#endif
