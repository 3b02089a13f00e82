/* The distance field, by a 2-3 chamfer in two sweeps (Borgefors, "Distance transformations in digital
 * images", 1986). It ends at the tile's border, so that a tile depends only on what is near it. */
#include "bake/src/surface.h"

enum {
    STRAIGHT = 2,
    DIAGONAL = 3
};

/* One of the two sweeps, which run in opposite directions. */
typedef struct sweep {
    const uint32_t *in_row, *to_row; /* The links that lead back, along the row and to the one before. */
    const uint32_t *ahead;           /* Those that lead on along the row. */
    const pwk_area *areas;
    uint16_t *distances;
} sweep;

/* The shortest way to an edge through the four neighbours that the sweep has passed, if that is below
 * `known`. Floors that are not walkable have a distance of zero, so areas need comparing only if there are
 * several. */
static inline uint16_t distance_behind(const sweep *self, size_t floor, int32_t known, bool is_mixed)
{
    const uint32_t beside = self->in_row[floor];
    const uint32_t above = self->to_row[floor];
    if (is_mixed && (self->areas[beside] != self->areas[floor] || self->areas[above] != self->areas[floor])) {
        return STRAIGHT;
    }
    const int32_t diagonal =
        pwk_min(self->distances[self->in_row[above]], self->distances[self->ahead[above]]) + DIAGONAL;
    const int32_t from_above = pwk_min(pwk_min(self->distances[above] + STRAIGHT, diagonal), known);
    /* The floor beside has only just got its distance. Unsigned, so that the compiler keeps it for last. */
    return (uint16_t)PWK_MIN((uint32_t)from_above, (uint32_t)self->distances[beside] + STRAIGHT);
}

static inline void sweep_both_ways(const pwk_surface *surface, bool is_mixed)
{
    uint32_t *const *links = surface->links;
    const sweep south = {links[PWK_WEST], links[PWK_NORTH], links[PWK_EAST], surface->areas,
                         surface->distances};
    const sweep north = {links[PWK_EAST], links[PWK_SOUTH], links[PWK_WEST], surface->areas,
                         surface->distances};
    const pwk_rectangle cells = pwk_window_interior(&surface->window);
    for (int32_t z = cells.first_z; z <= cells.last_z; z++) {
        const pwk_floor_range row = pwk_floors_in_row(surface, cells, z);
        for (size_t floor = row.first; floor < row.end; floor++) {
            if (south.areas[floor] < PWK_AREA_NOT_WALKABLE) {
                south.distances[floor] = distance_behind(&south, floor, INT32_MAX, is_mixed);
            }
        }
    }
    for (int32_t z = cells.last_z; z >= cells.first_z; z--) {
        const pwk_floor_range row = pwk_floors_in_row(surface, cells, z);
        for (size_t floor = row.end; floor-- > row.first;) {
            if (north.distances[floor] > STRAIGHT) {
                north.distances[floor] = distance_behind(&north, floor, north.distances[floor], is_mixed);
            }
        }
    }
}

static bool has_several_areas(const pwk_surface *surface)
{
    pwk_area least = PWK_REMOVED;
    for (size_t floor = 1; floor < surface->floor_count; floor++) {
        least = PWK_MIN(least, surface->areas[floor]);
    }
    uint8_t several = 0;
    for (size_t floor = 1; floor < surface->floor_count; floor++) {
        several |=
            (uint8_t)((surface->areas[floor] > least) & (surface->areas[floor] < PWK_AREA_NOT_WALKABLE));
    }
    return several;
}

pwk_status pwk_build_distance_field(pwk_surface *surface, pwk_arena *arena)
{
    if (!surface || !arena) {
        return PWK_ERROR_ARGUMENT;
    }
    PWK_TRY(PWK_NEW_ZEROED(arena, surface->distances, surface->floor_count));
    if (has_several_areas(surface)) {
        sweep_both_ways(surface, true);
    } else {
        sweep_both_ways(surface, false);
    }
    return PWK_OK;
}
