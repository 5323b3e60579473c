/* Actions, in the many ways that logs spell them. Each function takes the text of checked JSON values. */
#ifndef ARC_INPUT_JSON_ACTION_H
#define ARC_INPUT_JSON_ACTION_H

#include "json/cursor.h"

/* A number, a name, or an object that holds one of those and perhaps a click's pixel. */
arcread_action arc_action_from_value(arc_bytes value);
/* If `action` is a click that still lacks its pixel, these take it from two numbers, from an object with "x"
 * and "y", or from a string such as "MOUSE(row=3, col=20)". */
void arc_click_from_values(arcread_action *action, arc_bytes x, arc_bytes y);
void arc_click_from_object(arcread_action *action, arc_bytes object);
void arc_click_from_display(arcread_action *action, arc_bytes string);

/* A string's text after its last '.', as Python prints an enum, against an upper-case name. */
bool arc_value_names(arc_bytes string, const char *name);
/* Gives each action of a list, or of an object whose keys are numbers, as pandas writes a column. */
void arc_each_action(arc_bytes column, void (*take)(void *user, arcread_action action), void *user);

#endif
