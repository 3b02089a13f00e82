/* The outlines of a tile's regions, cell edge by cell edge. */
#ifndef POLYWALK_BAKE_TRACE_H
#define POLYWALK_BAKE_TRACE_H

#include "bake/src/surface.h"

/* One side of one floor, on the border of its region, which lies to its left. */
typedef struct pwk_step {
    pwk_lattice_point start;
    uint32_t floor;
    uint32_t next, previous;
    uint32_t twin;        /* The same edge in the next region, or PWK_EDGE_WALL or PWK_EDGE_SEAM. */
    uint32_t same_start;  /* Another step that starts at this point in plan, or PWK_NONE. */
    uint32_t next_corner; /* Where the straight edge that starts here ends. */
    uint32_t visit;       /* Scratch for the simplifier. */
    uint8_t side;
    bool is_fixed;  /* What lies beyond the outline changes here. */
    bool is_corner; /* Of the simplified outline. */
} pwk_step;

typedef struct pwk_trace {
    const pwk_surface *surface;
    PWK_ARRAY(pwk_step) steps;
    uint32_t *first_at; /* For each point of the window, as its column: a step that starts there. */
} pwk_trace;

/* Every closed outline has at least one fixed step. */
pwk_status pwk_trace_regions(const pwk_surface *surface, pwk_arena *arena, pwk_trace *trace);

/* Chooses the corners. */
void pwk_simplify_trace(pwk_trace *trace);

static inline uint32_t pwk_first_step_at(const pwk_trace *trace, pwk_lattice_point point)
{
    return trace->first_at[pwk_window_column(&trace->surface->window, point.x, point.z)];
}

#endif
