/* Ranks pairs of a rim's edge and a triangle by how soon they touch, several pairs at a time. */
#ifndef POLYWALK_BAKE_ERODE_CONTACT_RANKS_H
#define POLYWALK_BAKE_ERODE_CONTACT_RANKS_H

#include "bake/src/base/grid.h"
#include "common/src/base/simd.h"

/* The sides 0 to 2 start at a triangle's corners. */
enum {
    PWK_SIDE_BELOW = 3, /* Where the probe's lowest height cuts it. */
    PWK_SIDE_ABOVE,
    PWK_SIDE_OF_OUTLINE, /* It is no triangle, but an outline's edge. */
    PWK_NO_SIDE
};

/* Both are records of eight words, so that lanes can load them. Places are in subcells. */
typedef struct pwk_ranked_edge {
    int32_t x, z; /* Of its start. */
    float ahead_x, ahead_z;
    int32_t low, high;
    float nearest; /* Cells. */
    int32_t unused;
} pwk_ranked_edge;

typedef struct pwk_ranked_triangle {
    struct {
        int32_t x[3], z[3];
        float outward_x, outward_z; /* Only their signs matter. */
    } plan;
    struct {
        int32_t y[3];
        uint32_t source;
        uint64_t name; /* Settles ties, and does not depend on the order of the triangles. */
        bool is_outline;
    } rest;
} pwk_ranked_triangle;

enum {
    PWK_PAIRS_IN_BATCH = 256,
    PWK_SIDE_BITS = 3,
    PWK_RANK_BITS = 25, /* The highest is set only in PWK_NO_RANK. */
    PWK_NO_RANK = (1 << PWK_RANK_BITS) - 1
};

/* A rank holds, from its highest bits: the depth, how little the side runs along the rim, whether the
 * triangle is seen from behind, and the side. The lanes after the last pair have to be valid too. */
typedef struct pwk_pair_batch {
    const void *edges[PWK_PAIRS_IN_BATCH];
    const void *triangles[PWK_PAIRS_IN_BATCH];
    int32_t ranks[PWK_PAIRS_IN_BATCH];
    uint32_t count;
} pwk_pair_batch;

void pwk_rank_walls_plain(pwk_pair_batch *batch);
void pwk_rank_walls_simd(pwk_pair_batch *batch);
void pwk_rank_ledges_plain(pwk_pair_batch *batch);
void pwk_rank_ledges_simd(pwk_pair_batch *batch);

#endif
