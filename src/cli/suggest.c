#include "suggest.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST = 32,
    FARTHEST = 2,
    SHORTEST_PREFIX = 3
};

static int least(int a, int b) {
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours. */
static int edits(const char *a, int a_length, const char *b, int b_length) {
    int cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + (tolower((unsigned char)a[i - 1]) != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a_length][b_length];
}

void cli_offer(cli_suggestion *suggestion, const char *known) {
    size_t length = strlen(suggestion->typed);
    if (length > LONGEST || strlen(known) > LONGEST) {
        return;
    }
    int distance = edits(suggestion->typed, (int)length, known, (int)strlen(known));
    if (length >= SHORTEST_PREFIX && strncmp(suggestion->typed, known, length) == 0) {
        distance = least(distance, 1);
    }
    if (distance <= FARTHEST && (size_t)distance < length &&
        (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = known;
        suggestion->distance = distance;
    }
}
