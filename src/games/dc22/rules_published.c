#include "games/rules.h"

const arc_rule_table dc22_published_rules = {0};
