/* What a search is asked for, converted from the caller's points to the layer's cells. */
#ifndef POLYWALK_QUERY_GRID_PATH_REQUEST_H
#define POLYWALK_QUERY_GRID_PATH_REQUEST_H

#include "query/grid/src/spatial/ground.h"

typedef struct pwk_grid_request {
    pwk_grid_options options;
    bool may_approximate; /* Whether PWK_GRID_EXACT may become HPA*. */
    bool has_exact_ends;  /* Whether the path runs between the two positions rather than their cells. */
    pwk_grid_position start, goal;
    pwk_cell start_cell, goal_cell; /* The goal's may be blocked, or just beyond the map. */
} pwk_grid_request;

/* In cells: from the middle of the agent's first cell to its centre. */
static inline double pwk_centre_offset(const pwk_layer *layer)
{
    return (layer->width - 1) / 2.0;
}

/* The same, to the caller's anchor. */
static inline double pwk_anchor_offset(const pwk_layer *layer, pwk_grid_anchor anchor)
{
    return anchor == PWK_ANCHOR_CORNER ? -0.5 : pwk_centre_offset(layer);
}

/* A grid's profiles give the agent's size, so this refuses a filter with a radius. It may be NULL. */
pwk_status pwk_check_grid_filter(const pwk_filter *filter, pwk_error *error);

/* Validates options, which may be NULL for the defaults. */
pwk_status pwk_read_grid_options(const pwk_grid_options *options, pwk_grid_options *chosen, pwk_error *error);

/* A request between the cells that hold two points. */
pwk_status pwk_grid_request_between(const pwk_grid *grid, const pwk_layer *layer, pwk_vec3 start,
                                    pwk_vec3 goal, const pwk_grid_options *options, pwk_grid_request *request,
                                    pwk_error *error);

#endif
