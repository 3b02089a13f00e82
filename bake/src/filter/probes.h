/* Probes: the few places where voxels are too coarse, and the triangles are asked again. They are indexed by
 * cell, so that one pass over a tile's triangles serves them all. */
#ifndef POLYWALK_BAKE_FILTER_PROBES_H
#define POLYWALK_BAKE_FILTER_PROBES_H

#include "bake/src/base/occupancy.h"

/* A range of heights over a cell of the world. */
typedef struct pwk_probe {
    pwk_grid_cell cell;
    int32_t low, high;
} pwk_probe;

typedef struct pwk_probe_entry {
    int32_t low, high;
    uint32_t probe;
} pwk_probe_entry;

typedef struct pwk_probe_index {
    pwk_occupancy map;
    uint32_t *firsts;         /* For each cell of its extent, row by row, and the count after the last. */
    pwk_probe_entry *entries; /* Those of a crowded cell are sorted by `low`. */
    int64_t tallest;
    uint32_t *found; /* The result of the latest search. */
} pwk_probe_index;

/* Of the probes whose numbers are in `chosen`, or of all if that is NULL. There must be at least one. */
pwk_status pwk_index_probes(const pwk_probe *probes, const uint32_t *chosen, uint32_t count, pwk_arena *arena,
                            pwk_probe_index *index);

/* These list in `found` all probes that a shape touches and some that it nearly does, and return how many. */
uint32_t pwk_probes_in_box(pwk_probe_index *index, pwk_extent box);
uint32_t pwk_probes_in_rows(pwk_probe_index *index, const pwk_grid_triangle *triangle);

static inline uint32_t pwk_probes_at_triangle(pwk_probe_index *index, const pwk_grid_triangle *triangle)
{
    return pwk_may_be_occupied(&index->map, pwk_triangle_extent(triangle))
               ? pwk_probes_in_rows(index, triangle)
               : 0;
}

#endif
