/* The search's memory: each distinct node once, with the least that reaching it has cost. */
#ifndef ARC_SOLVE_NODES_H
#define ARC_SOLVE_NODES_H

#include "core/buffer.h"

/* Zero but for `node_size` is empty. */
typedef struct arc_nodes {
    size_t node_size, count;
    arcread_buffer bytes, costs;
    uint32_t *slots; /* an open hash table of node numbers, plus one */
    size_t slot_count;
} arc_nodes;

void arc_nodes_release(arc_nodes *nodes);
/* Finds or adds a node; a new one has cost INT32_MAX. False if memory ran out. */
bool arc_nodes_add(arc_nodes *nodes, const void *node, uint32_t *number);

static inline const void *arc_node_at(const arc_nodes *nodes, uint32_t number) {
    return nodes->bytes.data + number * nodes->node_size;
}

static inline int32_t *arc_node_cost(const arc_nodes *nodes, uint32_t number) {
    return (int32_t *)(void *)nodes->costs.data + number;
}

#endif
