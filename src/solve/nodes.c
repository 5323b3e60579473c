#include "solve/nodes.h"

#include <stdlib.h>

enum {
    FIRST_SLOTS = 1024
};

void arc_nodes_release(arc_nodes *nodes) {
    arc_buffer_release(&nodes->bytes);
    arc_buffer_release(&nodes->costs);
    free(nodes->slots);
    *nodes = (arc_nodes){.node_size = nodes->node_size};
}

static uint64_t hash_of(const unsigned char *bytes, size_t size) {
    const uint64_t golden = 0x9e3779b97f4a7c15;
    uint64_t hash = 0;
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash = (hash ^ word) * golden;
        hash ^= hash >> 32;
    }
    return hash * golden >> 32;
}

static uint32_t *slot_of(const arc_nodes *nodes, const void *node) {
    size_t at = hash_of(node, nodes->node_size);
    for (;; at++) {
        uint32_t *slot = &nodes->slots[at & (nodes->slot_count - 1)];
        if (!*slot || memcmp(arc_node_at(nodes, *slot - 1), node, nodes->node_size) == 0) {
            return slot;
        }
    }
}

static bool grow(arc_nodes *nodes) {
    size_t slot_count = nodes->slot_count ? nodes->slot_count * 4 : FIRST_SLOTS;
    uint32_t *slots = calloc(slot_count, sizeof *slots);
    if (!slots) {
        return false;
    }
    free(nodes->slots);
    nodes->slots = slots;
    nodes->slot_count = slot_count;
    for (uint32_t n = 0; n < nodes->count; n++) {
        *slot_of(nodes, arc_node_at(nodes, n)) = n + 1;
    }
    return true;
}

bool arc_nodes_add(arc_nodes *nodes, const void *node, uint32_t *number) {
    if (nodes->count >= nodes->slot_count / 2 && !grow(nodes)) {
        return false;
    }
    uint32_t *slot = slot_of(nodes, node);
    if (!*slot) {
        const int32_t unreached = INT32_MAX;
        arc_put_bytes(&nodes->bytes, node, nodes->node_size);
        arc_put_bytes(&nodes->costs, &unreached, sizeof unreached);
        if (nodes->bytes.failed || nodes->costs.failed) {
            return false;
        }
        *slot = (uint32_t)++nodes->count;
    }
    *number = *slot - 1;
    return true;
}
