/* The examples that have been seen of one question, indexed by term, so that a rule is tried on all of them
 * by a few ANDs. There is room for a fixed number, so learning never slows down. */
#ifndef ARC_LEARN_EVIDENCE_H
#define ARC_LEARN_EVIDENCE_H

#include "learn/step.h"

enum {
    ARC_LOG_UNIT = 1 << 12,
    ARC_MOST_EXAMPLES = 1024,
    ARC_SET_WORDS = ARC_MOST_EXAMPLES / 64,
    ARC_TERM_SLOTS = 4096,
    ARC_MOST_TERMS = ARC_MOST_FACTS + ARC_MOST_FITS /* of an example */
};

/* A set of examples. */
typedef struct arc_set {
    uint64_t words[ARC_SET_WORDS];
} arc_set;

/* All zero is empty. */
typedef struct arc_evidence {
    int count;
    int hand; /* the next example to be thought of for replacement */
    uint32_t hashes[ARC_MOST_EXAMPLES];
    uint8_t lives[ARC_MOST_EXAMPLES];
    arc_set nothing, blocked[ARC_WAYS]; /* as in their answers */
    arcread_buffer rows;                /* a term, and the examples that have it as a fact or a fit */
    arcread_buffer lists;               /* for each example, the rows that it is in */
    uint16_t slots[ARC_TERM_SLOTS];
} arc_evidence;

/* Returns the example's number, or -1 when memory runs out. */
int arc_add_example(arc_evidence *evidence, const arc_decision *decision);
/* The examples that have a term; never NULL. */
const arc_set *arc_examples_with(const arc_evidence *evidence, arc_term term);
typedef struct arc_terms {
    int count;
    arc_term terms[ARC_MOST_TERMS];
    const arc_set *examples[ARC_MOST_TERMS]; /* that have each */
} arc_terms;

/* An example's facts, and then its fits. */
void arc_terms_of_example(const arc_evidence *evidence, int example, arc_terms *terms);

static inline bool arc_set_has(const arc_set *set, int example) {
    return set->words[example / 64] >> example % 64 & 1;
}

/* Whole numbers give the same rules on every system. This is log2 of n in ARC_LOG_UNITs, and 0 for 0. */
int arc_log2(int n);

/* induce.c: mends the rules where they got an example wrong. */
void arc_mend_rules(arc_laws *laws, const arc_evidence *evidence, int example);
/* Chooses each rule anew, now that there is more evidence than when it was made. */
void arc_review_rules(arc_laws *laws, const arc_evidence *evidence);

#endif
