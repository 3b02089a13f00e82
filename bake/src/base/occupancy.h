/* A coarse map of where some boxes lie, by which most triangles that miss them all are passed over at once.
 */
#ifndef POLYWALK_BAKE_BASE_OCCUPANCY_H
#define POLYWALK_BAKE_BASE_OCCUPANCY_H

#include "bake/src/base/grid.h"

/* Cuts an extent into square blocks of cells and into 64 slabs of height. What lies outside counts for the
 * nearest of those. */
typedef struct pwk_coarse_grid {
    pwk_extent extent;
    int32_t block_bits, slab_bits; /* Their sizes are two to these powers. */
    uint32_t width, depth;         /* In blocks. */
} pwk_coarse_grid;

typedef struct pwk_coarse_box {
    uint8_t first_x, first_z, last_x, last_z;
    uint8_t lowest, highest;
} pwk_coarse_box;

typedef struct pwk_occupancy {
    pwk_coarse_grid grid;
    uint64_t *blocks; /* Row by row, with a bit for each slab. */
} pwk_occupancy;

pwk_coarse_grid pwk_coarse_grid_of(pwk_extent extent);

static inline uint8_t pwk_coarse_place(int32_t value, int32_t first, int32_t last, int32_t bits)
{
    return (uint8_t)((uint32_t)(pwk_clamp(value, first, last) - first) >> bits);
}

static inline pwk_coarse_box pwk_coarse_box_of(const pwk_coarse_grid *grid, pwk_extent box)
{
    const pwk_rectangle all = grid->extent.cells;
    return (pwk_coarse_box){pwk_coarse_place(box.cells.first_x, all.first_x, all.last_x, grid->block_bits),
                            pwk_coarse_place(box.cells.first_z, all.first_z, all.last_z, grid->block_bits),
                            pwk_coarse_place(box.cells.last_x, all.first_x, all.last_x, grid->block_bits),
                            pwk_coarse_place(box.cells.last_z, all.first_z, all.last_z, grid->block_bits),
                            pwk_coarse_place(box.low, grid->extent.low, grid->extent.high, grid->slab_bits),
                            pwk_coarse_place(box.high, grid->extent.low, grid->extent.high, grid->slab_bits)};
}

static inline uint64_t pwk_slabs_of(pwk_coarse_box box)
{
    return UINT64_MAX << box.lowest & UINT64_MAX >> (63 - box.highest);
}

pwk_status pwk_occupancy_create(const pwk_coarse_grid *grid, pwk_arena *arena, pwk_occupancy *map);
void pwk_occupy(pwk_occupancy *map, pwk_coarse_box box);

/* Lists the indices from `first` to before `end` of the boxes that may meet an occupied place, and returns
 * how many there are. */
uint32_t pwk_select_boxes(const pwk_occupancy *map, const pwk_coarse_box *boxes, uint32_t first, uint32_t end,
                          uint32_t *chosen);

#endif
