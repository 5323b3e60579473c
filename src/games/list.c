/* The games. This is the only file outside a game's folder that names it. */
#include "engine/game.h"

#define EACH_GAME(GAME)                                                                                      \
    GAME(tu93)                                                                                               \
    GAME(dc22)

#define DECLARE(name) extern const arc_game name##_game;
#define ADDRESS(name) &name##_game,
#define NAME(name) " " #name

EACH_GAME(DECLARE)

const arc_game *const arc_games[] = {EACH_GAME(ADDRESS) NULL};

const char *arcread_game_name(size_t n) {
    return n + 1 < ARC_COUNT(arc_games) ? arc_games[n]->name : NULL;
}

arcread_code arc_find_game(const char *name, const arc_game **game, arcread_error *error) {
    for (const arc_game *const *known = arc_games; *known; known++) {
        if (strcmp((*known)->name, name) == 0) {
            *game = *known;
            return ARCREAD_OK;
        }
    }
    return arc_fail(error, ARCREAD_ERROR_USAGE, "there is no reader for a game \"%.40s\"; the games are:%s",
                    name, EACH_GAME(NAME));
}
