/* The rim: the edges of cells at which walkable spans end, in order. The true obstacle is within a cell of
 * each. */
#ifndef POLYWALK_BAKE_ERODE_RIM_H
#define POLYWALK_BAKE_ERODE_RIM_H

#include "bake/src/filter/edge_frame.h"

/* Why the ground ends, which tells where to look for the obstacle. */
typedef enum pwk_rim_kind {
    PWK_RIM_WALL,  /* The next cell has ground too, and something in the agent's way. */
    PWK_RIM_RISER, /* The next cell has ground at about this height, beyond a step: the two are on a slope. */
    PWK_RIM_LEDGE, /* The next cell has no ground, so that ends within the span's own. */
    PWK_RIM_AREA,  /* The next span is not walkable by its area. */
    PWK_RIM_ERODED, /* An earlier erosion has dealt with it. Only a new obstacle counts here. */
    PWK_RIM_KIND_COUNT
} pwk_rim_kind;

static inline bool pwk_is_obstacle(uint32_t kind)
{
    return kind == PWK_RIM_WALL || kind == PWK_RIM_RISER;
}

typedef struct pwk_rim_edge {
    uint32_t span;
    pwk_grid_cell cell; /* Of the world. */
    uint8_t direction;
    uint8_t kind; /* A pwk_rim_kind. */
} pwk_rim_edge;

/* Edges that follow each other, with the ground on the left. A chain that is closed repeats its first. */
typedef struct pwk_rim_chain {
    uint32_t first, end;
} pwk_rim_chain;

typedef struct pwk_rim {
    PWK_ARRAY(pwk_rim_edge) edges;
    PWK_ARRAY(pwk_rim_chain) chains;
} pwk_rim;

static inline pwk_edge_frame pwk_rim_frame(const pwk_rim_edge *edge)
{
    return pwk_edge_frame_of(edge->cell, edge->direction);
}

/* Traces the rim of the tile and its margin. Ground that is everywhere too narrow for the agent is removed
 * instead. */
pwk_status pwk_trace_rim(pwk_surface *surface, pwk_arena *arena, pwk_rim *rim);

/* For a surface that is eroded already: the rim within some cells, counted from the tile's corner. */
pwk_status pwk_trace_rim_again(pwk_surface *surface, pwk_rectangle cells, pwk_arena *arena, pwk_rim *rim);

#endif
