/* Coordinates as seen from one edge of a cell, so that code for one direction serves all four. They are
 * differences from a point of the grid, and so have the same bits in every tile. */
#ifndef POLYWALK_BAKE_FILTER_EDGE_FRAME_H
#define POLYWALK_BAKE_FILTER_EDGE_FRAME_H

#include "bake/src/filter/compact_heightfield.h"

/* In cells. The cell lies from -1 to 0 ahead, and the one beside it from 0 to 1. The edge runs from 0 to 1
 * along. */
typedef struct pwk_edge_point {
    double ahead, along;
} pwk_edge_point;

typedef struct pwk_edge_frame {
    pwk_point origin, ahead; /* In cells of the world; `ahead` has a length of 1. */
} pwk_edge_frame;

/* For a cell of the world. */
static inline pwk_edge_frame pwk_edge_frame_of(pwk_grid_cell cell, uint32_t direction)
{
    const pwk_lattice_point start = pwk_cell_edge_start(cell, direction);
    const pwk_grid_cell ahead = pwk_cell_beside((pwk_grid_cell){0, 0}, direction);
    return (pwk_edge_frame){{start.x, start.z}, {ahead.x, ahead.z}};
}

static inline pwk_edge_point pwk_to_edge_frame(const pwk_edge_frame *frame, pwk_point point)
{
    const pwk_point offset = pwk_point_minus(point, frame->origin);
    return (pwk_edge_point){pwk_dot(frame->ahead, offset), pwk_cross(frame->ahead, offset)};
}

#endif
