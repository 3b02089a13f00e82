/* Raw contours: the borders of a tile's regions, cell by cell. */
#ifndef POLYWALK_BAKE_CONTOURS_TRACE_H
#define POLYWALK_BAKE_CONTOURS_TRACE_H

#include "bake/src/filter/compact_heightfield.h"

/* An opening of one span's cell, or a chord through it, on the border of its region, which lies to its left.
 */
typedef struct pwk_raw_edge {
    pwk_lattice_point start; /* From the tile's corner. */
    uint32_t span;
    uint32_t contour;
    uint32_t twin;     /* The same edge in the next region, or PWK_EDGE_WALL or PWK_EDGE_SEAM. */
    uint8_t direction; /* Of an opening. */
    bool is_fixed;     /* Simplification must keep its start, and where it is. */

    /* If it stands for a corner of the simplified contour: */
    bool is_corner;
    bool is_checked;      /* The straight edge that starts here is known to cross no other. */
    pwk_lattice_point at; /* Its start, or a place near that. */
    uint32_t next_corner;
    float error; /* The most lattice units between that straight edge and the raw ones. */
} pwk_raw_edge;

/* Its edges are consecutive. */
typedef struct pwk_raw_contour {
    uint32_t first, end;
    uint32_t region;
    bool is_hole;
    bool has_junction; /* Somewhere, what lies beyond it changes. */
} pwk_raw_contour;

typedef struct pwk_raw_contours {
    const pwk_surface *surface;
    PWK_ARRAY(pwk_raw_edge) edges;
    PWK_ARRAY(pwk_raw_contour) contours;
} pwk_raw_contours;

/* Edges are fixed where what lies beyond the contour changes. */
pwk_status pwk_trace_regions(const pwk_surface *surface, pwk_arena *arena, pwk_raw_contours *raw);

static inline uint32_t pwk_next_raw_edge(const pwk_raw_contours *raw, uint32_t edge)
{
    const pwk_raw_contour *contour = &raw->contours.items[raw->edges.items[edge].contour];
    return edge + 1 == contour->end ? contour->first : edge + 1;
}

static inline uint32_t pwk_previous_raw_edge(const pwk_raw_contours *raw, uint32_t edge)
{
    const pwk_raw_contour *contour = &raw->contours.items[raw->edges.items[edge].contour];
    return (edge == contour->first ? contour->end : edge) - 1;
}

#endif
