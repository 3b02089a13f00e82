/* How tiles join: the portals along their borders, and the islands that result. */
#ifndef POLYWALK_COMMON_FORMAT_TILE_BORDERS_H
#define POLYWALK_COMMON_FORMAT_TILE_BORDERS_H

#include "common/src/base/internal.h"
#include "common/src/format/tile.h"

#include <polywalk/settings.h>

/* The edge that starts at one corner of a polygon. */
typedef struct pwk_edge_name {
    uint32_t tile, polygon, corner;
} pwk_edge_name;

/* An interval that two edges on a tile border share. Tiles meet in T-junctions, so an edge can have many. */
typedef struct pwk_seam_portal {
    pwk_edge_name edges[2]; /* In the western or northern tile, then in the other. */
    float low, high;        /* Cells along the border. */
    float gap;              /* Between their heights. */
} pwk_seam_portal;

/* Tiles, with one numbering of all their polygons. */
typedef struct pwk_tile_set {
    const pwk_tile *tiles;
    uint32_t tile_count;
    uint32_t *first_polygons; /* For each tile, and the total after the last. */
    pwk_table by_place;       /* From pwk_tile_key to the tile's index. */
    PWK_ARRAY(pwk_seam_portal) portals;
} pwk_tile_set;

/* Numbers the polygons and matches the edges along every border. `tiles` must outlive the set. */
PWK_INTERNAL pwk_status pwk_join_tiles(const pwk_tile *tiles, uint32_t tile_count,
                                       const pwk_mesh_settings *settings, pwk_arena *arena,
                                       pwk_tile_set *set);

static inline uint32_t pwk_tile_set_polygon_count(const pwk_tile_set *set)
{
    return set->first_polygons[set->tile_count];
}

/* Joins the sets of neighbouring polygons, which are numbered from `first`. */
PWK_INTERNAL void pwk_join_within_tile(const pwk_tile *tile, uint32_t first, uint32_t *parents);

typedef struct pwk_islands {
    uint32_t *of_polygon;
    double *areas;       /* Square cells. */
    uint8_t *enclosures; /* The greatest pwk_enclosure of each one's polygons. */
    uint32_t count;
} pwk_islands;

PWK_INTERNAL pwk_status pwk_find_islands(const pwk_tile_set *set, pwk_arena *arena, pwk_islands *islands);

#endif
