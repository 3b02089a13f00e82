#include "bake/src/base/occupancy.h"

pwk_coarse_grid pwk_coarse_grid_of(pwk_extent extent)
{
    const int32_t across = extent.cells.last_x - extent.cells.first_x;
    const int32_t down = extent.cells.last_z - extent.cells.first_z;
    pwk_coarse_grid grid = {.extent = extent, .block_bits = 2};
    while (pwk_max(across, down) >> grid.block_bits > UINT8_MAX) {
        grid.block_bits++;
    }
    while (((int64_t)extent.high - extent.low) >> grid.slab_bits >= 64) {
        grid.slab_bits++;
    }
    grid.width = (uint32_t)(across >> grid.block_bits) + 1;
    grid.depth = (uint32_t)(down >> grid.block_bits) + 1;
    return grid;
}

pwk_status pwk_occupancy_create(const pwk_coarse_grid *grid, pwk_arena *arena, pwk_occupancy *map)
{
    map->grid = *grid;
    return PWK_NEW_ZEROED(arena, map->blocks, (size_t)grid->width * grid->depth);
}

/* Whether a box has more blocks than those at its corners. */
static inline bool is_large(pwk_coarse_box box)
{
    return ((box.last_x - box.first_x) | (box.last_z - box.first_z)) > 1;
}

void pwk_occupy(pwk_occupancy *map, pwk_coarse_box box)
{
    const uint64_t slabs = pwk_slabs_of(box);
    const size_t width = map->grid.width;
    uint64_t *north = map->blocks + box.first_z * width;
    uint64_t *south = map->blocks + box.last_z * width;
    north[box.first_x] |= slabs;
    north[box.last_x] |= slabs;
    south[box.first_x] |= slabs;
    south[box.last_x] |= slabs;
    for (uint64_t *row = north; is_large(box) && row <= south; row += width) {
        for (size_t x = box.first_x; x <= box.last_x; x++) {
            row[x] |= slabs;
        }
    }
}

static bool meets_any_block(const pwk_occupancy *map, pwk_coarse_box box)
{
    const uint64_t wanted = pwk_slabs_of(box);
    for (size_t z = box.first_z; z <= box.last_z; z++) {
        const uint64_t *row = map->blocks + z * map->grid.width;
        for (size_t x = box.first_x; x <= box.last_x; x++) {
            if (row[x] & wanted) {
                return true;
            }
        }
    }
    return false;
}

uint32_t pwk_select_boxes(const pwk_occupancy *map, const pwk_coarse_box *boxes, uint32_t first, uint32_t end,
                          uint32_t *chosen)
{
    const size_t width = map->grid.width;
    const uint64_t *blocks = map->blocks;
    uint32_t count = 0;
    for (uint32_t i = first; i < end; i++) {
        const pwk_coarse_box box = boxes[i];
        const uint64_t *north = blocks + box.first_z * width;
        const uint64_t *south = blocks + box.last_z * width;
        const bool meets = (north[box.first_x] | north[box.last_x] | south[box.first_x] | south[box.last_x]) &
                           pwk_slabs_of(box);
        chosen[count] = i;
        count += (is_large(box) & !meets) ? meets_any_block(map, box) : meets;
    }
    return count;
}
