/* The detail mesh of a tile: triangles that give each polygon the heights of its ground. */
#ifndef POLYWALK_BAKE_DETAIL_DETAIL_MESH_H
#define POLYWALK_BAKE_DETAIL_DETAIL_MESH_H

#include "bake/src/polygons/polygons.h"

/* Cells between two samples of the ground. */
#define PWK_SAMPLE_SPACING 2

/* Spans in a column, up to which a binary search does not pay. */
#define PWK_FEW_STOREYS 8

/* The heights along one edge of a polygon, between its two ends. */
typedef struct pwk_edge_heights {
    uint32_t first, count; /* Of the detail's `edge_points`. */
    bool is_reversed;      /* They were made for the edge's twin. */
} pwk_edge_heights;

struct pwk_detail {
    const pwk_polygons *polygons;
    int32_t subdivision;            /* Units of a detail vertex in one cell. */
    float *vertex_heights;          /* For each vertex of the contours. */
    pwk_edge_heights *edge_heights; /* For each corner of the polygons. */
    PWK_ARRAY(pwk_detail_vertex) edge_points;

    /* As a tile stores them. */
    pwk_tile_polygon *records;
    PWK_ARRAY(pwk_detail_vertex) vertices;
    PWK_ARRAY(uint8_t) triangles;
};

/* The span of a region in a cell, or 0. */
static inline uint32_t pwk_region_span(const pwk_surface *surface, uint32_t region, int32_t x, int32_t z)
{
    const uint32_t column = pwk_window_column(&surface->window, x, z);
    const uint32_t end = surface->first_spans[column + 1];
    const pwk_region *heights = &surface->region_list[region];
    uint32_t span = surface->first_spans[column];
    span = end - span > PWK_FEW_STOREYS ? pwk_first_span_from(surface, column, heights->lowest) : span;
    for (; span < end && surface->tops[span] <= heights->highest; span++) {
        if (surface->regions[span] == region) {
            return span;
        }
    }
    return 0;
}

static inline uint32_t pwk_corner_region(const pwk_polygons *polygons, uint32_t corner)
{
    return polygons->contours->surface->regions[pwk_contour_corner_of(polygons, corner)->span];
}

#endif
