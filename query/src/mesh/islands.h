/* The records of islands, the connected components of the mesh without its links. update/islands.c maintains
 * them, and update/culling.c decides which are shown. */
#ifndef POLYWALK_QUERY_MESH_ISLANDS_H
#define POLYWALK_QUERY_MESH_ISLANDS_H

#include "common/src/format/tile.h"

/* What a file's mask of hidden polygons says of a fragment. Where a rebuilt tile joins fragments that differ,
 * the greatest value wins. */
typedef enum pwk_stored_visibility {
    PWK_STORED_UNKNOWN, /* Rebuilt tiles come without a mask. */
    PWK_STORED_HIDDEN,
    PWK_STORED_SHOWN,
    PWK_STORED_VISIBILITY_COUNT
} pwk_stored_visibility;

/* A connected component within one tile. Islands are made of fragments, so that updating an island takes a
 * step for each tile rather than for each polygon. */
typedef struct pwk_fragment {
    uint32_t tile, island;
    uint32_t first_member, border_end, member_end; /* In the tile's `members`; border polygons first. */
    uint32_t seam_directions; /* A bit for each pwk_direction in which it reaches the tile's border. */
    double area;              /* Square cells. */
    bool is_incomplete;       /* It reaches a border beyond which no tile is loaded. */
    bool is_shown;
    uint8_t enclosure; /* The greatest pwk_enclosure of its polygons. */
    pwk_stored_visibility stored_visibility;

    /* Scratch for graph searches during a swap, which must not allocate. */
    struct pwk_fragment *next_on_stack, *next_in_queue, *group;
    uint64_t visit;
    uint32_t waiting;
} pwk_fragment;

typedef struct pwk_island {
    uint32_t fragment_count;
    uint32_t visibility_counts[PWK_STORED_VISIBILITY_COUNT]; /* Of its fragments, like the next three. */
    uint32_t enclosure_counts[PWK_ENCLOSURE_COUNT];
    uint32_t incomplete_count, unhidden_incomplete_count;
    uint32_t number;      /* The public one; PWK_NONE while it is hidden. */
    double area;          /* Square cells. */
    pwk_fragment *member; /* Any of its fragments. */
    uint32_t next;        /* In the free list, or on the stack of the flood from the seeds. */

    /* Union-find over the islands that active links join. It counts only while `generation` equals the mesh's
     * `component_generation`; otherwise the island is a component by itself. */
    uint64_t generation;
    uint32_t parent, set_size;

    /* For the flood from the seeds: the revisions at which its link ends were listed and it was reached. */
    uint64_t listed_at, reached_at;
    uint32_t first_link_end; /* In the mesh's `file_link_ends`. */
} pwk_island;

/* A seed, or an end of a link from a file. Together these decide which islands are seeded. */
typedef struct pwk_seeding_point {
    pwk_vec3 point;
    uint32_t polygon;     /* PWK_NONE while there is no ground. */
    bool is_entry;        /* Whether a link can be entered here. */
    bool has_lost_ground; /* For a seed: `polygon` is then merely the nearest that is left. */
    uint32_t next;        /* On the same island. */
} pwk_seeding_point;

#endif
