/* The ground that an agent's centre can be on: the open cells, less a margin along the closed ones.
 *
 * Lines at that margin from each cell's sides cut the plane into patches, which are wholly ground or wholly
 * not. Along each axis, patch 2n is the middle of cell n, and patch 2n + 1 the seam between it and the next.
 * A patch is ground if all the cells that it touches are open. */
#ifndef POLYWALK_GRID_GROUND_H
#define POLYWALK_GRID_GROUND_H

#include "query/grid/src/terrain.h"

/* A point, and the patch that holds it; the first of each pair is along x. */
typedef struct pwk_spot {
    double at[2];
    int32_t patch[2];
} pwk_spot;

/* The cell that a patch lies in or begins in. Patches are never below -2. */
static inline int32_t pwk_cell_at_patch(int32_t patch)
{
    return (int32_t)((uint32_t)(patch + 2) / 2) - 1;
}

/* Where a patch begins. */
static inline double pwk_patch_edge(double margin, int32_t patch)
{
    const int32_t cell = pwk_cell_at_patch(patch + 1);
    return patch % 2 ? cell - margin : cell + margin;
}

/* The cells that a patch touches. */
static inline pwk_cell_box pwk_cells_of_patch(const int32_t patch[2])
{
    return (pwk_cell_box){{pwk_cell_at_patch(patch[0]), pwk_cell_at_patch(patch[1])},
                          {pwk_cell_at_patch(patch[0] + 1), pwk_cell_at_patch(patch[1] + 1)}};
}

static inline pwk_point pwk_point_of_spot(pwk_spot spot)
{
    return (pwk_point){spot.at[0], spot.at[1]};
}

/* The patch must touch the map. */
bool pwk_is_ground(const pwk_terrain *terrain, const int32_t patch[2]);

/* The point must lie on the map or its border. */
pwk_spot pwk_spot_at(double margin, pwk_point point);

/* The patch's nearest spot to a point. */
pwk_spot pwk_spot_in_patch(double margin, const int32_t patch[2], pwk_point point);

/* The cell that holds a spot on the ground. */
pwk_cell pwk_cell_of_spot(pwk_spot spot);

/* An id that names the patch as well as the cell, and so goes stale just when the spot stops being ground. */
pwk_polygon_id pwk_id_of_spot(const pwk_grid *grid, pwk_spot spot);

/* The spot of an id's patch that is nearest to a point, or PWK_ERROR_STALE_ID. */
pwk_status pwk_spot_of_id(const pwk_terrain *terrain, pwk_polygon_id id, pwk_point point, pwk_spot *spot);

typedef struct pwk_stride {
    pwk_spot end;
    double fraction;
    int32_t blocked_axis; /* Along which it met a wall, or -1. */
} pwk_stride;

/* Walks straight from a spot on the ground, up to the first wall. */
pwk_stride pwk_stride_towards(const pwk_terrain *terrain, pwk_spot from, pwk_point target);

/* The same, but it passes a corner that it clips by a rounding. A line that passes the above thus still
 * passes this once its ends have been through floats. */
pwk_stride pwk_graze_towards(const pwk_terrain *terrain, pwk_spot from, pwk_point target);

/* As a planner's find_walls, but in the layer's cells. `offset` takes them to mesh space. */
uint32_t pwk_list_grid_walls(const pwk_terrain *terrain, pwk_point centre, double radius, double offset,
                             pwk_wall *walls, uint32_t capacity);

#endif
