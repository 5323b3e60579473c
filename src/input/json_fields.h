/* The keys of a JSON object that say something about a step, and what they say. */
#ifndef ARC_INPUT_JSON_FIELDS_H
#define ARC_INPUT_JSON_FIELDS_H

#include "input/format.h"
#include "json/cursor.h"

typedef enum arc_field {
    /* Those that hold a step's grids, the most trusted first. */
    ARC_FIELD_FRAME,
    ARC_FIELD_FRAMES,
    ARC_FIELD_FRAME_GRIDS,
    ARC_FIELD_BOARD,
    ARC_FIELD_GRID,
    /* Likewise for the action. */
    ARC_FIELD_ACTION_INPUT,
    ARC_FIELD_ACTION,
    ARC_FIELD_ACTION_NAME,
    ARC_FIELD_ACTION_ID,
    ARC_FIELD_ACTION_DISPLAY,

    ARC_FIELD_ACTION_DATA,
    ARC_FIELD_X,
    ARC_FIELD_Y,
    ARC_FIELD_DATA,
    ARC_FIELD_STATE,
    ARC_FIELD_GAME_STATE,
    ARC_FIELD_LEVELS_COMPLETED,
    ARC_FIELD_SCORE,
    ARC_FIELD_LEVEL,
    ARC_FIELD_GUID,
    ARC_FIELD_TYPE,
    ARC_FIELD_STATUS,
    ARC_FIELD_GAME,
    ARC_FIELD_COUNT /* any other key */
} arc_field;

/* The text of each one's value; no bytes where the object lacks it. */
typedef struct arc_fields {
    arc_bytes value[ARC_FIELD_COUNT];
} arc_fields;

arc_field arc_find_field(arc_bytes key);

/* For an object in which no grid was found: whether it is a step all the same. */
bool arc_fields_are_empty_step(const arc_fields *fields);
/* An event log repeats the board on its "analysis" lines. */
bool arc_fields_are_analysis(const arc_fields *fields);
arcread_action arc_fields_action(const arc_fields *fields);
/* 0 without a `guid`. */
uint64_t arc_fields_session(const arc_fields *fields);
/* Fills in the action, the game state and the level, where `step` lacks them. */
void arc_fields_describe(const arc_fields *fields, arc_step *step);

#endif
