/* Looking games up in the list that the program was linked with. */
#include <stdio.h>

#include "engine/game.h"

const char *arcread_game_name(size_t n) {
    const arc_game *const *game = arc_games;
    for (; *game && n; n--) {
        game++;
    }
    return *game ? (*game)->name : NULL;
}

arcread_code arc_find_game(const char *name, const arc_game **game, arcread_error *error) {
    for (const arc_game *const *known = arc_games; *known; known++) {
        if (strcmp((*known)->name, name) == 0) {
            *game = *known;
            return ARCREAD_OK;
        }
    }
    char names[ARCREAD_MESSAGE_SIZE] = "";
    for (const arc_game *const *known = arc_games; *known; known++) {
        (void)snprintf(names + strlen(names), sizeof names - strlen(names), " %s", (*known)->name);
    }
    return arc_fail(error, ARCREAD_ERROR_USAGE, "there is no reader for a game \"%.40s\"; the games are:%s",
                    name, names);
}
