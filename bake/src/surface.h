/* The floors of one tile: the tops of ground with room for the agent, and their links. */
#ifndef POLYWALK_BAKE_SURFACE_H
#define POLYWALK_BAKE_SURFACE_H

#include "bake/src/voxels.h"
#include "common/src/predicates.h"

/* In place of an area: a stage has removed the floor for good. */
#define PWK_REMOVED 0xFF

/* Height units. On a slope, the ground in a cell rises from `low` to `top`. */
typedef struct pwk_floor_heights {
    int32_t low, top, ceiling;
} pwk_floor_heights;

/* From the tile's corner. */
typedef struct pwk_cell {
    int16_t x, z;
} pwk_cell;

typedef struct pwk_floor_links {
    uint32_t to[PWK_SIDE_COUNT];
} pwk_floor_links;

/* Floors are numbered row by row, and upward within a column. Floor 0 is no floor: it is removed, and a
 * missing link points to it, so that following links needs no test. Removed floors keep their links. */
struct pwk_surface {
    pwk_window window;
    uint32_t *first_floors; /* For each column, and the count after the last. */
    uint32_t floor_count;
    pwk_floor_heights *heights;
    pwk_cell *cells;
    pwk_floor_links *links;
    pwk_area *areas;

    uint16_t *distances;   /* Half cells; 0 for floors that are removed or in the margin. */
    uint32_t *regions;     /* From 1; 0 for floors without one. */
    uint32_t region_count; /* With the unused 0. */
};

static inline bool pwk_is_walkable(const pwk_surface *surface, uint32_t floor)
{
    return surface->areas[floor] < PWK_AREA_NOT_WALKABLE;
}

static inline uint32_t pwk_linked(const pwk_surface *surface, uint32_t floor, uint32_t side)
{
    return surface->links[floor].to[side % PWK_SIDE_COUNT];
}

/* Sides by their relation to another: walking along `side` with the cell on the left leads `ahead`. */
static inline uint32_t pwk_side_ahead(uint32_t side)
{
    return (side + 1) % PWK_SIDE_COUNT;
}

static inline uint32_t pwk_side_opposite(uint32_t side)
{
    return (side + 2) % PWK_SIDE_COUNT;
}

static inline uint32_t pwk_side_behind(uint32_t side)
{
    return (side + 3) % PWK_SIDE_COUNT;
}

/* The corner at which a side of a cell starts. */
static inline pwk_lattice_point pwk_side_start(pwk_cell cell, uint32_t side)
{
    return (pwk_lattice_point){cell.x + (side >= PWK_EAST), cell.z + (side == PWK_SOUTH || side == PWK_EAST)};
}

/* A bit for each side on which a floor's neighbour has another label. */
static inline uint32_t pwk_border_sides(const pwk_surface *surface, const uint32_t *labels, uint32_t floor)
{
    uint32_t sides = 0;
    for (uint32_t side = 0; side < PWK_SIDE_COUNT; side++) {
        sides |= (uint32_t)(labels[pwk_linked(surface, floor, side)] != labels[floor]) << side;
    }
    return sides;
}

/* World units, at the centre of the cell. */
static inline double pwk_floor_height(const pwk_surface *surface, uint32_t floor)
{
    return (surface->heights[floor].low + surface->heights[floor].top) *
           (surface->window.plan->rules.height_unit / 2);
}

/* Links the floors that are within climbing reach of each other, and removes those on ledges. */
void pwk_link_floors(pwk_surface *surface, const pwk_voxels *voxels);

#endif
