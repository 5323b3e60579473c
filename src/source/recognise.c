#include "source/recognise.h"

#include <stdlib.h>

#include "scene/sheet/identify.h"

static arcread_code identify(arc_recogniser *r, const arcread_sheets *sheets, const arcread_grid *grid,
                             arc_identified *game) {
    if (!sheets && !r->built_in) {
        ARC_TRY(arcread_sheets_load(NULL, &r->built_in, &r->error));
    }
    r->memory = r->memory ? r->memory : calloc(1, sizeof *r->memory);
    if (!r->memory) {
        return arc_out_of_memory(&r->error);
    }
    arc_canvas canvas;
    (void)arc_canvas_from_grid(&canvas, grid);
    return arc_identify_game(sheets ? sheets : r->built_in, &canvas, r->memory, game, &r->error);
}

int arc_weigh_grid(arc_recogniser *recogniser, const arcread_sheets *sheets, const arcread_grid *grid) {
    arc_identified game = {0};
    bool weighed =
        recogniser->error.code == ARCREAD_OK && identify(recogniser, sheets, grid, &game) == ARCREAD_OK;
    return weighed ? game.evidence : 0;
}

void arc_recogniser_release(arc_recogniser *recogniser) {
    arcread_sheets_free(recogniser->built_in);
    free(recogniser->memory);
}
