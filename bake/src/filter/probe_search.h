/* An index of probes, and the kernel that searches it for those at a triangle. */
#ifndef POLYWALK_BAKE_FILTER_PROBE_SEARCH_H
#define POLYWALK_BAKE_FILTER_PROBE_SEARCH_H

#include "bake/src/base/occupancy.h"

typedef struct pwk_probe_index {
    pwk_occupancy map;
    uint32_t *firsts; /* For each block, and the count after the last. */
    /* For each probe in the order of the blocks, and of `lows` if any block is crowded. */
    int32_t *xs, *zs, *lows, *highs;
    uint32_t *numbers;
    int64_t tallest;
    uint32_t *found; /* The result of the latest search. */
    uint32_t (*search)(struct pwk_probe_index *index, const pwk_grid_triangle *triangle);
} pwk_probe_index;

/* Probes in a block, beyond which a binary search pays. Only many storeys make so many. */
#define PWK_CROWDED_BLOCK 128

uint32_t pwk_search_probes_plain(pwk_probe_index *index, const pwk_grid_triangle *triangle);
uint32_t pwk_search_probes_simd(pwk_probe_index *index, const pwk_grid_triangle *triangle);

#endif
