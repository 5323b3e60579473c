#include "engine/model.h"
#include "engine/proofs.h"
#include "engine/rules.h"
#include "engine/words.h"

extern const arc_game_reader dc22_reader;
extern const arc_game_model dc22_model;
extern const arc_rule_table dc22_exact_rules;
extern const arc_rule_table dc22_published_rules;
extern const arc_game_words dc22_words;
extern const arc_game_proofs dc22_proofs;

static const arc_game_rules rules = {&dc22_exact_rules, &dc22_published_rules};

const arc_game dc22_game = {"dc22", &dc22_reader, &dc22_model, &rules, &dc22_words, &dc22_proofs};
