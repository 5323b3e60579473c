#include "games/rules.h"

const arc_rule_table dc22_exact_rules = {0};
