/* The hash that screens and shapes share. */
#ifndef ARC_SCENE_SEGMENTS_HASH_H
#define ARC_SCENE_SEGMENTS_HASH_H

#include "core/canvas.h"

/* The two halves of a 128-bit product, folded together. */
static inline uint64_t arc_fold_product(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
    uint64_t middle = (a >> 32) * (uint32_t)b + ((uint64_t)(uint32_t)a * (uint32_t)b >> 32);
    uint64_t other = (uint64_t)(uint32_t)a * (b >> 32) + (uint32_t)middle;
    return a * b ^ ((a >> 32) * (b >> 32) + (middle >> 32) + (other >> 32));
#endif
}

/* The share of a hash that two words have at `place`, from 0. Shares are added, so none waits for another. */
static inline uint64_t arc_hash_share(uint64_t first, uint64_t second, int place) {
    uint64_t key = (uint64_t)place + 1;
    return arc_fold_product(first ^ key * 0x9e3779b97f4a7c15U, second ^ key * 0xc2b2ae3d27d4eb4fU);
}

#endif
