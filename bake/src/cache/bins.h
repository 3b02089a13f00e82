/* Bins triangles by tile for the voxel cache. Unlike the tiling of a bake, this keeps solids that have no
 * ground near them, and ground that lies only in a margin, as an edit may bring more. */
#ifndef POLYWALK_BAKE_CACHE_BINS_H
#define POLYWALK_BAKE_CACHE_BINS_H

#include "bake/src/voxelize/heightfield.h"

/* A solid that is longer than this many cells in plan is oversized, as the sides of a sky box are. Those are
 * kept once, and not with each tile that they pass. */
#define PWK_OVERSIZED_LENGTH 256

typedef struct pwk_grid_face {
    pwk_grid_vertex corners[3];
    pwk_area area;
    bool is_ground;
} pwk_grid_face;

typedef struct pwk_oversized_triangle {
    pwk_grid_vertex corners[3];
} pwk_oversized_triangle;

typedef PWK_ARRAY(pwk_grid_face) pwk_grid_faces;

/* pwk_triangle_extent, from the corners alone. */
pwk_extent pwk_extent_of(const pwk_grid_vertex corners[3]);

/* The same for the ground among some faces, within a rectangle. */
pwk_extent pwk_ground_extent(const pwk_grid_face *faces, uint32_t count, pwk_rectangle within);

pwk_grid_face pwk_context_face(const pwk_plan *context, uint32_t triangle);

typedef struct pwk_bins {
    pwk_tile_place *places; /* In the order of pwk_place_key. */
    uint32_t place_count;
    uint32_t *firsts;    /* Into `triangles`, for each place, and the count after the last. */
    uint32_t *triangles; /* Those that may meet a tile and its margin, without the oversized triangles. */
    PWK_ARRAY(pwk_oversized_triangle) oversized;
} pwk_bins;

/* Only into the places of the context's region and shard. */
pwk_status pwk_bin_triangles(const pwk_plan *context, pwk_arena *arena, pwk_bins *bins);

/* Whether it matters to some ground. */
bool pwk_oversized_affects(const pwk_bake_params *params, const pwk_oversized_triangle *triangle,
                           pwk_extent ground);

/* Adds the oversized triangles that matter to some ground. */
pwk_status pwk_add_oversized(const pwk_bake_params *params, const pwk_oversized_triangle *oversized,
                             uint32_t count, pwk_extent ground, pwk_arena *arena, pwk_grid_faces *faces);

/* A context whose only tile has some ground within a tile and its margin, and no triangles yet. `parent`
 * gives the rest. */
pwk_status pwk_context_for_tile(const pwk_plan *parent, pwk_tile_place place, pwk_extent ground,
                                pwk_arena *arena, pwk_plan **context);

/* Makes the faces the level of such a context, and voxelizes them. */
pwk_status pwk_voxelize_faces(pwk_plan *context, const pwk_grid_faces *faces, pwk_arena *arena,
                              pwk_voxels **voxels);

#endif
