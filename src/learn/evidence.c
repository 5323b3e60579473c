#include "learn/evidence.h"

enum {
    MOST_ROWS = ARC_TERM_SLOTS / 2,
    MOST_COPIES = 3,  /* of one example: enough to outweigh a misreading */
    NOTABLE_LIVES = 4 /* an example in which something happened, or a rule failed, is kept this much longer */
};

typedef struct row {
    arc_term term;
    arc_set examples;
} row;

typedef struct row_list {
    uint16_t count, rows[ARC_MOST_TERMS];
} row_list;

static row_list *list_of(const arc_evidence *evidence, int example) {
    return (row_list *)(void *)evidence->lists.data + example;
}

static row *rows_of(const arc_evidence *evidence) {
    return (row *)(void *)evidence->rows.data;
}

static size_t row_count(const arc_evidence *evidence) {
    return evidence->rows.size / sizeof(row);
}

static size_t slot_of(const arc_evidence *evidence, arc_term term) {
    size_t slot = arc_mix(0, term) % ARC_TERM_SLOTS;
    while (evidence->slots[slot] && rows_of(evidence)[evidence->slots[slot] - 1].term != term) {
        slot = (slot + 1) % ARC_TERM_SLOTS;
    }
    return slot;
}

const arc_set *arc_examples_with(const arc_evidence *evidence, arc_term term) {
    static const arc_set none;
    size_t n = evidence->slots[slot_of(evidence, term)];
    return n ? &rows_of(evidence)[n - 1].examples : &none;
}

void arc_terms_of_example(const arc_evidence *evidence, int example, arc_terms *terms) {
    const row_list *list = list_of(evidence, example);
    terms->count = list->count;
    for (int n = 0; n < list->count; n++) {
        terms->terms[n] = rows_of(evidence)[list->rows[n]].term;
        terms->examples[n] = &rows_of(evidence)[list->rows[n]].examples;
    }
}

static void list_row(const arc_evidence *evidence, int example, size_t n) {
    row_list *list = list_of(evidence, example);
    list->rows[list->count++] = (uint16_t)n;
}

static void list_rows_again(const arc_evidence *evidence) {
    for (int example = 0; example < evidence->count; example++) {
        list_of(evidence, example)->count = 0;
    }
    for (size_t n = 0; n < row_count(evidence); n++) {
        for (int w = 0; w < ARC_SET_WORDS; w++) {
            for (uint64_t left = rows_of(evidence)[n].examples.words[w]; left; left &= left - 1) {
                list_row(evidence, w * 64 + arc_first_bit(left), n);
            }
        }
    }
}

/* Drops the terms that fewer than `least` examples have. */
static void drop_rare_terms(arc_evidence *evidence, int least) {
    row *rows = rows_of(evidence);
    size_t kept = 0;
    memset(evidence->slots, 0, sizeof evidence->slots);
    for (size_t n = 0; n < row_count(evidence); n++) {
        int uses = 0;
        for (int w = 0; w < ARC_SET_WORDS; w++) {
            uses += arc_bit_count(rows[n].examples.words[w]);
        }
        if (uses >= least) {
            rows[kept] = rows[n];
            size_t slot = slot_of(evidence, rows[kept].term);
            evidence->slots[slot] = (uint16_t)++kept;
        }
    }
    evidence->rows.size = kept * sizeof(row);
    list_rows_again(evidence);
}

static void put(arc_set *set, int example, bool member) {
    uint64_t bit = (uint64_t)1 << example % 64;
    set->words[example / 64] = (set->words[example / 64] & ~bit) | (member ? bit : 0);
}

static void index_term(arc_evidence *evidence, arc_term term, int example) {
    size_t slot = slot_of(evidence, term);
    if (!evidence->slots[slot]) {
        arc_put_bytes(&evidence->rows, &(row){.term = term}, sizeof(row));
        evidence->slots[slot] = (uint16_t)row_count(evidence);
    }
    put(&rows_of(evidence)[evidence->slots[slot] - 1].examples, example, true);
    list_row(evidence, example, evidence->slots[slot] - 1U);
}

static int free_place(arc_evidence *evidence) {
    if (evidence->count < ARC_MOST_EXAMPLES) {
        arc_put_bytes(&evidence->lists, &(row_list){0}, sizeof(row_list));
        return evidence->count++;
    }
    int example;
    do {
        example = evidence->hand;
        evidence->hand = (example + 1) % ARC_MOST_EXAMPLES;
    } while (--evidence->lives[example]);
    for (row_list *list = list_of(evidence, example); list->count;) {
        put(&rows_of(evidence)[list->rows[--list->count]].examples, example, false);
    }
    return example;
}

static uint32_t hash_of(const arc_decision *decision) {
    uint64_t hash = decision->answer->blocked * 2 + decision->answer->nothing;
    for (int n = 0; n < decision->facts->count; n++) {
        hash = arc_mix(hash, decision->facts->terms[n]);
    }
    for (int n = 0; n < decision->answer->count; n++) {
        hash = arc_mix(hash, decision->answer->fits[n]);
    }
    return (uint32_t)hash;
}

static int count_copies(const arc_evidence *evidence, uint32_t hash) {
    int copies = 0;
    for (int n = 0; n < ARC_MOST_EXAMPLES; n++) {
        copies += evidence->hashes[n] == hash;
    }
    return copies;
}

int arc_add_example(arc_evidence *evidence, const arc_decision *decision) {
    const arc_answer *answer = decision->answer;
    uint32_t hash = hash_of(decision) | 1;
    for (int n = count_copies(evidence, hash) < MOST_COPIES ? 0 : evidence->count; n-- > 0;) {
        if (evidence->hashes[n] == hash) {
            return n;
        }
    }
    for (int least = 1; row_count(evidence) + ARC_MOST_TERMS > (least == 1 ? MOST_ROWS : MOST_ROWS * 3 / 4);
         least++) {
        drop_rare_terms(evidence, least);
    }
    if (!arc_buffer_room(&evidence->rows, ARC_MOST_TERMS * sizeof(row)) ||
        !arc_buffer_room(&evidence->lists, sizeof(row_list))) {
        return -1;
    }
    int example = free_place(evidence);
    evidence->hashes[example] = hash;
    evidence->lives[example] = answer->nothing && arc_was_right(decision) ? 1 : NOTABLE_LIVES;
    put(&evidence->nothing, example, answer->nothing);
    for (int way = 0; way < ARC_WAYS; way++) {
        put(&evidence->blocked[way], example, answer->blocked >> way & 1);
    }
    for (int n = 0; n < decision->facts->count; n++) {
        index_term(evidence, decision->facts->terms[n], example);
    }
    for (int n = 0; n < answer->count; n++) {
        index_term(evidence, answer->fits[n], example);
    }
    return example;
}

int arc_log2(int n) {
    int log = n ? 31 - __builtin_clz((unsigned)n) : 0;
    static const int64_t terms[] = {3003, -12733, 27218, -46442, 94491}; /* of log2(1 + x), in 65,536ths */
    int64_t x = n ? ((int64_t)n << 16 >> log) - (1 << 16) : 0;
    int64_t sum = 0;
    for (size_t t = 0; t < ARC_COUNT(terms); t++) {
        sum = (sum + terms[t]) * x / (1 << 16);
    }
    return log * ARC_LOG_UNIT + (int)(sum * ARC_LOG_UNIT >> 16);
}
