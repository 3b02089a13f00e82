/* Triangles on the grid, sorted by place. Unlike a plan, this keeps solids that have no ground near them, and
 * ground that lies only in a margin, as an edit may bring more. */
#ifndef POLYWALK_BAKE_EDIT_FACES_H
#define POLYWALK_BAKE_EDIT_FACES_H

#include "bake/src/edit/footprint.h"
#include "bake/src/voxels.h"

/* A solid that is longer than this many cells in plan is a giant, as the sides of a sky box are. Giants are
 * kept as triangles, and become voxels only where there is ground. */
#define PWK_GIANT_LENGTH 256

typedef struct pwk_grid_face {
    pwk_grid_vertex corners[3];
    pwk_area area;
    bool is_ground;
} pwk_grid_face;

typedef struct pwk_giant {
    pwk_grid_vertex corners[3];
} pwk_giant;

typedef PWK_ARRAY(pwk_grid_face) pwk_grid_faces;

/* A box in cells of the world and height units. */
typedef struct pwk_extent {
    pwk_rectangle cells;
    int32_t low, high;
} pwk_extent;

static inline pwk_extent pwk_no_extent(void)
{
    return (pwk_extent){pwk_no_rectangle(), PWK_NO_SPAN, -PWK_NO_SPAN};
}

static inline pwk_extent pwk_extent_union(pwk_extent a, pwk_extent b)
{
    return (pwk_extent){pwk_rectangle_union(a.cells, b.cells), pwk_min(a.low, b.low),
                        pwk_max(a.high, b.high)};
}

/* Holds all the voxels that a triangle may have. */
pwk_extent pwk_extent_of(const pwk_grid_vertex corners[3]);

/* The same for the ground among some faces, within a rectangle. */
pwk_extent pwk_ground_extent(const pwk_grid_face *faces, uint32_t count, pwk_rectangle within);

pwk_grid_face pwk_plan_face(const pwk_plan *plan, uint32_t triangle);

typedef struct pwk_bins {
    uint64_t *places; /* Keys, in rising order. */
    uint32_t place_count;
    uint32_t *firsts;    /* Into `triangles`, for each place, and the count after the last. */
    uint32_t *triangles; /* Those that may meet a place's square, without the giants. */
    PWK_ARRAY(pwk_giant) giants;
} pwk_bins;

/* Only into the places of the plan's region and shard. */
pwk_status pwk_bin_triangles(const pwk_plan *plan, pwk_arena *arena, pwk_bins *bins);

/* The index of a key in a rising list, or PWK_NONE. */
uint32_t pwk_find_key(const uint64_t *keys, uint32_t count, uint64_t key);

/* Whether it can change the floors of some ground. */
bool pwk_giant_matters(const pwk_rules *rules, const pwk_giant *giant, pwk_extent ground);

/* Adds the giants that matter to some ground. */
pwk_status pwk_add_giants(const pwk_rules *rules, const pwk_giant *giants, uint32_t count, pwk_extent ground,
                          pwk_arena *arena, pwk_grid_faces *faces);

/* A plan whose only tile has some cells of a place's square, and no triangles yet. `model` gives the rest. */
pwk_status pwk_plan_place(const pwk_plan *model, pwk_tile_place place, pwk_rectangle cells, pwk_arena *arena,
                          pwk_plan **plan);

/* Makes the faces the level of such a plan, and voxelizes them. */
pwk_status pwk_voxelize_faces(pwk_plan *plan, const pwk_grid_faces *faces, pwk_arena *arena,
                              pwk_voxels **voxels);

#endif
