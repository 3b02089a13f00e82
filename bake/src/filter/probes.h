/* Probes: the few places where voxels are too coarse, and the triangles are asked again. They are indexed by
 * block, so that one pass over a tile's triangles serves them all. */
#ifndef POLYWALK_BAKE_FILTER_PROBES_H
#define POLYWALK_BAKE_FILTER_PROBES_H

#include "bake/src/filter/probe_search.h"
#include "bake/src/voxelize/heightfield.h"

/* A range of heights over a cell of the world. */
typedef struct pwk_probe {
    pwk_grid_cell cell;
    int32_t low, high;
} pwk_probe;

/* Of the probes whose numbers are in `chosen`, or of all if that is NULL. */
pwk_status pwk_index_probes(const pwk_window *window, const pwk_probe *probes, const uint32_t *chosen,
                            uint32_t count, pwk_arena *arena, pwk_probe_index *index);

/* Of the first `count` of the window's triangles, the numbers in the tile of those that may touch a probe. */
pwk_status pwk_triangles_near_probes(const pwk_window *window, const pwk_probe_index *index, uint32_t count,
                                     pwk_arena *arena, pwk_indices *near);

/* These list in `found` all probes that a shape touches and some that it nearly does, and return how many. */
uint32_t pwk_probes_in_box(pwk_probe_index *index, pwk_extent box);

static inline uint32_t pwk_probes_at_triangle(pwk_probe_index *index, const pwk_grid_triangle *triangle)
{
    return index->search(index, triangle);
}

#endif
