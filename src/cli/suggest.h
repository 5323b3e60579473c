/* What a mistyped word may have meant. */
#ifndef CLI_SUGGEST_H
#define CLI_SUGGEST_H

/* Set `typed`, offer each known word, and `best` is the nearest, if any is near. */
typedef struct cli_suggestion {
    const char *typed;
    const char *best;
    int distance;
} cli_suggestion;

void cli_offer(cli_suggestion *suggestion, const char *known);

#endif
