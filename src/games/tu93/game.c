#include "engine/model.h"
#include "engine/proofs.h"
#include "engine/rules.h"
#include "engine/words.h"

extern const arc_game_reader tu93_reader;
extern const arc_game_model tu93_model;
extern const arc_rule_table tu93_exact_rules;
extern const arc_rule_table tu93_published_rules;
extern const arc_game_words tu93_words;
extern const arc_game_proofs tu93_proofs;

static const arc_game_rules rules = {&tu93_exact_rules, &tu93_published_rules};

const arc_game tu93_game = {"tu93", &tu93_reader, &tu93_model, &rules, &tu93_words, &tu93_proofs};
