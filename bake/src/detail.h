/* The heights of a tile's polygons. */
#ifndef POLYWALK_BAKE_DETAIL_H
#define POLYWALK_BAKE_DETAIL_H

#include "bake/src/polygons.h"

/* Cells between two samples of the ground. */
#define PWK_SAMPLE_SPACING 2

/* The heights along one edge of a polygon, where its two ends do not tell enough. */
typedef struct pwk_edge_profile {
    uint32_t first, count; /* Of the detail's `edge_points`. */
    bool is_reversed;      /* They were made for the edge's twin. */
} pwk_edge_profile;

struct pwk_detail {
    const pwk_polygons *polygons;
    int32_t subdivision;        /* Units of a detail vertex in one cell. */
    float *vertex_heights;      /* For each vertex of the contours. */
    pwk_edge_profile *profiles; /* For each corner of the polygons. */
    PWK_ARRAY(pwk_detail_vertex) edge_points;

    /* As a tile stores them. */
    pwk_tile_polygon *records;
    PWK_ARRAY(pwk_detail_vertex) vertices;
    PWK_ARRAY(uint8_t) triangles;
};

/* Fills in the heights of the vertices, and the profiles. */
pwk_status pwk_profile_edges(pwk_detail *detail, pwk_arena *arena);

/* The floor of a region in a cell, or 0. */
static inline uint32_t pwk_region_floor(const pwk_surface *surface, uint32_t region, int32_t x, int32_t z)
{
    const uint32_t *range = &surface->first_floors[pwk_window_column(&surface->window, x, z)];
    for (uint32_t floor = range[0]; floor < range[1]; floor++) {
        if (surface->regions[floor] == region) {
            return floor;
        }
    }
    return 0;
}

static inline uint32_t pwk_corner_region(const pwk_polygons *polygons, uint32_t corner)
{
    return polygons->contours->surface->regions[pwk_corner_outline(polygons, corner)->floor];
}

#endif
