#include "proof/file.h"

#include <stdio.h>

#include "core/action.h"
#include "core/embedded.h"

enum {
    NAME_SIZE = 48
};

void arc_lean_put_file(arc_lean_file *file, const char *path) {
    arc_put(&file->text, arc_embedded_text(path));
    arc_put_char(&file->text, '\n');
}

void arc_lean_begin(arc_lean_file *file, const arc_game *game, const char *preface) {
    *file = (arc_lean_file){.proofs = game->proofs};
    arc_lean_put_file(file, preface);
    arc_lean_put_file(file, "src/proof/lean/pixels.lean");
    arc_lean_put_file(file, "src/proof/lean/run.lean");
    for (const char *const *path = file->proofs->files; *path; path++) {
        arc_lean_put_file(file, *path);
    }
}

void arc_lean_release(arc_lean_file *file) {
    arc_buffer_release(&file->text);
    arc_buffer_release(&file->world);
    arc_buffer_release(&file->part);
    for (size_t n = 0; n < ARC_MAX_LEAN_PARTS; n++) {
        json_decref(file->numbers[n]);
    }
}

arcread_code arc_lean_finish(arc_lean_file *file, arcread_buffer *out, arcread_error *error) {
    const bool failed = file->text.failed || file->world.failed || file->part.failed;
    if (!failed) {
        arc_put_bytes(out, file->text.data, file->text.size);
    }
    arc_lean_release(file);
    return failed ? arc_out_of_memory(error) : arc_buffer_status(out, error);
}

static void name_part(arc_lean_file *file, size_t n, const arcread_state *state, char name[NAME_SIZE]) {
    const arc_lean_part *part = &file->proofs->parts[n];
    file->part.size = 0;
    part->write(state, &file->part);
    const char *value = arcread_buffer_data(&file->part);
    json_t *numbers = file->numbers[n] = file->numbers[n] ? file->numbers[n] : json_object();
    const json_t *known = json_object_get(numbers, value);
    const json_int_t number = known ? json_integer_value(known) : (json_int_t)json_object_size(numbers);
    (void)snprintf(name, NAME_SIZE, "%s%lld", part->name, (long long)number);
    if (!known) {
        file->text.failed |= json_object_set_new_nocheck(numbers, value, json_integer(number)) != 0;
        arc_printf(&file->text, "def %s : %s := %s\n", name, part->type, value);
    }
}

const char *arc_lean_world(arc_lean_file *file, const arcread_state *state) {
    char names[ARC_MAX_LEAN_PARTS][NAME_SIZE];
    const char *parts[ARC_MAX_LEAN_PARTS] = {0};
    for (size_t n = 0; n < ARC_MAX_LEAN_PARTS && file->proofs->parts[n].name; n++) {
        name_part(file, n, state, names[n]);
        parts[n] = names[n];
    }
    file->world.size = 0;
    file->proofs->write_world(state, parts, &file->world);
    return arcread_buffer_data(&file->world);
}

void arc_put_lean_action(arcread_buffer *out, arcread_action action) {
    if (arc_is_move(action)) {
        arc_printf(out, ".key .%s", arc_facing_names[action.id]);
    } else if (action.id == ARCREAD_ACTION_CLICK) {
        arc_printf(out, ".click %d %d", action.x, action.y);
    } else if (action.id == ARCREAD_ACTION_RESET) {
        arc_put(out, ".reset");
    } else {
        arc_printf(out, ".other %d", action.id);
    }
}

/* Only a line break ends such a comment, and Lean takes nothing but valid UTF-8. */
void arc_put_lean_remark(arcread_buffer *out, const char *label, const char *text) {
    arc_printf(out, "-- %s", label);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c >= ' ' && *c <= '~') {
            arc_put_char(out, (char)*c);
        } else {
            arc_printf(out, "\\x%02x", *c);
        }
    }
    arc_put_char(out, '\n');
}
