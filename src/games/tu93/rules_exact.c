#include "games/rules.h"

const arc_rule_table tu93_exact_rules = {0};
