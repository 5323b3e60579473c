#include "games/rules.h"

const arc_rule_table tu93_published_rules = {0};
