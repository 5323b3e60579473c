#include "core/action.h"

const char *const arc_facing_names[] = {"none", "up", "down", "left", "right"};
const char *const arc_game_state_names[] = {"UNKNOWN", "NOT_PLAYED", "NOT_FINISHED", "WIN", "GAME_OVER"};

void arc_put_action(arcread_buffer *out, arcread_action action) {
    static const char *const names[] = {"reset", "up", "down", "left", "right", "interact", "click", "undo"};
    bool named = action.id >= 0 && (size_t)action.id < ARC_COUNT(names);
    arc_put(out, named ? names[action.id] : "unknown action");
    if (action.id == ARCREAD_ACTION_CLICK && arc_action_is_known(action)) {
        arc_printf(out, " at x %d, y %d", action.x, action.y);
    }
}
