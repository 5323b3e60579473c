#include "report/font.h"

#include <string.h>

#include "core/error.h"

typedef struct strip {
    const char *characters;
    const char *rows[ARC_GLYPH_HEIGHT];
} strip;

/* clang-format off */
static const strip strips[] = {
    {"abcdefghijklm", {
        "      #               #         ##        #       #      #  #      ##         ",
        "      #               #        #  #       #                 #       #         ",
        " ###  ####   ###   ####  ###   #     #### # ##   ##     ##  #  #    #   ## #  ",
        "    # #   # #   # #   # #   # ####  #   # ##  #   #      #  # #     #   # # # ",
        " #### #   # #     #   # #####  #    #   # #   #   #      #  ##      #   # # # ",
        "#   # #   # #   # #   # #      #    #   # #   #   #      #  # #     #   # # # ",
        " #### ####   ###   ####  ###   #     #### #   #  ###     #  #  #   ###  # # # ",
        "                                        #             #  #                    ",
        "                                     ###               ##                     "}},
    {"nopqrstuvwxyz", {
        "                                     #                                        ",
        "                                     #                                        ",
        "# ##   ###  ####   #### # ##   #### ####  #   # #   # #   # #   # #   # ##### ",
        "##  # #   # #   # #   # ##  # #      #    #   # #   # #   #  # #  #   #    #  ",
        "#   # #   # #   # #   # #      ###   #    #   # #   # # # #   #   #   #   #   ",
        "#   # #   # #   # #   # #         #  #  # #  ##  # #  # # #  # #  #   #  #    ",
        "#   #  ###  ####   #### #     ####    ##   ## #   #    # #  #   #  #### ##### ",
        "            #         #                                               #       ",
        "            #         #                                            ###        "}},
    {"0123456789", {
        " ###    #    ###  ####     #  #####   ##  #####  ###   ###  ",
        "#   #  ##   #   #     #   ##  #      #        # #   # #   # ",
        "#  ##   #       #     #  # #  ####  #        #  #   # #   # ",
        "# # #   #      #   ###  #  #      # ####    #    ###   #### ",
        "##  #   #     #       # #####     # #   #  #    #   #     # ",
        "#   #   #    #        #    #  #   # #   #  #    #   #    #  ",
        " ###   ###  ##### ####     #   ###   ###   #     ###   ##   ",
        "                                                            ",
        "                                                            "}},
    {" .,:-_()?", {
        "                                       #   #     ###  ",
        "                                      #     #   #   # ",
        "                   ##                #       #      # ",
        "                   ##                #       #     #  ",
        "                        ####         #       #    #   ",
        "       ##    ##    ##                 #     #         ",
        "       ##    ##    ##                  #   #      #   ",
        "              #               #####                   ",
        "             #                                        "}},
};
/* clang-format on */

static const char *glyph_row(char character, int y) {
    for (size_t n = 0; character && n < ARC_COUNT(strips); n++) {
        const char *found = strchr(strips[n].characters, character);
        if (found) {
            return strips[n].rows[y] + ARC_GLYPH_ADVANCE * (found - strips[n].characters);
        }
    }
    return NULL;
}

bool arc_glyph_has(char character, int y, int x) {
    const char *row = glyph_row(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character, y);
    row = row ? row : glyph_row('?', y);
    return row && row[x] == '#';
}
