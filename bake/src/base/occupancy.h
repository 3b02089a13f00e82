/* A coarse map of where some boxes lie, by which most triangles that miss them all are passed over at once.
 */
#ifndef POLYWALK_BAKE_BASE_OCCUPANCY_H
#define POLYWALK_BAKE_BASE_OCCUPANCY_H

#include "bake/src/base/grid.h"

/* A block is a square of two to this power cells. */
#define PWK_BLOCK_BITS 2

typedef struct pwk_occupancy {
    pwk_extent extent; /* Holds all the boxes. */
    int32_t width;     /* In blocks. */
    int32_t slab_bits; /* A slab is two to this power height units. */
    uint64_t *blocks;  /* Row by row, with a bit for each slab. */
} pwk_occupancy;

/* The blocks and slabs of a box. */
typedef struct pwk_occupied {
    pwk_rectangle blocks;
    uint64_t slabs; /* Zero if it lies outside the extent. */
} pwk_occupied;

static inline pwk_status pwk_occupancy_create(pwk_extent extent, pwk_arena *arena, pwk_occupancy *map)
{
    const int32_t depth = ((extent.cells.last_z - extent.cells.first_z) >> PWK_BLOCK_BITS) + 1;
    *map = (pwk_occupancy){.extent = extent,
                           .width = ((extent.cells.last_x - extent.cells.first_x) >> PWK_BLOCK_BITS) + 1};
    while (((int64_t)extent.high - extent.low) >> map->slab_bits >= 64) {
        map->slab_bits++;
    }
    return PWK_NEW_ZEROED(arena, map->blocks, (size_t)map->width * (size_t)depth);
}

/* Without a branch, as this is asked of every triangle several times. */
static inline pwk_occupied pwk_occupied_by(const pwk_occupancy *map, pwk_extent box)
{
    const pwk_extent all = map->extent;
    const bool meets = !pwk_rectangle_is_empty(pwk_rectangle_overlap(box.cells, all.cells)) &
                       (box.low <= all.high) & (box.high >= all.low);
    const pwk_rectangle cells = all.cells;
    const uint32_t lowest = (uint32_t)(pwk_clamp(box.low, all.low, all.high) - all.low) >> map->slab_bits;
    const uint32_t highest = (uint32_t)(pwk_clamp(box.high, all.low, all.high) - all.low) >> map->slab_bits;
    return (pwk_occupied){
        {(pwk_clamp(box.cells.first_x, cells.first_x, cells.last_x) - cells.first_x) >> PWK_BLOCK_BITS,
         (pwk_clamp(box.cells.first_z, cells.first_z, cells.last_z) - cells.first_z) >> PWK_BLOCK_BITS,
         (pwk_clamp(box.cells.last_x, cells.first_x, cells.last_x) - cells.first_x) >> PWK_BLOCK_BITS,
         (pwk_clamp(box.cells.last_z, cells.first_z, cells.last_z) - cells.first_z) >> PWK_BLOCK_BITS},
        (UINT64_MAX << lowest & UINT64_MAX >> (63 - highest)) & (0 - (uint64_t)meets)};
}

static inline void pwk_occupy(pwk_occupancy *map, pwk_extent box)
{
    const pwk_occupied added = pwk_occupied_by(map, box);
    for (int32_t z = added.blocks.first_z; z <= added.blocks.last_z; z++) {
        uint64_t *row = map->blocks + z * map->width;
        for (int32_t x = added.blocks.first_x; x <= added.blocks.last_x; x++) {
            row[x] |= added.slabs;
        }
    }
}

/* False only if the box meets none of those that were added. */
static inline bool pwk_may_be_occupied(const pwk_occupancy *map, pwk_extent box)
{
    const pwk_occupied asked = pwk_occupied_by(map, box);
    const pwk_rectangle blocks = asked.blocks;
    const uint64_t *north = map->blocks + blocks.first_z * map->width;
    const uint64_t *south = map->blocks + blocks.last_z * map->width;
    uint64_t slabs =
        north[blocks.first_x] | north[blocks.last_x] | south[blocks.first_x] | south[blocks.last_x];
    if ((blocks.last_x - blocks.first_x > 1) | (blocks.last_z - blocks.first_z > 1)) {
        for (const uint64_t *row = north; row <= south && !(slabs & asked.slabs); row += map->width) {
            for (int32_t x = blocks.first_x; x <= blocks.last_x; x++) {
                slabs |= row[x];
            }
        }
    }
    return slabs & asked.slabs;
}

#endif
