/* The basins of a watershed, and what is known about how they meet. regions.c merges them. */
#ifndef POLYWALK_BAKE_REGIONS_WATERSHED_H
#define POLYWALK_BAKE_REGIONS_WATERSHED_H

#include "bake/src/filter/compact_heightfield.h"

typedef struct pwk_basin {
    uint32_t span_count;
    int32_t band_low; /* Height units. Its tops lie from here to the agent's headroom above. */
    uint32_t island;  /* Within the tile. */
    pwk_area area;
    bool leaves_tile;
} pwk_basin;

/* Where two basins meet. */
typedef struct pwk_saddle {
    uint32_t basins[2];
    uint32_t width; /* The greatest distance along their border. */
} pwk_saddle;

/* No region is higher than this many bands, so that a span need not know of every storey over it. */
#define PWK_MAX_BANDS 32

/* Run 0 and basin 0 hold the spans that get no region. */
typedef struct pwk_basins {
    uint32_t *run_of_span, *basin_of_run;
    uint32_t run_count;
    pwk_basin *basins;
    uint32_t count, island_count;
    PWK_ARRAY(pwk_saddle) saddles;
    pwk_keys overlaps; /* Pairs of basins, one of which lies over the other; a pair may be repeated. */
} pwk_basins;

static inline pwk_region pwk_no_region(void)
{
    return (pwk_region){.lowest = PWK_NO_CEILING, .highest = -PWK_NO_CEILING};
}

static inline void pwk_add_band(pwk_region *region, int32_t band_low, int32_t band_height)
{
    region->lowest = pwk_min(region->lowest, band_low);
    region->highest = pwk_max(region->highest, band_low + band_height - 1);
}

/* `basins` is all zeros, but for room for `run_of_span`, which is zeros too. */
pwk_status pwk_find_basins(const pwk_surface *surface, pwk_arena *arena, pwk_basins *basins);

#endif
