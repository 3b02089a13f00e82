/* The distance field, by a 2-3 chamfer in two sweeps (Borgefors, "Distance transformations in digital
 * images", 1986). It ends at the tile's border, so that a tile depends only on what is near it. */
#include "bake/src/surface.h"

enum {
    STRAIGHT = 2,
    DIAGONAL = 3
};

/* The way to an edge through one neighbour, or through the cell ahead of it. */
static inline int32_t distance_through(const pwk_surface *surface, uint32_t floor, pwk_side side)
{
    const uint32_t beside = pwk_linked(surface, floor, side);
    const uint32_t diagonal = pwk_linked(surface, beside, pwk_side_behind(side));
    const int32_t straight = surface->areas[beside] == surface->areas[floor] ? surface->distances[beside] : 0;
    return pwk_min(straight + STRAIGHT, surface->distances[diagonal] + DIAGONAL);
}

static void sweep_row_east(pwk_surface *surface, uint32_t first, uint32_t end)
{
    for (uint32_t floor = first; floor < end; floor++) {
        const int32_t distance =
            pwk_min(distance_through(surface, floor, PWK_WEST), distance_through(surface, floor, PWK_NORTH));
        surface->distances[floor] = (uint16_t)(pwk_is_walkable(surface, floor) ? distance : 0);
    }
}

static void sweep_row_west(pwk_surface *surface, uint32_t first, uint32_t end)
{
    for (uint32_t floor = end; floor-- > first;) {
        const int32_t distance =
            pwk_min(distance_through(surface, floor, PWK_EAST), distance_through(surface, floor, PWK_SOUTH));
        surface->distances[floor] = (uint16_t)pwk_min(surface->distances[floor], distance);
    }
}

pwk_status pwk_build_distance_field(pwk_surface *surface, pwk_arena *arena)
{
    if (!surface || !arena) {
        return PWK_ERROR_ARGUMENT;
    }
    const pwk_rectangle cells = pwk_window_interior(&surface->window);
    PWK_TRY(PWK_NEW_ZEROED(arena, surface->distances, surface->floor_count));
    for (int32_t z = cells.first_z; z <= cells.last_z; z++) {
        const uint32_t *row = surface->first_floors + pwk_window_column(&surface->window, cells.first_x, z);
        sweep_row_east(surface, row[0], row[cells.last_x - cells.first_x + 1]);
    }
    for (int32_t z = cells.last_z; z >= cells.first_z; z--) {
        const uint32_t *row = surface->first_floors + pwk_window_column(&surface->window, cells.first_x, z);
        sweep_row_west(surface, row[0], row[cells.last_x - cells.first_x + 1]);
    }
    return PWK_OK;
}
