/* A snapshot is a header and a copy of the struct. The struct's pointers are set anew when it is restored. */
#include <zlib.h>

#include <arcread/snapshot.h>

#include "engine/reading.h"

enum {
    LABEL_SIZE = 16
};

typedef struct header {
    char version[LABEL_SIZE];
    char game[LABEL_SIZE]; /* "" where there is no state */
    uint64_t checksum;     /* of the game's name and the body */
} header;

static uint64_t checksum_of(const header *head, const void *body, size_t size) {
    return crc32_z(crc32_z(0, (const Bytef *)head->game, sizeof head->game), body, size);
}

static arcread_code save(const arc_game *game, const void *body, size_t size, arcread_buffer *out,
                         arcread_error *error) {
    header head = {.version = ARCREAD_VERSION};
    if (game) {
        memcpy(head.game, game->name, strnlen(game->name, sizeof head.game - 1));
    }
    head.checksum = checksum_of(&head, body, size);
    arc_put_bytes(out, &head, sizeof head);
    arc_put_bytes(out, body, size);
    return arc_buffer_status(out, error);
}

static arcread_code restore(const char *bytes, size_t size, void *body, size_t body_size,
                            const arc_game **game, arcread_error *error) {
    header head = {0};
    if (size == sizeof head + body_size) {
        memcpy(&head, bytes, sizeof head);
    }
    if (strncmp(head.version, ARCREAD_VERSION, sizeof head.version) != 0 || head.game[LABEL_SIZE - 1] ||
        head.checksum != checksum_of(&head, bytes + sizeof head, body_size)) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT,
                        "the snapshot is damaged, or was not made by arcread " ARCREAD_VERSION);
    }
    if (head.game[0]) {
        ARC_TRY(arc_find_game(head.game, game, error));
    }
    memcpy(body, bytes + sizeof head, body_size);
    return ARCREAD_OK;
}

arcread_code arcread_reading_save(const arcread_reading *reading, arcread_buffer *out, arcread_error *error) {
    return save(reading->state.game, reading, sizeof *reading, out, error);
}

arcread_code arcread_reading_restore(arcread_reading *reading, const void *bytes, size_t size,
                                     arcread_error *error) {
    const arc_game *game = NULL;
    ARC_TRY(restore(bytes, size, reading, sizeof *reading, &game, error));
    reading->state.game = game;
    arcread_reading_copy(reading, reading); /* points the info at the reading's own texts */
    return ARCREAD_OK;
}

arcread_code arcread_state_save(const arcread_state *state, arcread_buffer *out, arcread_error *error) {
    return save(state->game, state, sizeof *state, out, error);
}

arcread_code arcread_state_restore(arcread_state *state, const void *bytes, size_t size,
                                   arcread_error *error) {
    const arc_game *game = NULL;
    ARC_TRY(restore(bytes, size, state, sizeof *state, &game, error));
    state->game = game;
    return ARCREAD_OK;
}
